import { type Compilable, sql } from 'kysely';
import type { Additions, Changes } from '../domain/changes.js';
import { inChunks } from './chunks.js';
import { encodeRow } from './codec.js';
import type { AnyTable, Db } from './tables.js';
import { insertThreadQuery } from './threads.js';

/** The statements that make the changes. None has an answer that matters, so they can go with the commit. */
export function writesOf(db: Db, { removed, added, updated }: Changes): Compilable[] {
  const tables = db as unknown as AnyTable;
  const { runs = [], threads = [], budgets = [], ...plain } = added;
  return [
    ...removed.map(({ table, key }) => tables.deleteFrom(table).where((row) => row.and(key))),
    ...runs.map((run) => db.insertInto('runs').values(encodeRow(run))),
    ...threads.map((thread) => insertThreadQuery(db, thread)),
    ...addToBudgets(db, budgets),
    ...Object.entries(plain).flatMap(([table, rows]) =>
      [...inChunks<object>(rows)].map((some) => tables.insertInto(table).values(some.map(encodeRow))),
    ),
    ...updated.map(({ table, key, fields }) =>
      tables
        .updateTable(table)
        .set(encodeRow(fields))
        .where((row) => row.and(key)),
    ),
  ];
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
