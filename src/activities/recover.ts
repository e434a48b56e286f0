import { code } from '../protocol/markdown.js';
import { RECOVER_WORKFLOW } from '../protocol/wire.js';
import { confirm } from '../store/admission.js';
import { hashOf } from '../store/ids.js';
import { locksOf } from '../store/locks.js';
import type { Run } from '../store/run-state.js';
import { stopRun } from '../store/stop.js';
import { promptly, type WorkflowStatus, workflowStatus } from '../temporal/workflow-status.js';
import { type Attempt, describe } from './attempt.js';
import type { Services } from './services.js';

export interface Checked {
  workflow: WorkflowStatus;
  /** Set if this call was the one that found the run dead. */
  isFound?: boolean;
  /** Set if the run is dead. Resolves when it has been settled. */
  settled?: () => Promise<unknown>;
}

const fingerprint = ({ epoch, firstExecution, createdAt, state, ending }: Run) =>
  hashOf(epoch, firstExecution, createdAt, state, ending);

/**
 * Has a run settled if Temporal says that its workflow is closed or gone. Throws if Temporal does not say.
 *
 * @param seen The run as it was read before asking. If it has changed since, something is alive, and nothing is done.
 * @param evenUnstarted Takes a run whose workflow was never started for dead, because nobody will start it now.
 */
export async function recoverIfDead(services: Services, seen: Run, { evenUnstarted = false } = {}): Promise<Checked> {
  const { store, temporal } = services;
  const workflow = await workflowStatus(temporal, seen.id);
  const mayYetStart = seen.firstExecution === null && workflow.name === 'GONE' && !evenUnstarted;
  if (!workflow.isClosed || mayYetStart) return { workflow };

  const verdict = await store.withRun(seen.id, async (tx, run) => {
    if (run.closedAt !== null) return 'closed';
    if (run.state.orphanedAs !== undefined) return 'known';
    if (fingerprint(run) !== fingerprint(seen)) return 'changed';
    run.state.orphanedAs = workflow.name;
    const what = workflow.name === 'GONE' ? 'is gone' : `closed as ${workflow.name}`;
    await stopRun(tx, run, { status: 'orphaned', reason: `Its workflow ${what} before the run had settled.` });
    // Its client died before confirming it. Temporal did accept it, so its key must not start it again.
    if (workflow.execution) await confirm(tx, run, workflow.execution);
    return 'found';
  });
  if (verdict === 'closed' || verdict === 'changed') return { workflow };

  // On the run's own queue, whose workers have its cleanups.
  const recovery = await promptly(temporal, () =>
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

/** Written once, and on its own, so that its failure keeps no lock. */
export async function auditRecovery(attempt: Attempt): Promise<void> {
  try {
    await attempt.write(async (tx, run) => {
      const { orphanedAs: workflowStatus, isAudited, fence } = run.state;
      if (workflowStatus === undefined || isAudited || run.closedAt !== null) return;
      run.state.isAudited = true;
      const locks = fence === undefined ? [] : locksOf(run);
      tx.emit(run, { type: 'recovered', workflowStatus, locks });
    });
  } catch (error) {
    attempt.log.error(`The audit event of a recovery was not written: ${describe(error)}`);
  }
}
