import { setTimeout as sleep } from 'node:timers/promises';
import { isSwitchedOff } from '../../agent/active-tools.js';
import type { AgentTool } from '../../agent/agent-options.js';
import { hasLimits } from '../../agent/limits.js';
import { batchOf, handoffIn, isAnsweredInBatch, type ProposedCall } from '../../domain/calls.js';
import type { Call } from '../../domain/records.js';
import { endBatch } from '../../domain/turns.js';
import { untilAborted, within } from '../../protocol/timers.js';
import { checkCall, type Usable } from '../tool/lookup.js';
import { runCall } from '../tool/run-call.js';
import type { Step } from './step.js';

// Inline tools run in the step's own activity. A turn of them needs two commits: the answer with the claims, and the
// last result with the start of the next turn.

/** The checks are users' code, and the answer that waits for them has been paid for. */
const LONGEST_CHECK_MS = 250;

export const runsInline = (tool: AgentTool | undefined) => tool?.inline && tool.execute && !tool.taskQueue;

/**
 * The calls of an answer that can be claimed as it is stored, by id. They are those that need no vetting and that
 * `startCall` would find nothing wrong with. In any doubt there are none, and each is checked in the usual way.
 */
export async function clearToClaim(step: Step, calls: ProposedCall[]): Promise<Map<string, Usable>> {
  const { agent, attempt, run } = step;
  const cleared = new Map<string, Usable>();
  // A tool of the AI SDK is given the messages, and one that has lost a worker may have to run alone.
  const isPlain = (tool: AgentTool | undefined) =>
    runsInline(tool) && tool?.reins && !hasLimits(tool) && !tool.reconcile;
  if (agent.concurrency && !run.state.place) return cleared;
  if (!calls.every(({ tool }) => isPlain(agent.tools.get(tool))) || run.state.lostCalls?.length) return cleared;
  const clear = async () => {
    const ctx = await step.context();
    for (const call of agent.toolExecution === 'sequential' ? calls.slice(0, 1) : calls) {
      const usable = await checkCall(agent, call, ctx);
      if (usable.problem !== undefined || (await isSwitchedOff(agent, call.tool, ctx))) return false;
      cleared.set(call.id, usable);
    }
    return !attempt.signal.aborted && !attempt.services.shutdown.aborted;
  };
  const isClear = await untilAborted(attempt.signal, () => within(LONGEST_CHECK_MS, clear)).catch(() => false);
  return isClear ? cleared : new Map();
}

/** Runs the calls, and with the last result begins the next turn if it may. Returns false if a call is left for the workflow. */
export async function runInline(step: Step, calls: Call[], inOrder = false): Promise<boolean> {
  const { attempt, agent, run } = step;
  const rules = step.turnRules();
  const withResult = step.joining((draft, current) => {
    const batch = batchOf(draft, current);
    const isOver = batch.length > 0 && batch.every(isAnsweredInBatch);
    const goesOn = isOver && step.mayTakeAnotherTurn && !agent.stopWhen && !handoffIn(batch);
    return goesOn ? () => endBatch(draft, current, batch, rules) : undefined;
  });
  const finishes = async (record: Call) => {
    const usable = step.claimed.get(record.id);
    step.claimed.delete(record.id);
    const result = await runCall(attempt, record.id, { withResult, claimed: usable && { run, record, usable } });
    if (result.next !== 'retry') return result.next === 'finished';
    // The workflow, which takes the call from here, would repeat it at once.
    const signal = AbortSignal.any([attempt.signal, attempt.services.shutdown]);
    await sleep(result.afterMs, undefined, { signal }).catch(() => {});
    return false;
  };
  let isFinished = true;
  if (inOrder) {
    for (const call of calls) {
      isFinished &&= (step.claimed.has(call.id) || !attempt.services.shutdown.aborted) && (await finishes(call));
    }
  } else {
    for (const outcome of await Promise.allSettled(calls.map(finishes))) {
      if (outcome.status === 'rejected') throw outcome.reason;
      isFinished &&= outcome.value;
    }
  }
  if (attempt.interruption === 'stopped') attempt.signal.throwIfAborted();
  step.assertHold();
  return isFinished;
}
