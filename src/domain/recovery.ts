import type { RunError } from '../protocol/run.js';
import { closeRunIfClear } from './closing.js';
import type { Draft } from './draft.js';
import { locksOf } from './locks.js';
import { confirmRun, isUnopened } from './opening.js';
import type { Run } from './run.js';
import { failRun, stopRun } from './stop.js';

/** Temporal says that the run's workflow is closed or gone. */
export function orphanRun(
  draft: Draft,
  run: Run,
  workflow: { name: string; execution?: string },
): 'closed' | 'known' | 'found' {
  if (run.closedAt !== null) return 'closed';
  if (run.state.orphanedAs !== undefined) return 'known';
  run.state.orphanedAs = workflow.name;
  const what = workflow.name === 'GONE' ? 'is gone' : `closed as ${workflow.name}`;
  stopRun(draft, run, { status: 'orphaned', reason: `Its workflow ${what} before the run had settled.` });
  // Its client died before confirming it. Temporal did accept it, so its key must not start it again.
  if (workflow.execution) confirmRun(draft, run, workflow.execution);
  return 'found';
}

/** The audit event of a recovery, once. */
export function recordRecovery(draft: Draft, run: Run): void {
  const { orphanedAs: workflowStatus, isAudited, fence } = run.state;
  if (workflowStatus === undefined || isAudited || run.closedAt !== null) return;
  run.state.isAudited = true;
  draft.emit(run, { type: 'recovered', workflowStatus, locks: fence === undefined ? [] : locksOf(run) });
}

/** The workflow failed before any worker of this store had opened the run, so there is nothing to clean up. */
export function closeUnopenedRun(draft: Draft, run: Run, error: RunError): void {
  if (!isUnopened(run)) return;
  failRun(draft, run, error);
  closeRunIfClear(draft, run);
}
