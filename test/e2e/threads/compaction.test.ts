import { beforeAll, beforeEach, expect, test } from 'vitest';
import { defineAgent } from '../../../src/index.js';
import { gate, scriptedModel } from '../../../src/testing/index.js';
import { callsThenEchoes, startWorld } from '../../support/world.js';
import {
  ended,
  entriesOf,
  isSummary,
  padded,
  summarising,
  textIn,
  threadWith,
  tool,
  type World,
  wordsIn,
} from './thread-history.js';

const OVERFLOW = { status: 400, body: { error: { message: 'prompt is too long: 9 tokens > 8 maximum' } } };
const manyWords = Array.from({ length: 40 }, (_, index) => `PART${index}`);
let world: World;
let server: World['server'];

beforeAll(async () => {
  const tools = { dump: tool(() => manyWords.map((word) => padded(word, 400)).join(' ')) };
  const writer = (model) => ({ model, instructions: 'Keep order ids.', keepTokens: 1 });
  world = await startWorld({ shared: true });
  ({ server } = world);
  const model = server.model();
  // The table is not asked about a model at a local address, so this one hides its address.
  const listed = { ...scriptedModel([]), provider: 'openai', modelId: 'gpt-4o', doStream: (it) => model.doStream(it) };
  await world.startWorker({
    agents: [
      defineAgent({ name: 'unsized', model, tools }),
      defineAgent({ name: 'small', model, tools, contextWindow: 4000 }),
      defineAgent({ name: 'large', model, contextWindow: 100_000 }),
      defineAgent({ name: 'listed', model: listed }),
      defineAgent({ name: 'delegating', model, compaction: writer(server.model('writer')) }),
    ],
  });
});

beforeEach(() => {
  Object.assign(server, { requests: [], contextWindow: undefined, respond: summarising(() => 'Done.') });
});

const twoRuns = (agent) => threadWith(world, agent, padded('OLD1', 300), padded('NEW1', 100));
const reasons = (result) => result.ofType('compaction_start').map(({ reason }) => reason);

test('a manual compaction leaves a summary and a recent tail, and deletes nothing', async () => {
  const thread = await twoRuns('unsized');
  const before = await entriesOf(thread);
  const compaction = await thread.compact();
  const result = await ended(compaction);
  expect(result.text).toBe('OLD1');
  expect(reasons(result)).toEqual(['manual']);
  expect(await world.workflow(compaction).describe()).toMatchObject({ type: 'compactThread' });
  expect(await entriesOf(thread)).toEqual([
    ...before,
    expect.objectContaining({ kind: 'compaction', summary: 'OLD1' }),
  ]);
  expect(await thread.messages()).toHaveLength(4);

  await ended(thread.send('Next'));
  const sent = textIn(server.requests.at(-1));
  expect(sent).toMatch(/^<summary-of-the-conversation-so-far>\nOLD1\n/);
  expect(sent).toContain(padded('NEW1', 100));
  expect(sent).not.toContain(padded('OLD1', 300));
});

test('the model no longer sees what a summary omits, and what the tools did stands', async () => {
  server.respond = (request) => (isSummary(request) ? 'Something was dumped.' : callsThenEchoes('dump')(request));
  const thread = world.reins.thread(crypto.randomUUID());
  const run = await thread.send('Dump.', { agent: 'unsized' });
  await ended(run);
  const effects = await run.effects();
  expect(effects).toMatchObject([{ tool: 'dump', outcome: 'ok' }]);
  const { respond } = server;
  server.respond = (request) => (isSummary(request) ? respond(request) : 'Done.');
  await ended(thread.send(padded('NEW1', 100)));
  expect(textIn(server.requests.at(-1))).toContain('PART7');

  await ended(thread.compact());
  await ended(thread.send('Next'));
  expect(textIn(server.requests.at(-1))).toContain('Something was dumped.');
  expect(textIn(server.requests.at(-1))).not.toContain('PART7');
  expect(await run.effects()).toEqual(effects);
});

