import type { RetryRules } from '../../domain/requests.js';
import type { Settings } from './services.js';

/** Doubles with each failure. The jitter keeps runs that failed together from coming back together. */
export function backoff(failures: number, { retryDelay, maxRetryDelay }: Settings): number {
  return Math.ceil(Math.min(retryDelay * 2 ** (failures - 1), maxRetryDelay) * (1 - Math.random() / 4));
}

export function retryRulesOf(settings: Settings, fallbacks: string[]): RetryRules {
  const { providerRetries: retries, retryDelay, maxRetryDelay, waitsOutThrottling } = settings;
  const patienceMs = Math.min(retryDelay * (2 ** retries - 1), maxRetryDelay * retries);
  const pause = (failures: number) => backoff(failures, settings);
  return { retries, fallbacks, backoff: pause, patienceMs, waitsOutThrottling, retryDelayMs: retryDelay };
}
