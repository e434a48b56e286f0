import { sql } from 'kysely';
import type { Run } from '../domain/run.js';
import { STEP } from '../protocol/wire.js';
import { inChunks } from './chunks.js';
import type { Db } from './tables.js';

export function findRun(db: Db, id: string): Promise<Run | undefined> {
  return db.selectFrom('runs').selectAll().where('id', '=', id).executeTakeFirst();
}

/** Those of the runs that the tenant can see. */
export async function findRuns(db: Db, tenant: string, ids: string[]): Promise<Run[]> {
  const runs: Run[] = [];
  for (const some of inChunks(ids))
    runs.push(...(await db.selectFrom('runs').selectAll().where('id', 'in', some).execute()));
  return runs.filter((run) => run.tenant === tenant && run.status !== 'unconfirmed');
}

/** Also true of a run that is not in the store. */
export async function hasStopped(db: Db, id: string): Promise<boolean> {
  return (await db.selectFrom('runs').select('stoppedAt').where('id', '=', id).executeTakeFirst())?.stoppedAt !== null;
}

const RUNS_PER_QUERY = 1000;

const openOn = (db: Db, taskQueue: string) =>
  db.selectFrom('runs').where('taskQueue', '=', taskQueue).where('closedAt', 'is', null);

/** The run does nothing until a limit lets its next step in, and holds no resource that could be closed meanwhile. */
function isInBacklog(db: Db) {
  const own = sql.ref<string>('runs.id');
  const tickets = db.selectFrom('tickets').select('tickets.id').where('tickets.runId', '=', own);
  const waiting = tickets.where('waitKey', '=', STEP).where('stage', '=', 'waiting');
  // Every run has one for its thread.
  const locks = db
    .selectFrom('locks')
    .select(({ fn }) => fn.countAll().as('count'))
    .where('locks.runId', '=', own);
  return sql<boolean>`(exists ${waiting} and ${locks} = 1)`;
}

/** The ids of a task queue's runs that only wait for a limit. There may be very many. */
export async function backlogOf(db: Db, taskQueue: string): Promise<string[]> {
  return (await openOn(db, taskQueue).select('id').where(isInBacklog(db)).execute()).map(({ id }) => id);
}

/** A task queue's open runs, `atOnce` at a time. Of its backlog, only those that are named. */
export async function* openRuns(db: Db, taskQueue: string, atOnce: number, ofBacklog: string[]): AsyncGenerator<Run[]> {
  const open = openOn(db, taskQueue)
    .selectAll()
    .where(({ not }) => not(isInBacklog(db)));
  for (let after = ''; ; ) {
    const runs = await open.where('id', '>', after).orderBy('id').limit(RUNS_PER_QUERY).execute();
    const last = runs.at(-1);
    if (!last) break;
    while (runs.length > 0) yield runs.splice(0, atOnce);
    after = last.id;
  }
  for (const ids of inChunks(ofBacklog)) {
    const runs = await openOn(db, taskQueue).selectAll().where('id', 'in', ids).execute();
    while (runs.length > 0) yield runs.splice(0, atOnce);
  }
}

/** When each of these runs closed, or null if it is open. Those that are not in the store are left out. */
export async function closingTimesOf(db: Db, ids: string[]): Promise<Map<string, number | null>> {
  const times = new Map<string, number | null>();
  for (const some of inChunks(ids)) {
    const runs = await db.selectFrom('runs').select(['id', 'closedAt']).where('id', 'in', some).execute();
    for (const { id, closedAt } of runs) times.set(id, closedAt);
  }
  return times;
}

export async function hasRunsOn(db: Db, taskQueue: string): Promise<boolean> {
  // One question for each of the two indexes.
  const any = db.selectFrom('runs').select('id').where('taskQueue', '=', taskQueue).limit(1);
  const closed = await any.where('closedAt', 'is not', null).orderBy('closedAt').executeTakeFirst();
  return (closed ?? (await any.where('closedAt', 'is', null).orderBy('id').executeTakeFirst())) !== undefined;
}

function runsOn(db: Db, tenant: string, threadId: string) {
  return db
    .selectFrom('runs')
    .select(['runs.id', 'kind', 'status', 'revision', 'closedAt'])
    .where('runs.tenant', '=', tenant)
    .where('threadId', '=', threadId)
    .where('status', '!=', 'unconfirmed');
}

/** Oldest first. */
export function openRunsOn(db: Db, tenant: string, threadId: string) {
  return runsOn(db, tenant, threadId).where('closedAt', 'is', null).orderBy('createdAt').execute();
}

export function latestRunOn(db: Db, tenant: string, threadId: string) {
  return runsOn(db, tenant, threadId).orderBy('createdAt', 'desc').limit(1).executeTakeFirst();
}

const MOST_UNDELIVERED = 20;

/**
 * A thread's open runs, and those that have closed without beginning since the last one that began, oldest first. Each
 * has its input, or null if that is in the transcript.
 */
export async function runsAtTheEnd(db: Db, tenant: string, threadId: string) {
  const runs = runsOn(db, tenant, threadId)
    .innerJoin('runContents', 'runContents.runId', 'runs.id')
    .select(['runContents.messages', 'createdAt']);
  const open = await runs.where('closedAt', 'is', null).execute();
  const latest = await runs.orderBy('createdAt', 'desc').limit(MOST_UNDELIVERED).execute();
  const begun = latest.findIndex(({ messages }) => !messages);
  const all = new Map([...open, ...(begun < 0 ? latest : latest.slice(0, begun))].map((run) => [run.id, run]));
  return [...all.values()].filter(({ kind }) => kind === 'agent').sort((a, b) => a.createdAt - b.createdAt);
}

/** The first in each queue in which a run of this task queue waits. */
export function runsAheadOfWaiters(db: Db, taskQueue: string) {
  const queues = db
    .selectFrom('locks')
    .select(['locks.tenant', 'locks.name'])
    .distinct()
    .where('held', '=', sql.lit(0 as const))
    .where((row) =>
      row(row.selectFrom('runs').select('taskQueue').whereRef('runs.id', '=', 'locks.runId'), '=', taskQueue),
    );
  const firsts = db
    .selectFrom(queues.as('queues'))
    .select((row) =>
      row
        .selectFrom('locks')
        .select('runId')
        .whereRef('locks.tenant', '=', 'queues.tenant')
        .whereRef('locks.name', '=', 'queues.name')
        .orderBy('ticket')
        .limit(1)
        .as('id'),
    );
  return db
    .selectFrom('runs')
    .select(['id', 'tenant', 'status', 'firstExecution', 'taskQueue'])
    .where('id', 'in', firsts)
    .execute();
}
