import { setTimeout as sleep } from 'node:timers/promises';
import type { AgentTool } from '../../agent/agent-options.js';
import { batchOf, handoffIn } from '../../domain/calls.js';
import type { Call } from '../../domain/records.js';
import { endBatch } from '../../domain/turns.js';
import type { StepResult } from '../../protocol/wire.js';
import { runCall } from '../tool/run-call.js';
import { writeWithInbox } from './guardrails.js';
import type { Step } from './step.js';
import { shouldStop } from './stop-when.js';
import { isVettedByCode, vetCalls } from './vet.js';

/** Vetted, and without a result so far. */
const isUnderWay = ({ stage }: Call) => stage !== 'finished' && stage !== 'proposed';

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
  if (unfinished.length > 0 && unfinished.every(canInline) && !step.services.shutdown.aborted) {
    if (await runInline(step, unfinished, inOrder)) return { next: 'step', view: await step.view() };
    unfinished = (await step.attempt.read((draft) => batchOf(draft, step.run))).filter(isUnderWay);
    if (unfinished.length === 0) return { next: 'step', view: await step.view() };
  }
  if (unfinished.length > 0) {
    const calls = unfinished.map(({ id, tool }) => ({ id, tool, taskQueue: tools.get(tool)?.taskQueue }));
    return { next: 'tools', view: await step.view(), calls, inOrder };
  }
  // The next turn begins in the step that makes its request, so that it takes the latest steers.
  if (step.shouldYield) return { next: 'step', view: await step.view() };
  await finishBatch(step);
  return undefined;
}

const runsInline = (tool: AgentTool | undefined) => tool?.inline && tool.execute && !tool.taskQueue;

/** Returns false if a call is left for the workflow. */
async function runInline({ attempt }: Step, calls: Call[], inOrder = false): Promise<boolean> {
  const finishes = async ({ id }: Call) => {
    const result = await runCall(attempt, id, { isInline: true });
    if (result.next !== 'retry') return result.next === 'finished';
    // The workflow, which takes the call from here, would repeat it at once.
    const signal = AbortSignal.any([attempt.signal, attempt.services.shutdown]);
    await sleep(result.afterMs, undefined, { signal }).catch(() => {});
    return false;
  };
  let isFinished = true;
  if (inOrder) {
    for (const call of calls) isFinished &&= !attempt.services.shutdown.aborted && (await finishes(call));
  } else {
    for (const outcome of await Promise.allSettled(calls.map(finishes))) {
      if (outcome.status === 'rejected') throw outcome.reason;
      isFinished &&= outcome.value;
    }
  }
  if (attempt.interruption === 'stopped') attempt.signal.throwIfAborted();
  return isFinished;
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
