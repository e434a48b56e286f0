import type { AgentTool } from '../../agent/agent-options.js';
import {
  awaitsReconcile,
  findingOn,
  isUndone,
  outcomeUnknown,
  success,
  WORKER_LOST,
} from '../../domain/call-answers.js';
import { leaveCallToJob, mayAttempt } from '../../domain/claims.js';
import { askAboutOutcome, recordFinding, recordPersonsFinding, takeOverDoubt } from '../../domain/doubts.js';
import { abandonSubmission, getJob, recordHandle } from '../../domain/jobs.js';
import type { Call, JobRecord, QuestionRecord } from '../../domain/records.js';
import type { Run } from '../../domain/run.js';
import { toMs } from '../../protocol/duration.js';
import { type Json, toJson } from '../../protocol/json.js';
import { quote } from '../../protocol/text.js';
import type { CallResult } from '../../protocol/wire.js';
import { excludeOlderReleases, WAITS } from '../../store/migrate.js';
import { type Attempt, describe, Interrupted } from '../runtime/attempt.js';
import { runEffect } from '../runtime/effect.js';
import { questionListeners } from '../runtime/hooks.js';
import { awaitLease, leaseMsOf } from '../runtime/lease.js';
import { CallAttempt } from './call-attempt.js';
import { followJob } from './job.js';
import { lookUpForResult, type Usable } from './lookup.js';

const RECONCILE_WITHIN_MS = 30_000;
const LOOK_AGAIN: CallResult = { next: 'retry', afterMs: 1 };

export const settlesDoubt = ({ reconcile, onUnknown }: AgentTool) => Boolean(reconcile) || onUnknown === 'ask';

/**
 * Finds out what came of an earlier attempt, from the tool and then from a person. Returns nothing if the call is to be
 * run again, or to be given up: its record then says which.
 */
export async function settleDoubt(call: CallAttempt, usable: Usable): Promise<CallResult | undefined> {
  const { attempt, agent } = call;
  const { tool } = usable;
  const job = await jobOf(call);
  if (job && job.stage !== 'intended') return followJob(call);
  if (!(await takeOver(call))) return LOOK_AGAIN;
  const settled = tool.reconcile && awaitsReconcile(call.record) ? await reconcile(call, usable, job) : undefined;
  if (settled) return settled;

  const { record, run } = call;
  const rules = { idempotent: tool.idempotent, retries: attempt.services.settings.toolRetries };
  if (tool.onUnknown !== 'ask' || run.ending || record.detail.isCancelled) return undefined;
  if (isUndone(record) || mayAttempt(record, rules)) return undefined;
  const timeout = tool.approvalTimeout ?? agent.approvalTimeout;
  const expiresInMs = timeout === undefined ? undefined : toMs(timeout, 'approvalTimeout');
  await attempt.retryStoreOutage(() => excludeOlderReleases(attempt.services.store.database, WAITS));
  return call.park((draft, own) =>
    askAboutOutcome(draft, own, call.claimant, { expiresInMs, notify: questionListeners(attempt, draft.lineage(own)) }),
  );
}

/** For a run that is settling, so that its transcript has the truth, and a job that is found can be cancelled. */
export async function reconcileAtStop(attempt: Attempt, run: Run, id: string): Promise<void> {
  // A tool that was given up a moment ago has one lease left. One that goes on renewing it is left in doubt.
  const giveUpAt = Date.now() + 2 * leaseMsOf(attempt);
  const isLeased = (record?: Call) =>
    record?.stage === 'claimed' && (record.detail.leasedUntil ?? 0) > Date.now() && Date.now() < giveUpAt;
  const record = await awaitLease(attempt, () => attempt.read((draft) => draft.find('calls', { id })), isLeased);
  if (!record || !awaitsReconcile(record)) return;
  const call = await CallAttempt.of(attempt, run, record);
  const { tool, input } = await lookUpForResult(attempt, call.agent, record, call.ctx);
  const job = await jobOf(call);
  // A tool with a task queue of its own may reach its service only from there.
  if (!tool?.reconcile || tool.taskQueue || (job && job.stage !== 'intended')) return;
  if (await takeOver(call)) await reconcile(call, { tool, input }, job);
}

