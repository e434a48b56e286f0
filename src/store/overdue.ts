import { HANDOVER_MS } from '../domain/jobs.js';
import type { Run } from '../domain/run.js';
import type { Store } from './store.js';
import type { Db } from './tables.js';

// Overdue work is a remote cancel or a cleanup that is still owed after its run has stopped waiting for it.

/** Takes what is due. Moving its time on is what keeps a second sweeper from taking it too. */
export function takeOverdueWork(store: Store, taskQueue: string, limit: number) {
  return store.transaction(async ({ db }) => {
    const now = Date.now();
    const due = (table: 'jobs' | 'cleanups') =>
      db.selectFrom(table).select('id').where('taskQueue', '=', taskQueue).where('retryAt', '<=', now).limit(limit);
    const later = { retryAt: now + HANDOVER_MS };
    const jobs = db.updateTable('jobs').set(later).where('id', 'in', due('jobs')).where('retryAt', '<=', now);
    const cleanups = db
      .updateTable('cleanups')
      .set(later)
      .where('id', 'in', due('cleanups'))
      .where('retryAt', '<=', now);
    return { jobs: await jobs.returningAll().execute(), cleanups: await cleanups.returningAll().execute() };
  });
}

export async function isOverdueWorkDue(db: Db, taskQueue: string): Promise<boolean> {
  const due = (table: 'jobs' | 'cleanups') =>
    db.selectFrom(table).select('id').where('taskQueue', '=', taskQueue).where('retryAt', '<=', Date.now());
  return (await due('jobs').unionAll(due('cleanups')).limit(1).executeTakeFirst()) !== undefined;
}

/** Whether the run or one below it has any. Doing it takes the run's context. */
export async function hasOverdueWork(db: Db, run: Run): Promise<boolean> {
  const owners = (table: 'jobs' | 'cleanups') =>
    db.selectFrom(table).select('runId').where('taskQueue', '=', run.taskQueue).where('retryAt', 'is not', null);
  const owner = db
    .selectFrom('runs')
    .select('id')
    .where('id', 'in', owners('jobs').union(owners('cleanups')))
    .where('rootId', '=', run.id);
  return (await owner.limit(1).executeTakeFirst()) !== undefined;
}
