import { describe, expect, test } from 'vitest';
import { gate } from '../../src/testing/index.js';
import { eventOf } from '../support/world.js';
import {
  allowing,
  answer,
  comparable,
  giveResult,
  inTurn,
  REFUSED,
  said,
  serveChat,
  shown,
  untilReady,
  untilShown,
} from './chat-support.js';
import { chatTools } from './chat-tools.js';
import { startHttpWorld } from './support.js';

const world = await startHttpWorld({ moreTools: chatTools });

async function openPage(options, linkOptions) {
  const site = await serveChat(world.reins, options);
  return { site, ...(await site.openLinked(linkOptions)) };
}

/** A model that says "Half", and waits. */
function holdAfterHalf(text) {
  const held = gate();
  world.scripts.set(text, ({ toolResults }) =>
    toolResults.length > 0 ? 'Whole' : { text: 'Half', hold: held.wait(), calls: [{ name: 'look' }] },
  );
  return held;
}
const LOOKED = 'tool-look output-available {"found":1}';
const ASKING = ['> call pay', 'tool-pay approval-requested'];
const PAID = ['> call pay', 'tool-pay output-available "paid"', 'paid'];

const unsentOf = (link) => link.getState().unsent.map(({ message, error }) => `${shown([message])} ${error.code}`);
const untilIdle = (link) => expect.poll(() => link.getState().run).toBeUndefined();
const approve = (chat) =>
  answer({ ...chat, lastMessage: chat.messages.findLast(({ role }) => role === 'assistant') }, true);
const runsOf = async (site) => (await world.reins.runs.list({ thread: site.id })).items.reverse();

function memoryStorage() {
  const items = new Map();
  return {
    items,
    getItem: (key) => items.get(key) ?? null,
    setItem: (key, value) => items.set(key, value),
    removeItem: (key) => items.delete(key),
  };
}

describe('decisions', () => {
  test('an approval arrives although a refused message follows it', async () => {
    const { chat, link } = await openPage();
    await chat.sendMessage({ text: 'call pay' });
    await chat.sendMessage({ text: 'and this' });
    expect(chat.error).toMatchObject({ code: 'thread_busy', message: expect.not.stringMatching(/whenBusy|run_/) });
    await approve(chat);
    await untilReady(chat, [...PAID, '> and this']);
    expect(unsentOf(link)).toEqual(['> and this thread_busy']);
    await link.resend(chat.lastMessage.id);
    await untilReady(chat, [...PAID, '> and this', 'You said: and this']);
    expect(unsentOf(link)).toEqual([]);
  });

  test.each([
    ['offline', {}],
    ['forbidden', allowing(({ type }) => type !== 'approval.approve')],
  ])('an approval that fails as %s is asked for again, and never sent behind the back', async (code, options) => {
    const { chat, link, net } = await openPage(options);
    await chat.sendMessage({ text: 'call pay' });
    net.isDown = code === 'offline';
    await approve(chat);
    await expect.poll(() => link.getState().error?.code).toBe(code);
    expect(shown(chat.messages)).toEqual(ASKING);
    net.isDown = false;
    net.requests.length = 0;
    await expect.poll(() => net.requests.length).toBeGreaterThan(3);
    expect(net.requests.filter((path) => !path.includes('/page'))).toEqual([]);
    expect(shown(chat.messages)).toEqual(ASKING);
  });

  test('a decision does not wait for another call to finish', async () => {
    const held = gate();
    world.gates.set('slow', held);
    const { chat } = await openPage();
    void chat.sendMessage({ text: 'call pay slow' });
    await untilShown(chat, ['> call pay slow', 'tool-pay approval-requested', 'tool-slow input-available']);
    await approve(chat);
    await untilShown(chat, ['> call pay slow', 'tool-pay output-available "paid"', 'tool-slow input-available']);
    held.open();
    await expect.poll(() => chat.lastMessage.metadata.status).toBe('completed');
  });

  test("a browser's tool runs once in a page, also after a reload, and its result outlasts an outage", async () => {
    const site = await serveChat(world.reins);
    const first = await site.openLinked();
    await first.chat.sendMessage({ text: 'call city pay' });
    first.leave();
    const ran = [];
    const { chat, link, net } = await site.openLinked({
      callbacks: { onToolCall: ({ toolCall }) => void ran.push(toolCall.toolName) },
    });
    await expect.poll(() => [chat.status, ...ran]).toEqual(['ready', 'city']);
    await chat.resumeStream();
    net.isDown = true;
    await giveResult(chat, 'Oslo');
    await expect.poll(() => link.getState().isOnline).toBe(false);
    net.isDown = false;
    await expect.poll(async () => (await world.reins.run(chat.lastMessage.id).status()).questions).toEqual([]);
    await untilReady(chat, ['> call city pay', 'tool-city output-available "Oslo"', 'tool-pay approval-requested']);
    expect([ran, link.getState().error]).toEqual([['city'], undefined]);
  });

  test('a result that does not fit is taken back, and the tool is not run in a loop', async () => {
    let runs = 0;
    const onToolCall = ({ toolCall: { toolCallId } }) =>
      void page.chat.addToolOutput({ tool: 'city', toolCallId, output: ++runs });
    const page = await openPage({}, { callbacks: { onToolCall } });
    await page.chat.sendMessage({ text: 'call city' });
    await expect.poll(() => page.link.getState().error?.code).toBe('invalid_input');
    const asked = page.net.requests.length;
    await expect.poll(() => page.net.requests.length).toBeGreaterThan(asked + 3);
    expect([runs, ...shown(page.chat.messages)]).toEqual([1, '> call city', 'tool-city input-available']);
  });
});

