import { anthropic } from '@ai-sdk/anthropic';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { gate } from '../../../src/testing/index.js';
import { eventOf } from '../../support/world.js';
import { entriesOf } from '../threads/thread-history.js';
import { inTurn, ofType } from '../turn/harness.js';
import { callsOnce, refusal, sentIn, startVendorWorld } from './vendor-world.js';

const output = z.object({ total: z.number() });
const world = await startVendorWorld((modelOf) => ({
  forced: { model: modelOf('openai'), toolChoice: 'required' },
  none: { model: modelOf('openai'), toolChoice: 'none' },
  named: {
    model: modelOf('openai'),
    prepareStep: ({ stepNumber }) => (stepNumber ? {} : { toolChoice: { type: 'tool', toolName: 'fetch' } }),
  },
  typedOpenai: { model: modelOf('responses'), output },
  typedClaude: { model: modelOf('anthropic'), output, tools: { web_search: anthropic.tools.webSearch_20250305() } },
}));
const pay = { name: 'pay' };
const endsOf = ({ events }) => ofType(events, 'turn_end').map(({ finishReason, model }) => `${finishReason} ${model}`);

test.each([
  ['anthropic', 'content_filter'],
  ['responses', 'content_filter'],
  ['openai', 'content_filter'],
  ['google', 'content_filter'],
  ['google', 'IMAGE_PROHIBITED_CONTENT'],
  ['compatible', 'sensitive'],
])('a filtered answer from %s (%s) fails the run, is paid for, and runs no tool', async (vendor, finishReason) => {
  const send = world.newThread(vendor);
  const result = await send('Go.', () => ({
    text: 'I will',
    calls: [pay],
    finishReason,
    usage: { input: 9, output: 1 },
  }));
  expect(result).toMatchObject({
    error: { code: 'content_filtered' },
    finishReason: 'content-filter',
    usage: { totalTokens: 10 },
  });
  expect([world.ran, endsOf(result)]).toEqual([[], [`content-filter ${result.model}`]]);
  expect((await entriesOf(send.handle)).at(-1)).toMatchObject({ kind: 'partial', text: 'I will', filtered: true });
  expect(sentIn((await send('Something else.')).requests[0])).not.toContain('I will');
});

test('a refusal gets no repair turn', async () => {
  const result = await world.newThread('typedOpenai')('Go.', () => ({ finishReason: 'content_filter' }));
  expect([result.error.code, result.text, result.requests.length]).toEqual(['content_filtered', '', 1]);
});

test('a model that declines in ordinary text has given an answer', async () => {
  const text = "I'm sorry, but I can't help with that.";
  expect(await world.newThread('openai')('Go.', () => text)).toMatchObject({ status: 'completed', text });
});

test('a message that keeps having answers filtered does not take the thread with it', async () => {
  const send = world.newThread('anthropic');
  const respond = (request) => (sentIn(request).includes('POISON') ? { finishReason: 'content_filter' } : 'Done.');
  await send('Hello.');
  expect((await send('POISON', respond)).error.code).toBe('content_filtered');
  expect((await send('More POISON', respond)).error.code).toBe('content_filtered');
  const next = await send('Sorry.', respond);
  expect(next).toMatchObject({ text: 'Done.', usage: { requests: 2 }, warnings: [{ code: 'part_omitted' }] });
  expect(sentIn(next.requests[1])).toContain('Hello.');
});

test('nor does one whose answer is filtered only after a call', async () => {
  const send = world.newThread('anthropic');
  const filtering = (request) => (sentIn(request).includes('POISON') ? { finishReason: 'content_filter' } : 'Done.');
  await send('Hello.');
  const script = inTurn({ calls: [pay] });
  expect((await send('POISON', (request) => script() ?? filtering(request))).error.code).toBe('content_filtered');
  for (const input of ['Sorry.', 'And?', 'And?']) {
    const { text, requests } = await send(input, filtering);
    expect([text, sentIn(requests.at(-1))]).toEqual(['Done.', expect.stringContaining('Hello.')]);
  }
});

test('an answer that had to be a call and is none comes with a warning', async () => {
  const { warnings } = await world.newThread('forced')('Go.', () => 'I paid.');
  expect(warnings).toMatchObject([{ code: 'tool_choice_ignored' }]);
});

test.each([
  ['google', { finishReason: 'OTHER' }, 'cut off'],
  ['none', {}, 'no tool may be called'],
  ['named', {}, 'has to call fetch'],
  ['openai', { finishReason: 'length' }, 'cut off'],
])('agent %s runs no call that the AI SDK would not, and the model is told why', async (agent, more, why) => {
  const { results, text } = await world.newThread(agent)('Go.', inTurn({ calls: [pay], ...more }, 'Done.'));
  expect([world.ran, results, text]).toEqual([[], [expect.stringContaining(why)], 'Done.']);
});

test('every turn and result says how it ended, and whose it was', async () => {
  const send = world.newThread('mistral');
  const model = 'mistral.chat/mistral-large-latest';
  const cutOff = await send('Go.', inTurn({ calls: [pay] }, { text: 'It is', finishReason: 'length' }));
  expect(cutOff).toMatchObject({ status: 'completed', finishReason: 'length', model });
  expect(endsOf(cutOff)).toEqual([`tool-calls ${model}`, `length ${model}`]);
  expect(endsOf(await send('Go.', () => refusal('Who?', 401)))).toEqual([`error ${model}`]);

  world.server.respond = () => ({ text: 'So far', hold: gate().wait() });
  const run = await send.handle.send('Go.');
  await eventOf(run, 'text_delta');
  await run.abort();
  expect(await run.result()).toMatchObject({ finishReason: 'aborted', model });
});

test.each([
  ['typedOpenai', { aside: 'Let me add {"total": 1} up.' }],
  ['typedClaude', { aside: 'Let me search.', searched: 'https://example.com/' }],
])('%s reads its output from the final answer alone', async (agent, before) => {
  const result = await world.newThread(agent)('Go.', () => ({ ...before, text: '{"total": 7}' }));
  expect([result.output, result.turns]).toEqual([{ total: 7 }, 1]);
});

test('an answer that the server breaks off is asked for again', async () => {
  const replies = [{ calls: [pay], finishReason: 'insufficient_system_resource', usage: { input: 9000, output: 1 } }];
  const rest = callsOnce(pay);
  const result = await world.newThread('compatible')('Go.', () => replies.shift() ?? rest());
  expect([result.text, world.ran, result.turns]).toEqual(['Done.', ['pay'], 2]);
  expect([result.usage.requests, result.usage.inputTokens > 9000]).toEqual([3, true]);
});
