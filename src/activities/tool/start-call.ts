import { isSwitchedOff } from '../../agent/active-tools.js';
import { isQuestion } from '../../agent/define-tool.js';
import { awaitsReconcile, denied, failure, givenUp, TASK_CANCELLED, WORKER_LOST } from '../../domain/call-answers.js';
import { jobForCall, leaveCallToJob, mayAttempt, releaseClaim } from '../../domain/claims.js';
import { abandonSubmission, getJob, isAnswered } from '../../domain/jobs.js';
import { toMs } from '../../protocol/duration.js';
import { untilAborted } from '../../protocol/timers.js';
import type { CallResult } from '../../protocol/wire.js';
import { submitJob } from '../jobs/submit.js';
import { describe } from '../runtime/attempt.js';
import { backoff } from '../runtime/backoff.js';
import type { Effect } from '../runtime/effect.js';
import { isolatingSuspectTool } from '../runtime/faults.js';
import { callUser, checkResume } from '../runtime/hooks.js';
import { deniedNow } from './approval-rule.js';
import { startBuiltIn } from './built-in.js';
import type { CallAttempt } from './call-attempt.js';
import { startChild } from './child.js';
import { aiSdkOptions, executeTool } from './execute.js';
import { followJob } from './job.js';
import type { Usable } from './lookup.js';
import { checkOfferedCall } from './lookup.js';
import { startQuestion } from './question.js';
import { settleDoubt, settlesDoubt } from './reconcile.js';
import { startTask } from './task.js';

/** Checks a call against the code that is deployed now. Then it claims the call, runs it, and records what came of it. */
export async function startCall(call: CallAttempt): Promise<CallResult> {
  const { attempt, run } = call;
  if (call.record.detail.isCancelled && !awaitsReconcile(call.record)) return doNotRepeat(call, TASK_CANCELLED);
  const usable = await untilAborted(attempt.signal, () => checkOfferedCall(attempt, call.agent, call.record, call.ctx));
  if (call.record.attempts > 0 && usable.problem === undefined && settlesDoubt(usable.tool)) {
    const settled = await settleDoubt(call, usable);
    if (settled) return settled;
  }
  const { record } = call;
  if (record.detail.isCancelled) return doNotRepeat(call, TASK_CANCELLED);
  const idempotent = usable.problem === undefined && usable.tool.idempotent && !run.ending;
  if (!mayAttempt(record, { idempotent, retries: attempt.services.settings.toolRetries })) {
    return doNotRepeat(call, record.detail.doubt ?? WORKER_LOST);
  }
  if (usable.problem !== undefined) return call.finish(failure('error', usable.problem));
  if (await callUser(attempt, 'agent_error', 'activeTools', () => isSwitchedOff(call.agent, record.tool, call.ctx))) {
    const text = 'The tool has been switched off.';
    return record.attempts > 0 ? doNotRepeat(call, text) : call.finish(failure('error', `${text} It did not run.`));
  }
  const denial = await deniedNow(call, usable);
  if (denial) {
    return record.attempts > 0
      ? doNotRepeat(call, 'The tool may no longer be run.')
      : call.finish(denied(denial.reason));
  }
  await checkResume(attempt, run, call.ctx, () => call.holdIfPaused());
  const { reins, job, background, taskQueue } = usable.tool;
  if (background && !record.detail.task && record.attempts === 0) return startTask(attempt, call.claimant, taskQueue);
  if (reins?.builtIn) return startBuiltIn(call, reins.builtIn, usable, (bound) => runTool(call, bound));
  if (isQuestion(usable.tool)) return startQuestion(call, usable);
  if (reins?.subAgent) return startChild(call, reins.subAgent.name, usable);
  return isolatingSuspectTool(attempt, run, record, () => (job ? startJob(call, usable) : runTool(call, usable)));
}

/** An earlier attempt claimed the call. If that was to start a job, the job may yet say what came of it. */
function doNotRepeat(call: CallAttempt, why: string): Promise<CallResult> {
  const { jobId, isCancelled } = call.record.detail;
  return jobId ? followJob(call) : call.finish(givenUp(call.record, why, isCancelled ? 'cancelled' : 'error'));
}

async function runTool(call: CallAttempt, usable: Usable): Promise<CallResult> {
  const { tool, input } = usable;
  const extras = tool.reins ? undefined : await aiSdkOptions(call, tool);
  if (extras?.problem) return call.finishWith(tool, input, { error: extras.problem });
  await call.claim(tool, () => {});
  return runClaimedTool(call, usable, extras);
}

