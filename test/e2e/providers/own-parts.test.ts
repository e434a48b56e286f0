import { anthropic } from '@ai-sdk/anthropic';
import { tool } from 'ai';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { vendors } from '../../support/vendor-models.js';
import { inTurn } from '../turn/harness.js';
import { callsOnce, startVendorWorld } from './vendor-world.js';

const cacheControl = { type: 'ephemeral' };
const map = tool({
  inputSchema: z.object({}),
  providerOptions: { anthropic: { cacheControl } },
  execute: () => new Uint8Array([1, 2, 255]),
  toModelOutput: ({ output: data }) => ({
    type: 'content',
    value: [{ type: 'file', mediaType: 'image/png', data: { type: 'data', data } }],
  }),
});
const world = await startVendorWorld((modelOf) => ({
  mapper: { model: modelOf('anthropic'), tools: { map }, reasoning: 'low' },
  searcher: { model: modelOf('anthropic'), tools: { web_search: anthropic.tools.webSearch_20250305() } },
}));

test.each(vendors)('%s: a run calls a tool, and its reasoning and the result go back', async (vendor) => {
  const { text, usage, results, requests } = await world.newThread(vendor)('Go.', callsOnce({ name: 'pay' }));
  expect([text, usage.requests, results]).toEqual(['Done.', 2, ['Paid.']]);
  // Chat Completions at OpenAI has no reasoning.
  expect(JSON.stringify(requests[1].body).includes('Hm.')).toBe(vendor !== 'openai');
});

test("Claude's thinking comes back in order, a tool's options are sent, and so is an image from toModelOutput", async () => {
  const blocks = [{ type: 'redacted_thinking', data: 'xyz' }];
  const first = { reasoning: 'Think.', own: { blocks }, text: 'Looking.', calls: [{ name: 'map' }] };
  const [, { body }] = (await world.newThread('mapper')('Go.', inTurn(first, 'Done.'))).requests;
  expect(body.tools[0]).toMatchObject({ name: 'map', cache_control: cacheControl });
  expect(body.messages[1].content).toMatchObject([
    { type: 'thinking', thinking: 'Think.' },
    ...blocks,
    { type: 'text', text: 'Looking.' },
    { type: 'tool_use' },
  ]);
  expect(body.messages[2].content[0].content).toMatchObject([{ type: 'image', source: { data: 'AQL/' } }]);
});

test('a tool that the provider executes is recorded and not run, and a paused turn goes on', async () => {
  const script = inTurn({ searched: 'https://example.com/', finishReason: 'pause_turn' }, 'Found.');
  const { run, text, ends, requests } = await world.newThread('searcher')('Go.', script);
  expect({ text, ends }).toEqual({ text: 'Found.', ends: [] });
  expect(await run.effects()).toEqual([]);
  expect(requests[1].body.messages.at(-1).content).toMatchObject([
    { type: 'server_tool_use', input: { query: 'it' } },
    { type: 'web_search_tool_result', content: [{ encrypted_content: 'sealed' }] },
  ]);
});
