import { asSchema } from 'ai';
import type { AgentTool, Registered } from '../../agent/agent-options.js';
import type { RunIdentity } from '../../agent/context.js';
import { MODEL_SETTINGS } from '../../agent/known-options.js';
import { valueFor } from '../../agent/models.js';
import { hashOf } from '../../domain/ids.js';
import type { ToolSet } from '../../protocol/ai-types.js';
import type { Model, ModelRequest, ModelSettings } from '../../protocol/model.js';
import { tokensIn } from '../transcript/cut.js';

const SETTINGS = Object.keys(MODEL_SETTINGS) as (keyof ModelSettings)[];

/** The model settings among other options, without those that are not set. */
export const settingsIn = (options: ModelSettings): ModelSettings =>
  Object.fromEntries(SETTINGS.flatMap((name) => (options[name] === undefined ? [] : [[name, options[name]]])));

/** A request for this agent, still without messages. */
export async function requestOf(
  agent: Registered,
  identity: RunIdentity,
  model: Model,
  tools: Map<string, AgentTool>,
): Promise<ModelRequest> {
  const { context } = identity;
  const declared = [...tools].map(([name, tool]) => {
    const description = tool.description as string | undefined | ((options: { context: unknown }) => string);
    return [name, typeof description === 'function' ? { ...tool, description: description({ context }) } : tool];
  });
  const { instructions, output } = agent;
  return {
    model,
    instructions: await valueFor(instructions, identity),
    messages: [],
    tools: Object.fromEntries(declared) as ToolSet,
    settings: settingsIn(agent),
    output,
  };
}

const schemas = new WeakMap<object, { hash: string; tokens: number }>();

async function measure(schema: ToolSet[string]['inputSchema']) {
  if (!schemas.has(schema)) {
    const json = await asSchema(schema).jsonSchema;
    schemas.set(schema, { hash: hashOf(json), tokens: tokensIn(JSON.stringify(json) ?? '') });
  }
  return schemas.get(schema);
}

/** Identifies all that comes before the messages of a request, the summary of a compaction included, and what they leave out. */
export async function promptHash(
  { model, instructions, tools }: ModelRequest,
  compactionId: string | undefined,
  omitted: ReadonlySet<string>,
): Promise<string> {
  const declared = [];
  for (const [name, { description, inputSchema }] of Object.entries(tools)) {
    declared.push([name, description, (await measure(inputSchema))?.hash]);
  }
  return hashOf(model.provider, model.modelId, instructions, declared, compactionId, ...[...omitted].sort());
}

/** An estimate of the tokens that a request has before its messages. */
export async function overheadOf({ instructions = '', tools }: ModelRequest): Promise<number> {
  let tokens = tokensIn(typeof instructions === 'string' ? instructions : JSON.stringify(instructions));
  for (const [name, { description = '', inputSchema, providerOptions }] of Object.entries(tools)) {
    // The provider shows such a tool to the model only once its own search has found it.
    if (Object.values(providerOptions ?? {}).some((options) => options?.deferLoading)) continue;
    tokens += tokensIn(`${name}${description}`) + ((await measure(inputSchema))?.tokens ?? 0);
  }
  return tokens;
}
