import { keysMutex } from './encryption/data-keys.js';
import { eraseThreads, OPEN_STATUSES, removeRun } from './erase.js';
import { resourcesMutex } from './mutexes.js';
import type { Store } from './store.js';
import type { Db } from './tables.js';

// Nothing here reads content, so a tenant whose key has been revoked can be erased.

/** What was still owed when a tenant was erased, and now will not be done. */
export interface Erasure {
  /** The ids of jobs that may be running at their providers: their cancel kept failing, or their start has no known outcome. */
  uncancelledJobs: string[];
  /** How many cleanups had yet to run. */
  skippedCleanups: number;
}

const openRuns = (db: Db, tenant: string) =>
  db.selectFrom('runs').select('id').where('tenant', '=', tenant).where('status', 'in', OPEN_STATUSES);

export async function openRunsOf(db: Db, tenant: string): Promise<string[]> {
  return (await openRuns(db, tenant).execute()).map(({ id }) => id);
}

/** A thread of the tenant that has anything left in the store. */
export async function anyThreadOf(db: Db, tenant: string): Promise<string | undefined> {
  const found =
    (await db.selectFrom('threads').select('id').where('tenant', '=', tenant).limit(1).executeTakeFirst()) ??
    (await db.selectFrom('runs').select('threadId as id').where('tenant', '=', tenant).limit(1).executeTakeFirst()) ??
    (await db.selectFrom('inbox').select('threadId as id').where('tenant', '=', tenant).limit(1).executeTakeFirst());
  return found?.id;
}

/**
 * Removes a thread and its runs without trace. Returns nothing, and does nothing, if the tenant has an open run.
 *
 * @param dead Open runs that have no workflow and cannot be settled.
 */
export function removeThread(
  store: Store,
  tenant: string,
  id: string,
  dead: ReadonlySet<string>,
): Promise<Erasure | undefined> {
  return store.transaction(async (work) => {
    const { db } = work;
    await work.lockThread(tenant, id);
    if (
      (
        await openRuns(db, tenant)
          .limit(dead.size + 1)
          .execute()
      ).some((run) => !dead.has(run.id))
    )
      return undefined;

    const owed: Erasure = { uncancelledJobs: [], skippedCleanups: 0 };
    const all = db.selectFrom('runs').selectAll();
    const runs = await all.where('tenant', '=', tenant).where('threadId', '=', id).execute();
    // The list grows by each run's children.
    for (const { id: runId } of runs) {
      runs.push(...(await all.where('parentId', '=', runId).execute()));
      const jobs = db.selectFrom('jobs').select('id').where('runId', '=', runId);
      const live = await jobs.where('stage', 'not in', ['done', 'failed', 'cancelled']).execute();
      owed.uncancelledJobs.push(...live.map((job) => job.id));
      const cleanups = await db.deleteFrom('cleanups').where('runId', '=', runId).executeTakeFirst();
      owed.skippedCleanups += Number(cleanups.numDeletedRows);
    }
    await removeRun(db, ...runs);
    await db.deleteFrom('inbox').where('tenant', '=', tenant).where('threadId', '=', id).execute();
    await eraseThreads(work, tenant, [id]);
    return owed;
  });
}

/** Destroys the tenant's keys, with the last of its rows. Returns false, and does nothing, if it has a thread again. */
export async function destroyKeys(store: Store, tenant: string): Promise<boolean> {
  const isDone = await store.transaction(async (work) => {
    const { db } = work;
    await work.lock(resourcesMutex(tenant));
    await work.lock(keysMutex(tenant));
    if ((await anyThreadOf(db, tenant)) !== undefined) return false;
    for (const table of ['resources', 'locks', 'tickets', 'entries', 'tenantTurns', 'pauses', 'dataKeys'] as const) {
      await db.deleteFrom(table).where('tenant', '=', tenant).execute();
    }
    // What is left of these is of runs that the first release has pruned, which knows nothing of them.
    for (const table of ['requests', 'pieceUses', 'pieces'] as const)
      await db.deleteFrom(table).where('tenant', '=', tenant).execute();
    await db.deleteFrom('usage').where('tenant', '=', tenant).where('labelName', '!=', '').execute();
    return true;
  });
  if (!isDone) return false;
  store.database.keyring.forget(tenant);
  await store.database.dropOldPages();
  return true;
}
