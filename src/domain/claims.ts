import type { Json } from '../protocol/json.js';
import { toMessages } from '../protocol/messages.js';
import type { RunError } from '../protocol/run.js';
import type { DataPart } from '../protocol/ui.js';
import { createRun } from './admission.js';
import type { CallAnswer } from './call-answers.js';
import { findingOn } from './call-answers.js';
import { finishCall, moveCall, settleCharges, taskOwnersOver } from './calls.js';
import type { Draft } from './draft.js';
import { derivedId } from './ids.js';
import { getJob, intendJob } from './jobs.js';
import { clearTool, recordLostCall } from './lost-calls.js';
import { failOrHold } from './pausing.js';
import type { Call, JobRecord } from './records.js';
import type { Run } from './run.js';
import { enforceDeadline, failRun } from './stop.js';
import { holdIfPaused } from './waits/pause.js';
import type { HeldCall } from './waits/wait.js';

/** Why an attempt may not go on: its run has an ending, or another attempt has taken over. */
export type Refusal = 'stopped' | 'superseded';

/** An attempt at a call. */
export interface Claimant {
  epoch: number;
  /** The call as the attempt last saw it. */
  seen: Pick<Call, 'id' | 'epoch' | 'attempts'>;
}

/** The call, if it is unfinished and nobody else has claimed it since the attempt looked. */
export function ownCall(draft: Draft, { epoch, seen }: Claimant): Call | undefined {
  const call = draft.find('calls', { id: seen.id });
  // An attempt that has taken the call over keeps its epoch as it claims it, so the epoch alone does not show the claim.
  const isOwn = call?.epoch === epoch || (call?.epoch === seen.epoch && call.attempts === seen.attempts);
  return isOwn && call.stage !== 'finished' ? call : undefined;
}

/** Whether an earlier attempt still shows that it is at work on the call. */
export function isLeasedToAnother(call: Call, epoch: number, now: number): boolean {
  return call.stage === 'claimed' && call.epoch < epoch && (call.detail.leasedUntil ?? 0) > now;
}

/** A call that has been claimed once may have taken effect. It gets another attempt only if that is known to be safe. */
export function mayAttempt(call: Call, { idempotent, retries }: { idempotent?: boolean; retries: number }): boolean {
  const { verdict } = findingOn(call) ?? {};
  if (call.attempts === 0 || verdict === 'run_again') return true;
  return (Boolean(idempotent) || verdict === 'not_done') && call.attempts <= retries;
}

export const heldAs = ({ id, tool, detail }: Call): HeldCall => ({ id, tool, agent: detail.agent });

/** Parks a call if a pause is over it. One that is still claimed by a lost attempt is no longer at work. */
export function holdCall(draft: Draft, run: Run, call: Call): boolean {
  const isHeld = holdIfPaused(draft, run, heldAs(call));
  if (isHeld && call.stage === 'claimed') moveCall(call, 'ready');
  return isHeld;
}

/** Fences out earlier attempts that have yet to claim the call, before this one runs any hook. Returns the call. */
export function takeOverCall(draft: Draft, id: string, epoch: number): Call | undefined {
  const call = draft.find('calls', { id });
  if (call?.stage === 'ready') call.epoch = Math.max(call.epoch, epoch);
  return call;
}

/** Fails or pauses the run for what went wrong with a call. Returns false, and does neither, if the attempt has been replaced. */
export function failRunForCall(draft: Draft, run: Run, id: string, epoch: number, error: RunError): boolean {
  const call = draft.find('calls', { id });
  if (call?.stage === 'finished') return true;
  if (!call || call.epoch > epoch) return false;
  const isUnclaimed = call.stage === 'ready' || (call.stage === 'claimed' && call.epoch < epoch);
  if (isUnclaimed) failOrHold(draft, run, error, heldAs(call));
  else failRun(draft, run, error);
  if (!run.ending) holdCall(draft, run, call);
  return true;
}

/** Records that the effect is about to happen, in the transaction that finds that the run has neither stopped nor paused. */
export function claimCall(draft: Draft, run: Run, claimant: Claimant, leaseMs: number): Call | Refusal | 'held' {
  const call = ownCall(draft, claimant);
  enforceDeadline(draft, run);
  if (run.ending) return 'stopped';
  if (!call) return 'superseded';
  // Either this claim is a repeat whose answer was lost, or an earlier attempt has recorded a job or a child meanwhile.
  if (call.stage === 'waiting') return call.epoch === claimant.epoch ? call : 'superseded';
  // The next attempt says what came of a cancelled task.
  if (call.detail.isCancelled) return 'superseded';
  const isRepeat = call.attempts > claimant.seen.attempts;
  if (!isRepeat && holdCall(draft, run, call)) return 'held';
  moveCall(call, 'claimed');
  call.detail.startedAt ??= draft.now;
  Object.assign(call.detail, { doubt: undefined, reconciles: undefined });
  call.epoch = claimant.epoch;
  call.attempts = claimant.seen.attempts + 1;
  call.detail.leasedUntil = draft.now + leaseMs;
  return call;
}

