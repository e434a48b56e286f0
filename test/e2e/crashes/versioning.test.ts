import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test, vi } from 'vitest';
import { operatorOf } from '../../fixtures/operator.js';
import { callsThenEchoes, eventOf, startWorld } from '../../support/world.js';
import { named, toolThat } from '../teams/script.js';

/** Leaves two runs waiting on version 1, and makes version 2 the current one and the only one with a worker. */
async function deployOver(defaultVersioningBehavior, onTestFinished) {
  const world = await startWorld({ respond: callsThenEchoes('pay'), onTestFinished });
  const { namespace, taskQueue: deploymentName } = world.options;
  const agents = [
    named('a', world.server.model(), { tools: { pay: toolThat(() => 'paid', { needsApproval: true }) } }),
  ];
  const startWorker = (buildId) => {
    const version = { deploymentName, buildId };
    const workerDeploymentOptions = { useWorkerVersioning: true, version, defaultVersioningBehavior };
    return world.startWorker({ agents, temporal: { workerDeploymentOptions, debugMode: true } });
  };
  // Temporal refuses this until the version's workers have polled.
  // Not `expect.poll`, which throws once the other concurrent test has ended.
  const makeCurrent = (buildId) =>
    vi.waitFor(
      () => world.temporal.workflowService.setWorkerDeploymentCurrentVersion({ namespace, deploymentName, buildId }),
      { timeout: 30_000, interval: 200 },
    );
  const start = () => world.reins.start({ agent: 'a', input: 'Go.' });

  const first = await startWorker('1');
  await makeCurrent('1');
  const [approved, aborted] = [await start(), await start()];
  for (const run of [approved, aborted]) await eventOf(run, 'approval_requested');
  for (const run of [approved, aborted]) await operatorOf(world).untilIdle(run);
  await first.shutdown();
  await startWorker('2');
  await makeCurrent('2');
  await approved.approve('a1');
  await aborted.abort();
  const read = (how) => Promise.all([approved, aborted].map(async (run) => (await run[how]()).status));
  return { start, startWorker, statuses: () => read('status'), results: () => read('result') };
}

test.concurrent('under PINNED, a run goes on or finishes aborting only with a worker of its version', async ({
  onTestFinished,
}) => {
  const { start, startWorker, statuses, results } = await deployOver('PINNED', onTestFinished);
  await eventOf(await start(), 'approval_requested');
  await sleep(1000);
  expect(await statuses()).toEqual(['running', 'stopping']);
  await startWorker('1');
  expect(await results()).toEqual(['completed', 'aborted']);
});

test.concurrent('under AUTO_UPGRADE, it moves to the current version', async ({ onTestFinished }) => {
  const { results } = await deployOver('AUTO_UPGRADE', onTestFinished);
  expect(await results()).toEqual(['completed', 'aborted']);
});
