import { isDeepStrictEqual } from 'node:util';
import { activeToolsOf, offer } from '../../agent/active-tools.js';
import { checkModel } from '../../agent/check-agent.js';
import { modelOf } from '../../agent/models.js';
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
import { type Reader, readerOf } from '../../providers/model/translate/reader.js';
import { describe } from '../runtime/attempt.js';
import { callHook, callUser, nameHook } from '../runtime/hooks.js';
import { toolsOf } from '../tool/lookup.js';
import { withoutUndiscovered } from '../tool/search.js';
import type { Limits } from '../transcript/compaction-plan.js';
import { contextSize, renderMessage, tokensIn } from '../transcript/cut.js';
import { storedMessages, translateEdited } from '../transcript/edited-messages.js';
import { keysOf, omissionsIn, trialOf } from '../transcript/omissions.js';
import type { Audience } from '../transcript/request-messages.js';
import { latestCompaction, originOf, requestMessages } from '../transcript/request-messages.js';
import { omissionWarnings } from '../transcript/suspects.js';
import { overheadOf, promptHash, requestOf } from './model-request.js';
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
  /** Estimates the request's tokens. */
  size(): number;
}

/** The fallback that is in use, if the agent's own model has been given up on. */
export async function fallbackOf(step: Step): Promise<Model | undefined> {
  const place = step.run.state.attempt?.model;
  return place ? (await step.fallbacks())[place - 1] : undefined;
}

export async function currentModel(step: Step): Promise<Model> {
  const { agent, attempt } = step;
  const ctx = await step.context();
  const what = `The model function of agent ${quote(agent.name)}`;
  return (await fallbackOf(step)) ?? callUser(attempt, 'agent_error', what, () => modelOf(agent, ctx));
}

export function readerFor({ run, attempt }: Step, model: Model, settings: ModelSettings): Promise<Reader> {
  return untilAborted(attempt.signal, () => readerOf(model, settings, run.state.attempt?.model));
}

export function compactionLimits({ agent }: Step, model: Model, overhead: number): Limits {
  const { rateLimit, maxOutputTokens = 0, compaction } = agent;
  // A thread must not grow until no request of it fits the rate limit.
  const allowed = (rateLimit?.tokens ?? Infinity) - maxOutputTokens;
  const window = Math.min(agent.contextWindow ?? contextWindowOf(model) ?? Infinity, allowed > 0 ? allowed : Infinity);
  return { window: window === Infinity ? undefined : window, overhead, keepTokens: compaction?.keepTokens };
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
    const whole = await requestOf(agent, ctx, model, withoutUndiscovered(tools, context, step.run.state.foundTools));
    const request = { ...whole, tools: offer(agent, whole.tools, await activeToolsOf(agent, ctx)) };
    return { request, tools: whole.tools, overhead: await overheadOf(request) };
  });
}

/** Messages that a hook has changed, and the reader whose refused parts they lacked. */
interface Edited {
  messages: ModelMessage[];
  refuser: string;
}

