import { sql } from 'kysely';
import type { EventBody } from '../protocol/events.js';
import { hasDebts } from './debts.js';
import { threadLock } from './locks.js';
import type { Run } from './run-state.js';
import type { Store } from './store.js';
import type { Db, Tx } from './tx.js';

const PRUNED_PER_PASS = 1000;

/** The threads of a thread's sub-agents. They share its mutex. */
export function ownedBy(db: Db, tenant: string, id: string) {
  return db.selectFrom('threads').select('id').where('tenant', '=', tenant).where('ownerThread', '=', id);
}

/** Removes all that a run has in other tables, except its first and last events, and what the sweeper may still owe. */
async function removeContents(tx: Tx, { id, rootId }: Run): Promise<void> {
  const { db } = tx;
  const events = db.deleteFrom('events').where('rootId', '=', rootId).where('runId', '=', id);
  await events.where('type', 'not in', ['run_start', 'run_end']).execute();
  await db.deleteFrom('approvals').where('rootId', '=', rootId).where('runId', '=', id).execute();
  await db.deleteFrom('memos').where('rootId', '=', id).execute();
  await db.deleteFrom('jobs').where('runId', '=', id).where('stage', 'not in', ['cancelling', 'unknown']).execute();
  for (const table of ['runContents', 'labels', 'calls'] as const) {
    await db.deleteFrom(table).where('runId', '=', id).execute();
  }
}

/** Removes a run and its descendants without trace. Their idempotency keys become free. */
export async function removeRun(tx: Tx, run: Run): Promise<void> {
  for (const child of await tx.db.selectFrom('runs').selectAll().where('parentId', '=', run.id).execute()) {
    await removeRun(tx, child);
  }
  await removeContents(tx, run);
  await tx.db.deleteFrom('events').where('rootId', '=', run.rootId).where('runId', '=', run.id).execute();
  await tx.db.deleteFrom('jobs').where('runId', '=', run.id).execute();
  await tx.db
    .deleteFrom('inbox')
    .where('tenant', '=', run.tenant)
    .where('threadId', '=', run.threadId)
    .where('status', '!=', 'queued')
    .where('runId', '=', run.id)
    .execute();
  await tx.db.deleteFrom('runs').where('id', '=', run.id).execute();
}

/** Keeps a closed run's outcome and usage, so that its idempotency key still finds it, and nothing that anyone wrote. */
async function eraseRun(tx: Tx, run: Run): Promise<void> {
  if (run.closedAt === null || !run.ending) return removeRun(tx, run);
  await removeContents(tx, run);
  const { agent, whenBusy, hash, depth } = run.spec;
  const { status, error } = run.ending;
  const ending = { status, error: error && { code: error.code, message: 'Erased with its thread.' } };
  const erased = {
    spec: JSON.stringify({ agent, whenBusy, hash, depth, labels: {}, locks: [] }),
    state: JSON.stringify({ ...run.state, lastRefusedSignal: undefined, erased: true }),
    ending: JSON.stringify(ending),
  };
  await tx.db.updateTable('runs').set(erased).where('id', '=', run.id).execute();
  // A reader that was following the run when the deletion aborted it still gets its end.
  await tx.db
    .updateTable('events')
    .set({ body: JSON.stringify({ type: 'run_end', ...ending, usage: run.state.usage } satisfies EventBody) })
    .where('rootId', '=', run.rootId)
    .where('runId', '=', run.id)
    .where('type', '=', 'run_end')
    .execute();
}

/** Erases a thread that has no open run, with its sub-agents' threads. */
export async function eraseThread(tx: Tx, tenant: string, thread: string): Promise<void> {
  const { db } = tx;
  const ids = [thread, ...(await ownedBy(db, tenant, thread).execute()).map(({ id }) => id)];
  // Two deletions that each saw the other's thread as a reason to keep an entry would keep it for ever.
  await tx.lockResources(tenant);
  for (const id of ids) {
    const runs = db.selectFrom('runs').selectAll().where('tenant', '=', tenant).where('threadId', '=', id);
    for (const run of await runs.execute()) await eraseRun(tx, run);
    await db.deleteFrom('inbox').where('tenant', '=', tenant).where('threadId', '=', id).execute();
    await db.deleteFrom('resources').where('tenant', '=', tenant).where('name', '=', threadLock(id)).execute();
    await db.deleteFrom('threads').where('tenant', '=', tenant).where('id', '=', id).execute();
    await db
      .updateTable('entries')
      .set({ threadId: null })
      .where('tenant', '=', tenant)
      .where('threadId', '=', id)
      .execute();
  }
  await removeUnsharedEntries(db, tenant);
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

/** Removes a share of what is past its time, from the closed runs of one task queue. Returns how many things. */
export async function prune(
  store: Store,
  taskQueue: string,
  keepMs: { deltas?: number; runs?: number },
): Promise<number> {
  let pruned = 0;
  if (keepMs.runs !== undefined) {
    const old = await store.db
      .selectFrom('runs')
      .select('id')
      .where('taskQueue', '=', taskQueue)
      .where('closedAt', '<', Date.now() - keepMs.runs)
      .where('parentId', 'is', null)
      .limit(PRUNED_PER_PASS)
      .execute();
    for (const { id } of old) {
      pruned += await store.transaction(async (tx) => {
        await store.database.lockRun(tx.db, id);
        const run = await tx.findRun(id);
        if (!run || (await hasDebts(tx.db, run))) return 0;
        await removeRun(tx, run);
        return 1;
      });
    }
  }
  if (keepMs.deltas !== undefined) {
    const old = store.db
      .selectFrom('events')
      .innerJoin('runs', 'runs.id', 'events.rootId')
      .select(['events.rootId', 'events.cursor'])
      .where(sql<boolean>`events.type in ('text_delta', 'reasoning_delta')`)
      .where('events.createdAt', '<', Date.now() - keepMs.deltas)
      .where('runs.taskQueue', '=', taskQueue)
      .where('runs.closedAt', 'is not', null)
      .limit(PRUNED_PER_PASS * 50)
      // Deleting a thread takes the same rows in another order.
      .$if(store.database.kind === 'postgres', (query) => query.forUpdate('events').skipLocked());
    const result = await store.transaction((tx) =>
      tx.db.deleteFrom('events').where(sql<boolean>`(root_id, cursor) in ${old}`).executeTakeFirst(),
    );
    pruned += Number(result.numDeletedRows);
  }
  return pruned;
}
