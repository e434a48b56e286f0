import type { StepResult } from '../../protocol/wire.js';
import { stopRun } from '../../store/stop.js';
import { type Attempt, Interrupted } from '../attempt.js';
import { checkResume, endingOf } from '../hooks.js';
import { advanceBatch } from './batch.js';
import { openOperation } from './boundary.js';
import { conclude } from './conclude.js';
import { driveExternalAgent, reportLost } from './external.js';
import { Step } from './step.js';
import { summarise } from './summarise.js';
import { requestAnswer } from './turn.js';

/** Carries a run on from the phase that the store has it in, until it has made one request or needs the workflow. */
export async function takeStep(attempt: Attempt): Promise<StepResult> {
  attempt.watchForStop();
  try {
    const step = await Step.begin(attempt);
    return await advance(step).catch(async (error: unknown) => {
      const ending = endingOf(error);
      if (ending) await step.write((tx, run) => stopRun(tx, run, ending));
      throw error;
    });
  } catch (error) {
    // A cancel request can get here before its marker is in the store. Settling waits for that.
    if (error instanceof Interrupted && error.why === 'stopped') return { next: 'settle' };
    throw error;
  }
}

async function advance(step: Step): Promise<StepResult> {
  const report = async (): Promise<StepResult> => ({ next: 'step', view: await step.view() });
  if (step.isWaiting) return report();
  if (step.run.state.phase.name === 'external') await reportLost(step);
  await checkResume(step.attempt, step.run, await step.context());
  for (;;) {
    const { phase } = step.run.state;
    switch (phase.name) {
      case 'opening':
        await openOperation(step);
        break;
      case 'requesting':
        if (step.isSpent) return report();
        await requestAnswer(step, phase);
        break;
      case 'summarising':
        if (step.isSpent) return report();
        await summarise(step, phase);
        break;
      case 'tools': {
        const plan = await advanceBatch(step);
        if (plan) return plan;
        break;
      }
      case 'answered':
        await conclude(step);
        break;
      case 'external':
        await driveExternalAgent(step);
        break;
    }
  }
}
