/** What a `prepareStep` is given, and what becomes of its answer. */
import { modelMessageSchema } from 'ai';
import { z } from 'zod';
import { offer } from '../../agent/active-tools.js';
import type { Registered } from '../../agent/agent-options.js';
import { toolNamesSchema } from '../../agent/check-agent.js';
import { checkOptions } from '../../agent/check-options.js';
import type { StepChanges } from '../../agent/hooks.js';
import { STEP_CHANGES } from '../../agent/known-options.js';
import type { Instructions, ToolSet } from '../../protocol/ai-types.js';
import { ReinsError } from '../../protocol/errors.js';
import type { ModelRequest, ModelSettings } from '../../protocol/model.js';
import { settingsIn } from './model-request.js';
import type { Step } from './step.js';
import { stepsOf } from './stop-when.js';

type Changes = StepChanges & ModelSettings & { system?: Instructions; toolOrder?: string[] };
type AiSdkStep = Parameters<NonNullable<Registered['prepareStep']>>[0];

/** The argument of the AI SDK's `prepareStep`. Steps are counted as they are for `stopWhen`. */
export async function aiSdkStepOf(step: Step, request: ModelRequest, toolNames: string[]): Promise<AiSdkStep> {
  const { model, instructions, messages } = request;
  const { context } = await step.context();
  const steps = await stepsOf(step);
  const answers = messages.flatMap(({ role }, index) => (role === 'assistant' ? index : []));
  // After a compaction there are fewer answers than steps.
  const firstAnswer = answers[Math.max(answers.length - steps.length, 0)] ?? messages.length;
  return {
    steps,
    stepNumber: steps.length,
    model,
    instructions,
    initialInstructions: instructions,
    messages: [...messages],
    initialMessages: messages.slice(0, firstAnswer),
    responseMessages: messages.slice(firstAnswer).filter((it) => it.role === 'assistant' || it.role === 'tool'),
    runtimeContext: (context ?? {}) as AiSdkStep['runtimeContext'],
    toolsContext: Object.fromEntries(toolNames.map((name) => [name, context])),
  };
}

const listsSchema = z.object({
  messages: z.array(modelMessageSchema).optional(),
  activeTools: toolNamesSchema.optional(),
  toolOrder: toolNamesSchema.optional(),
});

/** A fault that surfaced later, as a `TypeError`, would pass for an outage and be retried for ever. */
export function readChanges({ agent, services }: Step, returned: unknown, what: string): Changes | undefined {
  if (typeof returned !== 'object' || returned === null) return undefined;
  const { messages, activeTools, toolOrder }: Changes = returned;
  const [issue] = listsSchema.safeParse({ messages, activeTools, toolOrder }).error?.issues ?? [];
  if (issue) throw new ReinsError('hook_failed', `${what} returned a bad "${issue.path.join('.')}": ${issue.message}`);
  const which = `${what} returned an object that`;
  services.agents.warn(agent, checkOptions(returned, STEP_CHANGES, which), which);
  return returned;
}

/** All changes but those of the model and the messages. `activeTools` picks from `choice`. */
export function applyChanges(
  agent: Registered,
  request: ModelRequest,
  changes: Changes,
  choice: ToolSet,
  merge = (base: object = {}, more: object = {}) => ({ ...base, ...more }),
): ModelRequest {
  const { activeTools = Object.keys(request.tools), toolOrder } = changes;
  const providerOptions = merge(request.settings.providerOptions, changes.providerOptions);
  return {
    ...request,
    instructions: changes.instructions ?? changes.system ?? request.instructions,
    tools: offer(agent, choice, activeTools, toolOrder),
    settings: { ...request.settings, ...settingsIn(changes), providerOptions },
  };
}

const isRecord = (value: unknown): value is object => typeof value === 'object' && !!value && !Array.isArray(value);

/** How the AI SDK merges provider options. */
export function mergeDeeply(base?: object, more?: object): object {
  const merged = new Map<string, unknown>(Object.entries(base ?? {}));
  for (const [key, value] of Object.entries(more ?? {})) {
    const old = merged.get(key);
    if (value !== undefined) merged.set(key, isRecord(old) && isRecord(value) ? mergeDeeply(old, value) : value);
  }
  return Object.fromEntries(merged);
}
