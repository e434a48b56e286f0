import { toJson } from '../protocol/json.js';
import { quote } from '../protocol/text.js';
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

/** Asks once how a running job is doing, and records its answer if it has one. Throws if the asking fails. */
export async function pollJob(attempt: Attempt, run: Run, job: Job): Promise<void> {
  const ask = (timeout: AbortSignal) => {
    const signal = AbortSignal.any([timeout, attempt.signal]);
    return untilAborted(signal, () => askAbout(attempt, run, job, signal));
  };
  const answer = await within(POLL_TIMEOUT_MS, ask);
  if (!answer) return;
  const record = async (tx: Tx, current: Run) => {
    const latest = await getJob(tx.db, job.id);
    if (isOpen(latest)) await endJob(tx, current, latest, 'error' in answer ? 'failed' : 'done', answer);
  };
  await attempt.write(record, { informed: run.id });
}

async function askAbout(
  attempt: Attempt,
  run: Run,
  job: Job,
  abortSignal: AbortSignal,
): Promise<JobAnswer | undefined> {
  const { agents, settings } = attempt.services;
  const { handle = null, tool } = job.detail;
  const agent = agents.get(job.detail.agent);
  const identity = await identityOf(run, agent, abortSignal);
  if (tool === undefined) {
    if (!agent.deferred) throw new Error(`Agent ${quote(agent.name)} no longer has a deferred adapter.`);
    const request = await requestOf(
      agent,
      identity.context,
      await modelOf(agent, identity.context),
      await toolsOf(agent),
    );
    const poll = await agent.deferred.poll(handle, { request, abortSignal });
    if (poll.state === 'pending') return undefined;
    if (poll.state === 'done') return { response: poll.response };
    return { error: describe(poll.message), kind: poll.retryable ? 'unavailable' : rejectedUnless(poll.kind) };
  }
  const poll = await agent.tools.get(tool)?.job?.poll?.(handle, identity);
  if (!poll?.done) return undefined;
  if ('error' in poll) return { error: describe(poll.error) };
  try {
    return { result: toJson(poll.result, "The job's result", settings.limits) };
  } catch (error) {
    return { error: `The job is done, but its result cannot be used. too_large: ${describe(error)}` };
  }
}

const rejectedUnless = <Kind extends string>(kind: Kind | undefined) =>
  kind === undefined || kind === 'unavailable' ? 'rejected' : kind;

/** Cancels a job remotely, once. If that fails, it is reported and left to the sweeper. Returns whether it worked. */
export async function cancelJob(attempt: Attempt, job: Job): Promise<boolean> {
  const { agents, settings } = attempt.services;
  const { handle = null, tool, cancelAttempts = 0 } = job.detail;
  const problem = await within(settings.jobCancelTimeout, async (abortSignal) => {
    const agent = agents.get(job.detail.agent);
    const owner = tool === undefined ? agent.deferred : agent.tools.get(tool)?.job;
    if (!owner) throw new Error(`Agent ${quote(agent.name)} no longer has the code that cancels it.`);
    await owner.cancel(handle, await lenientIdentityOf(await attempt.readRun(), agent, abortSignal));
  }).catch((error: unknown) => `Job ${job.id} could not be cancelled, which will be tried again: ${describe(error)}`);

  if (problem) attempt.log.warn(problem, { runId: job.runId });
  job.detail.cancelAttempts = cancelAttempts + 1;
  await attempt.write(async (tx, run) => {
    if (!problem) return saveJob(tx, job, { stage: 'cancelled', retryAt: null });
    const pause = Math.min((2 ** cancelAttempts - 1) * 1000, LONGEST_CANCEL_PAUSE_MS);
    await saveJob(tx, job, { retryAt: tx.now + pause });
    if (cancelAttempts === 0) tx.emit(run, { type: 'warning', code: 'job_cancel_failed', message: problem });
  });
  return !problem;
}
