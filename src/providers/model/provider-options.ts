import type { ModelMessage } from '../../protocol/ai-types.js';
import type { Model, ModelRequest, ModelSettings } from '../../protocol/model.js';
import { isAnthropicApi, isAtOpenai } from './translate/dialect.js';
import { isSignedThinking } from './translate/foreign.js';
import { partsOf } from './translate/parts.js';

type Options = NonNullable<ModelSettings['providerOptions']>;

const withDefaults = (options: Options | undefined, key: string, defaults: Options[string]): Options => ({
  ...options,
  [key]: { ...defaults, ...options?.[key] },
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
export function withPromptCache(options: Options | undefined, model: Model, key: string): Options | undefined {
  if (isAnthropicApi(model)) return withDefaults(options, 'anthropic', { cacheControl: { type: 'ephemeral' } });
  if (model.provider === 'mistral.chat') return withDefaults(options, 'mistral', { promptCacheKey: key });
  if (model.provider === 'gateway') return withDefaults(options, 'gateway', { caching: 'auto' });
  return options;
}

/** Lets Claude go on in the container that its code is running in. */
export function withContainer(options: Options | undefined, id: string): Options {
  const given = options?.anthropic?.container as object | undefined;
  return { ...options, anthropic: { ...options?.anthropic, container: { id, ...given } } };
}

/** These bring in tools, instructions or another conversation. */
const NOT_FOR_A_SUMMARY =
  /^(mcpServers|container|conversation|previousResponseId|cachedContent|instructions|contextManagement|allowedTools|parallelToolCalls|parallel_tool_calls|tool_choice|response_format)$/;
/** A model may refuse these, although another of the same provider takes them. */
const FOR_ONE_MODEL = /^(thinking|reasoning|effort|textVerbosity|speed|taskBudget|responseModalities)/;

/** An agent's options for its summaries. All else is kept, because any option may say where data goes and how long it stays. */
export function summaryOptions(options: Options | undefined, isOtherModel: boolean): Options | undefined {
  const isKept = ([name]: [string, unknown]) =>
    !NOT_FOR_A_SUMMARY.test(name) && !(isOtherModel && FOR_ONE_MODEL.test(name));
  const providers = Object.entries(options ?? {});
  return (
    options &&
    Object.fromEntries(providers.map(([key, it]) => [key, Object.fromEntries(Object.entries(it ?? {}).filter(isKept))]))
  );
}
