import { type Client, isGrpcServiceError, WorkflowNotFoundError } from '@temporalio/client';

const ANSWER_WITHIN_MS = 5000;

const inFlight = new WeakMap<Client, Set<Promise<unknown>>>();

/** Bounds a call to Temporal, retries included. */
export function withRpcDeadline<T>(client: Client, call: () => Promise<T>, withinMs = ANSWER_WITHIN_MS): Promise<T> {
  const calls = inFlight.get(client) ?? new Set();
  const answer = client.withDeadline(Date.now() + withinMs, call).finally(() => calls.delete(answer));
  inFlight.set(client, calls.add(answer));
  return answer;
}

/** Await this before closing a connection: the SDK's retry of a call on a closed one is an uncaught exception. */
export async function callsEnded(client: Client): Promise<void> {
  const calls = inFlight.get(client);
  while (calls?.size) await Promise.allSettled(calls);
}

export const hasGrpcCode = (error: unknown, code: number): boolean =>
  isGrpcServiceError(error) ? error.code === code : error instanceof Error && hasGrpcCode(error.cause, code);

export interface WorkflowStatus {
  /** Temporal's name for the status, or `GONE`. */
  name: string;
  isClosed: boolean;
  execution?: string;
  type?: string;
  /** It has no workflow task, activity or child in flight. */
  isIdle?: boolean;
}

const CLOSED = new Set(['COMPLETED', 'FAILED', 'CANCELLED', 'TERMINATED', 'TIMED_OUT']);

/**
 * Temporal's word on a workflow. It throws if there is none. It asks by id alone, because an execution that was reset
 * or has continued as new looks closed.
 */
export async function workflowStatus(client: Client, id: string, withinMs?: number): Promise<WorkflowStatus> {
  try {
    const describe = () => client.workflow.getHandle(id).describe();
    const { status, runId, type, raw } = await withRpcDeadline(client, describe, withinMs);
    const isIdle = !raw.pendingWorkflowTask && !raw.pendingActivities?.length && !raw.pendingChildren?.length;
    return { name: status.name, isClosed: CLOSED.has(status.name), execution: runId, type, isIdle };
  } catch (error) {
    if (error instanceof WorkflowNotFoundError) return { name: 'GONE', isClosed: true };
    throw error;
  }
}
