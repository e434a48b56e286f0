import type { Run } from '../domain/run.js';
import type { Entry } from '../protocol/entries.js';
import { readBranch, tipOf } from './entries.js';
import type { Db } from './tables.js';

const MOST_RUNS = 1000;

/**
 * Spares a turn reading what the turn before has read. Entries never change, so a context that the new entries hang
 * from is still right. It is held weakly, because one can weigh megabytes and its run may be parked for days.
 */
export class ContextCache {
  readonly #contexts = new Map<string, WeakRef<Entry[]>>();

  /** Like `readContext`. The entries are shared with later calls, so they must not be changed. */
  async read(db: Db, run: Pick<Run, 'id' | 'tenant' | 'threadId'>): Promise<Entry[]> {
    const tip = await tipOf(db, run);
    if (!tip) return [];
    const known = this.#contexts.get(run.id)?.deref() ?? [];
    const last = known.at(-1);
    const added = last?.floor === tip.floor ? await readBranch(db, tip.id, last.depth + 1) : [];
    const isContinued = last !== undefined && (added[0]?.parentId ?? tip.id) === last.id;
    const context = isContinued ? [...known, ...added] : await readBranch(db, tip.id, tip.floor);
    if (this.#contexts.size >= MOST_RUNS) this.#contexts.clear();
    this.#contexts.set(run.id, new WeakRef(context));
    return context;
  }
}
