import type { Client } from '@temporalio/client';
import type { WorkerOptions } from '@temporalio/worker';
import { withRpcDeadline } from '../temporal/workflow-status.js';

const FROM_ONE = { type: 'autoscaling', minimum: 1, initial: 1 } as const;

/**
 * Temporal hands tasks to the open polls of a frozen worker, and each then has to time out. So a worker keeps open only
 * as many as its load calls for, if the server can tell it how many that is, and nobody has chosen a number.
 */
export async function pollingOptions(client: Client, given: WorkerOptions): Promise<Partial<WorkerOptions>> {
  const { namespace } = client.options;
  const described = await withRpcDeadline(client, () => client.workflowService.describeNamespace({ namespace })).catch(
    () => undefined,
  );
  if (!described?.namespaceInfo?.capabilities?.pollerAutoscaling) return {};
  return {
    ...(given.maxConcurrentActivityTaskPolls === undefined && { activityTaskPollerBehavior: FROM_ONE }),
    ...(given.maxConcurrentWorkflowTaskPolls === undefined && { workflowTaskPollerBehavior: FROM_ONE }),
  };
}
