import type { Finding } from '../protocol/effects.js';
import { findingOn, WORKER_LOST } from './call-answers.js';
import { moveCall } from './calls.js';
import { type Claimant, ownCall } from './claims.js';
import type { Draft } from './draft.js';
import { getJob } from './jobs.js';
import { recordLostCall } from './lost-calls.js';
import { askQuestion, closeQuestion, type QuestionRequest, questionId, questionOf } from './questions.js';
import type { Call, QuestionRecord } from './records.js';
import type { Run } from './run.js';

// An attempt that nobody saw finish leaves its call in doubt. The tool's `reconcile` can settle that, and so can a person.

/** The attempt has given its call up. Unless its tool `hasEnded`, its lease has to run out before anybody looks into it. */
export function leaveInDoubt(draft: Draft, claimant: Claimant, why: string, hasEnded: boolean): void {
  const call = ownCall(draft, claimant);
  if (call?.stage !== 'claimed' || call.detail.doubt) return;
  Object.assign(call.detail, { doubt: why, released: (call.detail.released ?? 0) + 1 });
  if (hasEnded) moveCall(call, 'ready');
}

/**
 * Shuts the earlier attempt out of the store, before anybody asks what it did. If its worker was only frozen, what it
 * has to say later no longer counts: it may be just that the outside system has refused it.
 */
export function takeOverDoubt(draft: Draft, run: Run, claimant: Claimant): Call | 'leased' | 'superseded' {
  const call = ownCall(draft, claimant);
  if (call?.stage === 'claimed') {
    if ((call.detail.leasedUntil ?? 0) > draft.now) return 'leased';
    if (!call.detail.doubt) recordLostCall(run, call);
    moveCall(call, 'ready');
  } else if (call?.stage !== 'ready') {
    return 'superseded';
  }
  call.epoch = Math.max(call.epoch, claimant.epoch);
  return call;
}

/** Records what `reconcile` has said of the call's last attempt. Returns the call, unless it has moved on. */
export function recordFinding(draft: Draft, claimant: Claimant, verdict: Finding['verdict']): Call | undefined {
  const call = ownCall(draft, claimant);
  if (call?.stage !== 'ready') return undefined;
  // The first word stands. It is asked again only for a result that was found and then lost with its worker.
  if (!findingOn(call)) call.detail.findings = [...(call.detail.findings ?? []), { attempt: call.attempts, verdict }];
  return call;
}

const only = (name: string, schema: object) => ({
  type: 'object',
  properties: { [name]: { ...schema } },
  required: [name],
  additionalProperties: false,
});
const OUTCOME_SCHEMA = { anyOf: [only('result', {}), only('runAgain', { const: true })] };

export function askAboutOutcome(
  draft: Draft,
  run: Run,
  claimant: Claimant,
  asking: Pick<QuestionRequest, 'expiresInMs' | 'notify'>,
): void {
  const call = ownCall(draft, claimant);
  if (call?.stage !== 'ready' || run.ending) return;
  const note = `${call.detail.doubt ?? WORKER_LOST} Find out whether the call took effect. If so, answer {"result": …} with its result. If not, answer {"runAgain": true}.`;
  askQuestion(draft, run, call, { ...asking, schema: OUTCOME_SCHEMA, note });
}

/** A job's handle or its result has come after all, which settles the doubt better than a person could. */
export function dropQuestionAboutJob(draft: Draft, run: Run, jobId: string): void {
  const { stage, callId } = getJob(draft, jobId);
  const call = stage === 'intended' && callId !== null ? draft.find('calls', { id: callId }) : undefined;
  const question = call?.stage === 'waiting' ? questionOf(draft, run, call) : undefined;
  if (!call || !question) return;
  if (question.status === 'pending') closeQuestion(draft, question, 'withdrawn');
  call.detail.question = undefined;
}

/** Notes what a person has said of the call's last attempt, and for `run_again` lets the call be claimed once more. */
export function recordPersonsFinding(
  draft: Draft,
  claimant: Claimant,
  question: QuestionRecord,
  verdict: 'done' | 'run_again',
): void {
  const call = ownCall(draft, claimant);
  if (call?.detail.question !== question.number || findingOn(call)?.question) return;
  const finding = { attempt: call.attempts, verdict, question: questionId(question), by: question.detail.by };
  call.detail.findings = [...(call.detail.findings ?? []), finding];
  if (verdict === 'done') return;
  call.detail.question = undefined;
  moveCall(call, 'ready');
}
