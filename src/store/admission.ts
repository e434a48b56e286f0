import type { ModelMessage } from '../protocol/ai-types.js';
import { ReinsError } from '../protocol/errors.js';
import type { Json } from '../protocol/json.js';
import { deadlineAt, type RunRequest } from '../protocol/request.js';
import type { RunKind } from '../protocol/run.js';
import { quote } from '../protocol/text.js';
import { derivedId } from './ids.js';
import { findItem } from './inbox.js';
import { joinQueues, refusalFor } from './locks.js';
import { initialState, type Run, type RunSpec, type TraceParent } from './run-state.js';
import { enforceDeadline } from './stop.js';
import { ensureThread } from './threads.js';
import type { Tx } from './tx.js';

export interface Admission {
  id: string;
  kind: RunKind;
  tenant: string;
  thread: string;
  taskQueue: string;
  request: Omit<RunRequest, 'input' | 'thread'>;
  messages?: ModelMessage[];
  hash?: string;
  parent?: Run;
  extra?: Pick<RunSpec, 'callId' | 'summary'>;
  trace?: TraceParent;
}

/** Records a run as `unconfirmed`. It is invisible and blocks nothing until Temporal is known to have its workflow. */
export async function insertRun(tx: Tx, mutex: number, admission: Admission): Promise<Run> {
  const { id, kind, tenant, thread, taskQueue, request, messages, parent } = admission;
  const run: Run = {
    tenant,
    id,
    kind,
    threadId: thread,
    mutex,
    rootId: parent?.rootId ?? id,
    parentId: parent?.id ?? null,
    taskQueue,
    agent: request.agent,
    status: 'unconfirmed',
    firstExecution: null,
    epoch: 0,
    revision: 0,
    cursor: 0,
    spec: {
      agent: request.agent,
      context: request.context as Json | undefined,
      labels: request.labels ?? {},
      locks: [...new Set(request.locks)].sort(),
      whenBusy: request.whenBusy ?? 'queue',
      deadline: request.deadline === undefined ? undefined : deadlineAt(request.deadline, tx.now),
      budget: request.budget,
      hash: admission.hash ?? '',
      depth: parent ? parent.spec.depth + 1 : 0,
      ...admission.extra,
    },
    state: { ...initialState(), trace: admission.trace ?? parent?.state.trace },
    ending: null,
    createdAt: tx.now,
    stoppedAt: null,
    closedAt: null,
  };
  const inserted = await tx.db
    .insertInto('runs')
    .values({ ...run, spec: JSON.stringify(run.spec), state: JSON.stringify(run.state), ending: null })
    .onConflict((conflict) => conflict.column('id').doNothing())
    .executeTakeFirst();
  // The same request would have held the same mutex and found the row, so this one names another thread.
  if (!inserted.numInsertedOrUpdatedRows) throw idempotencyConflict(id);
  await tx.db
    .insertInto('runContents')
    .values({ tenant, runId: id, messages: messages ? JSON.stringify(messages) : null })
    .execute();
  tx.track(run);
  if (parent) await ensureThread(tx, { tenant, id: thread, mutex, ownerThread: tx.root(parent).threadId });
  tx.emit(run, { type: 'run_start', agent: run.agent, thread, parentId: parent?.id });
  return run;
}

/** Finds the run that an earlier, equal request made, or else records a new one. */
export async function admit(tx: Tx, mutex: number, admission: Admission): Promise<Run> {
  const earlier = await tx.findRun(admission.id);
  if (earlier) {
    if (earlier.spec.hash !== admission.hash) throw idempotencyConflict(earlier.id);
    return earlier;
  }
  // The key was spent on a message that steered another run.
  const steer = await findItem(tx.db, derivedId('item', admission.id));
  if (steer) throw idempotencyConflict(steer.id);
  const run = await insertRun(tx, mutex, admission);
  const refusal = await refusalFor(tx, run);
  if (refusal) throw new ReinsError(refusal.code, refusal.message);
  return run;
}

/** Temporal has the workflow: the run becomes visible and takes its place in the queues for its locks. */
export async function confirm(tx: Tx, run: Run, firstExecution: string): Promise<void> {
  if (run.firstExecution !== null) return;
  run.firstExecution = firstExecution;
  const { tenant, createdAt } = run;
  const labels = Object.entries(run.spec.labels).map(([name, label]) => ({ name, label, runId: run.id }));
  if (labels.length > 0) {
    await tx.db
      .insertInto('labels')
      .values(labels.map((row) => ({ ...row, tenant, createdAt })))
      .execute();
  }
  await ensureThread(tx, { tenant, id: run.threadId, mutex: run.mutex });
  await enforceDeadline(tx, run);
  if (!run.ending) await joinQueues(tx, run);
}

export function idempotencyConflict(id: string): ReinsError {
  return new ReinsError(
    'idempotency_conflict',
    `This idempotency key was used for a different request (${quote(id)}). Repeat that request exactly, or use a new key.`,
  );
}
