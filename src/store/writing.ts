import type { Compilable } from 'kysely';
import { sql } from 'kysely';
import type { Changes, Update } from '../domain/changes.js';
import type { Throttle } from '../domain/limits/records.js';
import { inChunks } from './chunks.js';
import type { Encoder } from './codec.js';
import { requestWrites } from './requests.js';
import { shaped } from './shapes.js';
import type { AnyTable, Db } from './tables.js';
import { insertThreadQuery } from './threads.js';

/** Where a transaction's statements are built. */
export interface Writer {
  db: Db;
  encoder: Encoder;
}

type Fields = Record<string, unknown>;

/** The tables that many runs add to, and their keys. */
const SUMS = {
  budgets: ['tenant', 'name'],
  usage: ['tenant', 'labelName', 'day', 'label', 'agent', 'model', 'shard'],
  rateUse: ['name', 'expiresAt'],
};

/** The statements that make the changes. None has an answer that matters, so they can go with the commit. */
export function writesOf(writer: Writer, { removed, added, updated }: Changes): Compilable[] {
  const { db } = writer;
  const tables = db as unknown as AnyTable;
  const {
    runs = [],
    threads = [],
    budgets = [],
    usage = [],
    rateUse = [],
    throttles = [],
    requests = [],
    pieces = [],
    ...plain
  } = added;
  return [
    ...removed.map(({ table, key }) => tables.deleteFrom(table).where((row) => row.and(key))),
    ...runs.map((run) => insert(writer, 'runs', [run])),
    ...threads.map((thread) => insertThreadQuery(db, thread)),
    ...Object.entries(plain).flatMap(([table, rows]) =>
      [...inChunks<object>(rows)].map((some) => insert(writer, table, some)),
    ),
    ...updated.map((each) => update(writer, each)),
    ...requestWrites(db, writer.encoder, requests, pieces),
    // Last, because other runs wait for these rows until the commit.
    ...addUp(db, 'budgets', budgets),
    ...addUp(db, 'usage', usage),
    ...addUp(db, 'rateUse', rateUse),
    ...throttles.map((throttle) => extendThrottle(db, throttle)),
  ];
}

export function insert({ db, encoder }: Writer, table: string, rows: object[]): Compilable {
  const columns = [...new Set(rows.flatMap(Object.keys))];
  const encoded = rows.map((row) => encoder.encode(table, row)) as Fields[];
  const values = encoded.map((row) => columns.map((column) => row[column] ?? null));
  const build = () => insertValues(db, table, columns, values);
  return shaped(db, `insert ${table} ${rows.length} ${columns}`, values.flat(), build);
}

const insertValues = (db: Db, table: string, columns: string[], values: unknown[][]) =>
  (db as unknown as AnyTable)
    .insertInto(table)
    .values(values.map((row) => Object.fromEntries(columns.map((column, index) => [column, row[index]]))));

export function update({ db, encoder }: Writer, { table, tenant, key, fields }: Update): Compilable {
  const encoded = encoder.encode(table, fields, { tenant, ...key });
  const set = Object.fromEntries(Object.entries(encoded).filter(([, value]) => value !== undefined));
  const build = () =>
    (db as unknown as AnyTable)
      .updateTable(table)
      .set(set)
      .where((row) => row.and(key));
  const shape = `update ${table} ${Object.keys(set)} ${Object.keys(key)}`;
  return shaped(db, shape, [...Object.values(set), ...Object.values(key)], build);
}

function addUp(db: Db, table: keyof typeof SUMS, amounts: object[]): Compilable[] {
  const key = SUMS[table];
  const columns = Object.keys(amounts[0] ?? {});
  const counters = columns.filter((column) => !key.includes(column));
  // A statement may touch a row only once.
  const merged = new Map<string, Fields>();
  for (const amount of amounts as Fields[]) {
    const id = JSON.stringify(key.map((column) => amount[column]));
    const sums = counters.map((column) => [column, Number(merged.get(id)?.[column] ?? 0) + Number(amount[column])]);
    merged.set(id, { ...amount, ...Object.fromEntries(sums) });
  }
  // Sorted, so that two transactions take these rows' locks in the same order.
  const rows = [...merged].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, row]) => row);
  const values = rows.filter((row) => counters.some((it) => row[it])).map((row) => columns.map((it) => row[it]));
  if (values.length === 0) return [];

  const sumOf = (column: string) => [column, sql`${sql.id(table, column)} + ${sql.id('excluded', column)}`];
  const build = () =>
    insertValues(db, table, columns, values).onConflict((conflict) =>
      conflict.columns(key).doUpdateSet(Object.fromEntries(counters.map(sumOf))),
    );
  return [shaped(db, `add ${table} ${values.length} ${columns}`, values.flat(), build)];
}

function extendThrottle(db: Db, throttle: Throttle): Compilable {
  const since = sql<number>`case when throttles.ends_at > excluded.since then throttles.since else excluded.since end`;
  return db
    .insertInto('throttles')
    .values(throttle)
    .onConflict((conflict) =>
      conflict
        .column('name')
        .doUpdateSet({ ...throttle, since })
        .where('throttles.until', '<', throttle.until),
    );
}
