import { giveUpCancel, recordCancel } from '../../domain/jobs.js';
import type { JobRecord } from '../../domain/records.js';
import { within } from '../../protocol/timers.js';
import type { Attempt } from '../runtime/attempt.js';
import { describe } from '../runtime/attempt.js';
import { lenientIdentityOf } from '../runtime/contexts.js';
import { countingFaults, endsInCrashLoop } from '../runtime/faults.js';
import { adapterOf, jobToolOf } from './owner.js';

/** Cancels a job remotely, once. If that fails, it is reported and left to the sweeper. Returns whether it worked. */
export async function cancelJob(attempt: Attempt, job: JobRecord): Promise<boolean> {
  const { agents, settings } = attempt.services;
  const { handle = null, tool } = job.detail;
  const problem = await within(settings.jobCancelTimeout, async (abortSignal) => {
    const agent = agents.get(job.detail.agent);
    const identity = await lenientIdentityOf(await attempt.readRun(), agent, abortSignal);
    const owner = tool === undefined ? adapterOf(agent) : await jobToolOf(agent, tool, identity);
    await owner.cancel(handle, identity);
    return undefined;
  }).catch((error: unknown) => `Job ${job.id} could not be cancelled, which will be tried again: ${describe(error)}`);

  if (problem) attempt.log.warn(problem);
  await attempt.write((draft, run) => recordCancel(draft, run, job, problem));
  return !problem;
}

/** For a cancel that is owed by settling or by the sweeper, and so is repeated if it kills its worker. */
export function cancelOwedJob(attempt: Attempt, job: JobRecord): Promise<boolean> {
  return countingFaults(attempt, `cancel ${job.id}`, () => cancelJob(attempt, job)).catch(async (error: unknown) => {
    if (!endsInCrashLoop(error)) throw error;
    attempt.log.error(`The cancel of job ${job.id} is given up. ${error.message}`);
    await attempt.write((draft, run) => giveUpCancel(draft, run, job.id, error.message));
    return false;
  });
}
