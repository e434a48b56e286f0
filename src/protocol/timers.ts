/** The longest delay that a timer can hold, about 24 days. Node fires a longer one at once. */
export const MAX_DELAY_MS = 2 ** 31 - 1;

/**
 * Settles like `work`, or rejects with the signal's reason as soon as it fires. The work is then left to itself. Given as
 * a function, it is not begun if the signal has fired already.
 */
export function untilAborted<T>(
  signal: AbortSignal | undefined,
  work: Promise<T> | (() => T | PromiseLike<T>),
): Promise<T> {
  return new Promise((resolve, reject) => {
    const abort = () => reject(signal?.reason);
    if (signal?.aborted) abort();
    if (signal?.aborted && typeof work === 'function') return;
    signal?.addEventListener('abort', abort, { once: true });
    (async () => (typeof work === 'function' ? work() : work))()
      .then(resolve, reject)
      .finally(() => signal?.removeEventListener('abort', abort));
  });
}

/** Like `setTimeout`, which would fire at once for anything past 24 days. Returns what cancels it. */
export function after(ms: number, action: () => void): () => void {
  let cancel: () => void;
  const isLong = ms > MAX_DELAY_MS;
  const next = () => {
    cancel = after(ms - MAX_DELAY_MS, action);
  };
  const timer = setTimeout(isLong ? next : action, Math.min(ms, MAX_DELAY_MS));
  cancel = () => clearTimeout(timer);
  return () => cancel();
}

/**
 * Calls `work` every `ms`, until it returns false or the returned function is called. A failure is left to the next call.
 * A turn is skipped while the last is under way, since calls that pile up would make a slow server slower.
 */
export function repeatEvery(ms: number, work: () => Promise<boolean>): () => void {
  const stop = () => clearInterval(timer);
  let isAtWork = false;
  const tick = async () => {
    if (isAtWork) return;
    isAtWork = true;
    if (!(await work().catch(() => true))) stop();
    isAtWork = false;
  };
  const timer = setInterval(tick, ms).unref();
  return stop;
}

export class TimedOut extends Error {
  override readonly name = 'TimeoutError';

  constructor(ms: number) {
    super(`It timed out after ${ms} ms.`);
  }
}

/** Gives `work` a signal of its own, and stops waiting for it after `ms`. */
export async function within<T>(ms: number, work: (signal: AbortSignal) => T | PromiseLike<T>): Promise<T> {
  const controller = new AbortController();
  const cancel = after(ms, () => controller.abort(new TimedOut(ms)));
  try {
    return await untilAborted(controller.signal, () => work(controller.signal));
  } finally {
    cancel();
  }
}

/** Resolves with true when `work` has settled either way, or with false after `ms`. */
export function waitAtMost(ms: number, work: Promise<unknown>): Promise<boolean> {
  return within(ms, () => Promise.allSettled([work])).then(
    () => true,
    () => false,
  );
}
