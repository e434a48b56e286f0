import type { Pool } from 'pg';
import { type Duration, toMs } from '../protocol/duration.js';
import { messageOf, ReinsError } from '../protocol/errors.js';
import { quote } from '../protocol/text.js';
import { Changes } from './changes.js';
import { ContextCache } from './context-cache.js';
import type { Database } from './database.js';
import { mutexOf } from './ids.js';
import { migrate } from './migrate.js';
import type { Run } from './run-state.js';
import { type Db, type Outgoing, Tx } from './tx.js';

export interface StoreOptions {
  /** A SQLite file, a `postgres://` URL, or a `pg` pool, which Reins never ends. Default: `REINS_STORE`. */
  store?: string | Pool;
  /** The PostgreSQL schema for Reins's tables. Default: `REINS_SCHEMA`, or `reins`. */
  schema?: string;
  /** Set to false if `reins setup` runs the migrations. A store that lacks one is then refused. */
  migrate?: boolean;
  /** Set to false to poll PostgreSQL instead of holding a connection for `LISTEN`. */
  listen?: boolean;
  /** How often to look for other processes' commits where `LISTEN` is not to be had. Default 20 ms. */
  pollInterval?: Duration;
}

export interface TxOptions {
  /** See `Tx`. */
  informed?: string;
}

export class Store {
  readonly db: Db;
  readonly changes: Changes;
  readonly contexts = new ContextCache();
  /** Tells Temporal what a transaction asked for. It does not throw: what it cannot send stays in the outbox. */
  deliver: (messages: Outgoing[]) => Promise<unknown> = async () => {};

  private constructor(
    readonly database: Database,
    /** Random, and made with the schema: tells two stores apart. */
    readonly id: string,
    pollMs: number,
  ) {
    this.db = database.db;
    this.changes = new Changes(database, pollMs);
  }

  static async open(options: StoreOptions & { store: string | Pool }, namespace: string): Promise<Store> {
    const pollMs = toMs(options.pollInterval ?? 20, 'pollInterval');
    let database: Database | undefined;
    try {
      database = await openDatabase(options);
      await migrate(database, options.migrate ?? true);
      return new Store(database, await bindTo(namespace, database), pollMs);
    } catch (error) {
      await database?.db.destroy();
      if (error instanceof ReinsError) throw error;
      const where = database ? ` at ${database.location}` : '';
      throw new ReinsError('setup_failed', `The store${where} cannot be opened: ${messageOf(error)}`);
    }
  }

  /** A transaction that holds no mutex yet. Nothing in it may wait on anything but the database. */
  async transaction<T>(work: (tx: Tx) => Promise<T>, { informed }: TxOptions = {}): Promise<T> {
    const { tx, result } = await this.db.transaction().execute(async (db) => {
      const tx = new Tx(this.database, db, informed);
      const result = await work(tx);
      await tx.finish();
      return { tx, result };
    });
    for (const topic of tx.topics) this.changes.fire(topic);
    if (tx.outgoing.length > 0) await this.deliver(tx.outgoing);
    await Promise.allSettled(tx.reports.map(async (report) => report()));
    return result;
  }

  /** A transaction under a run's mutex. Throws `run_not_found`. */
  withRun<T>(id: string, work: (tx: Tx, run: Run) => Promise<T>, options?: TxOptions): Promise<T> {
    return this.transaction(async (tx) => {
      await this.database.lockRun(tx.db, id);
      return work(tx, await tx.run(id));
    }, options);
  }

  /** A transaction under the mutex of a thread, which need not exist. */
  withThread<T>(tenant: string, id: string, work: (tx: Tx, mutex: number) => Promise<T>, options?: TxOptions) {
    return this.transaction(async (tx) => {
      const thread = tx.db.selectFrom('threads').select('mutex').where('tenant', '=', tenant).where('id', '=', id);
      const mutex = (await thread.executeTakeFirst())?.mutex ?? mutexOf('thread', tenant, id);
      await this.database.lock(tx.db, mutex);
      return work(tx, mutex);
    }, options);
  }

  /** Reads a run without locking it. */
  findRun(id: string): Promise<Run | undefined> {
    return this.db.selectFrom('runs').selectAll().where('id', '=', id).executeTakeFirst();
  }

  async close(): Promise<void> {
    await this.changes.close();
    await this.db.destroy();
  }
}

async function openDatabase({ store, schema, listen = true }: StoreOptions & { store: string | Pool }) {
  if (typeof store !== 'string' || /^postgres(ql)?:\/\//.test(store)) {
    const { openPostgres } = await import('./postgres.js');
    return openPostgres(store, schema ?? (process.env.REINS_SCHEMA || 'reins'), listen);
  }
  const scheme = /^([a-z][a-z0-9+.-]*:\/\/|:memory:$)/i.exec(store)?.[1];
  if (scheme) {
    throw new ReinsError(
      'invalid_config',
      `A store cannot be ${quote(scheme)}. Give the path of a SQLite file or a postgres:// URL.`,
    );
  }
  const { openSqlite } = await import('./sqlite.js');
  return openSqlite(store);
}

/** A sweeper that asked another namespace would take every run for gone. Returns the store's id. */
async function bindTo(namespace: string, { db, location }: Database): Promise<string> {
  const read = async () =>
    new Map((await db.selectFrom('meta').selectAll().execute()).map((it) => [it.name, it.setting]));
  let meta = await read();
  if (!meta.has('namespace')) {
    await db.transaction().execute((tx) =>
      tx
        .insertInto('meta')
        .values({ name: 'namespace', setting: namespace })
        .onConflict((conflict) => conflict.doNothing())
        .execute(),
    );
    meta = await read();
  }
  if (meta.get('namespace') === namespace) return meta.get('id') ?? '';
  throw new ReinsError(
    'store_mismatch',
    `The store at ${location} belongs to the Temporal namespace ${quote(meta.get('namespace') ?? '')}, not ${quote(namespace)}. Give each namespace its own store or schema.`,
  );
}
