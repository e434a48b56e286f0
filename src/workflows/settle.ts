import { ApplicationFailure, CancelledFailure, condition } from '@temporalio/workflow';
import type { RunSummary, Settled } from '../protocol/wire.js';
import { activity, localActivity } from './activities.js';
import type { Execution } from './execution.js';

/** The one way out. Call it in a scope that cannot be cancelled. */
export async function settle(run: Execution): Promise<RunSummary> {
  await run.caughtUp();
  const { summary, view } = (await localActivity('reinsSettleQuickly', run.seen)) ?? (await settleSlowly(run));
  run.see(view);
  await condition(() => !run.hasPendingWrites);
  return summary;
}

async function settleSlowly(run: Execution): Promise<Settled> {
  // A step that ends its run returns no view, and cleaning up can take minutes.
  if (!run.isEnding) await run.write(() => localActivity('reinsRefresh', run.seen));
  return activity('reinsSettle', [run.seen], {
    summary: 'Settle',
    heartbeatTimeout: run.heartbeatTimeout,
    isControl: true,
  });
}

/** Closes the workflow the way that its run ended. */
export function close(summary: RunSummary, wasCancelled: boolean): RunSummary {
  const { status, error, reason } = summary;
  if (error) throw ApplicationFailure.nonRetryable(error.message, error.code, summary);
  if (status === 'aborted' && wasCancelled) throw new CancelledFailure(reason, [summary]);
  return summary;
}
