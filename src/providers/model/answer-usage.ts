import type { Billing, ModelRequest } from '../../protocol/model.js';
import type { Usage } from '../../protocol/usage.js';
import type { Answer } from './sdk.js';

const count = (given: unknown) =>
  typeof given === 'number' && Number.isFinite(given) && given > 0 ? Math.round(given) : 0;

export function usageOf({ usage: { inputTokens: input, outputTokens: output } }: Answer): Usage {
  return {
    requests: 1,
    inputTokens: count(input.total),
    outputTokens: count(output.total),
    totalTokens: count(input.total) + count(output.total),
    cacheReadTokens: count(input.cacheRead),
    cacheWriteTokens: count(input.cacheWrite),
    reasoningTokens: count(output.reasoning),
    costUsd: 0,
  };
}

export function billingOf(answer: Answer, { model, settings, tools }: ModelRequest): Billing | undefined {
  const tierIn = (options: Record<string, { serviceTier?: unknown }> = {}) =>
    Object.values(options).map((it) => it?.serviceTier);
  const asked = settings.providerOptions?.[model.provider.split('.')[0] ?? '']?.serviceTier;
  // A provider may serve another tier than was asked for, and bills the one that it served.
  const serviceTier = [answer.serviceTier, ...tierIn(answer.providerMetadata), asked].find(
    (it) => typeof it === 'string',
  );
  const { cache_creation: writes } = (answer.usage.raw ?? {}) as { cache_creation?: Record<string, unknown> };
  const cacheWrite1hTokens = count(writes?.ephemeral_1h_input_tokens);
  const isSearch = (name: string) => /\.web_search/.test((tools[name] as { id?: string } | undefined)?.id ?? '');
  const webSearches = answer.content.filter(
    (part) => part.type === 'tool-result' && !part.isError && isSearch(part.toolName),
  ).length;
  const billing = Object.entries({ serviceTier, cacheWrite1hTokens, webSearches }).filter(([, value]) => value);
  return billing.length > 0 ? Object.fromEntries(billing) : undefined;
}
