import { isoTime } from '../protocol/duration.js';
import type { RunInfo, RunStatus } from '../protocol/run.js';
import type { Draft } from './draft.js';
import { currentFaults } from './faults.js';
import type { Run } from './run.js';
import { allWaitKinds } from './waits/kinds.js';

export function statusOf(run: Run): Run['status'] {
  const { firstExecution, ending, closedAt, state } = run;
  if (ending && closedAt !== null) return ending.status;
  if (firstExecution === null) return 'unconfirmed';
  if (ending) return 'stopping';
  if (state.execution === undefined && !state.pause) return 'queued';
  return allWaitKinds.flatMap((kind) => kind.status?.(run) ?? [])[0] ?? 'running';
}

export function infoOf(run: Run): RunInfo {
  return {
    id: run.id,
    kind: run.kind,
    status: run.status === 'unconfirmed' ? 'queued' : run.status,
    agent: run.agent,
    thread: run.threadId,
    tenant: run.tenant,
    parentId: run.parentId ?? undefined,
    retryOf: run.spec.retry?.of,
    labels: run.spec.labels,
    turn: run.state.turn,
    usage: run.state.usage,
    createdAt: new Date(run.createdAt).toISOString(),
    closedAt: isoTime(run.closedAt),
    error: run.ending?.error,
  };
}

export function describeRun(draft: Draft, run: Run): RunStatus {
  const { lastRefusedSignal } = run.state;
  const status: RunStatus = {
    ...infoOf(run),
    approvals: [],
    questions: [],
    lastRefusedSignal,
    cursor: draft.root(run).cursor,
  };
  for (const kind of allWaitKinds) kind.describe?.(draft, run, status);
  const { errors = 0, lastError } = currentFaults(run).find((it) => it.lastError) ?? {};
  if (lastError && run.closedAt === null) {
    status.retry ??= { attempt: errors, at: new Date(lastError.at).toISOString(), message: lastError.message };
  }
  return status;
}
