import { isDeepStrictEqual } from 'node:util';
import { modelMessageSchema } from 'ai';
import { z } from 'zod';
import { checkModel } from '../../agent/check-agent.js';
import type { StepChanges } from '../../agent/hooks.js';
import type { Entry } from '../../protocol/entries.js';
import { ReinsError } from '../../protocol/errors.js';
import type { Model, ModelRequest } from '../../protocol/model.js';
import { quote } from '../../protocol/text.js';
import { ProviderError } from '../../providers/provider-error.js';
import { describe } from '../attempt.js';
import { callHook, callUser, nameHook } from '../hooks.js';
import { untilAborted } from '../racing.js';
import { toolsOf } from '../tool/lookup.js';
import { latestCompaction, repairMessages, requestMessages } from '../transcript/request-messages.js';
import { modelOf, promptHash, requestOf } from './model-request.js';
import type { Step } from './step.js';

export interface Prepared {
  request: ModelRequest;
  prompt: string;
}

/** The fallback that is in use, if the agent's own model has been given up on. */
export function fallbackOf({ agent, run }: Step): Model | undefined {
  return agent.fallbacks?.[(run.state.attempt?.model ?? 0) - 1];
}

export async function currentModel(step: Step): Promise<Model> {
  const { agent, attempt } = step;
  const { context } = await step.context();
  const what = `The model function of agent ${quote(agent.name)}`;
  return fallbackOf(step) ?? callUser(attempt, 'agent_error', what, () => modelOf(agent, context));
}

/** Builds this turn's request from the agent as it is deployed now, and lets `prepareStep` change it. */
export async function prepareRequest(step: Step, model: Model, context: Entry[]): Promise<Prepared> {
  const { agent, attempt } = step;
  const ctx = await step.context();
  const tools = await untilAborted(attempt.signal, () => toolsOf(agent)).catch((error: unknown) => {
    attempt.signal.throwIfAborted();
    throw error instanceof ReinsError ? error : new ProviderError('unavailable', describe(error));
  });
  const user = <T>(call: () => Promise<T>) =>
    callUser(attempt, 'agent_error', `The instructions or tools of agent ${quote(agent.name)}`, call);
  const complete = async (request: ModelRequest): Promise<Prepared> => {
    const prompt = await user(() => promptHash(request, latestCompaction(context)?.id));
    return { request: { ...request, messages: requestMessages(context, prompt) }, prompt };
  };
  const prepared = await complete(await user(() => requestOf(agent, ctx.context, model, tools)));

  const { prepareStep } = agent.hooks ?? {};
  if (!prepareStep) return prepared;
  const { request } = prepared;
  const what = nameHook(agent, 'prepareStep');
  const event = { turn: step.run.state.turn, model, messages: [...request.messages], tools: [...tools.keys()] };
  const changes = await callHook(attempt, what, () => prepareStep(event, ctx));
  if (!changes) return prepared;
  checkChanges(changes, what);
  const { activeTools, toolChoice = request.settings.toolChoice, providerOptions } = changes;
  const changed = await complete({
    ...request,
    // A hook that always names its model would otherwise undo every fallback.
    model: fallbackOf(step) ?? checkModel(changes.model ?? model, `The model from ${what}`),
    instructions: changes.instructions ?? request.instructions,
    tools: Object.fromEntries(Object.entries(request.tools).filter(([name]) => activeTools?.includes(name) ?? true)),
    settings: {
      ...request.settings,
      toolChoice,
      providerOptions: { ...request.settings.providerOptions, ...providerOptions },
    },
  });
  const { messages } = changes;
  if (!messages || isDeepStrictEqual(messages, request.messages)) return changed;
  // The answer's thinking is signed over messages that no later request has, so its prompt must match none.
  return { request: { ...changed.request, messages: repairMessages(messages) }, prompt: `edited:${changed.prompt}` };
}

const listsSchema = z.object({
  messages: z.array(modelMessageSchema).optional(),
  activeTools: z.array(z.string()).optional(),
});

/** A fault that surfaced later, as a `TypeError`, would pass for an outage and be retried for ever. */
function checkChanges({ messages, activeTools }: StepChanges, what: string): void {
  const [issue] = listsSchema.safeParse({ messages, activeTools }).error?.issues ?? [];
  if (issue) throw new ReinsError('hook_failed', `${what} returned a bad "${issue.path.join('.')}": ${issue.message}`);
}
