/** A tool that reports faster than the store writes loses its older reports. */
const MOST_WAITING = 10;

/** Writes a call's progress in order. It never rejects, because tools often do not await it. */
export class ProgressQueue {
  readonly #waiting: { value: unknown; done(): void }[] = [];
  #writing?: Promise<void>;
  #isClosed = false;

  constructor(private readonly write: (value: unknown) => Promise<void>) {}

  /** Resolves once the value has been written or passed over. */
  async add(value: unknown): Promise<void> {
    if (this.#isClosed) return;
    await new Promise<void>((done) => {
      if (this.#waiting.push({ value, done }) > MOST_WAITING) this.#waiting.shift()?.done();
      this.#writing ??= this.#writeAll();
    });
  }

  async #writeAll(): Promise<void> {
    for (let next = this.#waiting.shift(); next; next = this.#waiting.shift()) {
      await this.write(next.value).catch(() => {});
      next.done();
    }
    this.#writing = undefined;
  }

  /** Takes no more, and resolves when all that it has taken is written. */
  async close(): Promise<void> {
    this.#isClosed = true;
    await this.#writing;
  }
}
