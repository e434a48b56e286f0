import { ReinsError } from '../protocol/errors.js';
import type { Limits } from '../protocol/limits.js';
import { toMessages } from '../protocol/messages.js';
import { parse } from '../protocol/parse.js';
import { abortSchema, decisionSchema, messageSignalSchema } from '../protocol/request.js';
import type { Ending } from '../protocol/run.js';
import type { Activities, ControlSignal, RawPayload, View } from '../protocol/wire.js';
import { decide } from '../store/approvals.js';
import { derivedId } from '../store/ids.js';
import { findItem, sendToRun } from '../store/inbox.js';
import { takeLocks } from '../store/locks.js';
import { claimMemo, storeMemo } from '../store/memos.js';
import type { Run } from '../store/run-state.js';
import { stopRun } from '../store/stop.js';
import type { Tx, Write } from '../store/tx.js';
import type { Attempt } from './attempt.js';
import { viewIn } from './view.js';

type Signal = Parameters<Activities['reinsSignal']>[0];

export function decodePayload(payload: RawPayload): unknown {
  if (payload === 'none') return undefined;
  if (payload === null)
    throw new ReinsError('invalid_input', 'The payload has to be one value, encoded as json/plain.');
  try {
    return payload.json.trim() ? JSON.parse(payload.json) : undefined;
  } catch {
    throw new ReinsError('invalid_input', 'The payload is not JSON. Text needs double quotes around it.');
  }
}

/** A write that the workflow asked for. Its view tells the workflow what came of it. */
function writeAndView(attempt: Attempt, write: Write): Promise<View> {
  const work = async (tx: Tx, run: Run) => {
    await write(tx, run);
    return viewIn(attempt.services, tx, run);
  };
  return attempt.write(work, { informed: attempt.runId });
}

export function refresh(attempt: Attempt): Promise<View> {
  return writeAndView(attempt, async (tx, run) => {
    if (run.closedAt === null) run.state.execution = attempt.info.workflowExecution?.runId;
    await takeLocks(tx, run);
  });
}

export function recordEnding(attempt: Attempt, ending: Ending): Promise<View> {
  return writeAndView(attempt, (tx, run) => stopRun(tx, run, ending));
}

/** Makes the write that a client would have made. A signal that makes no sense is reported, and changes nothing else. */
export function applySignal(attempt: Attempt, signal: Signal): Promise<View> {
  return writeAndView(attempt, async (tx, run) => {
    const id = derivedId('item', run.id, signal.key, signal.payload);
    // A refusal stands when its signal is applied again: after a Reset, an early "a1" would find a request to approve.
    const refusal = `refused ${id}`;
    if ((await claimMemo(tx, run, refusal)).state === 'stored') return;
    try {
      await apply(tx, run, id, signal, attempt.services.settings.limits);
    } catch (error) {
      if (!(error instanceof ReinsError)) throw error;
      if (run.closedAt !== null) return;
      await storeMemo(tx, run, refusal, true);
      const message = `${error.code}: ${error.message}`;
      run.state.lastRefusedSignal = { signal: signal.name, message, at: new Date(tx.now).toISOString() };
      tx.emit(run, { type: 'warning', code: 'signal_refused', message: `Signal "${signal.name}": ${message}` });
    }
  });
}

/** The field that a payload stands for when it is bare text. */
const SHORTHAND: Record<ControlSignal, string> = {
  abort: 'reason',
  steer: 'text',
  followUp: 'text',
  approve: 'id',
  deny: 'id',
};

async function apply(tx: Tx, run: Run, id: string, { name, payload }: Signal, limits: Limits): Promise<void> {
  const decoded = decodePayload(payload) ?? {};
  const value = typeof decoded === 'string' ? { [SHORTHAND[name]]: decoded } : decoded;
  switch (name) {
    case 'abort':
      return stopRun(tx, run, { status: 'aborted', ...parse(abortSchema, value, 'The payload', limits) });
    case 'steer':
    case 'followUp': {
      const messages = toMessages(parse(messageSignalSchema, value, 'The payload', limits).text);
      if (!(await findItem(tx.db, id))) await sendToRun(tx, run, { id, kind: name, messages }, limits);
      return;
    }
    case 'approve':
    case 'deny': {
      const decision = parse(decisionSchema, value, 'The payload', limits);
      const outcome = await decide(tx, run, name === 'approve' ? 'approved' : 'denied', decision, id);
      if (outcome instanceof ReinsError) throw outcome;
    }
  }
}
