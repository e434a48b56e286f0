import { randomUUID } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { storeKindsOfPass } from '../../support/stores.js';
import { eventOf, untilStatus } from '../../support/world.js';
import { finish, toolThat } from '../teams/script.js';
import { calls, startScriptedWorld, untilWaitingFor } from '../waits/scripted-runs.js';

const moreTools = () => ({ pay: toolThat(() => 'paid', { needsApproval: true }) });

describe.each(storeKindsOfPass)('on %s', async (kind) => {
  const world = await startScriptedWorld({ kind, shared: true, moreTools });

  test("effects() lists a tree's calls in order, each with its approval, attempts and outcome", async () => {
    const replies = [
      calls('pay'),
      calls('pay'),
      calls(['helper', { input: 'Help.' }], 'missing'),
      calls('pay', 'work'),
    ];
    const run = await world.start(replies, { helper: [calls('echo')] });
    await untilStatus(run, 'awaiting_approval');
    await run.deny('a1', { by: 'ada' });
    await expect.poll(async () => (await run.status()).approvals).toMatchObject([{ id: 'a2' }]);
    await run.approve('a2', { by: 'bo', remember: true, input: { cents: 5 } });
    await run.gateAt('work').reached;
    await expect.poll(async () => (await run.effects()).at(-2).outcome).toBe('ok');

    const effects = await run.effects();
    const own = { runId: run.id, agent: 'lead' };
    const a2 = { id: 'a2', status: 'approved', by: 'bo' };
    expect(effects).toMatchObject([
      {
        ...own,
        turn: 1,
        tool: 'pay',
        approval: { status: 'denied', by: 'ada' },
        attempts: 0,
        startedAt: undefined,
        outcome: 'denied',
      },
      {
        ...own,
        turn: 2,
        tool: 'pay',
        approval: a2,
        input: { cents: 5 },
        attempts: 1,
        startedAt: expect.any(String),
        outcome: 'ok',
      },
      { ...own, turn: 3, tool: 'helper', approval: undefined, outcome: 'ok' },
      { runId: effects[2].childId, agent: 'helper', turn: 1, tool: 'echo', outcome: 'ok' },
      { ...own, turn: 3, tool: 'missing', attempts: 0, outcome: 'error' },
      { ...own, turn: 4, tool: 'pay', approval: a2, outcome: 'ok' },
      { ...own, turn: 4, tool: 'work', attempts: 1, outcome: undefined },
    ]);
    expect(await world.reins.run(effects[2].childId).effects()).toEqual([effects[3]]);
    await expect(world.reins.as({ tenant: 'other' }).run(run.id).effects()).rejects.toMatchObject({
      code: 'run_not_found',
    });
  });

  test('a call shows the task and the job that it went on as, until its thread is deleted', async () => {
    const run = await world.start([calls('jobTask')]);
    const { jobId } = await eventOf(run, 'job_start');
    expect(await run.effects()).toMatchObject([{ task: 't1', jobId }]);
    await world.reins.thread(run.id).delete();
    expect(await run.effects()).toEqual([]);
  });

  describe("whenClosed: 'continue'", () => {
    async function holding() {
      const resource = world.reins.resource(randomUUID());
      const start = (more) => world.start([calls('work')], { locks: [resource.key], whenClosed: 'continue', ...more });
      const holder = await start();
      await holder.gateAt('work').reached;
      return { resource, start, holder };
    }

    test('a resource that is done neither stops nor refuses the run, and still does any other', async () => {
      const { resource, start, holder } = await holding();
      const [plain, waiter] = [await start({ whenClosed: undefined }), await start()];
      await resource.close('done');
      await world.sweep();
      expect((await plain.result()).error.code).toBe('resource_closed');
      await expect(start({ whenClosed: 'stop' })).rejects.toMatchObject({ code: 'resource_closed' });
      const late = await start();
      await untilWaitingFor(late, `resource:${resource.key}`);
      for (const run of [holder, waiter, late]) {
        run.gateAt('work').open();
        expect(await finish(run)).toMatchObject({ status: 'completed', text: 'Done.', reason: undefined });
      }
    });

    test('one that is cancelled ends it, and so does the sweeper', async () => {
      const [cancelled, terminated] = [await holding(), await holding()];
      for (const { resource } of [cancelled, terminated]) await resource.close('done');
      await cancelled.resource.close('cancelled');
      await expect(cancelled.start()).rejects.toMatchObject({ code: 'resource_closed' });
      await world.workflow(terminated.holder).terminate();
      await world.sweep();
      expect([(await cancelled.holder.result()).status, (await terminated.holder.result()).status]).toEqual([
        'aborted',
        'orphaned',
      ]);
    });
  });
});
