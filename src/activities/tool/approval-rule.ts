import type { Registered } from '../../agent/agent-options.js';
import type { Call } from '../../domain/records.js';
import type { ModelMessage, ToolSet } from '../../protocol/ai-types.js';
import { ReinsError } from '../../protocol/errors.js';
import { clip, quote, wellFormed } from '../../protocol/text.js';
import { untilAborted } from '../../protocol/timers.js';
import { callHook } from '../runtime/hooks.js';
import { validate } from '../runtime/schemas.js';
import type { CallAttempt } from './call-attempt.js';
import { messagesBeforeBatch, toolContextOf, type Usable } from './lookup.js';

const REASON_LENGTH = 10_000;

export interface Ruling {
  type: 'allowed' | 'denied' | 'gated';
  reason?: string;
}

export const nameRule = (call: Call) => `The approval rule for tool ${quote(call.tool)}`;

/** Whether this worker's rules deny a call that another worker cleared, perhaps days ago and with older code. */
export async function deniedNow(call: CallAttempt, usable: Usable) {
  const { attempt, agent, record, run, ctx } = call;
  if (!agent.toolApproval || record.detail.clearedBy === attempt.services.agents.id) return undefined;
  // A tool's own `needsApproval` cannot deny.
  const tool = { ...usable.tool, needsApproval: undefined };
  const asked = { tool, input: record.detail.edited ? await inputBeforeEdit(call, usable) : usable.input };
  const rule = approvalRuleFor(agent, record, asked, ctx.context);
  const messages = typeof rule === 'function' ? await messagesBeforeBatch(attempt, run, record) : [];
  const ask = async () => toRuling(typeof rule === 'function' ? await rule(messages) : rule);
  const ruling = await callHook(attempt, nameRule(record), ask).catch((error: unknown) => {
    // The call has been cleared, so only a clear denial stops it.
    if (!(error instanceof ReinsError)) throw error;
  });
  return ruling?.type === 'denied' ? ruling : undefined;
}

/** Rules judge what the model asked for and not a reviewer's edit, so that the outcome is the same on every worker. */
async function inputBeforeEdit({ attempt, run, record }: CallAttempt, usable: Usable): Promise<unknown> {
  const [approval] = await attempt.read((draft) =>
    draft.select('approvals', { rootId: run.rootId, callId: record.id }),
  );
  const checked = await untilAborted(attempt.signal, () => validate(usable.tool.inputSchema, approval?.detail.input));
  // After a change of the schema, the edit may be all that a rule can be asked about.
  return checked.problem === undefined ? checked.value : usable.input;
}

/** A status, or a function of the messages that gives one. As in the AI SDK, `toolApproval` comes before `needsApproval`. */
export function approvalRuleFor(
  agent: Registered,
  call: Call,
  { tool, input }: Usable,
  runtimeContext: unknown,
): unknown {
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

export function toRuling(status: unknown): Ruling {
  if (status === undefined) return { type: 'allowed' };
  const { type, reason }: { type?: unknown; reason?: unknown } =
    typeof status === 'object' ? { ...status } : { type: status };
  if (type === 'approved' || type === 'not-applicable') return { type: 'allowed' };
  return {
    type: type === 'denied' ? type : 'gated',
    reason: typeof reason === 'string' ? clip(wellFormed(reason), REASON_LENGTH) : undefined,
  };
}
