/**
 * Lets work with the same key go one at a time. A transaction that waits here for its run holds no connection, so the
 * hundred calls of one batch cannot take the pool from every other run.
 */
export class Queues {
  readonly #last = new Map<string, Promise<unknown>>();

  run<T>(key: string, work: () => Promise<T>): Promise<T> {
    const result = this.#last.get(key)?.then(work) ?? work();
    const end = () => this.#last.get(key) === ended && this.#last.delete(key);
    const ended: Promise<unknown> = result.then(end, end);
    this.#last.set(key, ended);
    return result;
  }
}
