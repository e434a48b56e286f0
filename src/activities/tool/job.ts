import { failure, outcomeUnknown } from '../../domain/call-answers.js';
import { leaveCallToJob } from '../../domain/claims.js';
import { isAnswered } from '../../domain/jobs.js';
import { quote } from '../../protocol/text.js';
import { within } from '../../protocol/timers.js';
import type { CallResult } from '../../protocol/wire.js';
import { checkOnJob } from '../jobs/poll.js';
import { passOnDuringDeploy } from '../runtime/pass-on.js';
import type { CallAttempt } from './call-attempt.js';
import { checkCall } from './lookup.js';

/** Gives the call its result if its job has ended, and otherwise parks it again. */
export async function followJob(call: CallAttempt): Promise<CallResult> {
  const { record, attempt, agent } = call;
  const job = await checkOnJob(attempt, record.detail.jobId ?? '');
  if (job.stage === 'running') return call.park((draft) => leaveCallToJob(draft, call.claimant));
  const { answer } = job;
  if (!answer) return call.finish(outcomeUnknown(record, "The job's start was cut short before it gave a handle."));
  if (!isAnswered(job) && 'error' in answer) return call.finish(failure('error', answer.error));
  // A tool source may never answer, and the arguments are needed only for `toModelOutput`.
  const usable = await within(attempt.services.settings.abortGrace, () => checkCall(agent, record, call.ctx)).catch(
    () => undefined,
  );
  if (usable?.problem !== undefined && usable.isMissing) passOnDuringDeploy(attempt, `tool ${quote(record.tool)}`);
  const input = usable && usable.problem === undefined ? usable.input : record.detail.input;
  const produced = 'error' in answer ? answer : { result: 'result' in answer && answer.result };
  return call.finishWith(agent.tools.get(record.tool), input, produced);
}
