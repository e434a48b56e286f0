import { randomUUID } from 'node:crypto';
import { WorkflowExecutionAlreadyStartedError } from '@temporalio/client';
import { messageOf, ReinsError } from '../protocol/errors.js';
import { code } from '../protocol/markdown.js';
import type { StoredRequest } from '../protocol/request.js';
import { quote } from '../protocol/text.js';
import { workflowTypes } from '../protocol/wire.js';
import { type Admission, admit, confirm } from '../store/admission.js';
import { removeRun } from '../store/erase.js';
import { derivedId, hashOf } from '../store/ids.js';
import type { Run } from '../store/run-state.js';
import type { Tx } from '../store/tx.js';
import { inAdmissionSpan } from '../temporal/tracing.js';
import { promptly } from '../temporal/workflow-status.js';
import type { Scope } from './scope.js';

const CONFIRM_WITHIN_MS = 9000;

export interface Start extends Pick<Admission, 'kind' | 'request' | 'messages' | 'extra'> {
  thread?: string;
  idempotencyKey?: string;
  /** The request as its caller gave it, without what was filled in: a repeat has to give the same. */
  given: unknown;
  /** Runs in the admitting transaction, and may name a run that makes a new one needless. */
  instead?(tx: Tx, id: string): Promise<string | undefined>;
}

/** Records a run, has Temporal accept its workflow, and confirms it. Every stage can be repeated. Returns the run's id. */
export async function startRun(scope: Scope, start: Start): Promise<string> {
  const key = start.idempotencyKey === undefined ? randomUUID() : scope.key(start.idempotencyKey, 'idempotencyKey');
  const giveUpAt = Date.now() + CONFIRM_WITHIN_MS;
  let timer: NodeJS.Timeout | undefined;
  const late = new Promise<never>((_, reject) => {
    timer = setTimeout(() => reject(new Error('no answer came in time')), CONFIRM_WITHIN_MS);
  });
  try {
    const { tenant } = scope;
    const id = derivedId('run', tenant, key);
    const thread = start.thread ?? id;
    return await inAdmissionSpan({ id, tenant, thread, agent: start.request.agent }, (trace) =>
      Promise.race([admitAndConfirm(scope, start, { id, thread, trace }, giveUpAt), late]),
    );
  } catch (error) {
    if (error instanceof ReinsError) throw error;
    const cause = error instanceof Error && error.cause ? error.cause : error;
    throw new ReinsError(
      'admission_unconfirmed',
      `The run may or may not have started (${messageOf(cause)}). It is safe to start it again with idempotencyKey ${quote(key)}.`,
      { cause: error },
    );
  } finally {
    clearTimeout(timer);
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
  const { taskQueue } = scope.connected;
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

  const admitted = await store.withThread(
    tenant,
    thread,
    async (tx, mutex) => (await start.instead?.(tx, id)) ?? admit(tx, mutex, admission),
  );
  if (typeof admitted === 'string') return admitted;
  // Temporal may have forgotten a confirmed run by now, and would start it again.
  if (admitted.firstExecution !== null) return id;

  const execution = await startWorkflow(scope, admitted, giveUpAt);
  const run = await store.withRun(id, async (tx, current) => {
    if (execution) await confirm(tx, current, execution);
    else if (current.firstExecution === null) await removeRun(tx, current);
    return current;
  });
  if (run.firstExecution === null) {
    throw new ReinsError(
      'run_id_reused',
      `Temporal has a closed workflow ${quote(id)} that is not this run. Use a new key.`,
    );
  }
  // Another start won the thread, or the resource closed, after this one was admitted.
  const error = run.ending?.error;
  if (error?.code === 'thread_busy' || error?.code === 'resource_closed')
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
      staticSummary: `${run.kind === 'agent' ? 'Agent' : `A ${run.kind} by`} ${code(run.agent, 60)}`,
    });
  try {
    return (await promptly(temporal, start, giveUpAt - Date.now() - 250)).firstExecutionRunId;
  } catch (error) {
    if (error instanceof WorkflowExecutionAlreadyStartedError) return undefined;
    throw error;
  }
}
