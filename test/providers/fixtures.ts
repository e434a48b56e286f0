import { createAnthropic } from '@ai-sdk/anthropic';
import { createOpenAI } from '@ai-sdk/openai';
import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import { tool } from 'ai';
import { onTestFinished } from 'vitest';
import { z } from 'zod';

/** It has no well-known shape and no digit, so only knowing it can redact it. */
export const apiKey = 'correct-horse-battery';

export const models = {
  chat: (baseURL, options = {}) => createOpenAI({ baseURL, apiKey, ...options }).chat('gpt-4o'),
  responses: (baseURL, options = {}) => createOpenAI({ baseURL, apiKey, ...options })('gpt-5'),
  anthropic: (baseURL, options = {}) => createAnthropic({ baseURL, apiKey, ...options })('claude-sonnet-4-5'),
  compatible: (baseURL, options = {}) =>
    createOpenAICompatible({ name: 'local', baseURL, apiKey, includeUsage: true, ...options })('qwen3'),
};

export const tools = { weather: tool({ description: 'The weather.', inputSchema: z.object({ city: z.string() }) }) };

export function requestTo(model, overrides = {}) {
  return { model, messages: [{ role: 'user', content: 'Hello' }], tools, settings: {}, ...overrides };
}

/** The request that follows a response: its message, after a trip through JSON, and a result for each call. */
export function nextRequest(request, response) {
  const content = JSON.parse(JSON.stringify(response.content));
  const results = response.calls.map(({ part, name }) => ({
    type: 'tool-result',
    toolCallId: content[part].toolCallId,
    toolName: name,
    output: { type: 'text', value: 'Sunny' },
  }));
  const after = results.length > 0 ? [{ role: 'tool', content: results }] : [];
  return { ...request, messages: [...request.messages, { role: 'assistant', content }, ...after] };
}

export async function started(server) {
  onTestFinished(() => server.close());
  return server.start();
}

export const failureOf = (promise) =>
  promise.then(
    () => Promise.reject(new Error('Expected a failure.')),
    (error) => error,
  );

export const chatChunk = (delta, finish_reason = null) => ({ choices: [{ index: 0, delta, finish_reason }] });

export const claude = {
  start: { type: 'message_start', message: { id: 'msg_1', role: 'assistant', usage: { input_tokens: 7 } } },
  open: (index, content_block) => ({ type: 'content_block_start', index, content_block }),
  delta: (index, delta) => ({ type: 'content_block_delta', index, delta }),
  block: (index, block, ...deltas) => [
    claude.open(index, block),
    ...deltas.map((delta) => claude.delta(index, delta)),
    { type: 'content_block_stop', index },
  ],
  json: (partial_json) => ({ type: 'input_json_delta', partial_json }),
  stop: (stop_reason) => [
    { type: 'message_delta', delta: { stop_reason }, usage: { output_tokens: 3 } },
    { type: 'message_stop' },
  ],
};

/** For each provider, the events up to and including the first word of an answer. */
export const firstWord = {
  chat: [chatChunk({ role: 'assistant', content: 'Well' })],
  compatible: [chatChunk({ role: 'assistant', content: 'Well' })],
  responses: [
    { type: 'response.created', response: { id: 'resp_1', created_at: 1, model: 'gpt-5' } },
    { type: 'response.output_item.added', output_index: 0, item: { type: 'message', id: 'msg_1' } },
    { type: 'response.output_text.delta', item_id: 'msg_1', output_index: 0, delta: 'Well' },
  ],
  anthropic: [
    claude.start,
    claude.open(0, { type: 'text', text: '' }),
    claude.delta(0, { type: 'text_delta', text: 'Well' }),
  ],
};
