import { HANDOVER_MS } from './jobs.js';
import type { Run } from './run-state.js';
import type { Store } from './store.js';
import type { Db } from './tx.js';

// A debt is a remote cancel or a cleanup that is still owed after its run has stopped waiting for it.

/** Takes the debts that are due. Moving their time on is what keeps a second sweeper from taking them too. */
export function takeDebts(store: Store, taskQueue: string, limit: number) {
  return store.transaction(async ({ db, now }) => {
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

/** Whether the run or one below it has any. Paying a debt takes the run's context. */
export async function hasDebts(db: Db, run: Run): Promise<boolean> {
  const debtors = (table: 'jobs' | 'cleanups') =>
    db.selectFrom(table).select('runId').where('taskQueue', '=', run.taskQueue).where('retryAt', 'is not', null);
  const debtor = db
    .selectFrom('runs')
    .select('id')
    .where('id', 'in', debtors('jobs').union(debtors('cleanups')))
    .where('rootId', '=', run.id);
  return (await debtor.limit(1).executeTakeFirst()) !== undefined;
}
