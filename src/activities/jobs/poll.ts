import { modelOf } from '../../agent/models.js';
import type { Transition } from '../../domain/draft.js';
import { abandonSubmission, endJob, getJob, isOpen, waitKeyOf } from '../../domain/jobs.js';
import type { JobAnswer, JobRecord } from '../../domain/records.js';
import type { Run } from '../../domain/run.js';
import { expireWait } from '../../domain/waits/kinds.js';
import type { JobOutcome } from '../../protocol/events.js';
import { toJson } from '../../protocol/json.js';
import type { Model, ProviderErrorKind } from '../../protocol/model.js';
import { untilAborted, within } from '../../protocol/timers.js';
import { readPoll } from '../../providers/deferred/poll-answer.js';
import { type Attempt, describe } from '../runtime/attempt.js';
import { identityOf } from '../runtime/contexts.js';
import { requestOf } from '../step/model-request.js';
import { toolsOf } from '../tool/lookup.js';
import { cancelJob } from './cancel.js';
import { adapterOf, jobToolOf } from './owner.js';

const POLL_TIMEOUT_MS = 5 * 60_000;

/**
 * Ends a job that will never give an answer: one whose submission nobody is waiting for any more, and one that is past
 * its time, which is also cancelled.
 */
export async function checkOnJob(attempt: Attempt, id: string): Promise<JobRecord> {
  await lookOneLastTime(attempt, id);
  const { job, hasExpired } = await attempt.write((draft, run) => {
    abandonSubmission(draft, run, id, 'unknown');
    const job = getJob(draft, id);
    if (job.stage !== 'running') return { job, hasExpired: false };
    expireWait(draft, run, waitKeyOf(job));
    return { job, hasExpired: !isOpen(job) };
  });
  if (hasExpired) await cancelJob(attempt, job);
  return job;
}

/** A job may have finished in time without anybody seeing it: between two polls, or while no worker was up. */
async function lookOneLastTime(attempt: Attempt, id: string): Promise<void> {
  const { settings } = attempt.services;
  const job = await attempt.read((draft) => getJob(draft, id));
  if (job.stage !== 'running' || !job.detail.polled || job.detail.expiresAt > Date.now()) return;
  await pollJob(attempt, await attempt.readRun(), job, settings.jobCancelTimeout).catch((error: unknown) => {
    attempt.signal.throwIfAborted();
    attempt.log.warn(`The last poll of job ${id} failed: ${describe(error)}`);
  });
}

/** Asks once how a running job is doing, and records its answer if it has one. Throws if the asking fails. */
export async function pollJob(attempt: Attempt, run: Run, job: JobRecord, timeoutMs = POLL_TIMEOUT_MS): Promise<void> {
  const ask = (timeout: AbortSignal) => {
    const signal = AbortSignal.any([timeout, attempt.signal]);
    return untilAborted(signal, () => askAbout(attempt, run, job, signal));
  };
  const ended = await within(timeoutMs, ask);
  if (!ended) return;
  const record: Transition = (draft, current) =>
    endJob(draft, current, getJob(draft, job.id), ended.outcome, ended.answer);
  await attempt.write(record, { skipSignalFor: attempt.workflowId });
}

interface Ended {
  outcome: JobOutcome;
  answer: JobAnswer;
}

const done = (answer: JobAnswer): Ended => ({ outcome: 'done', answer });
const failed = (error: unknown, kind?: ProviderErrorKind, mayBlameContent?: boolean): Ended => ({
  outcome: 'failed',
  answer: { error: describe(error), kind, mayBlameContent },
});

async function askAbout(
  attempt: Attempt,
  run: Run,
  job: JobRecord,
  abortSignal: AbortSignal,
): Promise<Ended | undefined> {
  const { agents, settings } = attempt.services;
  const { handle = null, tool } = job.detail;
  const agent = agents.get(job.detail.agent);
  const identity = await identityOf(run, agent, abortSignal);
  if (tool === undefined) {
    const request = await requestOf(
      agent,
      identity,
      askedModel(await modelOf(agent, identity), job),
      await toolsOf(agent, identity),
    );
    const poll = readPoll(await adapterOf(agent).poll(handle, { request, abortSignal }), settings.limits);
    if (poll.state === 'pending') return undefined;
    if (poll.state === 'done') return done({ response: poll.response });
    // It may still be running, so it is cancelled as the run fails.
    if (poll.state === 'unreadable') return { ...failed(poll.message, 'rejected'), outcome: 'cancelled' };
    return failed(poll.message, poll.retryable ? 'unavailable' : rejectedUnless(poll.kind), poll.mayBlameContent);
  }
  const poll = await (await jobToolOf(agent, tool, identity)).poll?.(handle, identity);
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
export function askedModel(current: Model, { detail: { modelId = current.modelId } }: JobRecord): Model {
  return modelId === current.modelId ? current : Object.create(current, { modelId: { value: modelId } });
}

const rejectedUnless = <Kind extends string>(kind: Kind | undefined) =>
  kind === undefined || kind === 'unavailable' ? 'rejected' : kind;
