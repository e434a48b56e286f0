import type { ModelMessage } from '../../protocol/ai-types.js';
import type { ModelRequest, ModelSettings } from '../../protocol/model.js';
import { isAnthropicApi, isAtOpenai } from './translate/dialect.js';
import { isSignedThinking } from './translate/foreign.js';
import { partsOf } from './translate/parts.js';

type Options = NonNullable<ModelSettings['providerOptions']>;

const withDefaults = (options: Options | undefined, key: string, defaults: Options[string]): Options => ({
  ...options,
  [key]: { ...defaults, ...options?.[key] },
});

const withOptions = (request: ModelRequest, providerOptions: Options): ModelRequest => ({
  ...request,
  settings: { ...request.settings, providerOptions },
});

/** The options of a request as it is sent. */
export function providerOptionsOf({
  model,
  messages,
  settings: { providerOptions },
}: ModelRequest): Options | undefined {
  if (isAnthropicApi(model)) return withPossibleThinking(providerOptions, messages);
  // Other servers that speak Chat Completions may refuse a field that they do not know.
  const stores = model.provider.endsWith('.responses') || (model.provider === 'openai.chat' && isAtOpenai(model));
  if (!stores) return providerOptions;
  // The transcript then refers to no item that OpenAI may delete, and reasoning comes encrypted so that it can be sent back.
  const key = model.provider.includes('azure') && providerOptions?.azure ? 'azure' : 'openai';
  return withDefaults(providerOptions, key, { store: false });
}

/** With a budget for thinking, Claude refuses to go on from calls that began without any, as another model's did. */
function withPossibleThinking(options: Options | undefined, messages: ModelMessage[]): Options | undefined {
  const { thinking, ...others } = options?.anthropic ?? {};
  if ((thinking as { type?: string } | undefined)?.type !== 'enabled') return options;
  const opener = messages[messages.findLastIndex(({ role }) => role === 'user') + 1];
  return !opener || partsOf(opener).some(isSignedThinking) ? options : { ...options, anthropic: others };
}

/**
 * Asks for the prompt to be cached, at the providers that do not do so unasked.
 *
 * @param key The same for requests that begin alike.
 */
export function withPromptCache(request: ModelRequest, key: string): ModelRequest {
  const { model, messages, settings } = request;
  const ask = (provider: string, options: Options[string]) =>
    withOptions(request, withDefaults(settings.providerOptions, provider, options));
  if (isAnthropicApi(model)) return ask('anthropic', { cacheControl: { type: 'ephemeral' } });
  if (model.provider === 'mistral.chat') return ask('mistral', { promptCacheKey: key });
  if (model.provider === 'gateway') return ask('gateway', { caching: 'auto' });
  if (model.provider === 'openrouter' && /claude/.test(model.modelId)) {
    return ask('openrouter', { cacheControl: { type: 'ephemeral' } });
  }
  const last = messages.at(-1);
  // Bedrock's other models refuse the mark.
  if (model.provider !== 'amazon-bedrock' || !/claude|nova/.test(model.modelId) || !last) return request;
  const providerOptions = withDefaults(last.providerOptions, 'bedrock', { cachePoint: { type: 'default' } });
  return { ...request, messages: messages.with(-1, { ...last, providerOptions }) };
}

/** Lets Claude go on in the container that its code is running in. */
export function withContainer(request: ModelRequest, id: string): ModelRequest {
  const options = request.settings.providerOptions;
  const given = options?.anthropic?.container as object | undefined;
  return withOptions(request, { ...options, anthropic: { ...options?.anthropic, container: { id, ...given } } });
}

/** These would cut a summary off, or force it into the form of the agent's answers. */
const SHAPE_THE_ANSWER =
  /^(max_?(output_?|completion_?|new_?)?tokens|n(um)?_predict|stop|stop_?sequences|grammar|guided_\w+|structured_outputs|json_schema|logit_?bias|prediction|responseModalities)$/i;
/** These bring in tools, instructions or another conversation. */
const NOT_FOR_A_SUMMARY =
  /^(mcpServers|container|conversation|previousResponseId|cachedContent|instructions|contextManagement|allowedTools|parallelToolCalls|parallel_tool_calls|tool_choice|response_format)$/;
/** A model may refuse these, although another of the same provider takes them. */
const FOR_ONE_MODEL = /^(thinking|reasoning|effort|textVerbosity|speed|taskBudget)/;

/** An agent's options for its summaries. All else is kept, because any option may say where data goes and how long it stays. */
export function summaryOptions(options: Options | undefined, isOtherModel: boolean): Options | undefined {
  const isKept = ([name]: [string, unknown]) =>
    !NOT_FOR_A_SUMMARY.test(name) && !SHAPE_THE_ANSWER.test(name) && !(isOtherModel && FOR_ONE_MODEL.test(name));
  const providers = Object.entries(options ?? {});
  return (
    options &&
    Object.fromEntries(providers.map(([key, it]) => [key, Object.fromEntries(Object.entries(it ?? {}).filter(isKept))]))
  );
}
