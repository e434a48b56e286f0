import type { Ending, RunError } from '../protocol/run.js';
import { deadlineEnding } from '../protocol/wire.js';
import type { Draft } from './draft.js';
import { returnItems } from './inbox.js';
import type { Run } from './run.js';
import { assertOpen } from './run.js';
import { allWaitKinds } from './waits/kinds.js';

/**
 * Decides how a run ends, unless that is decided already. This is the marker that every claim checks: from this commit
 * on, nothing new starts in the run or below it.
 */
export function stopRun(draft: Draft, run: Run, ending: Ending): void {
  if (run.ending) return;
  Object.assign(run, { ending, stoppedAt: draft.now });
  if (ending.status === 'aborted') {
    draft.emit(run, { type: 'abort', reason: ending.reason, by: ending.by, returned: returnItems(draft, run) });
  }
  const stopChild = (child: Run) => stopRun(draft, child, { status: 'aborted', reason: 'Its parent run stopped.' });
  for (const kind of allWaitKinds) kind.onStop?.(draft, run, stopChild);
  if (ending.status !== 'orphaned') draft.signal(run, ending.status === 'aborted' ? 'abort' : 'wake');
}

export function failRun(draft: Draft, run: Run, { code, message }: RunError): void {
  stopRun(draft, run, { status: 'failed', error: { code, message } });
}

/** A repeat does nothing while the run is still stopping. Throws `run_closed`. */
export function abortRun(draft: Draft, run: Run, details: Pick<Ending, 'reason' | 'by'>): void {
  if (run.closedAt !== null || run.ending?.status !== 'aborted') assertOpen(run);
  stopRun(draft, run, { status: 'aborted', ...details });
}

/** The workflow has a timer for the deadline, but after an outage an activity may be served before it. */
export function enforceDeadline(draft: Draft, run: Run): void {
  for (const each of draft.lineage(run)) {
    const { deadline = Number.POSITIVE_INFINITY } = each.spec;
    if (deadline <= draft.now) stopRun(draft, each, deadlineEnding(deadline));
  }
}

/** Lets each kind of wait see whether the run can go on, or has to fail. */
export function recheckWaits(draft: Draft, run: Run): void {
  for (const kind of allWaitKinds) {
    if (run.ending || run.firstExecution === null) return;
    const refusal = kind.recheck?.(draft, run);
    if (refusal) failRun(draft, run, refusal);
  }
}
