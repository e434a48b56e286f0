import { sql } from 'kysely';
import type { EventRecord } from '../domain/changes.js';
import type { Run } from '../domain/run.js';
import { mayStream } from '../domain/steps.js';
import { eventOf } from '../domain/turn-events.js';
import type { Delta } from '../protocol/model.js';
import { Batcher } from './batcher.js';
import { inChunks } from './chunks.js';
import type { Database } from './database.js';
import { loadOf } from './load.js';
import type { UnitOfWork } from './unit-of-work.js';
import { insert } from './writing.js';

/** Each takes a lock, and PostgreSQL has room for only some thousands. */
const STREAMS_PER_BATCH = 500;

/** A row costs the same for one token as for five, so a busy worker gathers for longer. */
const gatherMs = (streams: number) => Math.min(20 + 2 * streams, 90);

/** An attempt that is receiving an answer. */
export interface Stream {
  run: Pick<Run, 'id' | 'tenant' | 'rootId' | 'mutex'>;
  epoch: number;
  /** The highest revision of its tree that it knows to have been committed. */
  revision: number;
  /** Gives up what has gathered, which is to be stored from this cursor on. */
  take(cursor: number): Delta[];
}

/** `busy`: its tree's mutex was taken. `refused`: the run is no longer the attempt's. A number is the tree's revision. */
export type Appended = 'busy' | 'refused' | number;

/** Writes the tokens of all of a worker's streams in one transaction at a time, which waits for no mutex. */
export function createStreamWriter(
  database: Database,
  transaction: <T>(use: (work: UnitOfWork) => Promise<T>) => Promise<T>,
): Batcher<Stream, Appended> {
  const write = (streams: Stream[]) => transaction((work) => append(database, work, streams));
  return new Batcher(write, STREAMS_PER_BATCH, gatherMs);
}

async function append(database: Database, work: UnitOfWork, streams: Stream[]): Promise<Appended[]> {
  const { db } = work;
  const ids = [...new Set(streams.flatMap(({ run }) => [run.id, run.rootId]))];
  const query = db.selectFrom('runs').select(['id', 'epoch', 'stoppedAt', 'cursor', 'revision']).where('id', 'in', ids);
  const [held, runs] = await work.load([
    database.lockFree(db, [...new Set(streams.map(({ run }) => run.mutex))]),
    loadOf(query, (rows) => new Map(rows.map((row) => [row.id, row]))),
  ]);

  const createdAt = Date.now();
  const events: EventRecord[] = [];
  const moved = new Map<string, { id: string; cursor: number; revision: number }>();
  const outcomes = streams.map((stream): Appended => {
    const { id: runId, tenant, rootId, mutex } = stream.run;
    if (!held.has(mutex)) return 'busy';
    const [run, stored] = [runs.get(runId), runs.get(rootId)];
    if (!run || !stored || !mayStream(run, stored, stream)) return 'refused';
    const root = moved.get(rootId) ?? { ...stored, revision: stored.revision + 1 };
    moved.set(rootId, root);
    for (const body of stream.take(root.cursor + 1).map(eventOf)) {
      events.push({ tenant, rootId, cursor: ++root.cursor, runId, type: body.type, body, createdAt });
    }
    return root.revision;
  });
  if (moved.size === 0) return outcomes;

  const roots = [...moved.values()].map(
    (it) => sql`(${it.id}, cast(${it.cursor} as bigint), cast(${it.revision} as bigint))`,
  );
  await work.write([
    ...[...inChunks(events)].map((some) => insert(work, 'events', some)),
    // Both databases name the columns of a list of values like this.
    db
      .updateTable('runs')
      .from(sql<{ column1: string; column2: number; column3: number }>`(values ${sql.join(roots)})`.as('moved'))
      .set((row) => ({ cursor: row.ref('moved.column2'), revision: row.ref('moved.column3') }))
      .whereRef('runs.id', '=', 'moved.column1'),
  ]);
  for (const id of moved.keys()) work.topics.push(`tree:${id}`);
  return outcomes;
}