describe('messages that are not sent', () => {
  test('are marked, outlast a reload, and go when asked', async () => {
    const storage = memoryStorage();
    const { site, chat, link, net, leave } = await openPage({}, { storage });
    net.isDown = true;
    for (const text of ['one', 'two']) await chat.sendMessage({ text }, { body: { page: text } });
    expect(unsentOf(link)).toEqual(['> one offline', '> two offline']);
    leave();

    const again = await site.openLinked({ storage });
    expect(shown(again.chat.messages)).toEqual(['> one', '> two']);
    expect(again.link.getState().unsent[0].body).toEqual({ page: 'one' });
    again.link.discard(again.chat.messages[1].id);
    await again.link.resend(again.chat.messages[0].id);
    await untilReady(again.chat, ['> one', 'You said: one']);
    // It is kept until a poll shows that the server has it, which may be after the stream has ended.
    await expect.poll(() => storage.items.size).toBe(0);
    expect(await runsOf(site)).toHaveLength(1);
  });

  test('lose the mark if they did arrive', async () => {
    const { chat, link, net } = await openPage();
    net.losesReplies = true;
    await chat.sendMessage({ text: 'hi' });
    expect(unsentOf(link)).toEqual(['> hi offline']);
    net.losesReplies = false;
    await untilReady(chat, ['> hi', 'You said: hi']);
    expect(unsentOf(link)).toEqual([]);
  });

  test('leave the chat as it was, if they are edits', async () => {
    const { chat, link, net } = await openPage({ branches: true });
    await chat.sendMessage({ text: 'one' });
    await untilIdle(link);
    const [{ id }] = chat.messages;
    net.isDown = true;
    await chat.regenerate();
    await chat.sendMessage({ text: 'eins', messageId: id });
    expect([shown(chat.messages), unsentOf(link)]).toEqual([['> one', 'You said: one'], ['> eins offline']]);
    net.isDown = false;
    await link.resend(id);
    await untilReady(chat, ['> eins', 'You said: eins']);
    await expect.poll(() => link.getState().forks[0]?.branches.length).toBe(2);
    await link.switchTo(link.getState().forks[0].branches[0].id);
    expect([shown(chat.messages), unsentOf(link)]).toEqual([['> one', 'You said: one'], []]);
  });

  test('include a steer that a stop has handed back', async () => {
    holdAfterHalf('handed back');
    const { chat, link } = await openPage({ run: { agent: 'support', whenBusy: 'steer' } });
    void chat.sendMessage({ text: 'handed back' });
    await untilShown(chat, ['> handed back', 'Half']);
    void chat.sendMessage({ text: 'also' });
    await expect.poll(async () => (await world.reins.thread(chat.id).inbox()).length).toBe(1);
    await link.stop();
    await expect.poll(() => unsentOf(link)).toEqual(['> also not_delivered']);
    await link.resend(chat.lastMessage.id);
    await untilReady(chat, ['> handed back', 'Half', '> also', 'You said: also']);
  });
});

