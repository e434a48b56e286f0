/** A tool that reports faster than the store writes loses its older reports, of those that later ones replace. */
const MOST_WAITING = 10;

interface Report {
  write(): Promise<void>;
  /** Reports with the same topic replace each other. One without a topic is never passed over. */
  topic?: string;
}

/** Writes a call's progress and data in order. It never rejects, because tools often do not await it. */
export class ProgressQueue {
  readonly #waiting: (Report & { done(): void })[] = [];
  #writing?: Promise<void>;
  #isClosed = false;

  /** Resolves once the report has been written or passed over. */
  async add(report: Report): Promise<void> {
    if (this.#isClosed) return;
    await new Promise<void>((done) => {
      const earlier = report.topic === undefined ? [] : this.#waiting.filter(({ topic }) => topic === report.topic);
      // The first stays, because it gives a data part its place in the message.
      const [, oldest] = earlier.length >= MOST_WAITING ? earlier : [];
      if (oldest) this.#waiting.splice(this.#waiting.indexOf(oldest), 1)[0]?.done();
      this.#waiting.push({ ...report, done });
      this.#writing ??= this.#writeAll();
    });
  }

  async #writeAll(): Promise<void> {
    for (let next = this.#waiting.shift(); next; next = this.#waiting.shift()) {
      await next.write().catch(() => {});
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
