/** Work that took this long to fail has waited for a timeout, as all behind it would, one after another. */
const SLOW_FAILURE_MS = 2000;

/**
 * Lets work with the same key go one at a time. A transaction that waits here for its run holds no connection, so the
 * hundred calls of one batch cannot take the pool from every other run.
 */
export class Queues {
  /** For each key, the end of its last work, with the outage that those waiting behind it are to share. */
  readonly #last = new Map<string, Promise<{ error: unknown } | undefined>>();

  constructor(private readonly isOutage: (error: unknown) => boolean) {}

  run<T>(key: string, work: () => Promise<T>): Promise<T> {
    let shared: { error: unknown } | undefined;
    const takeTurn = async (outageAhead: typeof shared) => {
      shared = outageAhead;
      if (shared) throw shared.error;
      const began = Date.now();
      return work().catch((error: unknown) => {
        if (Date.now() - began >= SLOW_FAILURE_MS && this.isOutage(error)) shared = { error };
        throw error;
      });
    };
    const result = this.#last.get(key)?.then(takeTurn) ?? takeTurn(undefined);
    const end = () => {
      if (this.#last.get(key) === ended) this.#last.delete(key);
      return shared;
    };
    const ended: Promise<typeof shared> = result.then(end, end);
    this.#last.set(key, ended);
    return result;
  }
}