async function jobOf({ attempt, record }: CallAttempt): Promise<JobRecord | undefined> {
  const { jobId } = record.detail;
  return jobId === undefined ? undefined : attempt.read((draft) => getJob(draft, jobId));
}

/** Returns false if the earlier attempt has shown that it is alive after all. */
async function takeOver(call: CallAttempt): Promise<boolean> {
  const taken = await call.attempt.write((draft, run) => takeOverDoubt(draft, run, call.claimant));
  if (taken === 'superseded') throw new Interrupted(taken);
  if (taken !== 'leased') call.record = taken;
  return taken !== 'leased';
}

/** Asks the tool, and records what it says. Returns nothing unless the attempt took effect. */
async function reconcile(call: CallAttempt, { tool, input }: Usable, job?: JobRecord): Promise<CallResult | undefined> {
  const { attempt } = call;
  const ask = async (signal: AbortSignal) => {
    const found = await tool.reconcile?.(input, Object.assign(call.toolContext(signal), { jobToken: job?.token }));
    if (found?.done !== true) return { verdict: found?.done === false ? 'not_done' : 'unknown' } as const;
    const handle = job && toJson(found.result, "A job's handle", attempt.services.settings.limits);
    return { verdict: 'done', result: found.result, handle } as const;
  };
  const asked = await runEffect(attempt, ask, { timeoutMs: RECONCILE_WITHIN_MS });
  // It was not let finish, so the next attempt, or settling, asks again.
  if (asked.ended !== 'returned') attempt.signal.throwIfAborted();
  const { verdict, result, handle } = asked.ended === 'returned' ? asked.value : ({ verdict: 'unknown' } as const);
  const problem =
    asked.ended === 'threw' ? `threw: ${describe(asked.error)}` : asked.ended === 'timed out' && 'timed out.';

  const record = await attempt.write((draft, run) => {
    const isFirst = awaitsReconcile(draft.find('calls', { id: call.record.id }));
    const noted = recordFinding(draft, call.claimant, verdict);
    if (noted && problem && isFirst) {
      draft.emit(run, {
        type: 'warning',
        code: 'hook_failed',
        message: `reconcile of tool ${quote(noted.tool)} ${problem}`,
      });
    }
    if (noted && job && handle !== undefined) {
      leaveCallToJob(draft, call.claimant);
      recordHandle(draft, run, job.id, handle);
    }
    return noted;
  });
  if (job && verdict === 'done') return call.park();
  if (!record) throw new Interrupted('superseded');
  call.record = record;
  if (verdict === 'done') return call.finishWith(tool, input, { result });
  return findingOn(record)?.verdict === 'done'
    ? call.finish(success('The call took effect, but its result was lost.'))
    : undefined;
}

/** A person has answered the question about a call's outcome. */
export async function followFinding(call: CallAttempt, question: QuestionRecord): Promise<CallResult> {
  const { attempt, agent, record, claimant } = call;
  const { value, error } = question.detail;
  const { result, runAgain } = (value ?? {}) as { result?: Json; runAgain?: true };
  await attempt.write((draft, run) => {
    if (error === undefined) recordPersonsFinding(draft, claimant, question, runAgain ? 'run_again' : 'done');
    if (!runAgain && record.detail.jobId) abandonSubmission(draft, run, record.detail.jobId, 'unknown');
  });
  if (runAgain) return LOOK_AGAIN;
  if (error !== undefined) {
    return call.finish(
      outcomeUnknown(record, `${record.detail.doubt ?? WORKER_LOST} A person was asked, and said: ${error}`),
    );
  }
  const { tool, input } = await lookUpForResult(attempt, agent, record, call.ctx);
  return call.finishWith(tool, input, { result });
}
