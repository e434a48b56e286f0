import { sql } from 'kysely';
import { removeRun } from './erase.js';
import { hasOverdueWork } from './overdue.js';
import type { Store } from './store.js';

const PRUNED_PER_PASS = 1000;

/** Removes a share of what is past its time, from the closed runs of one task queue. Returns how many things. */
export async function prune(store: Store, taskQueue: string, keepMs: { deltas?: number; runs?: number }) {
  const runs = keepMs.runs === undefined ? 0 : await pruneRuns(store, taskQueue, Date.now() - keepMs.runs);
  return runs + (keepMs.deltas === undefined ? 0 : await pruneDeltas(store, taskQueue, Date.now() - keepMs.deltas));
}

async function pruneRuns(store: Store, taskQueue: string, before: number): Promise<number> {
  const old = await store.db
    .selectFrom('runs')
    .select('id')
    .where('taskQueue', '=', taskQueue)
    .where('closedAt', '<', before)
    .where('parentId', 'is', null)
    .limit(PRUNED_PER_PASS)
    .execute();
  let pruned = 0;
  for (const { id } of old) {
    pruned += await store.transaction(async (work) => {
      const run = await work.lockRun(id);
      if (!run || (await hasOverdueWork(work.db, run))) return 0;
      await removeRun(work.db, run);
      return 1;
    });
  }
  return pruned;
}

async function pruneDeltas(store: Store, taskQueue: string, before: number): Promise<number> {
  const old = store.db
    .selectFrom('events')
    .innerJoin('runs', 'runs.id', 'events.rootId')
    .select(['events.rootId', 'events.cursor'])
    .where(sql<boolean>`events.type in ('text_delta', 'reasoning_delta')`)
    .where('events.createdAt', '<', before)
    .where('runs.taskQueue', '=', taskQueue)
    .where('runs.closedAt', 'is not', null)
    .limit(PRUNED_PER_PASS * 50)
    // Deleting a thread takes the same rows in another order.
    .$if(store.database.kind === 'postgres', (query) => query.forUpdate('events').skipLocked());
  const result = await store.transaction(({ db }) =>
    db.deleteFrom('events').where(sql<boolean>`(root_id, cursor) in ${old}`).executeTakeFirst(),
  );
  return Number(result.numDeletedRows);
}
