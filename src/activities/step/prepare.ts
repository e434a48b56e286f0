import { isDeepStrictEqual } from 'node:util';
import { activeToolsOf, offer } from '../../agent/active-tools.js';
import { checkModel } from '../../agent/check-agent.js';
import type { Awaitable } from '../../agent/tool-options.js';
import { hashOf } from '../../domain/ids.js';
import type { SentRequest } from '../../domain/sent-request.js';
import type { ModelMessage, ToolSet } from '../../protocol/ai-types.js';
import type { Entry } from '../../protocol/entries.js';
import { ReinsError } from '../../protocol/errors.js';
import type { Model, ModelRequest, ModelSettings } from '../../protocol/model.js';
import { quote } from '../../protocol/text.js';
import { untilAborted } from '../../protocol/timers.js';
import { contextWindowOf } from '../../providers/model/model-table.js';
import { ProviderError } from '../../providers/model/provider-error.js';
import { withContainer, withPromptCache } from '../../providers/model/provider-options.js';
import { arrange } from '../../providers/model/translate/arrange.js';
import { dialectOf } from '../../providers/model/translate/dialect.js';
import { type Reader, readerOf } from '../../providers/model/translate/reader.js';
import { describe } from '../runtime/attempt.js';
import { callHook, callUser, nameHook } from '../runtime/hooks.js';
import { toolsOf } from '../tool/lookup.js';
import { withoutUndiscovered } from '../tool/search.js';
import type { Limits } from '../transcript/compaction-plan.js';
import type { Audience } from '../transcript/request-messages.js';
import {
  latestCompaction,
  originOf,
  refusedIn,
  repairMessages,
  requestMessages,
} from '../transcript/request-messages.js';
import { omissionWarnings } from '../transcript/suspects.js';
import { modelOf, overheadOf, promptHash, requestOf } from './model-request.js';
import type { Step } from './step.js';
import { aiSdkStepOf, applyChanges, mergeDeeply, readChanges } from './step-changes.js';

/** A turn's request as the agent has it, without messages and before any `prepareStep`. */
interface Drafted {
  request: ModelRequest;
  /** The tools that a `prepareStep` may choose from. */
  tools: ToolSet;
  overhead: number;
}

