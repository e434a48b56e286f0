import { expect, test } from 'vitest';
import { startWorkerProcess } from '../../support/worker-process.js';
import { callsThenEchoes, startWorld } from '../../support/world.js';

const FIXTURE = new URL('../../fixtures/poison-agents.ts', import.meta.url);

/** Starts one worker after another until `results` settles, and returns how many died. */
async function countDeaths(world, results, most) {
  let deaths = 0;
  for (; deaths <= most; deaths++) {
    const worker = await startWorkerProcess(world, FIXTURE);
    worker.open('kill');
    if (await Promise.race([results, worker.exited.then(() => undefined)])) break;
  }
  return deaths;
}

test('a job whose poll and cancel kill their workers fails its run, which says that the job may be running', async () => {
  const world = await startWorld({ respond: callsThenEchoes('watch') });
  const result = (await world.reins.start({ agent: 'watcher', input: 'Go.' })).result();
  expect(await countDeaths(world, result, 10)).toBeLessThanOrEqual(10);
  expect(await result).toMatchObject({ error: { code: 'crash_loop' }, warnings: [{ code: 'possible_orphan' }] });
});

test('a tool that kills its worker, and that the model keeps calling anew, fails its run after five', async () => {
  const world = await startWorld({ respond: () => ({ calls: [{ name: 'crash' }] }) });
  const result = (await world.reins.start({ agent: 'caller', input: 'Go.' })).result();
  expect(await countDeaths(world, result, 5)).toBeLessThanOrEqual(5);
  expect(await result).toMatchObject({ error: { code: 'crash_loop' } });
});

test('a run that kills its workers fails crash_loop after five, and its neighbour completes', async () => {
  const world = await startWorld();
  const runs = await Promise.all(['poison', 'neighbour'].map((agent) => world.reins.start({ agent, input: 'Go.' })));
  const results = Promise.all(runs.map((run) => run.result()));
  expect(await countDeaths(world, results, 5)).toBeLessThanOrEqual(5);
  expect(await results).toMatchObject([{ status: 'failed', error: { code: 'crash_loop' } }, { status: 'completed' }]);
});
