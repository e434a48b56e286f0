import type { SummaryOutcome } from '../protocol/events.js';
import type { Delta } from '../protocol/model.js';
import { noUsage } from '../protocol/usage.js';
import type { Run, Summarising } from './run-state.js';
import type { Db, Tx } from './tx.js';

// Each start event is emitted beside the state that makes somebody emit its end event.

export function startTurn(tx: Tx, run: Run): void {
  const { state } = run;
  state.openTurn = { usage: noUsage };
  tx.emit(run, { type: 'turn_start', turn: ++state.turn, agent: run.agent });
}

export function endTurn(tx: Tx, run: Run): void {
  const { state } = run;
  for (const [toolCallId, tool] of Object.entries(state.openTurn?.reported ?? {})) {
    const output = { type: 'error-text', value: 'The agent reported no result.' } as const;
    tx.emit(run, { type: 'tool_end', toolCallId, tool, outcome: 'unknown', output });
  }
  if (state.openTurn) tx.emit(run, { type: 'turn_end', turn: state.turn, usage: state.openTurn.usage });
  state.openTurn = undefined;
  state.attempt = undefined;
  state.retry = undefined;
}

export function emitDeltas(tx: Tx, run: Run, deltas: Delta[]): void {
  const turn = run.state.openTurn;
  if (!turn || deltas.length === 0) return;
  turn.deltasAfter ??= tx.root(run).cursor;
  for (const { kind, text } of deltas) tx.emit(run, { type: `${kind}_delta`, text });
}

/** Withdraws what an earlier attempt at this turn streamed. */
export function withdrawDeltas(tx: Tx, run: Run): void {
  const { openTurn, turn } = run.state;
  if (openTurn?.deltasAfter === undefined) return;
  openTurn.deltasAfter = undefined;
  tx.emit(run, { type: 'reset', turn });
}

/** The text that readers have seen of the open turn. */
export async function streamedText(db: Db, run: Run): Promise<string> {
  const after = run.state.openTurn?.deltasAfter;
  if (after === undefined) return '';
  const events = await db
    .selectFrom('events')
    .select('body')
    .where('rootId', '=', run.rootId)
    .where('cursor', '>', after)
    .where('runId', '=', run.id)
    .orderBy('cursor')
    .execute();
  return events.map(({ body }) => (body.type === 'text_delta' ? body.text : '')).join('');
}

export function startSummary(tx: Tx, run: Run, purpose: Summarising['purpose']): void {
  run.state.phase = { name: 'summarising', purpose, decided: false, summary: '', offset: 0 };
  if (purpose === 'navigation') tx.emit(run, { type: 'navigation_start', entry: run.spec.summary?.entry ?? '' });
  else tx.emit(run, { type: 'compaction_start', reason: purpose });
}

export function endSummary(tx: Tx, run: Run, outcome: SummaryOutcome): void {
  const { state } = run;
  if (state.phase.name !== 'summarising') return;
  tx.emit(run, { type: state.phase.purpose === 'navigation' ? 'navigation_end' : 'compaction_end', outcome });
  state.phase = { name: state.openTurn ? 'requesting' : 'answered' };
  state.attempt = undefined;
  state.retry = undefined;
}