describe('a connection', () => {
  test('that is cut comes back by itself, and the text never goes', async () => {
    const held = holdAfterHalf('cut');
    const ends = [];
    const { site, chat, link, net } = await openPage(
      {},
      { callbacks: { onFinish: ({ isDisconnect }) => ends.push(isDisconnect) } },
    );
    const sending = chat.sendMessage({ text: 'cut' });
    await untilShown(chat, ['> cut', 'Half']);
    net.isDown = true;
    site.server.closeAllConnections();
    await sending;
    expect([link.getState().isOnline, ...shown(chat.messages)]).toEqual([false, '> cut', 'Half']);
    net.isDown = false;
    await expect.poll(() => [chat.status, ...shown(chat.messages)]).toEqual(['streaming', '> cut', 'Half']);
    held.open();
    await untilReady(chat, ['> cut', 'Half', LOOKED, 'Whole']);
    expect([link.getState().isOnline, ends]).toEqual([true, [true, false]]);
  });

  test("that useChat's own stop() closes is opened again, and the run goes on", async () => {
    const held = holdAfterHalf('own stop');
    const { chat } = await openPage();
    const sending = chat.sendMessage({ text: 'own stop' });
    await untilShown(chat, ['> own stop', 'Half']);
    await Promise.all([chat.stop(), sending]);
    await expect.poll(() => chat.status).toBe('streaming');
    held.open();
    await untilReady(chat, ['> own stop', 'Half', LOOKED, 'Whole']);
  });

  test('that goes silent is opened again', async () => {
    const held = holdAfterHalf('silent');
    const { chat, net } = await openPage({}, { silenceMs: 1000 });
    await chat.sendMessage({ text: 'silent' });
    await expect.poll(() => net.requests.some((path) => path.includes('/stream'))).toBe(true);
    held.open();
    await untilReady(chat, ['> silent', 'Half', LOOKED, 'Whole']);
  });
});

describe('another page', () => {
  test("follows messages, words, decisions, an operator's pause and a retry", async () => {
    const { site, chat } = await openPage();
    const other = await site.openLinked();
    await chat.sendMessage({ text: 'call pay' });
    await untilReady(other.chat, ASKING);
    await approve(chat);
    await untilReady(other.chat, PAID);

    const held = gate();
    world.scripts.set(
      'watch',
      inTurn({ text: 'Half', hold: held.wait(), calls: [{ name: 'look' }] }, REFUSED, 'Whole'),
    );
    // What a page puts in by itself goes with the chat's next change.
    other.chat.messages = [said('Only here')];
    const run = await world.reins.thread(site.id).send('watch');
    await untilShown(other.chat, [...PAID, '> watch', 'Half']);
    await run.pause();
    await expect.poll(() => other.chat.lastMessage.metadata.status).toBe('paused');
    await run.resume();
    held.open();
    await expect.poll(() => other.chat.lastMessage.metadata.status).toBe('failed');
    await (await run.retry()).result();
    for (const page of [chat, other.chat]) {
      await untilReady(page, [...PAID, '> watch', 'Half', LOOKED, 'Whole']);
      await expect.poll(() => comparable(page.messages)).toEqual(comparable(await site.stored()));
    }
  });

  test('that is out of date stops only the run that it shows', async () => {
    const { site, chat } = await openPage();
    await chat.sendMessage({ text: 'call pay' });
    const stale = await site.openLinked({ pollMs: 600_000 });
    await approve(chat);
    await untilReady(chat, PAID);
    await chat.sendMessage({ text: 'call pay' });
    await stale.link.stop();
    expect((await runsOf(site)).map(({ status }) => status)).toEqual(['completed', 'awaiting_approval']);
    expect(shown(stale.chat.messages)).toEqual([...PAID, ...ASKING]);
  });
});

