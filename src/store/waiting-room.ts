import { MutexBusy } from './mutexes.js';

const LONG_WAIT_MS = 2100;

/**
 * Lets only a few transactions at a time wait for a mutex in the database, since each holds a connection while it does.
 * The others wait here, without one. A turn is short, so a mutex that stays taken does not keep them from theirs.
 */
export class WaitingRoom {
  readonly #waiting: (() => void)[] = [];

  #inside = 0;
  #timer?: NodeJS.Timeout;

  /** @param onLongWait Called now and then for as long as anybody waits. */
  constructor(
    private readonly places: number,
    private readonly onLongWait: () => void,
  ) {}

  /** @param work Throws `MutexBusy` if it did not get its mutex, at once unless it `waits`. */
  async run<T>(work: (waits: boolean) => Promise<T>): Promise<T> {
    try {
      return await work(false);
    } catch (error) {
      if (!(error instanceof MutexBusy)) throw error;
    }
    this.#timer ??= setInterval(this.onLongWait, LONG_WAIT_MS).unref();
    for (;;) {
      if (++this.#inside > this.places) await new Promise<void>((admit) => this.#waiting.push(admit));
      let isOver = true;
      try {
        return await work(true);
      } catch (error) {
        if (!(error instanceof MutexBusy)) throw error;
        isOver = false;
      } finally {
        this.#waiting.shift()?.();
        if (--this.#inside === 0 && isOver) this.#timer = void clearInterval(this.#timer);
      }
    }
  }
}
