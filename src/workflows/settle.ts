import { ApplicationFailure, CancelledFailure, condition } from '@temporalio/workflow';
import type { RunSummary } from '../protocol/wire.js';
import { perform, record } from './activities.js';
import type { Run } from './run.js';

/** The one way out. Call it in a scope that cannot be cancelled. */
export async function settle(run: Run): Promise<RunSummary> {
  await run.caughtUp();
  const { summary, view } =
    (await record('reinsSettleQuickly')) ??
    (await perform('reinsSettle', [], { summary: 'Settle', heartbeatTimeout: run.heartbeatTimeout }));
  run.see(view);
  await condition(() => !run.hasPendingWrites);
  return summary;
}

/** Closes the workflow the way that its run ended. */
export function close(summary: RunSummary, wasCancelled: boolean): RunSummary {
  const { status, error, reason } = summary;
  if (error) throw ApplicationFailure.nonRetryable(error.message, error.code, summary);
  if (status === 'aborted' && wasCancelled) throw new CancelledFailure(reason, [summary]);
  return summary;
}
