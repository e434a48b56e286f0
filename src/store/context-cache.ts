import type { EntryRecord } from '../domain/changes.js';
import type { Run } from '../domain/run.js';
import type { Tip } from '../domain/snapshot.js';
import type { Entry } from '../protocol/entries.js';
import type { EventBody } from '../protocol/events.js';
import { readBranch, tipQuery, toEntry } from './entries.js';
import { readEventsOfTypes } from './reads.js';
import type { Db } from './tables.js';

const MOST_RUNS = 1000;

const OUTLINE: EventBody['type'][] = ['turn_end', 'tool_start', 'handoff', 'message'];

/**
 * Spares a turn reading what the turn before has read or written. Entries never change, so a context that the new entries
 * hang from is still right. It is held weakly, because one can weigh megabytes and its run may be parked for days.
 */
export class ContextCache {
  readonly #contexts = new Map<string, WeakRef<Entry[]>>();
  readonly #outlines = new Map<string, WeakRef<{ cursor: number; body: EventBody }[]>>();

  /** The events that say how a run's turns went. They too are shared, and must not be changed. */
  async outline(db: Db, run: Run): Promise<EventBody[]> {
    const known = this.#outlines.get(run.id)?.deref() ?? [];
    const outline = [...known, ...(await readEventsOfTypes(db, run, OUTLINE, known.at(-1)?.cursor ?? 0))];
    keep(this.#outlines, run.id, outline);
    return outline.map(({ body }) => body);
  }

  /**
   * Like `readContext`. The entries are shared with later calls, so they must not be changed.
   *
   * @param knownTip The thread's tip, if the caller has just moved it.
   */
  async read(db: Db, run: Pick<Run, 'id' | 'tenant' | 'threadId'>, knownTip?: Tip): Promise<Entry[]> {
    const tip = knownTip ?? (await tipQuery(db, run).executeTakeFirst());
    if (!tip) return [];
    const known = this.#contexts.get(run.id)?.deref() ?? [];
    const last = known.at(-1);
    if (last?.id === tip.id) return known;
    const added = last?.floor === tip.floor ? await readBranch(db, tip.id, last.depth + 1) : [];
    const isContinued = last !== undefined && added[0]?.parentId === last.id;
    const context = isContinued ? [...known, ...added] : await readBranch(db, tip.id, tip.floor);
    return keep(this.#contexts, run.id, context);
  }

  /** Takes note of entries that have been committed. */
  add(records: EntryRecord[]): void {
    for (const record of records) {
      const known = record.parentId === null ? [] : this.#contexts.get(record.runId)?.deref();
      if (!known || (known.at(-1)?.id ?? null) !== record.parentId || record.floor < (known.at(-1)?.floor ?? 1))
        continue;
      // Exactly as another worker would read it, and shared with nobody who might change it.
      const entry = toEntry({ ...record, body: JSON.parse(JSON.stringify(record.body)) });
      keep(this.#contexts, record.runId, [...known.filter(({ depth }) => depth >= record.floor), entry]);
    }
  }
}

function keep<Value extends object>(cache: Map<string, WeakRef<Value>>, runId: string, value: Value): Value {
  cache.delete(runId);
  cache.set(runId, new WeakRef(value));
  if (cache.size > MOST_RUNS) cache.delete(cache.keys().next().value ?? '');
  return value;
}
