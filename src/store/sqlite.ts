import { mkdirSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import {
  CompiledQuery,
  type DatabaseConnection,
  SqliteDialect,
  type SqliteDialectConfig,
  SqliteDriver,
  type SqliteStatement,
  sql,
} from 'kysely';
import Libsql from 'libsql';
import { createKysely, type Database } from './database.js';

const BUSY_LIMIT_MS = 30_000;
const CACHED_STATEMENTS = 500;

const isBusy = (error: unknown) =>
  error instanceof Error && 'code' in error && /^SQLITE_(BUSY|LOCKED|PROTOCOL)/.test(String(error.code));

/** SQLite's own busy timeout would block the event loop, heartbeats included. */
async function whenFree<T>(action: () => T | Promise<T>): Promise<T> {
  const giveUpAt = Date.now() + BUSY_LIMIT_MS;
  for (let pause = 1; ; pause = Math.min(pause + 1, 20)) {
    try {
      return await action();
    } catch (error) {
      if (!isBusy(error) || Date.now() > giveUpAt) throw error;
      await sleep(pause);
    }
  }
}

class ImmediateDriver extends SqliteDriver {
  /** Takes the write lock up front, which makes it the mutex for everything. */
  override async beginTransaction(connection: DatabaseConnection): Promise<void> {
    await whenFree(() => connection.executeQuery(CompiledQuery.raw('begin immediate')));
  }
}

export async function openSqlite(file: string): Promise<Database> {
  const location = resolve(file);
  mkdirSync(dirname(location), { recursive: true });
  const native = new Libsql(location, { timeout: 0 });
  // A claim has to survive a power cut, hence FULL. Erased content must not stay in free pages, hence secure_delete.
  await whenFree(() =>
    native.exec('pragma journal_mode = WAL; pragma synchronous = FULL; pragma secure_delete = FAST;'),
  );

  const statements = new Map<string, SqliteStatement>();
  const prepare = (text: string): SqliteStatement => {
    if (/^(begin|commit|rollback|create)\b/.test(text)) return control(native, text);
    const cached = statements.get(text);
    if (cached) return cached;
    if (statements.size >= CACHED_STATEMENTS) statements.clear();
    const statement = native.prepare(text);
    const wrapped: SqliteStatement = {
      reader: /^(select|with)\b| returning /.test(text),
      all: (parameters) => statement.all(parameters),
      run: (parameters) => statement.run(parameters),
      iterate: (parameters) => statement.iterate(parameters),
    };
    statements.set(text, wrapped);
    return wrapped;
  };
  const config: SqliteDialectConfig = { database: { prepare, close: () => native.close() } };
  const dialect = Object.assign(new SqliteDialect(config), { createDriver: () => new ImmediateDriver(config) });
  const nothing = async () => {};

  return {
    kind: 'sqlite',
    location,
    db: createKysely(dialect),
    hasTable: (db, name) =>
      whenFree(async () => (await sql`select 1 from sqlite_master where name = ${name}`.execute(db)).rows.length > 0),
    prepareMigration: nothing,
    lock: nothing,
    lockRun: nothing,
    announce: nothing,
    listen: () => ({ live: false, close: nothing }),
    isTransient: isBusy,
  };
}

/** A prepared `begin` that failed as busy would stay in progress and make the next commit fail. */
function control(native: Libsql.Database, text: string): SqliteStatement {
  return {
    reader: false,
    all: () => [],
    iterate: () => [].values(),
    run() {
      native.exec(text);
      return { changes: 0, lastInsertRowid: 0 };
    },
  };
}
