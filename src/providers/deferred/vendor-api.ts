import type { z } from 'zod';
import { ProviderError, toProviderError } from '../model/provider-error.js';
import { rememberHeaders } from '../redact.js';

/** How to reach the vendor. An adapter does not borrow these from the model, since a job is cancelled without one. */
export interface DeferredOptions {
  /** Default: `OPENAI_API_KEY` or `ANTHROPIC_API_KEY`. A function is called for each HTTP request. */
  apiKey?: string | (() => string | PromiseLike<string>);
  /** Default: `OPENAI_BASE_URL` or `ANTHROPIC_BASE_URL`, or else the vendor's own. It must be the model's too. */
  baseURL?: string;
  /** Added to each HTTP request, for instance `OpenAI-Project`. */
  headers?: Record<string, string>;
  fetch?: typeof fetch;
}

interface Vendor {
  keyVariable: string;
  urlVariable: string;
  origin: string;
  headers(apiKey: string): Record<string, string>;
}

export const openai: Vendor = {
  keyVariable: 'OPENAI_API_KEY',
  urlVariable: 'OPENAI_BASE_URL',
  origin: 'https://api.openai.com',
  headers: (apiKey) => ({ authorization: `Bearer ${apiKey}` }),
};

export const anthropic: Vendor = {
  keyVariable: 'ANTHROPIC_API_KEY',
  urlVariable: 'ANTHROPIC_BASE_URL',
  origin: 'https://api.anthropic.com',
  headers: (apiKey) => ({ 'x-api-key': apiKey, 'anthropic-version': '2023-06-01' }),
};

interface Call {
  body?: FormData | object;
  headers?: Record<string, string>;
  abortSignal?: AbortSignal;
}

/** A vendor's HTTP API. It never retries, and fails with a `ProviderError` or the abort signal's reason. */
export class VendorApi {
  // Private at run time too, so that logging an adapter cannot show its key.
  readonly #options: DeferredOptions;
  readonly #vendor: Vendor;

  constructor(vendor: Vendor, options: DeferredOptions) {
    this.#vendor = vendor;
    this.#options = options;
  }

  get baseURL(): string {
    const { origin, urlVariable } = this.#vendor;
    const url = (this.#options.baseURL || process.env[urlVariable] || origin).replace(/\/+$/, '');
    return url === origin ? `${origin}/v1` : url;
  }

  async post<T>(path: string, schema: z.ZodType<T>, call: Call): Promise<T> {
    return parse(schema, await this.send('POST', path, call));
  }

  /** Resolves with undefined if the vendor has no such thing. */
  async get<T>(path: string, schema: z.ZodType<T>, abortSignal: AbortSignal): Promise<T | undefined> {
    const text = await this.send('GET', path, { abortSignal }, true);
    return text === undefined ? undefined : parse(schema, text);
  }

  /** The line of a JSON Lines file that belongs to a batch's only request. */
  async getLine<T>(path: string, schema: z.ZodType<T>, abortSignal: AbortSignal): Promise<T | undefined> {
    const line = (await this.send('GET', path, { abortSignal }, true))?.trim().split('\n', 1)[0];
    return line ? parse(schema, line) : undefined;
  }

  async delete(path: string, abortSignal?: AbortSignal): Promise<void> {
    await this.send('DELETE', path, { abortSignal });
  }

  private async send(method: string, path: string, { body, headers, abortSignal }: Call, mayBeMissing = false) {
    try {
      const isJson = body !== undefined && !(body instanceof FormData);
      const response = await (this.#options.fetch ?? fetch)(this.baseURL + path, {
        method,
        headers: await this.headers({ ...headers, ...(isJson && { 'content-type': 'application/json' }) }),
        body: isJson ? JSON.stringify(body) : body,
        signal: abortSignal,
      });
      const text = await response.text();
      if (response.ok) return text;
      if (response.status === 404 && mayBeMissing) return undefined;
      throw toProviderError({
        statusCode: response.status,
        responseBody: text || response.statusText,
        responseHeaders: Object.fromEntries(response.headers),
      });
    } catch (error) {
      abortSignal?.throwIfAborted();
      throw toProviderError(error);
    }
  }

  private async headers(ofCall: Record<string, string>): Promise<Headers> {
    const { apiKey: given, headers: extra } = this.#options;
    const { keyVariable } = this.#vendor;
    const apiKey = (typeof given === 'function' ? await given() : given) || process.env[keyVariable];
    if (!apiKey) {
      throw new ProviderError('auth', `The deferred adapter has no API key. Give it "apiKey", or set ${keyVariable}.`);
    }
    const headers = new Headers();
    for (const layer of [this.#vendor.headers(apiKey), extra, ofCall]) {
      rememberHeaders(layer);
      for (const [name, value] of Object.entries(layer ?? {})) {
        if (name.toLowerCase() === 'anthropic-beta') headers.append(name, value);
        else headers.set(name, value);
      }
    }
    return headers;
  }
}

function parse<T>(schema: z.ZodType<T>, text = ''): T {
  try {
    return schema.parse(JSON.parse(text));
  } catch {
    throw new ProviderError('unavailable', 'The provider answered with something that its API does not describe.');
  }
}
