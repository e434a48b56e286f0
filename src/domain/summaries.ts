import type { StandingEffect } from '../protocol/entries.js';
import type { SummaryOutcome } from '../protocol/events.js';
import type { Draft } from './draft.js';
import { failOrHold } from './pausing.js';
import type { Summarising } from './phases.js';
import { enterPhase } from './phases.js';
import type { Run } from './run.js';
import type { Tip } from './snapshot.js';
import { noticeOf } from './standing-effects.js';
import { stopRun } from './stop.js';
import { reminderOfTasks } from './tasks.js';
import { appendEntries, moveTip, saveAnswer } from './transcript.js';
import { withdrawDeltas } from './turn-events.js';

/** Where a compaction in the middle of a turn cuts, and how long its summary may be. */
export interface CompactionPlan {
  floor: number;
  words: number;
  sparesInput?: true;
}

export function startSummary(draft: Draft, run: Run, purpose: Summarising['purpose'], plan?: CompactionPlan): void {
  const { sparesInput, ...cut } = plan ?? {};
  const { openTurn } = run.state;
  withdrawDeltas(draft, run);
  if (openTurn && purpose !== 'navigation') {
    Object.assign(openTurn, { compacted: purpose, sparedInput: sparesInput, search: undefined });
  }
  enterPhase(run, { name: 'summarising', purpose, decided: false, summary: '', offset: 0, ...cut });
  if (purpose === 'navigation') draft.emit(run, { type: 'navigation_start', entry: run.spec.summary?.entry ?? '' });
  else draft.emit(run, { type: 'compaction_start', reason: purpose });
}

/** Records how far the summary has come. A piece that was folded in ends a series of failures. */
export function continueSummary(run: Run, phase: Summarising, progress: Partial<Omit<Summarising, 'name'>> = {}): void {
  enterPhase(run, { ...phase, ...progress });
  if (progress.offset !== undefined) run.state.attempt &&= { model: run.state.attempt.model, failures: 0 };
}

/** Where a summary goes: in place of the entries above `floor`, or below the entry that a navigation moves to. */
export type SummaryTarget = { floor: number; foundTools?: string[] } | { tip?: Tip; effects?: StandingEffect[] };

/** The thread changes here and nowhere else, so a compaction or a navigation happens whole or not at all. */
export function completeSummary(draft: Draft, run: Run, target: SummaryTarget, summary = ''): void {
  if ('floor' in target) {
    appendEntries(draft, run, [{ kind: 'compaction', summary: summary + reminderOfTasks(draft, run) }], target.floor);
    if (target.foundTools?.length) run.state.foundTools = target.foundTools;
  } else {
    moveTip(draft, run, target.tip);
    if (summary) appendEntries(draft, run, [{ kind: 'branch_summary', summary }]);
    if (target.effects?.length) appendEntries(draft, run, [noticeOf(target.effects)]);
  }
  endSummary(draft, run, 'completed');
  if (run.kind !== 'agent') completeOperation(draft, run, summary);
}

export function declineSummary(draft: Draft, run: Run, { purpose }: Summarising): void {
  endSummary(draft, run, 'declined');
  if (run.kind !== 'agent') {
    completeOperation(draft, run, '', 'It was declined, or there was nothing to do.');
  } else if (purpose === 'overflow') {
    const message =
      "The context is over the model's window, and the compaction was declined or had nothing to summarise.";
    failOrHold(draft, run, { code: 'context_overflow', message });
  }
}

/** The request that a threshold compaction was made for may fit all the same, so the turn goes on without it. */
export function abandonCompaction(draft: Draft, run: Run, why: string): void {
  draft.emit(run, { type: 'warning', code: 'compaction_failed', message: `The context was not compacted. ${why}` });
  run.state.compactionFailedIn = run.state.turn;
  endSummary(draft, run, 'stopped');
}

const TURNS_AFTER_FAILURE = 10;

/** A turn has at most one compaction at the threshold, and those that follow a failed one have none. */
export function mayCompactAtThreshold({ state: { openTurn, turn, compactionFailedIn = -Infinity } }: Run): boolean {
  return !openTurn?.compacted && turn >= compactionFailedIn + TURNS_AFTER_FAILURE;
}

function completeOperation(draft: Draft, run: Run, text: string, reason?: string): void {
  saveAnswer(draft, run, { text });
  stopRun(draft, run, { status: 'completed', reason });
}

export function endSummary(draft: Draft, run: Run, outcome: SummaryOutcome): void {
  const { state } = run;
  if (state.phase.name !== 'summarising') return;
  draft.emit(run, { type: state.phase.purpose === 'navigation' ? 'navigation_end' : 'compaction_end', outcome });
  enterPhase(run, { name: state.openTurn ? 'requesting' : 'answered' });
  if (state.openTurn && outcome !== 'completed') state.openTurn.sparedInput = undefined;
  state.attempt = undefined;
  state.retry = undefined;
}
