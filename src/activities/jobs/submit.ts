import { dropQuestionAboutJob } from '../../domain/doubts.js';
import type { Transition } from '../../domain/draft.js';
import { recordHandle } from '../../domain/jobs.js';
import { toJson } from '../../protocol/json.js';
import type { Attempt } from '../runtime/attempt.js';
import type { Effect } from '../runtime/effect.js';
import { runEffect } from '../runtime/effect.js';
import { cancelJob } from './cancel.js';

export interface Submission {
  /** Makes the job at its provider. */
  start(signal: AbortSignal): unknown;
  timeoutMs: number;
  /** What else to write with the handle. */
  onHandle?: Transition;
}

/**
 * Submits a job whose intent is recorded, for a job tool or a deferred request. An abort does not reach `start` during
 * the grace time, because a submission that is cut short can leave a job that nobody has a handle to. It has ended as
 * `threw` only if `start` itself did: after any other failure the job may exist, and it counts as `abandoned`.
 */
export async function submitJob(attempt: Attempt, id: string, submission: Submission): Promise<Effect<void>> {
  const { limits } = attempt.services.settings;
  const { start, timeoutMs, onHandle } = submission;
  let isStarted = false;
  // The handle is recorded as part of the effect, so also when it comes after everyone has stopped waiting for it.
  const submit = async (signal: AbortSignal) => {
    const returned = await start(signal);
    isStarted = true;
    const handle = toJson(returned, "A job's handle", limits);
    const job = await attempt.write((draft, run) => {
      dropQuestionAboutJob(draft, run, id);
      onHandle?.(draft, run);
      return recordHandle(draft, run, id, handle);
    });
    if (job.stage === 'cancelling') await cancelJob(attempt, job);
  };
  const effect = await runEffect(attempt, submit, { shielded: true, timeoutMs });
  return effect.ended === 'threw' && isStarted ? { ended: 'abandoned' } : effect;
}
