import type { SweepReport } from '../protocol/wire.js';
import { takeDebts } from '../store/debts.js';
import { prune, removeRun } from '../store/erase.js';
import { HANDOVER_MS } from '../store/jobs.js';
import { closedResourcesOf, stopIfResourcesClosed } from '../store/resources.js';
import type { Run } from '../store/run-state.js';
import { deliver } from '../temporal/outbox.js';
import { promptly } from '../temporal/workflow-status.js';
import { Attempt, describe } from './attempt.js';
import { runCleanup } from './contexts.js';
import { cancelJob } from './jobs.js';
import { type Checked, recoverIfDead } from './recover.js';
import type { Services } from './services.js';

const AT_ONCE = 20;
const PER_PASS = 1000;
const DEBTS_PER_PASS = 100;
/** A client that was told `admission_unconfirmed` has this long to repeat its start before the request is forgotten. */
const UNCONFIRMED_MS = 24 * 60 * 60_000;

/** One pass over a task queue's runs. It does what a process would have done if it had lived. */
export async function sweep(attempt: Attempt): Promise<SweepReport> {
  const { store, temporal, taskQueue, settings } = attempt.services;
  const report: SweepReport = { checked: 0, recovered: [], unknown: 0, resent: 0, jobsCancelled: 0, pruned: 0 };

  const unsent = store.db.selectFrom('outbox').selectAll().where('taskQueue', '=', taskQueue).orderBy('createdAt');
  report.resent = await deliver(store, temporal, await unsent.limit(PER_PASS).execute());

  const recoveries: NonNullable<Checked['settled']>[] = [];
  for await (const runs of openRuns(attempt.services)) {
    attempt.signal.throwIfAborted();
    const before = report.unknown;
    const check = async (run: Run) => {
      const { isFound, settled } = await checkRun(attempt.services, run);
      if (isFound && report.recovered.length < PER_PASS) report.recovered.push(run.id);
      if (settled) recoveries.push(settled);
    };
    for (const outcome of await Promise.allSettled(runs.map(check))) {
      report.checked++;
      if (outcome.status === 'rejected' && report.unknown++ === 0) {
        attempt.log.warn(`The sweeper could not check a run, and leaves it alone: ${describe(outcome.reason)}`);
      }
    }
    // Temporal is away: asking about the rest would only take long.
    if (report.unknown - before === AT_ONCE) break;
  }

  if (report.unknown === 0) {
    await wakeRevived(attempt.services).catch((error: unknown) =>
      attempt.log.warn(`The sweeper could not list running workflows: ${describe(error)}`),
    );
  }
  report.jobsCancelled = await payDebts(attempt.services);
  report.pruned = await prune(store, taskQueue, settings.retention);
  attempt.services.telemetry.swept(report);
  // A recovery that takes longer goes on by itself, and must not keep the next pass from starting.
  const giveUpAt = Date.now() + settings.abortGrace + HANDOVER_MS;
  await temporal.withDeadline(giveUpAt, () => Promise.allSettled(recoveries.map((settled) => settled())));
  return report;
}

async function* openRuns({ store, taskQueue }: Services): AsyncGenerator<Run[]> {
  const open = store.db.selectFrom('runs').selectAll().where('taskQueue', '=', taskQueue).where('closedAt', 'is', null);
  for (let after = ''; ; ) {
    const runs = await open.where('id', '>', after).orderBy('id').limit(AT_ONCE).execute();
    const last = runs.at(-1);
    if (!last) return;
    yield runs;
    after = last.id;
  }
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
      await store.withRun(run.id, async (tx, current) => current.status === 'unconfirmed' && removeRun(tx, current));
    }
    return checked;
  }
  // A Reset that did not apply old signals again leaves a workflow waiting for what has happened already.
  const wasReset = run.state.execution !== undefined && run.state.execution !== workflow.execution;
  if (wasReset) await store.transaction(async (tx) => tx.signal(run, 'wake'));
  if ((await closedResourcesOf(store.db, run)).length > 0) await store.withRun(run.id, stopIfResourcesClosed);
  return checked;
}

/** A Reset can bring back the workflow of a settled run, parked on something that nobody will ever signal. */
async function wakeRevived({ store, temporal, taskQueue }: Services): Promise<void> {
  const query = `TaskQueue = '${taskQueue.replace(/['\\]/g, '\\$&')}' and ExecutionStatus = 'Running'`;
  const request = { namespace: temporal.options.namespace, query, pageSize: PER_PASS };
  let nextPageToken: Uint8Array | undefined;
  do {
    const page = await promptly(temporal, () =>
      temporal.workflowService.listWorkflowExecutions({ ...request, nextPageToken }),
    );
    const ids = page.executions.flatMap(({ execution }) => execution?.workflowId ?? []);
    const runs = store.db.selectFrom('runs').select(['id', 'tenant', 'taskQueue']).where('closedAt', 'is not', null);
    const revived = ids.length > 0 ? await runs.where('id', 'in', ids).execute() : [];
    if (revived.length > 0) {
      await store.transaction(async (tx) => {
        for (const run of revived) tx.signal(run, 'wake');
      });
    }
    nextPageToken = page.nextPageToken;
  } while (nextPageToken.length > 0);
}

/** Repeats cancels that failed, and takes over late cancels and cleanups whose worker died. Returns the jobs cancelled. */
async function payDebts(services: Services): Promise<number> {
  const { jobs, cleanups } = await takeDebts(services.store, services.taskQueue, DEBTS_PER_PASS);
  const onBehalfOf = <T>(runId: string, work: (attempt: Attempt) => Promise<T>) => Attempt.run(services, runId, work);
  const [cancels] = await Promise.all([
    Promise.allSettled(jobs.map((job) => onBehalfOf(job.runId, (attempt) => cancelJob(attempt, job)))),
    Promise.allSettled(
      cleanups.map((it) => onBehalfOf(it.runId, async (attempt) => runCleanup(attempt, await attempt.readRun(), it))),
    ),
  ]);
  return cancels.filter((outcome) => outcome.status === 'fulfilled' && outcome.value).length;
}
