import { decide } from '../domain/decide.js';
import type { Draft, DraftOptions } from '../domain/draft.js';
import type { Records } from '../domain/records.js';
import type { Run } from '../domain/run.js';
import type { Facts, RecordQuery, Snapshot } from '../domain/snapshot.js';
import type { LastSeen } from './last-seen.js';
import type { Load } from './load.js';
import { factLoaders, loadRecords } from './loading.js';
import { resourcesMutex } from './mutexes.js';
import type { Db } from './tables.js';

/** Each round loads what the one before has revealed. Sub-agents add a round or two for each level. */
const MOST_ROUNDS = 1000;

export interface Source {
  db: Db;
  load(loads: Load<unknown>[]): Promise<unknown[]>;
  /** Takes a mutex for the rest of the transaction. A read without a transaction has none. */
  lock?(mutex: number): Load<unknown>;
  /** Without a transaction, the share lasts for its round trip. */
  lockShared(mutex: number): Load<unknown>;
  lastSeen?: LastSeen;
}

/**
 * Gives transitions, which do no I/O, the rows that they ask for. A transition is tried on what is loaded so far. If it
 * asks for more, it gets a stand-in, and that try is thrown away: all that it asked for is loaded in one round trip, and
 * it is tried again. So no caller has to know what a transition will need, and only what it needs is read.
 */
export class StoreSnapshot implements Snapshot {
  readonly #loaded = new Map<string, unknown>();
  readonly #wanted = new Map<string, Load<unknown>>();
  readonly #lockedTenants = new Set<string>();
  #tenantToLock?: string;

  /** @param locks Taken before the first row is loaded, in the same round trip. */
  constructor(
    private readonly source: Source,
    private readonly locks: Load<unknown>[] = [],
  ) {}

  /** Spares loading runs that the caller has read already. */
  include(runs: Run[]): this {
    for (const run of runs) this.#loaded.set(keyOf({ table: 'runs', where: { id: run.id } }), [run]);
    return this;
  }

  async decide<Result>(options: Omit<DraftOptions, 'now'>, transition: (draft: Draft) => Result) {
    for (let round = 0; round < MOST_ROUNDS; round++) {
      try {
        const decided = decide(this, { ...options, now: Date.now() }, transition);
        if (this.#isComplete) return decided;
      } catch (error) {
        // A record that is not found may only be not loaded yet.
        if (this.#isComplete) throw error;
      }
      await this.#loadWanted();
    }
    throw new Error('A transition keeps asking for new rows.');
  }

  select<Table extends keyof Records>(query: RecordQuery<Table>): readonly Records[Table][] {
    if (Object.values(query.where).some((wanted) => Array.isArray(wanted) && wanted.length === 0)) return [];
    const general = query as unknown as RecordQuery;
    const { db, lastSeen } = this.source;
    const key = keyOf(general);
    const rows = this.#has(key, () => loadRecords(db, general)) ? this.#loaded.get(key) : lastSeen?.standInFor(general);
    return (rows ?? []) as Records[Table][];
  }

  fact<Name extends keyof Facts>(name: Name, ...args: Parameters<Facts[Name]>): ReturnType<Facts[Name]> {
    const { load, standIn, shares } = factLoaders[name];
    const key = `${name} ${JSON.stringify(args)}`;
    if (shares) this.#has(`share for ${key}`, () => this.source.lockShared(shares(...args)));
    return this.#has(key, () => load(this.source.db, ...args)) ? (this.#loaded.get(key) as typeof standIn) : standIn;
  }

  lockResources(tenant: string): void {
    if (this.source.lock && !this.#lockedTenants.has(tenant)) this.#tenantToLock = tenant;
  }

  get #isComplete(): boolean {
    return this.#wanted.size === 0 && this.locks.length === 0 && this.#tenantToLock === undefined;
  }

  /** Whether it is loaded. If not, it will be before the next try. */
  #has(key: string, load: () => Load<unknown>): boolean {
    if (!this.#loaded.has(key) && !this.#wanted.has(key)) this.#wanted.set(key, load());
    return this.#loaded.has(key);
  }

  async #loadWanted(): Promise<void> {
    const locks = this.locks.splice(0);
    if (this.#tenantToLock !== undefined && this.source.lock) {
      locks.push(this.source.lock(resourcesMutex(this.#tenantToLock)));
      this.#lockedTenants.add(this.#tenantToLock);
      this.#tenantToLock = undefined;
      // What was read of these without their mutex may be out of date.
      for (const key of this.#loaded.keys()) if (/^(locks|resources) /.test(key)) this.#loaded.delete(key);
    }
    const values = await this.source.load([...locks, ...this.#wanted.values()]);
    for (const [index, key] of [...this.#wanted.keys()].entries()) this.#loaded.set(key, values[locks.length + index]);
    this.#wanted.clear();
  }
}

const keyOf = ({ table, where, order }: RecordQuery) => `${table} ${JSON.stringify([where, order])}`;
