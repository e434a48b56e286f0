import type { AgentTool, Registered } from '../../agent/agent-options.js';
import type { RunIdentity } from '../../agent/context.js';
import { isToolSearch } from '../../agent/from-ai-sdk.js';
import { addTaskTools } from '../../agent/tools/task-tools.js';
import type { Call } from '../../domain/records.js';
import type { Run } from '../../domain/run.js';
import type { ModelMessage } from '../../protocol/ai-types.js';
import type { Entry } from '../../protocol/entries.js';
import { ReinsError } from '../../protocol/errors.js';
import { listOf, quote } from '../../protocol/text.js';
import { within } from '../../protocol/timers.js';
import type { Attempt } from '../runtime/attempt.js';
import { describe } from '../runtime/attempt.js';
import { passOnDuringDeploy } from '../runtime/pass-on.js';
import { type Validated, validate } from '../runtime/schemas.js';
import { storedMessages } from '../transcript/edited-messages.js';
import { bindToolSearch } from './search.js';

/** The agent's own tools and those that its sources offer now. Throws if a source cannot say. */
export async function toolsOf(
  agent: Registered,
  { context, tenant, runId, thread }: RunIdentity,
): Promise<Map<string, AgentTool>> {
  if (!agent.toolSources?.length) return agent.tools;
  const tools = new Map(agent.tools);
  for (const offered of await Promise.all(
    agent.toolSources.map((source) => source.tools(context, { tenant, runId, thread })),
  )) {
    for (const [name, tool] of Object.entries(offered)) {
      if (tools.has(name)) {
        const message = `Agent ${quote(agent.name)} has two tools named ${quote(name)}. Give the tool source a prefix.`;
        throw new ReinsError('invalid_config', message);
      }
      tools.set(name, tool as AgentTool);
    }
  }
  addTaskTools(agent.name, tools);
  return tools;
}

export const unknownTool = (name: string, known: Iterable<string>) =>
  `There is no tool ${quote(name)}. Available tools: ${listOf(known)}.`;

export type Usable = { tool: AgentTool; input: unknown; problem?: undefined };

/** Finds a call's tool and validates its arguments, against the code that is deployed now. */
export async function checkCall(
  agent: Registered,
  call: Pick<Call, 'tool' | 'detail'>,
  identity: RunIdentity,
): Promise<Usable | { problem: string; isMissing?: true }> {
  let tools = agent.tools;
  let tool = tools.get(call.tool);
  try {
    if (!tool || isToolSearch(tool)) tools = await toolsOf(agent, identity);
    tool = tools.get(call.tool);
    if (isToolSearch(tool)) tool = await bindToolSearch(agent, tools, call.tool, identity);
  } catch (error) {
    return { problem: `Tool ${quote(call.tool)} cannot be reached, and did not run: ${describe(error)}` };
  }
  if (!tool || tool.isProviderExecuted) return { problem: unknownTool(call.tool, tools.keys()), isMissing: true };
  const checked = await validate(tool.inputSchema, call.detail.input);
  if (checked.problem === undefined) return { tool, input: checked.value };
  const whose = call.detail.edited ? 'The arguments, as a reviewer changed them,' : 'The arguments';
  return { problem: `${whose} do not fit tool ${quote(call.tool)}, so it did not run. ${checked.problem}` };
}

/** Like `checkCall`, for a tool that the request offered, and that another worker may therefore have. */
export async function checkOfferedCall(attempt: Attempt, agent: Registered, call: Call, identity: RunIdentity) {
  const checked = await checkCall(agent, call, identity);
  if (checked.problem !== undefined && checked.isMissing) passOnDuringDeploy(attempt, `tool ${quote(call.tool)}`);
  return checked;
}

/** For a call whose result is in the store. A tool source may never answer, and is needed only for `toModelOutput`. */
export async function lookUpForResult(attempt: Attempt, agent: Registered, call: Call, identity: RunIdentity) {
  const look = () => checkCall(agent, call, identity);
  const usable = await within(attempt.services.settings.abortGrace, look).catch(() => undefined);
  if (usable?.problem !== undefined && usable.isMissing) passOnDuringDeploy(attempt, `tool ${quote(call.tool)}`);
  return usable && usable.problem === undefined
    ? usable
    : { tool: agent.tools.get(call.tool), input: call.detail.input };
}

/** The conversation up to the answer that asked for the open batch, or for a background task's `call`. */
export async function messagesBeforeBatch(attempt: Attempt, run: Run, call?: Call): Promise<ModelMessage[]> {
  const { db, contexts } = attempt.services.store;
  const context = await attempt.retryStoreOutage(() => contexts.read(db, run));
  const asks = (entry: Entry) =>
    entry.kind === 'message' &&
    Array.isArray(entry.message.content) &&
    entry.message.content.some((part) => part.type === 'tool-call' && part.toolCallId === call?.detail.transcriptId);
  return storedMessages(context.slice(0, call?.detail.task ? context.findLastIndex(asks) : -1));
}

/** The run's context, as a tool of the AI SDK that has a `contextSchema` expects it. */
export async function toolContextOf({ contextSchema }: AgentTool, context: unknown): Promise<Validated> {
  const checked = contextSchema ? await validate(contextSchema, context) : { value: context };
  return checked.problem === undefined
    ? checked
    : { problem: `The run's context does not fit the tool. ${checked.problem}` };
}
