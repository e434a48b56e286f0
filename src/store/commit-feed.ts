import type { Database, Listener } from './database.js';

/**
 * `stop:<run id>` fires once the run has an ending, and `tree:<root id>` on any change in the tree. `gone:<run id>` fires
 * some time after a run has left the store. `task:<root id>` fires when a background task in the tree is cancelled.
 */
export type Topic = `${'stop' | 'tree' | 'gone' | 'task'}:${string}`;

/** The changes that one reader has not looked at yet. */
export interface Changes {
  /** Replaces the topics that count. */
  watch(topics: Topic[]): void;
  /** Calls `read` whenever there is something new, and at first in any case, until it gives a value. */
  until<T>(read: () => Promise<T | undefined>): Promise<T>;
  /** Makes the next `until` read at once. */
  touch(): void;
  close(): void;
}

/** While the listener is live, polling only covers a connection that has died without saying so. */
const LIVE_POLL_MS = 5000;
const IDS_PER_QUERY = 500;

/** Tells this process about commits: its own at once, and others' by `LISTEN` or, failing that, by one shared poll. */
export class CommitFeed {
  readonly #watchers = new Map<string, Set<() => void>>();
  readonly #revisions = new Map<string, number>();
  #listener?: Listener;
  #timer?: NodeJS.Timeout;
  #polledAt = 0;
  #polling = false;
  #isBehind = false;
  #closed = false;

  constructor(
    private readonly database: Database,
    private readonly pollMs: number,
  ) {}

  /** Whether other processes' commits are heard without polling. */
  get live(): boolean {
    return this.#listener?.live ?? false;
  }

  /** Watch first and read afterwards, so that nothing falls in between. `onChange` may also fire for no change. */
  watch(topic: Topic, onChange: () => void): () => void {
    if (this.#closed) return () => {};
    this.#listener ??= this.database.listen(
      (heard) => this.fire(heard),
      () => this.#catchUp(),
    );
    this.#timer ??= setInterval(() => void this.#poll(), this.pollMs);
    const watchers = this.#watchers.get(topic) ?? new Set();
    this.#watchers.set(topic, watchers.add(onChange));
    return () => {
      if (!watchers.delete(onChange) || watchers.size > 0) return;
      this.#watchers.delete(topic);
      this.#revisions.delete(topic);
      if (this.#watchers.size > 0) return;
      clearInterval(this.#timer);
      this.#timer = undefined;
    };
  }

  /**
   * Calls `read` now and after each change in a tree, until it gives a value. `everyMs` also calls it when nothing
   * has changed.
   */
  async until<T>(
    rootId: string,
    read: () => Promise<T | undefined>,
    { signal, everyMs }: { signal?: AbortSignal; everyMs?: number } = {},
  ): Promise<T> {
    const changes = this.follow([`tree:${rootId}`], signal);
    const timer = everyMs === undefined ? undefined : setInterval(changes.touch, everyMs);
    try {
      return await changes.until(read);
    } finally {
      changes.close();
      clearInterval(timer);
    }
  }

  follow(topics: Topic[], signal?: AbortSignal): Changes {
    let hasNews = true;
    let wake = () => {};
    const touch = () => {
      hasNews = true;
      wake();
    };
    let unwatch: (() => void)[] = [];
    const watch = (wanted: Topic[]) => {
      const before = unwatch;
      unwatch = signal?.aborted ? [] : wanted.map((topic) => this.watch(topic, () => touch()));
      for (const each of before) each();
    };
    const close = () => {
      watch([]);
      signal?.removeEventListener('abort', onAbort);
    };
    // A reader that is dropped without being closed must not keep the poll going.
    const onAbort = () => {
      close();
      touch();
    };
    const until = async <T>(read: () => Promise<T | undefined>): Promise<T> => {
      for (;;) {
        signal?.throwIfAborted();
        if (!hasNews) await new Promise<void>((resolve) => (wake = resolve));
        signal?.throwIfAborted();
        hasNews = false;
        const value = await read().catch((error: unknown) => {
          if (!this.database.isTransient(error)) throw error;
          setTimeout(touch, 250);
        });
        if (value !== undefined) return value;
      }
    };
    watch(topics);
    signal?.addEventListener('abort', onAbort);
    return { watch, until, touch, close };
  }

  fire(topic: string): void {
    for (const onChange of this.#watchers.get(topic) ?? []) onChange();
  }

  /** Looks for what was committed while nobody listened. A poll that is under way may have read before that. */
  #catchUp(): void {
    this.#polledAt = 0;
    this.#isBehind = this.#polling;
    void this.#poll();
  }

  async #poll(): Promise<void> {
    if (this.#closed || this.#polling || (this.live && Date.now() - this.#polledAt < LIVE_POLL_MS)) return;
    this.#polling = true;
    this.#polledAt = Date.now();
    const ids = [...new Set([...this.#watchers.keys()].map((topic) => topic.slice(5)))];
    try {
      while (ids.length > 0) await this.#check(ids.splice(0, IDS_PER_QUERY));
    } catch {
      // The store is away. The next poll sees whatever happened meanwhile.
      this.#polledAt = 0;
    } finally {
      this.#polling = false;
    }
    if (this.#isBehind) this.#catchUp();
  }

  async #check(ids: string[]): Promise<void> {
    const query = this.database.db.selectFrom('runs').select(['id', 'revision', 'stoppedAt']).where('id', 'in', ids);
    const runs = new Map((await query.execute()).map((run) => [run.id, run]));
    for (const id of ids) {
      const { revision = -1, stoppedAt = null } = runs.get(id) ?? {};
      if (stoppedAt !== null) this.fire(`stop:${id}`);
      if (!runs.has(id)) this.fire(`gone:${id}`);
      // A run's row does not say what has changed.
      for (const topic of [`tree:${id}`, `task:${id}`]) {
        if (!this.#watchers.has(topic) || this.#revisions.get(topic) === revision) continue;
        this.#revisions.set(topic, revision);
        this.fire(topic);
      }
    }
  }

  async close(): Promise<void> {
    this.#closed = true;
    clearInterval(this.#timer);
    await this.#listener?.close();
  }
}
