import type { Client } from '@temporalio/client';
import { orphanRun } from '../domain/recovery.js';
import type { Run } from '../domain/run.js';
import { code } from '../protocol/markdown.js';
import { RECOVER_WORKFLOW } from '../protocol/wire.js';
import type { Store } from '../store/store.js';
import { type WorkflowStatus, withRpcDeadline, workflowStatus } from './workflow-status.js';

export interface Checked {
  workflow: WorkflowStatus;
  /** Set if this call was the one that found the run dead. */
  isFound?: boolean;
  /** Set if the run is dead. Resolves when it has been settled. */
  settled?: () => Promise<unknown>;
}

/**
 * Has a run settled if Temporal says that its workflow is closed or gone. Throws if Temporal does not say.
 *
 * @param seen The run as it was read before asking. If it has changed since, something is alive, and nothing is done.
 * @param evenUnstarted Takes a run whose workflow was never started for dead, because nobody will start it now.
 */
export async function recoverIfDead(
  services: { store: Store; temporal: Client },
  seen: Run,
  { evenUnstarted = false } = {},
): Promise<Checked> {
  const { store, temporal } = services;
  const workflow = await workflowStatus(temporal, seen.id);
  const mayYetStart = seen.firstExecution === null && workflow.name === 'GONE' && !evenUnstarted;
  if (!workflow.isClosed || mayYetStart) return { workflow };

  const verdict = await store.withRun(seen.id, (draft, run) => orphanRun(draft, run, seen, workflow));
  if (verdict === 'closed' || verdict === 'changed') return { workflow };

  // On the run's own queue, whose workers have its cleanups.
  const recovery = await withRpcDeadline(temporal, () =>
    temporal.workflow.start(RECOVER_WORKFLOW, {
      workflowId: `reins-recover-${seen.id}`,
      workflowIdConflictPolicy: 'USE_EXISTING',
      taskQueue: seen.taskQueue,
      args: [seen.id],
      staticSummary: `Settle run ${code(seen.id)}`,
    }),
  );
  return { workflow, isFound: verdict === 'found', settled: () => recovery.result() };
}
