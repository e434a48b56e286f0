import { setTimeout as sleep } from 'node:timers/promises';
import { WorkflowExecutionAlreadyStartedError } from '@temporalio/client';
import { mayTakeLocks } from '../../domain/waits/lock.js';
import { SWEEP_WORKFLOW } from '../../protocol/wire.js';
import { findChore, postponeChore, takeChore } from '../../store/chores.js';
import { isOverdueWorkDue } from '../../store/overdue.js';
import { runsAheadOfWaiters } from '../../store/runs.js';
import { findSweepSchedule } from '../../temporal/provision.js';
import { recoverIfDead, recoverOnSuspicion } from '../../temporal/recover.js';
import { withRpcDeadline } from '../../temporal/workflow-status.js';
import { describe } from '../runtime/attempt.js';
import type { Services } from '../runtime/services.js';
import { sweepRuns } from './sweep.js';

/** How soon a worker learns that the sweeper has been set up, or given a shorter interval. */
const LONGEST_PAUSE_MS = 60_000;
const AT_ONCE = 20;

type Warn = (message: string, fields?: object) => void;

/**
 * Sweeps, and watches the holders of locks and places that runs wait for, until the worker shuts down. Both only read the
 * store and describe workflows, so they cost no Temporal action unless they find something.
 */
export async function doChores(services: Services, warn: Warn): Promise<void> {
  const { shutdown: signal, settings, store } = services;
  const repeat = async (what: string, firstMs: number, afterErrorMs: number, chore: () => Promise<number>) => {
    for (let pause = firstMs; await sleep(Math.max(pause, 1), true, { signal }).catch(() => false); ) {
      pause = await chore().catch((error: unknown) => {
        if (!signal.aborted && !store.database.isTransient(error)) warn(`${what} failed: ${describe(error)}`);
        return afterErrorMs;
      });
    }
  };
  await Promise.all([
    repeat('A sweep', 0, 5000, () => sweepIfDue(services, warn)),
    repeat('A look at locks', settings.lockCheckInterval, settings.lockCheckInterval, () => watchLocks(services)),
  ]);
}

/** Returns the time to the next look. */
async function sweepIfDue(services: Services, warn: Warn): Promise<number> {
  const { store, temporal, taskQueue, shutdown } = services;
  const { every, dueAt = 0 } = (await findChore(store.db, taskQueue, 'sweep')) ?? {};
  if (every === undefined) return LONGEST_PAUSE_MS;
  const isNear = dueAt > Date.now() && dueAt <= Date.now() + 3 * every;
  if (isNear) return Math.min(dueAt - Date.now(), LONGEST_PAUSE_MS);
  if (!(await takeChore(store, taskQueue, 'sweep', every))) return 0;
  // The first release sweeps by a Schedule. While that exists, it says when, and whether.
  if (await findSweepSchedule(temporal, taskQueue)) return 0;

  const postpone = () => postponeChore(store, taskQueue, 'sweep', every).catch(() => {});
  const timer = setInterval(postpone, Math.min(every / 2, LONGEST_PAUSE_MS)).unref();
  const { report } = await sweepRuns(services, shutdown, warn).finally(() => clearInterval(timer));
  services.telemetry.swept(report);
  // Cancels and cleanups are users' code, and so run in an activity.
  if (!(await isOverdueWorkDue(store.db, taskQueue))) return 0;
  const start = () => temporal.workflow.start(SWEEP_WORKFLOW, { workflowId: `reins-overdue-${taskQueue}`, taskQueue });
  await withRpcDeadline(temporal, start).catch((error: unknown) => {
    if (!(error instanceof WorkflowExecutionAlreadyStartedError)) throw error;
  });
  return 0;
}

/** A dead holder would not wake anybody. Returns the time to the next look. */
async function watchLocks(services: Services): Promise<number> {
  const { store, taskQueue, settings, shutdown, dispatcher } = services;
  const ahead = await runsAheadOfWaiters(store.db, taskQueue);
  const look = async (run: (typeof ahead)[number]) => {
    const { workflow } = await recoverIfDead(services, run);
    if (workflow.isClosed || run.status !== 'queued') return;
    // Its turn has come, and the signal that said so may have been lost.
    if (await store.read((draft) => mayTakeLocks(draft, draft.run(run.id))))
      await store.apply((draft) => draft.signal(run, 'wake'));
  };
  const looks = [
    ...ahead.map((run) => () => look(run)),
    ...dispatcher.runsInTheWay.map((id) => () => recoverOnSuspicion(services, id)),
  ];
  // A little early, so that a worker's own next look finds the chore due.
  if (looks.length > 0 && (await takeChore(store, taskQueue, 'locks', Math.floor(settings.lockCheckInterval * 0.9)))) {
    while (looks.length > 0 && !shutdown.aborted) {
      await Promise.allSettled(looks.splice(0, AT_ONCE).map((each) => each()));
    }
  }
  return settings.lockCheckInterval;
}
