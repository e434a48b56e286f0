/**
 * A provider package turns a request into a body and a body into an answer, but only around an HTTP call of its own.
 * These functions run that call on a copy of the user's model whose `fetch` goes nowhere, and so borrow each half.
 */
import type { DeferredPoll, ModelRequest } from '../../protocol/model.js';
import { toCallOptions } from '../model/call-options.js';
import { configOf, headersOf } from '../model/model-config.js';
import { toModelResponse } from '../model/model-response.js';
import { modelName } from '../model/model-table.js';
import { ProviderError, toProviderError } from '../model/provider-error.js';
import { resolveLanguageModel, type SdkModel } from '../model/sdk.js';
import { failed } from './job-ending.js';
import type { VendorApi } from './vendor-api.js';

export interface EncodedRequest {
  /** The endpoint that the model would have called, relative to the base URL. */
  path: string;
  body: Record<string, unknown>;
  /** The request's own headers and those that its features need. The model's credentials are not among them. */
  headers: Record<string, string>;
}

/** Builds the HTTP request without sending it. It has to be meant for one of `paths` on the adapter's server. */
export async function encodeRequest(request: ModelRequest, api: VendorApi, paths: string[]): Promise<EncodedRequest> {
  let captured: { url: string; init?: RequestInit } | undefined;
  const model = await withFetch(request, async (url, init) => {
    captured = { url: String(url), init };
    throw new Error('Not sent.');
  });
  try {
    await model.doGenerate(await toCallOptions(request));
  } catch (error) {
    if (!captured) throw toProviderError(error, 'sending');
  }
  const path = paths.find((candidate) => captured?.url === api.baseURL + candidate);
  if (!captured || !path) {
    throw new ProviderError(
      'rejected',
      `Model "${modelName(request.model)}" calls ${captured?.url}, but its deferred adapter stands in for ` +
        `${paths.map((candidate) => api.baseURL + candidate).join(' or ')}. ` +
        'Give both the same "baseURL", and use a model of that API.',
    );
  }
  const headers = new Headers(captured.init?.headers);
  headers.delete('content-type');
  return { path, body: JSON.parse(String(captured.init?.body)), headers: Object.fromEntries(headers) };
}

/** Reads a finished job's response body as the model would have read it. */
export async function decodeAnswer(request: ModelRequest, body: unknown, signal: AbortSignal): Promise<DeferredPoll> {
  try {
    const model = await withFetch(request, async () => Response.json(body));
    const answer = await model.doGenerate(await toCallOptions(request, signal));
    return { state: 'done', response: await toModelResponse(answer, request) };
  } catch (error) {
    signal.throwIfAborted();
    // A file that could not be downloaded just now is no reason to give up an answer that is paid for.
    if (error instanceof ProviderError && error.kind === 'unavailable') throw error;
    return failed(toProviderError(error, 'answering'), { retryable: false });
  }
}

async function withFetch({ model }: ModelRequest, fetch: typeof globalThis.fetch): Promise<SdkModel> {
  const config = configOf(model);
  if (!config || !('fetch' in config)) {
    throw new ProviderError(
      'rejected',
      `Model "${modelName(model)}" cannot be deferred. ` +
        'Use a model straight from @ai-sdk/openai or @ai-sdk/anthropic, without middleware.',
    );
  }
  const betas = (await headersOf(model))['anthropic-beta'];
  const headers = () => (betas ? { 'anthropic-beta': betas } : {});
  return resolveLanguageModel(Object.create(model, { config: { value: { ...config, headers, fetch } } }));
}
