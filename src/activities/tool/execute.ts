import type { AgentTool } from '../../agent/agent-options.js';
import type { ToolContext } from '../../agent/context.js';
import type { Json } from '../../protocol/json.js';
import type { Effect } from '../runtime/effect.js';
import { runEffect } from '../runtime/effect.js';
import type { CallAttempt } from './call-attempt.js';
import type { Usable } from './lookup.js';
import { messagesBeforeBatch, toolContextOf } from './lookup.js';

/** Calls a claimed tool's `execute`. It writes nothing but progress. */
export async function executeTool(
  call: CallAttempt,
  { tool, input }: Usable,
  extras: object | undefined,
  timeoutMs: number | undefined,
): Promise<Effect<unknown>> {
  const { attempt } = call;
  let isGivenUp = false;
  const execute = (signal: AbortSignal) => {
    const ctx = Object.assign(call.toolContext(signal), extras);
    return lastValue(tool.execute?.(input, ctx), ctx, () => isGivenUp);
  };
  const effect = await attempt.services.telemetry.toolCall(call.run, call.record, () =>
    runEffect(attempt, execute, { timeoutMs }),
  );
  isGivenUp = true;
  return effect;
}

/** What a tool that was written for the AI SDK expects beyond Reins's context. */
export async function aiSdkOptions({ attempt, run, ctx, record }: CallAttempt, tool: AgentTool) {
  const checked = await toolContextOf(tool, ctx.context);
  if (checked.problem !== undefined) return { problem: checked.problem };
  return { context: checked.value, messages: await messagesBeforeBatch(attempt, run, record) };
}

/** A tool may be a generator. What it yields is progress, and the last of it is its result. */
async function lastValue(returned: unknown, ctx: ToolContext, isGivenUp: () => boolean): Promise<unknown> {
  if (typeof returned !== 'object' || returned === null || !(Symbol.asyncIterator in returned)) return returned;
  let last: unknown;
  for await (last of returned as AsyncIterable<unknown>) {
    await ctx.progress(last as Json);
    // Asking for the next value is what makes a generator go on, effects and all.
    if (isGivenUp()) break;
  }
  return last;
}
