import { taskOwnersOver } from '../../domain/calls.js';
import { failRunForCall, isLeasedToAnother, takeOverCall } from '../../domain/claims.js';
import type { Draft } from '../../domain/draft.js';
import type { Call } from '../../domain/records.js';
import { endAsRolledBack } from '../../domain/restore.js';
import type { Run } from '../../domain/run.js';
import { expireWait } from '../../domain/waits/kinds.js';
import type { CallResult } from '../../protocol/wire.js';
import type { Attempt } from '../runtime/attempt.js';
import { Interrupted } from '../runtime/attempt.js';
import { countingFaults } from '../runtime/faults.js';
import { endingOf } from '../runtime/hooks.js';
import { awaitLease } from '../runtime/lease.js';
import { passOnDuringDeploy } from '../runtime/pass-on.js';
import { callResultOf } from '../runtime/view.js';
import { CallAttempt, CallParked } from './call-attempt.js';
import { followChild } from './child.js';
import { followJob } from './job.js';
import type { Usable } from './lookup.js';
import { followQuestion } from './question.js';
import { runClaimedTool, startCall } from './start-call.js';
import { startTask } from './task.js';

const FINISHED: CallResult = { next: 'finished' };

/** For a call that runs in its step's activity. */
export interface Inline {
  withResult: CallAttempt['withResult'];
  /** The step has checked and claimed it already. */
  claimed?: { run: Run; record: Call; usable: Usable };
}

/** Takes a call one stage further, from wherever its record says that it is. This is the only way that a tool runs. */
export async function runCall(attempt: Attempt, id: string, inline?: Inline): Promise<CallResult> {
  try {
    return await (inline
      ? workOnCall(attempt, id, inline)
      : countingFaults(attempt, id, () => workOnCall(attempt, id)));
  } catch (error) {
    if (error instanceof Interrupted && error.why === 'stopped') return FINISHED;
    const ending = endingOf(error);
    if (!ending) throw error;
    if (ending.error?.code === 'unknown_agent') passOnDuringDeploy(attempt, 'an agent');
    const result = await attempt.write((draft, run) => {
      if (!failRunForCall(draft, run, id, attempt.epoch, ending.error)) return undefined;
      return run.ending ? FINISHED : callResultOf(attempt.services, draft, run, id);
    });
    if (result) return result;
    throw new Interrupted('superseded');
  }
}

async function workOnCall(
  attempt: Attempt,
  id: string,
  { withResult, claimed }: Partial<Inline> = {},
): Promise<CallResult> {
  if (claimed) {
    attempt.noteClaim(claimed.record);
    return runClaimedTool(await CallAttempt.of(attempt, claimed.run, claimed.record, withResult), claimed.usable);
  }
  if (attempt.info.attempt > 1) {
    const takeOver = (draft: Draft) =>
      isLeftToTask(attempt, draft.find('calls', { id })) || takeOverCall(draft, id, attempt.epoch);
    await attempt.write(takeOver);
  }
  const { record, run } = await findUnleasedCall(attempt, id);
  if (!record || record.stage === 'proposed') {
    // Only vetted calls are asked for. So the store has gone back in time, unless an erasure has taken the call.
    await attempt.write((draft, current) => current.closedAt === null && endAsRolledBack(draft, current));
    return FINISHED;
  }
  // The attempt that made the claim may never have reported to the workflow.
  if (!withResult && record.attempts > 0) attempt.noteClaim(record);
  if (record.stage === 'finished') {
    attempt.endedCalls.set(id, record);
    return FINISHED;
  }
  if (isLeftToTask(attempt, record)) return startTask(attempt, { epoch: attempt.epoch, seen: record });
  if (record.epoch > attempt.epoch) throw new Interrupted('superseded');
  if (isParked(record)) return lookAtWait(attempt, id);
  if (run.ending && record.stage !== 'claimed') return FINISHED;
  if (!withResult) attempt.watchWorkflowsOf(taskOwnersOver(run, record));
  const call = await CallAttempt.of(attempt, run, record, withResult);
  if (record.stage === 'waiting') return collectResult(call);
  return startCall(call).catch((error: unknown) => {
    if (error instanceof CallParked) return { next: 'wait', view: error.view };
    throw error;
  });
}

/** Reads a call, once no earlier attempt is at work on it. Throws if this attempt is interrupted meanwhile. */
function findUnleasedCall(attempt: Attempt, id: string): Promise<{ record?: Call; run: Run }> {
  const look = (hasWaited: boolean) => {
    if (hasWaited) attempt.signal.throwIfAborted();
    return attempt.read((draft) => ({ record: draft.find('calls', { id }), run: draft.run(attempt.runId) }));
  };
  return awaitLease(
    attempt,
    look,
    ({ record }) =>
      record !== undefined && !isLeftToTask(attempt, record) && isLeasedToAnother(record, attempt.epoch, Date.now()),
  );
}

/** The run's own workflow has only the receipt to give. */
const isLeftToTask = ({ seen }: Attempt, call: Call | undefined) => call?.detail.task !== undefined && !seen.task;

/** The result of a job, a child or a question has to be collected. Any other wait moves its call on by itself. */
const isParked = ({ stage, detail }: Call) =>
  stage === 'gated' || (stage === 'waiting' && !detail.jobId && !detail.childId && !detail.question);

function lookAtWait(attempt: Attempt, id: string): Promise<CallResult> {
  return attempt.write((draft, run) => {
    expireWait(draft, run, id);
    return run.ending ? FINISHED : callResultOf(attempt.services, draft, run, id);
  });
}

/** For a call that a job, a child or a question is to answer. */
export function collectResult(call: CallAttempt): Promise<CallResult> {
  const { childId, question } = call.record.detail;
  return childId ? followChild(call) : question ? followQuestion(call) : followJob(call);
}
