import { createRequire } from 'node:module';
import { DefaultLogger, Runtime } from '@temporalio/worker';

/** What workers in this process have logged, since the test file began. `REINS_TEST_LOG=1` also prints it. */
export const logs = [];

/** The same with the latest entries, which the SDK holds back for a moment to put them in order. */
export function logsSoFar() {
  Runtime.instance().flushLogs();
  return logs;
}

Runtime.install({
  logger: new DefaultLogger('INFO', (entry) => {
    logs.push(entry);
    if (process.env.REINS_TEST_LOG && entry.level !== 'INFO') console.error(entry.level, entry.message, entry.meta);
  }),
  telemetryOptions: { logging: { filter: { core: 'ERROR', other: 'ERROR' }, forward: {} } },
  shutdownSignals: [],
});

// For workflows that run on this thread, as a world's and a replay's do, the SDK would install two hooks. One makes
// every promise in the process several times dearer, and the other puts wrong line numbers on failed assertions. They
// serve only workflows' stack traces, and no option turns them off.
const sdk = createRequire(import.meta.url).resolve('@temporalio/worker');
createRequire(sdk)('./workflow/vm-shared.js').globalHandlers.install = () => {};
