import { expect, onTestFinished, test } from 'vitest';
import { defineAgent } from '../../../src/index.js';
import { startGatedWorld, unique } from '../../fixtures/gated-world.js';

test('recovers a terminated run by the Schedule that the worker installs', async () => {
  const world = await startGatedWorld({ sweepInterval: '1s' });
  const schedule = world.temporal.schedule.getHandle(`reins-sweep-${world.options.taskQueue}`);
  onTestFinished(() => schedule.delete());
  const run = await world.parked('pay');
  await world.workflow(run).terminate();
  expect((await run.result()).status).toBe('orphaned');
  expect((await schedule.describe()).info.numActionsTaken).toBeGreaterThan(0);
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
