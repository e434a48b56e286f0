import { ApplicationFailure } from '@temporalio/common';
import { controlQueueOf, type Seen } from '../../protocol/wire.js';
import { hasRunsOn } from '../../store/runs.js';
import { workersOnOtherStores } from '../../temporal/pollers.js';
import type { Services } from './services.js';

// A worker passes work on by failing it, and Temporal hands it out again. Any worker may get it, this one too.

const FIRST_PAUSE_MS = 50;
const LONGEST_PAUSE_MS = 1000;
/** Time in the task queue counts towards the grace time, so work that has waited long is still offered this often. */
const FEWEST_OFFERS = 20;

/** Long enough to notice and undo a deploy that gave every worker the wrong store. */
const OTHER_STORE = { ms: 24 * 60 * 60_000, offers: 1000, longestPauseMs: 60_000 };

interface Offered {
  services: Services;
  seen?: Seen;
  info: { attempt: number; scheduledTimestampMs: number; activityType: string; taskQueue: string };
}

/** Workers of the first release poll no control queue, so work that is passed on there has to leave it in the end. */
const OFFERS_ON_CONTROL_QUEUE = 8;

function passedOn({ info, services }: Offered, message: string, pauseMs: number): ApplicationFailure {
  const nonRetryable = info.taskQueue === controlQueueOf(services.taskQueue) && info.attempt >= OFFERS_ON_CONTROL_QUEUE;
  const nextRetryDelay = Math.ceil(pauseMs);
  return ApplicationFailure.create({ type: 'PassedOn', message, category: 'BENIGN', nextRetryDelay, nonRetryable });
}

/**
 * For a worker that lacks what another has offered to the run. During a deploy a newer worker may have it, so this
 * throws. Once the time for that is over it returns: the thing was removed.
 */
export function passOnDuringDeploy(offered: Offered, lacking: string): void {
  const { info, services, seen } = offered;
  const { deployGrace } = services.settings;
  if (seen?.passedOnAt !== undefined && Date.now() - seen.passedOnAt >= deployGrace) return;
  const offers = Math.min(FEWEST_OFFERS, deployGrace / LONGEST_PAUSE_MS);
  if (Date.now() - info.scheduledTimestampMs >= deployGrace && info.attempt > offers) return;
  const pauseMs = Math.min(FIRST_PAUSE_MS * info.attempt, LONGEST_PAUSE_MS);
  throw passedOn(offered, `This worker lacks ${lacking}, and leaves the work to another.`, pauseMs);
}

/** For the work of a run that is known to be in another store. It never gets done here, and in the end it fails for good. */
export function refusalForOtherStore(offered: Offered): ApplicationFailure {
  const { info, services } = offered;
  const message = `The run is in another store than this worker's, ${services.store.database.location}. Give all workers of a task queue the same REINS_STORE.`;
  // A poll is old and often tried by its nature, so its age says nothing.
  const isLost =
    info.activityType !== 'reinsPoll' &&
    info.attempt > OTHER_STORE.offers &&
    Date.now() - info.scheduledTimestampMs > OTHER_STORE.ms;
  if (isLost) return ApplicationFailure.nonRetryable(message, 'run_not_found');
  return passedOn(offered, message, Math.min(FIRST_PAUSE_MS * 1.1 ** info.attempt, OTHER_STORE.longestPauseMs));
}

/** Whether workers of this task queue are known to use another store. */
export async function isQueueShared({ temporal, taskQueue, store }: Services): Promise<boolean> {
  return (await workersOnOtherStores(temporal, taskQueue, store.id).catch(() => [])).length > 0;
}

/**
 * For work that names no store: a start by hand, or a sweep. Where a task queue's workers disagree on the store, one that
 * has no run of that queue is taken for the wrong one.
 */
export async function passOnFromUnusedStore(offered: Offered): Promise<void> {
  const { store, taskQueue } = offered.services;
  if ((await hasRunsOn(store.db, taskQueue)) || !(await isQueueShared(offered.services))) return;
  passOnDuringDeploy(offered, `the store of the other workers (it has ${store.database.location})`);
}
