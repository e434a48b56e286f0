/** Does some work again and again, one at a time, while the page is visible. */
export class Repeater {
  #timer?: ReturnType<typeof setTimeout>;
  #working?: Promise<void>;
  #next?: Promise<void>;
  #isOn = false;

  /** @param work Never rejects. */
  constructor(
    private readonly work: () => Promise<void>,
    private readonly everyMs: number,
  ) {}

  start(): void {
    this.#isOn = true;
    globalThis.addEventListener?.('online', this.now);
    globalThis.document?.addEventListener('visibilitychange', this.#ifVisible);
    void this.now();
  }

  stop(): void {
    this.#isOn = false;
    clearTimeout(this.#timer);
    globalThis.removeEventListener?.('online', this.now);
    globalThis.document?.removeEventListener('visibilitychange', this.#ifVisible);
  }

  /** Resolves once work that began after this call has ended. */
  readonly now = (): Promise<void> => {
    this.#next ??= (async () => {
      // A timer, so that the chat has dealt with whatever called for this.
      await Promise.all([this.#working, new Promise((done) => setTimeout(done))]);
      this.#next = undefined;
      clearTimeout(this.#timer);
      this.#working = this.#isOn ? this.work() : undefined;
      await this.#working;
      clearTimeout(this.#timer);
      if (this.#isOn) this.#timer = setTimeout(this.#ifVisible, this.everyMs);
    })();
    return this.#next;
  };

  readonly #ifVisible = (): void => {
    if (globalThis.document?.visibilityState !== 'hidden') void this.now();
  };
}
