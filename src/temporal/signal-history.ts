import type { Client } from '@temporalio/client';
import { withRpcDeadline } from './workflow-status.js';

/** Temporal's `WORKFLOW_TASK_FAILED_CAUSE_RESET_WORKFLOW`. */
const RESET = 20;

/**
 * Whether an execution has its `nth` signal of this name from before its last Reset. A Reset keeps the history up to a
 * failed workflow task, adds the signals that it applies again, and schedules the next task, all in one write.
 */
export async function isSignalFromBeforeReset(
  client: Client,
  { workflowId, runId }: { workflowId: string; runId: string },
  name: string,
  nth: number,
): Promise<boolean> {
  const history = await withRpcDeadline(client, () => client.workflow.getHandle(workflowId, runId).fetchHistory());
  const events = history.events ?? [];
  const reset = events.findLastIndex((event) => event.workflowTaskFailedEventAttributes?.cause === RESET);
  if (reset < 0) return false;
  const resumed = events.findIndex((event, index) => index > reset && event.workflowTaskScheduledEventAttributes);
  const old = events.slice(0, resumed).filter((it) => it.workflowExecutionSignaledEventAttributes?.signalName === name);
  return nth <= old.length;
}
