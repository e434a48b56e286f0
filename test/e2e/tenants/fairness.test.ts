import { expect, inject, onTestFinished, test } from 'vitest';
import { startDevServer } from '../../../src/testing/index.js';
import { fakeProgram } from '../../support/fake-program.js';
import { tempFolder } from '../../support/temp.js';
import { startWorld } from '../../support/world.js';
import { named } from '../teams/script.js';
import { expectCompleted } from './support.js';

/** Temporal's `TASK_QUEUE_TYPE_ACTIVITY`. */
const ACTIVITIES = 2;

test("with matching.enableFairness, a quiet tenant and an urgent run pass a backlog in Temporal's task queue", async () => {
  // Temporal keeps the order within each partition of a queue.
  const settings = ['enableFairness=true', 'numTaskqueueReadPartitions=1', 'numTaskqueueWritePartitions=1'];
  const flags = settings.map((setting) => `--dynamic-config-value=matching.${setting}`).join(' ');
  const cli = fakeProgram(tempFolder(), 'temporal', `exec '${inject('temporalCli')}' "$@" ${flags}`);
  const server = await startDevServer({ cli });
  onTestFinished(() => server.stop());
  // This worker takes no activities, so that the runs' first requests pile up in the queue.
  const world = await startWorld({
    address: server.address,
    agents: (model) => [named('a', model)],
    temporal: { enableNonLocalActivities: false },
  });
  const runs = [];
  for (const [tenant, input, priority] of [
    ...Array(12).fill(['noisy', 'backlog']),
    ['quiet', 'quiet'],
    ['noisy', 'urgent', 1],
  ]) {
    const run = await world.reins.as({ tenant }).start({ agent: 'a', input, priority });
    await expect.poll(async () => (await world.workflow(run).describe()).raw.pendingActivities).toHaveLength(1);
    runs.push(run);
  }
  // An activity is pending a little before its task is in the queue.
  const { namespace, taskQueue: name } = world.options;
  const asked = { namespace, taskQueue: { name }, taskQueueType: ACTIVITIES, reportStats: true };
  const backlog = async () => (await world.temporal.workflowService.describeTaskQueue(asked)).stats;
  await expect.poll(async () => Number((await backlog()).approximateBacklogCount)).toBeGreaterThanOrEqual(runs.length);
  await world.startWorker({ temporal: { maxConcurrentActivityTaskExecutions: 1, debugMode: true } });
  await expectCompleted(...runs);
  const served = world.server.requests.map(({ lastUser }) => lastUser);
  expect(served.slice(0, 7)).toEqual(expect.arrayContaining(['quiet', 'urgent']));
});
