import { after, TimedOut, untilAborted } from '../../protocol/timers.js';
import type { Attempt } from './attempt.js';

export type Effect<T> =
  | { ended: 'returned'; value: T }
  | { ended: 'threw'; error: unknown }
  /** It may still be running. */
  | { ended: 'timed out' | 'abandoned' };

export interface EffectOptions {
  timeoutMs?: number;
  /** Keeps the abort from `work` until its grace time is over. */
  shielded?: boolean;
}

/**
 * Runs something that changes the world. After an interruption it is still awaited for the grace time, because its
 * real result is worth more than a guess. A worker that shuts down has had its grace time already.
 */
export async function runEffect<T>(
  attempt: Attempt,
  work: (signal: AbortSignal) => T | PromiseLike<T>,
  { timeoutMs, shielded }: EffectOptions = {},
): Promise<Effect<T>> {
  const { settings, abandoned } = attempt.services;
  const told = new AbortController();
  const patience = new AbortController();
  const timers: (() => void)[] = [];
  const giveUp = (reason: unknown) => {
    patience.abort(reason);
    told.abort(reason);
  };
  const onInterrupt = () => {
    const { reason } = attempt.signal;
    if (attempt.interruption === 'shutdown') return giveUp(reason);
    if (!shielded) told.abort(reason);
    timers.push(after(settings.abortGrace, () => giveUp(reason)));
  };
  if (timeoutMs !== undefined) timers.push(after(timeoutMs, () => giveUp(new TimedOut(timeoutMs))));
  if (attempt.signal.aborted) onInterrupt();
  else attempt.signal.addEventListener('abort', onInterrupt, { once: true });

  const running = (async () => work(told.signal))().then(
    (value): Effect<T> => ({ ended: 'returned', value }),
    (error: unknown): Effect<T> => ({ ended: 'threw', error }),
  );
  try {
    return await untilAborted(patience.signal, () => running);
  } catch (reason) {
    abandoned.add(running);
    void running.then(() => abandoned.delete(running));
    return { ended: reason instanceof TimedOut ? 'timed out' : 'abandoned' };
  } finally {
    attempt.signal.removeEventListener('abort', onInterrupt);
    for (const cancel of timers) cancel();
  }
}
