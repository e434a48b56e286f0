import type { Compilable } from 'kysely';
import { sql } from 'kysely';
import type { Demand, Grants } from '../domain/limits/grants.js';
import type { Need, Throttle, Ticket } from '../domain/limits/records.js';
import { inChunks } from './chunks.js';
import type { Database } from './database.js';
import { loadOf } from './load.js';
import { mutexOf } from './mutexes.js';
import type { Store } from './store.js';
import type { Db } from './tables.js';

/** One dispatcher decides at a time, for the whole store. It takes no other mutex, and waits for no ticket. */
const DISPATCH = mutexOf('dispatch');
/** By then no worker corrects the row any more, whatever its clock. */
const KEPT_MS = 60_000;

/** Whether any ticket is yet to be granted or taken. */
export async function hasOpenTickets(db: Db): Promise<boolean> {
  const open = db.selectFrom('tickets').select('id').where('stage', 'in', ['waiting', 'granted']);
  return (await open.limit(1).executeTakeFirst()) !== undefined;
}

/** Loads what is asked for and what is in use, and writes what `plan` makes of it. Three round trips, whatever waits. */
export function dispatchTickets(
  store: Store,
  perLane: number,
  plan: (demand: Demand, now: number) => Grants,
): Promise<Grants & { isIdle: boolean }> {
  return store.transaction(async (work) => {
    const { db } = work;
    const { kind } = store.database;
    const [heads, taken] = await work.lockAndLoad(DISPATCH, [
      loadOf(laneHeads(db, kind, perLane), (rows) => rows),
      loadOf(ticketsInUse(db), (rows) => rows),
    ]);
    // After the tickets: one that turns into a charge between the two is then counted twice, and never missed.
    const now = Date.now();
    const [rateUse, throttles, turns] = await work.load(loadsFor(db, heads, now));
    const inUse = taken.filter(({ openRun }) => openRun !== null);
    const grants = plan({ heads, perLane, inUse, rateUse, throttles, turns }, now);

    const unlocked = (tickets: Ticket[]) =>
      [...inChunks(tickets.map(({ id }) => id))].map((ids) =>
        db
          .selectFrom('tickets')
          .select('id')
          .where('id', 'in', ids)
          // Its run is removing it.
          .$if(kind === 'postgres', (query) => query.forUpdate().skipLocked()),
      );
    const change = (tickets: Ticket[], fields: Partial<Omit<Ticket, 'detail'>>) =>
      unlocked(tickets).map((ids) => db.updateTable('tickets').set(fields).where('id', 'in', ids));
    // A worker of the first release closes a run without them.
    const left = taken.filter(({ openRun }) => openRun === null);
    await work.write([
      ...change(grants.granted, { stage: 'granted', grantedAt: now, wokenAt: now }),
      ...change(grants.reminded, { wokenAt: now }),
      ...unlocked(left).map((ids) => db.deleteFrom('tickets').where('id', 'in', ids)),
      ...recordServed(db, grants, throttles),
    ]);
    return { ...grants, isIdle: heads.length === 0 && inUse.every(({ stage }) => stage === 'held') };
  }, DISPATCH);
}

/** Steps from lane to lane in the index, so that its cost does not depend on how many tickets wait in each. */
function laneHeads(db: Db, kind: Database['kind'], perLane: number) {
  const waiting = db.selectFrom('tickets as queued').where('queued.stage', '=', 'waiting');
  const first = waiting.select('queued.lane').orderBy('queued.lane').limit(1);
  const lane = sql.ref<string>('lanes.lane');
  const lanes = db.withRecursive('lanes', (query) =>
    query.selectNoFrom(first.as('lane')).unionAll((next) =>
      next
        .selectFrom('lanes')
        .select(first.where('queued.lane', '>', lane).as('lane'))
        .where('lanes.lane', 'is not', null),
    ),
  );
  const heads = waiting
    .where('queued.lane', '=', lane)
    .orderBy('queued.priority')
    .orderBy('queued.arrivedAt')
    .orderBy('queued.id')
    .limit(perLane);
  if (kind === 'postgres') {
    return lanes.selectFrom('lanes').crossJoinLateral(heads.selectAll('queued').as('heads')).selectAll('heads');
  }
  return lanes
    .selectFrom('lanes')
    .crossJoin('tickets')
    .where('tickets.id', 'in', heads.select('queued.id'))
    .selectAll('tickets');
}

function ticketsInUse(db: Db) {
  return db
    .selectFrom('tickets')
    .selectAll()
    .select((row) =>
      row
        .selectFrom('runs')
        .select('runs.id')
        .whereRef('runs.id', '=', 'tickets.runId')
        .where('runs.closedAt', 'is', null)
        .as('openRun'),
    )
    .where('stage', 'in', ['granted', 'held']);
}

function loadsFor(db: Db, heads: Ticket[], now: number) {
  const needs = heads.flatMap(({ detail }) => detail.needs);
  const chunks = (values: string[]) => [...inChunks([...new Set(values)])];
  const namesOf = (kind: Need['kind']) => chunks(needs.flatMap((need) => (need.kind === kind ? need.name : [])));
  const rateUse = db.selectFrom('rateUse').selectAll().where('expiresAt', '>', now);
  const throttles = db.selectFrom('throttles').selectAll();
  const turns = db.selectFrom('tenantTurns').selectAll();
  return [
    loadOf(
      namesOf('rate').map((names) => rateUse.where('name', 'in', names)),
      (rows) => rows,
    ),
    loadOf(
      namesOf('throttle').map((names) => throttles.where('name', 'in', names)),
      (rows) => rows,
    ),
    loadOf(
      chunks(heads.map(({ tenant }) => tenant)).map((tenants) => turns.where('tenant', 'in', tenants)),
      (rows) => rows,
    ),
  ] as const;
}

function recordServed(db: Db, { turns, released }: Grants, throttles: Throttle[]): Compilable[] {
  const served = { served: sql<number>`excluded.served` };
  return [
    ...[...inChunks(turns)].map((some) =>
      db
        .insertInto('tenantTurns')
        .values(some)
        .onConflict((conflict) => conflict.columns(['tenant', 'name']).doUpdateSet(served)),
    ),
    ...throttles
      .filter(({ name }) => released.has(name))
      .map(({ name, until }) =>
        db
          .updateTable('throttles')
          .set((row) => ({ released: row('released', '+', released.get(name) ?? 0) }))
          .where('name', '=', name)
          // Another 429 has begun the count anew.
          .where('until', '=', until),
      ),
  ];
}

/** Removes the charges and throttles that no longer count. */
export async function pruneLimits(store: Store): Promise<void> {
  const before = Date.now() - KEPT_MS;
  await store.transaction((work) =>
    work.write([
      work.db.deleteFrom('rateUse').where('expiresAt', '<', before),
      work.db.deleteFrom('throttles').where('endsAt', '<', before),
    ]),
  );
}
