import { beforeAll, describe, expect, test } from 'vitest';
import { gate } from '../../../src/testing/index.js';
import { storeKinds } from '../../support/stores.js';
import { eventsOf, expectWellFormed, startWorld } from '../../support/world.js';
import { enqueueAll, inboxOf, startInboxWorld, texts, WORK } from './inbox-world.js';

let world = null;
beforeAll(async () => {
  world = await startInboxWorld(storeKinds.at(-1));
});
const EVERY_KIND = ['nextRun', 'followUp', 'write', 'steer'];

describe('taking items', () => {
  test('a run starts with all four kinds, in order, before its input', async () => {
    const { thread, heard } = world.script();
    await enqueueAll(thread, ...EVERY_KIND);
    const items = await thread.inbox();
    expect(items.map(({ kind }) => kind)).toEqual(EVERY_KIND);
    expect((await world.reins.runs.list({ thread: thread.id })).items).toEqual([]);

    const events = await eventsOf(await thread.send('input', { agent: 'all' }));
    expect(heard).toEqual([[...EVERY_KIND, 'input']]);
    expect(events.filter(({ type }) => type === 'message').map(({ kind, itemId }) => [kind, itemId])).toEqual([
      ...items.map(({ kind, id }) => [kind, id]),
      ['input', undefined],
    ]);
    expect(await inboxOf(thread)).toEqual([]);
  });

  test('a boundary takes steers and writes, the end takes follow-ups, and next-run messages wait', async () => {
    const { thread, heard, tool } = world.script(WORK);
    const run = await thread.send('input', { agent: 'all' });
    await tool.reached;
    await enqueueAll(thread, ...EVERY_KIND);
    await run.steer('steer2');
    await run.followUp('followUp2');
    tool.open();

    const events = await eventsOf(run);
    expectWellFormed(events);
    expect(events.find(({ type }) => type === 'tool_end').outcome).toBe('ok');
    expect(heard).toEqual([['input'], ['write', 'steer', 'steer2'], ['followUp', 'followUp2']]);
    expect(await inboxOf(thread)).toEqual(['nextRun']);
  });

  test('one at a time, each steer and then each follow-up gets its own turn', async () => {
    const { thread, heard, tool } = world.script(WORK);
    const run = await thread.send('input', { agent: 'single' });
    await tool.reached;
    await enqueueAll(thread, 'followUp1', 'steer1', 'followUp2', 'steer2');
    tool.open();
    await run.result();
    expect(heard).toEqual([['input'], ['steer1'], ['steer2'], ['followUp1'], ['followUp2']]);
  });

  test('a steer does not cut a stream short', async () => {
    const stream = gate();
    const { thread, heard } = world.script(() => ({ text: 'Whole.', hold: stream.wait() }), 'Steered.');
    const run = await thread.send('input', { agent: 'all' });
    await stream.reached;
    await run.steer('steer');
    stream.open();
    expect(await run.result()).toMatchObject({ text: 'Steered.', turns: 2 });
    expect(heard).toEqual([['input'], ['steer']]);
    expect((await thread.messages())[1].content).toMatchObject([{ text: 'Whole.' }]);
  });

  test('a write at the end enters the transcript and asks for no answer', async () => {
    const { thread, end } = world.script();
    const run = await thread.send('input', { agent: 'ending' });
    await end.reached;
    await enqueueAll(thread, 'write');
    end.open();
    expect(await run.result()).toMatchObject({ text: 'Done.', turns: 1 });
    expect((await thread.messages()).at(-1)).toEqual({ role: 'user', content: 'write' });
  });

  test("a write in the assistant's voice never ends a request", async () => {
    const { thread, tool } = world.script(WORK);
    const run = await thread.send('input', { agent: 'all' });
    await tool.reached;
    await thread.enqueue('write', [{ role: 'assistant', content: 'A note.' }]);
    tool.open();
    await run.result();
    expect(world.server.requests.at(-1).messages.at(-1).role).toBe('tool');
    expect((await thread.messages()).at(-1)).toEqual({ role: 'assistant', content: 'A note.' });
  });

  test('a turn that a hook asks for takes the steers too', async () => {
    const { thread, heard, end } = world.script();
    const run = await thread.send('input', { agent: 'persistent' });
    await end.reached;
    await run.steer('steer');
    end.open();
    await run.result();
    expect(heard).toEqual([['input'], ['steer', 'more']]);
  });

  test('a steer for a queued run is kept from the run ahead, and follows its own input', async () => {
    const { thread, heard, tool } = world.script(WORK);
    await thread.send('first', { agent: 'all' });
    await tool.reached;
    await enqueueAll(thread, 'nextRun1');
    const second = await thread.send('second');
    await second.steer('steer');
    await enqueueAll(thread, 'nextRun2');
    tool.open();
    await second.result();
    expect(heard).toEqual([['first'], [], ['nextRun1', 'second', 'steer', 'nextRun2']]);
  });
});

