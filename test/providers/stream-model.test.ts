import { anthropic } from '@ai-sdk/anthropic';
import { streamText, tool } from 'ai';
import { convertArrayToReadableStream, MockLanguageModelV4 } from 'ai/test';
import { afterAll, beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { z } from 'zod';
import { streamModel } from '../../src/providers/model/stream-model.js';
import { startModelServer } from '../support/model-server.js';
import { StreamServer } from '../support/vendor-servers/index.js';
import { chatChunk, claude, failureOf, models, nextRequest, requestTo, started, tools } from './fixtures.js';

const mock = await startModelServer(() => 'Done.');
afterAll(() => mock.close());

let sent = [];
beforeEach(() => {
  sent = [];
});
const recording = (url, init) => {
  sent.push(JSON.parse(init.body));
  return fetch(new URL(new URL(url).pathname, mock.url), init);
};
const mocked = (name, baseURL = mock.url) => models[name](baseURL, { fetch: recording });
const reply = (answer) => Object.assign(mock, { respond: () => answer });
const weatherIn = (city, id = undefined) => ({ id, name: 'weather', input: { city } });

describe.each(Object.keys(models))('%s', (name) => {
  test('streams an answer in one request, and reports its usage', async () => {
    reply({ chunks: ['Hello there', ', world.'], usage: { input: 11, output: 5 } });
    const deltas = [];
    const response = await streamModel(requestTo(mocked(name)), { onDelta: (delta) => deltas.push(delta) });

    expect(response).toMatchObject({ text: 'Hello there, world.', finishReason: 'stop', calls: [] });
    expect(response.usage).toMatchObject({ requests: 1, inputTokens: 11, outputTokens: 5, totalTokens: 16 });
    expect(deltas.length).toBeGreaterThan(1);
    expect(deltas.map(({ text }) => text).join('')).toBe(response.text);
    expect(sent).toHaveLength(1);
  });

  test('returns unknown tools and invalid arguments as plain calls, and runs no code of a tool', async () => {
    const spy = vi.fn();
    const hooks = { execute: spy, onInputStart: spy, onInputDelta: spy, onInputAvailable: spy, needsApproval: spy };
    const weather = tool({ inputSchema: z.object({ city: z.string().refine(spy) }), ...hooks });
    const calls = [weatherIn('Oslo'), weatherIn(7), { name: 'constructor', input: {} }];
    reply({ calls });
    const response = await streamModel(requestTo(mocked(name), { tools: { weather } }));

    const expected = calls.map(({ name, input }) => ({ name, input }));
    expect(response.calls).toEqual(expected.map((call) => ({ ...call, part: expect.any(Number) })));
    const parts = response.content.filter(({ type }) => type !== 'reasoning');
    expect(parts).toMatchObject(
      expected.map((call) => ({ type: 'tool-call', toolName: call.name, input: call.input })),
    );
    expect(response.calls.map(({ part }) => response.content[part])).toEqual(parts);
    expect(response.finishReason).toBe('tool-calls');
    expect(spy).not.toHaveBeenCalled();
  });

  test('keeps every call when their ids repeat', async () => {
    reply({ calls: ['A', 'B', 'B'].map((city) => weatherIn(city, 'same')) });
    const { calls } = await streamModel(requestTo(mocked(name)));
    expect(calls.map(({ input }) => input.city)).toEqual(['A', 'B', 'B']);
  });

  test('sends instructions, system messages, settings and the output schema', async () => {
    reply('{}');
    const messages = [
      { role: 'user', content: 'Hello' },
      { role: 'assistant', content: 'Hi' },
      { role: 'system', content: 'Now be brief.' },
      { role: 'user', content: 'Go on' },
    ];
    const model = models[name](mock.url, { fetch: recording, supportsStructuredOutputs: true });
    const output = z.object({ verdict: z.string() });
    const settings = { maxOutputTokens: 321 };
    await streamModel(requestTo(model, { instructions: 'Be kind.', messages, settings, output }));
    for (const text of ['Be kind.', 'Now be brief.', ':321', 'verdict']) expect(JSON.stringify(sent)).toContain(text);
  });

  test("classifies throttling, with the provider's wait, and does not retry", async () => {
    const error429 = { type: 'error', error: { message: 'Slow down.', type: 'rate_limit_error' } };
    reply({ status: 429, body: error429, headers: { 'retry-after': '7' } });
    const error = await failureOf(streamModel(requestTo(mocked(name))));
    expect(error).toMatchObject({ kind: 'unavailable', retryAfterMs: 7000, message: 'HTTP 429: Slow down.' });
    expect(sent).toHaveLength(1);
  });
});

test("returns Claude's thinking to it unchanged and in order", async () => {
  const blocks = [{ type: 'redacted_thinking', data: 'xyz' }];
  reply({ reasoning: 'Think.', own: { blocks }, text: 'Looking.', calls: [weatherIn('Oslo')] });
  const request = requestTo(mocked('anthropic'), { settings: { reasoning: 'low' } });
  const thoughts = [];
  const response = await streamModel(request, { onDelta: (d) => d.kind === 'reasoning' && thoughts.push(d.text) });
  await streamModel(nextRequest(request, response));

  expect(thoughts.join('')).toBe('Think.');
  expect(sent[1].messages[1].content).toMatchObject([
    { type: 'thinking', thinking: 'Think.', signature: expect.any(String) },
    { type: 'redacted_thinking', data: 'xyz' },
    { type: 'text', text: 'Looking.' },
    { type: 'tool_use', input: { city: 'Oslo' } },
  ]);
});

test("keeps OpenAI's reasoning in the transcript and not at OpenAI", async () => {
  reply({ calls: [weatherIn('Oslo')], reasoning: 'Think.' });
  const request = requestTo(mocked('responses'));
  const response = await streamModel(request);
  await streamModel(nextRequest(request, response));

  const encrypted = response.content[0].providerOptions.openai.reasoningEncryptedContent;
  expect(encrypted).toEqual(expect.any(String));
  expect(sent[0]).toMatchObject({ store: false, include: ['reasoning.encrypted_content'] });
  expect(sent[1].input[1]).toMatchObject({ type: 'reasoning', encrypted_content: encrypted });
  expect(JSON.stringify(sent[1])).not.toContain('item_reference');
});

test("lets a user turn storing on, and sends Chat's store field to OpenAI alone", async () => {
  reply('Done.');
  await streamModel(requestTo(mocked('responses'), { settings: { providerOptions: { openai: { store: true } } } }));
  await streamModel(requestTo(mocked('chat', 'https://api.openai.com/v1')));
  await streamModel(requestTo(mocked('chat')));
  expect(sent.map(({ store }) => store)).toEqual([true, false, undefined]);
});

test("sends a tool's options, strictness and examples, and the tool choice", async () => {
  reply('Done.');
  const providerOptions = { anthropic: { cacheControl: { type: 'ephemeral' } } };
  const weather = { ...tools.weather, strict: true, inputExamples: [{ input: { city: 'Oslo' } }], providerOptions };
  await streamModel(requestTo(mocked('anthropic'), { tools: { weather }, settings: { toolChoice: 'required' } }));
  expect(sent[0]).toMatchObject({
    tool_choice: { type: 'any' },
    tools: [{ strict: true, input_examples: [{ city: 'Oslo' }], cache_control: { type: 'ephemeral' } }],
  });
});

async function answerTo(name, events, overrides = {}) {
  const server = await started(new StreamServer());
  server.script({ events }, { events });
  const request = requestTo(models[name](server.baseURL), overrides);
  return { server, request, response: await streamModel(request) };
}

const chatCall = (index, args) =>
  chatChunk({ tool_calls: [{ index, id: '', type: 'function', function: { name: 'weather', arguments: args } }] });

test.each(['chat', 'compatible'])(
  '%s: keeps calls without ids, and gives malformed ones an empty input',
  async (name) => {
    const args = ['{"city":"A"}', '', '[1]', 'null', '{"city":"B'];
    const events = [chatChunk({ content: '\n\n' }), ...args.map((a, i) => chatCall(i, a)), chatChunk({}, 'length')];
    const { response } = await answerTo(name, events);

    expect(response.content.map(({ input }) => input)).toEqual([{ city: 'A' }, {}, {}, {}, {}]);
    const notAnObject = 'The arguments are not a JSON object.';
    const reasons = [undefined, undefined, notAnObject, notAnObject, expect.stringContaining('cut off')];
    expect(response.calls.map(({ malformed }) => malformed)).toEqual(reasons);
  },
);

test('reports a call that the provider never closed as cut off', async () => {
  const open = claude.open(0, { type: 'tool_use', id: 't1', name: 'weather', input: {} });
  const events = [claude.start, open, claude.delta(0, claude.json('{"ci')), ...claude.stop('max_tokens')];
  const { response } = await answerTo('anthropic', events);
  expect(response.calls).toEqual([
    { part: 0, name: 'weather', input: {}, malformed: expect.stringMatching(/cut off/) },
  ]);
});

test('records a tool that the provider ran, and a paused turn can be sent back', async () => {
  const hit = {
    type: 'web_search_result',
    url: 'https://example.com',
    title: 'E',
    encrypted_content: 'enc',
    page_age: null,
  };
  const events = [
    claude.start,
    ...claude.block(0, { type: 'text', text: '' }),
    ...claude.block(
      1,
      { type: 'server_tool_use', id: 'srvtoolu_1', name: 'web_search', input: {} },
      claude.json('{"query":"q"}'),
    ),
    ...claude.block(2, { type: 'web_search_tool_result', tool_use_id: 'srvtoolu_1', content: [hit] }),
    ...claude.stop('pause_turn'),
  ];
  const search = { tools: { web_search: anthropic.tools.webSearch_20250305() } };
  const { server, request, response } = await answerTo('anthropic', events, search);
  await streamModel(nextRequest(request, response));

  expect(response).toMatchObject({ finishReason: 'paused', calls: [] });
  expect(response.content).toMatchObject([{ type: 'tool-call', providerExecuted: true }, { type: 'tool-result' }]);
  expect(server.requests[1].body.messages[1].content).toMatchObject([
    { type: 'server_tool_use', input: { query: 'q' } },
    { type: 'web_search_tool_result', content: [hit] },
  ]);
});

test('keeps a generated file in a form that survives JSON', async () => {
  const parts = [
    { type: 'file', mediaType: 'image/png', data: { type: 'data', data: new Uint8Array([1, 2, 255]) } },
    { type: 'finish', finishReason: { unified: 'stop' }, usage: { inputTokens: {}, outputTokens: {} } },
  ];
  const model = new MockLanguageModelV4({ doStream: { stream: convertArrayToReadableStream(parts) } });
  const response = await streamModel(requestTo(model));
  expect(response.content).toEqual([{ type: 'file', mediaType: 'image/png', data: 'AQL/' }]);
  expect(JSON.parse(JSON.stringify(response))).toStrictEqual(response);
});

test('a compatible server is asked for usage, and sent a schema, only if its provider was told to', async () => {
  reply('{}');
  for (const isOn of [true, undefined]) {
    const model = models.compatible(mock.url, {
      fetch: recording,
      includeUsage: isOn,
      supportsStructuredOutputs: isOn,
    });
    await streamModel(requestTo(model, { output: z.object({ verdict: z.string() }) }));
  }
  const has = (word) => sent.map((body) => JSON.stringify(body).includes(word));
  for (const word of ['include_usage', 'verdict']) expect(has(word), word).toEqual([true, false]);
});

test("the AI SDK's warnings are not printed", async () => {
  const spies = [vi.spyOn(console, 'warn'), vi.spyOn(console, 'info'), vi.spyOn(process, 'emitWarning')];
  reply('Done.');
  await streamModel(requestTo(mocked('responses'), { settings: { topK: 4 } }));
  for (const spy of spies) expect(spy).not.toHaveBeenCalled();
});

test("the AI SDK's telemetry is not emitted", async () => {
  const heard = [];
  // What `registerTelemetry()` sets for good.
  vi.stubGlobal('AI_SDK_TELEMETRY_INTEGRATIONS', [
    { onStart: () => heard.push('run'), onLanguageModelCallStart: () => heard.push('call') },
  ]);
  onTestFinished(() => vi.unstubAllGlobals());
  reply('Done.');
  await streamModel(requestTo(mocked('responses')));
  expect(heard).toEqual([]);
  await streamText({ model: mocked('responses'), prompt: 'Hello' }).consumeStream();
  expect(heard).toEqual(['run', 'call']);
});

test("a provider's own tool that asks for approval fails the request", async () => {
  const parts = [
    { type: 'tool-call', toolCallId: 'c', toolName: 'remote', input: '{}', providerExecuted: true },
    { type: 'tool-approval-request', approvalId: 'a', toolCallId: 'c' },
    { type: 'finish', finishReason: { unified: 'stop' }, usage: { inputTokens: {}, outputTokens: {} } },
  ];
  const model = new MockLanguageModelV4({ doStream: { stream: convertArrayToReadableStream(parts) } });
  const error = await failureOf(streamModel(requestTo(model)));
  expect(error).toMatchObject({ kind: 'rejected', message: expect.stringContaining('asked for approval') });
});
