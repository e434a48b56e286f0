import type { Draft } from './draft.js';
import { hashOf } from './ids.js';
import type { Faults, Run } from './run.js';
import { positionOf } from './steps.js';
import { failRun } from './stop.js';
import { isTaskCall } from './waits/parking.js';

// Temporal repeats an activity for ever. These rules end the repeats that no outage explains.

export const MOST_ERRORS = 5;
/** The first attempt leaves no record, so these are the fifth and the third crash. */
const MOST_CRASHES = 4;
const CRASHES_BEFORE_ISOLATION = 2;

/** A piece of work for a run: `STEP`, or the id of a call, a cleanup or a notification. */
export interface Retry {
  key: string;
  epoch: number;
}

/** A run that has moved on has got past whatever went wrong before, except in a task that it has left behind. */
const positionFor = (run: Run, key: string) => (isTaskCall(run, key) ? key : hashOf(positionOf(run)));
function faultsOf(run: Run, key: string): Faults {
  const position = positionFor(run, key);
  const known = run.state.faults?.[key];
  const faults = known?.position === position ? known : { position, errors: 0, crashes: 0 };
  run.state.faults = { ...run.state.faults, [key]: faults };
  return faults;
}

export function currentFaults(run: Run): Faults[] {
  return Object.entries(run.state.faults ?? {}).flatMap(([key, it]) =>
    it.position === positionFor(run, key) ? it : [],
  );
}

/**
 * Notes that a repeat is beginning, and counts the one before as a crash if it never ended. Work that keeps being there
 * when a worker dies may be the cause or a bystander, so it has to run `alone` before it can be found `guilty`.
 */
export function beginRetry(run: Run, { key, epoch }: Retry, isAlone: boolean): 'go' | 'alone' | 'guilty' {
  const faults = faultsOf(run, key);
  if (faults.running !== undefined && faults.running > epoch) return 'go';
  if (faults.running !== undefined && faults.running < epoch) faults.crashes++;
  faults.running = undefined;
  if (faults.crashes >= MOST_CRASHES) return 'guilty';
  if (faults.crashes >= CRASHES_BEFORE_ISOLATION && !isAlone) return 'alone';
  faults.running = epoch;
  return 'go';
}

/** The attempt is no longer alone in its process, so a crash from here on does not count against it. */
export function excuseRetry(run: Run, { key, epoch }: Retry): void {
  const faults = run.state.faults?.[key];
  if (faults?.running === epoch) faults.running = undefined;
}

/** The attempt has ended with its worker alive, which clears it of all crashes so far. */
export function endRetry(run: Run, { key, epoch }: Retry, hasSucceeded: boolean): void {
  const faults = run.state.faults?.[key];
  if (!faults) return;
  faults.crashes = 0;
  if (faults.running === epoch) faults.running = undefined;
  if (hasSucceeded) clearFaults(run, key);
}

/** The work has gone well, which ends a series of errors. */
export function clearFaults(run: Run, key: string): void {
  const others = Object.entries(run.state.faults ?? {}).filter(([other]) => other !== key);
  run.state.faults = others.length > 0 ? Object.fromEntries(others) : undefined;
}

/** An exception that is neither a refusal nor an outage. The status shows it, and the fifth fails the run. */
export function recordInternalError(draft: Draft, run: Run, { key, epoch }: Retry, message: string): void {
  if (run.closedAt !== null) return;
  const faults = faultsOf(run, key);
  if (faults.lastError && faults.lastError.epoch >= epoch) return;
  faults.lastError = { epoch, message, at: draft.now };
  if (++faults.errors < MOST_ERRORS) return;
  failRun(draft, run, { code: 'internal_error', message: `An unexpected error came ${MOST_ERRORS} times: ${message}` });
}
