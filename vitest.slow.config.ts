import { readdirSync, readFileSync } from 'node:fs';
import { defineConfig } from 'vitest/config';
import { globalSetup, project } from './vitest.config.js';

/** The files that leave some of their cases to a second pass: see test/support/stores.ts. */
const TWO_PASSES = readdirSync('test', { recursive: true })
  .map((path) => `test/${path}`)
  .filter((path) => path.endsWith('.test.ts') && /storeKindsOfPass|isSecondPass/.test(readFileSync(path, 'utf8')));

// What `.ci/run` runs after `npm test`, so that that stays short.
export default defineConfig({
  test: {
    globalSetup,
    maxWorkers: 2,
    projects: [
      project({ name: 'second pass', isolate: false, include: TWO_PASSES, provide: { isSecondPass: true } }),
      project({ name: 'slow', include: ['test/slow/**/*.test.ts'], testTimeout: 600_000, hookTimeout: 600_000 }),
    ],
  },
});
