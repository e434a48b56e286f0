import { toMs } from '../../protocol/duration.js';
import { toJson } from '../../protocol/json.js';
import type { CallResult } from '../../protocol/wire.js';
import { type Call, failure, outcomeUnknown, saveCall } from '../../store/calls.js';
import { endJob, getJob, intendJob, isAnswered, type Job, recordHandle } from '../../store/jobs.js';
import type { Run } from '../../store/run-state.js';
import type { Tx } from '../../store/tx.js';
import { cancelJob, checkOnJob } from '../jobs.js';
import { within } from '../racing.js';
import type { CallRun } from './call-run.js';
import { afterFailure } from './execute.js';
import { withLease } from './lease.js';
import { checkCall, type Usable } from './lookup.js';

export async function startJob(it: CallRun, usable: Usable): Promise<CallResult> {
  const { agent } = it;
  const { tool } = usable;
  const { settings } = it.attempt.services;
  const timeoutMs = toMs(tool.job?.timeout ?? tool.timeout ?? settings.jobTimeout, 'timeout');

  const intend = async (tx: Tx, run: Run, call: Call) => {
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
  };
  return withLease(it, intend, (job) =>
    job.stage === 'intended' ? submit(it, usable, job, timeoutMs) : followJob(it),
  );
}

async function submit(it: CallRun, usable: Usable, job: Job, timeoutMs: number): Promise<CallResult> {
  const { attempt } = it;
  const { settings, store } = attempt.services;
  const { tool, input } = usable;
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
  // A tool source may never answer, and the arguments are needed only for `toModelOutput`.
  const { abortGrace } = it.attempt.services.settings;
  const usable = await within(abortGrace, () => checkCall(it.agent, call)).catch(() => undefined);
  const input = usable && usable.problem === undefined ? usable.input : call.detail.input;
  return it.answer(
    it.agent.tools.get(call.tool),
    input,
    'error' in answer ? answer : { result: 'result' in answer && answer.result },
  );
}