/** From now on an attempt that is cut short is looked into, even by a run that is stopping. */
export function noteReconciles(call: Call): void {
  call.detail.reconciles = true;
}

/** Returns false if the attempt no longer holds the claim. */
export function renewClaim(draft: Draft, claimant: Claimant, leaseMs: number): boolean {
  const call = ownCall(draft, claimant);
  if (call?.stage !== 'claimed') return false;
  call.detail.leasedUntil = draft.now + leaseMs;
  return true;
}

/** Lets the next attempt at an idempotent tool begin without waiting for the lease. */
export function releaseClaim(draft: Draft, claimant: Claimant): void {
  const call = ownCall(draft, claimant);
  if (call?.stage !== 'claimed') return;
  moveCall(call, 'ready');
  call.detail.released = (call.detail.released ?? 0) + 1;
}

export function recordProgress(draft: Draft, run: Run, claimant: Claimant, progressId: string, progress: Json): void {
  const call = ownCall(draft, claimant);
  if (!call || call.detail.progressId === progressId) return;
  Object.assign(call.detail, { progress, progressId });
  draft.emit(run, { type: 'tool_progress', toolCallId: call.id, progress });
}

export function recordData(draft: Draft, run: Run, claimant: Claimant, progressId: string, part: DataPart): void {
  const call = ownCall(draft, claimant);
  if (!call || call.detail.progressId === progressId) return;
  call.detail.progressId = progressId;
  const root = draft.root(run);
  if (!part.transient) root.state.dataAfter ??= root.cursor;
  draft.emit(run, { type: 'tool_data', toolCallId: call.id, part });
}

/** Returns whether the call has a result now: this one, or one that came first. */
export function recordResult(draft: Draft, run: Run, claimant: Claimant, answer: CallAnswer): boolean {
  const call = ownCall(draft, claimant);
  if (call?.stage === 'claimed' && call.epoch === claimant.epoch) clearTool(run, call.tool);
  else if (call?.stage === 'claimed') recordLostCall(run, call);
  // A frozen worker has come back with the result, after its call was parked for another attempt.
  if (call && run.state.waits[call.id]) draft.signal(run, 'wake');
  if (call) finishCall(draft, run, call, answer);
  return draft.find('calls', { id: claimant.seen.id })?.stage === 'finished';
}

/** The call's job has a handle, and no attempt has to stay with it. */
export function leaveCallToJob(draft: Draft, claimant: Claimant): void {
  const call = ownCall(draft, claimant);
  if (!call) return;
  moveCall(call, 'waiting');
  settleCharges(draft, call);
  clearTool(draft.run(call.runId), call.tool);
}

/** The job of a claimed call. An idempotent start is repeated with the token that the first one may have handed out. */
export function jobForCall(draft: Draft, run: Run, call: Call, detail: JobRecord['detail']): JobRecord {
  if (call.detail.jobId) {
    const earlier = getJob(draft, call.detail.jobId);
    // A start that is known to have made no job has used none of its time.
    if (earlier.stage === 'intended' && call.detail.findings) earlier.detail.expiresAt = detail.expiresAt;
    return earlier;
  }
  const job = intendJob(draft, run, call.id, detail);
  call.detail.jobId = job.id;
  return job;
}

/** The child run of a claimed call. Its id comes from the call's, so there is only ever one. */
export function childForCall(draft: Draft, parent: Run, call: Call, agent: string, input: string): Run {
  const id = derivedId('run', call.id);
  moveCall(call, 'waiting');
  call.detail.childId = id;
  const { tenant, taskQueue, spec, mutex } = parent;
  const extra = { callId: call.id, taskOwners: taskOwnersOver(parent, call) };
  const task = { request: { agent, context: spec.context }, messages: toMessages(input), extra };
  const admission = { id, kind: 'agent', tenant, thread: id, taskQueue, parent, ...task } as const;
  return draft.find('runs', { id }) ?? createRun(draft, mutex, admission);
}
