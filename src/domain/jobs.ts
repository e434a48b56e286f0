import { randomBytes } from 'node:crypto';
import { ReinsError } from '../protocol/errors.js';
import type { JobOutcome } from '../protocol/events.js';
import type { Json } from '../protocol/json.js';
import { quote } from '../protocol/text.js';
import { STEP } from '../protocol/wire.js';
import { isUndone } from './call-answers.js';
import type { Draft } from './draft.js';
import { assertMayFollow } from './phases.js';
import type { JobAnswer, JobRecord } from './records.js';
import type { Run } from './run.js';
import { park, wake } from './waits/parking.js';

/** How long whoever owes a cancel or a late cleanup has before the sweeper takes it over. */
export const HANDOVER_MS = 60_000;
/** The next sweep repeats a failed cancel. After that the pause grows to this. */
const LONGEST_CANCEL_PAUSE_MS = 60 * 60_000;

/** Which stages may follow each. A job that was given up is cancelled if its handle still arrives. */
export const nextJobStages: Record<JobRecord['stage'], JobRecord['stage'][]> = {
  intended: ['running', 'done', 'failed', 'unknown', 'cancelling'],
  running: ['done', 'failed', 'cancelling'],
  done: [],
  failed: ['cancelling'],
  unknown: ['cancelling'],
  cancelling: ['cancelled', 'unknown'],
  cancelled: [],
};

function moveJob(job: JobRecord, stage: JobRecord['stage'], retryAt: number | null = null): void {
  assertMayFollow('A job', nextJobStages, job.stage, stage);
  Object.assign(job, { stage, retryAt });
}

/** The key of the wait that a job parks its run on. */
export const waitKeyOf = (job: JobRecord) => job.callId ?? STEP;

/** The job itself said how it ended. */
export const isAnswered = ({ stage, answer }: JobRecord) => (stage === 'done' || stage === 'failed') && answer !== null;

export const isOpen = ({ stage }: JobRecord) => stage === 'intended' || stage === 'running';

export function getJob(draft: Draft, id: string): JobRecord {
  const job = draft.find('jobs', { id });
  if (!job) throw new Error(`Job ${id} is not in the store.`);
  return job;
}

/** The jobs that may be running at their provider. */
export function unsettledJobs(draft: Draft, run: Run): JobRecord[] {
  return draft.select('jobs', { runId: run.id, stage: ['intended', 'running', 'cancelling'] });
}

export function runningJobFor(draft: Draft, run: Run, key: string): JobRecord | undefined {
  return unsettledJobs(draft, run).find((job) => job.stage === 'running' && waitKeyOf(job) === key);
}

/** Written before the submission, so that a crash in between leaves a trace. */
export function intendJob(draft: Draft, run: Run, callId: string | null, detail: JobRecord['detail']): JobRecord {
  const { tenant, taskQueue } = run;
  const ids = { id: draft.newId('job'), runId: run.id, callId, token: randomBytes(24).toString('base64url') };
  const job: JobRecord = { ...ids, tenant, taskQueue, stage: 'intended', detail, answer: null, retryAt: null };
  draft.records('jobs').add(job);
  draft.emit(run, { type: 'job_start', jobId: job.id, toolCallId: callId ?? undefined });
  return job;
}

/** Any attempt may record a handle, however late. A job that comes back as `cancelling` is the caller's to cancel. */
export function recordHandle(draft: Draft, run: Run, id: string, handle: Json): JobRecord {
  const job = getJob(draft, id);
  job.detail.handle = handle;
  // A job fails without an answer when a later attempt's start throws.
  const isGivenUp = job.stage === 'unknown' || (job.stage === 'failed' && !job.answer);
  if (isGivenUp) moveJob(job, 'cancelling', draft.now + HANDOVER_MS);
  if (job.stage === 'intended') {
    moveJob(job, 'running');
    run.state.jobs++;
    park(run, waitKeyOf(job), {
      kind: 'job',
      until: job.detail.expiresAt,
      poll: job.detail.polled ? 'job' : undefined,
    });
  }
  return job;
}

const STAGE_AFTER: Record<JobOutcome, JobRecord['stage']> = {
  done: 'done',
  failed: 'failed',
  expired: 'cancelling',
  cancelled: 'cancelling',
  unknown: 'unknown',
};

/** Ends the run's interest in a job, if that is still open. An expired or cancelled one has yet to be cancelled remotely. */
export function endJob(draft: Draft, run: Run, job: JobRecord, outcome: JobOutcome, answer?: JobAnswer): void {
  if (!isOpen(job)) return;
  if (job.stage === 'running') {
    run.state.jobs--;
    wake(run, waitKeyOf(job));
    if (!run.ending) draft.signal(run, 'wake');
  }
  moveJob(job, STAGE_AFTER[outcome], outcome === 'expired' ? draft.now + HANDOVER_MS : null);
  job.answer = answer ?? null;
  if (outcome === 'unknown') {
    const what = job.detail.tool ? `tool ${quote(job.detail.tool)}` : `agent ${quote(job.detail.agent)}'s model`;
    const message = `Job ${job.id} of ${what} was being submitted, and its handle never arrived. It may be running.`;
    draft.emit(run, { type: 'warning', code: 'possible_orphan', message });
  }
  draft.emit(run, { type: 'job_end', jobId: job.id, outcome });
}

/** Nobody waits for the job's handle any more. `failed` says that the provider is known to have made no job. */
export function abandonSubmission(draft: Draft, run: Run, id: string, outcome: 'failed' | 'unknown'): void {
  const job = getJob(draft, id);
  if (job.stage !== 'intended') return;
  const call = job.callId === null ? undefined : draft.find('calls', { id: job.callId });
  endJob(draft, run, job, call && isUndone(call) ? 'failed' : outcome);
}

/** A completion from outside. Returns false if the job had its answer already. Throws `job_closed`. */
export function answerJob(draft: Draft, run: Run, id: string, answer: JobAnswer): boolean {
  const job = getJob(draft, id);
  if (isAnswered(job)) return false;
  if (!isOpen(job)) throw new ReinsError('job_closed', `Job ${id} was cancelled or given up, and takes no result.`);
  endJob(draft, run, job, 'error' in answer ? 'failed' : 'done', answer);
  return true;
}

/** Nobody will try to cancel the job again. */
export function giveUpCancel(draft: Draft, run: Run, id: string, why: string): void {
  const job = draft.find('jobs', { id });
  if (job?.stage !== 'cancelling') return;
  moveJob(job, 'unknown');
  const message = `Job ${id} could not be cancelled, and may be running. ${why}`;
  draft.emit(run, { type: 'warning', code: 'possible_orphan', message });
}

/** Records a try at cancelling a job remotely. With a `problem`, the sweeper tries again. */
export function recordCancel(draft: Draft, run: Run, seen: JobRecord, problem?: string): void {
  const job = draft.find('jobs', { id: seen.id });
  const { cancelAttempts = 0 } = seen.detail;
  if (job?.stage !== 'cancelling') return;
  const isFirst = job.detail.cancelAttempts === undefined;
  job.detail.cancelAttempts = cancelAttempts + 1;
  if (problem) {
    job.retryAt = draft.now + Math.min((2 ** cancelAttempts - 1) * 1000, LONGEST_CANCEL_PAUSE_MS);
    if (isFirst) draft.emit(run, { type: 'warning', code: 'job_cancel_failed', message: problem });
  } else if (run.state.erased) {
    // The handle was all that its thread's deletion left of the job.
    draft.records('jobs').remove(job);
  } else {
    moveJob(job, 'cancelled');
  }
}
