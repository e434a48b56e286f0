import { Context } from '@temporalio/activity';
import { tsToMs } from '@temporalio/common';
import { describe, expect, test, vi } from 'vitest';
import { z } from 'zod';
import { defineAgent, defineTool } from '../../../src/index.js';
import { gate, scriptedModel } from '../../../src/testing/index.js';
import { storeKindsOfPass } from '../../support/stores.js';
import { callsThenEchoes, eventsOf, expectWellFormed, startWorld } from '../../support/world.js';

const inputSchema = z.object({});

/** A worker that learns of nothing unless it asks the store: no heartbeat and no poll comes in time. */
const DEAF = { listen: false, pollInterval: '1h', timing: { heartbeatTimeout: '1h' } };

/** Worker options that await `after(info)` between the end of each step and its report to Temporal. */
function afterEachStep(after) {
  const intercept = ({ info }) => ({
    inbound: { execute: (input, next) => next(input).finally(() => info.activityType === 'reinsStep' && after(info)) },
  });
  return { temporal: { interceptors: { activity: [intercept] } } };
}

async function replaceStep(world, run) {
  const [{ activityId }] = (await world.workflow(run).describe()).raw.pendingActivities;
  await world.temporal.activity.fail({ workflowId: run.id, activityId }, new Error('Taken for lost.'));
}

describe.each(storeKindsOfPass)('on %s', (kind) => {
  test.each([
    ['text', { text: 'Stale' }],
    ['a call', { calls: [{ name: 'pay' }] }],
  ])('a step that was replaced cannot store %s, though its turn is still open', async (_, staleAnswer) => {
    const [stale, fresh, staleStepEnded] = [gate(), gate(), gate()];
    const model = scriptedModel([() => stale.wait().then(() => staleAnswer), () => fresh.wait().then(() => 'Fresh')]);
    const execute = vi.fn();
    const agents = [defineAgent({ name: 'clerk', model, tools: { pay: defineTool({ inputSchema, execute }) } })];
    const world = await startWorld({ kind });
    await world.startWorker({ agents, ...DEAF, ...afterEachStep(() => staleStepEnded.open()) });
    const run = await world.reins.start({ agent: 'clerk', input: 'Hello' });
    await stale.reached;
    const [{ scheduledTime }] = (await world.workflow(run).describe()).raw.pendingActivities;
    expect((await world.store.findRun(run.id)).epoch).toBe(tsToMs(scheduledTime));
    await replaceStep(world, run);
    await fresh.reached;

    const before = await run.status();
    stale.open();
    await staleStepEnded.wait();
    const after = await run.status();
    fresh.open();
    expect(after).toEqual(before);
    const result = await run.result();
    expect(result).toMatchObject({ status: 'completed', text: 'Fresh', turns: 1 });
    expect(JSON.stringify([await eventsOf(run), await world.reins.thread(result.thread).messages()])).not.toMatch(
      /Stale|"pay"/,
    );
    expect(execute).not.toHaveBeenCalled();
  });

  // The call has been looked at and found free to run. Only its claim is left to notice the abort.
  test.each(['tool', 'inline', 'job', 'child'])(
    'an abort just before its claim keeps a call from starting (%s)',
    async (name) => {
      const held = gate();
      const effect = vi.fn(() => 'started');
      const helper = defineAgent({ name: 'helper', model: scriptedModel([effect]) });
      const tools = {
        tool: defineTool({ inputSchema, needsApproval: true, execute: effect }),
        inline: defineTool({
          inputSchema: inputSchema.refine(() => held.wait().then(() => true)),
          inline: true,
          execute: effect,
        }),
        job: defineTool({ inputSchema, needsApproval: true, job: { start: effect, cancel() {} } }),
        child: helper.asTool({ needsApproval: true }),
      };
      const model = scriptedModel([{ calls: [{ name, input: { input: 'Help.' } }] }]);
      const hooks = { beforeRun: ({ resumed }) => (resumed ? held.wait() : undefined) };
      const agents = [defineAgent({ name: 'clerk', model, tools: { [name]: tools[name] }, hooks })];
      const world = await startWorld({ kind });
      await world.startWorker({ agents, ...DEAF });
      const run = await world.reins.start({ agent: 'clerk', input: 'Hello' });
      for await (const { type } of run.events()) {
        if (type === 'tool_start' && name === 'inline') break;
        if (type === 'approval_requested' && (await run.approve('a1'))) break;
      }
      await held.reached;
      await run.abort();
      held.open();

      expect(await run.result()).toMatchObject({ status: 'aborted', warnings: [] });
      expect(effect).not.toHaveBeenCalled();
      const events = await eventsOf(run, { children: true });
      expectWellFormed(events);
      expect(events.filter(({ type, runId }) => type === 'job_start' || runId !== run.id)).toEqual([]);
      expect(events.filter(({ type }) => type === 'tool_end')).toMatchObject([{ outcome: 'cancelled' }]);
    },
  );
});

