import type { ToolResultPart } from '../protocol/ai-types.js';
import type { CallAnswer } from './call-answers.js';
import type { Draft } from './draft.js';
import { arrivedBy, correctCharges } from './limits/rates.js';
import { assertMayFollow, enterPhase } from './phases.js';
import type { Call } from './records.js';
import type { Run } from './run.js';
import { appendEntries } from './transcript.js';
import { dropWaits, park, wake } from './waits/parking.js';
import type { Wait } from './waits/wait.js';

/** Which stages may follow each. The diagram in docs/architecture.md is tested against this. */
export const nextCallStages: Record<Call['stage'], Call['stage'][]> = {
  proposed: ['gated', 'ready', 'finished'],
  gated: ['ready', 'finished'],
  ready: ['claimed', 'waiting', 'finished'],
  claimed: ['claimed', 'ready', 'waiting', 'finished'],
  waiting: ['waiting', 'finished'],
  finished: [],
};

export function moveCall(call: Call, stage: Call['stage']): void {
  assertMayFollow('A call', nextCallStages, call.stage, stage);
  Object.assign(call, { stage });
}

export type ProposedCall = Pick<Call, 'id' | 'tool' | 'detail'>;

/** The calls of the open batch, in the model's order. */
export function batchOf(draft: Draft, run: Run): Call[] {
  if (run.state.phase.name !== 'tools') return [];
  return draft.select('calls', { runId: run.id, turn: run.state.turn }, { by: 'position' });
}

export function openBatch(draft: Draft, run: Run, proposed: ProposedCall[], stage: 'proposed' | 'ready'): Call[] {
  const { tenant, id: runId, state } = run;
  enterPhase(run, { name: 'tools' });
  return proposed.map(({ id, tool, detail }, position) => {
    const call = {
      tenant,
      id,
      runId,
      turn: state.turn,
      position,
      tool,
      stage,
      epoch: 0,
      attempts: 0,
      detail,
      answer: null,
    };
    draft.records('calls').add(call);
    draft.emit(run, { type: 'tool_start', toolCallId: id, tool, input: detail.input });
    return call;
  });
}

/** Leaves a cleared call to a wait. The wait's kind gives the call its result, and ends the wait, with `resumeCall`. */
export function parkCall(run: Run, call: Call, wait: Wait): void {
  moveCall(call, 'waiting');
  park(run, call.id, wait);
}

export function resumeCall(draft: Draft, run: Run, callId: string, answer: CallAnswer): void {
  const call = draft.find('calls', { id: callId });
  if (call?.stage !== 'waiting') return;
  wake(run, callId);
  finishCall(draft, run, call, answer);
  draft.signal(run, 'wake');
}

export function finishCall(draft: Draft, run: Run, call: Call, { outcome, output, value }: CallAnswer): void {
  moveCall(call, 'finished');
  settleCharges(draft, call);
  call.answer = { outcome, output };
  call.value = value;
  dropWaits(run, [call.id]);
  draft.emit(run, { type: 'tool_end', toolCallId: call.id, tool: call.tool, outcome, output });
}

/** Whatever the call has sent to its service has arrived there by now. */
export function settleCharges(draft: Draft, { detail }: Call): void {
  if (detail.charges) correctCharges(draft, detail.charges, arrivedBy(detail.charges, draft.now));
  detail.charges = undefined;
}

/** Puts the results of a finished batch into the transcript, in call order. */
export function closeBatch(draft: Draft, run: Run, calls: Call[]): void {
  const content = calls.map(({ id, tool, detail, answer }): ToolResultPart => {
    if (!answer) throw new Error(`Call ${id} has no result.`);
    return { type: 'tool-result', toolCallId: detail.transcriptId, toolName: tool, output: answer.output };
  });
  appendEntries(draft, run, [{ kind: 'message', message: { role: 'tool', content } }]);
  enterPhase(run, { name: 'answered' });
}

/** The agent that takes over after a finished batch. */
export function handoffIn(calls: Call[]): string | undefined {
  return calls.find((call) => call.answer?.outcome === 'ok' && call.detail.handoff)?.detail.handoff;
}
