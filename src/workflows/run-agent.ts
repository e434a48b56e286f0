import { ApplicationFailure, CancellationScope, startChild, uuid4, workflowInfo } from '@temporalio/workflow';
import type { Json } from '../protocol/json.js';
import { code } from '../protocol/markdown.js';
import type { Input } from '../protocol/messages.js';
import { temporalPriorityOf } from '../protocol/priority.js';
import type { RunRequest } from '../protocol/request.js';
import type { RunResult } from '../protocol/run.js';
import { DEFAULT_TENANT } from '../protocol/tenant.js';
import { workflowTypes } from '../protocol/wire.js';
import { activity } from './activities.js';

export interface RunAgentOptions extends Omit<RunRequest, 'input'> {
  /** It enters the histories of both workflows, so Temporal's limit of 2 MB applies. */
  input: Input;
  tenant?: string;
  /** The run's id, which is its workflow's. Default: a new one. */
  id?: string;
  /** Where the Reins workers are. Default: this workflow's queue. */
  taskQueue?: string;
}

/**
 * Runs an agent as a child of the calling workflow, and resolves for every outcome, as `run.result()` does. If the
 * caller's scope is cancelled, the run is aborted, and the cancellation is thrown once it has settled.
 *
 * @example const review = await runAgent({ agent: 'reviewer', input: `Review ${item}`, budget: { usd: 5, key: batchId } });
 */
export async function runAgent<Output = Json>(options: RunAgentOptions): Promise<RunResult<Output>> {
  const { id = `run_${uuid4()}`, taskQueue = workflowInfo().taskQueue, ...request } = options;
  // The run refuses any other, where Temporal would fail this workflow's task.
  const priority = [1, 2, 3, 4, 5].find((key) => key === request.priority);
  const child = await startChild(workflowTypes.agent, {
    workflowId: id,
    taskQueue,
    args: [request],
    priority: temporalPriorityOf(String(request.tenant ?? DEFAULT_TENANT), priority),
    staticSummary: `Agent ${code(String(request.agent))}`,
    workflowIdReusePolicy: 'REJECT_DUPLICATE',
    parentClosePolicy: 'REQUEST_CANCEL',
    cancellationType: 'WAIT_CANCELLATION_COMPLETED',
  });
  let failure: unknown;
  await child.result().catch((error: Error) => {
    if (CancellationScope.current().consideredCancelled) throw error;
    // The id belongs to an older run, whose result is not this call's.
    if (error.cause instanceof ApplicationFailure && error.cause.type === 'run_id_reused') throw error;
    failure = error;
  });
  const result = await activity('reinsResult', [id], { taskQueue, summary: 'Read the result' });
  if (!result) throw failure ?? ApplicationFailure.nonRetryable(`Run ${id} is not in the store.`, 'run_not_found');
  return result as RunResult<Output>;
}
