import { createGoogleGenerativeAI } from '@ai-sdk/google';
import { createOpenAI } from '@ai-sdk/openai';
import * as ai from 'ai';
import { expect, onTestFinished, test } from 'vitest';
import { z } from 'zod';
import { toNodeListener } from '../../src/http/index.js';
import { defineAgent } from '../../src/index.js';
import { gate } from '../../src/testing/index.js';
import { vendorModel } from '../support/vendor-models.js';
import { startWorld } from '../support/world.js';
import { answer, chatClient, comparable, said, serveChat } from './chat-support.js';
import { listen, readUntil } from './support.js';

const inputSchema = z.object({ of: z.string() });

/** The same tools serve both routes. Only the way to send data differs. */
const toolsWith = (emit) => ({
  look: ai.tool({ inputSchema, execute: ({ of }) => ({ found: of }) }),
  broken: ai.tool({
    inputSchema,
    execute() {
      throw new Error('It broke.');
    },
  }),
  table: ai.tool({
    inputSchema,
    async *execute(_, ctx) {
      yield { rows: [] };
      await emit(ctx, { type: 'data-chart', id: 'c', data: [1] });
      await emit(ctx, { type: 'data-note', data: 'Kept.' });
      await emit(ctx, { type: 'data-toast', data: 'Gone.', transient: true });
      await emit(ctx, { type: 'data-chart', id: 'c', data: [1, 2] });
      yield { rows: [1, 2] };
    },
    toModelOutput: () => ({ type: 'text', value: 'Two rows.' }),
  }),
  pay: ai.tool({ inputSchema, needsApproval: true, execute: () => 'paid' }),
  locate: ai.tool({ inputSchema, outputSchema: z.string() }),
});

const VENDORS = {
  compatible: {},
  responses: { web_search: createOpenAI().tools.webSearch({}) },
  google: { code_execution: createGoogleGenerativeAI().tools.codeExecution({}) },
};

const calls = (...names) => ({ calls: names.map((name) => ({ name, input: { of: 'it' } })) });
const FIRST_REPLIES = {
  think: { reasoning: 'Hm.', chunks: ['Go', 'od.'] },
  tools: { text: 'Looking.', ...calls('look', 'broken') },
  table: calls('table'),
  pay: calls('pay'),
  locate: calls('locate'),
  search: { aside: 'I will look.', searched: 'https://example.com/a', chunks: ['Fou', 'nd.'] },
  draw: { text: 'Here.', drawn: 'iVBORw0KGgo=' },
};

const world = await startWorld({
  shared: true,
  respond: ({ lastUser, toolResults }) =>
    toolResults.length > 0 ? 'Done.' : (FIRST_REPLIES[lastUser] ?? `You said: ${lastUser}`),
});
const modelOf = (vendor) => vendorModel(world.server.url, vendor);
await world.startWorker({
  agents: Object.entries(VENDORS).map(([name, own]) =>
    defineAgent({ name, model: modelOf(name), tools: { ...toolsWith((ctx, part) => ctx.emit(part)), ...own } }),
  ),
});

/** A route as the AI SDK's own guide writes it. */
async function servePlainRoute(vendor) {
  const route = async (request) => {
    const { messages } = await request.json();
    const stream = ai.createUIMessageStream({
      originalMessages: messages,
      onError: (error) => error.message,
      async execute({ writer }) {
        // A tool starts before its call has gone down the merged stream.
        const emit = (_, part) => new Promise((done) => setTimeout(() => done(writer.write(part)), 50));
        const tools = { ...toolsWith(emit), ...VENDORS[vendor] };
        const prompt = await ai.convertToModelMessages(messages, { tools });
        const result = ai.streamText({ model: modelOf(vendor), messages: prompt, tools, stopWhen: ai.stepCountIs(5) });
        writer.merge(result.toUIMessageStream({ sendSources: true }));
      },
    });
    return ai.createUIMessageStreamResponse({ stream });
  };
  return (await listen(toNodeListener(route))).url;
}

async function play(api, id, script) {
  let ids = 0;
  const heard = [];
  const chat = chatClient({
    id,
    generateId: () => `id-${++ids}`,
    transport: new ai.DefaultChatTransport({ api }),
    sendAutomaticallyWhen: (state) =>
      ai.lastAssistantMessageIsCompleteWithToolCalls(state) ||
      ai.lastAssistantMessageIsCompleteWithApprovalResponses(state),
    onData: ({ type }) => heard.push(type),
    onToolCall({ toolCall: { toolName, toolCallId } }) {
      if (toolName === 'locate') void chat.addToolOutput({ tool: toolName, toolCallId, output: 'Oslo' });
    },
  });
  await script(chat);
  await expect.poll(() => [chat.status, chat.lastMessage.parts.at(-1).toolCallId]).toEqual(['ready', undefined]);
  return { messages: chat.messages, heard };
}