test('a later summary folds the earlier one in, and does not read its messages again', async () => {
  const thread = await twoRuns('unsized');
  await ended(thread.compact());
  await ended(thread.send('Next'));
  expect((await ended(thread.compact())).text).toBe('OLD1 NEW1');
  expect(textIn(server.requests.at(-1))).not.toContain(padded('OLD1', 300));
  await ended(thread.send('Next'));
  expect(textIn(server.requests.at(-1)).match(/<summary-of/g)).toHaveLength(1);
});

test("the agent's summary model, instructions and tail size apply, with the request's instructions", async () => {
  const thread = await twoRuns('delegating');
  expect((await ended(thread.compact({ instructions: 'Keep dates.' }))).text).toBe('OLD1 NEW1');
  expect(server.requests.at(-1)).toMatchObject({ model: 'writer', tools: [] });
  expect(server.requests.at(-1).system).toMatch(/Keep order ids\.\nKeep dates\.$/);
});

test.each([
  ['small', 3000],
  ['large', 84_000],
  ['listed', 112_000],
])('agent %s compacts once its context is past %i tokens, and not before', async (agent, threshold) => {
  const thread = world.reins.thread(agent);
  const fillTo = (input) => {
    server.respond = summarising(() => ({ text: 'Done.', usage: { input, output: 0 } }));
    return ended(thread.send('Go', { agent }));
  };
  await fillTo(threshold - 20);
  expect(reasons(await fillTo(threshold + 1))).toEqual([]);
  expect(reasons(await fillTo(10))).toEqual(['threshold']);
});

test('an overflow is followed by a compaction and the same turn again', async () => {
  const thread = await threadWith(world, 'unsized', padded('OLD1', 1500));
  server.contextWindow = 2000;
  const result = await ended(thread.send(padded('NEW1', 700)));
  expect(result).toMatchObject({ text: 'Done.', turns: 1 });
  expect(reasons(result)).toEqual(['overflow']);
  expect(textIn(server.requests.at(-1))).toContain(padded('NEW1', 700));
});

test('a second overflow in one turn fails the run context_overflow', async () => {
  const thread = await twoRuns('unsized');
  server.respond = summarising(() => OVERFLOW);
  const result = await ended(thread.send('Next'), 'failed');
  expect(result.error.code).toBe('context_overflow');
  expect(server.requests.slice(2).map(isSummary)).toEqual([false, true, false]);
});

test("a summary is retried like any request, and its usage is the run's", async () => {
  const thread = await twoRuns('unsized');
  const replies = [
    OVERFLOW,
    { status: 503 },
    { text: ' ', usage: { input: 100, output: 1 } },
    { text: 'Summary.', usage: { input: 200, output: 20 } },
    { text: 'Done.', usage: { input: 4, output: 3 } },
  ];
  server.respond = () => replies.shift();
  const result = await ended(thread.send('Next'));
  expect(result.usage).toMatchObject({ inputTokens: 304, outputTokens: 24 });
  expect(result.ofType('retry').map(({ attempt }) => attempt)).toEqual([1, 2]);
  expect(result.ofType('text_delta').map(({ text }) => text)).toEqual(['Done.']);
});

test('a summary that cannot be had fails the compaction and leaves the thread as it was', async () => {
  const thread = await twoRuns('unsized');
  const before = await entriesOf(thread);
  server.respond = () => ({ status: 503 });
  expect((await ended(thread.compact(), 'failed')).error.code).toBe('provider_unavailable');
  expect(server.requests.filter(isSummary)).toHaveLength(4);
  expect(await entriesOf(thread)).toEqual(before);
});

test.each([
  ['known', 'small'],
  ['unknown', 'unsized'],
])('one turn of four windows is summarised whole, piece by piece, when the window is %s', async (_, agent) => {
  server.contextWindow = 4000;
  server.respond = summarising((request) =>
    textIn(request).includes('PART') ? 'Done.' : callsThenEchoes('dump')(request),
  );
  const result = await ended(world.reins.start({ agent, input: 'TASK1' }));
  expect(reasons(result)).toHaveLength(1);
  expect(wordsIn(server.requests.at(-1)).split(' ')).toEqual(['TASK1', ...manyWords]);
});

