import { anthropic, forwardAnthropicContainerIdFromLastStep } from '@ai-sdk/anthropic';
import { openai } from '@ai-sdk/openai';
import { tool, toolSearch } from 'ai';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { ChunkWriter } from '../../../src/http/chat/chunks.js';
import { gate } from '../../../src/testing/index.js';
import { inTurn, ofType } from '../turn/harness.js';
import { refusal, sentIn, startVendorWorld } from './vendor-world.js';

const deferred = (description) =>
  tool({ description, deferLoading: true, inputSchema: z.object({}), execute: () => description });
const searchable = {
  find: toolSearch(),
  weather: deferred('The weather.'),
  refund: deferred('A refund.'),
  radar: deferred('Weather radar.'),
};
let held = gate();
const query = tool({
  inputSchema: z.object({}),
  execute: (_, { abortSignal }) => held.wait(abortSignal).then(() => 'Rows.'),
});
const forwarded = [];

const world = await startVendorWorld((modelOf) => {
  const coder = {
    model: modelOf('anthropic'),
    tools: { code_execution: anthropic.tools.codeExecution_20260120(), query },
    experimental_toolCallers: { query: ['code_execution'] },
  };
  return {
    finder: { model: modelOf('responses'), tools: searchable, activeTools: ['find', 'weather', 'refund'] },
    guarded: { model: modelOf('google'), guardrails: { output: [() => undefined] } },
    coder,
    forwarding: { ...coder, prepareStep: (step) => void forwarded.push(forwardAnthropicContainerIdFromLastStep(step)) },
    citingClaude: { model: modelOf('anthropic'), tools: { web_search: anthropic.tools.webSearch_20250305() } },
    citingOpenai: { model: modelOf('responses'), tools: { web_search: openai.tools.webSearch() } },
  };
});
const calls = (name, input) => ({ calls: [{ name, input }] });

test('a tool with deferLoading is offered once toolSearch() has found it among the active ones', async () => {
  const script = inTurn(calls('weather'), calls('find', { query: 'weather' }), calls('weather'), 'Done.');
  const { requests, ends } = await world.newThread('finder')('Go.', script);
  expect(requests.map(({ tools }) => tools.join())).toEqual(['find', 'find', 'find,weather', 'find,weather']);
  expect(ends.map(({ output }) => output.value)).toEqual([
    expect.stringContaining('no tool "weather"'),
    { tools: [{ name: 'weather', description: 'The weather.' }] },
    'The weather.',
  ]);
});

test('a tool that was found stays on offer after a compaction', async () => {
  const tooLong = refusal('prompt is too long');
  const script = inTurn(
    calls('find', { query: 'weather' }),
    calls('weather'),
    calls('weather'),
    tooLong,
    'So far.',
    'Done.',
  );
  const { requests } = await world.newThread('finder')('Go.', script);
  expect([sentIn(requests[5]).includes('"query":"weather"'), requests[5].tools]).toEqual([false, ['find', 'weather']]);
});

test('a result has the sources of every turn, unless guardrails stand for all that it says', async () => {
  const sourcesOf = async (agent) => {
    const script = inTurn({ searched: 'https://example.com/', text: 'So.', ...calls('pay') }, 'Done.');
    return (await world.newThread(agent)('Go.', script)).sources;
  };
  expect([await sourcesOf('google'), await sourcesOf('guarded')]).toMatchObject([
    [{ url: 'https://example.com/' }],
    undefined,
  ]);
});

const container = { id: 'container_1', expires_at: '2100-01-01T00:00:00Z' };
const caller = { type: 'code_execution_20260120', tool_id: 'srvtoolu_1' };
const code = { type: 'server_tool_use', id: 'srvtoolu_1', name: 'code_execution', input: { code: 'query()' } };
const asks = {
  finishReason: 'tool_calls',
  own: { container, blocks: [code, { type: 'tool_use', id: 'toolu_1', name: 'query', input: {}, caller }] },
};
const ran = { type: 'code_execution_result', stdout: 'Rows.', stderr: '', return_code: 0, content: [] };
const ends = {
  text: 'Done.',
  own: { blocks: [{ type: 'code_execution_tool_result', tool_use_id: 'srvtoolu_1', content: ran }] },
};

test.each(['coder', 'forwarding'])(
  'code at Anthropic calls a tool of agent %s, and goes on in its container',
  async (agent) => {
    held.open();
    const { text, requests } = await world.newThread(agent)('Go.', inTurn(asks, ends));
    expect(requests[0].body.tools).toContainEqual(
      expect.objectContaining({ name: 'query', allowed_callers: [caller.type] }),
    );
    expect([text, requests[1].toolResults, requests[1].body.container]).toEqual(['Done.', ['Rows.'], 'container_1']);
    if (agent === 'forwarding') expect(forwarded[1].providerOptions.anthropic.container.id).toBe('container_1');
  },
);

test('a thread whose code was aborted while it waited for a tool goes on', async () => {
  held = gate();
  const send = world.newThread('coder');
  world.server.respond = () => asks;
  const run = await send.handle.send('Go.', { agent: 'coder' });
  await held.reached;
  await run.abort();
  await run.result();
  const { text, requests } = await send('Never mind.');
  expect([text, requests.length, requests[0].body.container]).toEqual(['Done.', 1, undefined]);
});

test.each(['citingClaude', 'citingOpenai', 'google'])(
  "the sources of %s's answer are kept and shown",
  async (agent) => {
    const url = 'https://example.com/page';
    const send = world.newThread(agent);
    const result = await send('Go.', () => ({ searched: url, text: 'It.', usage: { input: 0, output: 0 } }));
    expect(result.sources).toContainEqual(expect.objectContaining({ sourceType: 'url', url, title: 'A page' }));
    expect(ofType(result.events, 'turn_end')[0].sources).toEqual(result.sources);
    expect(result.usage.costUsd).toBe(agent === 'google' ? 0 : 0.01);

    const shown = expect.objectContaining({ type: 'source-url', url });
    const writer = new ChunkWriter(result.id, String);
    expect(result.events.flatMap((event) => writer.write(event))).toContainEqual(shown);
    expect((await send.handle.uiMessages()).at(-1).parts).toContainEqual(shown);
    expect(sentIn((await send('And you?', undefined, 'mistral')).requests[0])).toMatch(/provider's tool.*It\./);
  },
);
