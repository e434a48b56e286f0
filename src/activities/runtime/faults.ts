import { ApplicationFailure } from '@temporalio/common';
import type { Transition } from '../../domain/draft.js';
import type { Retry } from '../../domain/faults.js';
import { beginRetry, endRetry, recordInternalError } from '../../domain/faults.js';
import { ReinsError } from '../../protocol/errors.js';
import { redact } from '../../providers/redact.js';
import type { Attempt } from './attempt.js';
import { describe, Interrupted } from './attempt.js';
import { awaitTurnAlone } from './quarantine.js';

/**
 * Runs work that Temporal repeats if it throws or its worker dies, and keeps count of both. A first attempt that goes
 * well writes nothing. Throws `crash_loop` in place of running work that keeps killing its workers.
 */
export async function countingFaults<T>(attempt: Attempt, key: string, work: () => Promise<T>): Promise<T> {
  const retry = { key, epoch: attempt.epoch };
  const isRetry = attempt.info.attempt > 1;
  const endTurn = isRetry ? await admitRetry(attempt, retry) : undefined;
  try {
    const result = await work();
    if (isRetry) await attempt.write((_draft, run) => endRetry(run, retry, true));
    return result;
  } catch (error) {
    const message = isUnexpected(attempt, error) ? describe(error) : undefined;
    if (message)
      attempt.log.error(`An unexpected error: ${message}`, { stack: redact(String((error as Error)?.stack)) });
    const record: Transition = (draft, run) => {
      endRetry(run, retry, false);
      if (message) recordInternalError(draft, run, retry, message);
    };
    if (isRetry || message) await attempt.write(record).catch(() => {});
    throw error;
  } finally {
    endTurn?.();
  }
}

async function admitRetry(attempt: Attempt, retry: Retry): Promise<(() => void) | undefined> {
  let verdict = await attempt.write((_draft, run) => beginRetry(run, retry, false));
  if (verdict === 'go') return undefined;
  if (verdict === 'alone') {
    const endTurn = await awaitTurnAlone(attempt.signal);
    try {
      verdict = await attempt.write((_draft, run) => beginRetry(run, retry, true));
      if (verdict === 'go') return endTurn;
    } finally {
      if (verdict !== 'go') endTurn();
    }
  }
  throw new ReinsError(
    'crash_loop',
    "Five workers in a row died while they worked on this. Look in their logs for an unhandled rejection or a lack of memory in the agent's hooks and tools.",
  );
}

export const endsInCrashLoop = (error: unknown) => error instanceof ReinsError && error.code === 'crash_loop';

function isUnexpected({ services }: Attempt, error: unknown): boolean {
  if (error instanceof Interrupted || error instanceof ApplicationFailure || error instanceof ReinsError) return false;
  return !services.store.database.isTransient(error);
}
