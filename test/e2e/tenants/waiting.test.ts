import { expect, onTestFinished, test } from 'vitest';
import { connect } from '../../../src/client/index.js';
import { gate } from '../../../src/testing/index.js';
import { operatorOf } from '../../fixtures/operator.js';
import { callsThenEchoes, eventOf, startWorld, untilStatus } from '../../support/world.js';
import { byAgent, named, task, toolThat } from '../teams/script.js';
import { expectCompleted, ticketsIn, untilWaiting } from './support.js';

// Each tenant has limits of its own, so the tests can share a world.
const hourly = (terms) => ({ rateLimit: { ...terms, window: '1h', per: 'tenant' } });
const ONE = { concurrency: { limit: 1, per: 'tenant' } };
const prepared = [];
const response = { content: [{ type: 'text', text: 'Later.' }], calls: [], text: 'Later.', finishReason: 'stop' };
const deferred = {
  submit: () => 1,
  poll: () => ({
    state: 'done',
    response: { ...response, usage: { inputTokens: 1, outputTokens: 1, totalTokens: 2 } },
  }),
  cancel() {},
};
const stuck = gate();
const hang = toolThat(() => stuck.wait(), { ...ONE, timeout: 100 });
const inner = [];
const nest = toolThat(async (_, { tenant }) => {
  inner.push(await world.reins.as({ tenant }).start({ agent: 'nesting', input: 'Inner.' }));
  return (await inner[0].result()).status;
});
const world = await startWorld({ shared: true });
const { model } = world.server;
const single = named('single', model(), { ...ONE, tools: { pay: toolThat(() => 'paid', { needsApproval: true }) } });
const metered = named('metered', model(), hourly({ requests: 1 }));
await world.startWorker({
  agents: [
    single,
    metered,
    named('plain', model(), { tools: { metered: metered.asTool() } }),
    named('hanging', model(), { tools: { hang } }),
    named('nesting', model(), { ...ONE, tools: { nest } }),
    named('falling', model(), { ...hourly({ requests: 4 }), fallbacks: [model('spare')] }),
    named('spared', model('busy'), { fallbacks: [model('spare')] }),
    named('batch', model(), { ...hourly({ tokens: 1500 }), deferred }),
    named('preparing', model(), {
      ...hourly({ tokens: 1500 }),
      hooks: { prepareStep: (_, { runId }) => void prepared.push(runId) },
    }),
  ],
});

function newTenant(respond = () => 'Done.') {
  world.server.respond = respond;
  const reins = world.reins.as({ tenant: crypto.randomUUID() });
  return (agent, more) => reins.start({ agent, input: 'Go.', ...more });
}
const ticketOf = async (runId) => (await ticketsIn(world)).find((ticket) => ticket.runId === runId);

test('the deadline of a run that waits for a limit keeps running', async () => {
  const start = newTenant();
  await expectCompleted(await start('metered'));
  expect((await (await start('metered', { deadline: 300 })).result()).error.code).toBe('deadline_exceeded');
});

test('a run that waits for a retry gives its place back', async () => {
  const start = newTenant(({ lastUser }) =>
    lastUser === 'Fail.' ? { status: 503, headers: { 'retry-after': '600' } } : 'Done.',
  );
  await eventOf(await start('single', { input: 'Fail.' }), 'retry');
  await expectCompleted(await start('single'));
});

test("an agent's rate limit covers its retries and its fallback", async () => {
  const asked = [];
  const start = newTenant((request) => asked.push(request.model) && { status: 503 });
  const run = await start('falling');
  await eventOf(run, ({ fallback }) => fallback);
  await untilWaiting(run, 'rate:agent:falling');
  expect(asked).toEqual(Array(4).fill('test'));
});

test('a run that gets a 429 uses its retries, and then its fallback', async () => {
  const asked = [];
  const start = newTenant(({ model }) => (asked.push(model) && model === 'busy' ? { status: 429 } : 'Done.'));
  await expectCompleted(await start('spared'));
  expect(asked).toEqual([...Array(4).fill('busy'), 'spare']);
});

test('a deferred request is charged its estimate, with 1,000 tokens for the answer, whatever it used', async () => {
  const start = newTenant();
  const charged = async () =>
    (await world.store.db.selectFrom('rateUse').select('tokens').execute()).reduce(
      (sum, { tokens }) => sum + tokens,
      0,
    );
  const before = await charged();
  await expectCompleted(await start('batch'));
  await untilWaiting(await start('batch'), 'rate:agent:batch');
  const tokens = (await charged()) - before;
  expect(tokens).toBeGreaterThan(1000);
  expect(tokens).toBeLessThan(1050);
});

