import type { Insertable, Kysely, Selectable, Updateable } from 'kysely';
import { ReinsError } from '../protocol/errors.js';
import type { EventBody } from '../protocol/events.js';
import { quote } from '../protocol/text.js';
import type { Notification } from '../protocol/wire.js';
import type { Topic } from './changes.js';
import type { Database } from './database.js';
import { mutexOf, randomId } from './ids.js';
import { type Run, statusOf } from './run-state.js';
import type { Message, Tables } from './tables.js';

export type Db = Kysely<Tables>;
/** A change to a run, within a transaction. */
export type Write = (tx: Tx, run: Run) => Promise<void>;
export type Outgoing = Selectable<Tables['outbox']>;

const ROWS_PER_INSERT = 1000;

export function runNotFound(id: string): ReinsError {
  return new ReinsError('run_not_found', `There is no run ${quote(id)}. Check the id, the tenant and the store.`);
}

/** The columns of a run that can change, as they are written. */
function mutableColumns(run: Run) {
  const { agent, firstExecution, epoch, revision, cursor, stoppedAt, closedAt } = run;
  const json = { state: JSON.stringify(run.state), ending: run.ending && JSON.stringify(run.ending) };
  return { agent, firstExecution, epoch, revision, cursor, stoppedAt, closedAt, status: statusOf(run), ...json };
}

/**
 * One transaction, under the mutex of a thread. Runs are read through it and changed in place; it writes back what
 * changed, together with the events and the messages for Temporal that the change calls for.
 */
export class Tx {
  readonly now = Date.now();
  /** For watchers, once the transaction has committed. */
  readonly topics = new Set<Topic>();
  readonly outgoing: Outgoing[] = [];
  readonly reports: (() => void)[] = [];
  readonly #runs = new Map<string, { run: Run; stored: ReturnType<typeof mutableColumns> }>();
  readonly #events: Insertable<Tables['events']>[] = [];
  #resourcesLocked = false;

  constructor(
    private readonly database: Database,
    readonly db: Db,
    /** The run whose workflow learns of this transaction from an activity's result, and so needs no signal. */
    private readonly informed?: string,
  ) {}

  /** Only for runs under the mutex that this transaction holds. Loads the run's ancestors too. */
  async findRun(id: string): Promise<Run | undefined> {
    const known = this.#runs.get(id);
    if (known) return known.run;
    const run = await this.db.selectFrom('runs').selectAll().where('id', '=', id).executeTakeFirst();
    if (run?.parentId) await this.run(run.parentId);
    return run && this.track(run);
  }

  async run(id: string): Promise<Run> {
    const run = await this.findRun(id);
    if (!run) throw runNotFound(id);
    return run;
  }

  track(run: Run): Run {
    this.#runs.set(run.id, { run, stored: mutableColumns(run) });
    return run;
  }

  /** The run, its parent, and so on up to the root. */
  lineage(run: Run): Run[] {
    const parent = run.parentId && this.#runs.get(run.parentId)?.run;
    return parent ? [run, ...this.lineage(parent)] : [run];
  }

  root(run: Run): Run {
    return this.lineage(run).at(-1) ?? run;
  }

  /** Named resources are shared between threads. Their mutex is always taken after a thread's. */
  async lockResources(tenant: string): Promise<void> {
    if (!this.#resourcesLocked) await this.database.lock(this.db, mutexOf('resources', tenant));
    this.#resourcesLocked = true;
  }

  /** Does nothing for a closed run, so that `run_end` is the last event. */
  emit(run: Run, body: EventBody): void {
    if (run.closedAt !== null) return;
    const root = this.root(run);
    this.#events.push({
      tenant: run.tenant,
      rootId: root.id,
      cursor: ++root.cursor,
      runId: run.id,
      type: body.type,
      body: JSON.stringify(body),
      createdAt: this.now,
    });
  }

  signal(run: Pick<Run, 'id' | 'tenant' | 'taskQueue'>, signal: 'wake' | 'abort'): void {
    const isQueued = this.outgoing.some(
      ({ body }) => 'signal' in body && body.runId === run.id && body.signal === signal,
    );
    if (!isQueued && run.id !== this.informed) this.#send(run, { signal, runId: run.id });
  }

  notify(run: Run, notification: Omit<Notification, 'runId'>): void {
    this.#send(run, { notify: { ...notification, runId: run.id } });
  }

  /** For a log line or a metric, which must not tell of a write that was rolled back. */
  afterCommit(report: () => void): void {
    this.reports.push(report);
  }

  #send({ tenant, taskQueue }: Pick<Run, 'tenant' | 'taskQueue'>, body: Message): void {
    this.outgoing.push({ tenant, id: randomId('msg'), taskQueue, body, createdAt: this.now });
  }

  /** Writes the runs and events so far. Call it before a query that has to see them. */
  async flush(): Promise<void> {
    const changesOf = ({ run, stored }: { run: Run; stored: Record<string, unknown> }) =>
      Object.entries(mutableColumns(run)).filter(([column, value]) => stored[column] !== value);

    const changed = [...this.#runs.values()].filter((tracked) => changesOf(tracked).length > 0);
    for (const root of new Set(changed.map(({ run }) => this.root(run)))) root.revision++;
    for (const tracked of this.#runs.values()) {
      const changes: Updateable<Tables['runs']> = Object.fromEntries(changesOf(tracked));
      if (Object.keys(changes).length === 0) continue;
      const { run } = tracked;
      await this.db.updateTable('runs').set(changes).where('id', '=', run.id).execute();
      if (changes.stoppedAt) this.topics.add(`stop:${run.id}`);
      if (changes.cursor || changes.status) this.topics.add(`tree:${run.rootId}`);
      run.status = statusOf(run);
      Object.assign(tracked.stored, changes);
    }
    while (this.#events.length > 0) {
      await this.db.insertInto('events').values(this.#events.splice(0, ROWS_PER_INSERT)).execute();
    }
  }

  async finish(): Promise<void> {
    await this.flush();
    const rows = this.outgoing.map((message) => ({ ...message, body: JSON.stringify(message.body) }));
    while (rows.length > 0) await this.db.insertInto('outbox').values(rows.splice(0, ROWS_PER_INSERT)).execute();
    if (this.topics.size > 0) await this.database.announce(this.db, [...this.topics]);
  }
}
