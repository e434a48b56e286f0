import { isDeepStrictEqual } from 'node:util';
import { activeToolsOf, offer } from '../../agent/active-tools.js';
import { checkModel } from '../../agent/check-agent.js';
import type { Awaitable } from '../../agent/tool-options.js';
import type { ModelMessage, ToolSet } from '../../protocol/ai-types.js';
import type { Entry } from '../../protocol/entries.js';
import { ReinsError } from '../../protocol/errors.js';
import type { Model, ModelRequest } from '../../protocol/model.js';
import { quote } from '../../protocol/text.js';
import { untilAborted } from '../../protocol/timers.js';
import { ProviderError } from '../../providers/model/provider-error.js';
import { describe } from '../runtime/attempt.js';
import { callHook, callUser, nameHook } from '../runtime/hooks.js';
import { toolsOf } from '../tool/lookup.js';
import { latestCompaction, repairMessages, requestMessages } from '../transcript/request-messages.js';
import { modelOf, promptHash, requestOf } from './model-request.js';
import type { Step } from './step.js';
import { aiSdkStepOf, applyChanges, mergeDeeply, readChanges } from './step-changes.js';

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

/** Builds this turn's request from the agent as it is deployed now, and lets each kind of `prepareStep` change it. */
export async function prepareRequest(step: Step, model: Model, stored: Entry[]): Promise<Prepared> {
  const { agent, attempt } = step;
  const ctx = await step.context();
  const tools = await untilAborted(attempt.signal, () => toolsOf(agent)).catch((error: unknown) => {
    attempt.signal.throwIfAborted();
    throw error instanceof ReinsError ? error : new ProviderError('unavailable', describe(error));
  });
  step.services.agents.checkSourced(agent, tools);
  const user = <T>(call: () => Promise<T>) =>
    callUser(attempt, 'agent_error', `The instructions or tools of agent ${quote(agent.name)}`, call);
  // The stored entries may be a cache's, and `prepareStep` may change the messages that it is given.
  const context = agent.prepareStep ? structuredClone(stored) : stored;
  const complete = async (request: ModelRequest, edited?: ModelMessage[]): Promise<Prepared> => {
    const prompt = await user(() => promptHash(request, latestCompaction(context)?.id));
    if (!edited) return { request: { ...request, messages: requestMessages(context, prompt) }, prompt };
    // The answer's thinking is signed over messages that no later request has, so its prompt must match none.
    return { request: { ...request, messages: repairMessages(edited) }, prompt: `edited:${prompt}` };
  };
  const whole = await user(() => requestOf(agent, ctx.context, model, tools));
  const active = await user(() => activeToolsOf(agent, ctx));
  let prepared = await complete({ ...whole, tools: offer(agent, whole.tools, active) });

  let edited: ModelMessage[] | undefined;
  const change = async (what: string, choice: ToolSet, ask: () => Awaitable<unknown>, merge?: typeof mergeDeeply) => {
    const changes = readChanges(step, await callHook(attempt, what, ask), what);
    if (!changes) return;
    const { request } = prepared;
    if (changes.messages && !isDeepStrictEqual(changes.messages, request.messages)) edited = changes.messages;
    const changed = applyChanges(agent, request, changes, choice, merge);
    // A function that always names its model would otherwise undo every fallback.
    const chosen = fallbackOf(step) ?? checkModel(changes.model ?? request.model, `The model from ${what}`);
    prepared = await complete({ ...changed, model: chosen }, edited);
  };

  if (agent.prepareStep) {
    const options = await aiSdkStepOf(step, prepared.request, [...tools.keys()]);
    // As in the AI SDK, its `activeTools` replaces the agent's, so it chooses among all the tools.
    await change(
      `prepareStep of agent ${quote(agent.name)}`,
      whole.tools,
      () => agent.prepareStep?.(options),
      mergeDeeply,
    );
  }
  const { prepareStep } = agent.hooks ?? {};
  if (prepareStep) {
    const { model, messages, tools } = prepared.request;
    const event = { turn: step.run.state.turn, model, messages: [...messages], tools: Object.keys(tools) };
    await change(nameHook(agent, 'prepareStep'), tools, () => prepareStep(event, ctx));
  }
  return prepared;
}
