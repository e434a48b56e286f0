import { isKeyUnavailable, ReinsError } from '../protocol/errors.js';
import type { Limits } from '../protocol/limits.js';
import { toMessages } from '../protocol/messages.js';
import { parse } from '../protocol/parse.js';
import { answerSchema } from '../protocol/question.js';
import { abortSchema, decisionSchema, messageSignalSchema, resumeSchema } from '../protocol/request.js';
import type { RunError } from '../protocol/run.js';
import type { Activities, ControlSignal, RawPayload } from '../protocol/wire.js';
import { decideApproval } from './decisions.js';
import type { Draft } from './draft.js';
import { derivedId } from './ids.js';
import { claimMemo, storeMemo } from './memos.js';
import { pauseRun, resumeRun } from './pausing.js';
import { answerQuestion } from './questions.js';
import type { Run } from './run.js';
import { sendToRun } from './sending.js';
import { stopRun } from './stop.js';

export type Signal = Parameters<Activities['reinsSignal']>[0];

export function decodePayload(payload: RawPayload): unknown {
  if (payload === 'none') return undefined;
  if (payload === null) {
    throw new ReinsError('invalid_input', 'The payload has to be one value, encoded as json/plain.');
  }
  try {
    return payload.json.trim() ? JSON.parse(payload.json) : undefined;
  } catch {
    throw new ReinsError('invalid_input', 'The payload is not JSON. Text needs double quotes around it.');
  }
}

const idOf = (run: Run, { key, payload }: Signal) => derivedId('item', run.id, key, payload);

/** Whether another execution of the run's workflow has had a signal with this key and payload. */
export function isKeyOfEarlierExecution(draft: Draft, run: Run, signal: Signal, execution: string): boolean {
  const first = claimMemo(draft, run, `arrived ${idOf(run, signal)}`);
  return first.state === 'stored' && first.result !== execution;
}

/** Makes the change that a client would have made. A signal that makes no sense is reported, and changes nothing else. */
export function applySignal(draft: Draft, run: Run, signal: Signal, limits: Limits, execution = ''): void {
  const id = idOf(run, signal);
  // A refusal stands when its signal is applied again: after a Reset, an early "a1" would find a request to approve.
  if (claimMemo(draft, run, `refused ${id}`).state === 'stored') return;
  // These two undo each other, so a repeat of one could undo what a client has done since.
  const isToggle = signal.name === 'pause' || signal.name === 'resume';
  if (isToggle && claimMemo(draft, run, `arrived ${id}`).state === 'stored') return;
  if (run.closedAt === null) storeMemo(draft, run, `arrived ${id}`, execution);
  try {
    apply(draft, run, id, signal, limits);
  } catch (error) {
    if (!(error instanceof ReinsError) || isKeyUnavailable(error)) throw error;
    refuseSignal(draft, run, signal, error);
  }
}

export function refuseSignal(draft: Draft, run: Run, signal: Signal, error: RunError): void {
  if (run.closedAt !== null) return;
  storeMemo(draft, run, `refused ${idOf(run, signal)}`, true);
  const message = `${error.code}: ${error.message}`;
  run.state.lastRefusedSignal = { signal: signal.name, message, at: new Date(draft.now).toISOString() };
  draft.emit(run, { type: 'warning', code: 'signal_refused', message: `Signal "${signal.name}": ${message}` });
}

/** The field that a payload stands for when it is bare text. */
const SHORTHAND: Record<ControlSignal, string> = {
  abort: 'reason',
  pause: 'reason',
  resume: 'reason',
  steer: 'text',
  followUp: 'text',
  approve: 'id',
  deny: 'id',
  answer: 'id',
};

function apply(draft: Draft, run: Run, id: string, { name, payload }: Signal, limits: Limits): void {
  const decoded = decodePayload(payload) ?? {};
  const value = typeof decoded === 'string' ? { [SHORTHAND[name]]: decoded } : decoded;
  switch (name) {
    case 'abort':
      stopRun(draft, run, { status: 'aborted', ...parse(abortSchema, value, 'The payload', limits) });
      return;
    case 'pause':
      pauseRun(draft, run, parse(abortSchema, value, 'The payload', limits));
      return;
    case 'resume':
      resumeRun(draft, run, parse(resumeSchema, value, 'The payload', limits));
      return;
    case 'steer':
    case 'followUp': {
      const messages = toMessages(parse(messageSignalSchema, value, 'The payload', limits).text);
      if (!draft.find('inbox', { id })) sendToRun(draft, run, { id, kind: name, messages }, limits);
      return;
    }
    case 'answer': {
      const outcome = answerQuestion(draft, run, parse(answerSchema, value, 'The payload', limits), id);
      if (outcome instanceof ReinsError) throw outcome;
      return;
    }
    case 'approve':
    case 'deny': {
      const decision = parse(decisionSchema, value, 'The payload', limits);
      const outcome = decideApproval(draft, run, name === 'approve' ? 'approved' : 'denied', decision, id);
      if (outcome instanceof ReinsError) throw outcome;
    }
  }
}
