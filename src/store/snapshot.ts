import { decide } from '../domain/decide.js';
import type { Draft, DraftOptions } from '../domain/draft.js';
import type { Records } from '../domain/records.js';
import type { Run } from '../domain/run.js';
import type { Facts, RecordQuery, Snapshot } from '../domain/snapshot.js';
import { factLoaders, loadRecords } from './loading.js';
import { resourcesMutex } from './mutexes.js';
import type { Db } from './tables.js';

/** Each round loads what the one before has revealed. Sub-agents add a round or two for each level. */
const MOST_ROUNDS = 1000;

/**
 * Gives transitions, which do no I/O, the rows that they ask for. A transition is tried on what is loaded so far. If it
 * asks for more, it is told that there is nothing, and that try is thrown away: all that it asked for is loaded, and it
 * is tried again. So no caller has to know what a transition will need, and only what it needs is read.
 */
export class StoreSnapshot implements Snapshot {
  readonly #loaded = new Map<string, unknown>();
  readonly #wanted = new Map<string, () => Promise<unknown>>();
  readonly #lockedTenants = new Set<string>();
  #tenantToLock?: string;

  /** @param lock Takes a mutex for the rest of the transaction. */
  constructor(
    private readonly db: Db,
    private readonly lock: (mutex: number) => Promise<void>,
  ) {}

  /** Spares loading runs that the caller has read already. */
  include(runs: Run[]): this {
    for (const run of runs) this.#loaded.set(keyOf({ table: 'runs', where: { id: run.id } }), [run]);
    return this;
  }

  async decide<Result>(options: DraftOptions, transition: (draft: Draft) => Result) {
    for (let round = 0; round < MOST_ROUNDS; round++) {
      try {
        const decided = decide(this, options, transition);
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
    return this.#get(keyOf(general), () => loadRecords(this.db, general), []) as Records[Table][];
  }

  fact<Name extends keyof Facts>(name: Name, ...args: Parameters<Facts[Name]>): ReturnType<Facts[Name]> {
    const { load, standIn } = factLoaders[name];
    return this.#get(`${name} ${JSON.stringify(args)}`, () => load(this.db, ...args), standIn);
  }

  lockResources(tenant: string): void {
    if (!this.#lockedTenants.has(tenant)) this.#tenantToLock = tenant;
  }

  get #isComplete(): boolean {
    return this.#wanted.size === 0 && this.#tenantToLock === undefined;
  }

  #get<Value>(key: string, load: () => Promise<Value>, standIn: Value): Value {
    if (this.#loaded.has(key)) return this.#loaded.get(key) as Value;
    this.#wanted.set(key, load);
    return standIn;
  }

  async #loadWanted(): Promise<void> {
    if (this.#tenantToLock !== undefined) {
      await this.lock(resourcesMutex(this.#tenantToLock));
      this.#lockedTenants.add(this.#tenantToLock);
      this.#tenantToLock = undefined;
      // What was read of these without their mutex may be out of date.
      for (const key of this.#loaded.keys()) if (/^(locks|resources) /.test(key)) this.#loaded.delete(key);
    }
    for (const [key, load] of this.#wanted) this.#loaded.set(key, await load());
    this.#wanted.clear();
  }
}

const keyOf = ({ table, where, order }: RecordQuery) => `${table} ${JSON.stringify([where, order])}`;
