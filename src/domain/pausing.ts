import type { Terms } from '../protocol/request.js';
import type { RunError, RunPause } from '../protocol/run.js';
import { STEP } from '../protocol/wire.js';
import type { Draft } from './draft.js';
import { assertOpen, type Run } from './run.js';
import { failRun } from './stop.js';
import { holdIfPaused, pauseWait } from './waits/pause.js';
import type { HeldCall } from './waits/wait.js';

// A run's own pause is a marker, like its ending. Every claim and request of the run, and of those below it, checks it.

type Who = Pick<RunPause, 'by' | 'reason'>;

/** A repeat changes nothing. Throws `run_closed`. */
export function pauseRun(draft: Draft, run: Run, who: Who): void {
  assertOpen(run);
  if (!run.state.pause) markPaused(draft, run, who);
  run.state.isPausedByHand = true;
}

function markPaused(draft: Draft, run: Run, why: Omit<RunPause, 'at'>): void {
  run.state.pause = { at: new Date(draft.now).toISOString(), ...run.state.pause, ...why };
  draft.emit(run, { type: 'paused', ...why });
  draft.signal(run, 'wake');
}

/** Lifts the pauses of a run and its descendants. An emergency stop, or an ancestor's pause, still holds. Throws `run_closed`. */
export function resumeRun(draft: Draft, run: Run, { by, reason, budget, maxTurns }: Who & Terms): void {
  assertOpen(run);
  if (budget) run.state.budget = { ...budget, key: budget.key ?? (run.state.budget ?? run.spec.budget)?.key };
  if (maxTurns) run.state.maxTurns = maxTurns;
  const runs = [run, ...draft.select('runs', { id: run.state.pausedBelow ?? [] })];
  for (const each of runs.filter(({ state }) => state.pause)) {
    each.state.pause = undefined;
    each.state.isPausedByHand = undefined;
    draft.emit(each, { type: 'resumed', by, reason });
  }
  for (const each of runs) {
    pauseWait.recheck?.(draft, each);
    draft.signal(each, 'wake');
  }
}

/** Pauses the run if its `pauseOn`, or an ancestor's, has the error, and otherwise fails it. */
export function failOrPause(draft: Draft, run: Run, { code, message }: RunError): void {
  const rules = draft.lineage(run).flatMap(({ state }) => state.pauseOn ?? []);
  if (run.ending || !rules.some(({ codes }) => codes.includes(code))) {
    failRun(draft, run, { code, message });
  } else if (!run.state.pause?.error) {
    markPaused(draft, run, { error: { code, message } });
    const agent = rules.find(({ notify }) => notify)?.notify;
    if (agent) draft.notify(run, { agent, hook: 'onRunPaused', cursor: draft.root(run).cursor });
  }
}

/** Like `failOrPause`, and parks the step or the call that met the error, which is then tried again after the pause. */
export function failOrHold(draft: Draft, run: Run, error: RunError, call?: HeldCall): void {
  const kind = run.state.waits[call?.id ?? STEP]?.kind ?? 'pause';
  // A process cannot be parked, and a job's wait cannot be replaced.
  const canHold = run.state.phase.name !== 'external' && (kind === 'pause' || kind === 'limit');
  (canHold ? failOrPause : failRun)(draft, run, error);
  if (run.ending) return;
  holdIfPaused(draft, run, call);
  if (call) return;
  // The request then begins anew: with the agent's own model, and with every remedy still to be tried.
  run.state.attempt = undefined;
  Object.assign(run.state.openTurn ?? {}, { search: undefined, compacted: undefined, sparedInput: undefined });
}
