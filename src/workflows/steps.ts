import { type PlannedCall, STEP } from '../protocol/wire.js';
import { activity } from './activities.js';
import { runBatch } from './batch.js';
import type { Execution } from './execution.js';
import { keepTasksRunning } from './tasks.js';
import { waitOut } from './waiting.js';

/** Asks for the next step and follows its plan, until the run has an ending or the history is full. */
export async function takeSteps(run: Execution): Promise<'ended' | 'history full'> {
  keepTasksRunning(run).catch(() => {});
  let lastBatch: PlannedCall[] = [];
  while (!run.isEnding) {
    if (!(await waitOut(run, STEP))) return 'history full';
    const inline = lastBatch.filter(({ isInline }) => isInline);
    const step = await run.work(() =>
      activity('reinsStep', [run.seenWithClaims(inline)], { summary: run.view.label, ...run.workOptions }),
    );
    run.noteRevision(step.revision);
    if (step.next === 'settle') break;
    run.see(step.view);
    if (step.next === 'tools') {
      lastBatch = step.calls;
      await runBatch(run, step.calls, step.inOrder);
    }
    if (run.rollingOver || run.isHistoryFull) return 'history full';
  }
  return 'ended';
}
