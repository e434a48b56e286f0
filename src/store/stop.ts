import type { Ending } from '../protocol/run.js';
import { deadlineEnding } from '../protocol/wire.js';
import { cancelApprovals } from './approvals.js';
import { returnItems } from './inbox.js';
import { assertOpen, type Run } from './run-state.js';
import type { Db, Tx } from './tx.js';

/**
 * Decides how a run ends, unless that is decided already. This is the marker that every claim checks: from this commit
 * on, nothing new starts in the run or below it.
 */
export async function stopRun(tx: Tx, run: Run, ending: Ending): Promise<void> {
  if (run.ending) return;
  run.ending = ending;
  run.stoppedAt = tx.now;
  if (ending.status === 'aborted') {
    tx.emit(run, { type: 'abort', reason: ending.reason, by: ending.by, returned: await returnItems(tx, run) });
  }
  if (run.state.phase.name === 'tools') {
    for (const { id } of await openChildren(tx.db, run)) {
      await stopRun(tx, await tx.run(id), { status: 'aborted', reason: 'Its parent run stopped.' });
    }
  }
  await cancelApprovals(tx, run);
  if (ending.status !== 'orphaned') tx.signal(run, ending.status === 'aborted' ? 'abort' : 'wake');
}

/** The workflow has a timer for the deadline, but after an outage an activity may be served before it. */
export async function enforceDeadline(tx: Tx, run: Run): Promise<void> {
  for (const each of tx.lineage(run)) {
    const { deadline = Number.POSITIVE_INFINITY } = each.spec;
    if (deadline <= tx.now) await stopRun(tx, each, deadlineEnding(deadline));
  }
}

export function openChildren(db: Db, run: Run) {
  return db.selectFrom('runs').selectAll().where('parentId', '=', run.id).where('closedAt', 'is', null).execute();
}

/** A repeat does nothing while the run is still stopping. */
export async function abortRun(tx: Tx, run: Run, details: Pick<Ending, 'reason' | 'by'>): Promise<void> {
  if (run.closedAt !== null || run.ending?.status !== 'aborted') assertOpen(run);
  await stopRun(tx, run, { status: 'aborted', ...details });
}
