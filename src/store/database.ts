import {
  type Compilable,
  type CompiledQuery,
  type DefaultQueryCompiler,
  type Dialect,
  type Expression,
  Kysely,
} from 'kysely';
import { decodingDriver } from './decoding-driver.js';
import type { Keyring } from './encryption/keyring.js';
import type { Load } from './load.js';
import type { Tables } from './tables.js';

export interface Listener {
  /** False while changes from other processes would go unheard. */
  readonly live: boolean;
  close(): Promise<void>;
}

/** The little that differs between SQLite and PostgreSQL. */
export interface Database {
  readonly kind: 'sqlite' | 'postgres';
  /** Names the database without its credentials. */
  readonly location: string;
  readonly db: Kysely<Tables>;
  readonly keyring: Keyring;
  hasTable(db: Kysely<Tables>, name: string): Promise<boolean>;
  prepareMigration(db: Kysely<Tables>): Promise<void>;
  /** For a table whose rows change many times a second. */
  leaveRoomForUpdates(db: Kysely<Tables>, table: string): Promise<void>;
  /** How many transactions of this process may wait for a mutex at once. */
  readonly mostWaiting: number;
  /** Runs the queries in their order, in one round trip, and returns the rows of each. */
  send(db: Kysely<Tables>, queries: CompiledQuery[]): Promise<object[][]>;
  /** Runs them no later than with the transaction's next query or its commit, which then throws what they do. */
  defer(db: Kysely<Tables>, queries: CompiledQuery[]): Promise<void>;
  /**
   * Takes a mutex, or the one that a query selects, until the transaction ends. The last row has the `mutex`, and
   * `isHeld: false` if it is taken. If it `waits`, that is for a short time, after which it throws `MutexBusy`.
   */
  lock(db: Kysely<Tables>, mutex: number | (Expression<{ mutex: number }> & Compilable), waits: boolean): Compilable[];
  /** Takes a mutex that others may hold in the same way, and that only `lock` has to wait for. */
  lockShared(db: Kysely<Tables>, mutex: number): Compilable[];
  /** Like `lock`, for a share of the mutex. */
  share(db: Kysely<Tables>, mutex: number, waits: boolean): Compilable[];
  /** Ends the sessions that keep others from a mutex while their own client has fallen silent. */
  endStalledHolders(): Promise<void>;
  /** Takes those of the mutexes that are free. */
  lockFree(db: Kysely<Tables>, mutexes: number[]): Load<Set<number>>;
  /** Tells other processes' listeners, when the transaction commits. */
  announce(db: Kysely<Tables>, topics: string[]): Compilable[];
  /** Whether the error says that there is a run with this id already. */
  isDuplicateRun(error: unknown): boolean;
  /** Whether it is the error with which `keyGuard` ends a transaction. */
  isKeyGone(error: unknown): boolean;
  /** Removes earlier versions of rows from the database's files, as far as Reins can. */
  dropOldPages(): Promise<void>;
  /** `onGap` is called when announcements may have been missed. */
  listen(onTopic: (topic: string) => void, onGap: () => void): Listener;
  /** Whether this database threw the error because it is away, busy or full, and not because the query is wrong. */
  isTransient(error: unknown): boolean;
}

function remembering(convert: (name: string) => string): (name: string) => string {
  const known = new Map<string, string>();
  return (name) => known.get(name) ?? known.set(name, convert(name)).get(name) ?? name;
}

const toSnakeCase = remembering((name) => name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`));
const toCamelCase = remembering((name) => name.replace(/_([a-z])/g, (_, letter: string) => letter.toUpperCase()));

function rename(stored: Record<string, unknown>): Record<string, unknown> {
  const row: Record<string, unknown> = {};
  for (const column in stored) row[toCamelCase(column)] = stored[column];
  return row;
}

/**
 * Names are snake_case in SQL and camelCase in code. Kysely's plugin for that copies every query's tree, which costs
 * more than SQLite takes to run it, so they are converted as they are printed.
 */
export function createKysely(
  dialect: Dialect,
  Compiler: typeof DefaultQueryCompiler,
  keyring: Keyring,
  schema?: string,
): Kysely<Tables> {
  class SnakeCaseCompiler extends Compiler {
    protected override sanitizeIdentifier(identifier: string): string {
      return super.sanitizeIdentifier(toSnakeCase(identifier));
    }
  }
  const createQueryCompiler = () => new SnakeCaseCompiler();
  const selectKeys = (ids: string[]) => db.selectFrom('dataKeys').selectAll().where('id', 'in', ids).compile();
  const driver = decodingDriver(dialect.createDriver(), { keyring, rename, selectKeys });
  const whole = new Kysely<Tables>({
    dialect: Object.assign(dialect, { createQueryCompiler, createDriver: () => driver }),
  });
  const db: Kysely<Tables> = schema === undefined ? whole : whole.withSchema(schema);
  return db;
}
