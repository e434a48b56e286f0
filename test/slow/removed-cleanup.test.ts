import { expect, test } from 'vitest';
import { defineAgent } from '../../src/index.js';
import { startGatedWorld } from '../fixtures/gated-world.js';

test('with every slot taken, a run whose cleanup a deploy has removed still settles', async () => {
  const world = await startGatedWorld({ timing: { deployGrace: '20s' } });
  const run = await world.parked('rent pay', { locks: ['order'] });
  await world.untilIdle(run);
  await world.workers[0].shutdown();
  const agents = [defineAgent({ ...world.agents[0].spec, cleanups: {} })];
  await world.startWorker({ agents, temporal: { maxConcurrentActivityTaskExecutions: 2 } });
  const busy = [await world.start('holdInline'), await world.start('holdInline')];
  await Promise.all(busy.map(({ tool }) => tool.reached));

  await run.abort();
  expect(await run.result()).toMatchObject({ status: 'aborted', warnings: [{ code: 'cleanup_failed' }] });
  expect((await world.reins.resource('order').status()).holder).toBeUndefined();
  for (const { tool } of busy) tool.open();
  await Promise.all(busy.map((it) => it.result()));
}, 150_000);