test('stops a message that has only just been sent', async () => {
  holdAfterHalf('at once');
  const { site, chat, link } = await openPage();
  void chat.sendMessage(said('at once'));
  await link.stop();
  expect(await runsOf(site)).toMatchObject([{ status: 'aborted' }]);
});

test('stops a retry that has only just been asked for', async () => {
  world.scripts.set('again', inTurn(REFUSED, { text: 'Half', hold: gate().wait() }));
  const { site, chat, link, net } = await openPage();
  await chat.sendMessage({ text: 'again' });
  await untilIdle(link);
  const sending = gate();
  net.intercept = (path) => isSending(path) && sending.wait();
  void chat.sendMessage();
  await sending.reached;
  const stopping = link.stop();
  sending.open();
  await stopping;
  expect((await runsOf(site)).map(({ status }) => status).sort()).toEqual(['aborted', 'failed']);
});

test.each([
  ['steer', ['Half', LOOKED, 'steer: and this', 'You said: and this']],
  ['queue', ['Half', LOOKED, 'Whole', '> and this', 'You said: and this']],
])('shows a message that is sent during an answer once, with "%s"', async (whenBusy, rest) => {
  const held = holdAfterHalf(whenBusy);
  const { site, chat, link } = await openPage({ run: { agent: 'support', whenBusy } });
  void chat.sendMessage({ text: whenBusy });
  await untilShown(chat, [`> ${whenBusy}`, 'Half']);
  void chat.sendMessage({ text: 'and this' });
  await expect.poll(async () => shown(await site.stored()).at(-1)).toBe('> and this');
  await untilShown(chat, [`> ${whenBusy}`, 'Half', '> and this']);
  held.open();
  await untilReady(chat, [`> ${whenBusy}`, ...rest]);
  await untilIdle(link);
  expect(unsentOf(link)).toEqual([]);
});

test('loads a long chat in pages, keeps them as it grows, and reads nothing while it is unchanged', async () => {
  const site = await serveChat(world.reins);
  const lines = ['1', '2', '3', '4', '5'].flatMap((n) => [`> q${n}`, `a${n}`]);
  await world.reins
    .thread(site.id)
    .import(lines.map((line) => (line[0] === '>' ? said(line.slice(2)) : said(line, 'assistant'))));
  const { chat, link } = await site.openLinked({ pageSize: 2 });
  expect(shown(chat.messages)).toEqual(lines.slice(6));
  await link.loadOlder();
  await chat.sendMessage({ text: 'more' });
  await untilIdle(link);
  expect(shown(chat.messages)).toEqual([...lines.slice(2), '> more', 'You said: more']);
  await link.loadOlder();
  expect([link.getState().hasOlder, shown(chat.messages).length]).toEqual([false, 12]);
  expect((await fetch(`${site.api}/${site.id}/page?version=${(await site.page()).version}`)).status).toBe(204);
});

test('says so when the chat cannot be read, until it can', async () => {
  let isSignedIn = true;
  const { link } = await openPage(allowing(() => isSignedIn));
  isSignedIn = false;
  await expect.poll(() => link.getState().error?.message).toBe('You are not allowed to do that.');
  isSignedIn = true;
  await expect.poll(() => link.getState().error).toBeUndefined();
});

const isSending = (path) => path === '' || path.startsWith('?');
const afterPolls = async (net) => {
  const polls = () => net.requests.filter((path) => path.includes('/page')).length;
  const before = polls();
  await expect.poll(polls).toBeGreaterThan(before + 2);
};

