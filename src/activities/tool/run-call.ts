import { ReinsError } from '../../protocol/errors.js';
import type { CallResult } from '../../protocol/wire.js';
import { expireApprovals } from '../../store/approvals.js';
import { failure, outcomeUnknown } from '../../store/calls.js';
import { stopRun } from '../../store/stop.js';
import { type Attempt, Interrupted } from '../attempt.js';
import { checkResume, endingOf } from '../hooks.js';
import { untilAborted } from '../racing.js';
import { viewIn } from '../view.js';
import { CallRun } from './call-run.js';
import { followChild, startChild } from './child.js';
import { execute } from './execute.js';
import { followJob, startJob } from './job.js';
import { findUnleasedCall } from './lease.js';
import { checkCall } from './lookup.js';

const FINISHED: CallResult = { next: 'finished' };

/** Takes a call one stage further, from wherever its row says that it is. This is the only way that a tool runs. */
export async function runCall(attempt: Attempt, id: string): Promise<CallResult> {
  const { location } = attempt.services.store.database;
  try {
    const call = await findUnleasedCall(attempt, id);
    if (!call)
      throw new ReinsError('run_not_found', `Call ${id} is not in the store at ${location}. Do all workers share one?`);
    if (call.stage === 'finished') return FINISHED;
    if (call.epoch > attempt.epoch) throw new Interrupted('superseded');
    if (call.stage === 'gated') return await awaitApproval(attempt);
    const run = await attempt.readRun();
    if (run.ending && call.stage !== 'claimed') return FINISHED;
    return await advance(await CallRun.of(attempt, run, call));
  } catch (error) {
    if (error instanceof Interrupted && error.why === 'stopped') return FINISHED;
    const ending = endingOf(error);
    if (!ending) throw error;
    await attempt.write((tx, current) => stopRun(tx, current, ending));
    return FINISHED;
  }
}

async function awaitApproval(attempt: Attempt): Promise<CallResult> {
  return attempt.write(async (tx, run) => {
    await expireApprovals(tx, run);
    return run.ending ? FINISHED : { next: 'wait', view: await viewIn(attempt.services, tx, run) };
  });
}

async function advance(it: CallRun): Promise<CallResult> {
  const { attempt, call, run, agent } = it;
  if (call.stage === 'waiting') return call.detail.childId ? followChild(it) : followJob(it);

  const usable = await untilAborted(attempt.signal, () => checkCall(agent, call));
  if (call.attempts > 0) {
    const mayRepeat = usable.problem === undefined && usable.tool.idempotent && !run.ending;
    if (!mayRepeat || call.attempts > attempt.services.settings.toolRetries) {
      if (call.detail.jobId) return followJob(it);
      return it.finish(outcomeUnknown(call, 'The worker that ran this tool was lost.'));
    }
  }
  if (usable.problem !== undefined) return it.finish(failure('error', usable.problem));
  await checkResume(attempt, run, it.ctx);
  if (usable.tool.reins?.subAgent) return startChild(it, usable.tool.reins.subAgent.name, usable.input);
  return usable.tool.job ? startJob(it, usable) : execute(it, usable);
}
