import { expect, test } from 'vitest';
import { z } from 'zod';
import { findChore } from '../../../src/store/chores.js';
import { installSweeper } from '../../../src/temporal/provision.js';
import { calls, startScriptedWorld } from '../waits/scripted-runs.js';

const world = await startScriptedWorld({
  shared: true,
  variants: { typed: { output: z.object({ text: z.string() }) } },
});

test('the query has the first ten approvals and questions, and a workflow that cannot start fails with the code', async () => {
  const run = await world.start([calls(...Array(11).fill('gatedQuestion'), ...Array(11).fill('anything'))], {
    thread: 'busy',
  });
  const idsIn = ({ approvals, questions = [] }) => [...approvals, ...questions].map(({ id }) => id);
  await expect.poll(async () => idsIn(await run.status())).toHaveLength(22);
  const ten = (letter) => Array.from({ length: 10 }, (_, n) => `${letter}${n + 1}`);
  await expect.poll(async () => idsIn(await world.workflow(run).query('status'))).toEqual([...ten('a'), ...ten('q')]);
  await expect(run.approve('a12')).rejects.toThrow(/Pending: a1, .*a2/);

  for (const [more, type] of [
    [{ thread: 'busy', whenBusy: 'reject' }, 'thread_busy'],
    [{ idempotencyKey: 'k' }, 'invalid_input'],
  ]) {
    const [workflowId, args] = [crypto.randomUUID(), [{ agent: 'lead', input: 'Go.', ...more }]];
    const closed = world.temporal.workflow.execute('agentRun', {
      workflowId,
      args,
      taskQueue: world.options.taskQueue,
    });
    await expect(closed).rejects.toMatchObject({ cause: { type } });
    expect(await world.reins.run(workflowId).result()).toMatchObject({ status: 'failed', error: { code: type } });
  }
});

test.each([2000, 2001])(
  "a workflow's result has 2,000 characters of an answer of %i, and its output only if that fits",
  async (length) => {
    const output = { text: 'x'.repeat(length - '{"text":""}'.length) };
    const run = await world.start([JSON.stringify(output)], { agent: 'typed' });
    const summary = await world.workflow(run).result();
    expect([summary.text.length, summary.output]).toEqual([2000, length > 2000 ? undefined : output]);
    expect(summary).toMatchObject({ id: run.id, status: 'completed', usage: { requests: 1 } });
  },
);

test('Temporal refuses a start above its own limit of 2 MB', async () => {
  const starting = world.temporal.workflow.start('agentRun', {
    workflowId: crypto.randomUUID(),
    args: [{ agent: 'lead', input: 'x'.repeat(2 ** 21) }],
    taskQueue: world.options.taskQueue,
  });
  await expect(starting).rejects.toMatchObject({ cause: { details: expect.stringContaining('size exceeds limit') } });
});

test('a worker has 200 activity slots, and the sweeper is set up for every minute', async () => {
  expect(world.workers[0].temporal.options.tuner.activityTaskSlotSupplier.numSlots).toBe(200);
  await installSweeper(world.store, world.temporal, 'other');
  expect((await findChore(world.store.db, 'other', 'sweep')).every).toBe(60_000);
});
