import type { Outgoing } from '../domain/changes.js';
import type { Draft, DraftOptions } from '../domain/draft.js';
import type { Run } from '../domain/run.js';
import type { Topic } from './commit-feed.js';
import type { Database } from './database.js';
import { threadMutex } from './mutexes.js';
import { findRun } from './runs.js';
import { StoreSnapshot } from './snapshot.js';
import type { Db } from './tables.js';
import { findThread } from './threads.js';
import { writeChanges } from './writing.js';

export type TransitionOptions = Pick<DraftOptions, 'skipSignalFor'>;

/** One transaction: it takes a mutex, loads, has the domain decide, and writes. */
export class UnitOfWork {
  /** For watchers and for Temporal, once the transaction has committed. */
  readonly topics: Topic[] = [];
  readonly outgoing: Outgoing[] = [];

  constructor(
    private readonly database: Database,
    readonly db: Db,
  ) {}

  lock(mutex: number): Promise<void> {
    return this.database.lock(this.db, mutex);
  }

  /** Takes the mutex of a run, and reads it. */
  async lockRun(id: string): Promise<Run | undefined> {
    await this.database.lockRun(this.db, id);
    return findRun(this.db, id);
  }

  /** Takes the mutex of a thread, which need not exist, and returns it. */
  async lockThread(tenant: string, id: string): Promise<number> {
    const mutex = (await findThread(this.db, tenant, id))?.mutex ?? threadMutex(tenant, id);
    await this.lock(mutex);
    return mutex;
  }

  /** @param known Runs that were read under the mutex. */
  async apply<T>(transition: (draft: Draft) => T, options?: TransitionOptions, known: Run[] = []): Promise<T> {
    const snapshot = new StoreSnapshot(this.db, (mutex) => this.lock(mutex)).include(known);
    const { result, changes } = await snapshot.decide({ ...options, now: Date.now() }, transition);
    await writeChanges(this.db, changes);
    const topics = [
      ...changes.stopped.map((id): Topic => `stop:${id}`),
      ...changes.changedTrees.map((id): Topic => `tree:${id}`),
    ];
    if (topics.length > 0) await this.database.announce(this.db, topics);
    this.topics.push(...topics);
    this.outgoing.push(...(changes.added.outbox ?? []));
    return result;
  }
}
