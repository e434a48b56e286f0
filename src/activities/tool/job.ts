import { toMs } from '../../protocol/duration.js';
import { toJson } from '../../protocol/json.js';
import type { CallResult } from '../../protocol/wire.js';
import { failure, outcomeUnknown, saveCall } from '../../store/calls.js';
import { endJob, getJob, intendJob, isAnswered, recordHandle } from '../../store/jobs.js';
import { cancelJob, checkOnJob } from '../jobs.js';
import type { CallRun } from './call-run.js';
import { afterFailure } from './execute.js';
import { checkCall, type Usable } from './lookup.js';

export async function startJob(it: CallRun, usable: Usable): Promise<CallResult> {
  const { attempt, agent } = it;
  const { settings, store } = attempt.services;
  const { tool, input } = usable;
  const timeoutMs = toMs(tool.job?.timeout ?? tool.timeout ?? settings.jobTimeout, 'timeout');

  const job = await it.claim(async (tx, run, call) => {
    // An idempotent start is repeated with the token that the first one may have handed out.
    if (call.detail.jobId) return getJob(tx.db, call.detail.jobId);
    const detail = {
      agent: agent.name,
      tool: call.tool,
      expiresAt: tx.now + timeoutMs,
      polled: Boolean(tool.job?.poll),
    };
    const intended = await intendJob(tx, run, call.id, detail);
    call.detail.jobId = intended.id;
    return intended;
  });
  if (job.stage !== 'intended') return followJob(it);

  let isStarted = false;
  // The handle is recorded as part of the effect, so also when it comes after everyone has stopped waiting for it.
  const start = async (signal: AbortSignal) => {
    const started = await tool.job?.start(input, Object.assign(it.toolContext(signal), { jobToken: job.token }));
    isStarted = true;
    const handle = toJson(started, "A job's handle", settings.limits);
    const recorded = await attempt.write(async (tx, run) => {
      const call = await it.mine(tx);
      if (call) await saveCall(tx, call, 'waiting');
      return recordHandle(tx, run, job.id, handle);
    });
    if (recorded.stage === 'cancelling') await cancelJob(attempt, recorded);
  };
  const effect = await it.perform(start, { shielded: true, timeoutMs });
  if (effect.ended === 'returned') return it.park();
  if (effect.ended !== 'threw' || isStarted || attempt.interruption === 'shutdown') return followJob(it);
  // A completion from outside was accepted, so it counts for more than the throw.
  if (isAnswered(await attempt.patiently(() => getJob(store.db, job.id)))) return followJob(it);

  const result = await afterFailure(it, usable, effect);
  if (result.next !== 'finished') return result;
  await attempt.write(async (tx, run) => {
    const current = await getJob(tx.db, job.id);
    if (current.stage === 'intended') await endJob(tx, run, current, 'failed');
  });
  return result;
}

/** Gives the call its result if its job has ended, and otherwise parks it again. */
export async function followJob(it: CallRun): Promise<CallResult> {
  const { call } = it;
  const job = await checkOnJob(it.attempt, call.detail.jobId ?? '');
  if (job.stage === 'running') {
    await it.update((tx, _run, current) => saveCall(tx, current, 'waiting'));
    return it.park();
  }
  const { answer } = job;
  if (!answer) return it.finish(outcomeUnknown(call, "The job's start was cut short before it gave a handle."));
  if (!isAnswered(job) && 'error' in answer) return it.finish(failure('error', answer.error));
  const usable = await checkCall(it.agent, call);
  const input = usable.problem === undefined ? usable.input : call.detail.input;
  return it.answer(
    it.agent.tools.get(call.tool),
    input,
    'error' in answer ? answer : { result: 'result' in answer && answer.result },
  );
}
