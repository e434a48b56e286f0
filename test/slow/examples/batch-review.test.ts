import { NativeConnection } from '@temporalio/worker';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { reviewWorker } from '../../../examples/batch-review/worker.js';
import { gate } from '../../../src/testing/index.js';
import { sourceAliases } from '../../support/aliases.js';
import { startWorld } from '../../support/world.js';

let world: Awaited<ReturnType<typeof startWorld>>;
let stop: () => Promise<void>;
beforeAll(async () => {
  world = await startWorld({ shared: true });
  const { address, taskQueue, store } = world.options;
  const connection = await NativeConnection.connect({ address });
  const webpackConfigHook = (config) => {
    for (const [name, path] of sourceAliases) config.resolve.alias[`${name}$`] = path;
    return config;
  };
  const options = { connection, taskQueue, bundlerOptions: { webpackConfigHook } };
  const worker = await reviewWorker(world.server.model(), options, { store, sweepInterval: false });
  const running = worker.run();
  stop = () => worker.shutdown() ?? running.then(() => connection.close());
});
afterAll(() => stop());

const verdictOn = (listing) => ({ allowed: listing !== 'knife', reason: `It is a ${listing}.` });
const answer = ({ lastUser }) => ({ text: JSON.stringify(verdictOn(lastUser)), usage: { input: 90, output: 10 } });
const review = (batch) =>
  world.temporal.workflow.start('reviewListings', {
    taskQueue: world.options.taskQueue,
    workflowId: crypto.randomUUID(),
    args: [{ concurrency: 2, tokens: 100_000, ...batch }],
  });
const running = async () => (await world.reins.runs.list({ status: 'running' })).items;

function holdModel() {
  const held = gate();
  world.server.respond = (request) => held.wait().then(() => answer(request));
  return { open: held.open, until: (count) => expect.poll(() => held.arrivals).toBe(count) };
}

test('a workflow reviews every item through child runs, and no more at once than it allows', async () => {
  const model = holdModel();
  const listings = ['teapot', 'knife', 'bicycle', 'lamp', 'chair'];
  const parent = await review({ listings });
  await model.until(2);
  expect((await parent.describe()).raw.pendingChildren).toHaveLength(2);
  model.open();
  expect(await parent.result()).toEqual(listings.map(verdictOn));
});

test('the runs of a batch draw on one budget, and a failed run resolves like any other', async () => {
  world.server.respond = answer;
  const parent = await review({ listings: ['a', 'b', 'c', 'd'], concurrency: 1, tokens: 150 });
  const unpaid = { notReviewed: 'budget_exceeded' };
  expect(await parent.result()).toEqual([verdictOn('a'), verdictOn('b'), unpaid, unpaid]);
});

test.each([
  ['cancelling', (parent) => parent.cancel()],
  ['terminating', (parent) => parent.terminate()],
])('%s the workflow aborts its runs', async (_, end) => {
  const model = holdModel();
  const parent = await review({ listings: ['a', 'b', 'c'] });
  await model.until(2);
  const children = await running();
  await end(parent);
  await expect(parent.result()).rejects.toThrow();
  const results = await Promise.all(children.map(({ id }) => world.reins.run(id).result()));
  expect(results.map(({ status }) => status)).toEqual(['aborted', 'aborted']);
});

test('a run that is aborted or terminated resolves with that outcome, without waiting for the sweeper', async () => {
  const model = holdModel();
  const parent = await review({ listings: ['a', 'b'] });
  await model.until(2);
  const [first, second] = await running();
  await Promise.all([world.reins.run(first.id).abort(), world.workflow(second).terminate()]);
  expect((await parent.result()).map(({ notReviewed }) => notReviewed).sort()).toEqual(['aborted', 'orphaned']);
});
