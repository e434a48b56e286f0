import { setTimeout as sleep } from 'node:timers/promises';

interface Waiting<Answer> {
  resolve(answer: Answer | undefined): void;
  reject(error: unknown): void;
}

/** Turns many callers' requests into one. The first goes at once, and those that come meanwhile share the next. */
export class Batcher<Request, Answer> {
  readonly #waiting = new Map<Request, Waiting<Answer>>();
  #isWorking = false;

  /**
   * @param work Answers the requests in their order.
   * @param everyMs The least time from the start of a batch of this size to the start of the next.
   */
  constructor(
    private readonly work: (requests: Request[]) => Promise<Answer[]>,
    private readonly most: number,
    private readonly everyMs: (size: number) => number,
  ) {}

  /** Resolves with nothing if the request is withdrawn. */
  ask(request: Request): Promise<Answer | undefined> {
    return new Promise((resolve, reject) => {
      this.#waiting.set(request, { resolve, reject });
      if (!this.#isWorking) void this.#workOff();
    });
  }

  /** Has no effect once the request is in a batch. */
  withdraw(request: Request): void {
    this.#waiting.get(request)?.resolve(undefined);
    this.#waiting.delete(request);
  }

  async #workOff(): Promise<void> {
    this.#isWorking = true;
    // One notice often wakes many callers.
    await new Promise(setImmediate);
    while (this.#waiting.size > 0) {
      const all = [...this.#waiting];
      this.#waiting.clear();
      const pause = sleep(this.everyMs(all.length));
      while (all.length > 0) await this.#answer(all.splice(0, this.most));
      await pause;
    }
    this.#isWorking = false;
  }

  async #answer(batch: [Request, Waiting<Answer>][]): Promise<void> {
    try {
      const answers = await this.work(batch.map(([request]) => request));
      for (const [index, [, { resolve }]] of batch.entries()) resolve(answers[index]);
    } catch (error) {
      for (const [, { reject }] of batch) reject(error);
    }
  }
}