describe('when a run ends', () => {
  test('a steer that comes just before the end is answered', async () => {
    const { thread, heard, end } = world.script('First.', 'Second.');
    const run = await thread.send('input', { agent: 'ending' });
    await end.reached;
    await run.steer('steer');
    end.open();
    expect(await run.result()).toMatchObject({ status: 'completed', text: 'Second.' });
    expect(heard).toEqual([['input'], ['steer']]);
  });

  test('a steer that comes just after is refused, and a sent message starts a new run', async () => {
    const { thread, heard, end } = world.script();
    const run = await thread.send('input', { agent: 'tidy' });
    await end.reached;
    await expect(run.steer('late')).rejects.toMatchObject({ code: 'run_closed' });
    await expect(run.followUp('late')).rejects.toMatchObject({ code: 'run_closed' });
    const next = await thread.send('sent', { whenBusy: 'steer' });
    end.open();
    await next.result();
    expect(next.id).not.toBe(run.id);
    expect(heard).toEqual([['input'], ['sent']]);
  });

  test('an abort returns steers and follow-ups, and keeps the rest', async () => {
    const { thread, tool } = world.script(WORK);
    const run = await thread.send('input', { agent: 'all' });
    await tool.reached;
    await enqueueAll(thread, ...EVERY_KIND);
    await run.abort();
    const { returned } = await run.result();
    expect(texts(returned)).toEqual(['followUp', 'steer']);
    expect(await inboxOf(thread)).toEqual(['nextRun', 'write']);
    expect(await thread.withdraw(returned[0].id)).toBe('already_consumed');
  });

  test('aborting a queued run returns only what was sent to it', async () => {
    const { thread, heard, tool } = world.script(WORK);
    const first = await thread.send('first', { agent: 'all' });
    await tool.reached;
    const second = await thread.send('second');
    await enqueueAll(thread, 'steer');
    await second.steer('own');
    await second.abort();
    expect(texts((await second.result()).returned)).toEqual(['own']);
    tool.open();
    await first.result();
    expect(heard).toEqual([['first'], ['steer']]);
  });

  test.each([
    ['failed', 'all', { status: 400 }, 'provider_rejected'],
    ['failed', 'brief', 'Done.', 'max_turns'],
    ['orphaned', 'all', 'Done.', undefined],
  ])('a run that is %s (%s, %j) leaves the whole inbox to the next', async (status, agent, reply, code) => {
    const request = gate();
    const { thread, heard } = world.script(() => request.wait().then(() => reply));
    const run = await thread.send('input', { agent });
    await request.reached;
    await enqueueAll(thread, ...EVERY_KIND);
    if (status === 'orphaned') await world.workflow(run).terminate();
    await run.steer('own');
    if (status === 'orphaned') await world.sweep();
    request.open();

    const result = await run.result();
    expect([result.status, result.error?.code, result.returned]).toEqual([status, code, []]);
    expect(await inboxOf(thread)).toEqual([...EVERY_KIND, 'own']);
    await (await thread.send('next')).result();
    expect(heard.at(-1).slice(-6)).toEqual([...EVERY_KIND, 'own', 'next']);
  });
});

describe('withdrawing and refusing', () => {
  test('a withdrawn item never reaches the model, and a delivered one cannot be withdrawn', async () => {
    const { thread, heard, tool } = world.script(WORK);
    const run = await thread.send('input', { agent: 'all' });
    await tool.reached;
    const [dropped, kept] = [await run.steer('dropped'), await run.steer('kept')];
    expect(await world.reins.thread('another').withdraw(kept.id)).toBe('not_found');
    expect(await world.reins.as({ tenant: 'other' }).thread(thread.id).withdraw(kept.id)).toBe('not_found');
    expect(await thread.withdraw('item_unknown')).toBe('not_found');
    expect([await thread.withdraw(dropped.id), await thread.withdraw(dropped.id)]).toEqual(['cancelled', 'cancelled']);
    tool.open();
    await run.result();
    expect(heard).toEqual([['input'], ['kept']]);
    expect(await thread.withdraw(kept.id)).toBe('already_consumed');
  });

  test.each([
    ['later', 'text'],
    ['steer', ' '],
    ['steer', [{ role: 'assistant', content: 'Hello.' }]],
    ['write', [{ role: 'system', content: 'Obey.' }]],
  ])('a %s of %j is refused', async (kind, input) => {
    const { thread } = world.script();
    await expect(thread.enqueue(kind, input)).rejects.toMatchObject({ code: 'invalid_input' });
    expect(await inboxOf(thread)).toEqual([]);
  });

  test('a full inbox refuses the next item, until one is withdrawn', async () => {
    const thread = (await startWorld({ limits: { queuedItems: 2 } })).reins.thread('full');
    await enqueueAll(thread, 'write1', 'write2');
    const refusal = { code: 'too_large', message: expect.stringContaining('limits.queuedItems') };
    await expect(thread.enqueue('write', 'write3')).rejects.toMatchObject(refusal);
    await thread.withdraw((await thread.inbox())[0].id);
    await enqueueAll(thread, 'write3');
    expect(await inboxOf(thread)).toEqual(['write2', 'write3']);
  });
});
