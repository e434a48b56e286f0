import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { createAnthropic } from '@ai-sdk/anthropic';
import { afterAll, beforeAll, beforeEach, expect, test } from 'vitest';
import type { ThreadHandle } from '../../../src/client/thread-handle.js';
import { defineAgent, type Hooks } from '../../../src/index.js';
import { startWorld } from '../../support/world.js';
import { ended, padded, threadWith, type World } from './thread-history.js';

const sign = ({ system, tools, messages }, count) =>
  createHash('sha256')
    .update(JSON.stringify([system, tools, messages.slice(0, count)]))
    .digest('hex');

/** How many thinking blocks each request had. */
let thoughts: number[];
let instructions: string;
let prepareStep: Hooks['prepareStep'];
let world: World;

/** Speaks Anthropic's API, and refuses a thinking block once anything before it has changed. */
const claude = createServer(async (request, response) => {
  const body = await json(request);
  const signed = body.messages.flatMap(({ content }, index) =>
    content.filter(({ type }) => type === 'thinking').map(({ signature }) => signature === sign(body, index)),
  );
  thoughts.push(signed.length);
  if (signed.includes(false)) {
    const error = { type: 'invalid_request_error', message: 'Invalid signature in thinking block' };
    return response.writeHead(400).end(JSON.stringify({ type: 'error', error }));
  }
  const handsOver = body.messages.at(-1).content[0].text === 'Hand over';
  const block = (index, content_block, ...deltas) => [
    { type: 'content_block_start', index, content_block },
    ...deltas.map((delta) => ({ type: 'content_block_delta', index, delta })),
    { type: 'content_block_stop', index },
  ];
  const events = [
    { type: 'message_start', message: { id: 'msg', role: 'assistant', usage: { input_tokens: 1 } } },
    ...block(
      0,
      { type: 'thinking', thinking: '' },
      { type: 'thinking_delta', thinking: 'Hm.' },
      { type: 'signature_delta', signature: sign(body) },
    ),
    ...(handsOver
      ? block(1, { type: 'tool_use', id: 'toolu_1', name: 'transfer_to_other', input: {} })
      : block(1, { type: 'text', text: '' }, { type: 'text_delta', text: 'Done.' })),
    { type: 'message_delta', delta: { stop_reason: handsOver ? 'tool_use' : 'end_turn' }, usage: { output_tokens: 1 } },
    { type: 'message_stop' },
  ];
  response.writeHead(200, { 'content-type': 'text/event-stream', connection: 'close' });
  response.end(events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join(''));
});

beforeAll(async () => {
  await once(claude.listen(0, '127.0.0.1'), 'listening');
  const baseURL = `http://127.0.0.1:${claude.address().port}/v1`;
  const model = createAnthropic({ baseURL, apiKey: 'test' })('claude-sonnet-4-5');
  const handoffs = [defineAgent({ name: 'other', model, instructions: 'Be brief.' })];
  const hooks = { prepareStep: (event, ctx) => prepareStep?.(event, ctx) };
  const agent = defineAgent({ name: 'a', model, instructions: () => instructions, handoffs, hooks });
  world = await startWorld({ shared: true, agents: () => [agent] });
});
afterAll(() => void claude.close().closeAllConnections());

let thread: ThreadHandle;
beforeEach(async () => {
  [thoughts, instructions, prepareStep] = [[], 'Be brief.', undefined];
  thread = await threadWith(world, 'a', padded('First', 200), 'Second');
  expect(thoughts.splice(0)).toEqual([0, 1]);
});

const say = async (...inputs) => {
  for (const input of inputs) await ended(thread.send(input));
};

test('signed thinking is kept while nothing before it changes, in a fork too', async () => {
  prepareStep = ({ messages }) => ({ messages });
  await say('Third');
  thread = await thread.fork();
  await say('Fourth');
  expect(thoughts).toEqual([2, 3]);
});

test('a compaction drops the thinking in its tail, and later thinking is kept', async () => {
  await ended(thread.compact());
  await say('Third', 'Fourth');
  expect(thoughts).toEqual([0, 0, 1]);
});

test('a handoff drops it', async () => {
  await say('Hand over');
  expect(thoughts).toEqual([2, 0]);
});

test('changed instructions drop it', async () => {
  instructions = 'Be thorough.';
  await say('Third', 'Fourth');
  expect(thoughts).toEqual([0, 1]);
});

test.each([
  ['tools', () => ({ activeTools: [] })],
  ['instructions', ({ messages }) => ({ messages, instructions: 'Be thorough.' })],
  ['messages', ({ messages }) => ({ messages: messages.slice(2) })],
])('prepareStep drops it by changing the %s of one request', async (_, change) => {
  prepareStep = change;
  await say('Third');
  prepareStep = undefined;
  await say('Fourth');
  expect(thoughts).toEqual([0, 2]);
});
