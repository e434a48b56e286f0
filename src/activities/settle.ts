import type { Settled } from '../protocol/wire.js';
import { batchOf } from '../store/calls.js';
import { type Cleanup, nextCleanup } from '../store/cleanups.js';
import { closeRun, isSealed, seal } from '../store/closing.js';
import { jobsOf } from '../store/jobs.js';
import { readResult } from '../store/reads.js';
import type { Run } from '../store/run-state.js';
import { openChildren } from '../store/stop.js';
import type { Db, Tx } from '../store/tx.js';
import type { Attempt } from './attempt.js';
import { runCleanup } from './contexts.js';
import { runEffect } from './effect.js';
import { endingOf, listenerOf } from './hooks.js';
import { cancelJob } from './jobs.js';
import { recoverIfDead } from './recover.js';
import { CallRun } from './tool/call-run.js';
import { followChild } from './tool/child.js';
import { followJob } from './tool/job.js';
import { summaryOf, viewIn } from './view.js';

const LOOK_AGAIN_MS = 50;
const CHECK_CHILDREN_MS = 1000;
/** A tool's own grace time starts when it hears of the stop, a little after the marker. */
const HEARING_MS = 500;

/**
 * Ends a run, for its own workflow or for the sweeper. Each stage is recorded as it is done, so after a crash the next
 * attempt skips nothing and records nothing twice.
 */
export async function settle(attempt: Attempt): Promise<Settled> {
  const { db } = attempt.services.store;
  const run = await attempt.readRun();
  if (!run.ending) throw new Error(`Run ${run.id} has no ending yet.`);
  if (!isSealed(run)) {
    await awaitEffects(attempt, run);
    await awaitChildren(attempt, run);
    await keepFinishedWork(attempt);
    await attempt.write(seal);
  }
  const owed = (await jobsOf(db, run, ['cancelling'])).filter(({ retryAt }) => retryAt === null);
  await Promise.all(owed.map((job) => cancelJob(attempt, job)));
  for (;;) {
    attempt.signal.throwIfAborted();
    const cleanup = await nextCleanup(db, run);
    if (cleanup) await cleanUp(attempt, run, cleanup);
    const settled = cleanup ? null : await closeIfClear(attempt);
    if (settled) return settled;
  }
}

/** A worker that shuts down leaves an unfinished cleanup to the next one. */
async function cleanUp(attempt: Attempt, run: Run, cleanup: Cleanup): Promise<void> {
  const effect = await runEffect(attempt, () => runCleanup(attempt, run, cleanup));
  if (effect.ended === 'threw') throw effect.error;
}

/** Closes the run if only store writes are left to do, which for most runs is so from the start. */
export function closeIfClear(attempt: Attempt): Promise<Settled | null> {
  const close = async (tx: Tx, run: Run) => {
    if (run.closedAt === null) {
      if (!run.ending || (await isOwed(tx.db, run))) return null;
      await seal(tx, run);
      await closeRun(tx, run, run.kind === 'agent' ? listenerOf(attempt, [run], 'onRunEnd') : undefined);
      tx.afterCommit(() => {
        attempt.services.telemetry.runClosed(run);
        attempt.log.info('Run closed', { status: run.status, code: run.ending?.error?.code, turns: run.state.turn });
      });
    }
    const view = await viewIn(attempt.services, tx, run);
    const result = await readResult(tx.db, run);
    return result ? { summary: summaryOf(attempt.services, result), view } : null;
  };
  return attempt.write(close, { informed: attempt.runId });
}

async function isOwed(db: Db, run: Run): Promise<boolean> {
  if (await nextCleanup(db, run)) return true;
  if ((await jobsOf(db, run, ['intended', 'running', 'cancelling'])).some(({ retryAt }) => retryAt === null))
    return true;
  if (isSealed(run)) return false;
  return (await hasEffectInFlight(db, run)) || (await batchOf(db, run)).some(({ stage }) => stage === 'waiting');
}

async function hasEffectInFlight(db: Db, run: Run): Promise<boolean> {
  const { phase } = run.state;
  if (phase.name === 'external') return !phase.isGone;
  if ((await batchOf(db, run)).some(({ stage }) => stage === 'claimed')) return true;
  return phase.name === 'requesting' && (await jobsOf(db, run, ['intended'])).length > 0;
}

/** Waits by the store and not by Temporal, which knows nothing of a terminated run's activities, or a frozen worker's. */
async function awaitEffects(attempt: Attempt, { rootId, stoppedAt }: Run): Promise<void> {
  const { store, settings } = attempt.services;
  const giveUpAt = (stoppedAt ?? 0) + settings.abortGrace + HEARING_MS;
  const isQuiet = async () => Date.now() > giveUpAt || !(await hasEffectInFlight(store.db, await attempt.readRun()));
  const options = { signal: attempt.signal, everyMs: Math.max(LOOK_AGAIN_MS, settings.abortGrace / 100) };
  await store.changes.until(rootId, async () => (await isQuiet()) || undefined, options);
}

/** Children settle themselves. One that has no workflow to do it is recovered. */
async function awaitChildren(attempt: Attempt, run: Run): Promise<void> {
  const { store } = attempt.services;
  let checkedAt = 0;
  const areClosed = async () => {
    const children = await openChildren(store.db, run);
    if (children.length === 0) return true;
    if (Date.now() - checkedAt < CHECK_CHILDREN_MS / 2) return undefined;
    checkedAt = Date.now();
    await Promise.allSettled(children.map((child) => recoverIfDead(attempt.services, child, { evenUnstarted: true })));
    return undefined;
  };
  await store.changes.until(run.rootId, areClosed, { signal: attempt.signal, everyMs: CHECK_CHILDREN_MS });
}

/** A job or a child that finished before it could be stopped has a real result, which the transcript should have. */
async function keepFinishedWork(attempt: Attempt): Promise<void> {
  const { db } = attempt.services.store;
  const run = await attempt.readRun();
  const answered = new Set((await jobsOf(db, run, ['done', 'failed'])).map(({ id }) => id));
  for (const call of await batchOf(db, run)) {
    const { childId, jobId = '' } = call.detail;
    const hasResult = childId
      ? (await attempt.services.store.findRun(childId))?.status === 'completed'
      : answered.has(jobId);
    if (call.stage === 'finished' || !hasResult) continue;
    try {
      await (childId ? followChild : followJob)(await CallRun.of(attempt, run, call));
    } catch (error) {
      // Without its agent there is no afterTool hook to show the result to. Sealing answers the call.
      if (!endingOf(error)) throw error;
    }
  }
}
