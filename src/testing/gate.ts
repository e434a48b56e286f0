/** A place where code under test waits until the test lets it go on. */
export interface Gate {
  /**
   * Called by the held side. Resolves when the gate is open, and rejects with the signal's reason if `signal` aborts
   * first.
   */
  wait(signal?: AbortSignal): Promise<void>;
  /** Resolves when `wait()` is first called. */
  readonly reached: Promise<void>;
  /** How many times `wait()` has been called. */
  readonly arrivals: number;
  /** Lets through all that wait now or arrive later. */
  open(): void;
}

/**
 * Creates a closed gate, to hold a tool or a model at a known point without sleeping.
 *
 * @example
 * const held = gate();
 * const refund = defineTool({ inputSchema, execute: (_, ctx) => held.wait(ctx.abortSignal) });
 * await held.reached; // the run is now inside the tool
 * held.open();
 */
export function gate(): Gate {
  const waiting = new Set<() => void>();
  let isOpen = false;
  let arrivals = 0;
  let arrive = () => {};
  return {
    reached: new Promise((resolve) => {
      arrive = resolve;
    }),
    get arrivals() {
      return arrivals;
    },
    async wait(signal) {
      arrivals++;
      arrive();
      signal?.throwIfAborted();
      if (isOpen) return;
      await new Promise<void>((resolve, reject) => {
        const leave = () => {
          waiting.delete(leave);
          signal?.removeEventListener('abort', leave);
          if (signal?.aborted) reject(signal.reason);
          else resolve();
        };
        waiting.add(leave);
        signal?.addEventListener('abort', leave);
      });
    },
    open() {
      isOpen = true;
      for (const leave of waiting) leave();
    },
  };
}
