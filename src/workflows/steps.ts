import { STEP } from '../protocol/wire.js';
import { activity } from './activities.js';
import { runBatch } from './batch.js';
import type { Execution } from './execution.js';
import { keepTasksRunning } from './tasks.js';
import { waitOut } from './waiting.js';

/** Asks for the next step and follows its plan, until the run has an ending or the history is full. */
export async function takeSteps(run: Execution): Promise<'ended' | 'history full'> {
  keepTasksRunning(run).catch(() => {});
  while (!run.isEnding) {
    if (!(await waitOut(run, STEP))) return 'history full';
    const { turn } = run.view.status;
    const step = await run.work(() =>
      activity('reinsStep', [run.seenWithClaims()], { summary: run.view.label, ...run.workOptions }),
    );
    run.noteRevision(step.revision);
    if (step.next === 'settle') break;
    run.see(step.view);
    // From now on the turn itself shows whether the store has the calls of the one before.
    if (step.view.status.turn > turn) run.claims.clear();
    if (step.claim) run.noteClaim(step.claim);
    if (step.next === 'tools') await runBatch(run, step.calls, step.inOrder);
    if (run.rollingOver || run.isHistoryFull) return 'history full';
  }
  return 'ended';
}
