import { mkdirSync, statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import {
  CompiledQuery,
  type DatabaseConnection,
  SqliteDialect,
  type SqliteDialectConfig,
  SqliteDriver,
  SqliteQueryCompiler,
  type SqliteStatement,
  sql,
} from 'kysely';
import Libsql from 'libsql';
import { messageOf, ReinsError } from '../protocol/errors.js';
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

async function openFile(location: string): Promise<Libsql.Database> {
  let native: Libsql.Database | undefined;
  try {
    mkdirSync(dirname(location), { recursive: true });
    if (statSync(location, { throwIfNoEntry: false })?.isDirectory()) throw new Error('It is a folder, not a file.');
    native = new Libsql(location, { timeout: 0 });
    // A claim has to survive a power cut, hence FULL. Erased content must not stay in free pages, hence secure_delete.
    await whenFree(() =>
      native?.exec('pragma journal_mode = WAL; pragma synchronous = FULL; pragma secure_delete = ON;'),
    );
    return native;
  } catch (error) {
    native?.close();
    throw new ReinsError('setup_failed', `The store at ${location} cannot be opened: ${messageOf(error)}`);
  }
}

export async function openSqlite(file: string): Promise<Database> {
  // As a path, a mistyped connection string would become a new, empty store, perhaps with a password in its name.
  if (/:\/\/|^\s*(postgres(ql)?|sqlite3?|file):|(^|[\s;])(host|dbname|password)=/i.test(file)) {
    const remedy = 'Give a URL that starts with postgres://, or the plain path of a SQLite file.';
    throw new ReinsError('invalid_config', `The store looks like a connection string that Reins cannot use. ${remedy}`);
  }
  const location = resolve(file);
  const native = await openFile(location);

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
    db: createKysely(dialect, SqliteQueryCompiler),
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
