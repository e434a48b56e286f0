import type { DeferredPoll, ProviderErrorKind } from '../../protocol/model.js';
import { ProviderError, toProviderError } from '../model/provider-error.js';

type Failed = Extract<DeferredPoll, { state: 'failed' }> & { kind: ProviderErrorKind };

/** A job that ended with this error. By default it is retryable if a streamed request with the same error would be. */
export function failed(error: unknown, options: { retryable?: boolean } = {}): Failed {
  const { kind, message, mayBlameContent } = toProviderError(error);
  const retryable = options.retryable ?? kind === 'unavailable';
  return { state: 'failed', kind, message, retryable, ...(mayBlameContent && !retryable && { mayBlameContent }) };
}

export function expired(id: string): Failed {
  return failed(new ProviderError('unavailable', `Job ${id} expired at the provider.`));
}

export function cancelled(id: string): Failed {
  return failed(new ProviderError('rejected', `Job ${id} was cancelled at the provider.`));
}

/** Not retryable: with a key of another project, the job may still be running. */
export function missing(id: string): Failed {
  const message = `The provider has no job ${id}, or no longer has its result. It was deleted, or the API key changed.`;
  return failed(new ProviderError('rejected', message));
}

/** Vendors refuse to cancel a job that has ended, in words that vary, so a refusal is checked against the job. */
export async function cancelUnlessEnded(cancel: () => Promise<unknown>, isRunning: () => Promise<boolean>) {
  try {
    await cancel();
  } catch (error) {
    const refused = error instanceof ProviderError && error.kind !== 'auth';
    if (!refused || (await isRunning())) throw error;
  }
}
