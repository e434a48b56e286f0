import { STEP } from '../../protocol/wire.js';
import type { Draft } from '../draft.js';
import { runningJobFor } from '../jobs.js';
import type { Run } from '../run.js';
import { approvalWait } from './approval.js';
import { childWait } from './child.js';
import { jobWait } from './job.js';
import type { WaitKind } from './kind.js';
import { limitWait } from './limit.js';
import { lockWait } from './lock.js';
import { pauseWait } from './pause.js';
import { questionWait } from './question.js';
import { retryWait } from './retry.js';
import { sleepWait } from './sleep.js';
import { startWait } from './start.js';
import { taskWait } from './task.js';
import type { Wait } from './wait.js';

/** Every kind of wait. Where a run has several, the first that gives a status wins. */
export const waitKinds: Record<Wait['kind'], WaitKind> = {
  // First, because lifting an emergency stop finds the runs that it holds by their status.
  pause: pauseWait,
  lock: lockWait,
  child: childWait,
  approval: approvalWait,
  question: questionWait,
  job: jobWait,
  retry: retryWait,
  limit: limitWait,
  start: startWait,
  sleep: sleepWait,
  task: taskWait,
};

export const allWaitKinds = Object.values(waitKinds);

/** Ends the wait under `key` if its time is up, in the way of its kind. */
export function expireWait(draft: Draft, run: Run, key: string): void {
  const wait = run.state.waits[key];
  if (wait?.until === undefined || wait.until > draft.now) return;
  waitKinds[wait.kind ?? kindOf(draft, run, key)].expire?.(draft, run, key);
}

/** Of the waits that are stored without a kind, these three have an `until`. */
function kindOf(draft: Draft, run: Run, key: string): Wait['kind'] {
  if (runningJobFor(draft, run, key)) return 'job';
  return key === STEP ? 'retry' : 'approval';
}
