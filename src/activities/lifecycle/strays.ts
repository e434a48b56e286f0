import { TASK_WORKFLOW, workflowTypes } from '../../protocol/wire.js';
import { closingTimesOf, hasRunsOn } from '../../store/runs.js';
import { withRpcDeadline } from '../../temporal/workflow-status.js';
import { isQueueShared } from '../runtime/pass-on.js';
import type { Services } from '../runtime/services.js';

const PAGE_SIZE = 1000;
const AT_ONCE = 50;
const RUN_TYPES = new Set<string | null | undefined>(Object.values(workflowTypes));

export interface Running {
  id: string;
  /** The run that the workflow is, or is a task of. */
  runId: string;
}

/** Temporal's list of a task queue's running workflows, which may be a moment behind. */
export async function listRunning({ temporal, taskQueue }: Services): Promise<Running[]> {
  const query = `TaskQueue = '${taskQueue.replace(/['\\]/g, '\\$&')}' and ExecutionStatus = 'Running'`;
  const request = { namespace: temporal.options.namespace, query, pageSize: PAGE_SIZE };
  const running: Running[] = [];
  let nextPageToken: Uint8Array | undefined;
  do {
    const page = await withRpcDeadline(temporal, () =>
      temporal.workflowService.listWorkflowExecutions({ ...request, nextPageToken }),
    );
    const workflows = page.executions.flatMap(({ type, execution, parentExecution }) => {
      const runId =
        type?.name === TASK_WORKFLOW ? parentExecution?.workflowId : RUN_TYPES.has(type?.name) && execution?.workflowId;
      return runId && execution?.workflowId ? { id: execution.workflowId, runId } : [];
    });
    running.push(...workflows);
    nextPageToken = page.nextPageToken;
  } while (nextPageToken.length > 0);
  return running;
}

/**
 * Wakes those of the workflows that have no open run, and are parked on something that nobody will ever signal. A Reset
 * can bring back the workflow of a settled or pruned run, and a restored store lacks the runs that began after its backup.
 */
export async function wakeStrays(services: Services, workflows: Running[]): Promise<void> {
  const { store, temporal, taskQueue } = services;
  const wake = (id: string) => withRpcDeadline(temporal, () => temporal.workflow.getHandle(id).signal('wake'));
  const ids = [...new Set(workflows.map(({ runId }) => runId))];
  const closedAt = await closingTimesOf(store.db, ids);
  // If this may be the wrong store, the runs that it lacks are other workers'.
  const areMissingLost =
    closedAt.size < ids.length && (await hasRunsOn(store.db, taskQueue)) && !(await isQueueShared(services));
  const isStray = (runId: string) => (closedAt.has(runId) ? closedAt.get(runId) !== null : areMissingLost);
  const strays = workflows.flatMap(({ id, runId }) => (isStray(runId) ? id : []));
  // What does not get through is found again by the next pass.
  while (strays.length > 0) await Promise.allSettled(strays.splice(0, AT_ONCE).map(wake));
}
