import type { Pool } from 'pg';
import type { Outgoing } from '../domain/changes.js';
import type { Decided } from '../domain/decide.js';
import type { Draft, Transition } from '../domain/draft.js';
import { idempotencyConflict } from '../domain/ids.js';
import type { Run } from '../domain/run.js';
import { type Duration, toMs } from '../protocol/duration.js';
import { messageOf, ReinsError } from '../protocol/errors.js';
import type { EncryptionKeys } from '../protocol/keys.js';
import { quote } from '../protocol/text.js';
import { Announcer } from './announcer.js';
import type { Batcher } from './batcher.js';
import { CommitFeed, type Topic } from './commit-feed.js';
import { ContextCache } from './context-cache.js';
import type { Database } from './database.js';
import { checkKeys, keyGuard, loadCurrentKey } from './encryption/data-keys.js';
import { KeyNeeded, Keyring } from './encryption/keyring.js';
import { wrappingOf } from './encryption/wrappers.js';
import type { StoredPage } from './event-reader.js';
import { createEventReader, type Reading } from './event-reader.js';
import { LastSeen } from './last-seen.js';
import { loadAll } from './load.js';
import { migrate } from './migrate.js';
import { threadMutex } from './mutexes.js';
import { type OutageError, Outages, plainOutageError } from './outage.js';
import { tlsRemedy } from './postgres-errors.js';
import { Queues } from './queues.js';
import { findRun } from './runs.js';
import { StoreSnapshot } from './snapshot.js';
import { type Appended, createStreamWriter, type Stream } from './stream-writer.js';
import type { Db } from './tables.js';
import type { TransitionOptions } from './unit-of-work.js';
import { sharing, UnitOfWork } from './unit-of-work.js';
import { WaitingRoom } from './waiting-room.js';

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
  /** Turns encryption at rest on. Default: `REINS_ENCRYPTION_KEYS`. */
  encryptionKeys?: EncryptionKeys;
}

export class Store {
  readonly db: Db;
  readonly changes: CommitFeed;
  readonly contexts = new ContextCache();
  readonly lastSeen = new LastSeen();
  /** Shared by all of this process's streams, and by all of its readers. */
  readonly streams: Batcher<Stream, Appended>;
  readonly events: Batcher<Reading, StoredPage>;
  readonly #announcer: Announcer;
  readonly #waitingRoom: WaitingRoom;
  #transactions = 0;
  readonly #queues = new Queues((error) => this.database.isTransient(error));
  /** Tells Temporal what a transaction asked for. It does not throw: what it cannot send stays in the outbox. */
  sendToTemporal: (messages: Outgoing[], how?: { areStored: boolean }) => Promise<unknown> = async () => {};

  /** Called after a commit that may have made room in a limit, or asked for some. */
  onLimitsChanged = () => {};

