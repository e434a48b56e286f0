import { validateUIMessages } from 'ai';
import { describe, expect, inject, onTestFinished, test, vi } from 'vitest';
import { connect } from '../../src/client/index.js';
import { defineAgent } from '../../src/index.js';
import { gate } from '../../src/testing/index.js';
import externalAgents from '../fixtures/acp/agents.js';
import { scratchDir } from '../fixtures/acp/observe.js';
import { startPostgresProxy } from '../support/postgres-proxy.js';
import { storeKindsOfPass } from '../support/stores.js';
import { eventOf, startWorld } from '../support/world.js';
import { answer, serveChat, shown, untilReady, untilShown } from './chat-support.js';
import { startHttpWorld } from './support.js';

const world = await startHttpWorld();

async function openChat(options, sendWhen) {
  const site = await serveChat(world.reins, options);
  return { site, chat: await site.open(sendWhen) };
}

/** A reload shows what streaming showed, under the same ids, and the AI SDK finds it valid. */
async function expectStoredAsShown(site, chat) {
  const messages = await validateUIMessages({ messages: await site.stored() });
  // A turn that failed streams an empty step, and stores none.
  const filled = (parts) => (parts.at(-1)?.type === 'step-start' ? parts.slice(0, -1) : parts);
  const ids = ({ id, metadata, parts }) => [
    id,
    metadata,
    filled(parts).map((it) => [it.type, it.toolCallId, it.approval]),
  ];
  const answers = (all) => all.filter(({ role }) => role === 'assistant').map(ids);
  expect(shown(messages)).toEqual(shown(chat.messages));
  expect(answers(messages)).toEqual(answers(chat.messages));
}

/** A model that says "Half", and waits. */
function holdAfterHalf(text) {
  const held = gate();
  world.scripts.set(text, ({ toolResults }) =>
    toolResults.length > 0 ? 'Whole' : { text: 'Half', hold: held.wait(), calls: [{ name: 'look' }] },
  );
  return held;
}
const WHOLE = ['Half', 'tool-look output-available {"found":1}', 'Whole'];

describe.each(storeKindsOfPass)('on %s', (kind) => {
  test('streams text, reasoning, tools and approvals over several messages, and stores the same', async () => {
    const own = kind === 'sqlite' ? world : await startHttpWorld({ kind });
    own.scripts.set('think', () => ({ reasoning: 'Hm.', chunks: ['Go', 'od.'] }));
    const site = await serveChat(own.reins);
    const chat = await site.open();
    await chat.sendMessage({ text: 'think' });
    await chat.sendMessage({ text: 'call look nothing pay' });
    const before = ['> think', 'thinks: Hm.', 'Good.', '> call look nothing pay'];
    before.push('tool-look output-available {"found":1}', 'tool-nothing output-error');
    await untilReady(chat, [...before, 'tool-pay approval-requested']);
    await expectStoredAsShown(site, chat);

    await answer(chat, true);
    await untilReady(chat, [...before, 'tool-pay output-available "paid"', expect.stringContaining('| paid')]);
    await expectStoredAsShown(site, chat);
    expect(own.paidBy(chat.lastMessage.id)).toHaveLength(1);
    expect(await own.reins.thread(site.id).uiMessages()).toEqual(await site.stored());
  });
});

