import type { Updateable } from 'kysely';
import { queueOf, quoteResource, resourceLock, resourcesOf, takeLocks } from './locks.js';
import type { Run } from './run-state.js';
import { stopRun } from './stop.js';
import type { Tables } from './tables.js';
import type { Db, Tx } from './tx.js';

export interface ResourceStatus {
  key: string;
  /** The fence number of the latest holder, or 0. */
  fence: number;
  holder?: string;
  /** In the order in which they will get it. */
  waiters: string[];
  closed?: 'done' | 'cancelled';
  blocked?: { reason: string };
}

export async function describeResource(db: Db, tenant: string, key: string): Promise<ResourceStatus> {
  const name = resourceLock(key);
  const query = db.selectFrom('resources').selectAll().where('tenant', '=', tenant).where('name', '=', name);
  const row = await query.executeTakeFirst();
  const queue = await queueOf(db, tenant, [name]).execute();
  return {
    key,
    fence: row?.fence ?? 0,
    holder: queue.find(({ held }) => held)?.id,
    waiters: queue.filter(({ held }) => !held).map(({ id }) => id),
    closed: row?.closedAs ?? undefined,
    blocked: row?.detail ?? undefined,
  };
}

/** Closes, reopens, blocks or unblocks a resource, and wakes the waiters whom that concerns. Returns its queue. */
export async function changeResource(
  tx: Tx,
  tenant: string,
  key: string,
  change: { closedAs: 'done' | 'cancelled' | null } | { blocked: { reason: string } | null },
): Promise<string[]> {
  await tx.lockResources(tenant);
  const name = resourceLock(key);
  const columns: Updateable<Tables['resources']> =
    'closedAs' in change ? change : { detail: change.blocked && JSON.stringify(change.blocked) };
  await tx.db
    .insertInto('resources')
    .values({ ...columns, tenant, name, fence: 0 })
    .onConflict((conflict) => conflict.columns(['tenant', 'name']).doUpdateSet(columns))
    .execute();
  const queue = await queueOf(tx.db, tenant, [name]).execute();
  for (const run of columns.closedAs ? queue : queue.slice(0, 1)) if (!run.held) tx.signal(run, 'wake');
  return queue.map(({ id }) => id);
}

export async function closedResourcesOf(db: Db, run: Run) {
  return run.spec.locks.length === 0 ? [] : (await resourcesOf(db, run)).filter((resource) => resource.closedAs);
}

/**
 * Refuses a waiter for a closed resource, and stops a holder whose resources are all closed. One that still has work on
 * an open resource is left running.
 */
export async function stopIfResourcesClosed(tx: Tx, run: Run): Promise<void> {
  if (run.ending) return;
  await tx.lockResources(run.tenant);
  const closed = await closedResourcesOf(tx.db, run);
  if (closed.length === 0) return;
  if (run.state.fence === undefined) return takeLocks(tx, run);
  if (closed.length < run.spec.locks.length) return;
  const isDone = closed.every((resource) => resource.closedAs === 'done');
  await stopRun(tx, run, {
    status: isDone ? 'completed' : 'aborted',
    reason: closed.map(({ name, closedAs }) => `Resource ${quoteResource(name)} was closed as ${closedAs}.`).join(' '),
  });
}
