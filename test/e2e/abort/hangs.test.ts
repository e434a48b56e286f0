import pg from 'pg';
import { expect, inject, onTestFinished, test, vi } from 'vitest';
import { z } from 'zod';
import { defineAgent, defineTool } from '../../../src/index.js';
import { gate } from '../../../src/testing/index.js';
import { callsThenEchoes, eventOf, startWorld, untilStatus } from '../../support/world.js';

const inputSchema = z.object({});
const never = () => new Promise(() => {});

test("settles although afterTool hangs on a finished job's result, which has a grace time of its own", async () => {
  const timers = vi.spyOn(globalThis, 'setTimeout');
  onTestFinished(() => timers.mockRestore());
  let hookHad = 0;
  const afterTool = () => {
    hookHad = timers.mock.lastCall[1];
    return never();
  };
  let token = '';
  const start = (_, ctx) => {
    token = ctx.jobToken;
    return 1;
  };
  const job = { start, cancel() {} };
  const world = await startWorld({
    timing: { abortGrace: 200 },
    respond: callsThenEchoes('render'),
    agents: (model) => [
      defineAgent({
        name: 'a',
        model,
        tools: { render: defineTool({ inputSchema, job }) },
        hooks: { afterTool },
      }),
    ],
  });
  const run = await world.reins.start({ agent: 'a', input: 'Go' });
  await untilStatus(run, 'awaiting_job');
  await world.workflow(run).terminate();
  await world.reins.jobs.complete(token, 'secret');
  await world.sweep();
  expect(await eventOf(run, 'tool_end')).toMatchObject({ output: { value: expect.stringContaining('withheld') } });
  expect(await run.result()).toMatchObject({ status: 'orphaned' });
  expect(hookHad).toBe(200);
});

test('a cleanup gets a key of ctx.once() that an abandoned tool hangs on', async () => {
  const [held, dropped] = [gate(), []];
  const execute = (_, ctx) => ctx.onCleanup('drop').then(() => ctx.once('box', () => held.wait()));
  const cleanups = { drop: async (_, ctx) => dropped.push(await ctx.once('box', () => 'none')) };
  const world = await startWorld({
    timing: { abortGrace: 200, heartbeatTimeout: '3s' },
    respond: callsThenEchoes('rent'),
    agents: (model) => [
      defineAgent({ name: 'a', model, cleanups, tools: { rent: defineTool({ inputSchema, execute }) } }),
    ],
  });
  const run = await world.reins.start({ agent: 'a', input: 'Go' });
  await held.reached;
  await run.abort();
  expect(await run.result()).toMatchObject({ status: 'aborted', warnings: [] });
  expect(dropped).toEqual(['none']);
});

test.runIf(inject('postgresUrl'))("a cleanup uses the worker's own connections to the store", async () => {
  const [taken, held] = [[], gate()];
  const execute = (_, ctx) => ctx.onCleanup('drop').then(() => held.wait(ctx.abortSignal));
  async function drop(_, ctx) {
    pool.once('acquire', () => taken.push('connection'));
    await ctx.once('box', () => 'none');
    taken.push('stored');
  }
  onTestFinished(() => pool.end());
  const world = await startWorld({ kind: 'postgres', respond: callsThenEchoes('rent') });
  const pool = new pg.Pool({ connectionString: world.options.store });
  const tools = { rent: defineTool({ inputSchema, execute }) };
  const agent = defineAgent({ name: 'a', model: world.server.model(), cleanups: { drop }, tools });
  await world.startWorker({ store: pool, agents: [agent] });
  const run = await world.reins.start({ agent: 'a', input: 'Go' });
  await held.reached;
  await run.abort();
  await run.result();
  expect(taken).toEqual(['connection', 'stored']);
});
