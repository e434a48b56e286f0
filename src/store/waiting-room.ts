import { MutexBusy } from './mutexes.js';

/**
 * Lets only a few transactions at a time wait for a mutex in the database, since each holds a connection while it does.
 * The others wait here, without one. A turn is short, so a mutex that stays taken does not keep them from theirs.
 */
export class WaitingRoom {
  readonly #waiting: (() => void)[] = [];

  constructor(private places: number) {}

  /** @param work Throws `MutexBusy` if it did not get its mutex, at once unless it `waits`. */
  async run<T>(work: (waits: boolean) => Promise<T>): Promise<T> {
    for (let waits = false; ; waits = true) {
      if (waits && --this.places < 0) await new Promise<void>((admit) => this.#waiting.push(admit));
      try {
        return await work(waits);
      } catch (error) {
        if (!(error instanceof MutexBusy)) throw error;
      } finally {
        if (waits && ++this.places <= 0) this.#waiting.shift()?.();
      }
    }
  }
}
