import type { Settings } from './services.js';

/** Doubles with each failure. The jitter keeps runs that failed together from coming back together. */
export function backoff(failures: number, { retryDelay, maxRetryDelay }: Settings): number {
  return Math.ceil(Math.min(retryDelay * 2 ** (failures - 1), maxRetryDelay) * (1 - Math.random() / 4));
}