  private constructor(
    readonly database: Database,
    /** Random, and made with the schema: tells two stores apart. */
    readonly id: string,
    pollMs: number,
  ) {
    this.db = database.db;
    this.changes = new CommitFeed(database, pollMs);
    this.streams = createStreamWriter(database, (use) => this.#commit(use, false, { announces: true }));
    this.events = createEventReader(database);
    this.#announcer = new Announcer(database);
    this.#waitingRoom = new WaitingRoom(database.mostWaiting, () => database.endStalledHolders().catch(() => {}));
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
      await checkKeys(database);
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

  /**
   * A transaction that holds no mutex yet. It starts over if one that it asks for is taken. PostgreSQL ends one that
   * waits 5 s for anything but the database.
   *
   * @param mutex The one that it will take, if that is known. It then waits here for others of this process that want it.
   */
  async transaction<T>(use: (work: UnitOfWork) => Promise<T>, mutex?: number | string): Promise<T> {
    let outgoing: Outgoing[] = [];
    const noting = async (work: UnitOfWork) => {
      const result = await use(work);
      outgoing = work.decided.flatMap(({ changes }) => changes.added.outbox ?? []);
      return result;
    };
    const execute = () => this.#withKeys(() => this.#waitingRoom.run((waits) => this.#commit(noting, waits)));
    const result = await (mutex === undefined ? execute() : this.#queues.run(`${mutex}`, execute));
    if (outgoing.length > 0) await this.sendToTemporal(outgoing);
    return result;
  }

  /** A key service may be slow, so it is asked between two tries, and not while a mutex is held. */
  async #withKeys<T>(transaction: () => Promise<T>): Promise<T> {
    for (;;) {
      try {
        return await transaction();
      } catch (error) {
        if (!(error instanceof KeyNeeded)) throw error;
        await this.#queues.run(`keys ${error.tenant}`, () => loadCurrentKey(this.database, error.tenant));
      }
    }
  }

  async #commit<T>(use: (work: UnitOfWork) => Promise<T>, waits: boolean, { announces = false } = {}): Promise<T> {
    const { database } = this;
    let work: UnitOfWork | undefined;
    let unannounced: Topic[] = [];
    this.#transactions++;
    try {
      const result = await this.db.transaction().execute(async (db) => {
        work = new UnitOfWork(database, db, waits, this.lastSeen);
        const result = await use(work);
        await work.write([...work.encoder.usedKeys].flatMap((key) => keyGuard(database, db, key)));
        // A stop must not depend on this process living on.
        const isLeft = !announces && this.#transactions > 1 && !work.topics.some((it) => /^(stop|task):/.test(it));
        if (isLeft && database.kind === 'postgres') unannounced = work.topics;
        else await work.write(database.announce(db, work.topics));
        return result;
      });
      for (const { inHand, changes } of work?.decided ?? []) {
        this.lastSeen.noteAll(inHand);
        this.contexts.add(changes.added.entries ?? []);
        if (touchesLimits(changes)) this.onLimitsChanged();
      }
      this.#announcer.add(unannounced);
      for (const topic of work?.topics ?? []) this.changes.fire(topic);
      return result;
    } catch (error) {
      const keys = [...(work?.encoder.usedKeys ?? [])];
      if (keys[0] && database.isKeyGone(error)) {
        for (const { tenant } of keys) database.keyring.doubtCurrent(tenant);
        throw new KeyNeeded(keys[0].tenant);
      }
      // The same request would have held the same mutex and found the row, so this one names another thread.
      const [run] = work?.decided.at(-1)?.changes.added.runs ?? [];
      throw run && database.isDuplicateRun(error) ? idempotencyConflict(run.id) : error;
    } finally {
      this.#transactions--;
    }
  }

  /** Applies a transition that changes no run, and so needs no thread's mutex. */
  apply<T>(transition: (draft: Draft) => T): Promise<T> {
    return this.transaction((work) => work.apply(transition));
  }

  /** Applies a transition under a run's mutex. Throws `run_not_found`. */
  withRun<T>(id: string, transition: Transition<T>, options?: TransitionOptions): Promise<T> {
    return this.transaction((work) => work.applyToRun(id, transition, options), this.lastSeen.run(id)?.mutex ?? id);
  }

  /** Applies a transition under the mutex of a thread, which need not exist. */
  withThread<T>(
    tenant: string,
    id: string,
    transition: (draft: Draft, mutex: number) => T,
    options?: TransitionOptions,
  ) {
    return this.transaction((work) => work.applyToThread(tenant, id, transition, options), threadMutex(tenant, id));
  }

  /**
   * Asks the domain a question, without a transaction or a mutex. Nothing is written. One that needs a share of a mutex
   * throws `MutexBusy` if that is taken.
   *
   * @param known Runs to take as they are, instead of reading them again.
   */
  async read<T>(question: (draft: Draft) => T, known: Run[] = []): Promise<T> {
    const { database, db, lastSeen } = this;
    const snapshot = new StoreSnapshot({
      db,
      lastSeen,
      load: (loads) => loadAll(database, db, loads),
      lockShared: (mutex) => sharing(database, db, mutex, false),
    }).include(known);
    const { result, inHand } = await snapshot.decide({}, question);
    if (known.length === 0) lastSeen.noteAll(inHand);
    return result;
  }

  /** Reads a run without locking it. */
  async findRun(id: string): Promise<Run | undefined> {
    const run = await findRun(this.db, id);
    if (run) this.lastSeen.noteRun(run);
    return run;
  }

  async close(): Promise<void> {
    await Promise.all([this.changes.close(), this.#announcer.close()]);
    await this.db.destroy();
  }
}

const touchesLimits = ({ added, removed }: Decided['changes']) =>
  Boolean(added.tickets ?? added.rateUse) || removed.some(({ table }) => table === 'tickets');

async function openDatabase(
  { store, schema, listen = true, encryptionKeys }: StoreOptions & { store: string | Pool },
  outages: Outages,
) {
  const keyring = new Keyring(wrappingOf(encryptionKeys));
  if (typeof store !== 'string' || /^postgres(ql)?:\/\//.test(store)) {
    const { openPostgres } = await import('./postgres.js');
    return openPostgres(store, schema ?? (process.env.REINS_SCHEMA || 'reins'), listen, outages, keyring);
  }
  const scheme = /^([a-z][a-z0-9+.-]*:\/\/|:memory:$)/i.exec(store)?.[1];
  if (scheme) {
    throw new ReinsError(
      'invalid_config',
      `A store cannot be ${quote(scheme)}. Give the path of a SQLite file or a postgres:// URL.`,
    );
  }
  const { openSqlite } = await import('./sqlite.js');
  return openSqlite(store, outages, keyring);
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
