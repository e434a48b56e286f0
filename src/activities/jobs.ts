import type { Registered } from '../agent/registry.js';
import type { JobOutcome } from '../protocol/events.js';
import { toJson } from '../protocol/json.js';
import type { Model, ProviderErrorKind } from '../protocol/model.js';
import { quote } from '../protocol/text.js';
import { readPoll } from '../providers/deferred/poll-answer.js';
import { endJob, getJob, isOpen, type Job, saveJob } from '../store/jobs.js';
import type { Run } from '../store/run-state.js';
import type { JobAnswer } from '../store/tables.js';
import type { Tx } from '../store/tx.js';
import { type Attempt, describe } from './attempt.js';
import { identityOf, lenientIdentityOf } from './contexts.js';
import { untilAborted, within } from './racing.js';
import { modelOf, requestOf } from './step/model-request.js';
import { toolsOf } from './tool/lookup.js';

const POLL_TIMEOUT_MS = 5 * 60_000;
/** The next sweep repeats a failed cancel. After that the pause grows to this. */
const LONGEST_CANCEL_PAUSE_MS = 60 * 60_000;

/**
 * Ends a job that will never give an answer: one whose submission nobody is waiting for any more, and one that is past
 * its time, which is also cancelled.
 */
export async function checkOnJob(attempt: Attempt, id: string): Promise<Job> {
  await lookOneLastTime(attempt, id);
  const { job, hasExpired } = await attempt.write(async (tx, run) => {
    const job = await getJob(tx.db, id);
    const hasExpired = job.stage === 'running' && job.detail.expiresAt <= tx.now;
    if (job.stage === 'intended') await endJob(tx, run, job, 'unknown');
    if (hasExpired) {
      const error = 'The job timed out and was cancelled. Part of it may have been done.';
      await endJob(tx, run, job, 'expired', { error, kind: 'unavailable' });
    }
    return { job, hasExpired };
  });
  if (hasExpired) await cancelJob(attempt, job);
  return job;
}

/** A job may have finished in time without anybody seeing it: between two polls, or while no worker was up. */
async function lookOneLastTime(attempt: Attempt, id: string): Promise<void> {
  const { store, settings } = attempt.services;
  const job = await attempt.patiently(() => getJob(store.db, id));
  if (job.stage !== 'running' || !job.detail.polled || job.detail.expiresAt > Date.now()) return;
  await pollJob(attempt, await attempt.readRun(), job, settings.jobCancelTimeout).catch((error: unknown) => {
    attempt.signal.throwIfAborted();
    attempt.log.warn(`The last poll of job ${id} failed: ${describe(error)}`);
  });
}

/** Asks once how a running job is doing, and records its answer if it has one. Throws if the asking fails. */
export async function pollJob(attempt: Attempt, run: Run, job: Job, timeoutMs = POLL_TIMEOUT_MS): Promise<void> {
  const ask = (timeout: AbortSignal) => {
    const signal = AbortSignal.any([timeout, attempt.signal]);
    return untilAborted(signal, () => askAbout(attempt, run, job, signal));
  };
  const ended = await within(timeoutMs, ask);
  if (!ended) return;
  const record = async (tx: Tx, current: Run) => {
    const latest = await getJob(tx.db, job.id);
    if (isOpen(latest)) await endJob(tx, current, latest, ended.outcome, ended.answer);
  };
  await attempt.write(record, { informed: run.id });
}

interface Ended {
  outcome: JobOutcome;
  answer: JobAnswer;
}

const done = (answer: JobAnswer): Ended => ({ outcome: 'done', answer });
const failed = (error: unknown, kind?: ProviderErrorKind): Ended => ({
  outcome: 'failed',
  answer: { error: describe(error), kind },
});

async function askAbout(attempt: Attempt, run: Run, job: Job, abortSignal: AbortSignal): Promise<Ended | undefined> {
  const { agents, settings } = attempt.services;
  const { handle = null, tool } = job.detail;
  const agent = agents.get(job.detail.agent);
  const identity = await identityOf(run, agent, abortSignal);
  if (tool === undefined) {
    const request = await requestOf(
      agent,
      identity.context,
      askedModel(await modelOf(agent, identity.context), job),
      await toolsOf(agent),
    );
    const poll = readPoll(await adapterOf(agent).poll(handle, { request, abortSignal }), settings.limits);
    if (poll.state === 'pending') return undefined;
    if (poll.state === 'done') return done({ response: poll.response });
    // It may still be running, so it is cancelled as the run fails.
    if (poll.state === 'unreadable') return { ...failed(poll.message, 'rejected'), outcome: 'cancelled' };
    return failed(poll.message, poll.retryable ? 'unavailable' : rejectedUnless(poll.kind));
  }
  const poll = await (await jobOf(agent, tool)).poll?.(handle, identity);
  if (!poll?.done) return undefined;
  const { result, error }: { result?: unknown; error?: unknown } = poll;
  if (error !== undefined && error !== null) return failed(error);
  try {
    return done({ result: toJson(result, "The job's result", settings.limits) });
  } catch (error) {
    return failed(`The job is done, but its result cannot be used. too_large: ${describe(error)}`);
  }
}

/** The model that a job's request went to. `prepareStep` may have chosen it, or a deploy replaced it since. */
export function askedModel(current: Model, { detail: { modelId = current.modelId } }: Job): Model {
  return modelId === current.modelId ? current : Object.create(current, { modelId: { value: modelId } });
}

async function jobOf(agent: Registered, tool: string) {
  const job = (agent.tools.get(tool) ?? (await toolsOf(agent)).get(tool))?.job;
  if (!job) throw new Error(`Agent ${quote(agent.name)} no longer has a job tool ${quote(tool)}.`);
  return job;
}

function adapterOf({ deferred, name }: Registered) {
  if (!deferred) throw new Error(`Agent ${quote(name)} no longer has a deferred adapter.`);
  return deferred;
}

const rejectedUnless = <Kind extends string>(kind: Kind | undefined) =>
  kind === undefined || kind === 'unavailable' ? 'rejected' : kind;

/** Cancels a job remotely, once. If that fails, it is reported and left to the sweeper. Returns whether it worked. */
export async function cancelJob(attempt: Attempt, job: Job): Promise<boolean> {
  const { agents, settings } = attempt.services;
  const { handle = null, tool, cancelAttempts = 0 } = job.detail;
  const problem = await within(settings.jobCancelTimeout, async (abortSignal) => {
    const agent = agents.get(job.detail.agent);
    const owner = tool === undefined ? adapterOf(agent) : await jobOf(agent, tool);
    await owner.cancel(handle, await lenientIdentityOf(await attempt.readRun(), agent, abortSignal));
  }).catch((error: unknown) => `Job ${job.id} could not be cancelled, which will be tried again: ${describe(error)}`);

  if (problem) attempt.log.warn(problem);
  job.detail.cancelAttempts = cancelAttempts + 1;
  await attempt.write(async (tx, run) => {
    // The handle was all that its thread's deletion left of the job.
    if (!problem && run.state.erased) return void (await tx.db.deleteFrom('jobs').where('id', '=', job.id).execute());
    if (!problem) return saveJob(tx, job, { stage: 'cancelled', retryAt: null });
    const pause = Math.min((2 ** cancelAttempts - 1) * 1000, LONGEST_CANCEL_PAUSE_MS);
    await saveJob(tx, job, { retryAt: tx.now + pause });
    if (cancelAttempts === 0) tx.emit(run, { type: 'warning', code: 'job_cancel_failed', message: problem });
  });
  return !problem;
}
