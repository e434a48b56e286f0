import { z } from 'zod';
import { quote } from '../protocol/text.js';
import type { Agent, AgentOptions, AgentSpec, AgentTool, ExternalAgentOptions } from './agent-options.js';
import { checkAgent } from './check-agent.js';
import { checkOptions } from './check-options.js';
import { TOOL_OPTIONS } from './known-options.js';
import type { NeedsContext } from './tool-options.js';

/** Finds the type that a schema takes in, where it tells. */
interface TakesContext<Given> {
  contextSchema?: { '~standard': { types?: { input: Given } } } | object;
}
type ContextToGive<Given, Context> = unknown extends Given ? Context : Given;

const subAgentInput = z.object({
  input: z.string().regex(/\S/).describe('The task, with all that it takes to do it.'),
});

function toAgent<Name extends string, Context, Output, Parsed>(options: {
  name: Name;
}): Agent<Name, Context, Output, Parsed> {
  const spec = { ...options } as AgentSpec;
  checkAgent(spec);
  const agent: Agent<Name, Context, Output, Parsed> = {
    name: options.name,
    spec,
    asTool(more = {}) {
      checkOptions({ ...more }, TOOL_OPTIONS, `asTool() of agent ${quote(spec.name)}`);
      const description = spec.description ?? `Give a task to the ${spec.name} agent.`;
      const tool = { description, ...more, inputSchema: subAgentInput, reins: { subAgent: agent } };
      return tool as AgentTool as unknown as NeedsContext<Context>;
    },
  };
  return agent;
}

/**
 * An agent is code of the worker. It never enters a workflow, so changing it cannot break a replay.
 *
 * @example
 * const support = defineAgent({ name: 'support', model: openai('gpt-5'), instructions: 'Be brief.', tools: { refund } });
 */
export function defineAgent<const Name extends string, Context = unknown, Output = undefined, Given = unknown>(
  options: AgentOptions<Name, Context, Output> & TakesContext<Given>,
): Agent<Name, ContextToGive<Given, Context>, Output, Context> {
  return toAgent(options);
}

/** An agent that lives in a process of its own, under Reins's approvals, abort and locks. */
export function defineExternalAgent<const Name extends string, Context = unknown, Given = unknown>(
  options: ExternalAgentOptions<Name, Context> & TakesContext<Given>,
): Agent<Name, ContextToGive<Given, Context>, undefined, Context> {
  return toAgent(options);
}
