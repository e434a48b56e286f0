import type { Selectable } from 'kysely';
import type { Entry } from '../protocol/entries.js';
import { ReinsError } from '../protocol/errors.js';
import { quote } from '../protocol/text.js';
import { branchIds, findEntry } from './entries.js';
import { mutexOf } from './ids.js';
import type { RunSpec } from './run-state.js';
import type { Tables } from './tables.js';
import type { Db, Tx } from './tx.js';

export type Thread = Selectable<Tables['threads']>;
type NewThread = Pick<Thread, 'tenant' | 'id' | 'mutex'> & Partial<Thread>;

export function findThread(db: Db, tenant: string, id: string): Promise<Thread | undefined> {
  return db.selectFrom('threads').selectAll().where('tenant', '=', tenant).where('id', '=', id).executeTakeFirst();
}

export async function getThread(db: Db, tenant: string, id: string): Promise<Thread> {
  const thread = await findThread(db, tenant, id);
  if (thread) return thread;
  throw new ReinsError('thread_not_found', `There is no thread ${quote(id)}. Check the id, the tenant and the store.`);
}

/** The agent and context of the thread's latest run or, in a fork that has had none, of the run that it was forked from. */
export async function lastRequestOf(
  db: Db,
  tenant: string,
  id: string,
): Promise<Pick<RunSpec, 'agent' | 'context'> | undefined> {
  const runs = db.selectFrom('runs').select(['spec', 'state']).where('tenant', '=', tenant);
  const own = runs.where('threadId', '=', id).where('kind', '=', 'agent');
  const latest = await own.orderBy('createdAt', 'desc').limit(1).executeTakeFirst();
  // An erased run belongs to a deleted thread that had the same id.
  if (latest && !latest.state.erased) return latest.spec;
  const { agent, base } = (await findThread(db, tenant, id)) ?? {};
  if (!agent) return undefined;
  const writer = (entry: string) => db.selectFrom('entries').select('runId').where('id', '=', entry);
  const source = base ? await runs.where('id', 'in', writer(base)).executeTakeFirst() : undefined;
  return source?.spec.agent === agent ? source.spec : { agent };
}

/** Returns false if the thread was there already. */
export async function ensureThread(tx: Tx, thread: NewThread): Promise<boolean> {
  const result = await tx.db
    .insertInto('threads')
    .values({ ...thread, createdAt: tx.now, updatedAt: tx.now })
    .onConflict((conflict) => conflict.columns(['tenant', 'id']).doNothing())
    .executeTakeFirst();
  return Boolean(result.numInsertedOrUpdatedRows);
}

/** An entry on any branch of the thread, or among those it was forked from. */
export async function getEntry(db: Db, thread: Thread, id: string): Promise<Entry> {
  const entry = await findEntry(db, thread.tenant, id);
  if (entry) {
    const own = db.selectFrom('entries').select('id').where('id', '=', id).where('threadId', '=', thread.id);
    if (await own.executeTakeFirst()) return entry;
    if (thread.base && (await branchIds(db, thread.base, entry.depth)).has(id)) return entry;
  }
  throw new ReinsError(
    'entry_not_found',
    `Thread ${quote(thread.id)} has no entry ${quote(id)}. List its entries with thread.entries({ all: true }).`,
  );
}

export async function forkThread(tx: Tx, source: Thread, id: string, at?: string): Promise<void> {
  const { tenant, agent } = source;
  const tip = at === undefined ? source.tip : (await getEntry(tx.db, source, at)).id;
  if (await ensureThread(tx, { tenant, id, mutex: mutexOf('thread', tenant, id), tip, base: tip, agent })) return;
  throw new ReinsError('thread_exists', `Thread ${quote(id)} exists already. Give the fork another id.`);
}