/**
 * What differs by design: ids that a server makes, the status that Reins adds to an answer, the mark that keeps a page
 * from running a server's tool, and the provider's metadata, which a plain route has to pass through the browser. Both
 * show a tool's error as the model saw it, which on a plain route is with "Error: " before it.
 */
const OWN = /^(toolCallId|sourceId|providerExecuted|(call|result)?[pP]roviderMetadata|citations)$/;
function essence(messages) {
  const bare = comparable(messages).map((it) => (it.role === 'user' ? it : { role: it.role, parts: it.parts }));
  const keep = (key, value) => (OWN.test(key) ? undefined : key === 'approval' ? { ...value, id: undefined } : value);
  return JSON.parse(JSON.stringify(bare, keep).replaceAll('"errorText":"Error: ', '"errorText":"'));
}

const saying =
  (...texts) =>
  async (chat) => {
    for (const text of texts) await chat.sendMessage({ text, metadata: { length: text.length } });
  };
const deciding = (approved, reason) => async (chat) => {
  await saying('pay')(chat);
  await answer(chat, approved, reason);
};

test.each([
  ['text and reasoning', 'compatible', saying('think', 'again'), 'reasoning'],
  ['a result and an error', 'compatible', saying('tools'), 'It broke.'],
  ["progress, data and a tool's own result", 'compatible', saying('table'), '"rows":[1,2]'],
  ['an approval', 'compatible', deciding(true), '"approved":true'],
  ['a denial', 'compatible', deciding(false, 'Too much.'), 'output-denied'],
  ['a tool in the browser', 'compatible', saying('locate'), 'Oslo'],
  ["a provider's search, with a source", 'responses', saying('search'), 'source-url'],
  ["a provider's code, with a source", 'google', saying('search'), 'tool-code_execution'],
  ['a generated file', 'google', saying('draw'), 'data:image/png'],
  [
    "a user's file and data, an edit and a regeneration",
    'compatible',
    async (chat) => {
      const file = {
        type: 'file',
        mediaType: 'image/png',
        filename: 'a.png',
        url: 'data:image/png;base64,iVBORw0KGgo=',
      };
      await chat.sendMessage({ parts: [file, { type: 'data-page', data: '/cart' }, { type: 'text', text: 'see' }] });
      await saying('two', 'three')(chat);
      await chat.sendMessage({ text: 'edited', messageId: chat.messages[2].id });
      await chat.regenerate();
    },
    'You said: edited',
  ],
])('%s: a page has the messages that a plain route gives, also after a reload', async (_, vendor, script, expected) => {
  const site = await serveChat(world.reins, { run: { agent: vendor }, toolResults: 'raw', branches: true });
  const plain = await play(await servePlainRoute(vendor), site.id, script);
  const ours = await play(site.api, site.id, script);
  expect(JSON.stringify(plain.messages)).toContain(expected);
  expect(essence(ours.messages)).toEqual(essence(plain.messages));
  expect(ours.heard).toEqual(plain.heard);
  expect(JSON.stringify(ours.messages)).not.toMatch(/[pP]roviderMetadata|citations|dynamic-tool/);
  for (const part of ours.messages.flatMap(({ parts }) => parts).filter(ai.isToolUIPart))
    expect(part.providerExecuted).toBe(true);
  const replay = await (await fetch(`${site.api}/${site.id}/stream`)).text();
  expect(replay).not.toMatch(/tool-input-(start|delta)/);
  expect(comparable(await site.stored())).toEqual(comparable(ours.messages));
});

test('a transient part reaches the stream that is open, and not one that is resumed', async () => {
  const held = gate();
  const { respond } = world.server;
  onTestFinished(() => void Object.assign(world.server, { respond }));
  world.server.respond = (request) =>
    request.toolResults.length > 0 ? held.wait().then(() => 'Done.') : respond(request);
  const site = await serveChat(world.reins, { run: { agent: 'compatible' } });
  const open = await site.post('', { id: site.id, messages: [said('table')] });
  await held.reached;
  const resumed = await fetch(`${site.api}/${site.id}/stream`);
  const reader = resumed.body.getReader();
  const caughtUp = await readUntil(reader, 'tool-output-available');
  held.open();
  expect(await open.text()).toContain('data-toast');
  const whole = caughtUp + (await readUntil(reader, '[DONE]'));
  expect([whole.includes('data-note'), whole.includes('data-toast')]).toEqual([true, false]);
});

test("in a live stream, a call's arguments come whole, after the turn's text", async () => {
  const site = await serveChat(world.reins, { run: { agent: 'compatible' } });
  const stream = await (await site.post('', { id: site.id, messages: [said('tools')] })).text();
  const types = stream.match(/(?<="type":")(text-(delta|end)|tool-input-\w+)/g);
  const call = 'tool-input-available';
  expect(types.slice(0, 4)).toEqual(['text-delta', 'text-end', call, call]);
});
