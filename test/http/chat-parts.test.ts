import { lastAssistantMessageIsCompleteWithToolCalls } from 'ai';
import { describe, expect, test } from 'vitest';
import { removeRun } from '../../src/store/erase.js';
import { gate } from '../../src/testing/index.js';
import { eventOf, eventsOf } from '../support/world.js';
import {
  allowing,
  answer,
  expectSameAfterReload,
  giveResult,
  inTurn,
  problemOf,
  serveChat,
  shown,
  untilReady,
  untilShown,
} from './chat-support.js';
import { chatTools } from './chat-tools.js';
import { startHttpWorld } from './support.js';

const world = await startHttpWorld({ moreTools: chatTools, abortGrace: 50 });

/** The page sends only when a test says so. `ran` has the tools that `onToolCall` was given. */
async function openChat(options, sendWhen = () => false) {
  const site = await serveChat(world.reins, options);
  const ran = [];
  const open = () => site.open(sendWhen, { onToolCall: ({ toolCall }) => void ran.push(toolCall.toolName) });
  return { site, ran, open, chat: await open() };
}
const runOf = (chat) => world.reins.run(chat.lastMessage.id);
const calls = (...names) => ({ calls: names.map((name) => ({ name })) });

function holdAt(name) {
  const held = gate();
  world.gates.set(name, held);
  return held;
}

