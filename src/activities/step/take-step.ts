import { recordWorkerLost } from '../../domain/external.js';
import { failOrHold } from '../../domain/pausing.js';
import { finalAnswerIn, pickUpTranscript } from '../../domain/retrying.js';
import { isUnderWay, positionOf } from '../../domain/steps.js';
import { startSummary } from '../../domain/summaries.js';
import { beginFirstTurn, beginNextTurn } from '../../domain/turns.js';
import { holdIfPaused } from '../../domain/waits/pause.js';
import { ReinsError } from '../../protocol/errors.js';
import type { StepResult } from '../../protocol/wire.js';
import { STEP } from '../../protocol/wire.js';
import { driveExternalAgent } from '../external/drive.js';
import type { Attempt } from '../runtime/attempt.js';
import { Interrupted } from '../runtime/attempt.js';
import { countingFaults } from '../runtime/faults.js';
import { judgeInput } from '../runtime/guardrails.js';
import { checkResume, endingOf } from '../runtime/hooks.js';
import { passOnDuringDeploy } from '../runtime/pass-on.js';
import { catchUpAfterPause } from './after-pause.js';
import { workOnBatch } from './batch.js';
import { conclude } from './conclude.js';
import { writeWithInbox } from './guardrails.js';
import { takePlace } from './permit.js';
import { budgetForRun } from './spending.js';
import { Step, StepHeld } from './step.js';
import { summarise } from './summarise.js';
import { requestAnswer } from './turn.js';

/** Carries a run on from the phase that the store has it in, until it needs the workflow or has done its share. */
export async function takeStep(attempt: Attempt): Promise<StepResult> {
  attempt.watchForStop();
  try {
    let step: Step | undefined;
    const work = async () => {
      step = await Step.begin(attempt);
      attempt.watchWorkflowsOf(step.run.spec.taskOwners);
      return orWhenHeld(step, workUntilYield(step));
    };
    return await countingFaults(attempt, STEP, work).catch(async (error: unknown) => {
      const ending = endingOf(error);
      if (ending?.error?.code === 'unknown_agent') passOnDuringDeploy(attempt, 'an agent');
      if (!ending) throw error;
      const failing = step ?? (await Step.begin(attempt));
      const fail = failing.write((draft, run) => failOrHold(draft, run, ending.error));
      return orWhenHeld(
        failing,
        fail.then(() => reportBack(failing)),
      );
    });
  } catch (error) {
    // A cancel request can get here before its marker is in the store. Settling waits for that.
    if (error instanceof Interrupted && error.why === 'stopped') return { next: 'settle' };
    throw error;
  }
}

const reportBack = async (step: Step): Promise<StepResult> => ({ next: 'step', view: await step.view() });

const orWhenHeld = (step: Step, work: Promise<StepResult>) =>
  work.catch((error: unknown) => {
    if (error instanceof StepHeld) return reportBack(step);
    throw error;
  });

async function workUntilYield(step: Step): Promise<StepResult> {
  if (step.isParked) return reportBack(step);
  if (step.run.state.phase.name === 'external') await step.write(recordWorkerLost);
  if (step.run.state.phase.name === 'opening' && !(await takePlace(step))) return reportBack(step);
  const { phase } = step.run.state;
  // A deferred request is in flight until its answer has been collected.
  const canHold = isUnderWay(step.run) && !(phase.name === 'requesting' && phase.job);
  const hold = async () => canHold && step.write((draft, run) => run.state.waits[STEP] || holdIfPaused(draft, run));
  await checkResume(step.attempt, step.run, await step.context(), hold);
  if (step.run.state.isBackFromPause) await catchUpAfterPause(step);
  for (;;) {
    const before = positionOf(step.run);
    const plan = await workOnPhase(step);
    if (plan) return plan;
    if (!step.shouldYield && positionOf(step.run) === before)
      throw new Error(`A step made no progress from ${before}.`);
  }
}

/** Does what the run's phase calls for. Returns a plan if the workflow has to take over. */
async function workOnPhase(step: Step): Promise<StepResult | undefined> {
  const { phase } = step.run.state;
  switch (phase.name) {
    case 'opening':
      return void (await beginOperation(step));
    case 'requesting':
      return step.shouldYield ? reportBack(step) : void (await requestAnswer(step, phase));
    case 'summarising':
      return step.shouldYield ? reportBack(step) : void (await summarise(step, phase));
    case 'tools':
      return workOnBatch(step);
    case 'answered':
      await (phase.goesOn ? goOn(step) : conclude(step));
      return step.run.state.waits[STEP] ? reportBack(step) : undefined;
    case 'external':
      return void (await driveExternalAgent(step));
  }
}

function goOn(step: Step): Promise<void> {
  const rules = step.turnRules();
  return writeWithInbox(step, (draft, run) => beginNextTurn(draft, run, rules));
}

async function beginOperation(step: Step): Promise<void> {
  const { kind, id } = step.run;
  const setBudget = await budgetForRun(step);
  if (kind !== 'agent') {
    return step.write((draft, run) => {
      setBudget(draft, run);
      startSummary(draft, run, kind === 'compaction' ? 'manual' : 'navigation');
    });
  }
  const messages = step.input ?? (await step.attempt.read((draft) => draft.snapshot.fact('input', id)));
  const hasBegun = step.run.spec.retry && messages.length === 0;
  const answer = hasBegun ? finalAnswerIn(await step.readContext(), step.run) : undefined;
  const tripped = !hasBegun && (await judgeInput(step.attempt, step.run, messages));
  if (tripped) throw new ReinsError('guardrail_tripped', tripped);
  const rules = step.turnRules();
  await writeWithInbox(step, (draft, run) => {
    setBudget(draft, run);
    if (hasBegun) pickUpTranscript(draft, run, rules, answer);
    else beginFirstTurn(draft, run, rules, messages);
  });
}
