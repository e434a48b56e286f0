import type { Thread } from '../domain/changes.js';
import type { RunSpec } from '../domain/run.js';
import { newThread } from '../domain/transcript.js';
import type { Entry } from '../protocol/entries.js';
import { ReinsError } from '../protocol/errors.js';
import { quote } from '../protocol/text.js';
import { branchIds, findEntry } from './entries.js';
import { threadMutex } from './mutexes.js';
import type { Db } from './tables.js';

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
  const runs = db.selectFrom('runs').select(['id', 'spec', 'state']).where('tenant', '=', tenant);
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

/** It inserts nothing if the thread is there already. */
export function insertThreadQuery(db: Db, thread: Thread) {
  return db
    .insertInto('threads')
    .values(thread)
    .onConflict((conflict) => conflict.columns(['tenant', 'id']).doNothing());
}

/** An entry on any branch of the thread, or among those it was forked from. */
export async function findEntryOf(db: Db, thread: Thread, id: string): Promise<Entry | undefined> {
  const entry = await findEntry(db, thread.tenant, id);
  if (!entry) return undefined;
  const own = db.selectFrom('entries').select('id').where('id', '=', id).where('threadId', '=', thread.id);
  if (await own.executeTakeFirst()) return entry;
  return thread.base && (await branchIds(db, thread.base, entry.depth)).has(id) ? entry : undefined;
}

export async function getEntry(db: Db, thread: Thread, id: string): Promise<Entry> {
  const entry = await findEntryOf(db, thread, id);
  if (entry) return entry;
  throw entryNotFound(thread, id);
}

export function entryNotFound(thread: Thread, id: string): ReinsError {
  return new ReinsError(
    'entry_not_found',
    `Thread ${quote(thread.id)} has no entry ${quote(id)}. List its entries with thread.entries({ all: true }).`,
  );
}

/** Call it under the source's mutex. */
export async function forkThread(db: Db, source: Thread, id: string, at?: string): Promise<void> {
  const { tenant, agent } = source;
  const tip = at === undefined ? source.tip : (await getEntry(db, source, at)).id;
  const fork = newThread({ tenant, id, mutex: threadMutex(tenant, id), tip, base: tip, agent }, Date.now());
  if ((await insertThreadQuery(db, fork).executeTakeFirst()).numInsertedOrUpdatedRows) return;
  throw new ReinsError('thread_exists', `Thread ${quote(id)} exists already. Give the fork another id.`);
}
