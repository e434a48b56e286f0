import { beforeAll, expect, test } from 'vitest';
import { startGatedWorld, unique } from '../../fixtures/gated-world.js';
import { untilStatus } from '../../support/world.js';

let world: Awaited<ReturnType<typeof startGatedWorld>>;
beforeAll(async () => {
  world = await startGatedWorld({ shared: true, temporal: { maxConcurrentActivityTaskExecutions: 2 } });
});

const stops = {
  'an abort': [(run) => run.abort(), 'aborted'],
  'a cancel request': [(run) => world.workflow(run).cancel(), 'aborted'],
  'a terminate and a sweep': [(run) => world.workflow(run).terminate().then(world.sweep), 'orphaned'],
};

test.each(Object.keys(stops))('with every slot taken, %s cleans up, cancels the job and unlocks', async (how) => {
  const [stop, status] = stops[how];
  const key = unique();
  const run = await world.start('rent render', { locks: [key] });
  await untilStatus(run, 'awaiting_job');
  await world.untilIdle(run);
  const busy = [await world.start('holdInline'), await world.start('holdInline')];
  await Promise.all(busy.map(({ tool }) => tool.reached));
  const waiting = await world.start('note');

  await stop(run);
  expect((await run.result()).status).toBe(status);
  expect(run.log).toEqual(['cancel', `giveBack ${status}`]);
  expect((await world.reins.resource(key).status()).holder).toBeUndefined();

  // The slots were full all along.
  expect(waiting.log).toEqual([]);
  await waiting.abort();
  expect((await waiting.result()).status).toBe('aborted');
  for (const { tool } of busy) tool.open();
  await Promise.all(busy.map((it) => it.result()));
});
