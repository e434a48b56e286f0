import { type Compilable, sql } from 'kysely';
import type { Decided } from '../domain/decide.js';
import type { Draft, DraftOptions, Transition } from '../domain/draft.js';
import { type Run, runNotFound } from '../domain/run.js';
import { Encoder } from './codec.js';
import type { Topic } from './commit-feed.js';
import type { Database } from './database.js';
import type { LastSeen } from './last-seen.js';
import type { Values } from './load.js';
import { type Load, loadAll, loadOf } from './load.js';
import { MutexBusy, threadMutex } from './mutexes.js';
import { shaped } from './shapes.js';
import { StoreSnapshot } from './snapshot.js';
import type { Db } from './tables.js';
import { writesOf } from './writing.js';

export interface TransitionOptions extends Pick<DraftOptions, 'skipSignalFor'> {
  /** The transition may have been committed before, and must see nothing but what is in the store now. */
  isRepeat?: boolean;
}

/**
 * One transaction, in two round trips. The first takes a mutex and loads. The domain then decides, and the second
 * writes and commits.
 */
export class UnitOfWork {
  /** For watchers, caches and Temporal, once the transaction has committed. */
  readonly topics: Topic[] = [];
  readonly decided: Decided[] = [];
  readonly encoder: Encoder;

  /** @param waits Whether to wait for a mutex that is taken, or to throw `MutexBusy` at once. */
  constructor(
    private readonly database: Database,
    readonly db: Db,
    private readonly waits: boolean,
    private readonly lastSeen: LastSeen,
  ) {
    this.encoder = new Encoder(database.keyring);
  }

  load<const Loads extends readonly Load<unknown>[]>(loads: Loads) {
    return loadAll(this.database, this.db, loads);
  }

  /** They are sent with the commit, or with the next query. */
  write(queries: Compilable[]): Promise<void> {
    return this.database.defer(
      this.db,
      queries.map((query) => query.compile()),
    );
  }

  async lock(mutex: number): Promise<void> {
    await this.load([this.#locking(mutex)]);
  }

  /** In one round trip. */
  async lockAndLoad<const Loads extends readonly Load<unknown>[]>(mutex: number, loads: Loads) {
    const [, ...values] = await this.load([this.#locking(mutex), ...loads]);
    return values as unknown as Values<Loads>;
  }

  /** Takes the mutex of a run, and reads it. */
  async lockRun(id: string): Promise<Run | undefined> {
    const query = this.db.selectFrom('runs').selectAll().where('id', '=', id);
    const [mutex, run] = await this.load([this.#lockingRun(id), loadOf(query, ([row]) => row)]);
    // One that was made just after the look for its mutex is not locked.
    return mutex === undefined ? undefined : run;
  }

  /** Takes the mutex of a thread, which need not exist. */
  async lockThread(tenant: string, id: string): Promise<void> {
    await this.load([this.#lockingThread(tenant, id)]);
  }

  /** Throws `run_not_found`. */
  applyToRun<T>(id: string, transition: Transition<T>, options?: TransitionOptions): Promise<T> {
    const lock = after(this.#lockingRun(id), (mutex) => {
      if (mutex === undefined) throw runNotFound(id);
    });
    return this.#apply((draft) => transition(draft, draft.run(id)), options, [], [lock]);
  }

  applyToThread<T>(
    tenant: string,
    id: string,
    transition: (draft: Draft, mutex: number) => T,
    options?: TransitionOptions,
  ) {
    let mutex = threadMutex(tenant, id);
    const lock = after(this.#lockingThread(tenant, id), (found) => {
      mutex = found ?? mutex;
    });
    return this.#apply((draft) => transition(draft, mutex), options, [], [lock]);
  }

  /** @param known Runs that were read under the mutex. */
  apply<T>(transition: (draft: Draft) => T, options?: TransitionOptions, known: Run[] = []): Promise<T> {
    return this.#apply(transition, options, known, []);
  }

  async #apply<T>(
    transition: (draft: Draft) => T,
    options: TransitionOptions = {},
    known: Run[],
    locks: Load<unknown>[],
  ) {
    const source = {
      db: this.db,
      load: (loads: Load<unknown>[]) => this.load(loads),
      lock: (mutex: number) => this.#locking(mutex),
      lockShared: (mutex: number) => sharing(this.database, this.db, mutex, this.waits),
      lastSeen: options.isRepeat ? undefined : this.lastSeen,
    };
    const decided = await new StoreSnapshot(source, locks).include(known).decide(options, transition);
    const { result, changes } = decided;
    this.decided.push(decided);
    this.topics.push(
      ...changes.stopped.map((id): Topic => `stop:${id}`),
      ...changes.cancelledIn.map((id): Topic => `task:${id}`),
      ...changes.changedTrees.map((id): Topic => `tree:${id}`),
    );
    await this.write(writesOf(this, changes));
    return result;
  }

  #lockingRun(id: string): Load<number | undefined> {
    // SQLite's write lock is the mutex for everything, and the run is loaded under it anyway.
    if (this.database.kind === 'sqlite') return { queries: [], read: () => 0 };
    return this.#locking(this.db.selectFrom('runs').select('mutex').where('id', '=', id), id);
  }

  /** A sub-agent's thread has the mutex of its root's. */
  #lockingThread(tenant: string, id: string): Load<number | undefined> {
    const stored = this.db.selectFrom('threads').select('mutex').where('tenant', '=', tenant).where('id', '=', id);
    return this.#locking(
      this.db.selectNoFrom(sql<number>`coalesce(${stored}, ${threadMutex(tenant, id)})`.as('mutex')),
    );
  }

  #locking(mutex: Parameters<Database['lock']>[1], runId?: string): Load<number | undefined> {
    const read = (rows: { mutex?: number; isHeld?: unknown }[]) => {
      assertHeld(rows);
      return rows.at(-1)?.mutex;
    };
    const build = () => this.database.lock(this.db, mutex, this.waits);
    const isUsual = runId !== undefined && !this.waits;
    return {
      queries: isUsual ? [shaped(this.db, 'lock run', [runId], () => build()[0] as Compilable)] : build(),
      read,
    };
  }
}

const after = <Value>({ queries, read }: Load<Value>, use: (value: Value) => void): Load<void> => ({
  queries,
  read: (rows) => use(read(rows)),
});

export const sharing = (database: Database, db: Db, mutex: number, waits: boolean): Load<void> => ({
  queries: database.share(db, mutex, waits),
  read: assertHeld,
});

function assertHeld(rows: { isHeld?: unknown }[]): void {
  if (rows.some(({ isHeld }) => isHeld === false)) throw new MutexBusy();
}
