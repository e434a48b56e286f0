import { randomBytes } from 'node:crypto';
import type { Selectable } from 'kysely';
import { ReinsError } from '../protocol/errors.js';
import type { JobOutcome } from '../protocol/events.js';
import type { Json } from '../protocol/json.js';
import { quote } from '../protocol/text.js';
import { STEP } from '../protocol/wire.js';
import { randomId } from './ids.js';
import { endWait, type Run } from './run-state.js';
import type { JobAnswer, JobDetail, Tables } from './tables.js';
import type { Db, Tx } from './tx.js';

export type Job = Selectable<Tables['jobs']>;

/** How long whoever owes a cancel or a late cleanup has before the sweeper takes it over. */
export const HANDOVER_MS = 60_000;

/** The key of the wait that a job parks its run on. */
export const keyOf = (job: Job) => job.callId ?? STEP;

export function getJob(db: Db, id: string): Promise<Job> {
  return db.selectFrom('jobs').selectAll().where('id', '=', id).executeTakeFirstOrThrow();
}

export async function jobWithToken(db: Db, tenant: string, token: string): Promise<Pick<Job, 'id' | 'runId'>> {
  const jobs = db.selectFrom('jobs').select(['id', 'runId']).where('tenant', '=', tenant);
  const job = await jobs.where('token', '=', token).executeTakeFirst();
  if (job) return job;
  throw new ReinsError('job_not_found', 'No job has this token. Check the token, the tenant and the store.');
}

export function jobsOf(db: Db, run: Run, stages: Job['stage'][]): Promise<Job[]> {
  return db.selectFrom('jobs').selectAll().where('runId', '=', run.id).where('stage', 'in', stages).execute();
}

export async function saveJob(tx: Tx, job: Job, change: Partial<Pick<Job, 'stage' | 'answer' | 'retryAt'>>) {
  const { stage, retryAt, detail, answer } = Object.assign(job, change);
  await tx.db
    .updateTable('jobs')
    .set({ stage, retryAt, detail: JSON.stringify(detail), answer: answer && JSON.stringify(answer) })
    .where('id', '=', job.id)
    .execute();
}

/** Written before the submission, so that a crash in between leaves a trace. */
export async function intendJob(tx: Tx, run: Run, callId: string | null, detail: JobDetail): Promise<Job> {
  const { tenant, taskQueue } = run;
  const ids = { id: randomId('job'), runId: run.id, callId, token: randomBytes(24).toString('base64url') };
  const job = { ...ids, tenant, taskQueue, stage: 'intended', detail, answer: null, retryAt: null } as const;
  await tx.db
    .insertInto('jobs')
    .values({ ...job, detail: JSON.stringify(detail) })
    .execute();
  tx.emit(run, { type: 'job_start', jobId: job.id, toolCallId: callId ?? undefined });
  return job;
}

/** Any attempt may record a handle, however late. A job that comes back as `cancelling` is the caller's to cancel. */
export async function recordHandle(tx: Tx, run: Run, id: string, handle: Json): Promise<Job> {
  const job = await getJob(tx.db, id);
  job.detail.handle = handle;
  // A job fails without an answer when a later attempt's start throws.
  const isGivenUp = job.stage === 'unknown' || (job.stage === 'failed' && !job.answer);
  if (isGivenUp) await saveJob(tx, job, { stage: 'cancelling', retryAt: tx.now + HANDOVER_MS });
  if (job.stage === 'intended') {
    await saveJob(tx, job, { stage: 'running' });
    run.state.jobs++;
    run.state.waits[keyOf(job)] = { until: job.detail.expiresAt, poll: job.detail.polled ? 'job' : undefined };
  }
  return job;
}

const STAGES = {
  done: 'done',
  failed: 'failed',
  expired: 'cancelling',
  cancelled: 'cancelling',
  unknown: 'unknown',
} as const;

/** Ends the run's interest in an open job. An expired or cancelled job still has to be cancelled remotely. */
export async function endJob(tx: Tx, run: Run, job: Job, outcome: JobOutcome, answer?: JobAnswer): Promise<void> {
  if (job.stage === 'running') {
    run.state.jobs--;
    endWait(run, keyOf(job));
    if (!run.ending) tx.signal(run, 'wake');
  }
  const retryAt = outcome === 'expired' ? tx.now + HANDOVER_MS : null;
  await saveJob(tx, job, { stage: STAGES[outcome], answer: answer ?? null, retryAt });
  if (outcome === 'unknown') {
    const what = job.detail.tool ? `tool ${quote(job.detail.tool)}` : `agent ${quote(job.detail.agent)}'s model`;
    const message = `Job ${job.id} of ${what} was being submitted, and its handle never arrived. It may be running.`;
    tx.emit(run, { type: 'warning', code: 'possible_orphan', message });
  }
  tx.emit(run, { type: 'job_end', jobId: job.id, outcome });
}

/** The job itself said how it ended. */
export const isAnswered = ({ stage, answer }: Job) => (stage === 'done' || stage === 'failed') && answer !== null;

export const isOpen = ({ stage }: Job) => stage === 'intended' || stage === 'running';
