import { expect, onTestFinished, test } from 'vitest';
import { defineAgent } from '../../../src/index.js';
import { startDesk, unique } from '../../fixtures/desk.js';

test('recovers a terminated run by the Schedule that the worker installs', async () => {
  const desk = await startDesk({ sweepInterval: '1s' });
  const schedule = desk.temporal.schedule.getHandle(`reins-sweep-${desk.options.taskQueue}`);
  onTestFinished(() => schedule.delete());
  const run = await desk.parked('pay');
  await desk.workflow(run).terminate();
  expect((await run.result()).status).toBe('orphaned');
  expect((await schedule.describe()).info.numActionsTaken).toBeGreaterThan(0);
});

test('sweeps only its own task queue, while a waiter has a holder on another settled there', async () => {
  const desk = await startDesk({ timing: { lockCheckInterval: 100 } });
  const taskQueue = unique();
  await desk.startWorker({ taskQueue, agents: [defineAgent({ name: 'desk', model: desk.server.model() })] });
  const holder = await desk.parked('rent pay', { locks: ['a'] });
  await desk.workflow(holder).terminate();
  const report = await desk.temporal.workflow.execute('reinsSweep', { taskQueue, workflowId: unique() });
  expect(report).toMatchObject({ checked: 0, recovered: [] });

  const waiter = await desk.start('hello', { locks: ['a'] }, await desk.connect({ taskQueue }));
  expect((await waiter.result()).status).toBe('completed');
  expect([(await holder.result()).status, holder.log]).toEqual(['orphaned', ['giveBack orphaned']]);
});

test('has a waiter notice a holder that dies later, and one that has continued as new stay alive', async () => {
  const desk = await startDesk({ rolloverEvents: 1, timing: { lockCheckInterval: 100 } });
  const holder = await desk.parked('note pay', { locks: ['a'] });
  const waiter = await desk.start('hello', { locks: ['a'] });
  const { runId, raw } = await desk.workflow(holder).describe();
  expect(runId).not.toBe(raw.workflowExecutionInfo.firstRunId);
  expect(await desk.sweep()).toMatchObject({ checked: 2, recovered: [] });
  await desk.untilPolled(waiter);
  expect((await holder.status()).status).toBe('awaiting_approval');

  await desk.workflow(holder).terminate();
  expect((await waiter.result()).status).toBe('completed');
});
