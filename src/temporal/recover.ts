import type { Client } from '@temporalio/client';
import { orphanRun } from '../domain/recovery.js';
import type { Run } from '../domain/run.js';
import { code } from '../protocol/markdown.js';
import { RECOVER_WORKFLOW } from '../protocol/wire.js';
import type { Store } from '../store/store.js';
import { type WorkflowStatus, withRpcDeadline, workflowStatus } from './workflow-status.js';

/** Less than the time for which PostgreSQL lets a transaction of Reins be idle. */
const ASK_AGAIN_WITHIN_MS = 4000;

interface Servers {
  store: Store;
  temporal: Client;
}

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
 * @param evenUnstarted Takes a run whose workflow was never started for dead, because nobody will start it now.
 */
export async function recoverIfDead(
  servers: Servers,
  run: Pick<Run, 'id' | 'firstExecution' | 'taskQueue'>,
  { evenUnstarted = false } = {},
): Promise<Checked> {
  const { temporal } = servers;
  const workflow = await workflowStatus(temporal, run.id);
  const mayYetStart = run.firstExecution === null && workflow.name === 'GONE' && !evenUnstarted;
  if (!workflow.isClosed || mayYetStart) return { workflow };

  const verdict = await orphanUnlessRevived(servers, run.id, workflow);
  if (verdict instanceof Revived) return { workflow: verdict.workflow };
  if (verdict === 'closed') return { workflow };

  // On the run's own queue, whose workers have its cleanups.
  const recovery = await withRpcDeadline(temporal, () =>
    temporal.workflow.start(RECOVER_WORKFLOW, {
      workflowId: `reins-recover-${run.id}`,
      workflowIdConflictPolicy: 'USE_EXISTING',
      taskQueue: run.taskQueue,
      args: [run.id, { store: servers.store.id }],
      staticSummary: `Settle run ${code(run.id)}`,
    }),
  );
  return { workflow, isFound: verdict === 'found', settled: () => recovery.result() };
}

/** For whoever has a sign that a workflow is gone. Its run would otherwise take decisions and messages until the next sweep. */
export async function recoverOnSuspicion(servers: Servers, runId: string): Promise<Checked | undefined> {
  const run = await servers.store.findRun(runId);
  return run?.closedAt === null && run.state.orphanedAs === undefined ? recoverIfDead(servers, run) : undefined;
}

class Revived {
  constructor(readonly workflow: WorkflowStatus) {}
}

/**
 * A Reset can revive the workflow after Temporal has answered. So Temporal is asked again as the last thing before the
 * commit, under the run's mutex. A Reset after that is the Reset of a run that has ended.
 */
function orphanUnlessRevived({ store, temporal }: Servers, id: string, closed: WorkflowStatus) {
  return store
    .transaction(async (work) => {
      const run = await work.lockRun(id);
      if (!run) return 'closed';
      const verdict = await work.apply((draft) => orphanRun(draft, draft.run(id), closed), {}, [run]);
      if (verdict !== 'found') return verdict;
      const workflow = await workflowStatus(temporal, id, ASK_AGAIN_WITHIN_MS);
      if (!workflow.isClosed) throw new Revived(workflow);
      return verdict;
    })
    .catch((error: unknown) => {
      if (error instanceof Revived) return error;
      throw error;
    });
}