test('after a wait the request is built anew', async () => {
  const held = gate();
  const start = newTenant(() => ({ text: 'Done.', hold: held.wait() }));
  const first = await start('preparing');
  await held.reached;
  const second = await start('preparing');
  await untilWaiting(second, 'rate:agent:preparing');
  held.open();
  await expectCompleted(first, second);
  expect(prepared).toEqual([first.id, second.id, second.id]);
});

test('a sub-agent waits with the priority and the arrival of its root', async () => {
  const start = newTenant(byAgent({ plain: callsThenEchoes(task('metered')), metered: 'Done.' }));
  await expectCompleted(await start('metered'));
  const root = await start('plain', { priority: 2 });
  const { runId } = await eventOf(root, ({ parentId }) => parentId, { children: true });
  const arrivedAt = Date.parse((await root.status()).createdAt);
  await expect.poll(() => ticketOf(runId)).toMatchObject({ priority: 2, arrivedAt });
});

test('the queue for a resource is in order of arrival, whatever the priorities', async () => {
  const asked = [];
  const start = newTenant((request) =>
    request.lastUser === 'Go.' ? callsThenEchoes('pay')(request) : asked.push(request.lastUser) && 'Done.',
  );
  const holder = await start('single', { locks: ['r'] });
  await untilStatus(holder, 'awaiting_approval');
  const waiters = [];
  for (const priority of [5, 1]) {
    waiters.push(await start('plain', { input: `${priority}`, priority, locks: ['r'] }));
    await untilWaiting(waiters.at(-1), 'resource:r');
  }
  await holder.approve('a1');
  await expectCompleted(...waiters);
  expect(asked).toEqual(['5', '1']);
});

test('a tool that awaits a run through a client keeps the place that this run needs', async () => {
  const outer = await newTenant(callsThenEchoes('nest'))('nesting');
  await expect.poll(() => inner).toHaveLength(1);
  await untilWaiting(inner[0], 'concurrency:agent:nesting');
  await inner[0].abort();
  expect((await outer.result()).text).toBe('aborted');
});

test('a tool that timed out loses its place, though it is still at work', async () => {
  onTestFinished(() => stuck.open());
  await newTenant(callsThenEchoes('hang', 'hang'))('hanging');
  await expect.poll(() => stuck.arrivals).toBe(2);
});

test('a run whose task queue has no worker keeps its place', async () => {
  const held = gate();
  const respond = () => ({ text: 'Done.', hold: held.wait() });
  const own = await startWorld({ agents: (model) => [named('a', model, ONE)], respond, timing: { shutdownGrace: 1 } });
  const first = await own.reins.start({ agent: 'a', input: 'Go.' });
  await held.reached;
  await own.workers[0].shutdown();
  held.open();

  const taskQueue = `${own.options.taskQueue}-other`;
  await own.startWorker({ taskQueue });
  const elsewhere = await connect({ ...own.options, taskQueue });
  onTestFinished(() => elsewhere.close());
  const second = await elsewhere.start({ agent: 'a', input: 'Go.' });
  await untilWaiting(second, 'concurrency:agent:a');
  await own.startWorker();
  await expectCompleted(first, second);
});

test('after a deploy removes a limit, or changes its name or `per`, those that wait get their turn under the old one', async () => {
  const tokens = [];
  const job = { start: (_, { jobToken }) => tokens.push(jobToken), cancel() {} };
  const changed = {
    removed: {},
    renamed: { concurrency: { ...ONE.concurrency, name: 'other' } },
    rekeyed: { concurrency: { limit: 1, per: () => 'key' } },
  };
  const names = Object.keys(changed);
  const agentsWith = (limitsOf) => (model) => {
    const tools = names.map((name) => [name, toolThat(undefined, { job, ...limitsOf(name) })]);
    return [named('a', model, { tools: Object.fromEntries(tools) })];
  };
  const own = await startWorld({ agents: agentsWith(() => ONE), respond: callsThenEchoes(...names) });
  const start = () => own.reins.start({ agent: 'a', input: 'Go.' });
  const untilBegun = (count) => expect.poll(() => tokens).toHaveLength(count);
  const first = await start();
  await untilBegun(3);
  const second = await start();
  const waitingFor = async () => (await second.status()).waitingFor?.toSorted();
  const oldLimits = names.map((name) => `concurrency:tool:${name}`).sort();
  await expect.poll(waitingFor).toEqual(oldLimits);
  for (const run of [first, second]) await operatorOf(own).untilIdle(run);
  await own.workers[0].shutdown();
  await own.startWorker({ agents: agentsWith((name) => changed[name])(own.server.model()) });
  await start();
  await untilBegun(6);
  expect(await waitingFor()).toEqual(oldLimits);
  // The later run's jobs end too, so that the new limits have room.
  for (const token of tokens.slice(0, 6)) await own.reins.jobs.complete(token, 'built');
  await untilBegun(9);
});
