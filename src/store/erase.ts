import { erased, erasedItem, stopForDeletion } from '../domain/erasure.js';
import type { Run } from '../domain/run.js';
import { outcomeSchema, statusNameSchema } from '../protocol/run.js';
import { encodePlainly } from './codec.js';
import { resourcesMutex } from './mutexes.js';
import { removeRequests } from './requests.js';
import type { Store } from './store.js';
import type { Db } from './tables.js';
import type { UnitOfWork } from './unit-of-work.js';

export const OPEN_STATUSES = statusNameSchema.options.filter((status) => !outcomeSchema.safeParse(status).success);

/** A thread and the threads of its sub-agents, at any depth. They share its mutex. */
async function threadsBelow(db: Db, tenant: string, id: string): Promise<string[]> {
  const found = new Set([id]);
  // A set's iteration also visits what is added meanwhile.
  for (const thread of found) {
    // The first two outlast the runs, which retention prunes. The third finds what the first release recorded less of.
    const threads = db.selectFrom('threads').select('id').where('tenant', '=', tenant);
    const owned = threads.where('ownerThread', '=', thread).union(threads.where('parentThread', '=', thread));
    const runs = db.selectFrom('runs').select('id').where('tenant', '=', tenant).where('threadId', '=', thread);
    const called = db.selectFrom('runs').select('threadId as id').where('parentId', 'in', runs);
    for (const below of await owned.union(called).execute()) found.add(below.id);
  }
  return [...found];
}

/** Removes all that a run has in other tables, except its first and last events, and what the sweeper may still owe. */
async function removeContents(db: Db, { id, rootId }: Run): Promise<void> {
  const events = db.deleteFrom('events').where('rootId', '=', rootId).where('runId', '=', id);
  await events.where('type', 'not in', ['run_start', 'run_end']).execute();
  for (const table of ['approvals', 'questions'] as const) {
    await db.deleteFrom(table).where('rootId', '=', rootId).where('runId', '=', id).execute();
  }
  await db.deleteFrom('memos').where('rootId', '=', id).execute();
  await db.deleteFrom('jobs').where('runId', '=', id).where('stage', 'not in', ['cancelling', 'unknown']).execute();
  for (const table of ['runContents', 'labels', 'calls'] as const) {
    await db.deleteFrom(table).where('runId', '=', id).execute();
  }
}

/** Removes a run and its descendants without trace. Their idempotency keys become free. */
export async function removeRun(db: Db, ...runs: Run[]): Promise<void> {
  const removed: string[] = [];
  for (const run of runs) await removeTree(db, run, removed);
  await removeRequests(db, removed);
}

async function removeTree(db: Db, run: Run, removed: string[]): Promise<void> {
  for (const child of await db.selectFrom('runs').selectAll().where('parentId', '=', run.id).execute()) {
    await removeTree(db, child, removed);
  }
  removed.push(run.id);
  await removeContents(db, run);
  await db.deleteFrom('events').where('rootId', '=', run.rootId).where('runId', '=', run.id).execute();
  await db.deleteFrom('jobs').where('runId', '=', run.id).execute();
  await db
    .deleteFrom('inbox')
    .where('tenant', '=', run.tenant)
    .where('threadId', '=', run.threadId)
    .where('status', '!=', 'queued')
    .where('runId', '=', run.id)
    .execute();
  await db.deleteFrom('runs').where('id', '=', run.id).execute();
}

/** Removes a run for which Temporal is not known to have a workflow. Returns false if it is, after all. */
export function removeIfUnconfirmed(store: Store, id: string, isUnconfirmed: (run: Run) => boolean): Promise<boolean> {
  return store.transaction(async (work) => {
    const run = await work.lockRun(id);
    if (run && !isUnconfirmed(run)) return false;
    if (run) await removeRun(work.db, run);
    return true;
  });
}

async function eraseRun({ db, encoder }: UnitOfWork, run: Run): Promise<void> {
  if (run.closedAt === null || !run.ending) return removeRun(db, run);
  await removeContents(db, run);
  const kept = erased(run, run.ending);
  await db
    .updateTable('runs')
    .set(encoder.encode('runs', kept.run, run))
    .where('id', '=', run.id)
    .execute();
  await db
    .updateTable('events')
    .set(encodePlainly({ body: kept.lastEvent }))
    .where('rootId', '=', run.rootId)
    .where('runId', '=', run.id)
    .where('type', '=', 'run_end')
    .execute();
}

/** Erases a thread with its sub-agents' threads. If runs are open there, it stops them instead, and returns their ids. */
export function stopOrEraseThread(store: Store, tenant: string, id: string, by?: string): Promise<string[]> {
  return store.transaction(async (work) => {
    await work.lockThread(tenant, id);
    const threads = await threadsBelow(work.db, tenant, id);
    const open = work.db
      .selectFrom('runs')
      .select('id')
      .where('tenant', '=', tenant)
      .where('status', 'in', OPEN_STATUSES);
    const ids: string[] = [];
    for (const thread of threads)
      ids.push(...(await open.where('threadId', '=', thread).execute()).map((run) => run.id));
    if (ids.length > 0) await work.apply((draft) => stopForDeletion(draft, ids, by));
    else await eraseThreads(work, tenant, threads);
    return ids;
  });
}

/** Their fence numbers stay, so that a later run on a thread with the same id gets a higher one. */
export async function eraseThreads(work: UnitOfWork, tenant: string, ids: string[]): Promise<void> {
  const { db } = work;
  // Two deletions that each saw the other's thread as a reason to keep an entry would keep it for ever.
  await work.lock(resourcesMutex(tenant));
  const runIds: string[] = [];
  for (const id of ids) {
    const runs = db.selectFrom('runs').selectAll().where('tenant', '=', tenant).where('threadId', '=', id);
    for (const run of await runs.execute()) {
      await eraseRun(work, run);
      runIds.push(run.id);
    }
    await db
      .updateTable('inbox')
      .set(encodePlainly(erasedItem))
      .where('tenant', '=', tenant)
      .where('threadId', '=', id)
      .execute();
    await db.deleteFrom('threads').where('tenant', '=', tenant).where('id', '=', id).execute();
    await db
      .updateTable('entries')
      .set({ threadId: null })
      .where('tenant', '=', tenant)
      .where('threadId', '=', id)
      .execute();
  }
  await removeUnsharedEntries(db, tenant);
  await removeRequests(db, runIds);
}

/** All that a fork can reach of other threads' entries lies above its base. */
async function removeUnsharedEntries(db: Db, tenant: string): Promise<void> {
  await db
    .withRecursive('shared', (query) =>
      query
        .selectFrom('threads')
        .select('base as id')
        .where('tenant', '=', tenant)
        .where('base', 'is not', null)
        .union((next) =>
          next
            .selectFrom('shared')
            .innerJoin('entries', 'entries.id', 'shared.id')
            .select('entries.parentId as id')
            .where('entries.parentId', 'is not', null),
        ),
    )
    .deleteFrom('entries')
    .where('tenant', '=', tenant)
    .where('threadId', 'is', null)
    .where('id', 'not in', (query) => query.selectFrom('shared').select('id'))
    .execute();
}
