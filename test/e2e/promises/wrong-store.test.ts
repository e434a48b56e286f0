import { Connection } from '@temporalio/client';
import { MockActivityEnvironment } from '@temporalio/testing';
import { expect, onTestFinished, test } from 'vitest';
import { workersOnOtherStores } from '../../../src/temporal/pollers.js';
import { ReinsPlugin } from '../../../src/worker/index.js';
import { cli, flagsOf } from '../../cli/harness.js';
import { freshStore } from '../../support/stores.js';
import { callsThenEchoes, eventOf, logs, startWorld } from '../../support/world.js';
import { named, toolThat } from '../teams/script.js';

const timing = { deployGrace: '1m' };

async function startPayments() {
  const ended = [];
  const tools = { pay: toolThat(() => 'paid', { needsApproval: true }) };
  const hooks = { onRunEnd: ({ id }) => void ended.push(id) };
  const agents = (model) => [named('agent', model, { tools, hooks })];
  const world = await startWorld({ agents, respond: callsThenEchoes('pay'), timing, rolloverEvents: 1 });
  const start = async () => world.reins.start({ agent: 'agent', input: 'Go.' });
  return { ...world, ended, start };
}

/** Until an activity of the workflow has been passed on. */
const untilPassedOn = (world, id) =>
  expect
    .poll(async () => (await world.workflow(id).describe()).raw.pendingActivities[0]?.lastFailure?.message)
    .toMatch(/store/);

test('a worker on another store says so, and leaves every run to the right one, however it was started', async () => {
  const world = await startPayments();
  const { taskQueue } = world.options;
  const live = await world.start();
  await eventOf(live, 'approval_requested');
  await expect.poll(() => workersOnOtherStores(world.temporal, taskQueue, '')).toHaveLength(1);

  const wrong = await world.startWorker({ store: await freshStore('sqlite') });
  await expect
    .poll(() => logs.some(({ message }) => message.includes(`others on task queue "${taskQueue}"`)))
    .toBe(true);

  await expect
    .poll(async () => (await cli(['doctor', ...flagsOf(world)])).stdout)
    .toMatch(/failed +workers +Not all workers use this store: \S+ on store /);

  // For a while it is the only one, as when the right ones are busy or restarting.
  await world.workers[0].shutdown();
  await live.approve('a1');
  const fresh = await world.start();
  const byHand = world.reins.run(`by-hand-${taskQueue}`);
  const args = [{ agent: 'agent', input: 'Go.' }];
  await world.temporal.workflow.start('agentRun', { taskQueue, workflowId: byHand.id, args });
  const runs = [live, fresh, byHand];
  for (const { id } of runs) await untilPassedOn(world, id);

  await world.startWorker();
  for (const run of [fresh, byHand]) await run.approve((await eventOf(run, 'approval_requested')).approval.id);
  for (const run of runs) expect(await run.result()).toMatchObject({ status: 'completed', text: 'paid' });
  await expect.poll(() => new Set(world.ended).size).toBe(3);
  expect(wrong.temporal.getState()).toBe('RUNNING');
});

test('no work of a run in another store is done here, and after a day its workflow is told that the run is lost', async () => {
  const world = await startWorld();
  const agents = [named('agent', world.server.model())];
  const connection = Connection.lazy({ address: world.options.address });
  const plugin = new ReinsPlugin({ ...world.options, agents, sweepInterval: false });
  const { activities } = await plugin.configureWorker({ taskQueue: world.options.taskQueue, connection });
  onTestFinished(() => plugin.close().then(() => connection.close()));
  const offer = (activityType, hours, ...args) =>
    new MockActivityEnvironment({ activityType, attempt: 2000, scheduledTimestampMs: Date.now() - hours * 3_600_000 })
      .run(activities[activityType], ...args, { store: 'another' })
      .catch((error) => error);

  const passedOn = { type: 'PassedOn', nonRetryable: false };
  expect(await offer('reinsStep', 23)).toMatchObject(passedOn);
  expect(await offer('reinsDeliver', 0, { runId: 'run', agent: 'agent', hook: 'onRunEnd' })).toMatchObject(passedOn);
  expect(await offer('reinsSettleOrphan', 0, 'run')).toMatchObject(passedOn);
  expect(await offer('reinsPoll', 25, 'step')).toMatchObject(passedOn);
  expect(await offer('reinsStep', 25)).toMatchObject({ type: 'run_not_found', nonRetryable: true });
});
