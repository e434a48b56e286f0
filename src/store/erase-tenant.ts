import { keysMutex } from './encryption/data-keys.js';
import { removeRun } from './erase.js';
import { resourcesMutex } from './mutexes.js';
import type { Store } from './store.js';
import type { Db } from './tables.js';
import { findThread } from './threads.js';

/** A thread of the tenant that has anything left in the store. */
export async function anyThreadOf(db: Db, tenant: string): Promise<string | undefined> {
  const found =
    (await db.selectFrom('threads').select('id').where('tenant', '=', tenant).limit(1).executeTakeFirst()) ??
    (await db.selectFrom('runs').select('threadId as id').where('tenant', '=', tenant).limit(1).executeTakeFirst()) ??
    (await db.selectFrom('inbox').select('threadId as id').where('tenant', '=', tenant).limit(1).executeTakeFirst());
  return found?.id;
}

/** Removes what deleting a thread leaves of it. Returns the jobs that were still to be cancelled, and now will not be. */
export function removeRemains(store: Store, tenant: string, id: string): Promise<string[]> {
  return store.transaction(async (work) => {
    const { db } = work;
    await work.lockThread(tenant, id);
    const runs = await db
      .selectFrom('runs')
      .selectAll()
      .where('tenant', '=', tenant)
      .where('threadId', '=', id)
      .execute();
    // It has been used again since, and is deleted again.
    if (runs.some(({ state }) => !state.erased) || (await findThread(db, tenant, id))) return [];

    const jobs: string[] = [];
    // The list grows by each run's children.
    for (const { id: runId } of runs) {
      runs.push(...(await db.selectFrom('runs').selectAll().where('parentId', '=', runId).execute()));
      const owed = db.selectFrom('jobs').select('id').where('runId', '=', runId).where('stage', '=', 'cancelling');
      jobs.push(...(await owed.execute()).map((job) => job.id));
      await db.deleteFrom('cleanups').where('runId', '=', runId).execute();
    }
    for (const run of runs) await removeRun(db, run);
    await db.deleteFrom('inbox').where('tenant', '=', tenant).where('threadId', '=', id).execute();
    return jobs;
  });
}

/** Destroys the tenant's keys, with the last of its rows. Returns false, and does nothing, if it has a thread again. */
export async function destroyKeys(store: Store, tenant: string): Promise<boolean> {
  const isDone = await store.transaction(async (work) => {
    const { db } = work;
    await work.lock(resourcesMutex(tenant));
    await work.lock(keysMutex(tenant));
    if ((await anyThreadOf(db, tenant)) !== undefined) return false;
    for (const table of ['resources', 'entries', 'tenantTurns', 'dataKeys'] as const) {
      await db.deleteFrom(table).where('tenant', '=', tenant).execute();
    }
    await db.deleteFrom('usage').where('tenant', '=', tenant).where('labelName', '!=', '').execute();
    return true;
  });
  if (!isDone) return false;
  store.database.keyring.forget(tenant);
  await store.database.dropOldPages();
  return true;
}
