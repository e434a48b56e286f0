import type { EventBody } from '../protocol/events.js';
import type { Notification } from '../protocol/wire.js';
import type { Additions, Changes, Outgoing, Rows, Update } from './changes.js';
import { randomId } from './ids.js';
import type { Records } from './records.js';
import { recordFields } from './records.js';
import type { Run } from './run.js';
import { runNotFound } from './run.js';
import type { Order, Snapshot, Tip, Where } from './snapshot.js';
import { matches } from './snapshot.js';
import { WorkingSet } from './working-set.js';

export interface DraftOptions {
  now: number;
  /** The run whose workflow learns of this transition from an activity's result, and so needs no signal. */
  skipSignalFor?: string;
  /** Default: random ids. */
  newId?: (prefix: string) => string;
}

/** A change to a run. Like every transition it is synchronous, touches nothing but the draft, and may be repeated. */
export type Transition<Result = void> = (draft: Draft, run: Run) => Result;

type Key<Table extends keyof Records> = Pick<
  Records[Table],
  (typeof recordFields)[Table]['key'][number] & keyof Records[Table]
>;

/** The store's next state, in memory. A transition reads records through it, changes them in place and adds events. */
export class Draft {
  readonly now: number;
  readonly newId: (prefix: string) => string;
  /** The tips that this transition has moved, by thread. One that is back at the start is undefined. */
  readonly tips = new Map<string, Tip | undefined>();
  readonly #sets = new Map<keyof Records, WorkingSet<{ tenant: string }>>();
  readonly #added: Changes['added'] = {};
  readonly #updated: Update[] = [];
  readonly #signalled = new Set<string>();

  constructor(
    readonly snapshot: Snapshot,
    private readonly options: DraftOptions,
  ) {
    this.now = options.now;
    this.newId = options.newId ?? randomId;
  }

  records<Table extends keyof Records>(table: Table): WorkingSet<Records[Table]> {
    if (!this.#sets.has(table)) this.#sets.set(table, new WorkingSet(recordFields[table] as never));
    return this.#sets.get(table) as unknown as WorkingSet<Records[Table]>;
  }

  /** The records that match now, with this transition's changes. */
  select<Table extends keyof Records>(
    table: Table,
    where: Where<Records[Table]>,
    order?: Order<Records[Table]>,
  ): Records[Table][] {
    const records = this.records(table);
    for (const stored of this.snapshot.select({ table, where, order })) records.take(stored);
    const found = records.all.filter((row) => matches(row, where));
    if (!order) return found;
    return found.sort((a, b) => (Number(a[order.by]) - Number(b[order.by])) * (order.descending ? -1 : 1));
  }

  find<Table extends keyof Records>(table: Table, key: Key<Table>): Records[Table] | undefined {
    const records = this.records(table);
    const known = key as Partial<Records[Table]>;
    return records.knows(known) ? records.get(known) : this.select(table, known)[0];
  }

  /** Change only runs under the mutex that the transaction holds. Throws `run_not_found`. */
  run(id: string): Run {
    const run = this.find('runs', { id });
    if (!run) throw runNotFound(id);
    return run;
  }

  root(run: Run): Run {
    return this.run(run.rootId);
  }

  /** The run, its parent, and so on up to the root. */
  lineage(run: Run): Run[] {
    return run.parentId ? [run, ...this.lineage(this.run(run.parentId))] : [run];
  }

  added<Table extends keyof Additions>(table: Table): Rows[Table][] {
    this.#added[table] ??= [];
    return this.#added[table] as Rows[Table][];
  }

  /** Sets fields of a row without loading it. */
  update<Table extends 'threads' | 'runContents'>(update: Update<Table>): void {
    this.#updated.push(update);
  }

  /** Does nothing for a closed run, so that `run_end` is the last event. */
  emit(run: Run, body: EventBody): void {
    if (run.closedAt !== null) return;
    const { tenant, rootId, id: runId } = run;
    const cursor = ++this.root(run).cursor;
    this.added('events').push({ tenant, rootId, cursor, runId, type: body.type, body, createdAt: this.now });
  }

  signal(run: Pick<Run, 'id' | 'tenant' | 'taskQueue'>, signal: 'wake' | 'abort'): void {
    if (run.id !== this.options.skipSignalFor) this.signalAlways(run, signal);
  }

  /** Also to the workflow that asked for this transition. */
  signalAlways(run: Pick<Run, 'id' | 'tenant' | 'taskQueue'>, signal: 'wake' | 'abort'): void {
    const key = `${signal} ${run.id}`;
    if (this.#signalled.has(key)) return;
    this.#signalled.add(key);
    this.#send(run, { signal, runId: run.id });
  }

  notify(run: Run, notification: Omit<Notification, 'runId'>): void {
    this.#send(run, { notify: { ...notification, runId: run.id } });
  }

  #send({ tenant, taskQueue }: Pick<Run, 'tenant' | 'taskQueue'>, body: Outgoing['body']): void {
    this.added('outbox').push({ tenant, id: this.newId('msg'), taskQueue, body, createdAt: this.now });
  }

  diff(): Pick<Changes, 'removed' | 'added' | 'updated'> {
    const changes: ReturnType<Draft['diff']> = { removed: [], added: { ...this.#added }, updated: [...this.#updated] };
    for (const [table, records] of this.#sets) {
      const { removed, added, updated } = records.diff();
      for (const key of removed) changes.removed.push({ table, key });
      if (added.length > 0) changes.added[table] = added as never;
      for (const { row, key, fields } of updated) changes.updated.push({ table, tenant: row.tenant, key, fields });
    }
    return changes;
  }
}
