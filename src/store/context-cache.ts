import type { Run } from '../domain/run.js';
import type { Entry } from '../protocol/entries.js';
import type { EventBody } from '../protocol/events.js';
import { readBranch, tipOf } from './entries.js';
import { readEventsOfTypes } from './reads.js';
import type { Db } from './tables.js';

const MOST_RUNS = 1000;

const OUTLINE: EventBody['type'][] = ['turn_end', 'tool_start', 'handoff', 'message'];

/**
 * Spares a turn reading what the turn before has read. Entries never change, so a context that the new entries hang
 * from is still right. It is held weakly, because one can weigh megabytes and its run may be parked for days.
 */
export class ContextCache {
  readonly #contexts = new Map<string, WeakRef<Entry[]>>();
  readonly #outlines = new Map<string, WeakRef<{ cursor: number; body: EventBody }[]>>();

  /** The events that say how a run's turns went. They too are shared, and must not be changed. */
  async outline(db: Db, run: Run): Promise<EventBody[]> {
    const known = this.#outlines.get(run.id)?.deref() ?? [];
    const outline = [...known, ...(await readEventsOfTypes(db, run, OUTLINE, known.at(-1)?.cursor ?? 0))];
    if (this.#outlines.size >= MOST_RUNS) this.#outlines.clear();
    this.#outlines.set(run.id, new WeakRef(outline));
    return outline.map(({ body }) => body);
  }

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