export interface Prepared {
  request: ModelRequest;
  audience: Audience;
  sent: SentRequest;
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

export function readerFor({ run, attempt }: Step, model: Model, settings: ModelSettings): Promise<Reader> {
  return untilAborted(attempt.signal, () => readerOf(model, settings, run.state.attempt?.model));
}

export function compactionLimits({ agent }: Step, model: Model, overhead: number): Limits {
  return { window: agent.contextWindow ?? contextWindowOf(model), overhead, keepTokens: agent.compaction?.keepTokens };
}

const usersCode = <T>({ attempt, agent }: Step, call: () => Promise<T>) =>
  callUser(attempt, 'agent_error', `The instructions or tools of agent ${quote(agent.name)}`, call);

/** Builds the request from the agent as it is deployed now. */
export async function draftRequest(step: Step, model: Model, context: Entry[]): Promise<Drafted> {
  const { agent, attempt } = step;
  const ctx = await step.context();
  const tools = await untilAborted(attempt.signal, () => toolsOf(agent, ctx)).catch((error: unknown) => {
    attempt.signal.throwIfAborted();
    throw error instanceof ReinsError ? error : new ProviderError('unavailable', describe(error), { isOfTools: true });
  });
  step.services.agents.checkSourced(agent, tools);
  return usersCode(step, async () => {
    const whole = await requestOf(agent, ctx.context, model, withoutUndiscovered(tools, context));
    const request = { ...whole, tools: offer(agent, whole.tools, await activeToolsOf(agent, ctx)) };
    return { request, tools: whole.tools, overhead: await overheadOf(request) };
  });
}

/** Messages that a hook has changed, and the reader that they had been translated for. */
interface Edited {
  messages: ModelMessage[];
  reader: Reader;
}

/** Gives the request its messages, and lets each kind of `prepareStep` change it. */
export async function prepareRequest(step: Step, drafted: Drafted, stored: Entry[]): Promise<Prepared> {
  const { agent, attempt } = step;
  const { prepareStep } = agent.hooks ?? {};
  // The stored entries are a cache's, and a hook may change the messages that it is given.
  const context = agent.prepareStep || prepareStep ? structuredClone(stored) : stored;
  let prepared = await withMessages(step, drafted.request, context);

  let edited: Edited | undefined;
  const change = async (what: string, choice: ToolSet, ask: () => Awaitable<unknown>, merge?: typeof mergeDeeply) => {
    const changes = readChanges(step, await callHook(attempt, what, ask), what);
    if (!changes) return;
    const { request, audience } = prepared;
    if (changes.messages && !isDeepStrictEqual(changes.messages, request.messages)) {
      edited = { messages: changes.messages, reader: audience.reader };
    }
    const changed = applyChanges(agent, request, changes, choice, merge);
    // A function that always names its model would otherwise undo every fallback.
    const model = fallbackOf(step) ?? checkModel(changes.model ?? request.model, `The model from ${what}`);
    prepared = await withMessages(step, { ...changed, model }, context, edited);
  };

  if (agent.prepareStep) {
    const options = await aiSdkStepOf(step, prepared.request, Object.keys(drafted.tools));
    // As in the AI SDK, its `activeTools` replaces the agent's, so it chooses among all the tools.
    const what = `prepareStep of agent ${quote(agent.name)}`;
    await change(what, drafted.tools, () => agent.prepareStep?.(options), mergeDeeply);
  }
  if (prepareStep) {
    const { model, messages, tools } = prepared.request;
    const ctx = await step.context();
    const event = { turn: step.run.state.turn, model, messages: [...messages], tools: Object.keys(tools) };
    await change(nameHook(agent, 'prepareStep'), tools, () => prepareStep(event, ctx));
  }
  return { ...prepared, request: finish(step, prepared, context) };
}

async function withMessages(step: Step, request: ModelRequest, context: Entry[], edited?: Edited): Promise<Prepared> {
  const { id: runId, state } = step.run;
  const { search } = state.openTurn ?? {};
  const resultBytes = step.services.settings.limits.modelResultBytes;
  const reader = await readerFor(step, request.model, request.settings);
  const omitted = new Set([...refusedIn(context, reader), ...(search?.omit ?? [])]);
  const [prompt, overhead] = await usersCode(step, () =>
    Promise.all([promptHash(request, latestCompaction(context)?.id, omitted), overheadOf(request)]),
  );
  const messages = edited
    ? repairMessages(edited.messages, reader, edited.reader.id === reader.id, resultBytes)
    : requestMessages(context, { reader, runId, prompt }, { omitted, resultBytes });
  // Parts are left out before a hook sees the messages, so it is for that reader that they have to be remembered.
  const audience = { reader: edited?.reader ?? reader, runId, prompt };
  const sent: SentRequest = {
    origin: {
      // The answer's thinking is signed over edited messages, which no later request has, so its prompt must match none.
      prompt: edited ? `edited:${prompt}` : prompt,
      maker: reader.id,
      overhead,
      refused: search?.omit.length ? { by: audience.reader.id, parts: search.omit } : undefined,
    },
    offered: Object.keys(request.tools),
    toolChoice: request.settings.toolChoice,
    warnings: omissionWarnings(context, audience, search),
  };
  return { request: { ...request, messages }, audience, sent };
}

/** What hooks have no need to see. */
function finish({ agent, run }: Step, { request, sent }: Prepared, context: Entry[]): ModelRequest {
  let { providerOptions } = request.settings;
  if (agent.promptCache)
    providerOptions = withPromptCache(providerOptions, request.model, hashOf(run.tenant, run.threadId));
  const last = context.findLast((entry) => entry.runId === run.id && originOf(entry)?.container);
  const { container, maker } = originOf(last) ?? {};
  const isGivenUp = [...refusedIn(context), ...(sent.origin.refused?.parts ?? [])].includes(`${last?.depth}`);
  if (container && maker === sent.origin.maker && !isGivenUp)
    providerOptions = withContainer(providerOptions, container);
  const messages = arrange(request.messages, dialectOf(request.model));
  return { ...request, messages, settings: { ...request.settings, ...(providerOptions && { providerOptions }) } };
}