export async function runClaimedTool(call: CallAttempt, usable: Usable, extras?: object): Promise<CallResult> {
  const { tool, input } = usable;
  const timeoutMs =
    tool.timeout === undefined ? call.attempt.services.settings.toolTimeout : toMs(tool.timeout, 'timeout');
  const releaseLease = call.holdLease();
  try {
    // Run.
    const effect = await executeTool(call, usable, extras, timeoutMs);
    // Record.
    if (effect.ended === 'returned') return await call.finishWith(tool, input, { result: effect.value });
    if (effect.ended !== 'timed out') return await recordToolFailure(call, usable, effect);
    const why = `The tool timed out after ${timeoutMs} ms.`;
    return await (settlesDoubt(tool) ? call.leaveInDoubt(why) : call.finishAsUnknown(why));
  } finally {
    releaseLease();
  }
}

async function startJob(call: CallAttempt, usable: Usable): Promise<CallResult> {
  const { attempt, agent } = call;
  const { tool, input } = usable;
  const { settings, telemetry } = attempt.services;
  const timeoutMs = toMs(tool.job?.timeout ?? tool.timeout ?? settings.jobTimeout, 'timeout');
  const detail = { agent: agent.name, tool: call.record.tool, polled: Boolean(tool.job?.poll) };

  // Claim.
  const { id, token, stage } = await call.claim(tool, (draft, run, record) =>
    jobForCall(draft, run, record, { ...detail, expiresAt: draft.now + timeoutMs }),
  );
  const releaseLease = call.holdLease();
  try {
    if (stage !== 'intended') return await followJob(call);
    // Run.
    const submitted = await telemetry.toolCall(call.run, call.record, () =>
      submitJob(attempt, id, {
        start: (signal) => tool.job?.start(input, Object.assign(call.toolContext(signal), { jobToken: token })),
        onHandle: (draft) => leaveCallToJob(draft, call.claimant),
        timeoutMs,
      }),
    );
    // Record.
    if (submitted.ended === 'returned') return await call.park();
    if (submitted.ended !== 'threw' || attempt.interruption === 'shutdown') {
      const why = "The job's start was cut short before it gave a handle.";
      return await (settlesDoubt(tool) ? call.leaveInDoubt(why) : followJob(call));
    }
    // A completion from outside was accepted, so it counts for more than the throw.
    if (await attempt.read((draft) => isAnswered(getJob(draft, id)))) return await followJob(call);
    const result = await recordToolFailure(call, usable, submitted);
    if (result.next === 'finished') await attempt.write((draft, run) => abandonSubmission(draft, run, id, 'failed'));
    return result;
  } finally {
    releaseLease();
  }
}

/** For a tool or a job's start that threw, or was given up on. */
async function recordToolFailure(
  call: CallAttempt,
  { tool, input }: Usable,
  effect: Effect<unknown>,
): Promise<CallResult> {
  const { attempt, record } = call;
  const { settings } = attempt.services;
  const { interruption } = attempt;
  const error = effect.ended === 'threw' ? effect.error : undefined;
  const stop = interruption === 'cancelled' ? 'The task was cancelled' : 'The run stopped';
  const wasCutShort = interruption === 'shutdown' || interruption === 'superseded';
  const isRetryable = wasCutShort || (!interruption && (error as { isRetryable?: unknown })?.isRetryable === true);
  if (isRetryable && mayAttempt(record, { idempotent: tool.idempotent, retries: settings.toolRetries })) {
    await attempt.write((draft) => releaseClaim(draft, call.claimant));
    return { next: 'retry', afterMs: wasCutShort ? 1 : backoff(record.attempts, settings) };
  }
  const why = wasCutShort ? WORKER_LOST : `${stop} before the tool finished.`;
  // What a tool throws when it is interrupted says nothing of whether its request got through.
  if (tool.reconcile ? interruption : wasCutShort && settlesDoubt(tool)) {
    return call.leaveInDoubt(why, { hasEnded: effect.ended === 'threw' });
  }
  if (effect.ended === 'threw' && !wasCutShort) {
    const prefix = interruption ? `${stop} while the tool was running. ` : '';
    return call.finishWith(tool, input, { error: prefix + describe(error) });
  }
  return call.finishAsUnknown(why);
}
