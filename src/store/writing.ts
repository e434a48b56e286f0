import { sql } from 'kysely';
import { idempotencyConflict } from '../domain/admission.js';
import type { Additions, Changes } from '../domain/changes.js';
import type { Run } from '../domain/run.js';
import { inChunks } from './chunks.js';
import { encodeRow } from './codec.js';
import type { AnyTable, Db } from './tables.js';
import { insertThread } from './threads.js';

export async function writeChanges(db: Db, { removed, added, updated }: Changes): Promise<void> {
  const tables = db as unknown as AnyTable;
  for (const { table, key } of removed) {
    await tables
      .deleteFrom(table)
      .where((row) => row.and(key))
      .execute();
  }

  const { runs = [], threads = [], budgets = [], ...plain } = added;
  for (const run of runs) await insertRun(db, run);
  for (const thread of threads) await insertThread(db, thread);
  await addToBudgets(db, budgets);
  for (const [table, rows] of Object.entries(plain)) {
    for (const some of inChunks<object>(rows)) await tables.insertInto(table).values(some.map(encodeRow)).execute();
  }

  for (const { table, key, fields } of updated) {
    await tables
      .updateTable(table)
      .set(encodeRow(fields))
      .where((row) => row.and(key))
      .execute();
  }
}

async function insertRun(db: Db, run: Run): Promise<void> {
  const insert = db.insertInto('runs').values(encodeRow(run));
  const result = await insert.onConflict((conflict) => conflict.column('id').doNothing()).executeTakeFirst();
  // The same request would have held the same mutex and found the row, so this one names another thread.
  if (!result.numInsertedOrUpdatedRows) throw idempotencyConflict(run.id);
}

async function addToBudgets(db: Db, amounts: Additions['budgets'][]): Promise<void> {
  const sums = { tokens: sql<number>`budgets.tokens + excluded.tokens`, usd: sql<number>`budgets.usd + excluded.usd` };
  // Sorted, so that two transactions take these rows' locks in the same order.
  for (const amount of amounts.toSorted((a, b) => (a.name < b.name ? -1 : 1))) {
    const insert = db.insertInto('budgets').values(amount);
    await insert.onConflict((conflict) => conflict.columns(['tenant', 'name']).doUpdateSet(sums)).execute();
  }
}