test("a step's late report does not put the workflow back to waiting for an approval that was given", async () => {
  const report = gate();
  const model = scriptedModel([{ calls: [{ name: 'pay' }] }, 'Paid.']);
  const pay = defineTool({ inputSchema, needsApproval: true, execute: () => 'paid' });
  const agents = [defineAgent({ name: 'clerk', model, tools: { pay } })];
  const world = await startWorld({ agents: () => agents, ...afterEachStep(() => report.wait()) });
  const run = await world.reins.start({ agent: 'clerk', input: 'Hello' });
  await report.reached;
  await run.approve('a1');
  const { cursor } = await run.status();
  await expect.poll(() => world.workflow(run).query('status')).toMatchObject({ cursor, approvals: [] });

  report.open();
  await expect.poll(() => run.status()).toMatchObject({ status: 'completed' });
});

describe('a step that is replaced among inline calls', () => {
  test('cannot fail the run over a call that it had yet to claim', async () => {
    const [stale, fresh, staleStepEnded] = [gate(), gate(), gate()];
    let vetted = 0;
    async function activeTools() {
      if (vetted === 2 && stale.arrivals === 0) await stale.wait().then(() => Promise.reject(new Error('Too late.')));
      if (vetted === 2) await fresh.wait();
      return ['pay'];
    }
    const execute = vi.fn();
    const tools = { pay: defineTool({ inputSchema, inline: true, execute }) };
    const more = { tools, activeTools, toolExecution: 'sequential', hooks: { beforeTool: () => void vetted++ } };
    const world = await startWorld({ respond: callsThenEchoes('pay', 'pay') });
    const agents = [defineAgent({ name: 'clerk', model: world.server.model(), ...more })];
    await world.startWorker({
      agents,
      ...DEAF,
      ...afterEachStep(({ attempt }) => vetted === 2 && attempt === 1 && staleStepEnded.open()),
    });
    const run = await world.reins.start({ agent: 'clerk', input: 'Hello' });
    await stale.reached;
    await replaceStep(world, run);
    await fresh.reached;
    stale.open();
    await staleStepEnded.wait();
    fresh.open();
    expect(await run.result()).toMatchObject({ status: 'completed' });
    expect(execute).toHaveBeenCalledTimes(2);
  });

  // Crashes are counted by activity, so a call that moved to another would get more of them.
  test('is followed by an attempt that goes on with them itself', async () => {
    const [stale, ranIn] = [gate(), []];
    const model = scriptedModel([{ calls: [{ name: 'first' }, { name: 'second' }] }, 'Done.']);
    function execute() {
      const { activityType, attempt } = Context.current().info;
      ranIn.push(`${activityType} ${attempt}`);
    }
    const heldOnce = inputSchema.refine(async () => {
      if (ranIn.length === 1 && stale.arrivals === 0) await stale.wait();
      return true;
    });
    const tools = {
      first: defineTool({ inputSchema, inline: true, execute }),
      second: defineTool({ inputSchema: heldOnce, inline: true, execute }),
    };
    const world = await startWorld();
    await world.startWorker({
      agents: [defineAgent({ name: 'clerk', model, tools, toolExecution: 'sequential' })],
      ...DEAF,
    });
    const run = await world.reins.start({ agent: 'clerk', input: 'Hello' });
    await stale.reached;
    await replaceStep(world, run);
    await run.result();
    stale.open();
    expect(ranIn).toEqual(['reinsStep 1', 'reinsStep 2']);
  });
});
