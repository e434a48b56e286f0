import { APICallError } from 'ai';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { toProviderError } from '../../src/providers/model/provider-error.js';

const http = (statusCode, message, more = {}) =>
  toProviderError(new APICallError({ statusCode, message, url: '', requestBodyValues: {}, ...more }));

test.each([
  ['OpenAI Chat', 400, "This model's maximum context length is 8192 tokens. However, your messages resulted in 8545."],
  ['OpenAI Responses', 400, 'Your input exceeds the context window of this model.'],
  ['Anthropic', 400, 'prompt is too long: 213462 tokens > 200000 maximum'],
  ['Anthropic', 400, 'input length and `max_tokens` exceed context limit: 199759 + 8192 > 200000'],
  ['Anthropic', 413, 'Request exceeds the maximum size'],
  ['Google', 400, 'The input token count (1196265) exceeds the maximum number of tokens allowed (1048575)'],
  ['Bedrock', 400, 'Input is too long for requested model.'],
  ['Groq', 400, 'Please reduce the length of the messages or completion.'],
  ['xAI', 400, "This model's maximum prompt length is 131072 but the request contains 537812 tokens"],
  ['vLLM', 400, 'The decoder prompt (length 5000) is longer than the maximum model length of 4096.'],
  ['llama.cpp', 500, 'the request exceeds the available context size, try increasing it'],
  ['Ollama', 400, 'prompt too long; exceeded max context length by 100 tokens'],
  ['Ollama', 500, 'the input length exceeds the context length'],
  ['LM Studio', 400, 'The number of tokens to keep from the initial prompt is greater than the context length.'],
  ['Cohere', 400, 'too many tokens: total number of tokens in the prompt cannot exceed 4081'],
])('recognises an overflow at %s (%i)', (_, status, message) => {
  expect(http(status, message).kind).toBe('overflow');
});

test.each([
  [429, 'Too many tokens, please wait before trying again.'],
  [400, 'ThrottlingException: Too many tokens, please wait before trying again.'],
  [429, 'Request too large for gpt-4o on tokens per min (TPM): Limit 30000, Requested 45000.'],
  [413, 'Request too large for model on tokens per minute (TPM): Limit 6000, please reduce your message size.'],
  [429, 'This request would exceed the rate limit of 20,000 input tokens per minute. Reduce the prompt length.'],
  [429, 'You exceeded your current quota. Quota exceeded for metric: input_token_count. Please retry in 20s.'],
  [503, 'Service unavailable: too many tokens queued'],
])('does not take throttling for an overflow: %i %s', (status, message) => {
  expect(http(status, message).kind).toBe('unavailable');
});

test.each([
  [400, 'Your credit balance is too low to access the Anthropic API.', 'quota'],
  [402, 'Payment required', 'quota'],
  [400, 'API key not valid. Please pass a valid API key.', 'auth'],
  [403, 'Forbidden', 'auth'],
  [400, 'max_tokens: 900000 > 64000, which is the maximum allowed number of output tokens', 'rejected'],
  [408, 'Request timeout', 'unavailable'],
])('classifies %i %s as %s', (status, message, kind) => {
  expect(http(status, message).kind).toBe(kind);
});

test('reads the wait in milliseconds, in seconds or as a date, and ignores nonsense', () => {
  const wait = (responseHeaders) => http(429, 'Wait.', { responseHeaders }).retryAfterMs;
  expect(wait({ 'retry-after-ms': '250', 'retry-after': '9' })).toBe(250);
  expect(wait({ 'retry-after': '1.5' })).toBe(1500);
  expect(wait({ 'retry-after': 'Wed, 21 Oct 2015 07:28:00 GMT' })).toBe(0);
  expect(wait({ 'retry-after': new Date(Date.now() + 3_600_000).toUTCString() })).toBeGreaterThan(3_000_000);
  for (const nonsense of ['-1', 'soon', '']) expect(wait({ 'retry-after': nonsense })).toBeUndefined();
});

test('a message is one short line of text, and a key at the cut does not show', () => {
  const { message } = http(500, `\u001b[2J\0\n${'x'.repeat(975)} sk-${'k'.repeat(40)} ${'y'.repeat(1e6)}`);
  expect(message).toHaveLength(1000);
  expect(message).not.toMatch(/sk-|\p{Cc}/u);
});

test('anything that can be thrown becomes an error with a message and no cause', () => {
  const cyclic = new Error('Round.');
  cyclic.cause = cyclic;
  const key = fc.constantFrom('error', 'message', 'code', 'data', 'responseBody', 'responseHeaders', 'status');
  const check = (thrown) => {
    const error = toProviderError(thrown);
    expect(error.message).not.toBe('');
    expect(error).not.toHaveProperty('cause');
  };
  fc.assert(fc.property(fc.anything({ key }), check), { seed: 1, numRuns: 300, examples: [[cyclic], [' ']] });
});
