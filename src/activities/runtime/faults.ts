import { ApplicationFailure } from '@temporalio/common';
import type { Retry } from '../../domain/faults.js';
import { beginRetry, endRetry, excuseRetry, MOST_ERRORS, recordInternalError } from '../../domain/faults.js';
import { ReinsError } from '../../protocol/errors.js';
import type { RunError } from '../../protocol/run.js';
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
  // What the sweeper does for a run, somebody else has begun before.
  const isRetry = attempt.info.attempt > 1 || attempt.info.activityType === 'reinsSweepQueue';
  const endTurn = isRetry ? await admitRetry(attempt, retry) : undefined;
  try {
    const result = await work();
    if (isRetry) await attempt.write((_draft, run) => endRetry(run, retry, true));
    return result;
  } catch (error) {
    if (isRetry) await attempt.write((_draft, run) => endRetry(run, retry, false)).catch(() => {});
    await reportIfUnexpected(attempt, key, error);
    throw error;
  } finally {
    endTurn?.();
  }
}

/** Shows an error in the run's status, unless it is a refusal or an outage. The fifth in a row fails the run. */
export async function reportIfUnexpected(attempt: Attempt, key: string, error: unknown): Promise<void> {
  if (!isUnexpected(attempt, error)) return;
  const message = logUnexpected(attempt, error);
  await attempt
    .write((draft, run) => recordInternalError(draft, run, { key, epoch: attempt.epoch }, message))
    .catch(() => {});
}

/** For a write that was first tried as a local activity. Throws the error on, until it has come too often. */
export function internalErrorOf(attempt: Attempt, error: unknown): RunError {
  if (!isUnexpected(attempt, error)) throw error;
  const message = logUnexpected(attempt, error);
  if (attempt.info.attempt < MOST_ERRORS - 1) throw error;
  return { code: 'internal_error', message: `An unexpected error kept coming: ${message}` };
}

function logUnexpected(attempt: Attempt, error: unknown): string {
  const message = describe(error);
  attempt.log.error(`An unexpected error: ${message}`, { stack: redact(String((error as Error)?.stack)) });
  return message;
}

async function admitRetry(attempt: Attempt, retry: Retry): Promise<(() => void) | undefined> {
  let verdict = await attempt.write((_draft, run) => beginRetry(run, retry, false));
  if (verdict === 'go') return undefined;
  if (verdict === 'alone') {
    const endTurn = await awaitTurnAlone(attempt.signal, () => attempt.write((_draft, run) => excuseRetry(run, retry)));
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

export const endsInCrashLoop = (error: unknown): error is ReinsError =>
  error instanceof ReinsError && error.code === 'crash_loop';

function isUnexpected({ services }: Attempt, error: unknown): boolean {
  if (error instanceof Interrupted || error instanceof ApplicationFailure || error instanceof ReinsError) return false;
  return !services.store.database.isTransient(error);
}
