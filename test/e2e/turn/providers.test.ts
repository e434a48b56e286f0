import { anthropic } from '@ai-sdk/anthropic';
import { LLMock } from '@copilotkit/aimock';
import { tool } from 'ai';
import { afterAll, expect, test } from 'vitest';
import { z } from 'zod';
import { defineAgent } from '../../../src/index.js';
import { claude, models } from '../../providers/fixtures.js';
import { StreamServer } from '../../support/vendor-servers/index.js';
import { startWorld } from '../../support/world.js';
import { play } from './harness.js';

const mock = new LLMock({ port: 0, host: '127.0.0.1', chunkSize: 4 });
const [, scripted] = await Promise.all([mock.start(), new StreamServer().start()]);
afterAll(() => Promise.all([mock.stop(), scripted.close()]));

// aimock's journal translates every request to Chat Completions, so the bodies are recorded on their way out.
const sent = [];
const recording = (url, init) => sent.push(JSON.parse(init.body)) && fetch(url, init);
const cacheControl = { type: 'ephemeral' };
const weather = tool({
  inputSchema: z.object({ city: z.string() }),
  providerOptions: { anthropic: { cacheControl } },
  execute: ({ city }) => `Sunny in ${city}`,
});
const map = tool({
  inputSchema: z.object({}),
  execute: () => new Uint8Array([1, 2, 255]),
  toModelOutput: ({ output: data }) => ({
    type: 'content',
    value: [{ type: 'file', mediaType: 'image/png', data: { type: 'data', data } }],
  }),
});
const agents = () => [
  ...Object.entries(models).map(([name, at]) =>
    defineAgent({ name, model: at(`${mock.url}/v1`, { fetch: recording }), tools: { weather, map }, reasoning: 'low' }),
  ),
  defineAgent({
    name: 'searcher',
    model: models.anthropic(scripted.baseURL),
    tools: { web_search: anthropic.tools.webSearch_20250305() },
  }),
];
const world = await startWorld({ agents, shared: true });

function exchange(agent, first) {
  sent.length = 0;
  mock.clearFixtures();
  mock.on({ predicate: () => sent.length === 1 }, first);
  mock.on({}, { content: 'Take a hat.' });
  return play(world, [], { agent });
}
const toolCalls = [{ name: 'weather', arguments: '{"city":"Oslo"}' }];

test.each(Object.keys(models))('%s: a run calls a tool and answers with its result', async (agent) => {
  const { status, text, usage, ends } = await exchange(agent, { toolCalls });
  expect({ status, text, requests: usage.requests }).toEqual({ status: 'completed', text: 'Take a hat.', requests: 2 });
  expect(ends).toMatchObject([{ tool: 'weather', outcome: 'ok' }]);
  const [call, result] = (sent[1].messages ?? sent[1].input).slice(-2).map((it) => JSON.stringify(it));
  const [id] = /(?<=")(call|toolu)_(?!id")[\w-]+/.exec(call);
  expect(result).toContain(id);
  expect(result).toContain('Sunny in Oslo');
});

test("Claude's thinking comes back with its signature, unchanged and in order, and a tool's options are sent", async () => {
  const thinking = { reasoning: 'Think.', reasoningSignature: 'c2ln+/==', redactedThinking: ['xyz'] };
  await exchange('anthropic', { content: 'Looking.', toolCalls, ...thinking });
  expect(sent[0].tools[0]).toMatchObject({ name: 'weather', cache_control: cacheControl });
  expect(sent[1].messages[1].content).toMatchObject([
    { type: 'redacted_thinking', data: 'xyz' },
    { type: 'thinking', thinking: 'Think.', signature: 'c2ln+/==' },
    { type: 'text', text: 'Looking.' },
    { type: 'tool_use', input: { city: 'Oslo' } },
  ]);
});

test("OpenAI's encrypted reasoning comes back before its call", async () => {
  await exchange('responses', { toolCalls, reasoning: 'Think.' });
  expect(sent[1].input.slice(1)).toMatchObject([
    { type: 'reasoning', encrypted_content: expect.any(String) },
    { type: 'function_call' },
    { type: 'function_call_output' },
  ]);
});

test('an image from toModelOutput reaches the provider', async () => {
  await exchange('anthropic', { toolCalls: [{ name: 'map', arguments: '{}' }] });
  expect(sent[1].messages[2].content[0].content).toMatchObject([{ type: 'image', source: { data: 'AQL/' } }]);
});

test('a tool that the provider executes is recorded and not run, and a paused turn goes on', async () => {
  const hit = { type: 'web_search_result', url: 'https://example.com', title: 'E', encrypted_content: 'enc' };
  const call = { type: 'server_tool_use', id: 's1', name: 'web_search', input: {} };
  const search = [
    ...claude.block(0, call, claude.json('{"query":"q"}')),
    ...claude.block(1, { type: 'web_search_tool_result', tool_use_id: 's1', content: [hit] }),
  ];
  const answer = claude.block(0, { type: 'text', text: '' }, { type: 'text_delta', text: 'Found.' });
  scripted.script(
    { events: [claude.start, ...search, ...claude.stop('pause_turn')] },
    { events: [claude.start, ...answer, ...claude.stop('end_turn')] },
  );
  const { text, ends } = await play(world, [], { agent: 'searcher' });
  expect({ text, ends }).toEqual({ text: 'Found.', ends: [] });
  expect(scripted.requests[1].body.messages.at(-1).content).toMatchObject([
    { type: 'server_tool_use', input: { query: 'q' } },
    { type: 'web_search_tool_result', content: [hit] },
  ]);
});
