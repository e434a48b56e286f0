import { expect, onTestFinished, test } from 'vitest';
import { defineAgent } from '../../../src/index.js';
import { findChore } from '../../../src/store/chores.js';
import { findSweepSchedule, installSweeper } from '../../../src/temporal/provision.js';
import { startGatedWorld, unique } from '../../fixtures/gated-world.js';
import { createSweepSchedule } from '../../fixtures/sweep-schedule.js';

const workflowTypesOn = async ({ temporal, options }) => {
  const types = new Set();
  for await (const { type } of temporal.workflow.list({ query: `TaskQueue = '${options.taskQueue}'` })) types.add(type);
  return [...types].sort();
};

test('workers sweep by themselves, with no Schedule and no workflow of their own', async () => {
  const world = await startGatedWorld({ sweepInterval: 200 });
  const run = await world.parked('pay');
  await world.workflow(run).terminate();
  expect((await run.result()).status).toBe('orphaned');
  await expect.poll(() => workflowTypesOn(world)).toEqual(['agentRun', 'reinsRecover']);
  expect(await findSweepSchedule(world.temporal, world.options.taskQueue)).toBeUndefined();

  // Where no interval is given, it is a minute.
  const another = unique();
  await installSweeper(world.store, world.temporal, another);
  expect((await findChore(world.store.db, another, 'sweep')).every).toBe(60_000);
});

test('they run an overdue cleanup in a workflow', async () => {
  const world = await startGatedWorld({ sweepInterval: 200 });
  const run = await world.start('hello');
  await run.result();
  const { taskQueue } = world.options;
  const detail = { agent: 'desk', name: 'giveBack', data: null };
  const cleanup = { tenant: 'default', id: unique(), runId: run.id, position: 1, taskQueue, detail, retryAt: 0 };
  await world.store.apply((draft) => draft.records('cleanups').add(cleanup));
  await expect.poll(() => run.log).toEqual(['giveBack completed']);
});

test("the first release's Schedule decides while it exists, and its interval outlasts it", async () => {
  const world = await startGatedWorld();
  const { taskQueue } = world.options;
  const schedule = await createSweepSchedule(world.temporal, taskQueue, '1s');
  onTestFinished(() => schedule.delete().catch(() => {}));
  await schedule.pause();
  const run = await world.parked('pay');
  await world.workflow(run).terminate();
  const agents = [defineAgent({ name: 'other', model: world.server.model() })];
  await world.startWorker({ agents, sweepInterval: undefined, temporal: { enableNonLocalActivities: false } });
  const chore = () => findChore(world.store.db, taskQueue, 'sweep');
  const { every, dueAt } = await chore();
  await expect.poll(async () => (await chore()).dueAt).toBeGreaterThan(dueAt + every);
  expect([every, (await run.status()).status]).toEqual([1000, 'awaiting_approval']);

  await schedule.delete();
  expect((await run.result()).status).toBe('orphaned');
});

test('a waiter whose signal was lost is woken without a sweep', async () => {
  const world = await startGatedWorld({ timing: { lockCheckInterval: 100 } });
  const holder = await world.parked('pay', { locks: ['a'] });
  const waiter = await world.start('hello', { locks: ['a'] });
  await world.untilPolled(waiter);
  await world.store.transaction(({ db }) => db.deleteFrom('locks').where('runId', '=', holder.id).execute());
  expect((await waiter.result()).status).toBe('completed');
});

test('sweeps only its own task queue, while a waiter has a holder on another settled there', async () => {
  const world = await startGatedWorld({ timing: { lockCheckInterval: 100 } });
  const taskQueue = unique();
  await world.startWorker({ taskQueue, agents: [defineAgent({ name: 'desk', model: world.server.model() })] });
  const holder = await world.parked('rent pay', { locks: ['a'] });
  await world.workflow(holder).terminate();
  const report = await world.temporal.workflow.execute('reinsSweep', { taskQueue, workflowId: unique() });
  expect(report).toMatchObject({ checked: 0, recovered: [] });

  const waiter = await world.start('hello', { locks: ['a'] }, await world.connect({ taskQueue }));
  expect((await waiter.result()).status).toBe('completed');
  expect([(await holder.result()).status, holder.log]).toEqual(['orphaned', ['giveBack orphaned']]);
});

test('has a waiter notice a holder that dies later, and one that has continued as new stay alive', async () => {
  const world = await startGatedWorld({ rolloverEvents: 1, timing: { lockCheckInterval: 100 } });
  const holder = await world.parked('note pay', { locks: ['a'] });
  const waiter = await world.start('hello', { locks: ['a'] });
  const { runId, raw } = await world.workflow(holder).describe();
  expect(runId).not.toBe(raw.workflowExecutionInfo.firstRunId);
  expect(await world.sweep()).toMatchObject({ checked: 2, recovered: [] });
  await world.untilPolled(waiter);
  expect((await holder.status()).status).toBe('awaiting_approval');

  await world.workflow(holder).terminate();
  expect((await waiter.result()).status).toBe('completed');
});
