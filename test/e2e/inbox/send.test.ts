import { beforeAll, describe, expect, test } from 'vitest';
import { gate } from '../../../src/testing/index.js';
import { storeKindsOfPass } from '../../support/stores.js';
import { inboxOf, startInboxWorld, texts, WORK } from './inbox-world.js';

describe.each(storeKindsOfPass)('sending to a busy thread on %s', (kind) => {
  let world = null;
  beforeAll(async () => {
    world = await startInboxWorld(kind);
  });

  async function busy() {
    const script = world.script(WORK);
    const first = await script.thread.send('first', { agent: 'all' });
    await script.tool.reached;
    return { ...script, first, key: { idempotencyKey: script.thread.id } };
  }

  test('queues by default, first in first out, and once for each key', async () => {
    const { thread, heard, tool, key } = await busy();
    const second = await thread.send('second', key);
    const third = await thread.send('third');
    expect((await thread.send('second', key)).id).toBe(second.id);
    expect(await third.status()).toMatchObject({ status: 'queued', waitingFor: [`thread:${thread.id}`] });
    tool.open();
    await third.result();
    expect(heard).toEqual([['first'], [], ['second'], ['third']]);
  });

  test('a steer or a follow-up with a key is queued once for a run, and a repeat is answered after its end', async () => {
    const { thread, heard, tool, first, key } = await busy();
    const [item, twin] = await Promise.all([first.steer('left', key), first.steer('left', key)]);
    expect(twin).toEqual(item);
    const conflict = { code: 'idempotency_conflict' };
    await expect(first.steer('right', key)).rejects.toMatchObject(conflict);
    await expect(first.followUp('left', key)).rejects.toMatchObject(conflict);
    await expect(first.steer('left', { idempotencyKey: '' })).rejects.toMatchObject({ code: 'invalid_input' });
    const second = await thread.send('second');
    await second.followUp('then', key);
    await second.followUp('then', key);
    tool.open();
    await second.result();
    expect(heard).toEqual([['first'], ['left'], ['second', 'then']]);
    expect(await first.steer('left', key)).toEqual(item);
    await thread.delete();
    await expect(first.steer('left', key)).rejects.toMatchObject({ code: 'run_closed' });
  });

  test("a steer's key is free again for a later run that has a pruned run's id", async () => {
    const { thread, tool, first, key } = await busy();
    const item = await first.steer('left', key);
    // Temporal takes long to forget an id, so this run stands in for the later one.
    const later = { createdAt: Date.now() + 1 };
    await world.store.transaction(({ db }) => db.updateTable('runs').set(later).where('id', '=', first.id).execute());
    const again = await first.steer('right', key);
    expect(await thread.inbox()).toEqual([item, again]);
    tool.open();
    await first.result();
  });

  test('"reject" leaves nothing behind, so that its key works once the thread is free', async () => {
    const { thread, heard, tool, first, key } = await busy();
    const send = () => thread.send('second', { whenBusy: 'reject', ...key });
    await expect(send()).rejects.toMatchObject({ code: 'thread_busy', message: expect.stringContaining(first.id) });
    tool.open();
    await first.result();
    const second = await send();
    expect((await send()).id).toBe(second.id);
    await second.result();
    expect(heard).toEqual([['first'], [], ['second']]);
  });

  test('"interrupt" aborts the runs ahead, and a repeat interrupts nothing', async () => {
    const { thread, first, key } = await busy();
    await first.steer('steer');
    const queued = await thread.send('queued');
    const send = () => thread.send('urgent', { whenBusy: 'interrupt', ...key });
    const urgent = await send();
    const later = await thread.send('later');
    expect((await send()).id).toBe(urgent.id);
    const results = await Promise.all([first, queued, urgent, later].map((run) => run.result()));
    expect(results.map(({ status }) => status)).toEqual(['aborted', 'aborted', 'completed', 'completed']);
    expect(texts(results[0].returned)).toEqual(['steer']);
  });

  test('"steer" goes to the active run, once for each key, also after that run has closed', async () => {
    const { thread, heard, tool, first, key } = await busy();
    const send = async () => (await thread.send('steer', { whenBusy: 'steer', ...key })).id;
    expect(await Promise.all([send(), send(), send()])).toEqual([first.id, first.id, first.id]);
    tool.open();
    await first.result();
    expect(await send()).toBe(first.id);
    expect(heard).toEqual([['first'], ['steer']]);
    expect(await inboxOf(thread)).toEqual([]);
  });

  test('a key that steered cannot be used for another request', async () => {
    const { thread, first, key } = await busy();
    await thread.send('steer', { whenBusy: 'steer', ...key });
    const conflict = { code: 'idempotency_conflict' };
    await expect(thread.send('other', { whenBusy: 'steer', ...key })).rejects.toMatchObject(conflict);
    await expect(thread.send('steer', key).then(({ id }) => id)).rejects.toMatchObject(conflict);
    await first.abort();
  });

  test('"steer" starts a run on an idle thread, and a repeat does not steer that run', async () => {
    const { thread, heard, tool } = world.script(WORK);
    const send = () => thread.send('input', { agent: 'all', whenBusy: 'steer', idempotencyKey: thread.id });
    const run = await send();
    await tool.reached;
    expect((await send()).id).toBe(run.id);
    tool.open();
    await run.result();
    expect(heard).toEqual([['input'], []]);
  });

  test('repeating a steer whose run failed before taking it has it answered once', async () => {
    const request = gate();
    const { thread, heard } = world.script(() => request.wait().then(() => ({ status: 400 })));
    const first = await thread.send('first', { agent: 'all' });
    await request.reached;
    const send = () => thread.send('steer', { whenBusy: 'steer', idempotencyKey: thread.id });
    await send();
    request.open();
    await first.result();
    expect(await (await send()).result()).toMatchObject({ status: 'completed' });
    expect(heard.at(-1)).toEqual(['first', 'steer']);
  });
});
