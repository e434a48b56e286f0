import { randomUUID } from 'node:crypto';
import { WorkflowExecutionAlreadyStartedError } from '@temporalio/client';
import type { Admission } from '../domain/admission.js';
import { admitRun, steerActiveRun } from '../domain/admission.js';
import { derivedId, hashOf } from '../domain/ids.js';
import { confirmRun } from '../domain/opening.js';
import type { Run } from '../domain/run.js';
import { messageOf, ReinsError } from '../protocol/errors.js';
import { code } from '../protocol/markdown.js';
import { temporalPriorityOf } from '../protocol/priority.js';
import type { StoredRequest } from '../protocol/request.js';
import { quote } from '../protocol/text.js';
import { TimedOut, within } from '../protocol/timers.js';
import { workflowTypes } from '../protocol/wire.js';
import { removeIfUnconfirmed } from '../store/erase.js';
import { excludeReleasesThatMisread } from '../store/migrate.js';
import { inAdmissionSpan } from '../temporal/tracing.js';
import { withRpcDeadline } from '../temporal/workflow-status.js';
import type { Scope } from './scope.js';

const CONFIRM_WITHIN_MS = 9000;

export interface Start extends Pick<Admission, 'kind' | 'request' | 'messages' | 'extra'> {
  thread?: string;
  idempotencyKey?: string;
  /** The request as its caller gave it, without what was filled in: a repeat has to give the same. */
  given: unknown;
  /** Gives the messages to the thread's active run, and starts a run only if there is none. */
  steers?: boolean;
}

/** Records a run, has Temporal accept its workflow, and confirms it. Every stage can be repeated. Returns the run's id. */
export async function startRun(scope: Scope, start: Start): Promise<string> {
  const key = start.idempotencyKey === undefined ? randomUUID() : scope.key(start.idempotencyKey, 'idempotencyKey');
  const { tenant } = scope;
  const id = derivedId('run', tenant, key);
  const thread = start.thread ?? id;
  return inAdmissionSpan({ id, tenant, thread, agent: start.request.agent }, (trace) =>
    confirming(`It is safe to start it again with idempotencyKey ${quote(key)}.`, (giveUpAt) =>
      admitAndConfirm(scope, start, { id, thread, trace }, giveUpAt),
    ),
  );
}

/** Gives a start its time, and turns an outage into `admission_unconfirmed`. */
export async function confirming(remedy: string, start: (giveUpAt: number) => Promise<string>): Promise<string> {
  try {
    return await within(CONFIRM_WITHIN_MS, () => start(Date.now() + CONFIRM_WITHIN_MS));
  } catch (error) {
    if (error instanceof ReinsError && error.code !== 'store_unavailable') throw error;
    const cause = error instanceof Error && error.cause ? error.cause : error;
    const why = error instanceof TimedOut ? 'no answer came in time' : messageOf(cause);
    throw new ReinsError('admission_unconfirmed', `The run may or may not have started (${why}). ${remedy}`, {
      cause: error,
    });
  }
}

async function admitAndConfirm(
  scope: Scope,
  start: Start,
  { id, thread, trace }: Pick<Admission, 'id' | 'thread' | 'trace'>,
  giveUpAt: number,
): Promise<string> {
  const { store, tenant } = scope;
  const { kind, request, messages, extra } = start;
  const { taskQueue, limits } = scope.connected;
  const admission = {
    id,
    kind,
    tenant,
    thread,
    taskQueue,
    request,
    messages,
    extra,
    trace,
    hash: hashOf(kind, start.given),
  };

  await excludeReleasesThatMisread(store.database, request);
  const admitted = await store.withThread(
    tenant,
    thread,
    (draft, mutex) => (start.steers && steerActiveRun(draft, admission, limits)) || admitRun(draft, mutex, admission),
  );
  return typeof admitted === 'string' ? admitted : startAndConfirm(scope, admitted, giveUpAt);
}

export async function startAndConfirm(scope: Scope, admitted: Run, giveUpAt: number): Promise<string> {
  const { store } = scope;
  const { id } = admitted;
  // Temporal may have forgotten a confirmed run by now, and would start it again.
  if (admitted.firstExecution !== null) return id;

  const execution = await startWorkflow(scope, admitted, giveUpAt);
  if (!execution && (await removeIfUnconfirmed(store, id, (run) => run.firstExecution === null))) {
    throw new ReinsError(
      'run_id_reused',
      `Temporal has a closed workflow ${quote(id)} that is not this run. Use a new key.`,
    );
  }
  const error = await store.withRun(id, (draft, run) => {
    if (execution) confirmRun(draft, run, execution);
    return run.ending?.error;
  });
  // Another start won the thread, or the resource closed, after this one was admitted.
  if (error && ['thread_busy', 'resource_closed', 'retry_refused'].includes(error.code))
    throw new ReinsError(error.code, error.message);
  return id;
}

/** Returns the execution's id, or nothing if a workflow with this id has closed already. */
async function startWorkflow({ connected, store }: Scope, run: Run, giveUpAt: number): Promise<string | undefined> {
  const { temporal } = connected;
  const request: StoredRequest = { stored: { store: store.id } };
  const start = () =>
    temporal.workflow.start(workflowTypes[run.kind], {
      workflowId: run.id,
      workflowIdConflictPolicy: 'USE_EXISTING',
      workflowIdReusePolicy: 'REJECT_DUPLICATE',
      taskQueue: run.taskQueue,
      args: [request],
      priority: temporalPriorityOf(run.tenant, run.spec.priority),
      staticSummary: `${run.kind === 'agent' ? 'Agent' : `A ${run.kind} by`} ${code(run.agent, 60)}`,
    });
  try {
    return (await withRpcDeadline(temporal, start, giveUpAt - Date.now() - 250)).firstExecutionRunId;
  } catch (error) {
    if (error instanceof WorkflowExecutionAlreadyStartedError) return undefined;
    throw error;
  }
}