describe('resuming', () => {
  test('goes on after a broken connection, without doubling text', async () => {
    const held = holdAfterHalf('cut');
    const { site, chat } = await openChat();
    const sending = chat.sendMessage({ text: 'cut' });
    await untilShown(chat, ['> cut', 'Half']);
    site.server.closeAllConnections();
    await sending;
    expect(chat.status).toBe('error');
    const resuming = chat.resumeStream();
    await expect.poll(() => chat.status).toBe('streaming');
    held.open();
    await resuming;
    await untilReady(chat, ['> cut', ...WHOLE]);
  });

  test('shows a reloaded page the whole answer once, even if the run ends before it resumes', async () => {
    const held = holdAfterHalf('reload');
    const { site, chat } = await openChat();
    void chat.sendMessage({ text: 'reload' });
    await untilShown(chat, ['> reload', 'Half']);
    await chat.stop();

    const [early, late] = [await site.open(), await site.open()];
    const resuming = early.resumeStream();
    await untilShown(early, ['> reload', 'Half']);
    held.open();
    await resuming;
    const after = await site.open();
    await Promise.all([late.resumeStream(), after.resumeStream()]);
    for (const page of [early, late, after]) await untilReady(page, ['> reload', ...WHOLE]);
  });

  test('answers 204 for a chat that is new or idle', async () => {
    const { site, chat } = await openChat({ resumeWindow: 1 });
    const status = async () => (await fetch(`${site.api}/${site.id}/stream`)).status;
    expect(await status()).toBe(204);
    await chat.sendMessage({ text: 'hi' });
    await expect.poll(status).toBe(204);
  });

  test('replays a run for a minute after its end', async () => {
    const { site, chat } = await openChat();
    await chat.sendMessage({ text: 'hi' });
    const { closedAt } = await world.store.findRun(chat.lastMessage.id);
    const clock = vi.spyOn(Date, 'now');
    onTestFinished(() => clock.mockRestore());
    async function statusAfter(ms) {
      clock.mockReturnValue(closedAt + ms);
      return (await fetch(`${site.api}/${site.id}/stream`)).status;
    }
    expect([await statusAfter(59_999), await statusAfter(60_000)]).toEqual([200, 204]);
  });

  test('goes on after a deploy, with another handler and another worker', async () => {
    const replies = [{ text: 'Half', hold: gate().wait() }, 'Whole'];
    const own = await startWorld({
      agents: (model) => [defineAgent({ name: 'support', model })],
      respond: () => replies.shift(),
    });
    const [old, next] = [await serveChat(own.reins), await serveChat(own.reins)];
    const { chat, net } = await old.openLinked();
    void chat.sendMessage({ text: 'deploy' });
    await untilShown(chat, ['> deploy', 'Half']);
    net.intercept = (path, init) => fetch(`${next.api}${path}`, init);
    old.server.closeAllConnections();
    await own.workers[0].shutdown();
    await own.startWorker();
    await untilReady(chat, ['> deploy', 'Whole']);
  });

  test('shows a message whose run is still queued', async () => {
    const holder = await world.reins.start({ agent: 'support', input: 'call pay', locks: ['desk'] });
    const { site, chat } = await openChat({ run: { agent: 'support', locks: ['desk'] } });
    const sending = chat.sendMessage({ text: 'queued' });
    await expect.poll(async () => shown(await site.stored())).toEqual(['> queued']);
    await holder.abort();
    await sending;
    await expectStoredAsShown(site, chat);
  });
});

