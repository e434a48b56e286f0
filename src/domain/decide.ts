import type { Changes } from './changes.js';
import type { DraftOptions } from './draft.js';
import { Draft } from './draft.js';
import { releaseTickets } from './limits/release.js';
import type { Call } from './records.js';
import type { Run } from './run.js';
import type { Snapshot } from './snapshot.js';
import { statusOf } from './status.js';
import { wakeTasks } from './tasks.js';
import { showPauseAbove } from './waits/pause.js';

export interface Decided<Result = unknown> {
  result: Result;
  changes: Changes;
  /** The runs and calls that the transition has looked at, as it leaves them. */
  inHand: { runs: Run[]; calls: Call[] };
}

/** Applies a transition to a snapshot, and returns what it returned and what it changed. Nothing is written. */
export function decide<Result>(
  snapshot: Snapshot,
  options: DraftOptions,
  transition: (draft: Draft) => Result,
): Decided<Result> {
  const draft = new Draft(snapshot, options);
  const result = transition(draft);
  const runs = draft.records('runs');
  for (const run of runs.all) if (run.state.hasTickets && hasMoved(draft, run)) releaseTickets(draft, run);
  for (const run of runs.all) {
    const before = runs.stored(run);
    if (before?.state.tasks) wakeTasks(draft, run, before);
  }
  const changed = deriveRunFields(draft);
  const isNews = (run: Run) => run.cursor !== runs.stored(run)?.cursor || run.status !== runs.stored(run)?.status;
  const stopped = changed.filter((run) => run.ending && !runs.stored(run)?.ending).map(({ id }) => id);
  const changedTrees = [...new Set(changed.filter(isNews).map(({ rootId }) => rootId))];
  const calls = draft.records('calls');
  const cancelled = calls.all.filter((call) => call.detail.isCancelled && !calls.stored(call)?.detail.isCancelled);
  const cancelledIn = cancelled.map(({ runId }) => draft.run(runId).rootId);
  const inHand = { runs: runs.all, calls: calls.all };
  return { result, inHand, changes: { ...draft.diff(), stopped, changedTrees, cancelledIn } };
}

function hasMoved(draft: Draft, run: Run): boolean {
  const calls = draft.records('calls');
  if (draft.records('runs').changedFields(run).length > 0) return true;
  return calls.all.some((call) => call.runId === run.id && call.stage !== calls.stored(call)?.stage);
}

/** Each poll of a job does so, and a run that only waits has not moved on. */
function hasOnlyCountedFaults(draft: Draft, run: Run): boolean {
  const runs = draft.records('runs');
  const stored = runs.stored(run);
  if (!stored || !(stored.state.faults || run.state.faults) || runs.changedFields(run).join() !== 'state') return false;
  const withoutFaults = ({ state }: Run) => JSON.stringify({ ...state, faults: undefined });
  return withoutFaults(stored) === withoutFaults(run);
}

/** Brings the status of each changed run, and the revision of its tree, up to date. Returns those runs. */
export function deriveRunFields(draft: Draft): Run[] {
  const runs = draft.records('runs');
  for (const run of runs.all) showPauseAbove(draft, run, runs.stored(run));
  const changed = runs.all.filter((run) => runs.changedFields(run).length > 0);
  for (const run of changed) {
    Object.assign(run, { status: statusOf(run) });
    if (hasOnlyCountedFaults(draft, run)) continue;
    const root = draft.root(run);
    root.revision = Math.max(root.revision, (runs.stored(root)?.revision ?? 0) + 1);
  }
  return changed;
}
