import type { KnownLimits } from '../../agent/limits.js';
import type { Outgoing } from '../../domain/changes.js';
import { planGrants } from '../../domain/limits/grants.js';
import type { Need, Ticket } from '../../domain/limits/records.js';
import { stricterOf } from '../../domain/limits/records.js';
import { messageOf } from '../../protocol/errors.js';
import { Batcher } from '../../store/batcher.js';
import { loadCurrentKey } from '../../store/encryption/data-keys.js';
import type { Store } from '../../store/store.js';
import { dispatchTickets, hasOpenTickets } from '../../store/tickets.js';

const FEWEST_PER_LANE = 4;
const MOST_PER_LANE = 256;
const SHORTEST_PAUSE_MS = 10;
/** While tickets wait, a pass this often covers a worker that made room and then died, and a client's abort. */
const LONGEST_PAUSE_MS = 1000;

/** Without a `ticket`, it only asks for a pass. */
interface Asked {
  ticket?: string;
}

/**
 * Grants tickets, for every run of the store. Each worker has one, and they take turns. A pass costs the same however
 * many runs wait, and a waiting run does nothing until it is signalled.
 */
export class Dispatcher {
  /** As of the last pass, the runs of this task queue that have what others wait for. */
  runsInTheWay: string[] = [];
  readonly #passes = new Batcher<Asked, void>(
    (asked) => this.#pass(asked),
    Infinity,
    // A worker with many lanes to look at must still have time for its runs.
    () => Math.min(SHORTEST_PAUSE_MS + 2 * this.#tookMs, LONGEST_PAUSE_MS),
  );
  readonly #sending = new Set<Promise<unknown>>();
  readonly #awaitedKeys = new Set<string>();
  #tookMs = 0;
  #perLane = FEWEST_PER_LANE;
  #isIdle = true;
  #isClosed = false;
  #timer?: NodeJS.Timeout;

  constructor(
    private readonly store: Store,
    private readonly own: { taskQueue: string; limits: KnownLimits; idleMs: number; warn(message: string): void },
  ) {
    store.onLimitsChanged = () => this.#nudge();
    this.#lookAgainIn(Math.min(own.idleMs, LONGEST_PAUSE_MS));
  }

  /** Resolves after a pass that has seen the ticket. If that grants it, no signal is sent: the caller looks for itself. */
  async consider(ticket: string): Promise<void> {
    await this.#passes.ask({ ticket });
  }

  #nudge(): void {
    if (!this.#isClosed) void this.#passes.ask({});
  }

  #lookAgainIn(ms: number): void {
    clearTimeout(this.#timer);
    if (!this.#isClosed) this.#timer = setTimeout(() => this.#nudge(), Math.max(ms, 0)).unref();
  }

  /** It never throws. Whoever asked then parks, and a later pass wakes it. */
  async #pass(asked: Asked[]): Promise<[]> {
    const { store, own } = this;
    const began = performance.now();
    const present = new Set(asked.flatMap(({ ticket }) => ticket ?? []));
    let pause = LONGEST_PAUSE_MS;
    try {
      if (this.#isClosed) return [];
      if (present.size > 0 || !this.#isIdle || (await hasOpenTickets(store.db))) {
        const grants = await dispatchTickets(store, this.#perLane, (demand, now) =>
          planGrants({ ...demand, heads: this.#grantable(demand.heads) }, now),
        );
        this.#wake([...grants.granted.filter(({ id }) => !present.has(id)), ...grants.reminded]);
        this.#isIdle = grants.isIdle;
        const inTheWay = grants.inTheWay.filter(({ taskQueue }) => taskQueue === own.taskQueue);
        this.runsInTheWay = [...new Set(inTheWay.map(({ runId }) => runId))];
        this.#perLane = grants.hasMore ? Math.min(this.#perLane * 4, MOST_PER_LANE) : FEWEST_PER_LANE;
        pause = grants.hasMore ? 0 : Math.min(grants.nextAt - Date.now(), pause);
      }
      if (this.#isIdle) pause = own.idleMs;
    } catch (error) {
      if (!this.#isClosed && !store.database.isTransient(error))
        own.warn(`A look at limits failed: ${messageOf(error)}`);
    }
    this.#tookMs = performance.now() - began;
    this.#lookAgainIn(pause);
    return [];
  }

  /**
   * The tickets that this worker can judge, under the limits as they are deployed now. Another task queue's count only
   * where they compete with its own, and are never granted by a higher number than their own workers gave them.
   */
  #grantable(tickets: Ticket[]): Ticket[] {
    const { taskQueue, limits } = this.own;
    const competes = (needs: Need[]) =>
      needs.some(({ limit }) => limits.termsOf(limit)) || needs.every(({ kind }) => kind === 'throttle');
    return tickets
      .filter((ticket) => ticket.taskQueue === taskQueue || competes(ticket.detail.needs))
      .filter(({ tenant }) => this.#canRead(tenant))
      .map((ticket) => {
        const needs = ticket.detail.needs.map((need) => {
          const deployed = { ...need, ...limits.termsOf(need.limit) } as Need;
          return ticket.taskQueue === taskQueue ? deployed : stricterOf(need, deployed);
        });
        return { ...ticket, detail: { needs } };
      });
  }

  /** A run whose key cannot be had would not take its grant, and so keep the room from other tenants. */
  #canRead(tenant: string): boolean {
    const { database } = this.store;
    if (!database.keyring.encrypts || database.keyring.hasCurrent(tenant)) return true;
    if (this.#awaitedKeys.has(tenant)) return false;
    this.#awaitedKeys.add(tenant);
    const end = () => this.#awaitedKeys.delete(tenant);
    loadCurrentKey(database, tenant).then(
      () => end() && this.#nudge(),
      () => setTimeout(end, this.own.idleMs).unref(),
    );
    return false;
  }

  /** Not through the outbox: the ticket is the record, and its run is reminded until it takes it. */
  #wake(tickets: Ticket[]): void {
    const messages = [...new Map(tickets.map((ticket) => [ticket.runId, ticket])).values()].map(
      ({ id, tenant, taskQueue, runId }): Outgoing => ({
        id,
        tenant,
        taskQueue,
        body: { signal: 'wake', runId },
        createdAt: 0,
      }),
    );
    if (messages.length === 0) return;
    const sending = this.store
      .sendToTemporal(messages, { areStored: false })
      .finally(() => this.#sending.delete(sending));
    this.#sending.add(sending);
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    clearTimeout(this.#timer);
    await this.#passes.ask({});
    await Promise.allSettled(this.#sending);
  }
}