describe('approvals', () => {
  test.each([true, false])('can be denied from a reloaded page (resumed: %s)', async (resumes) => {
    const { site, chat } = await openChat();
    await chat.sendMessage({ text: 'call pay' });
    const page = await site.open();
    if (resumes) await page.resumeStream();
    await answer(page, false, 'Too much.');
    await untilReady(page, ['> call pay', 'tool-pay output-denied', expect.stringContaining('Too much.')]);
    await expectStoredAsShown(site, page);
    expect(world.paidBy(page.lastMessage.id)).toEqual([]);
  });

  test("shows and answers a sub-agent's request", async () => {
    const { site, chat } = await openChat();
    await chat.sendMessage({ text: 'call clerk' });
    await untilReady(chat, ['> call clerk', 'tool-clerk input-available', 'tool-pay approval-requested']);
    await expectStoredAsShown(site, chat);
    await answer(chat, true);
    const done = ['tool-clerk output-available "paid"', 'tool-pay output-available "paid"', 'paid'];
    await untilReady(chat, ['> call clerk', ...done]);
    await expectStoredAsShown(site, chat);
  });

  test("shows an external agent's request with the arguments that are to be approved", async () => {
    const { reins } = await startWorld({ agents: (model) => externalAgents({ model }) });
    const site = await serveChat(reins, { run: { agent: 'coder', context: { dir: scratchDir() } } });
    const chat = await site.open();
    await chat.sendMessage({ text: 'write notes.txt' });
    for (const messages of [chat.messages, await site.stored()]) {
      expect(messages.at(-1).parts.filter(({ toolCallId }) => toolCallId)).toMatchObject([
        { state: 'approval-requested', input: { path: 'notes.txt' } },
      ]);
    }
    await answer(chat, true);
    await untilReady(chat, ['> write notes.txt', expect.stringContaining('output-available'), 'written']);
    expect(shown(await site.stored())).toEqual(shown(chat.messages));
  });

  test('takes two requests one at a time', async () => {
    const { site, chat } = await openChat({}, () => false);
    await chat.sendMessage({ text: 'call pay pay' });
    await answer(chat, true);
    await chat.sendMessage();
    const first = ['> call pay pay', 'tool-pay output-available "paid"'];
    await untilReady(chat, [...first, 'tool-pay approval-requested']);
    await expectStoredAsShown(site, chat);
    await answer(chat, false);
    await chat.sendMessage();
    await untilReady(chat, [...first, 'tool-pay output-denied', expect.stringContaining('denied')]);
  });

  test('ends the response for a request that holds up later calls', async () => {
    const isAnswered = ({ messages }) => {
      const states = messages.at(-1).parts.map(({ state }) => state);
      return states.includes('approval-responded') && !states.includes('approval-requested');
    };
    const { chat } = await openChat({ run: { agent: 'orderly' } }, isAnswered);
    await chat.sendMessage({ text: 'call pay look' });
    await untilReady(chat, ['> call pay look', 'tool-pay approval-requested', 'tool-look input-available']);
    await answer(chat, true);
    const done = ['tool-pay output-available "paid"', 'tool-look output-available {"found":1}', 'paid | {"found":1}'];
    await untilReady(chat, ['> call pay look', ...done]);
  });

  test('sends a decision that was made while another call was running', async () => {
    const held = gate();
    world.gates.set('slow', held);
    const { chat } = await openChat();
    const sending = chat.sendMessage({ text: 'call pay slow' });
    await untilShown(chat, ['> call pay slow', 'tool-pay approval-requested', 'tool-slow input-available']);
    await answer(chat, true);
    held.open();
    await sending;
    expect(chat.lastMessage.metadata).toEqual({ status: 'completed' });
    expect(world.paidBy(chat.lastMessage.id)).toHaveLength(1);
  });

  test('shows the decision that stands when somebody else was first, and a steer', async () => {
    const { site, chat } = await openChat();
    await chat.sendMessage({ text: 'call pay' });
    const run = world.reins.run(chat.lastMessage.id);
    await run.steer('Leave it');
    await run.deny('a1');
    await answer(chat, true);
    await untilReady(chat, ['> call pay', 'tool-pay output-denied', 'steer: Leave it', 'You said: Leave it']);
    await expectStoredAsShown(site, chat);
  });
});

describe('stop', () => {
  test("aborts the run, closes the provider's connection, keeps the text and frees the chat", async () => {
    holdAfterHalf('stop me');
    const { site, chat } = await openChat();
    const sending = chat.sendMessage({ text: 'stop me' });
    await untilShown(chat, ['> stop me', 'Half']);
    const { id } = chat.lastMessage;
    expect(await (await site.post(`/${site.id}/stop`)).json()).toEqual({ stopped: [id] });
    await sending;
    await world.server.requests.find(({ lastUser }) => lastUser === 'stop me').closed;
    expect(await eventOf(world.reins.run(id), 'abort')).toMatchObject({ by: 'ada' });
    expect(chat.lastMessage.metadata).toEqual({ status: 'aborted' });

    await chat.sendMessage({ text: 'again' });
    await untilReady(chat, ['> stop me', 'Half', '> again', expect.stringContaining('again')]);
    await expectStoredAsShown(site, chat);
    expect(await (await site.post(`/${site.id}/stop`)).json()).toEqual({ stopped: [] });
  });

  test('cancels a request that is waiting', async () => {
    const { site, chat } = await openChat();
    await chat.sendMessage({ text: 'call clerk' });
    await site.post(`/${site.id}/stop`);
    await chat.resumeStream();
    await untilReady(chat, ['> call clerk', 'tool-clerk output-error', 'tool-pay output-denied']);
    await expectStoredAsShown(site, chat);
  });
});

