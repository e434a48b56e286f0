import { setTimeout as sleep } from 'node:timers/promises';
import type { Database } from './database.js';

const PAUSE_MS = 15;

/**
 * Tells other processes of many commits at once. PostgreSQL makes all transactions that notify commit one after another,
 * disk and all, so busy ones leave it to this. What a crash keeps it from sending, a listener's own poll finds.
 */
export class Announcer {
  readonly #topics = new Set<string>();
  #sending?: Promise<void>;

  constructor(private readonly database: Database) {}

  add(topics: string[]): void {
    for (const topic of topics) this.#topics.add(topic);
    if (this.#topics.size > 0) this.#sending ??= this.#sendAll();
  }

  async #sendAll(): Promise<void> {
    const { database } = this;
    while (this.#topics.size > 0) {
      const queries = database.announce(database.db, [...this.#topics]).map((query) => query.compile());
      this.#topics.clear();
      await Promise.all([database.send(database.db, queries).catch(() => {}), sleep(PAUSE_MS)]);
    }
    this.#sending = undefined;
  }

  async close(): Promise<void> {
    await this.#sending;
  }
}
