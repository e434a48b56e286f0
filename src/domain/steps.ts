import { STEP } from '../protocol/wire.js';
import type { Refusal } from './claims.js';
import type { Draft } from './draft.js';
import { joinQueuesLate } from './opening.js';
import type { Run } from './run.js';
import { enforceDeadline } from './stop.js';
import { withdrawDeltas } from './turn-events.js';
import { expireWait } from './waits/kinds.js';
import { holdIfPaused } from './waits/pause.js';

// One attempt at a time takes a run's steps. Its epoch is later than that of every attempt that it replaces.

/** No attempt has an epoch this high, so a run that has it takes no more steps. */
const LAST_EPOCH = Number.MAX_SAFE_INTEGER;

export const takesNoMoreSteps = (run: Run) => run.epoch === LAST_EPOCH;

export function fenceOutAllSteps(run: Run): void {
  run.epoch = LAST_EPOCH;
}

/** Changes with every write that moves the run on. */
export const positionOf = ({ state }: Run) => JSON.stringify([state.turn, state.phase]);

/** Takes the run over from earlier attempts. Returns whether it is still parked, or why the attempt has to stop. */
export function beginStep(draft: Draft, run: Run, epoch: number): Refusal | 'parked' | 'begun' {
  enforceDeadline(draft, run);
  if (run.ending) return 'stopped';
  if (run.epoch > epoch) return 'superseded';
  run.epoch = epoch;
  if (run.state.phase.name === 'requesting') withdrawDeltas(draft, run);
  const wait = run.state.waits[STEP];
  // A process is held inside its step, so a step that finds it held has found it lost.
  if (!wait || run.state.phase.name === 'external') return isHeldAtStep(draft, run) ? 'parked' : 'begun';
  if (wait.until === undefined || wait.until > draft.now) return 'parked';
  // What is polled gets one last look from the step, before it counts as expired.
  if (wait.poll) return 'begun';
  expireWait(draft, run, STEP);
  if (wait.kind === 'start') joinQueuesLate(draft, run);
  if (run.ending) return 'stopped';
  return run.state.waits[STEP] || isHeldAtStep(draft, run) ? 'parked' : 'begun';
}

/** A paused run still sees to what is under way: an open batch, a deferred request, a process that was lost. */
export function isUnderWay({ state: { phase } }: Run): boolean {
  return (
    phase.name === 'tools' || phase.name === 'external' || (phase.name === 'requesting' && phase.job !== undefined)
  );
}

const isHeldAtStep = (draft: Draft, run: Run) => !isUnderWay(run) && holdIfPaused(draft, run);

export interface StepWrite {
  id: string;
  epoch: number;
  /** The run's position when the step last saw it. */
  position: string;
}

/** Admits a write if the run is still this attempt's. `repeated` says that this very write is committed already. */
export function admitStepWrite(run: Run, { id, epoch, position }: StepWrite): Refusal | 'repeated' | 'admitted' {
  if (run.epoch === epoch && run.state.lastWrite === id) return 'repeated';
  if (run.epoch > epoch || positionOf(run) !== position) return run.ending ? 'stopped' : 'superseded';
  run.epoch = epoch;
  run.state.lastWrite = id;
  return 'admitted';
}

/** Whether an attempt's tokens may be stored. A tree with a lower revision than it has seen was restored from a backup. */
export function mayStream(
  run: Pick<Run, 'epoch' | 'stoppedAt'>,
  root: Pick<Run, 'revision'>,
  attempt: { epoch: number; revision: number },
): boolean {
  return run.epoch === attempt.epoch && run.stoppedAt === null && root.revision >= attempt.revision;
}

/** `beforeRun` is due as a run opens, and after each wait. */
export function isResumeUnchecked({ state }: Run): boolean {
  return state.phase.name === 'opening' || state.resumes !== state.resumesChecked;
}

export function recordResumeChecked({ state }: Run, resumes: number): void {
  state.resumesChecked = Math.max(state.resumesChecked, resumes);
}
