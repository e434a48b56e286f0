import { configDefaults, defineConfig } from 'vitest/config';
import { BaseSequencer } from 'vitest/node';
import { sourceAliases } from './test/support/aliases.js';

const alias = sourceAliases.map(([name, replacement]) => ({ find: new RegExp(`^${name}$`), replacement }));

/** What every test gets, the slow ones included. */
const common = {
  resolve: { alias },
  test: {
    setupFiles: 'test/support/each-file.ts',
    testTimeout: 120_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 30_000, interval: 20 } },
    retry: 0,
    // Most objects here die young, and a larger nursery spares copying them.
    execArgv: ['--max-semi-space-size=64', '--min-semi-space-size=64'],
  },
};
export const globalSetup = 'test/support/global-setup.ts';

/** These change their process for good, or need a new one: a mocked module, telemetry, the logger, known secrets. */
const ALONE = [
  'test/cli/replay.test.ts',
  'test/e2e/operations/telemetry.test.ts',
  'test/http/hosting.test.ts',
  'test/protocol/errors.test.ts',
  'test/providers/redact.test.ts',
];

/** These wait out faults or play many runs. `npm run test:slow` has them, so that `npm test` stays within five minutes. */
export const HEAVY = [
  'test/e2e/{crashes,limits,network,promises,providers,recovery,rollover,temporal-ui,tenants}/*.test.ts',
  'test/e2e/abort/in-flight.test.ts',
  'test/e2e/control/reconcile.test.ts',
  'test/e2e/jobs/deferred.test.ts',
  'test/e2e/teams/{mcp,sub-agents}.test.ts',
  'test/e2e/threads/{compaction,delete,reads,thinking}.test.ts',
  'test/e2e/waits/tasks.test.ts',
  'test/http/chat-{branches,link}.test.ts',
  'test/providers/mcp-headers.test.ts',
  'test/store/inbox.property.test.ts',
];

/** Short files that wait out timeouts or play many runs. By size they would come last, and hold up the end. */
const LONG =
  /crashes\/|bad-workers|rollover|reconcile|table|long-task|installers|crash-loop|first-steps|compose|campaign|removed-cleanup/;

export class LongFirst extends BaseSequencer {
  async sort(files) {
    // A process is reused only while the next file is of its own project.
    const isLong = ({ moduleId }) => Number(LONG.test(moduleId));
    return (await super.sort(files)).sort(
      (a, b) => a.project.name.localeCompare(b.project.name) || isLong(b) - isLong(a),
    );
  }
}

export const project = (test) => ({ ...common, test: { ...common.test, ...test } });

export default defineConfig({
  test: {
    globalSetup,
    // More than the cores of a small machine, because many tests wait rather than compute.
    maxWorkers: 4,
    sequence: { sequencer: LongFirst },
    projects: [
      project({ name: 'alone', include: ALONE }),
      // Loading Temporal, the AI SDK and Reins takes longer than most files' tests, so files take turns in a process.
      project({
        name: 'shared',
        isolate: false,
        include: ['test/**/*.test.ts'],
        exclude: [...configDefaults.exclude, 'test/slow/**', ...ALONE, ...HEAVY],
      }),
    ],
  },
});
