import { sql } from 'kysely';
import type { EventRecord } from '../domain/changes.js';
import type { Run } from '../domain/run.js';
import type { RunEvent } from '../protocol/events.js';
import { Batcher } from './batcher.js';
import type { Database } from './database.js';
import type { Db } from './tables.js';

const EVENTS_PER_READ = 500;
/** So that many readers who catch up at once do not keep the others waiting. */
const EVENTS_PER_QUERY = 5000;
const READERS_PER_QUERY = 500;

/** One reader gets each event as it comes. Many wait a little, to share a query. */
const everyMs = (readers: number) => (readers > 1 ? 15 : 2);

export interface Reading {
  runId: string;
  rootId: string;
  after: number;
}

export interface Page {
  /** The next events of the whole tree. Cursors are given out under its mutex, so a later commit never has a lower one. */
  events: RunEvent[];
  hasMore?: boolean;
  /** What the run was before they were read. */
  run: 'open' | 'closed' | 'gone';
}

/** A page whose events are yet to be decoded. Each reader does that itself, so that one that lacks a key fails alone. */
export type StoredPage = Omit<Page, 'events'> & { rows: StoredEvent[] };
type StoredEvent = Pick<EventRecord, (typeof COLUMNS)[number]>;

export async function readEvents(reader: Batcher<Reading, StoredPage>, reading: Reading): Promise<Page | undefined> {
  const page = await reader.ask(reading);
  return page && { events: page.rows.map(toEvent), hasMore: page.hasMore, run: page.run };
}

/** A run's `run_end`, if it has one. */
export async function readEnd(db: Db, { id, rootId }: Pick<Run, 'id' | 'rootId'>): Promise<RunEvent[]> {
  const events = db.selectFrom('events').select(COLUMNS).where('rootId', '=', rootId).where('runId', '=', id);
  return (await events.where('type', '=', 'run_end').execute()).map(toEvent);
}

/** Reads for all of a process's readers in one query at a time. */
export function createEventReader({ kind, db }: Database): Batcher<Reading, StoredPage> {
  return new Batcher(
    (readings) => (kind === 'postgres' ? readTogether : readEach)(db, readings),
    READERS_PER_QUERY,
    everyMs,
  );
}

const COLUMNS = ['rootId', 'cursor', 'runId', 'createdAt', 'body'] as const;

export function toEvent({ cursor, runId, createdAt, body }: StoredEvent): RunEvent {
  return { cursor, runId, time: new Date(createdAt).toISOString(), ...body };
}

const stateOf = ({ closedAt }: { closedAt: number | null }) => (closedAt === null ? 'open' : 'closed');

/** SQLite has no round trips to save. */
async function readEach(db: Db, readings: Reading[]): Promise<StoredPage[]> {
  const pages: StoredPage[] = [];
  for (const { runId, rootId, after } of readings) {
    const run = await db.selectFrom('runs').select('closedAt').where('id', '=', runId).executeTakeFirst();
    const events = db.selectFrom('events').select(COLUMNS).where('rootId', '=', rootId).where('cursor', '>', after);
    const rows = await events.orderBy('cursor').limit(EVENTS_PER_READ).execute();
    pages.push({
      rows,
      hasMore: rows.length === EVENTS_PER_READ,
      run: run ? stateOf(run) : 'gone',
    });
  }
  return pages;
}

async function readTogether(db: Db, readings: Reading[]): Promise<StoredPage[]> {
  const [ids, cursors] = [readings.map(({ runId }) => runId), readings.map(({ after }) => after)];
  const most = Math.min(Math.floor(EVENTS_PER_QUERY / readings.length), EVENTS_PER_READ);
  const asked = sql<{ id: string; after: number; place: number }>`(select * from
    unnest(${ids}::text[], ${cursors}::bigint[]) with ordinality as given (id, after, place))`;
  const rows = await db
    .selectFrom(asked.as('asked'))
    .innerJoin('runs', 'runs.id', 'asked.id')
    .leftJoinLateral(
      (next) =>
        next
          .selectFrom('events')
          .select(['events.cursor', 'events.runId', 'events.createdAt', 'events.body'])
          .whereRef('events.rootId', '=', 'runs.rootId')
          .whereRef('events.cursor', '>', 'asked.after')
          .orderBy('events.cursor')
          .limit(most)
          .as('next'),
      (join) => join.onTrue(),
    )
    .select(['asked.place', 'runs.closedAt', 'runs.rootId', 'next.cursor', 'next.runId', 'next.createdAt', 'next.body'])
    .orderBy('next.cursor')
    .execute();
  const pages = readings.map((): StoredPage => ({ rows: [], run: 'gone' }));
  for (const row of rows) {
    const page = pages[row.place - 1] as StoredPage;
    page.run = stateOf(row);
    if (row.cursor !== null) page.hasMore = page.rows.push(row as StoredEvent) === most;
  }
  return pages;
}
