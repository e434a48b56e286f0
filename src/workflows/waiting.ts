import { CancellationScope, condition } from '@temporalio/workflow';
import { activity } from './activities.js';
import type { Driver } from './driver.js';

/** Keeps a worker whose clock is behind Temporal's from being asked in a tight loop. */
const SHORTEST_WAIT_MS = 50;

const POLL_SUMMARIES = { job: 'Wait for a job', child: 'Wait for a sub-agent', locks: 'Wait for locks' };

/**
 * Parks until the store no longer lists the wait under `key`, or its time is up. It holds no worker slot meanwhile.
 * Returns false if the execution is to continue as new instead: the next one finds the same wait.
 */
export async function waitOut(run: Driver, key: string): Promise<boolean> {
  const wait = run.view.waits[key];
  if (wait && !run.rollingOver) {
    const polling = new CancellationScope();
    if (wait.poll) {
      // The activity polls by failing and being retried, which adds nothing to history.
      const summary = POLL_SUMMARIES[wait.poll];
      const options = { summary, heartbeatTimeout: run.heartbeatTimeout, cancellationType: 'TRY_CANCEL' } as const;
      polling
        .run(() => activity('reinsPoll', [key, run.seen], options))
        .then(
          (view) => run.see(view),
          () => {},
        );
    }
    // Decided inside the condition, so that no call can start work between the check and the decision.
    const isOver = () => {
      run.rollingOver ||= run.working === 0 && run.writes > 0 && run.isHistoryFull;
      // After a Reset the key can stand for a later wait than the one that this call began with.
      const now = run.view.waits[key];
      return run.rollingOver || !now || now.until !== wait.until || now.poll !== wait.poll;
    };
    try {
      if (wait.until === undefined) await condition(isOver);
      else await condition(isOver, Math.max(wait.until - Date.now(), SHORTEST_WAIT_MS));
    } finally {
      polling.cancel();
    }
  }
  return !run.rollingOver;
}
