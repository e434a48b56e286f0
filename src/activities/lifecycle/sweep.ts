import { HANDOVER_MS } from '../../domain/jobs.js';
import { closedResourcesOf, stopIfResourcesClosed } from '../../domain/resources.js';
import { mayBeIdle } from '../../domain/restore.js';
import type { Run } from '../../domain/run.js';
import type { SweepReport } from '../../protocol/wire.js';
import { isUnreadable } from '../../store/codec.js';
import { removeIfUnconfirmed } from '../../store/erase.js';
import { readUnsent } from '../../store/outbox.js';
import { takeOverdueWork } from '../../store/overdue.js';
import { prune, removeOrphanedRequests } from '../../store/retention.js';
import { backlogOf, openRuns } from '../../store/runs.js';
import { pruneLimits } from '../../store/tickets.js';
import { sendOutgoing } from '../../temporal/outbox.js';
import { type Checked, recoverIfDead } from '../../temporal/recover.js';
import { cancelOwedJob } from '../jobs/cancel.js';
import { Attempt, describe } from '../runtime/attempt.js';
import { runCleanup } from '../runtime/contexts.js';
import { passOnFromUnusedStore } from '../runtime/pass-on.js';
import type { Services } from '../runtime/services.js';
import { listRunning, wakeStrays } from './strays.js';

const AT_ONCE = 20;
const PER_PASS = 1000;
const OVERDUE_PER_PASS = 100;
/** A client that was told `admission_unconfirmed` has this long to repeat its start before the request is forgotten. */
const UNCONFIRMED_MS = 24 * 60 * 60_000;

/** One whole pass, as an activity. */
export async function sweep(attempt: Attempt): Promise<SweepReport> {
  const { services } = attempt;
  await passOnFromUnusedStore(attempt);
  const { report, recoveries } = await sweepRuns(services, attempt.signal, attempt.log.warn);
  report.jobsCancelled = await doOverdueWork(services);
  services.telemetry.swept(report);
  // A recovery that takes longer goes on by itself, and must not keep the next pass from starting.
  const giveUpAt = Date.now() + services.settings.abortGrace + HANDOVER_MS;
  await services.temporal.withDeadline(giveUpAt, () => Promise.allSettled(recoveries.map((settled) => settled())));
  return report;
}

/** Goes over a task queue's runs, and does what a process would have done if it had lived. It runs no code of users. */
export async function sweepRuns(services: Services, signal: AbortSignal, warn: Attempt['log']['warn']) {
  const { store, temporal, taskQueue, settings } = services;
  const report: SweepReport = { checked: 0, recovered: [], unknown: 0, resent: 0, jobsCancelled: 0, pruned: 0 };
  report.resent = await sendOutgoing(store, temporal, await readUnsent(store.db, taskQueue, PER_PASS));

  const recoveries: NonNullable<Checked['settled']>[] = [];
  const running = await listRunning(services).catch((error: unknown) => {
    warn(`The sweeper could not list running workflows: ${describe(error)}`);
    return [];
  });
  // The list is enough for a run that only waits for a limit, so a long queue costs no more than a short one.
  const backlog = new Set(await backlogOf(store.db, taskQueue));
  await wakeStrays(
    services,
    running.filter(({ runId }) => !backlog.has(runId)),
  );
  for (const { id } of running) if (backlog.delete(id)) report.checked++;
  let unanswered = 0;
  for await (const runs of openRuns(store.db, taskQueue, AT_ONCE, [...backlog])) {
    signal.throwIfAborted();
    const before = unanswered;
    const check = async (run: Run) => {
      const { isFound, settled } = await checkRun(services, run);
      if (isFound && report.recovered.length < PER_PASS) report.recovered.push(run.id);
      if (settled) recoveries.push(settled);
    };
    for (const [index, outcome] of (await Promise.allSettled(runs.map(check))).entries()) {
      report.checked++;
      if (outcome.status === 'fulfilled') continue;
      // One tenant's key must not keep other tenants' runs from being checked.
      if (!isUnreadable(outcome.reason)) unanswered++;
      if (report.unknown++ === 0) {
        const fields = { reinsRunId: runs[index]?.id };
        warn(`The sweeper could not check a run, and leaves it alone: ${describe(outcome.reason)}`, fields);
      }
    }
    // Temporal is away: asking about the rest would only take long.
    if (unanswered - before === AT_ONCE) break;
  }

  await pruneLimits(store);
  await removeOrphanedRequests(store);
  report.pruned = await prune(store, taskQueue, settings.retention);
  return { report, recoveries };
}

async function checkRun(services: Services, run: Run): Promise<Checked> {
  const { store } = services;
  const checked = await recoverIfDead(services, run);
  const { workflow } = checked;
  if (workflow.isClosed) {
    if (
      run.status === 'unconfirmed' &&
      !checked.settled &&
      !run.parentId &&
      run.createdAt < Date.now() - UNCONFIRMED_MS
    ) {
      await removeIfUnconfirmed(store, run.id, ({ status }) => status === 'unconfirmed');
    }
    return checked;
  }
  // A Reset that did not apply old signals again leaves a workflow waiting for what has happened already.
  const wasReset = run.state.execution !== undefined && run.state.execution !== workflow.execution;
  // So does a store that was restored from a backup.
  if (wasReset || (workflow.isIdle && !mayBeIdle(run, Date.now())))
    await store.apply((draft) => draft.signal(run, 'wake'));
  const closed = await store.read((draft) => closedResourcesOf(draft, run));
  if (closed.length > 0) await store.withRun(run.id, stopIfResourcesClosed);
  return checked;
}

/** Repeats cancels that failed, and takes over late cancels and cleanups whose worker died. Returns the jobs cancelled. */
async function doOverdueWork(services: Services): Promise<number> {
  const { jobs, cleanups } = await takeOverdueWork(services.store, services.taskQueue, OVERDUE_PER_PASS);
  const onBehalfOf = <T>(runId: string, work: (attempt: Attempt) => Promise<T>) => Attempt.run(services, runId, work);
  const [cancels] = await Promise.all([
    Promise.allSettled(jobs.map((job) => onBehalfOf(job.runId, (attempt) => cancelOwedJob(attempt, job)))),
    Promise.allSettled(
      cleanups.map((it) => onBehalfOf(it.runId, async (attempt) => runCleanup(attempt, await attempt.readRun(), it))),
    ),
  ]);
  return cancels.filter((outcome) => outcome.status === 'fulfilled' && outcome.value).length;
}
