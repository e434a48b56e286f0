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
import type { Keyring } from './encryption/keyring.js';
import type { Outages } from './outage.js';

const BUSY_LIMIT_MS = 30_000;
const CACHED_STATEMENTS = 500;

const BUSY = /^SQLITE_(BUSY|LOCKED|PROTOCOL)/;
/** The disk is full, failing or read-only, or the process is out of memory or of file handles. */
const AWAY = /^SQLITE_(FULL|IOERR|READONLY|NOMEM|CANTOPEN)/;

const codeOf = (error: unknown) => (error instanceof Error && 'code' in error ? String(error.code) : '');
/** An outage has the driver's error as its cause. */
const isBusy = (error: unknown) => error instanceof Error && BUSY.test(codeOf(error.cause ?? error));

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

export async function openSqlite(file: string, outages: Outages, keyring: Keyring): Promise<Database> {
  // As a path, a mistyped connection string would become a new, empty store, perhaps with a password in its name.
  if (/:\/\/|^\s*(postgres(ql)?|sqlite3?|file):|(^|[\s;])(host|dbname|password)=/i.test(file)) {
    const remedy = 'Give a URL that starts with postgres://, or the plain path of a SQLite file.';
    throw new ReinsError('invalid_config', `The store looks like a connection string that Reins cannot use. ${remedy}`);
  }
  const location = resolve(file);
  const native = await openFile(location);

  const statements = new Map<string, SqliteStatement>();
  const prepare = (text: string): SqliteStatement => {
    if (/^(begin|commit|rollback|create|vacuum$)\b/.test(text)) return control(native, text);
    const cached = statements.get(text);
    if (cached) return cached;
    if (statements.size >= CACHED_STATEMENTS) statements.clear();
    const statement = native.prepare(text);
    const wrapped: SqliteStatement = {
      reader: /^(select|with|pragma)\b| returning /.test(text),
      all: (parameters) => statement.all(parameters),
      run: (parameters) => statement.run(parameters),
      iterate: (parameters) => statement.iterate(parameters),
    };
    statements.set(text, wrapped);
    return wrapped;
  };
  const guarded = <T>(text: string, use: (statement: SqliteStatement) => T): T => {
    try {
      return use(prepare(text));
    } catch (error) {
      statements.delete(text);
      throw BUSY.test(codeOf(error)) || AWAY.test(codeOf(error)) ? outages.raise(error) : error;
    }
  };
  const prepareGuarded = (text: string): SqliteStatement => ({
    reader: guarded(text, ({ reader }) => reader),
    all: (parameters) => guarded(text, (statement) => statement.all(parameters)),
    run: (parameters) => guarded(text, (statement) => statement.run(parameters)),
    iterate: (parameters) => guarded(text, (statement) => statement.iterate(parameters)),
  });
  const config: SqliteDialectConfig = { database: { prepare: prepareGuarded, close: () => native.close() } };
  const dialect = Object.assign(new SqliteDialect(config), { createDriver: () => new ImmediateDriver(config) });
  const nothing = async () => {};
  const send: Database['send'] = async (db, queries) => {
    const results = [];
    for (const query of queries) results.push((await db.executeQuery<object>(query)).rows);
    return results;
  };

  const db = createKysely(dialect, SqliteQueryCompiler, keyring);
  return {
    kind: 'sqlite',
    location,
    db,
    keyring,
    hasTable: (db, name) =>
      whenFree(async () => (await sql`select 1 from sqlite_master where name = ${name}`.execute(db)).rows.length > 0),
    prepareMigration: nothing,
    leaveRoomForUpdates: nothing,
    mostWaiting: 1,
    send,
    defer: async (db, queries) => void (await send(db, queries)),
    lock: (_db, mutex) => (typeof mutex === 'number' ? [] : [mutex]),
    lockFree: (_db, mutexes) => ({ queries: [], read: () => new Set(mutexes) }),
    lockShared: () => [],
    share: () => [],
    isKeyGone: (error) => codeOf(error).startsWith('SQLITE_CONSTRAINT') && /\bdata_keys\.id$/.test(messageOf(error)),
    dropOldPages: () => dropOldPages(db, location),
    endStalledHolders: nothing,
    announce: () => [],
    isDuplicateRun: (error) => codeOf(error).startsWith('SQLITE_CONSTRAINT') && /\bruns\.id$/.test(messageOf(error)),
    listen: () => ({ live: false, close: nothing }),
    isTransient: (error) => outages.includes(error),
  };
}

async function dropOldPages(db: Database['db'], location: string): Promise<void> {
  // `secure_delete` leaves the copies that were made as rows moved between pages.
  await whenFree(() => sql`vacuum`.execute(db));
  // The write-ahead log keeps old pages until it is overwritten. It can be emptied only while no process uses it.
  for (const giveUpAt = Date.now() + BUSY_LIMIT_MS; Date.now() < giveUpAt; await sleep(10)) {
    const { rows } = await whenFree(() => sql<{ busy: number }>`pragma wal_checkpoint(truncate)`.execute(db));
    if (!rows[0]?.busy) return;
  }
  const problem = `All is written, but another process keeps reading ${location}, whose files so still have old rows.`;
  throw new ReinsError('store_unavailable', `${problem} Repeat this when it has finished.`);
}

/** A prepared `begin` that failed as busy would stay in progress and make the next commit fail. */
function control(native: Libsql.Database, text: string): SqliteStatement {
  return {
    reader: false,
    all: () => [],
    iterate: () => [].values(),
    run() {
      // A full disk rolls the transaction back by itself. Doing so again would fail, and hide why.
      if (text !== 'rollback' || native.inTransaction) native.exec(text);
      return { changes: 0, lastInsertRowid: 0 };
    },
  };
}