describe("a tool's result", () => {
  test("outlasts a proxy's error, and is tried again no more often than the page polls", async () => {
    const { chat, net } = await openPage({}, { pollMs: 300 });
    await chat.sendMessage({ text: 'call city' });
    const tries = [];
    net.intercept = (path) =>
      isSending(path) && tries.push(performance.now()) < 4 && new Response('Bad Gateway', { status: 502 });
    await giveResult(chat, 'Oslo');
    await untilReady(chat, ['> call city', 'tool-city output-available "Oslo"', 'Oslo']);
    expect(tries[3] - tries[1]).toBeGreaterThan(500);
  });

  test('is given up once its run has been stopped', async () => {
    const { chat, link, net } = await openPage();
    await chat.sendMessage({ text: 'call city' });
    net.intercept = (path) => isSending(path) && new Response('Broken', { status: 500 });
    await giveResult(chat, 'Oslo');
    await link.stop();
    await expect.poll(() => chat.lastMessage.metadata.status).toBe('aborted');
  });

  test('is not lost to the replay that a queued message brings', async () => {
    const held = gate();
    world.gates.set('slow', held);
    const { chat, link } = await openPage({ run: { agent: 'support', whenBusy: 'queue' } }, { pollMs: 600_000 });
    void chat.sendMessage({ text: 'call slow city' });
    await expect.poll(() => link.getState().awaited).toHaveLength(1);
    await giveResult(chat, 'Oslo');
    void chat.sendMessage({ text: 'next' });
    await expect.poll(() => shown(chat.messages)).toContain('> next');
    held.open();
    await expect.poll(() => shown(chat.messages).at(-1)).toBe('You said: next');
  });
});

test.each([
  ['queue', ['running', 'aborted']],
  ['interrupt', ['aborted', 'aborted']],
])('stops the message just sent, and not a run that the page had not shown (%s)', async (whenBusy, statuses) => {
  holdAfterHalf('theirs');
  const { site, chat, link } = await openPage({ run: { agent: 'support', whenBusy } }, { pollMs: 600_000 });
  if (whenBusy === 'queue')
    await eventOf(await world.reins.thread(site.id).send('theirs', { agent: 'support' }), 'text_delta');
  else await Promise.race([chat.sendMessage({ text: 'theirs' }), untilShown(chat, ['> theirs', 'Half'])]);
  void chat.sendMessage(said('theirs'));
  await link.stop();
  await expect.poll(async () => (await runsOf(site)).map(({ status }) => status)).toEqual(statuses);
});

test('does not call a message unsent because its branch has been left', async () => {
  const { site, chat, link } = await openPage({ branches: true }, { pollMs: 600_000 });
  await chat.sendMessage({ text: 'first' });
  await chat.sendMessage({ text: 'call pay' });
  await link.loadOlder();
  const other = await site.open();
  await answer(other, true);
  await expect.poll(() => other.lastMessage.metadata.status).toBe('completed');
  await other.sendMessage({ text: 'anew', messageId: other.messages[0].id });
  await link.loadOlder();
  expect(shown(chat.messages)).toEqual(['> anew', 'You said: anew']);
});

test('gives up a silent stream once its run is known to be over', async () => {
  const held = holdAfterHalf('silenced');
  const { site, chat, net } = await openPage();
  let isSilent = false;
  net.intercept = async (path, init) => {
    if (!isSending(path) || isSilent) return undefined;
    const { body } = await fetch(`${site.api}${path}`, init);
    return new Response(
      body.pipeThrough(
        new TransformStream({ transform: (chunk, to) => (isSilent ? new Promise(() => {}) : to.enqueue(chunk)) }),
      ),
    );
  };
  void chat.sendMessage({ text: 'silenced' });
  await untilShown(chat, ['> silenced', 'Half']);
  isSilent = true;
  held.open();
  await world.reins.thread(site.id).send('call pay');
  const before = ['> silenced', 'Half', LOOKED, 'Whole'];
  await untilReady(chat, [...before, ...ASKING]);
  await approve(chat);
  await untilReady(chat, [...before, ...PAID]);
});

test('retries the last answer after an approval of an earlier one has failed to arrive', async () => {
  world.scripts.set('second', inTurn(REFUSED, 'Fine.'));
  const { chat, link, net } = await openPage();
  await chat.sendMessage({ text: 'call pay' });
  net.isDown = true;
  await approve(chat);
  await expect.poll(() => chat.status).toBe('error');
  net.isDown = false;
  await link.stop();
  await chat.sendMessage({ text: 'second' });
  await chat.sendMessage();
  await untilReady(chat, ['> call pay', 'tool-pay output-denied', '> second', 'Fine.']);
});

