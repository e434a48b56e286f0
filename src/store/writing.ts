import { type Compilable, sql } from 'kysely';
import type { Additions, Changes, Update } from '../domain/changes.js';
import { inChunks } from './chunks.js';
import { encodeRow } from './codec.js';
import { shaped } from './shapes.js';
import type { AnyTable, Db } from './tables.js';
import { insertThreadQuery } from './threads.js';

/** The statements that make the changes. None has an answer that matters, so they can go with the commit. */
export function writesOf(db: Db, { removed, added, updated }: Changes): Compilable[] {
  const tables = db as unknown as AnyTable;
  const { runs = [], threads = [], budgets = [], ...plain } = added;
  return [
    ...removed.map(({ table, key }) => tables.deleteFrom(table).where((row) => row.and(key))),
    ...runs.map((run) => insert(db, 'runs', [run])),
    ...threads.map((thread) => insertThreadQuery(db, thread)),
    ...addToBudgets(db, budgets),
    ...Object.entries(plain).flatMap(([table, rows]) =>
      [...inChunks<object>(rows)].map((some) => insert(db, table, some)),
    ),
    ...updated.map((each) => update(db, each)),
  ];
}

export function insert(db: Db, table: string, rows: object[]): Compilable {
  const columns = [...new Set(rows.flatMap(Object.keys))];
  const encoded = rows.map(encodeRow) as Record<string, unknown>[];
  const values = encoded.map((row) => columns.map((column) => row[column] ?? null));
  const build = () =>
    (db as unknown as AnyTable)
      .insertInto(table)
      .values(values.map((row) => Object.fromEntries(columns.map((column, index) => [column, row[index]]))));
  return shaped(db, `insert ${table} ${rows.length} ${columns}`, values.flat(), build);
}

function update(db: Db, { table, key, fields }: Update): Compilable {
  const set = Object.fromEntries(Object.entries(encodeRow(fields)).filter(([, value]) => value !== undefined));
  const build = () =>
    (db as unknown as AnyTable)
      .updateTable(table)
      .set(set)
      .where((row) => row.and(key));
  const shape = `update ${table} ${Object.keys(set)} ${Object.keys(key)}`;
  return shaped(db, shape, [...Object.values(set), ...Object.values(key)], build);
}

function addToBudgets(db: Db, amounts: Additions['budgets'][]): Compilable[] {
  const sums = { tokens: sql<number>`budgets.tokens + excluded.tokens`, usd: sql<number>`budgets.usd + excluded.usd` };
  // Sorted, so that two transactions take these rows' locks in the same order.
  return amounts
    .toSorted((a, b) => (a.name < b.name ? -1 : 1))
    .map((amount) =>
      db
        .insertInto('budgets')
        .values(amount)
        .onConflict((conflict) => conflict.columns(['tenant', 'name']).doUpdateSet(sums)),
    );
}
