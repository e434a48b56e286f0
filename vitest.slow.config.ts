import { readdirSync, readFileSync } from 'node:fs';
import { defineConfig } from 'vitest/config';
import { globalSetup, HEAVY, LongFirst, project } from './vitest.config.js';

/** The files that leave some of their cases to a second pass: see test/support/stores.ts. */
const TWO_PASSES = readdirSync('test', { recursive: true })
  .map((path) => `test/${path}`)
  .filter((path) => path.endsWith('.test.ts') && /storeKindsOfPass|isSecondPass/.test(readFileSync(path, 'utf8')));

/** As in `npm test`, and before the slow files, which have processes of their own and so get fewer at once. */
const inTurns = { isolate: false, maxWorkers: 4, sequence: { groupOrder: 1 } };

// What `.ci/run` runs after `npm test`, so that that stays short.
export default defineConfig({
  test: {
    globalSetup,
    sequence: { sequencer: LongFirst },
    projects: [
      project({ name: 'heavy', ...inTurns, include: HEAVY }),
      project({ name: 'second pass', ...inTurns, include: TWO_PASSES, provide: { isSecondPass: true } }),
      project({
        name: 'slow',
        maxWorkers: 2,
        sequence: { groupOrder: 2 },
        include: ['test/slow/**/*.test.ts'],
        testTimeout: 600_000,
        hookTimeout: 600_000,
      }),
    ],
  },
});
