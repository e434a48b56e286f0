import { ApplicationFailure } from '@temporalio/common';
import { awaitsReconcile } from '../../domain/call-answers.js';
import { currentCalls } from '../../domain/calls.js';
import { nextCleanup } from '../../domain/cleanups.js';
import {
  callsWithUncollectedResults,
  closeOpenWork,
  closeRunIfClear,
  hasEffectInFlight,
  jobsToCancel,
} from '../../domain/closing.js';
import type { Draft } from '../../domain/draft.js';
import type { Cleanup } from '../../domain/records.js';
import { endAsRolledBack } from '../../domain/restore.js';
import type { Run } from '../../domain/run.js';
import { takesNoMoreSteps } from '../../domain/steps.js';
import { openChildren } from '../../domain/waits/child.js';
import { quote } from '../../protocol/text.js';
import type { Settled } from '../../protocol/wire.js';
import { readResult } from '../../store/reads.js';
import { recoverIfDead } from '../../temporal/recover.js';
import { cancelOwedJob } from '../jobs/cancel.js';
import type { Attempt } from '../runtime/attempt.js';
import { runCleanup } from '../runtime/contexts.js';
import { runEffect } from '../runtime/effect.js';
import { countingFaults } from '../runtime/faults.js';
import { endingOf, listenerOf } from '../runtime/hooks.js';
import { passOnDuringDeploy } from '../runtime/pass-on.js';
import { reportOn } from '../runtime/reports.js';
import { summaryOf, viewOf } from '../runtime/view.js';
import { CallAttempt } from '../tool/call-attempt.js';
import { reconcileAtStop } from '../tool/reconcile.js';
import { collectResult } from '../tool/run-call.js';

const LOOK_AGAIN_MS = 50;
const CHECK_CHILDREN_MS = 1000;
/** A tool's own grace time starts when it hears of the stop, a little after the marker. */
const HEARING_MS = 500;

/**
 * Ends a run, for its own workflow or for the sweeper. Each stage is recorded as it is done, so after a crash the next
 * attempt skips nothing and records nothing twice.
 */
export async function settle(attempt: Attempt): Promise<Settled> {
  // From the start each time, because a failover can take back stages that were done.
  for (;;) {
    const settled = await goThroughStages(attempt);
    if (settled) return settled;
  }
}

async function goThroughStages(attempt: Attempt): Promise<Settled | null> {
  const isForOwnWorkflow = attempt.info.workflowExecution?.workflowId === attempt.runId;
  const run = await attempt.write((draft, current) => {
    // A run's workflow settles it only once an ending has been committed.
    if (!current.ending && isForOwnWorkflow) endAsRolledBack(draft, current);
    return current;
  });
  if (!run.ending) throw ApplicationFailure.retryable(`Run ${run.id} has no ending yet.`, 'ReinsInternal');
  if (!takesNoMoreSteps(run)) {
    await awaitEffects(attempt, run);
    await awaitChildren(attempt, run);
    await reconcileOpenCalls(attempt);
    await keepFinishedWork(attempt);
    await attempt.write(closeOpenWork);
  }
  const jobs = await attempt.read((draft) => jobsToCancel(draft, run));
  await Promise.all(jobs.map((job) => cancelOwedJob(attempt, job)));
  for (;;) {
    attempt.signal.throwIfAborted();
    const cleanup = await attempt.read((draft) => nextCleanup(draft, run));
    if (!cleanup) return closeIfClear(attempt);
    await cleanUp(attempt, run, cleanup);
  }
}

/** A worker that shuts down leaves an unfinished cleanup to the next one. */
async function cleanUp(attempt: Attempt, run: Run, cleanup: Cleanup): Promise<void> {
  const { agent, name } = cleanup.detail;
  if (!attempt.services.agents.find(agent)?.cleanups?.[name]) passOnDuringDeploy(attempt, `cleanup ${quote(name)}`);
  const effect = await runEffect(attempt, () => runCleanup(attempt, run, cleanup));
  if (effect.ended === 'threw') throw effect.error;
}

/** Closes the run if only store writes are left to do, which for most runs is so from the start. */
export async function closeIfClear(attempt: Attempt): Promise<Settled | null> {
  const { services } = attempt;
  const close = (draft: Draft, run: Run) => {
    const isClosing = closeRunIfClear(
      draft,
      run,
      run.kind === 'agent' ? listenerOf(attempt, [run], 'onRunEnd') : undefined,
    );
    return { run, isClosing, view: run.closedAt === null ? undefined : viewOf(services, draft, run) };
  };
  const { run, isClosing, view } = await attempt.write(close, { skipSignalFor: attempt.runId });
  if (isClosing) {
    services.telemetry.runClosed(run);
    attempt.log.info('Run closed', { status: run.status, code: run.ending?.error?.code, turns: run.state.turn });
  }
  const result = view && (await attempt.retryStoreOutage(() => readResult(services.store, run)));
  return result && view ? { summary: summaryOf(services, result, view), view, ...reportOn(attempt) } : null;
}

/** Waits by the store and not by Temporal, which knows nothing of a terminated run's activities, or a frozen worker's. */
async function awaitEffects(attempt: Attempt, { id, rootId, stoppedAt }: Run): Promise<void> {
  const { store, settings } = attempt.services;
  const giveUpAt = (stoppedAt ?? 0) + settings.abortGrace + HEARING_MS;
  const isQuiet = async () =>
    Date.now() > giveUpAt || !(await attempt.read((draft) => hasEffectInFlight(draft, draft.run(id))));
  const options = { signal: attempt.signal, everyMs: Math.max(LOOK_AGAIN_MS, settings.abortGrace / 100) };
  await store.changes.until(rootId, async () => (await isQuiet()) || undefined, options);
}

/** Children settle themselves. One that has no workflow to do it is recovered. */
async function awaitChildren(attempt: Attempt, run: Run): Promise<void> {
  const { store } = attempt.services;
  let checkedAt = 0;
  const areClosed = async () => {
    const children = await store.read((draft) => openChildren(draft, run));
    if (children.length === 0) return true;
    if (Date.now() - checkedAt < CHECK_CHILDREN_MS / 2) return undefined;
    checkedAt = Date.now();
    await Promise.allSettled(children.map((child) => recoverIfDead(attempt.services, child, { evenUnstarted: true })));
    return undefined;
  };
  await store.changes.until(run.rootId, areClosed, { signal: attempt.signal, everyMs: CHECK_CHILDREN_MS });
}

async function reconcileOpenCalls(attempt: Attempt): Promise<void> {
  const { run, calls } = await attempt.read((draft) => {
    const run = draft.run(attempt.runId);
    return { run, calls: currentCalls(draft, run).filter(awaitsReconcile) };
  });
  const outcomes = await Promise.allSettled(
    calls.map(({ id }) => countingFaults(attempt, `reconcile ${id}`, () => reconcileAtStop(attempt, run, id))),
  );
  // A call that cannot be looked into stays unknown.
  for (const outcome of outcomes) if (outcome.status === 'rejected' && !endingOf(outcome.reason)) throw outcome.reason;
}

async function keepFinishedWork(attempt: Attempt): Promise<void> {
  const run = await attempt.readRun();
  for (const call of await attempt.read((draft) => callsWithUncollectedResults(draft, run))) {
    try {
      await countingFaults(attempt, call.id, async () => collectResult(await CallAttempt.of(attempt, run, call)));
    } catch (error) {
      // Without its agent there is no afterTool hook to show the result to. `closeOpenWork` answers the call.
      if (!endingOf(error)) throw error;
    }
  }
}
