import { fileURLToPath } from 'node:url';
import { bundleWorkflowCode, DefaultLogger, NativeConnection } from '@temporalio/worker';
import { expect, onTestFinished, test } from 'vitest';
import { z } from 'zod';
import { ReinsPlugin } from '../../../src/worker/index.js';
import { startGatedWorld, unique } from '../../fixtures/gated-world.js';
import { startWorld, untilStatus } from '../../support/world.js';
import { named } from '../teams/script.js';
import { newKey, rawHistoryOf } from '../tenants/support.js';

const workflowsPath = fileURLToPath(new URL('../../fixtures/own-workflows.ts', import.meta.url));
const temporal = { workflowBundle: await bundleWorkflowCode({ workflowsPath, logger: new DefaultLogger('ERROR') }) };
const world = await startGatedWorld({ shared: true, temporal, previews: false });

const start = (type, args, on = world) =>
  on.temporal.workflow.start(type, { taskQueue: on.options.taskQueue, workflowId: unique(), args });
const delegate = async (options, on) =>
  (await start('delegate', [{ agent: 'desk', input: 'hello', ...options }], on)).result();

test('runAgent() takes an id, once, and a tenant', async () => {
  const id = unique();
  expect(await delegate({ id, tenant: 'acme' })).toMatchObject({ id, status: 'completed' });
  expect((await world.reins.as({ tenant: 'acme' }).run(id).result()).text).toBe('Hello.');
  await expect(delegate({ id, tenant: 'acme' })).rejects.toMatchObject({
    cause: { message: expect.stringMatching(/already/) },
  });
});

test('it takes no idempotency key', async () => {
  expect((await delegate({ idempotencyKey: 'k' })).error).toMatchObject({ code: 'invalid_input' });
});

test("the request and the result are in the caller's history, even without previews", async () => {
  const caller = await start('leave', [{ agent: 'desk', input: 'note', context: 'CANARY_request' }]);
  await expect.poll(() => rawHistoryOf(world, caller.workflowId)).toMatch(/CANARY_request.*"text":"noted"/s);
  await caller.terminate();
});

test('cancelling its scope aborts the run, and throws once that has cleaned up', async () => {
  const [id, context] = [unique(), unique()];
  const { cleanup } = world.caseOf(context);
  const caller = await start('leave', [{ id, agent: 'desk', input: 'rentSlowly hold', context }, 'cancel']);
  await world.caseOf(context).tool.reached;
  await caller.signal('leave');
  await cleanup.reached;
  expect((await caller.describe()).status.name).toBe('RUNNING');
  cleanup.open();
  expect(await caller.result()).toBe('cancelled');
  expect((await world.reins.run(id).status()).status).toBe('aborted');
});

test('a caller that continues as new aborts the run', async () => {
  const [id, context] = [unique(), unique()];
  const caller = await start('leave', [{ id, agent: 'desk', input: 'hold', context }, 'continue']);
  await world.caseOf(context).tool.reached;
  await caller.signal('leave');
  await untilStatus(world.reins.run(id), 'aborted');
});

test('from another task queue, a result over 1.5 MB comes clipped and without its output, and a client has all', async () => {
  const agents = (model) => [named('desk', model, { output: z.object({ text: z.string() }) })];
  const respond = ({ lastUser }) => JSON.stringify({ text: 'x'.repeat(Number(lastUser)) });
  const other = await startWorld({ agents, respond });
  // The result has the answer twice: as its text, and as its output.
  const ofSize = (bytes) => delegate({ input: `${bytes / 2}`, taskQueue: other.options.taskQueue });
  expect((await ofSize(1_400_000)).output.text).toHaveLength(700_000);
  const { id, text, output } = await ofSize(1_600_000);
  expect([text.length, output]).toEqual([100_000, undefined]);
  expect((await other.reins.run(id).result()).output.text).toHaveLength(800_000);
});

test('with encryption it fails once the run has ended, unless there is a codec, which still sees no failure', async () => {
  const options = { temporal, encryptionKeys: newKey(), agents: (model) => [named('desk', model)] };
  const bare = await startWorld({ ...options, respond: () => 'CANARY_answer' });
  const caller = await start('delegate', [{ id: unique(), agent: 'desk', input: 'Go.' }], bare);
  await expect(caller.result()).rejects.toMatchObject({
    cause: { cause: { message: expect.stringMatching(/ended as completed.*codec/) } },
  });
  expect(await rawHistoryOf(bare, caller.workflowId)).not.toContain('CANARY_answer');

  const payloadCodecs = [{ encode: async (payloads) => payloads, decode: async (payloads) => payloads }];
  const respond = () => ({ status: 401, body: { error: { message: 'CANARY_provider' } } });
  const coded = await startWorld({ ...options, respond, dataConverter: { payloadCodecs } });
  const { id, error } = await delegate({}, coded);
  expect(error.message).toContain('CANARY_provider');
  await expect(coded.workflow(id).result()).rejects.toMatchObject({
    cause: { message: expect.not.stringContaining('CANARY') },
  });
});

test("the plugin sets a worker's timeouts and polling, unless they are set", async () => {
  const connection = await NativeConnection.connect({ address: world.options.address });
  onTestFinished(() => connection.close());
  const configured = async (given) => {
    const plugin = new ReinsPlugin({ ...world.options, agents: world.agents, sweepInterval: false });
    return plugin.configureWorker({ taskQueue: unique(), connection, ...given }).finally(() => plugin.close());
  };
  const polling = expect.objectContaining({ type: 'autoscaling' });
  const defaults = {
    shutdownGraceTime: 25_000,
    stickyQueueScheduleToStartTimeout: 3000,
    maxHeartbeatThrottleInterval: 2500,
    activityTaskPollerBehavior: polling,
    workflowTaskPollerBehavior: polling,
  };
  expect(await configured({})).toMatchObject(defaults);
  const own = Object.fromEntries(Object.keys(defaults).map((name) => [name, 7]));
  expect(await configured(own)).toMatchObject(own);
});

test('settling goes to the control queue, through the activity interceptors', async () => {
  const queues = new Map();
  const noting = ({ info }) => queues.set(info.activityType, info.taskQueue) && {};
  const own = await startGatedWorld({ temporal: { interceptors: { activity: [noting] } } });
  await (await own.start('rent')).result();
  expect(queues.get('reinsSettle')).toBe(`reins-control-${own.options.taskQueue}`);
});
