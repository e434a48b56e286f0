import { asSchema } from 'ai';
import type { AgentTool, Registered } from '../../agent/agent-options.js';
import { checkModel } from '../../agent/check-agent.js';
import { MODEL_SETTINGS } from '../../agent/known-options.js';
import { hashOf } from '../../domain/ids.js';
import type { ToolSet } from '../../protocol/ai-types.js';
import type { Model, ModelRequest, ModelSettings } from '../../protocol/model.js';
import { quote } from '../../protocol/text.js';

const SETTINGS = Object.keys(MODEL_SETTINGS) as (keyof ModelSettings)[];

/** The model settings among other options, without those that are not set. */
export const settingsIn = (options: ModelSettings): ModelSettings =>
  Object.fromEntries(SETTINGS.flatMap((name) => (options[name] === undefined ? [] : [[name, options[name]]])));

export async function modelOf({ model, name }: Registered, context: unknown): Promise<Model> {
  return checkModel(typeof model === 'function' ? await model(context) : model, `The model of agent ${quote(name)}`);
}

/** A request for this agent, still without messages. */
export async function requestOf(
  agent: Registered,
  context: unknown,
  model: Model,
  tools: Map<string, AgentTool>,
): Promise<ModelRequest> {
  const declared = [...tools].map(([name, tool]) => {
    const description = tool.description as string | undefined | ((options: { context: unknown }) => string);
    return [name, typeof description === 'function' ? { ...tool, description: description({ context }) } : tool];
  });
  const { instructions, output } = agent;
  return {
    model,
    instructions: typeof instructions === 'function' ? await instructions(context) : instructions,
    messages: [],
    tools: Object.fromEntries(declared) as ToolSet,
    settings: settingsIn(agent),
    output,
  };
}

const schemaHashes = new WeakMap<object, string>();

/** Identifies all that comes before the messages of a request, the summary of a compaction included. */
export async function promptHash({ model, instructions, tools }: ModelRequest, compactionId?: string): Promise<string> {
  const declared = [];
  for (const [name, { description, inputSchema }] of Object.entries(tools)) {
    if (!schemaHashes.has(inputSchema)) schemaHashes.set(inputSchema, hashOf(await asSchema(inputSchema).jsonSchema));
    declared.push([name, description, schemaHashes.get(inputSchema)]);
  }
  return hashOf(model.provider, model.modelId, instructions, declared, compactionId);
}