test.each([
  ['the connection went', { isDown: true }],
  ['a proxy failed', { intercept: () => new Response('Bad Gateway', { status: 502 }) }],
])('takes back an approval that was given in an open stream as %s', async (_, fault) => {
  const held = gate();
  world.gates.set('slow', held);
  const { chat, net } = await openPage();
  void chat.sendMessage({ text: 'call pay slow' });
  const asking = ['> call pay slow', 'tool-pay approval-requested', 'tool-slow input-available'];
  await untilShown(chat, asking);
  Object.assign(net, fault);
  await approve(chat);
  await untilShown(chat, asking);
  Object.assign(net, { isDown: false, intercept: undefined });
  await afterPolls(net);
  held.open();
  await untilReady(chat, [...asking.slice(0, 2), 'tool-slow output-available null']);
});

test('does not call a message unsent because it is on a page that has not been loaded', async () => {
  const held = gate();
  world.scripts.set('long ago', () => held.wait().then(() => 'Done'));
  const options = { storage: memoryStorage(), pageSize: 2 };
  const { site, chat, link, leave } = await openPage({}, options);
  void chat.sendMessage({ text: 'long ago' });
  await expect.poll(() => link.getState().run).toBeDefined();
  leave();
  held.open();
  await world.reins.run(link.getState().run.id).result();
  const other = await site.open();
  for (const text of ['two', 'three']) await other.sendMessage({ text });
  expect(unsentOf((await site.openLinked(options)).link)).toEqual([]);
});

test('keeps a steer that is handed back after a reload', async () => {
  holdAfterHalf('reloaded');
  const storage = memoryStorage();
  const { site, chat, link, leave } = await openPage({ run: { agent: 'support', whenBusy: 'steer' } }, { storage });
  void chat.sendMessage({ text: 'reloaded' });
  await untilShown(chat, ['> reloaded', 'Half']);
  void chat.sendMessage(said('also'));
  await expect.poll(async () => (await world.reins.thread(site.id).inbox()).length).toBe(1);
  await link.loadOlder();
  leave();
  const again = await site.openLinked({ storage });
  await again.link.stop();
  await expect.poll(() => unsentOf(again.link)).toEqual(['> also not_delivered']);
});

test('finds a steer that was handed back, although the chat has since gone on for pages', async () => {
  holdAfterHalf('paged');
  const options = { storage: memoryStorage(), pageSize: 2 };
  const { site, chat, link, leave } = await openPage({ run: { agent: 'support', whenBusy: 'steer' } }, options);
  void chat.sendMessage({ text: 'paged' });
  await untilShown(chat, ['> paged', 'Half']);
  void chat.sendMessage(said('also'));
  await expect.poll(() => [...options.storage.items.values()].join()).toMatch(/"also".*"accepted"/);
  leave();
  const run = world.reins.run(link.getState().run.id);
  await run.abort();
  await run.result();
  const other = await site.open();
  for (const text of ['two', 'three']) await other.sendMessage({ text });
  let failures = 1;
  const failing = (url, init) =>
    url.includes('after=') && failures-- > 0 ? new Response('', { status: 502 }) : fetch(url, init);
  const again = await site.openLinked({ ...options, fetch: failing });
  await expect.poll(() => unsentOf(again.link)).toEqual(['> also not_delivered']);
  expect(again.link.getState().error).toBeUndefined();
});

test("resumes again after a stream has ended with the server's own error", async () => {
  holdAfterHalf('outage');
  const site = await serveChat(world.reins);
  const { chat, net } = await site.openLinked();
  let isFirst = true;
  net.intercept = (path) => {
    if (!path.includes('/stream') || !isFirst) return undefined;
    isFirst = false;
    const frames = [
      { type: 'start', messageId: new URLSearchParams(path.split('?')[1]).get('run') },
      { type: 'error', errorText: 'The store is away.' },
    ];
    return new Response(frames.map((frame) => `data: ${JSON.stringify(frame)}\n\n`).join(''));
  };
  net.isDown = true;
  await eventOf(await world.reins.thread(site.id).send('outage', { agent: 'support' }), 'text_delta');
  net.isDown = false;
  await untilShown(chat, ['> outage', 'Half']);
});
