import { beforeAll, describe, expect, test } from 'vitest';
import { defineAgent } from '../../../src/index.js';
import { encodePlainly } from '../../../src/store/codec.js';
import { removeRun } from '../../../src/store/erase.js';
import { prune } from '../../../src/store/retention.js';
import { refusal, startGatedWorld, unique } from '../../fixtures/gated-world.js';
import { eventOf } from '../../support/world.js';
import { historyText } from '../turn/harness.js';

let world: Awaited<ReturnType<typeof startGatedWorld>>;
beforeAll(async () => {
  world = await startGatedWorld({ shared: true });
});

const said = (content) => [{ role: 'user', content }];

describe('an interrupt', () => {
  test('with a misspelt agent leaves the thread alone, and gives its input back', async () => {
    const thread = unique();
    const healthy = await world.parked('pay', { thread });
    const misspelt = await world.start('hello', { thread, agent: 'dsek', whenBusy: 'interrupt' });
    expect(await misspelt.result()).toMatchObject({
      error: { code: 'unknown_agent' },
      undeliveredInput: said('hello'),
    });
    await healthy.approve('a1');
    expect(await healthy.result()).toMatchObject({ status: 'completed', undeliveredInput: undefined });
  });

  test('gives back the inputs of the runs that were queued', async () => {
    const thread = unique();
    const active = await world.parked('pay', { thread });
    const queued = await world.start('note', { thread });
    await world.start('hello', { thread, whenBusy: 'interrupt' });
    expect((await active.result()).undeliveredInput).toBeUndefined();
    expect(await queued.result()).toMatchObject({ status: 'aborted', undeliveredInput: said('note'), returned: [] });
  });
});

test('a Reset does not run the tools of a pruned run again, when its request is in its history', async () => {
  const [id, context] = [unique(), unique()];
  const args = [{ agent: 'desk', input: 'note', context }];
  await world.temporal.workflow.execute('agentRun', { workflowId: id, taskQueue: world.options.taskQueue, args });
  await world.store.transaction(async (work) => removeRun(work.db, await work.lockRun(id)));
  await world.reset({ id }, 'first');
  await expect(world.workflow(id).result()).rejects.toMatchObject({ cause: { type: 'run_not_found' } });
  expect(world.caseOf(context).log).toEqual(['note']);
});

describe('after a thread is deleted', () => {
  test("repeating a steer's idempotency key brings nothing back", async () => {
    const thread = world.reins.thread(unique());
    const run = await world.parked('pay', { thread: thread.id });
    const options = { agent: 'desk', whenBusy: 'steer', idempotencyKey: unique() };
    await thread.send('hello', options);
    await thread.delete();
    expect((await thread.send('hello', options)).id).toBe(run.id);
    expect([await thread.messages(), await thread.inbox()]).toEqual([[], []]);
    expect((await world.reins.runs.list({ thread: thread.id })).items).toHaveLength(1);
  });

  test('an erased item cannot be withdrawn', async () => {
    const thread = world.reins.thread(unique());
    const { id } = await thread.enqueue('write', 'A note.');
    await thread.delete();
    expect(await thread.withdraw(id)).toBe('not_found');
  });

  test('a run keeps its outcome and usage, Temporal what was typed there, and a budget its total, even once it is pruned', async () => {
    const [id, key] = [unique(), unique()];
    const args = [{ agent: 'desk', input: 'hello hello', budget: { key, tokens: 1e6 } }];
    await world.temporal.workflow.execute('agentRun', { workflowId: id, taskQueue: world.options.taskQueue, args });
    const run = world.reins.run(id);
    const { thread, usage } = await run.result();
    expect(usage.totalTokens).toBeGreaterThan(0);
    await world.reins.thread(thread).delete();
    expect(await run.result()).toMatchObject({ status: 'completed', text: '', usage });
    expect(await historyText(world, run)).toContain('"input":"hello hello"');

    await prune(world.store, world.options.taskQueue, { runs: -60_000 });
    await expect(run.status()).rejects.toMatchObject({ code: 'run_not_found' });
    expect(await world.reins.budgets.get(key)).toMatchObject({ tokens: usage.totalTokens });
  });

  test('fence numbers go on rising', async () => {
    const thread = unique();
    const before = await world.start('note', { thread });
    await before.result();
    await world.reins.thread(thread).delete();
    const after = await world.start('note', { thread });
    await after.result();
    expect(after.fences[0]).toBeGreaterThan(before.fences[0]);
  });

  test("nothing is left below a sub-agent's thread that was continued by hand", async () => {
    const childOf = async ({ id }) => (await world.reins.runs.list({ parentId: id })).items[0];
    const top = await world.start('clerk:note');
    await top.result();
    const { thread } = await childOf(top);
    // The script follows a thread's first message, so this run's plan is given by the server instead.
    const { respond } = world.server;
    const replies = [{ calls: [{ name: 'clerk', input: { input: 'hello' } }] }];
    world.server.respond = () => replies.shift() ?? 'Done.';
    const continued = await world.start('Go on.', { thread });
    await continued.result();
    world.server.respond = respond;
    const deepest = world.reins.thread((await childOf(continued)).thread);
    expect(await deepest.messages()).not.toEqual([]);
    await world.reins.thread(top.id).delete();
    expect(await deepest.messages()).toEqual([]);
  });
});

test('messages that Temporal will never take do not block the outbox', async () => {
  const run = await world.parked('pay');
  const { taskQueue } = world.options;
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
  await world.store.transaction(({ db }) => db.insertInto('outbox').values(rows.map(encodePlainly)).execute());
  expect((await world.sweep()).resent).toBe(1);
  expect((await run.result()).status).toBe('aborted');
  const left = await world.store.transaction(({ db }) => db.deleteFrom('outbox').returning('createdAt').execute());
  expect(left.filter(({ createdAt }) => createdAt > 100)).toHaveLength(60);
});

test('a decision that finds the workflow gone starts the recovery, without a sweep', async () => {
  const key = unique();
  const run = await world.parked('rent pay', { locks: [key] });
  await world.untilIdle(run);
  await world.workflow(run).terminate();
  await run.approve('a1');
  await expect(run.steer('hello')).rejects.toMatchObject(refusal('run_closed'));
  await eventOf(run, 'recovered');
  expect([(await run.result()).status, run.log]).toEqual(['orphaned', ['giveBack orphaned']]);
  expect((await world.reins.resource(key).status()).holder).toBeUndefined();
});

test('a run whose agent is gone fails unknown_agent, without its cleanups, and unlocks', async () => {
  const own = await startGatedWorld();
  const run = await own.parked('rent pay', { locks: ['a'] });
  await own.workers[0].shutdown();
  await own.startWorker({ agents: [defineAgent({ name: 'other', model: own.server.model() })] });
  await run.approve('a1');
  expect(await run.result()).toMatchObject({
    error: { code: 'unknown_agent' },
    warnings: [{ code: 'cleanup_failed' }],
  });
  expect([run.log, (await own.reins.resource('a').status()).holder]).toEqual([[], undefined]);
});
