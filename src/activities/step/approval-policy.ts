import type { Call } from '../../domain/records.js';
import type { ModelMessage, ToolSet } from '../../protocol/ai-types.js';
import { clip, quote, wellFormed } from '../../protocol/text.js';
import { toolContextOf, type Usable } from '../tool/lookup.js';
import { callOptionalHook } from './optional-hook.js';
import type { Step } from './step.js';

const REASON_LENGTH = 10_000;

export interface Ruling {
  type: 'allowed' | 'denied' | 'gated';
  reason?: string;
}

/** What the agent's code says about a call. Whatever it cannot decide, by a throw or a strange answer, is left to a person. */
export async function rulingOn(
  step: Step,
  call: Call,
  usable: Usable,
  history: () => Promise<ModelMessage[]>,
): Promise<Ruling> {
  const policy = policyFor(step, call, usable, (await step.context()).context);
  if (typeof policy !== 'function') return toRuling(policy);
  // Read beforehand, so that an outage of the store is not taken for the policy's failure.
  const messages = await history();
  const what = `The approval rule for tool ${quote(call.tool)}`;
  const ruling = await callOptionalHook(step, what, async () => toRuling(await policy(messages)));
  return ruling ?? { type: 'gated' };
}

/** A status, or a function of the messages that gives one. As in the AI SDK, `toolApproval` comes before `needsApproval`. */
function policyFor({ agent }: Step, call: Call, { tool, input }: Usable, runtimeContext: unknown) {
  const { toolApproval, tools } = agent;
  const { id: toolCallId, tool: toolName } = call;
  const toolContext = async () => {
    const checked = await toolContextOf(tool, runtimeContext);
    if (checked.problem !== undefined) throw new Error(checked.problem);
    return checked.value as never;
  };

  if (typeof toolApproval === 'function') {
    const all = new Map(tools).set(toolName, tool);
    return (messages: ModelMessage[]) =>
      toolApproval({
        toolCall: { type: 'tool-call', toolCallId, toolName, input },
        tools: Object.fromEntries(all) as ToolSet,
        toolsContext: Object.fromEntries([...all.keys()].map((name) => [name, runtimeContext])) as never,
        runtimeContext,
        messages,
      });
  }
  const rule = toolApproval && Object.hasOwn(toolApproval, toolName) ? toolApproval[toolName] : undefined;
  if (typeof rule === 'function') {
    return async (messages: ModelMessage[]) =>
      rule(input as never, { toolCallId, messages, toolContext: await toolContext(), runtimeContext });
  }
  const { needsApproval } = tool;
  const statusOf = (isNeeded: unknown) => (isNeeded ? 'user-approval' : 'not-applicable');
  if (typeof needsApproval !== 'function') return rule ?? statusOf(needsApproval);
  return (
    rule ??
    (async (messages: ModelMessage[]) =>
      statusOf(await needsApproval(input, { toolCallId, messages, context: await toolContext() })))
  );
}

function toRuling(status: unknown): Ruling {
  if (status === undefined) return { type: 'allowed' };
  const { type, reason }: { type?: unknown; reason?: unknown } =
    typeof status === 'object' ? { ...status } : { type: status };
  if (type === 'approved' || type === 'not-applicable') return { type: 'allowed' };
  return {
    type: type === 'denied' ? type : 'gated',
    reason: typeof reason === 'string' ? clip(wellFormed(reason), REASON_LENGTH) : undefined,
  };
}
