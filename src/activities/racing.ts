import { unlessAborted } from '../providers/unless-aborted.js';

/** Resolves or rejects like `work`, or rejects with the signal's reason as soon as it fires. `work` is left to itself. */
export async function untilAborted<T>(signal: AbortSignal, work: () => T | PromiseLike<T>): Promise<T> {
  signal.throwIfAborted();
  return unlessAborted((async () => work())(), signal);
}

const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** Like `setTimeout`, which would fire at once for anything past 24 days. Returns what cancels it. */
export function after(ms: number, action: () => void): () => void {
  let cancel: () => void;
  const isLong = ms > LONGEST_TIMER_MS;
  const next = () => {
    cancel = after(ms - LONGEST_TIMER_MS, action);
  };
  const timer = setTimeout(isLong ? next : action, Math.min(ms, LONGEST_TIMER_MS));
  cancel = () => clearTimeout(timer);
  return () => cancel();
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
