import type { Model } from '../../protocol/model.js';
import { rememberHeaders } from '../redact.js';

type HeaderValues = Record<string, string | undefined>;

/**
 * The settings that the AI SDK's provider packages keep on their models. They are not public API, and a model that is
 * wrapped in middleware hides them, so every reader copes with their absence.
 */
export interface ModelConfig {
  baseURL?: unknown;
  url?: (options: { path: string; modelId: string }) => string;
  headers?: HeaderValues | PromiseLike<HeaderValues> | (() => HeaderValues | PromiseLike<HeaderValues>);
  fetch?: typeof fetch;
  supportsMultiPartToolContent?: unknown;
}

export function configOf(model: Model): ModelConfig | undefined {
  const { config } = model as { config?: ModelConfig | null };
  return typeof config === 'object' && config !== null ? config : undefined;
}

/** Where the model sends its requests, if it shows that. */
export function endpointOf(model: Model): string | undefined {
  const config = configOf(model);
  if (typeof config?.baseURL === 'string') return config.baseURL;
  try {
    return config?.url?.({ path: '/', modelId: model.modelId });
  } catch {
    return undefined;
  }
}

export const isSameService = (one: Model, other: Model) =>
  one.provider === other.provider && endpointOf(one) === endpointOf(other);

/** The headers that the model's provider adds to each request; none if it hides them or lacks its key. */
export async function headersOf(model: Model): Promise<HeaderValues> {
  const headers = configOf(model)?.headers;
  try {
    return (await (typeof headers === 'function' ? headers() : headers)) ?? {};
  } catch {
    return {};
  }
}

/** Teaches `redact` the key that was given to the model's provider. */
export async function rememberCredentials(model: Model): Promise<void> {
  rememberHeaders(await headersOf(model));
}