describe('tools in the browser', () => {
  test("hands the page only its own tools, again after a reload, and not once they're answered", async () => {
    const { site, chat, ran, open } = await openChat({}, lastAssistantMessageIsCompleteWithToolCalls);
    await chat.sendMessage({ text: 'call look city' });
    expect(chat.lastMessage.metadata.status).toBe('awaiting_answer');
    await expectSameAfterReload(site, chat);
    const page = await open();
    await page.resumeStream();
    expect(ran).toEqual(['city', 'city']);
    await giveResult(page, 'Oslo');
    const whole = [
      '> call look city',
      'tool-look output-available {"found":1}',
      'tool-city output-available "Oslo"',
      '{"found":1} | Oslo',
    ];
    await untilReady(page, whole);
    await expectSameAfterReload(site, page);
    expect((await eventOf(runOf(page), 'question_closed')).question.by).toBe('ada');

    await (await open()).resumeStream();
    await giveResult(chat, 'Too late');
    await untilReady(chat, whole);
    expect(ran).toHaveLength(2);
  });

  test.each(['steer', 'queue'])(
    'hands it a question of askUser(), which a message withdraws (%s)',
    async (whenBusy) => {
      world.scripts.set('ask me', () => ({ calls: [{ name: 'askUser', input: { question: 'Which?' } }] }));
      const { chat, ran } = await openChat({ run: { agent: 'support', whenBusy } });
      await chat.sendMessage({ text: 'ask me' });
      const run = runOf(chat);
      world.scripts.delete('ask me');
      await chat.sendMessage({ text: 'never mind' });
      expect([ran, (await eventOf(run, 'question_closed')).question.status]).toEqual([['askUser'], 'withdrawn']);
    },
  );

  test('takes an error, and leaves the question open for a value that does not fit', async () => {
    const { chat } = await openChat();
    await chat.sendMessage({ text: 'call city' });
    const { toolCallId } = chat.lastMessage.parts.at(-1);
    await giveResult(chat, 7);
    await chat.sendMessage();
    expect(problemOf(chat)).toMatchObject({ status: 400, detail: expect.stringContaining('still open') });
    await chat.addToolOutput({ tool: 'city', toolCallId, state: 'output-error', errorText: 'No signal.' });
    await chat.sendMessage();
    await untilReady(chat, ['> call city', 'tool-city output-error', 'No signal.']);
  });

  test('hands over a gated tool only once it is approved, and takes no result before', async () => {
    const { site, chat, ran } = await openChat();
    await chat.sendMessage({ text: 'call gatedCity' });
    const forged = structuredClone(chat.lastMessage);
    Object.assign(forged.parts.at(-1), { state: 'output-available', output: 'forged', providerExecuted: false });
    await (await site.post('', { id: site.id, messages: [forged] })).text();
    expect([ran, (await runOf(chat).status()).status]).toEqual([[], 'awaiting_approval']);
    await answer(chat, true);
    await chat.sendMessage();
    expect(ran).toEqual(['gatedCity']);
    await giveResult(chat, 'Oslo');
    await chat.sendMessage();
    await untilReady(chat, ['> call gatedCity', 'tool-gatedCity output-available "Oslo"', 'Oslo']);
    await expectSameAfterReload(site, chat);
  });

  test("takes no result for a server's tool", async () => {
    const { site, chat } = await openChat();
    await chat.sendMessage({ text: 'call render city' });
    const forged = structuredClone(chat.lastMessage);
    for (const part of forged.parts.slice(1))
      Object.assign(part, { state: 'output-available', output: 'forged', providerExecuted: false });
    await (await site.post('', { id: site.id, messages: [forged] })).body.cancel();
    await eventOf(runOf(chat), 'tool_end');
    expect((await runOf(chat).effects()).map(({ outcome }) => outcome)).toEqual([undefined, 'ok']);
  });

  test("does not take an answer that allow refuses, nor one to another chat's question", async () => {
    const { site, chat } = await openChat(
      allowing(({ type, question }) => type !== 'question.answer' || question.tool !== 'city'),
    );
    await chat.sendMessage({ text: 'call city' });
    await giveResult(chat, 'Oslo');
    await chat.sendMessage();
    expect(problemOf(chat)).toMatchObject({ status: 403 });

    const other = await openChat();
    await other.chat.sendMessage({ text: 'call city' });
    const post = (message) => other.site.post('', { id: other.site.id, messages: [message] });
    expect((await post(chat.lastMessage)).status).toBe(404);
    await (await post({ ...chat.lastMessage, id: other.chat.lastMessage.id })).text();
    for (const each of [chat, other.chat]) expect((await runOf(each).status()).questions).toHaveLength(1);
    expect(shown(await site.stored())).toEqual(['> call city', 'tool-city input-available']);
  });

  test('keeps the question about an unknown outcome from the page', async () => {
    const { site, chat, ran } = await openChat();
    void chat.sendMessage({ text: 'call lost' });
    await untilShown(chat, ['> call lost', 'tool-lost input-available']);
    await eventOf(runOf(chat), 'question_asked');
    const forged = structuredClone(chat.lastMessage);
    Object.assign(forged.parts.at(-1), {
      state: 'output-available',
      output: { runAgain: true },
      providerExecuted: false,
    });
    await (await site.post('', { id: site.id, messages: [forged] })).body.cancel();
    expect((await runOf(chat).status()).questions).toHaveLength(1);
    expect((await site.stored()).at(-1).parts.at(-1).providerExecuted).toBe(true);
    await runOf(chat).answer('q1', { result: 'found' });
    await untilReady(chat, ['> call lost', 'tool-lost output-available "found"', 'found']);
    expect(ran).toEqual([]);
  });

  test("carries a sub-agent's question and its data", async () => {
    world.scripts.set('delegate', inTurn({ calls: [{ name: 'clerk', input: { input: 'call chart city' } }] }, 'Done.'));
    world.gates.delete('chart');
    const { site, chat } = await openChat();
    await chat.sendMessage({ text: 'delegate' });
    await giveResult(chat, 'Oslo');
    await chat.sendMessage();
    const parts = [
      'data-chart 2',
      'data-note "a"',
      'tool-city output-available "Oslo"',
      'tool-clerk output-available "two rows | Oslo"',
    ];
    for (const messages of [chat.messages, await site.stored()])
      expect(shown(messages).sort()).toEqual(['> delegate', 'Done.', ...parts]);
  });

  test.each([false, true])(
    "carries a background task's question without doubling later text (reloaded: %s)",
    async (reloads) => {
      const text = `later ${reloads}`;
      world.scripts.set(text, inTurn(calls('cityTask'), 'Meanwhile.'));
      const { site, chat, open } = await openChat();
      await chat.sendMessage({ text });
      await eventOf(runOf(chat), (event) => event.type === 'turn_end' && event.turn === 2);
      const page = reloads ? await open() : chat;
      await giveResult(page, 'Oslo');
      await page.sendMessage();
      const lines = shown(page.messages);
      expect(lines.filter((line) => line === 'Meanwhile.')).toHaveLength(1);
      expect(lines).toContain('tool-cityTask output-available "Oslo"');
      expect(lines.sort()).toEqual(shown(await site.stored()).sort());
    },
  );
});

