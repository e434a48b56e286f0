import type { Pool } from 'pg';
import type { Outgoing } from '../domain/changes.js';
import type { Draft, Transition } from '../domain/draft.js';
import type { Run } from '../domain/run.js';
import { runNotFound } from '../domain/run.js';
import { type Duration, toMs } from '../protocol/duration.js';
import { messageOf, ReinsError } from '../protocol/errors.js';
import { quote } from '../protocol/text.js';
import { CommitFeed } from './commit-feed.js';
import { ContextCache } from './context-cache.js';
import type { Database } from './database.js';
import { migrate } from './migrate.js';
import { type OutageError, Outages, plainOutageError } from './outage.js';
import { tlsRemedy } from './postgres-errors.js';
import { Queues } from './queues.js';
import { findRun } from './runs.js';
import { StoreSnapshot } from './snapshot.js';
import type { Db } from './tables.js';
import type { TransitionOptions } from './unit-of-work.js';
import { UnitOfWork } from './unit-of-work.js';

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

export class Store {
  readonly db: Db;
  readonly changes: CommitFeed;
  readonly contexts = new ContextCache();
  readonly #queues = new Queues((error) => this.database.isTransient(error));
  /** Tells Temporal what a transaction asked for. It does not throw: what it cannot send stays in the outbox. */
  sendToTemporal: (messages: Outgoing[]) => Promise<unknown> = async () => {};

  private constructor(
    readonly database: Database,
    /** Random, and made with the schema: tells two stores apart. */
    readonly id: string,
    pollMs: number,
  ) {
    this.db = database.db;
    this.changes = new CommitFeed(database, pollMs);
  }

  static async open(
    options: StoreOptions & { store: string | Pool },
    namespace: string,
    outageError: OutageError = plainOutageError,
  ): Promise<Store> {
    const pollMs = toMs(options.pollInterval ?? 20, 'pollInterval');
    let database: Database | undefined;
    try {
      database = await openDatabase(options, new Outages(outageError));
      await migrate(database, options.migrate ?? true);
      return new Store(database, await bindTo(namespace, database), pollMs);
    } catch (error) {
      await database?.db.destroy();
      const cause = database?.isTransient(error) ? (error as Error).cause : error;
      if (cause instanceof ReinsError) throw cause;
      const where = database ? ` at ${database.location}` : '';
      throw new ReinsError(
        'setup_failed',
        `The store${where} cannot be opened: ${messageOf(cause)}${tlsRemedy(cause)}`,
        { cause },
      );
    }
  }

  /** A transaction that holds no mutex yet. PostgreSQL ends one that waits 5 s for anything but the database. */
  async transaction<T>(use: (work: UnitOfWork) => Promise<T>, runId?: string): Promise<T> {
    const execute = () =>
      this.db.transaction().execute(async (db) => {
        const work = new UnitOfWork(this.database, db);
        return { work, result: await use(work) };
      });
    const { work, result } = await (runId === undefined ? execute() : this.#queues.run(runId, execute));
    for (const topic of work.topics) this.changes.fire(topic);
    if (work.outgoing.length > 0) await this.sendToTemporal(work.outgoing);
    return result;
  }

  /** Applies a transition that changes no run, and so needs no thread's mutex. */
  apply<T>(transition: (draft: Draft) => T): Promise<T> {
    return this.transaction((work) => work.apply(transition));
  }

  /**
   * Applies a transition under a run's mutex. Throws `run_not_found`.
   *
   * @param rootId The runs of a tree share a mutex, so they should wait for it in one queue.
   */
  withRun<T>(id: string, transition: Transition<T>, options?: TransitionOptions, rootId = id): Promise<T> {
    return this.transaction(async (work) => {
      const run = await work.lockRun(id);
      if (!run) throw runNotFound(id);
      return work.apply((draft) => transition(draft, draft.run(id)), options, [run]);
    }, rootId);
  }

  /** Applies a transition under the mutex of a thread, which need not exist. */
  withThread<T>(
    tenant: string,
    id: string,
    transition: (draft: Draft, mutex: number) => T,
    options?: TransitionOptions,
  ) {
    return this.transaction(async (work) => {
      const mutex = await work.lockThread(tenant, id);
      return work.apply((draft) => transition(draft, mutex), options);
    });
  }

  /**
   * Asks the domain a question, without a transaction or a mutex. Nothing is written.
   *
   * @param known Runs to take as they are, instead of reading them again.
   */
  async read<T>(question: (draft: Draft) => T, known: Run[] = []): Promise<T> {
    const snapshot = new StoreSnapshot(this.db, async () => {}).include(known);
    return (await snapshot.decide({ now: Date.now() }, question)).result;
  }

  /** Reads a run without locking it. */
  findRun(id: string): Promise<Run | undefined> {
    return findRun(this.db, id);
  }

  async close(): Promise<void> {
    await this.changes.close();
    await this.db.destroy();
  }
}

async function openDatabase(
  { store, schema, listen = true }: StoreOptions & { store: string | Pool },
  outages: Outages,
) {
  if (typeof store !== 'string' || /^postgres(ql)?:\/\//.test(store)) {
    const { openPostgres } = await import('./postgres.js');
    return openPostgres(store, schema ?? (process.env.REINS_SCHEMA || 'reins'), listen, outages);
  }
  const scheme = /^([a-z][a-z0-9+.-]*:\/\/|:memory:$)/i.exec(store)?.[1];
  if (scheme) {
    throw new ReinsError(
      'invalid_config',
      `A store cannot be ${quote(scheme)}. Give the path of a SQLite file or a postgres:// URL.`,
    );
  }
  const { openSqlite } = await import('./sqlite.js');
  return openSqlite(store, outages);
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
