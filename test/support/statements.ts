import { DefaultQueryExecutor } from 'kysely';
import Libsql from 'libsql';
import { vi } from 'vitest';
import { query } from './postgres.js';

/** The statements that this process's stores compile while `action` runs. */
export async function statementsDuring(action) {
  const compile = vi.spyOn(DefaultQueryExecutor.prototype, 'compileQuery');
  await action();
  const statements = compile.mock.results.map(({ value }) => value);
  compile.mockRestore();
  return statements;
}

/** The lines of SQLite's plan for a statement. */
export function sqlitePlan(path, { sql, parameters }) {
  const file = new Libsql(path);
  const plan = file.prepare(`explain query plan ${sql}`).all(parameters);
  file.close();
  return plan.map(({ detail }) => detail);
}

/** Keeps PostgreSQL from vacuuming or analysing tables by itself, which would change their plans in the middle of a test. */
export async function stopAutovacuum(url, tables) {
  for (const table of tables) await query(url, `alter table reins.${table} set (autovacuum_enabled = false)`);
}