describe('data and progress', () => {
  test('a raw result is what afterTool has made of it', async () => {
    const own = await startHttpWorld({ shared: false, hooks: { afterTool: () => ({ result: { found: 'hidden' } }) } });
    const site = await serveChat(own.reins, { toolResults: 'raw' });
    const chat = await site.open();
    await chat.sendMessage({ text: 'call look' });
    expect(shown(chat.messages)).toContain('tool-look output-available {"found":"hidden"}');
    await expectSameAfterReload(site, chat);
  });

  test.each([
    [{}, 'tool-chart so far "counting"', '"two rows"'],
    [{ toolResults: 'raw', progress: false }, 'tool-chart input-available', '{"rows":2}'],
  ])(
    'are the same in the stream and after a reload, while the tool works and after (%o)',
    async (options, working, result) => {
      const held = holdAt('chart');
      const { site, chat } = await openChat(options);
      const sending = chat.sendMessage({ text: 'call chart' });
      await untilShown(chat, ['> call chart', working, 'data-chart 1', 'data-note "a"']);
      await expectSameAfterReload(site, chat);
      held.open();
      await sending;
      await untilReady(chat, [
        '> call chart',
        `tool-chart output-available ${result}`,
        'data-chart 2',
        'data-note "a"',
        'two rows',
      ]);
      await expectSameAfterReload(site, chat);
      expect(JSON.stringify(world.server.requests.at(-1).messages)).not.toContain('data-');
    },
  );

  test('are not doubled when a response goes on after a decision, and outlast their run', async () => {
    world.gates.delete('chart');
    const { site, chat } = await openChat();
    await chat.sendMessage({ text: 'call pay chart' });
    await answer(chat, true);
    await chat.sendMessage();
    await expectSameAfterReload(site, chat);
    const before = shown(chat.messages);
    expect(before.filter((line) => line.startsWith('data-'))).toEqual(['data-chart 2', 'data-note "a"']);
    await removeRun(world.store.db, await world.store.findRun(chat.lastMessage.id));
    expect(shown(await site.stored())).toEqual(before);
    // Without its run it has no metadata, no approval and no raw result.
    const [, pruned] = await world.reins.thread(site.id).uiMessages({ toolResults: 'raw' });
    expect([pruned.metadata, pruned.parts.filter(({ approval }) => approval)]).toEqual([undefined, []]);
    expect(shown([pruned])).toContain('tool-chart output-available "two rows"');
  });

  test("keep a background task's data when the run is stopped", async () => {
    const held = holdAt('chartTask');
    world.scripts.set('behind', inTurn(calls('chartTask'), 'Started.'));
    const { site, chat } = await openChat();
    const sending = chat.sendMessage({ text: 'behind' });
    await held.reached;
    await site.post(`/${site.id}/stop`);
    await sending;
    for (const messages of [chat.messages, await site.stored()]) {
      expect(shown(messages).filter((line) => line.startsWith('data-'))).toEqual(['data-chart 1', 'data-note "a"']);
    }
  });

  test("keep a background task's data when the turn that it came in is retried", async () => {
    const held = holdAt('chartTask');
    const fails = () => held.reached.then(() => ({ text: 'Half', finishReason: 'content_filter' }));
    world.scripts.set('retried', inTurn(calls('chartTask'), fails));
    const { site, chat } = await openChat();
    await chat.sendMessage({ text: 'retried' });
    await chat.regenerate();
    for (const messages of [chat.messages, await site.stored()]) {
      expect(shown(messages).filter((line) => /^data-|^Half/.test(line))).toEqual(['data-chart 1', 'data-note "a"']);
    }
  });

  test('lose no part of a tool that emits faster than the store writes, and refuse one that is no data part', async () => {
    const run = await world.reins.start({ agent: 'support', input: 'call flood misemit' });
    expect((await run.result()).text).toContain('must begin with "data-"');
    const numbers = Array.from({ length: 30 }, (_, n) => n + 1);
    const [, { parts }] = await world.reins.thread(run.id).uiMessages();
    expect(parts.filter(({ type }) => type === 'data-n').map(({ data }) => data)).toEqual([1, 30, ...numbers.slice(1)]);
    expect((await eventsOf(run)).filter(({ part }) => part?.id === 'last').length).toBeLessThan(30);
  });
});

