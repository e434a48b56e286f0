import { expect, test } from 'vitest';
import { z } from 'zod';
import { defineAgent, defineTool } from '../../../src/index.js';
import { gate } from '../../../src/testing/index.js';
import { callsThenEchoes, eventOf, startWorld, untilStatus } from '../../support/world.js';

const inputSchema = z.object({});
const never = () => new Promise(() => {});

test("settles although afterTool hangs on a finished job's result", async () => {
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
        hooks: { afterTool: never },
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