test("withdraws a retried attempt's text", async () => {
  const held = gate();
  world.scripts.set('flaky', () => (held.arrivals > 0 ? 'Right' : { text: 'Wrong', hold: held.wait(), cut: true }));
  const { chat } = await openChat();
  void chat.sendMessage({ text: 'flaky' });
  await untilShown(chat, ['> flaky', 'Wrong']);
  held.open();
  await untilReady(chat, ['> flaky', 'Right']);
});

test("reports a failed run by its code, without the provider's words", async () => {
  world.scripts.set('fail', () => ({ status: 401, body: { error: { message: 'Account 42 is closed' } } }));
  const { site, chat } = await openChat();
  await chat.sendMessage({ text: 'fail' });
  expect(chat.error.message).toBe('The run failed (provider_auth).');
  expect(chat.lastMessage.metadata).toEqual({ status: 'failed', error: 'provider_auth' });
  await expectStoredAsShown(site, chat);
});

test('reports a failed run in the words of errorText', async () => {
  const { chat } = await openChat({ run: { agent: 'nobody' }, errorText: ({ code }) => `Sorry: ${code}` });
  await chat.sendMessage({ text: 'hi' });
  expect(chat.error.message).toBe('Sorry: unknown_agent');
});

test('shows a message whose run never began until a later run begins, and shows no summary', async () => {
  const { site, chat } = await openChat({ run: ({ body }) => ({ agent: body.agent ?? 'support' }) });
  await chat.sendMessage({ text: 'lost' }, { body: { agent: 'nobody' } });
  expect(shown(await site.stored())).toEqual(['> lost']);
  for (const text of ['one', 'two']) await chat.sendMessage({ text });
  const thread = world.reins.thread(site.id);
  await (await thread.compact()).result();
  expect((await thread.entries()).items.at(-1).kind).toBe('compaction');
  expect(shown(await site.stored())).toEqual(['> one', 'You said: one', '> two', 'You said: two']);
});

test('lets a page stop a run that an operator has paused, and go on', async () => {
  const { site, chat } = await openChat();
  await chat.sendMessage({ text: 'call pay' });
  await world.reins.run(chat.lastMessage.id).pause();
  await site.post(`/${site.id}/stop`);
  await chat.sendMessage({ text: 'anyway' });
  expect(shown(chat.messages).at(-1)).toBe('You said: anyway');
});

test.runIf(inject('postgresUrl'))('reads an unchanged chat in three queries, or four while a run is open', async () => {
  const own = await startWorld({ kind: 'postgres' });
  const proxy = await startPostgresProxy(own.options.store);
  const reins = await connect({ ...own.options, store: proxy.url });
  onTestFinished(() => reins.close().then(() => proxy.close()));
  const site = await serveChat(reins);
  /** The fewest of three tries, since a client also opens connections. */
  async function cost() {
    const { version } = await site.page();
    const costs = [];
    while (costs.length < 3) {
      const before = proxy.roundTrips;
      expect((await fetch(`${site.api}/${site.id}/page?version=${version}`)).status).toBe(204);
      costs.push(proxy.roundTrips - before);
    }
    return Math.min(...costs);
  }
  expect(await cost()).toBe(3);
  await own.reins.start({ agent: 'support', input: 'hi', thread: site.id });
  expect(await cost()).toBe(4);
});
