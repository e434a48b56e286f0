import { beforeAll, describe, expect, test } from 'vitest';
import { encodeRow } from '../../../src/store/codec.js';
import { removeRun } from '../../../src/store/erase.js';
import { refusal, startDesk, unique } from '../../fixtures/desk.js';
import { eventOf } from '../../support/world.js';

let desk: Awaited<ReturnType<typeof startDesk>>;
beforeAll(async () => {
  desk = await startDesk({ shared: true });
});

const said = (content) => [{ role: 'user', content }];

describe('an interrupt', () => {
  test('with a misspelt agent leaves the thread alone, and gives its input back', async () => {
    const thread = unique();
    const healthy = await desk.parked('pay', { thread });
    const misspelt = await desk.start('hello', { thread, agent: 'dsek', whenBusy: 'interrupt' });
    expect(await misspelt.result()).toMatchObject({
      error: { code: 'unknown_agent' },
      undeliveredInput: said('hello'),
    });
    await healthy.approve('a1');
    expect(await healthy.result()).toMatchObject({ status: 'completed', undeliveredInput: undefined });
  });

  test('gives back the inputs of the runs that were queued', async () => {
    const thread = unique();
    const active = await desk.parked('pay', { thread });
    const queued = await desk.start('note', { thread });
    await desk.start('hello', { thread, whenBusy: 'interrupt' });
    expect((await active.result()).undeliveredInput).toBeUndefined();
    expect(await queued.result()).toMatchObject({ status: 'aborted', undeliveredInput: said('note'), returned: [] });
  });
});

test('a Reset does not run the tools of a pruned run again, when its request is in its history', async () => {
  const [id, context] = [unique(), unique()];
  const args = [{ agent: 'desk', input: 'note', context }];
  await desk.temporal.workflow.execute('agentRun', { workflowId: id, taskQueue: desk.options.taskQueue, args });
  await desk.store.transaction(async (work) => removeRun(work.db, await work.lockRun(id)));
  await desk.reset({ id }, 'first');
  await expect(desk.workflow(id).result()).rejects.toMatchObject({ cause: { type: 'run_not_found' } });
  expect(desk.caseOf(context).log).toEqual(['note']);
});

describe('after a thread is deleted', () => {
  test("repeating a steer's idempotency key brings nothing back", async () => {
    const thread = desk.reins.thread(unique());
    const run = await desk.parked('pay', { thread: thread.id });
    const options = { agent: 'desk', whenBusy: 'steer', idempotencyKey: unique() };
    await thread.send('hello', options);
    await thread.delete();
    expect((await thread.send('hello', options)).id).toBe(run.id);
    expect([await thread.messages(), await thread.inbox()]).toEqual([[], []]);
    expect((await desk.reins.runs.list({ thread: thread.id })).items).toHaveLength(1);
  });

  test('fence numbers go on rising', async () => {
    const thread = unique();
    const before = await desk.start('note', { thread });
    await before.result();
    await desk.reins.thread(thread).delete();
    const after = await desk.start('note', { thread });
    await after.result();
    expect(after.fences[0]).toBeGreaterThan(before.fences[0]);
  });

  test("nothing is left below a sub-agent's thread that was continued by hand", async () => {
    const childOf = async ({ id }) => (await desk.reins.runs.list({ parentId: id })).items[0];
    const top = await desk.start('clerk:note');
    await top.result();
    const { thread } = await childOf(top);
    // The script follows a thread's first message, so this run's plan is given by the server instead.
    const { respond } = desk.server;
    const replies = [{ calls: [{ name: 'clerk', input: { input: 'hello' } }] }];
    desk.server.respond = () => replies.shift() ?? 'Done.';
    const continued = await desk.start('Go on.', { thread });
    await continued.result();
    desk.server.respond = respond;
    const deepest = desk.reins.thread((await childOf(continued)).thread);
    expect(await deepest.messages()).not.toEqual([]);
    await desk.reins.thread(top.id).delete();
    expect(await deepest.messages()).toEqual([]);
  });
});

test('messages that Temporal will never take do not block the outbox', async () => {
  const run = await desk.parked('pay');
  const { taskQueue } = desk.options;
  // Temporal refuses a workflow id of this length.
  const idOf = (n) => `${n}`.padEnd(2000, 'x');
  const body = { notify: { runId: run.id, agent: 'desk', hook: 'onRunEnd' } };
  const rows = Array.from({ length: 60 }, (_, n) => ({
    tenant: 'default',
    id: idOf(n),
    taskQueue,
    body,
    createdAt: n,
  }));
  rows.push({ ...rows[0], id: 'good', body: { signal: 'abort', runId: run.id }, createdAt: 100 });
  await desk.store.transaction(({ db }) => db.insertInto('outbox').values(rows.map(encodeRow)).execute());
  expect((await desk.sweep()).resent).toBe(1);
  expect((await run.result()).status).toBe('aborted');
  const left = await desk.store.transaction(({ db }) => db.deleteFrom('outbox').returning('createdAt').execute());
  expect(left.filter(({ createdAt }) => createdAt > 100)).toHaveLength(60);
});

test('a decision that finds the workflow gone starts the recovery, without a sweep', async () => {
  const key = unique();
  const run = await desk.parked('rent pay', { locks: [key] });
  await desk.untilIdle(run);
  await desk.workflow(run).terminate();
  await run.approve('a1');
  await expect(run.steer('hello')).rejects.toMatchObject(refusal('run_closed'));
  await eventOf(run, 'recovered');
  expect([(await run.result()).status, run.log]).toEqual(['orphaned', ['giveBack orphaned']]);
  expect((await desk.reins.resource(key).status()).holder).toBeUndefined();
});
