import { cancelledPartWay, failure, givenUp } from '../../domain/call-answers.js';
import { leaveCallToJob } from '../../domain/claims.js';
import { isAnswered } from '../../domain/jobs.js';
import type { CallResult } from '../../protocol/wire.js';
import { cancelJob } from '../jobs/cancel.js';
import { checkOnJob } from '../jobs/poll.js';

import type { CallAttempt } from './call-attempt.js';
import { lookUpForResult } from './lookup.js';

/** Gives the call its result if its job has ended, and otherwise parks it again. */
export async function followJob(call: CallAttempt): Promise<CallResult> {
  const { record, attempt, agent } = call;
  const job = await checkOnJob(attempt, record.detail.jobId ?? '');
  if (job.stage === 'running') return call.park((draft) => leaveCallToJob(draft, call.claimant));
  const { answer } = job;
  if (!answer && record.detail.task && (job.stage === 'cancelling' || job.stage === 'cancelled')) {
    // One that has a time for its next try is the sweeper's.
    if (job.stage === 'cancelling' && job.retryAt === null) await cancelJob(attempt, job);
    return call.finish(cancelledPartWay());
  }
  if (!answer)
    return call.finish(
      givenUp(
        record,
        "The job's start was cut short before it gave a handle.",
        record.detail.isCancelled ? 'cancelled' : 'error',
      ),
    );
  if (!isAnswered(job) && 'error' in answer) return call.finish(failure('error', answer.error));
  const { tool, input } = await lookUpForResult(attempt, agent, record, call.ctx);
  const produced = 'error' in answer ? answer : { result: 'result' in answer && answer.result };
  return call.finishWith(tool, input, produced);
}
