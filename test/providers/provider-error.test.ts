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
  [
    'vLLM',
    400,
    "You passed 9000 input tokens and requested 1 output tokens. However, the model's context length is only 8192.",
  ],
  [
    'Vertex',
    400,
    'Unable to submit request because the input token count is 135538 but model only supports up to 131072.',
  ],
  ['TGI', 422, 'Input validation error: `inputs` must have less than 4096 tokens. Given: 4545'],
  ['a range', 400, 'Range of input length should be [1, 30720]'],
  ['a length', 400, 'Prompt exceeds max length'],
  ['a total', 400, 'Total tokens (40000) exceeds the limit of 32768'],
  ['a number', 400, 'The number of tokens 40000 exceeds the maximum allowed 32768'],
  ['a count', 400, 'Requested 40000 tokens, but the model supports only 32768'],
  ['Kimi', 400, 'Your request exceeded model token limit: 262144'],
  ['MiniMax', 400, 'invalid params, context window exceeds limit'],
  ['DashScope', 400, 'Range of input length should be at most 30720'],
  ['OpenAI', 400, 'Input tokens exceed the configured limit of 272000 tokens.'],
  ['LM Studio', 400, 'Trying to keep the first 9000 tokens when context the overflows.'],
  ['Copilot', 400, 'prompt token count of 131835 exceeds the limit of 128000'],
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
  [400, 'Invalid request: the access token is only valid for project foo', 'rejected'],
  [400, 'max_tokens: 900000 > 64000, which is the maximum allowed number of output tokens', 'rejected'],
  [400, 'max_tokens is too large: 20000. This model supports at most 16384 completion tokens.', 'rejected'],
  [400, 'thinking.budget_tokens: Input should be greater than or equal to 1024', 'rejected'],
  [
    400,
    "Invalid 'messages[1].tool_calls[0].id': string too long. Expected a string with maximum length 40.",
    'rejected',
  ],
  [
    400,
    'messages.2.content.0.image.source.base64: image exceeds 5 MB maximum: 5600000 bytes > 5242880 bytes',
    'rejected',
  ],
  [500, 'Jinja Exception: Conversation roles must alternate', 'rejected'],
  [500, 'The server had an error while processing your request.', 'unavailable'],
  [408, 'Request timeout', 'unavailable'],
  [409, 'Conflict', 'unavailable'],
  [425, 'Too early', 'unavailable'],
  [413, 'No.', 'overflow'],
])('classifies %i %s as %s', (status, message, kind) => {
  expect(http(status, message).kind).toBe(kind);
});

test('reads the error that a gateway has wrapped in its own', () => {
  const tooLong = JSON.stringify({ error: { message: 'prompt is too long: 9 tokens > 8 maximum' } });
  const body = (raw) => JSON.stringify({ error: { message: 'Provider returned error', code: 400, metadata: { raw } } });
  expect(http(400, 'Provider returned error', { responseBody: body(tooLong) })).toMatchObject({
    kind: 'overflow',
    message: 'HTTP 400: Provider returned error: prompt is too long: 9 tokens > 8 maximum',
  });
  expect(http(400, 'Provider returned error', { responseBody: body('Input is too long.') }).kind).toBe('overflow');
  const cause = (statusCode, more) =>
    new APICallError({ statusCode, message: 'Bad.', url: '', requestBodyValues: {}, ...more });
  const gateway = (inner) => toProviderError(new Error('Gateway request failed', { cause: inner }));
  expect(gateway(cause(400, { responseBody: tooLong })).kind).toBe('overflow');
  expect(gateway(cause(429, { responseHeaders: { 'retry-after': '4' } })).retryAfterMs).toBe(4000);
});

test('reads a wait that is given in the body', () => {
  const details = [{ '@type': 'google.rpc.QuotaFailure' }, { '@type': 'google.rpc.RetryInfo', retryDelay: '34.5s' }];
  expect(http(429, 'Wait.', { responseBody: JSON.stringify([{ error: { details } }]) }).retryAfterMs).toBe(34_500);
  expect(http(429, 'Please try again in 1m2.5s.').retryAfterMs).toBe(62_500);
  expect(http(429, 'Please try again in 250ms.').retryAfterMs).toBe(250);
  expect(http(429, 'Please retry after 6 seconds.').retryAfterMs).toBe(6000);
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

test('only some statuses prove that the provider has not acted on a request', () => {
  const statuses = [400, 401, 404, 408, 409, 429, 500, 502, 503, 504, 529];
  expect(statuses.filter((status) => http(status, 'No.').isRefusal)).toEqual([400, 401, 404, 429, 503, 529]);
});