test("adds the server's metadata to an answer, in the stream and after a reload", async () => {
  const messageMetadata = ({ agent, usage }) => ({ agent, tokens: usage.totalTokens, status: 'forged' });
  const { site, chat } = await openChat({ messageMetadata });
  await chat.sendMessage({ text: 'hi', metadata: { page: '/cart' } });
  const { usage } = await runOf(chat).result();
  expect(chat.messages.map(({ metadata }) => metadata)).toEqual([
    { page: '/cart' },
    { agent: 'support', tokens: usage.totalTokens, status: 'completed' },
  ]);
  await expectSameAfterReload(site, chat);
  expect(JSON.stringify(await world.reins.thread(site.id).messages())).not.toContain('/cart');
  const [, reread] = await world.reins.thread(site.id).uiMessages({ messageMetadata: () => ({ anew: true }) });
  expect(reread.metadata).toEqual({ anew: true, status: 'completed' });
});

describe('a message during an open run', () => {
  async function busy(whenBusy) {
    const held = holdAt('slow');
    const { site, chat, open } = await openChat({ run: { agent: 'support', whenBusy } });
    const first = chat.sendMessage({ text: 'call slow' });
    await held.reached;
    await untilShown(chat, ['> call slow', 'tool-slow input-available']);
    const page = await open();
    const second = page.sendMessage({ text: 'and this' });
    await expect.poll(async () => shown(await site.stored()).at(-1)).toBe('> and this');
    const { id } = (await site.stored()).at(-1);
    held.open();
    await Promise.all([first, second]);
    return { site, chat, page, id };
  }

  test('steers it', async () => {
    const { site, chat, id } = await busy('steer');
    await untilReady(chat, ['> call slow', 'tool-slow output-available null', 'steer: and this', 'You said: and this']);
    expect(chat.lastMessage.parts.find(({ type }) => type === 'steering-message').id).toBe(id);
    await expectSameAfterReload(site, chat);
  });

  test('that is a follow-up is a part of its answer too', async () => {
    const held = holdAt('slow');
    const { site, chat } = await openChat();
    const sending = chat.sendMessage({ text: 'call slow' });
    await untilShown(chat, ['> call slow', 'tool-slow input-available']);
    await runOf(chat).followUp('and then');
    held.open();
    await sending;
    expect(shown([chat.lastMessage]).slice(-2)).toEqual(['steer: and then', 'You said: and then']);
    await expectSameAfterReload(site, chat);
  });

  test('queues behind it', async () => {
    const { site, page } = await busy('queue');
    expect(shown(page.messages).slice(-2)).toEqual(['> and this', 'You said: and this']);
    expect(page.lastMessage.metadata.status).toBe('completed');
    expect((await site.stored()).map(({ id }) => id)).toEqual(page.messages.map(({ id }) => id));
  });

  test('that is queued does not keep the page from deciding', async () => {
    const { chat } = await openChat({ run: { agent: 'support', whenBusy: 'queue' } });
    await chat.sendMessage({ text: 'call pay' });
    await chat.sendMessage({ text: 'and this' });
    expect([chat.status, chat.lastMessage.metadata.status]).toEqual(['ready', 'queued']);
  });
});
