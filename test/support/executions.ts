import type { Client } from '@temporalio/client';

/** The size of each execution of a workflow, oldest first. */
export async function executionsOf(temporal: Client, id: string): Promise<{ events: number; bytes: number }[]> {
  const executions = [];
  let runId: string | undefined;
  do {
    const handle = temporal.workflow.getHandle(id, runId);
    const { historyLength, historySize = 0 } = await handle.describe();
    executions.unshift({ events: historyLength, bytes: historySize });
    const [started] = (await handle.fetchHistory()).events ?? [];
    runId = started?.workflowExecutionStartedEventAttributes?.continuedExecutionRunId ?? undefined;
  } while (runId);
  return executions;
}
