import type { CallOutcome, ToolOutput } from '../protocol/events.js';
import type { Json } from '../protocol/json.js';
import { clip } from '../protocol/text.js';
import type { Call } from './records.js';

// What the model is told about a call that has no result of its own.

export interface CallAnswer {
  outcome: CallOutcome;
  output: ToolOutput;
  /** The whole result, where `output` does not hold it. */
  value?: Json;
  /** Set if `output` is clipped. It has the whole text, unless `value` gives that. */
  clipped?: { text?: string };
}

export const TASK_CANCELLED = 'The task was cancelled.';

export const WORKER_LOST = 'The worker that ran this tool was lost.';
export const cancelledPartWay = () => failure('cancelled', `${TASK_CANCELLED} Part of it may have been done.`);

export const success = (text: string): CallAnswer => ({ outcome: 'ok', output: { type: 'text', value: text } });

export const receiptFor = (task: string) =>
  success(`Started as background task ${task}. Go on with other work, or finish: its result will come in a message.`);

export function failure(outcome: Exclude<CallOutcome, 'ok'>, text: string): CallAnswer {
  return { outcome, output: { type: 'error-text', value: text } };
}

export function denied(why: string | undefined): CallAnswer {
  const reason = `The call was denied and did not run. ${why ?? ''}`.trim();
  return { outcome: 'denied', output: { type: 'execution-denied', reason } };
}

export function outcomeUnknown({ detail }: Call, what: string): CallAnswer {
  const progress =
    detail.progress === undefined ? '' : ` Its last progress: ${clip(JSON.stringify(detail.progress), 4000)}`;
  return failure(
    'unknown',
    `${what} Its outcome is unknown: it may or may not have taken effect, so check before you repeat it.${progress}`,
  );
}

/** The latest word on one of the call's attempts, by default its last. */
export const findingOn = ({ attempts, detail }: Call, nth = attempts) =>
  detail.findings?.findLast(({ attempt }) => attempt === nth);

/** No attempt has taken effect. `reconcile` speaks of one attempt, and a person of all so far. */
export function isUndone(call: Call, nth = call.attempts): boolean {
  const { verdict } = findingOn(call, nth) ?? {};
  return verdict === 'run_again' || (verdict === 'not_done' && (nth === 1 || isUndone(call, nth - 1)));
}

/** An attempt has no result, and nobody has said what it did. A result that was found and not recorded counts too. */
export function isInDoubt(call: Call): boolean {
  if (call.attempts === 0 || (call.stage !== 'claimed' && call.stage !== 'ready')) return false;
  return (findingOn(call)?.verdict ?? 'done') === 'done';
}

/** `reconcile` can speak only of an attempt that was made by code which had it, and so left what it looks for. */
export const awaitsReconcile = (call: Call | undefined) => call?.detail.reconciles === true && isInDoubt(call);

/** For a call that was attempted, has no result, and is not attempted again. */
export function givenUp(call: Call, what: string, ifUndone: 'error' | 'cancelled' = 'cancelled'): CallAnswer {
  return isUndone(call) ? failure(ifUndone, `${what} It did not take effect.`) : outcomeUnknown(call, what);
}

export function answerAtStop(call: Call): CallAnswer {
  if (call.stage === 'waiting') {
    return failure('cancelled', 'The run stopped, and this work was cancelled. Part of it may have been done.');
  }
  if (call.attempts > 0) return givenUp(call, 'The run stopped before the tool finished.');
  return failure('cancelled', 'The call was cancelled: the run stopped before it started.');
}
