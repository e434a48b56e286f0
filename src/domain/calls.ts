import type { ToolResultPart } from '../protocol/ai-types.js';
import type { CallAnswer } from './call-answers.js';
import { receiptFor } from './call-answers.js';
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
  waiting: ['waiting', 'ready', 'finished'],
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

export const openTasksOf = ({ state }: Run) => state.tasks?.filter(({ hasEnded }) => !hasEnded) ?? [];

export const hasStartedTask = ({ state }: Run, id: string) =>
  /^t[1-9]\d*$/.test(id) && Number(id.slice(1)) <= (state.tasksStarted ?? 0);

/** The runs that have a background task which the call is, or is part of. */
export const taskOwnersOver = ({ id, spec }: Run, { detail }: Call) =>
  detail.task ? [...(spec.taskOwners ?? []), id] : spec.taskOwners;

/** The calls of the open batch, and the open background tasks of earlier ones. */
export function currentCalls(draft: Draft, run: Run): Call[] {
  const ids = openTasksOf(run).map(({ callId }) => callId);
  return [...new Set([...batchOf(draft, run), ...(ids.length > 0 ? draft.select('calls', { id: ids }) : [])])];
}

/** What stands for a call in its batch: its result, or the receipt of a background task. */
export const answerInBatch = ({ detail, answer }: Pick<Call, 'detail' | 'answer'>) =>
  detail.task ? receiptFor(detail.task) : answer;

export const isAnsweredInBatch = ({ stage, detail }: Call) => stage === 'finished' || detail.task !== undefined;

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

export function finishCall(draft: Draft, run: Run, call: Call, { outcome, output, value, clipped }: CallAnswer): void {
  moveCall(call, 'finished');
  settleCharges(draft, call);
  Object.assign(call, { answer: { outcome, output }, value, unclipped: clipped?.text });
  if (clipped) call.detail.isClipped = true;
  dropWaits(run, [call.id]);
  const ended = { toolCallId: call.id, tool: call.tool, outcome, output };
  const task = run.state.tasks?.find(({ callId }) => callId === call.id);
  if (task) task.hasEnded = true;
  draft.emit(run, task ? { type: 'task_end', taskId: task.id, ...ended } : { type: 'tool_end', ...ended });
}

/** The calls that a transition has given their results, without the whole ones, which may be large. */
export function callsEndedIn(draft: Draft): Call[] {
  const calls = draft.records('calls');
  const ended = calls.all.filter((call) => call.stage === 'finished' && calls.stored(call)?.stage !== 'finished');
  return ended.map(({ value, unclipped, ...call }) => call);
}

/** Whatever the call has sent to its service has arrived there by now. */
export function settleCharges(draft: Draft, { detail }: Call): void {
  if (detail.charges) correctCharges(draft, detail.charges, arrivedBy(detail.charges, draft.now));
  detail.charges = undefined;
}

/** Puts the results of a finished batch into the transcript, in call order. */
export function closeBatch(draft: Draft, run: Run, calls: Call[]): void {
  const content = calls.map((call): ToolResultPart => {
    const { id, tool, detail } = call;
    const answer = answerInBatch(call);
    if (!answer) throw new Error(`Call ${id} has no result.`);
    return { type: 'tool-result', toolCallId: detail.transcriptId, toolName: tool, output: answer.output };
  });
  const places = calls.flatMap(({ id, detail }, place) => (detail.isClipped && !detail.task ? [[place, id]] : []));
  const clipped = places.length > 0 ? Object.fromEntries(places) : undefined;
  appendEntries(draft, run, [{ kind: 'message', message: { role: 'tool', content }, clipped }]);
  enterPhase(run, { name: 'answered' });
}

/** The agent that takes over after a finished batch. */
export function handoffIn(calls: Call[]): string | undefined {
  return calls.find((call) => call.answer?.outcome === 'ok' && call.detail.handoff)?.detail.handoff;
}
