import {
  type ActivityOptions,
  CancellationScope,
  scheduleActivity,
  scheduleLocalActivity,
  sleep,
} from '@temporalio/workflow';
import type { Activities } from '../protocol/wire.js';

type Name = keyof Activities;
type Result<N extends Name> = Awaited<ReturnType<Activities[N]>>;

// An activity reports a run's failure through the store. What it throws is an outage or a lost worker, and passes.
const DEFAULTS: ActivityOptions = {
  startToCloseTimeout: '365 days',
  heartbeatTimeout: '10 seconds',
  retry: { initialInterval: '100 milliseconds', maximumInterval: '10 seconds' },
  cancellationType: 'WAIT_CANCELLATION_COMPLETED',
};

/** Runs an activity until it succeeds or its scope is cancelled. */
export async function perform<N extends Name>(
  name: N,
  args: Parameters<Activities[N]>,
  options: ActivityOptions = {},
): Promise<Result<N>> {
  for (;;) {
    try {
      return await scheduleActivity<Result<N>>(name, args, { ...DEFAULTS, ...options });
    } catch (error) {
      if (CancellationScope.current().consideredCancelled) throw error;
      // A Reset fails the activities that were running, past any retry policy.
      await sleep('250 milliseconds');
    }
  }
}

/**
 * Runs one short store write as a local activity, which saves two trips to the server. A local activity that hangs or
 * retries holds up signals, so on any trouble a regular one takes over.
 */
export function record<N extends Name>(name: N, ...args: Parameters<Activities[N]>): Promise<Result<N>> {
  const once = { startToCloseTimeout: '3 seconds', retry: { maximumAttempts: 1 } } as const;
  return CancellationScope.nonCancellable(() =>
    scheduleLocalActivity<Result<N>>(name, args, once).catch(() => perform(name, args)),
  );
}
