import type { Run } from '../domain/run.js';
import type { Entry } from '../protocol/entries.js';
import type { EventBody, RunEvent } from '../protocol/events.js';
import { inChunks } from './chunks.js';
import { toEntry } from './entries.js';
import { toEvent } from './event-reader.js';
import { CALL_COLUMNS } from './loading.js';
import type { Db } from './tables.js';

const EVENTS_AT_ONCE = 200;
const STREAMED: EventBody['type'][] = ['text_delta', 'reasoning_delta', 'reset'];

const eventsOf = (db: Db, { id, rootId }: Run) =>
  db
    .selectFrom('events')
    .select(['rootId', 'cursor', 'runId', 'createdAt', 'body'])
    .where('rootId', '=', rootId)
    .where('runId', '=', id);

/** A run's events before a cursor, newest first, without those that stream. It reads only as far as it is asked. */
export async function* eventsBackwards(db: Db, run: Run, before: number): AsyncGenerator<RunEvent> {
  const events = eventsOf(db, run).where('type', 'not in', [...STREAMED, 'part_delta', 'tool_progress', 'tool_data']);
  // PostgreSQL takes every run for a small one, and would read and sort all that a query's range of cursors lets through.
  for (let end = before, width = 2 * EVENTS_AT_ONCE; end > 0; ) {
    const start = end - width;
    const range = events.where('cursor', '>=', start).where('cursor', '<', end);
    const rows = await range.orderBy('cursor', 'desc').limit(EVENTS_AT_ONCE).execute();
    for (const row of rows) {
      yield toEvent(row);
      // In a large tree, the search for more would go on to its start.
      if (row.body.type === 'run_start') return;
    }
    const last = rows[EVENTS_AT_ONCE - 1];
    end = last?.cursor ?? start;
    if (!last) width *= 4;
  }
}

export async function readDeltas(db: Db, run: Run, after: number, upTo: number): Promise<EventBody[]> {
  const events = eventsOf(db, run).where('cursor', '>', after).where('cursor', '<=', upTo);
  return (await events.where('type', 'in', STREAMED).orderBy('cursor').execute()).map(({ body }) => body);
}

export async function readEntries(db: Db, ids: string[]): Promise<Map<string, Entry>> {
  const entries = new Map<string, Entry>();
  for (const some of inChunks(ids)) {
    for (const row of await db.selectFrom('entries').selectAll().where('id', 'in', some).execute())
      entries.set(row.id, toEntry(row));
  }
  return entries;
}

export function readCallsOfTurns(db: Db, runId: string, first: number, last: number) {
  return db
    .selectFrom('calls')
    .select(CALL_COLUMNS)
    .where('runId', '=', runId)
    .where('turn', '>=', first)
    .where('turn', '<=', last)
    .execute();
}
