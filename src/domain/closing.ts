import { answerAtStop, awaitsReconcile, outcomeUnknown } from './call-answers.js';
import { batchOf, closeBatch, currentCalls, finishCall } from './calls.js';
import { nextCleanup } from './cleanups.js';
import type { Draft } from './draft.js';
import { blockResourcesOfLostAgent } from './external.js';
import { passOnItems } from './inbox.js';
import { unsettledJobs } from './jobs.js';
import { questionOf } from './questions.js';
import type { Call, JobRecord } from './records.js';
import { hasFailed, type Run } from './run.js';
import { fenceOutAllSteps, takesNoMoreSteps } from './steps.js';
import { endSummary } from './summaries.js';
import { taskMessages } from './tasks.js';
import { appendEntries, saveAnswer, tipOf } from './transcript.js';
import { endTurn, streamedText } from './turn-events.js';
import { deliverMessages } from './turns.js';
import { allWaitKinds } from './waits/kinds.js';
import { dropWaits } from './waits/parking.js';

/** Whether a tool, a submission or an external agent's process may still be at work for the run. */
export function hasEffectInFlight(draft: Draft, run: Run): boolean {
  const { phase } = run.state;
  if (phase.name === 'external') return !phase.isGone;
  if (currentCalls(draft, run).some(({ stage }) => stage === 'claimed')) return true;
  return phase.name === 'requesting' && unsettledJobs(draft, run).some(({ stage }) => stage === 'intended');
}

/** The jobs that settling has to cancel. One that has a time for its next try is the sweeper's. */
export function jobsToCancel(draft: Draft, run: Run): JobRecord[] {
  return unsettledJobs(draft, run).filter(({ retryAt }) => retryAt === null);
}

/** The calls whose job, child or question ended before it could be stopped. The transcript should have their real results. */
export function callsWithUncollectedResults(draft: Draft, run: Run): Call[] {
  return currentCalls(draft, run).filter((call) => {
    const { childId, jobId } = call.detail;
    if (call.stage === 'finished') return false;
    if (questionOf(draft, run, call)?.status === 'answered') return true;
    if (childId) return draft.find('runs', { id: childId })?.status === 'completed';
    const job = jobId ? draft.find('jobs', { id: jobId }) : undefined;
    return job?.stage === 'done' || job?.stage === 'failed';
  });
}

/** Stops waiting for anything in flight, and leaves a transcript that the next run can go on from. */
export function closeOpenWork(draft: Draft, run: Run): void {
  if (takesNoMoreSteps(run)) return;
  fenceOutAllSteps(run);
  if (run.state.phase.name === 'external') blockResourcesOfLostAgent(draft, run);
  for (const kind of allWaitKinds) kind.onGiveUp?.(draft, run);

  const calls = batchOf(draft, run);
  const answerTo = (call: Call) =>
    draft.root(run).state.wasRolledBack
      ? outcomeUnknown(call, 'The record of this call was lost.')
      : answerAtStop(call);
  for (const call of currentCalls(draft, run))
    if (call.stage !== 'finished') finishCall(draft, run, call, answerTo(call));
  if (calls.length > 0) closeBatch(draft, run, calls);

  const entry = keepLastWords(draft, run);
  endSummary(draft, run, 'stopped');
  const unanswered = hasFailed(run) ? 'error' : 'aborted';
  endTurn(draft, run, run.state.openTurn?.isFiltered ? 'content-filter' : unanswered, { entry });
  // The thread has their receipts, and the next run must not wait for results that would never come.
  deliverMessages(draft, run, taskMessages(draft, run));
  dropWaits(run);
}

/** The result of a run that was stopped has the text that was streaming, or else its last whole answer. Returns the former's entry. */
function keepLastWords(draft: Draft, run: Run): string | undefined {
  const { lastAnswer, guardsOutput } = run.state;
  const partial = streamedText(draft, run);
  const filtered = run.state.openTurn?.isFiltered;
  const entry = appendEntries(
    draft,
    run,
    partial || filtered ? [{ kind: 'partial', text: partial, aborted: true, filtered }] : [],
  );
  if (guardsOutput || run.ending?.error?.code === 'guardrail_tripped') return entry;
  const text = partial || (lastAnswer && draft.snapshot.fact('messageText', run.tenant, lastAnswer));
  if (text !== undefined) saveAnswer(draft, run, { text });
  return entry;
}

/**
 * Records the result and releases the locks, together, if nothing is left to await, cancel or clean up. For most runs
 * that is so as soon as they have an ending. Returns whether it closed the run.
 *
 * @param notify The agent whose `onRunEnd` hook is due.
 */
export function closeRunIfClear(draft: Draft, run: Run, notify?: string): boolean {
  if (run.closedAt !== null || !run.ending || hasWorkToSettle(draft, run)) return false;
  closeOpenWork(draft, run);
  passOnItems(draft, run);
  for (const kind of allWaitKinds) kind.onClose?.(draft, run);
  const { status, error, reason } = run.ending;
  draft.emit(run, { type: 'run_end', status, error, reason, usage: run.state.usage });
  run.closedAt = draft.now;
  if (run.parentId) run.state.endCursor = draft.root(run).cursor;
  if (status !== 'completed' && !run.parentId) {
    // A retry that has added nothing may have been refused because others have.
    const { retry } = run.spec;
    const hasAdded = run.state.turn > 0 || run.state.hasAskedForMore;
    run.state.leftAt = retry && !hasAdded ? retry.tip : (tipOf(draft, run)?.id ?? null);
  }
  if (notify) draft.notify(run, { agent: notify, hook: 'onRunEnd' });
  return true;
}

function hasWorkToSettle(draft: Draft, run: Run): boolean {
  if (nextCleanup(draft, run) || jobsToCancel(draft, run).length > 0) return true;
  if (takesNoMoreSteps(run)) return false;
  return (
    hasEffectInFlight(draft, run) ||
    currentCalls(draft, run).some((call) => call.stage === 'waiting' || awaitsReconcile(call))
  );
}
