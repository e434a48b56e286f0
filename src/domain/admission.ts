import type { ModelMessage } from '../protocol/ai-types.js';
import { ReinsError } from '../protocol/errors.js';
import type { Json } from '../protocol/json.js';
import { canonical } from '../protocol/json.js';
import type { Limits } from '../protocol/limits.js';
import type { RunRequest } from '../protocol/request.js';
import { deadlineAt } from '../protocol/request.js';
import type { RunKind } from '../protocol/run.js';
import { noUsage } from '../protocol/usage.js';
import type { Draft } from './draft.js';
import { derivedId, idempotencyConflict } from './ids.js';
import { runsQueuedOn } from './locks.js';
import { refusalFor } from './opening.js';
import type { Run, RunSpec, TraceParent } from './run.js';
import { sendToRun } from './sending.js';
import { ensureThread } from './transcript.js';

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
  extra?: Pick<RunSpec, 'callId' | 'taskOwners' | 'summary' | 'retry'>;
  trace?: TraceParent;
}

/** Records a run as `unconfirmed`. It is invisible and blocks nothing until Temporal is known to have its workflow. */
export function createRun(draft: Draft, mutex: number, admission: Admission): Run {
  const { id, kind, tenant, thread, taskQueue, request, messages, parent } = admission;
  const startAt = request.startAt === undefined ? undefined : deadlineAt(request.startAt, draft.now);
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
      whenClosed: request.whenClosed,
      deadline:
        request.deadline === undefined ? undefined : deadlineAt(request.deadline, Math.max(startAt ?? 0, draft.now)),
      startAt,
      priority: request.priority ?? parent?.spec.priority,
      budget: request.budget,
      hash: admission.hash ?? '',
      depth: parent ? parent.spec.depth + 1 : 0,
      ...admission.extra,
    },
    state: {
      phase: { name: 'opening' },
      turn: 0,
      usage: noUsage,
      waits: {},
      resumes: 0,
      resumesChecked: 0,
      approvals: 0,
      jobs: 0,
      trace: admission.trace ?? parent?.state.trace,
    },
    ending: null,
    createdAt: draft.now,
    stoppedAt: null,
    closedAt: null,
  };
  draft.records('runs').add(run);
  draft.added('runContents').push({ tenant, runId: id, messages: messages ?? null, answer: null });
  if (parent) {
    const above = { ownerThread: draft.root(parent).threadId, parentThread: parent.parentId && parent.threadId };
    ensureThread(draft, { tenant, id: thread, mutex, ...above });
  }
  draft.emit(run, { type: 'run_start', agent: run.agent, thread, parentId: parent?.id, retryOf: run.spec.retry?.of });
  return run;
}

/** Finds the run that an earlier, equal request made, or else records a new one. */
export function admitRun(draft: Draft, mutex: number, admission: Admission): Run {
  const earlier = draft.find('runs', { id: admission.id });
  if (earlier) {
    if (earlier.spec.hash !== admission.hash) throw idempotencyConflict(earlier.id);
    return earlier;
  }
  // The key was spent on a message that steered another run.
  const steer = draft.find('inbox', { id: derivedId('item', admission.id) });
  if (steer) throw idempotencyConflict(steer.id);
  const run = createRun(draft, mutex, admission);
  // What is busy or closed now may not be by then.
  const refusal = (run.spec.startAt ?? 0) > draft.now ? undefined : refusalFor(draft, run);
  if (refusal) throw new ReinsError(refusal.code, refusal.message);
  return run;
}

/**
 * Gives a message to the thread's active run in place of starting run `runId`. Returns the run that has the message, or
 * nothing if `runId` has to be started after all.
 */
export function steerActiveRun(
  draft: Draft,
  { id: runId, tenant, thread, messages = [] }: Admission,
  limits: Limits,
): string | undefined {
  const id = derivedId('item', runId);
  const earlier = draft.find('inbox', { id });
  if (earlier?.threadId === thread && earlier.messages.length === 0) {
    if (earlier.runId) return earlier.runId;
    throw new ReinsError(
      'run_closed',
      'The message with this idempotency key was erased with its thread. Use a new key.',
    );
  }
  if (earlier && (earlier.threadId !== thread || canonical(earlier.messages) !== canonical(messages))) {
    throw idempotencyConflict(earlier.id);
  }
  if (earlier?.runId) return earlier.runId;
  // Its run failed before taking it, and it waits for the next.
  if (earlier) draft.records('inbox').remove(earlier);
  if (draft.find('runs', { id: runId })) return undefined;
  const active = runsQueuedOn(draft, tenant, thread).find((run) => !run.ending && run.kind === 'agent');
  if (active) sendToRun(draft, active, { id, kind: 'steer', messages }, limits);
  return active?.id;
}
