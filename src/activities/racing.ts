import { unlessAborted } from '../providers/unless-aborted.js';
import { MAX_DELAY_MS } from '../providers/waiting.js';

/** Resolves or rejects like `work`, or rejects with the signal's reason as soon as it fires. `work` is left to itself. */
export async function untilAborted<T>(signal: AbortSignal, work: () => T | PromiseLike<T>): Promise<T> {
  signal.throwIfAborted();
  return unlessAborted((async () => work())(), signal);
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
