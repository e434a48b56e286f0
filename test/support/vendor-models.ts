import { createAnthropic } from '@ai-sdk/anthropic';
import { createGoogleGenerativeAI } from '@ai-sdk/google';
import { createMistral } from '@ai-sdk/mistral';
import { createOpenAI } from '@ai-sdk/openai';
import { createOpenAICompatible } from '@ai-sdk/openai-compatible';

const compatible =
  (name, baseURL, id) =>
  (options, create = createOpenAICompatible) =>
    create({ name, baseURL, includeUsage: true, supportsStructuredOutputs: true, ...options })(id);

const MODELS = {
  responses: (options, create = createOpenAI) => create(options)('gpt-5'),
  openai: (options, create = createOpenAI) => create(options).chat('gpt-5'),
  anthropic: (options, create = createAnthropic) => create(options)('claude-sonnet-4-5'),
  google: (options, create = createGoogleGenerativeAI) => create(options)('gemini-3-pro-preview'),
  gemini2: (options, create = createGoogleGenerativeAI) => create(options)('gemini-2.5-pro'),
  mistral: (options, create = createMistral) => create(options)('mistral-large-latest'),
  kimi: compatible('moonshot', 'https://api.moonshot.ai/v1', 'kimi-k2-thinking'),
  compatible: compatible('local', 'http://localhost/v1', 'test'),
};

export const vendors = Object.keys(MODELS);

/**
 * A model from the vendor's real package. It believes itself at the vendor's address, which prices and rules go by,
 * while its requests go to the model server at `url`.
 *
 * @param create Another major's function for making the provider.
 */
export function vendorModel(url, vendor, { create = undefined, ...options } = {}) {
  const toServer = (address, init) => {
    const { pathname, search } = new URL(address);
    return fetch(new URL(`/${vendor}${pathname}${search}`, url), init);
  };
  const baseURL = { responses: OPENAI, openai: OPENAI, anthropic: 'https://api.anthropic.com/v1' }[vendor];
  return MODELS[vendor]({ apiKey: 'first-account', fetch: toServer, ...(baseURL && { baseURL }), ...options }, create);
}

/** Given outright, so that a variable in the environment cannot change it. */
const OPENAI = 'https://api.openai.com/v1';
