import { sql } from 'kysely';
import { removeRun } from './erase.js';
import { hasOverdueWork } from './overdue.js';
import { removeRequests } from './requests.js';
import type { Store } from './store.js';

const PRUNED_PER_PASS = 1000;
const USES_PER_PASS = 5000;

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

/** Where each store's search for orphans has got to. */
const searched = new WeakMap<Store, string>();

/**
 * The first release deletes and prunes runs without knowing of their requests. Either way the run loses its contents.
 * Each call looks at the next share of all runs.
 */
export async function removeOrphanedRequests(store: Store): Promise<void> {
  const uses = await store.db
    .selectFrom('pieceUses')
    .select(({ selectFrom }) => [
      'runId',
      selectFrom('runContents').select('runId').whereRef('runContents.runId', '=', 'pieceUses.runId').as('kept'),
    ])
    .where('runId', '>', searched.get(store) ?? '')
    .orderBy('runId')
    .limit(USES_PER_PASS)
    .execute();
  const orphans = [...new Set(uses.filter(({ kept }) => kept === null).map(({ runId }) => runId))];
  if (orphans.length > 0) await store.transaction(({ db }) => removeRequests(db, orphans));
  searched.set(store, uses[USES_PER_PASS - 1]?.runId ?? '');
}
