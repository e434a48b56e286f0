import type { RunError } from '../protocol/run.js';
import { quote } from '../protocol/text.js';
import { STEP } from '../protocol/wire.js';
import { endWait, type Run } from './run-state.js';
import { stopRun } from './stop.js';
import type { Db, Tx } from './tx.js';

// A run draws one ticket for all its locks, higher than any other in their queues, and takes them together once it is
// first in each. Tickets order runs the same way in every queue, so nobody can wait in a circle.

export const threadLock = (id: string) => `thread:${id}`;
export const resourceLock = (key: string) => `resource:${key}`;
export const quoteResource = (lock: string) => quote(lock.slice(resourceLock('').length));

export function locksOf(run: Run): string[] {
  return [threadLock(run.threadId), ...run.spec.locks.map(resourceLock)];
}

/** Everyone who holds or waits for one of these locks, in ticket order. */
export function queueOf(db: Db, tenant: string, names: string[]) {
  return db
    .selectFrom('locks')
    .innerJoin('runs', 'runs.id', 'locks.runId')
    .select(['runs.id', 'runs.tenant', 'runs.taskQueue', 'locks.name', 'locks.ticket', 'locks.held'])
    .where('locks.tenant', '=', tenant)
    .where('locks.name', 'in', names)
    .orderBy('locks.ticket');
}

export function resourcesOf(db: Db, run: Run) {
  const query = db.selectFrom('resources').selectAll().where('tenant', '=', run.tenant);
  return query.where('name', 'in', locksOf(run)).execute();
}

async function guard(tx: Tx, run: Run): Promise<void> {
  if (run.spec.locks.length > 0) await tx.lockResources(run.tenant);
}

function closedError(resources: Awaited<ReturnType<typeof resourcesOf>>): RunError | undefined {
  const closed = resources.find((resource) => resource.closedAs);
  if (!closed) return undefined;
  const key = quoteResource(closed.name);
  return { code: 'resource_closed', message: `Resource ${key} is closed as ${closed.closedAs}. Reopen it first.` };
}

/** Why a new run may not even queue. */
export async function refusalFor(tx: Tx, run: Run): Promise<RunError | undefined> {
  const closed = run.spec.locks.length > 0 ? closedError(await resourcesOf(tx.db, run)) : undefined;
  if (closed || run.spec.whenBusy !== 'reject') return closed;
  const other = await queueOf(tx.db, run.tenant, [threadLock(run.threadId)])
    .limit(1)
    .executeTakeFirst();
  if (!other) return undefined;
  return {
    code: 'thread_busy',
    message: `Thread ${quote(run.threadId)} is busy with run ${quote(other.id)}. Wait for it, or use whenBusy "queue" or "interrupt".`,
  };
}

export async function joinQueues(tx: Tx, run: Run): Promise<void> {
  await guard(tx, run);
  const error = await refusalFor(tx, run);
  if (error) {
    await stopRun(tx, run, { status: 'failed', error });
    return;
  }
  if (run.spec.whenBusy === 'interrupt') {
    for (const { id } of await queueOf(tx.db, run.tenant, [threadLock(run.threadId)]).execute()) {
      await stopRun(tx, await tx.run(id), { status: 'aborted', reason: `Interrupted by run ${run.id}.` });
    }
  }
  const names = locksOf(run);
  const last = await tx.db
    .selectFrom('locks')
    .select((row) => row.fn.max('ticket').as('ticket'))
    .where('tenant', '=', run.tenant)
    .where('name', 'in', names)
    .executeTakeFirst();
  const ticket = (last?.ticket ?? 0) + 1;
  await tx.db
    .insertInto('locks')
    .values(names.map((name) => ({ tenant: run.tenant, name, runId: run.id, ticket, held: 0 as const })))
    .execute();
  await takeLocks(tx, run);
}

/** The first in each of the run's queues, where that is another run. */
export async function blockersOf(db: Db, run: Run) {
  const firsts = [];
  for (const name of locksOf(run)) firsts.push(...(await queueOf(db, run.tenant, [name]).limit(1).execute()));
  return firsts.filter(({ id }) => id !== run.id);
}

/** Takes the run's locks if its turn has come, and otherwise parks it. */
export async function takeLocks(tx: Tx, run: Run): Promise<void> {
  if (run.state.fence !== undefined || run.ending || run.firstExecution === null) return;
  await guard(tx, run);
  const resources = await resourcesOf(tx.db, run);
  const error = closedError(resources);
  if (error) {
    await stopRun(tx, run, { status: 'failed', error });
    return;
  }
  if (resources.some((resource) => resource.detail) || (await blockersOf(tx.db, run)).length > 0) {
    run.state.waits[STEP] = { poll: 'locks' };
    return;
  }
  const fence = Math.max(0, ...resources.map((resource) => resource.fence)) + 1;
  await tx.db.updateTable('locks').set({ held: 1 }).where('runId', '=', run.id).execute();
  await tx.db
    .insertInto('resources')
    .values(locksOf(run).map((name) => ({ tenant: run.tenant, name, fence })))
    .onConflict((conflict) => conflict.columns(['tenant', 'name']).doUpdateSet({ fence }))
    .execute();
  run.state.fence = tx.root(run).state.fence ?? fence;
  endWait(run, STEP);
}

/** Gives up the run's locks, or its places in their queues, and wakes whoever is first now. */
export async function releaseLocks(tx: Tx, run: Run): Promise<void> {
  await guard(tx, run);
  await tx.db.deleteFrom('locks').where('runId', '=', run.id).execute();
  for (const next of await blockersOf(tx.db, run)) if (!next.held) tx.signal(next, 'wake');
}