test('the pieces that were summarised before an abort count in the usage', async () => {
  const held = gate();
  const replies = [
    () => ({ text: 'So far.', usage: { input: 200, output: 20 } }),
    () => held.wait().then(() => 'Late.'),
  ];
  server.respond = () => replies.shift()();
  const run = await world.reins.start({ agent: 'small', input: `a${'😀'.repeat(6000)}` });
  await held.reached;
  await run.abort();
  expect((await ended(run, 'aborted')).usage).toMatchObject({ inputTokens: 200, outputTokens: 20 });
  expect(server.requests.map(isSummary)).toEqual([true, true]);
  held.open();
});

test('the pieces of a long part leave nothing out and split no character', async () => {
  const input = `a${'😀'.repeat(6000)}`;
  await threadWith(world, 'small', input);
  const pieces = server.requests
    .filter(isSummary)
    .map(({ lastUser }) => /<transcript>\n(.*)\n<\/transcript>/s.exec(lastUser)[1]);
  expect(pieces.length).toBeGreaterThan(1);
  expect(pieces.every((piece) => piece.isWellFormed())).toBe(true);
  expect(pieces.join('')).toBe(`[user] ${input}`);
});

test("a compaction takes the thread's lock: it waits for a run, and a run waits for it", async () => {
  const thread = await twoRuns('unsized');
  const held = gate();
  server.respond = summarising(() => ({ text: 'Done.', hold: held.wait() }));
  const first = await thread.send('First');
  await held.reached;
  await expect(thread.compact({ whenBusy: 'reject' })).rejects.toMatchObject({ code: 'thread_busy' });
  const compaction = await thread.compact();
  const last = await thread.send('Last');
  held.open();
  await ended(last);
  const writers = (await entriesOf(thread)).slice(4).map(({ runId }) => runId);
  expect(writers).toEqual([first.id, first.id, compaction.id, last.id, last.id]);
});

test('a thread with nothing to summarise says so, and one that does not exist is refused', async () => {
  const thread = world.reins.thread('bare');
  await expect(thread.compact()).rejects.toMatchObject({ code: 'thread_not_found' });
  await thread.enqueue('write', 'A note');
  const result = await ended(thread.compact({ agent: 'unsized' }));
  expect(result.reason).toContain('nothing to do');
  expect(server.requests).toEqual([]);
});

test('a compaction and a navigation take an idempotency key and a deadline', async () => {
  const thread = await twoRuns('unsized');
  const [{ id: entry }] = await entriesOf(thread);
  for (const operate of [(options) => thread.compact(options), (options) => thread.navigate(entry, options)]) {
    const options = { idempotencyKey: crypto.randomUUID(), deadline: '2020-01-01T00:00:00Z' };
    const { id, error } = await (await operate(options)).result();
    expect([(await operate(options)).id, error.code]).toEqual([id, 'deadline_exceeded']);
  }
});

test('a compaction and a navigation take a budget, and ask for no summary once it is used up', async () => {
  const [first, second] = [await twoRuns('unsized'), await twoRuns('unsized')];
  const [{ id: entry }] = await entriesOf(second);
  const budget = { tokens: 1, key: 'summaries' };
  await ended(first.compact({ budget }));
  for (const operate of [() => second.compact({ budget }), () => second.navigate(entry, { summarize: true, budget })])
    expect((await ended(operate(), 'failed')).error.code).toBe('budget_exceeded');
  expect(server.requests.filter(isSummary)).toHaveLength(1);
});

test('a summary that was cut off is asked for again, in fewer words', async () => {
  const thread = await twoRuns('unsized');
  const replies = [{ text: 'The user', finishReason: 'length' }];
  server.respond = () => replies.shift() ?? 'So.';
  await ended(thread.compact());
  const [first, second] = server.requests.filter(isSummary).map(({ system }) => Number(/(\d+) words/.exec(system)[1]));
  expect(second).toBeLessThan(first);
});
