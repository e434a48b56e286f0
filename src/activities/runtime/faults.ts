import { setTimeout as sleep } from 'node:timers/promises';
import { ApplicationFailure } from '@temporalio/common';
import type { Retry } from '../../domain/faults.js';
import { beginRetry, endRetry, excuseRetry, MOST_ERRORS, recordInternalError } from '../../domain/faults.js';
import { verdictOnCall } from '../../domain/lost-calls.js';
import type { Call } from '../../domain/records.js';
import type { Run } from '../../domain/run.js';
import { ReinsError } from '../../protocol/errors.js';
import type { RunError } from '../../protocol/run.js';
import { redact } from '../../providers/redact.js';
import type { Attempt } from './attempt.js';
import { describe, Interrupted } from './attempt.js';
import { awaitTurnAlone } from './quarantine.js';

/** These are scheduled anew, as a first attempt, when nobody has taken them up for a while. */
const MAY_BE_REPEATS = new Set(['reinsSettle', 'reinsSettleOrphan', 'reinsSweepQueue']);
const PAUSE_AFTER_ERROR_MS = 100;

/**
 * Runs work that Temporal repeats if it throws or its worker dies, and keeps count of both. A first attempt that goes
 * well writes nothing. Throws `crash_loop` in place of running work that keeps killing its workers.
 */
export async function countingFaults<T>(attempt: Attempt, key: string, work: () => Promise<T>): Promise<T> {
  const retry = { key, epoch: attempt.epoch };
  const isRetry = attempt.info.attempt > 1 || MAY_BE_REPEATS.has(attempt.info.activityType);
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

/** For work that runs none of the users' code, and so cannot be the cause of a crash. */
export function reportingErrors<T>(attempt: Attempt, key: string, work: (attempt: Attempt) => Promise<T>): Promise<T> {
  return work(attempt).catch(async (error: unknown) => {
    await reportIfUnexpected(attempt, key, error);
    throw error;
  });
}

/** Shows an error in the run's status, unless it is a refusal or an outage. The fifth in a row fails the run. */
async function reportIfUnexpected(attempt: Attempt, key: string, error: unknown): Promise<void> {
  if (!isUnexpected(attempt, error)) return;
  const message = logUnexpected(attempt, error);
  await attempt
    .write((draft, run) => recordInternalError(draft, run, { key, epoch: attempt.epoch }, message))
    .catch(() => {});
}

/** For work that can be refused, and has no run to count in. It is tried again here, until the fifth unexpected error. */
export async function refusingOnErrors<T>(
  attempt: Attempt,
  work: () => Promise<T>,
  refuse: (error: RunError) => T | Promise<T>,
): Promise<T> {
  for (let errors = 1; ; errors++) {
    try {
      return await work();
    } catch (error) {
      if (!isUnexpected(attempt, error)) throw error;
      const message = `An unexpected error came ${MOST_ERRORS} times: ${logUnexpected(attempt, error)}`;
      if (errors >= MOST_ERRORS) return refuse({ code: 'internal_error', message });
      await sleep(PAUSE_AFTER_ERROR_MS);
    }
  }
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
  throw crashLoop();
}

/** For a tool whose calls keep being lost with their workers. Each is a new call, so no repeat would ever be counted. */
export async function isolatingSuspectTool<T>(
  attempt: Attempt,
  run: Run,
  call: Call,
  work: () => Promise<T>,
): Promise<T> {
  const verdict = verdictOnCall(run, call);
  if (verdict === 'guilty') throw crashLoop();
  const endTurn = verdict === 'alone' ? await awaitTurnAlone(attempt.signal, async () => {}) : undefined;
  return work().finally(endTurn);
}

function crashLoop(): ReinsError {
  return new ReinsError(
    'crash_loop',
    "One worker after another died while it worked on this. Look in their logs for an unhandled rejection or a lack of memory in the agent's hooks and tools.",
  );
}

export const endsInCrashLoop = (error: unknown): error is ReinsError =>
  error instanceof ReinsError && error.code === 'crash_loop';

function isUnexpected({ services }: Attempt, error: unknown): boolean {
  if (error instanceof Interrupted || error instanceof ApplicationFailure || error instanceof ReinsError) return false;
  return !services.store.database.isTransient(error);
}
