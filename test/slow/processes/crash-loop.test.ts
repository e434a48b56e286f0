import { expect, test } from 'vitest';
import { startWorkerProcess } from '../../support/worker-process.js';
import { startWorld } from '../../support/world.js';

const FIXTURE = new URL('../../fixtures/poison-agents.ts', import.meta.url);

test('a run that kills its workers fails crash_loop after five, and its neighbour completes', async () => {
  const world = await startWorld();
  const runs = await Promise.all(['poison', 'neighbour'].map((agent) => world.reins.start({ agent, input: 'Go.' })));
  const results = Promise.all(runs.map((run) => run.result()));
  let deaths = 0;
  for (; deaths <= 5; deaths++) {
    const worker = await startWorkerProcess(world, FIXTURE);
    worker.open('kill');
    if (await Promise.race([results, worker.exited.then(() => undefined)])) break;
  }
  expect(deaths).toBeLessThanOrEqual(5);
  expect(await results).toMatchObject([{ status: 'failed', error: { code: 'crash_loop' } }, { status: 'completed' }]);
});