/** Lets each kind of `prepareStep` change the request, and gives it its messages. */
export async function prepareRequest(step: Step, drafted: Drafted, context: Entry[]): Promise<Prepared> {
  const hasHooks = step.agent.prepareStep || step.agent.hooks?.prepareStep;
  const { request, edited } = hasHooks ? await askHooks(step, drafted, context) : { request: drafted.request };
  const { id: runId, state } = step.run;
  const reader = await readerFor(step, request.model, request.settings);
  const refuser = edited?.refuser ?? reader.id;
  const { omissions, isChanged, omitted } = omissionsFor(step, context, refuser);
  const [prompt, overhead] = await usersCode(step, () =>
    Promise.all([promptHash(request, latestCompaction(context)?.id, omitted), overheadOf(request)]),
  );
  const audience = { reader, runId, prompt };
  const options = { omitted, resultBytes: step.services.settings.limits.modelResultBytes };
  const messages = edited
    ? translateEdited(edited.messages, context, audience, options)
    : requestMessages(context, audience, options);
  const size = () =>
    edited ? overhead + tokensIn(messages.map(renderMessage).join('\n')) : contextSize(context, overhead).total;
  const sent: SentRequest = {
    origin: {
      // The answer's thinking is signed over edited messages, which no later request has, so its prompt must match none.
      prompt: edited ? `edited:${prompt}` : prompt,
      maker: reader.id,
      overhead,
      hooksAdded: overhead - drafted.overhead || undefined,
      refused: isChanged ? { by: refuser, ...omissions } : undefined,
    },
    refuser,
    offered: Object.keys(request.tools),
    toolChoice: request.settings.toolChoice,
    warnings: omissionWarnings(context, audience, state.openTurn?.search, edited?.messages),
  };
  return { request: finish(step, { ...request, messages }, context, reader, omitted), audience, sent, size };
}

function omissionsFor({ run }: Step, context: Entry[], refuser: string) {
  const stored = omissionsIn(context, refuser);
  const { omissions } = trialOf(stored, run.state.openTurn?.search);
  return { omissions, isChanged: !isDeepStrictEqual(omissions, stored), omitted: new Set(keysOf(omissions)) };
}

async function askHooks(
  step: Step,
  drafted: Drafted,
  context: Entry[],
): Promise<{ request: ModelRequest; edited?: Edited }> {
  const { agent, attempt } = step;
  // A part cannot be told from its copy, so those that were refused are left out before any hook sees them.
  const { id: refuser } = await readerFor(step, drafted.request.model, drafted.request.settings);
  const { omitted } = omissionsFor(step, context, refuser);
  let request = { ...drafted.request, messages: storedMessages(context, omitted) };

  const change = async (what: string, choice: ToolSet, ask: () => Awaitable<unknown>, merge?: typeof mergeDeeply) => {
    const changes = readChanges(step, await callHook(attempt, what, ask), what);
    if (!changes) return;
    // A function that always names its model would otherwise undo every fallback.
    const model = (await fallbackOf(step)) ?? checkModel(changes.model ?? request.model, `The model from ${what}`);
    const messages = changes.messages ?? request.messages;
    request = { ...applyChanges(agent, request, changes, choice, merge), model, messages };
  };
  if (agent.prepareStep) {
    const options = await aiSdkStepOf(step, request, Object.keys(drafted.tools));
    // As in the AI SDK, its `activeTools` replaces the agent's, so it chooses among all the tools.
    const what = `prepareStep of agent ${quote(agent.name)}`;
    await change(what, drafted.tools, () => agent.prepareStep?.(options), mergeDeeply);
  }
  const { prepareStep } = agent.hooks ?? {};
  if (prepareStep) {
    const { model, messages, tools } = request;
    const ctx = await step.context();
    const event = { turn: step.run.state.turn, model, messages: [...messages], tools: Object.keys(tools) };
    await change(nameHook(agent, 'prepareStep'), tools, () => prepareStep(event, ctx));
  }
  // A hook may also have changed its copy in place.
  const { messages } = request;
  return isDeepStrictEqual(messages, storedMessages(context, omitted))
    ? { request }
    : { request, edited: { messages, refuser } };
}

/** What hooks have no need to see. */
function finish({ agent, run }: Step, request: ModelRequest, context: Entry[], reader: Reader, omitted: Set<string>) {
  let finished = { ...request, messages: arrange(request.messages, reader.dialect) };
  if (agent.promptCache) finished = withPromptCache(finished, hashOf(run.tenant, run.threadId));
  const last = context.findLast((entry) => entry.runId === run.id && originOf(entry)?.container);
  const { container, maker } = originOf(last) ?? {};
  const goesOn = container && maker === reader.id && !omitted.has(`${last?.depth}`);
  return goesOn ? withContainer(finished, container) : finished;
}
