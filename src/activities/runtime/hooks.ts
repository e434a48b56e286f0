import type { Registered } from '../../agent/agent-options.js';
import type { RunContext } from '../../agent/context.js';
import type { Hooks } from '../../agent/hooks.js';
import type { PauseOn, Run } from '../../domain/run.js';
import { isResumeUnchecked, recordResumeChecked } from '../../domain/steps.js';
import { type ErrorCode, isKeyUnavailable, ReinsError } from '../../protocol/errors.js';
import type { Ending, RunError } from '../../protocol/run.js';
import { quote } from '../../protocol/text.js';
import { untilAborted } from '../../protocol/timers.js';
import type { Notification } from '../../protocol/wire.js';
import { type Attempt, describe } from './attempt.js';
import { runContextOf } from './contexts.js';

/** A `ReinsError` in a step or a call fails the run. Anything else is an outage, and the activity is retried. */
export function endingOf(error: unknown): (Ending & { error: RunError }) | undefined {
  if (!(error instanceof ReinsError) || error.code === 'run_not_found' || isKeyUnavailable(error)) return undefined;
  return { status: 'failed', error: { code: error.code, message: describe(error) } };
}

/** Calls users' code that only computes. The run does not wait for it after a stop, and a throw becomes `code`. */
export async function callUser<T>(attempt: Attempt, code: ErrorCode, what: string, call: () => T | PromiseLike<T>) {
  try {
    return await untilAborted(attempt.signal, call);
  } catch (error) {
    attempt.signal.throwIfAborted();
    throw new ReinsError(code, `${what} threw: ${describe(error)}`);
  }
}

/** Like `callUser`, for code that may have effects, and so must not start once the run has an ending. */
export async function callHook<T>(
  attempt: Attempt,
  what: string,
  call: () => T | PromiseLike<T>,
  code: ErrorCode = 'hook_failed',
) {
  await attempt.assertRunning();
  return callUser(attempt, code, what, call);
}

export const nameHook = (agent: Registered, hook: keyof Hooks) => `The ${hook} hook of agent ${quote(agent.name)}`;

/** Runs `beforeRun` if the run is opening or has waited since the hook last ran. After a handoff, both agents' do. */
export async function checkResume(
  attempt: Attempt,
  run: Run,
  ctx: RunContext,
  holdIfPaused: () => Promise<unknown>,
): Promise<void> {
  if (!isResumeUnchecked(run)) return;
  const resumed = run.state.phase.name !== 'opening';
  const agents = agentsOf(attempt, [run]).filter((agent) => agent.hooks?.beforeRun);
  // It may well set something up, which had better wait until the run goes on.
  if (agents.length > 0) await holdIfPaused();
  for (const agent of agents) {
    const own = agent.name === run.agent ? ctx : await runContextOf(attempt, run, agent);
    await callHook(attempt, nameHook(agent, 'beforeRun'), () => agent.hooks?.beforeRun?.({ resumed }, own));
  }
  if (agents.length === 0) return;
  await attempt.write((_draft, current) => recordResumeChecked(current, run.state.resumes));
}

/** The agents that have a say in these runs: each one's active agent, then the one that it started with. */
function agentsOf({ services }: Attempt, runs: Run[]): Registered[] {
  const names = new Set(runs.flatMap((run) => [run.agent, run.spec.agent]));
  return [...names].flatMap((name) => services.agents.find(name) ?? []);
}

/** The nearest agent that has a notification hook. */
export function listenerOf(attempt: Attempt, runs: Run[], hook: Notification['hook']): string | undefined {
  return agentsOf(attempt, runs).find((agent) => agent.hooks?.[hook])?.name;
}

/** @param agents The run's own. Their lists add up. */
export function pauseOnOf(attempt: Attempt, lineage: Run[], agents: Registered[]): PauseOn | undefined {
  const codes = [...new Set(agents.flatMap(({ pauseOn }) => pauseOn ?? []))];
  const notify = listenerOf(attempt, lineage, 'onRunPaused');
  return codes.length > 0 || notify ? { codes, notify } : undefined;
}

export function approvalListeners(attempt: Attempt, lineage: Run[]) {
  return {
    requested: listenerOf(attempt, lineage, 'onApprovalRequested'),
    closed: listenerOf(attempt, lineage, 'onApprovalClosed'),
  };
}

export function questionListeners(attempt: Attempt, lineage: Run[]) {
  return {
    requested: listenerOf(attempt, lineage, 'onQuestionAsked'),
    closed: listenerOf(attempt, lineage, 'onQuestionClosed'),
  };
}
