import { createRequire } from 'node:module';
import type * as GenaiPrices from '@pydantic/genai-prices';
import type { Billing, Model, Price } from '../../protocol/model.js';
import type { Usage } from '../../protocol/usage.js';
import { endpointOf } from './model-config.js';

interface Listing {
  vendorId: string;
  contextWindow: number | undefined;
}

const mostCached = 1000;
const listings = new Map<string, Listing | undefined>();

let loaded: typeof GenaiPrices | undefined;

/** The table is large, so it is loaded on the first look-up and not while the worker starts. */
function table(): typeof GenaiPrices {
  loaded ??= createRequire(import.meta.url)('@pydantic/genai-prices') as typeof GenaiPrices;
  return loaded;
}

/** For example `openai.responses/gpt-5`. */
export function modelName(model: Model): string {
  return `${model.provider}/${model.modelId}`;
}

/** The model's context window in tokens, if its vendor's listing gives one. */
export function contextWindowOf(model: Model): number | undefined {
  return listingOf(model)?.contextWindow;
}

/** What one request cost in dollars, if a price is given or listed. Some prices rise with the size of the request. */
export function costOf(model: Model, usage: Usage, override?: Price, billing: Billing = {}): number | undefined {
  const { cacheReadTokens, cacheWriteTokens, outputTokens } = usage;
  const { serviceTier, webSearches } = billing;
  const hourTokens = Math.min(billing.cacheWrite1hTokens ?? 0, cacheWriteTokens);
  // Some servers leave cached tokens out of their total.
  const inputTokens = Math.max(usage.inputTokens, cacheReadTokens + cacheWriteTokens);
  if (override) {
    const { input, output, cacheRead = input, cacheWrite = input, cacheWrite1h = 2 * input } = override;
    const uncached = inputTokens - cacheReadTokens - cacheWriteTokens;
    const writes = (cacheWriteTokens - hourTokens) * cacheWrite + hourTokens * cacheWrite1h;
    return (uncached * input + cacheReadTokens * cacheRead + writes + outputTokens * output) / 1e6;
  }
  const listing = listingOf(model);
  if (!listing) return undefined;
  const tokens = {
    input_tokens: inputTokens,
    cache_read_tokens: cacheReadTokens,
    cache_write_tokens: cacheWriteTokens,
    output_tokens: outputTokens,
    ...(hourTokens > 0 && { cache_write_1h_tokens: hourTokens }),
    ...(webSearches && { web_searches: webSearches }),
  };
  const priceContext = serviceTier === undefined ? undefined : { service_tier: serviceTier };
  const price = table().calcPrice(tokens, model.modelId, { providerId: listing.vendorId, priceContext });
  return price && Object.keys(price.model_price).length > 0 ? price.total_price : undefined;
}

function listingOf(model: Model): Listing | undefined {
  const endpoint = endpointOf(model);
  const key = `${endpoint} ${modelName(model)}`;
  if (!listings.has(key)) {
    if (listings.size >= mostCached) listings.clear();
    const vendorId = vendorOf(model, endpoint);
    const found = vendorId && table().calcPrice({}, model.modelId, { providerId: vendorId });
    listings.set(key, found ? { vendorId, contextWindow: found.model.context_window } : undefined);
  }
  return listings.get(key);
}

/** The address decides, because a local server can go by any provider's name and serve a model of any name. */
function vendorOf(model: Model, endpoint: string | undefined): string | undefined {
  if (endpoint !== undefined) {
    return endpoint.startsWith('https://') ? table().findProvider({ providerApiUrl: endpoint })?.id : undefined;
  }
  const mayBeOpenaiCompatible = /\.(?:chat|responses|completion)$/.test(model.provider);
  return mayBeOpenaiCompatible ? undefined : table().findProvider({ providerId: model.provider.split('.')[0] })?.id;
}
