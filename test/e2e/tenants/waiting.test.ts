import { expect, test } from 'vitest';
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
const world = await startWorld({ shared: true });
const { model } = world.server;
const single = named('single', model(), { ...ONE, tools: { pay: toolThat(() => 'paid', { needsApproval: true }) } });
const metered = named('metered', model(), hourly({ requests: 1 }));
await world.startWorker({
  agents: [
    single,
    metered,
    named('plain', model(), { tools: { metered: metered.asTool() } }),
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

test('after a deploy removes a limit, those that wait get their turn under the old one', async () => {
  const tokens = [];
  const job = { start: (_, { jobToken }) => tokens.push(jobToken), cancel() {} };
  const agentsWith = (limits) => (model) => [
    named('a', model, { tools: { build: toolThat(undefined, { job, ...limits }) } }),
  ];
  const own = await startWorld({ agents: agentsWith(ONE), respond: callsThenEchoes('build') });
  const start = () => own.reins.start({ agent: 'a', input: 'Go.' });
  const first = await start();
  await untilStatus(first, 'awaiting_job');
  const second = await start();
  await untilWaiting(second, 'concurrency:tool:build');
  for (const run of [first, second]) await operatorOf(own).untilIdle(run);
  await own.workers[0].shutdown();
  await own.startWorker({ agents: agentsWith({})(own.server.model()) });
  await untilStatus(await start(), 'awaiting_job');
  expect((await second.status()).waitingFor).toEqual(['concurrency:tool:build']);
  await own.reins.jobs.complete(tokens[0], 'built');
  await untilStatus(second, 'awaiting_job');
});
