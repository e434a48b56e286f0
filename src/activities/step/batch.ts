import { batchOf, handoffIn, isAnsweredInBatch } from '../../domain/calls.js';
import type { Call } from '../../domain/records.js';
import { endBatch } from '../../domain/turns.js';
import type { StepResult } from '../../protocol/wire.js';
import { writeWithInbox } from './guardrails.js';
import { runInline, runsInline } from './inline.js';
import type { Step } from './step.js';
import { shouldStop } from './stop-when.js';
import { isVettedByCode, vetCalls } from './vet.js';

/** Vetted, and without a result so far. */
const isUnderWay = (call: Call) => !isAnsweredInBatch(call) && call.stage !== 'proposed';

/** Returns what the workflow has to do for the open batch. A batch that is finished is closed instead. */
export async function workOnBatch(step: Step): Promise<StepResult | undefined> {
  const { tools, toolExecution } = step.agent;
  const inOrder = toolExecution === 'sequential' || undefined;
  const proposed = step.calls.filter(({ stage }) => stage === 'proposed');
  // Fixed rules say the same at any time, so a person can be asked about all of a batch at once.
  const onlyNext = Boolean(inOrder) && proposed.some((call) => isVettedByCode(step.agent, call));
  if (proposed.length > 0 && !(onlyNext && step.calls.some(isUnderWay))) await vetCalls(step, { onlyNext });

  let unfinished = step.calls.filter(isUnderWay);
  const canInline = (call: Call) => runsInline(tools.get(call.tool)) && call.stage !== 'gated';
  if (
    unfinished.length > 0 &&
    unfinished.every(canInline) &&
    (step.claimed.size > 0 || !step.services.shutdown.aborted)
  ) {
    const isFinished = await runInline(step, unfinished, inOrder);
    if (step.run.state.phase.name !== 'tools') return goOn(step);
    if (isFinished && step.mayTakeAnotherTurn && step.calls.every(isAnsweredInBatch)) {
      await finishBatch(step);
      return goOn(step);
    }
    unfinished = isFinished ? [] : (await step.attempt.read((draft) => batchOf(draft, step.run))).filter(isUnderWay);
    if (unfinished.length === 0) return { next: 'step', view: await step.view() };
  }
  if (unfinished.length > 0) {
    const calls = unfinished.map(({ id, tool }) => ({
      id,
      tool,
      taskQueue: tools.get(tool)?.taskQueue,
    }));
    return { next: 'tools', view: await step.view(), calls, inOrder };
  }
  // The next turn begins in the step that makes its request, so that it takes the latest steers.
  if (step.shouldYield) return { next: 'step', view: await step.view() };
  await finishBatch(step);
  return undefined;
}

/** After a turn of inline calls, the workflow has nothing to do before the next. */
function goOn(step: Step): undefined {
  step.shouldYield = false;
}

async function finishBatch(step: Step): Promise<void> {
  const { calls } = step;
  const handoff = handoffIn(calls);
  const isDone = !handoff && (await shouldStop(step));
  // Fails the run before anything is written, if a deploy has removed the agent.
  const next = isDone ? undefined : step.turnRules(handoff ? step.services.agents.get(handoff) : step.agent);
  await writeWithInbox(step, (draft, run) => endBatch(draft, run, calls, next));
  step.calls = [];
}
