import type { EventBody } from '../protocol/events.js';
import type { Delta } from '../protocol/model.js';
import type { FinishReason } from '../protocol/run.js';
import type { Source } from '../protocol/sources.js';
import { noUsage } from '../protocol/usage.js';
import { failure } from './call-answers.js';
import type { Draft } from './draft.js';
import type { Run } from './run.js';

// Each start event is emitted beside the state that makes somebody emit its end event.

export function startTurn(draft: Draft, run: Run, model?: string): void {
  const { state } = run;
  state.openTurn = { usage: noUsage, model };
  draft.emit(run, { type: 'turn_start', turn: ++state.turn, agent: run.agent });
}

export function endTurn(
  draft: Draft,
  run: Run,
  finishReason: FinishReason,
  answer: { sources?: Source[]; entry?: string } = {},
): void {
  const { state } = run;
  for (const [toolCallId, tool] of Object.entries(state.openTurn?.reported ?? {})) {
    draft.emit(run, { type: 'tool_end', toolCallId, tool, ...failure('unknown', 'The agent reported no result.') });
  }
  if (state.openTurn) {
    const { usage, model } = state.openTurn;
    draft.emit(run, { type: 'turn_end', turn: state.turn, usage, finishReason, model, ...answer });
    Object.assign(state, { model, finishReason });
  }
  state.openTurn = undefined;
  state.attempt = undefined;
  state.retry = undefined;
}

export function emitDeltas(draft: Draft, run: Run, deltas: Delta[]): void {
  const turn = run.state.openTurn;
  if (!turn || deltas.length === 0) return;
  turn.deltasAfter ??= draft.root(run).cursor;
  for (const delta of deltas) draft.emit(run, eventOf(delta));
}

export function eventOf(delta: Delta): EventBody {
  if (delta.kind === 'part') return { type: 'part_delta', part: delta.part };
  return { type: `${delta.kind}_delta`, text: delta.text, isNewPart: delta.isNewPart };
}

/** For deltas that were being written from this cursor on, when the answer to their commit was lost. */
export function emitDeltasUnlessStored(draft: Draft, run: Run, deltas: Delta[], cursor: number): void {
  const event = draft.snapshot.fact('eventAt', run.rootId, cursor);
  if (event?.runId !== run.id || !event.type.endsWith('_delta')) emitDeltas(draft, run, deltas);
}

/** Withdraws what an earlier attempt at this turn streamed. */
export function withdrawDeltas(draft: Draft, run: Run): void {
  const { openTurn, turn } = run.state;
  if (openTurn?.deltasAfter === undefined) return;
  openTurn.deltasAfter = undefined;
  draft.emit(run, { type: 'reset', turn });
}

/** The text that readers have seen of the open turn. */
export function streamedText(draft: Draft, run: Run): string {
  const after = run.state.openTurn?.deltasAfter;
  if (after === undefined) return '';
  const unwritten = draft.added('events').filter(({ runId, cursor }) => runId === run.id && cursor > after);
  const rest = unwritten.map(({ body }) => (body.type === 'text_delta' ? body.text : '')).join('');
  return draft.snapshot.fact('streamedText', run.rootId, run.id, after) + rest;
}
