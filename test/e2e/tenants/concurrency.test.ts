import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { z } from 'zod';
import { defineAgent, defineExternalAgent, defineTool } from '../../../src/index.js';
import { gate } from '../../../src/testing/index.js';
import { storeKindsOfPass } from '../../support/stores.js';
import { callsThenEchoes, eventOf, startWorld, untilStatus } from '../../support/world.js';
import { byAgent, named, task, toolThat } from '../teams/script.js';
import { expectCompleted, overlap, ticketsIn, untilWaiting } from './support.js';

const ONE = { concurrency: { limit: 1 } };

describe.each(storeKindsOfPass)('concurrency on %s', (kind) => {
  const start = (world, agent, input = 'Go.', more = {}) => world.reins.start({ agent, input, ...more });

  test('two workers together keep to the limit, in requests and in tools', async () => {
    const seen = overlap(2);
    const work = () => seen.around(() => sleep(30));
    const agents = (model) => [named('a', model, { concurrency: { limit: 2 }, tools: { work: toolThat(work) } })];
    const respond = async (request) => (await work()) ?? callsThenEchoes('work')(request);
    const world = await startWorld({ kind, agents, respond });
    await world.startWorker();
    await expectCompleted(...(await Promise.all(Array.from({ length: 10 }, () => start(world, 'a')))));
    expect(seen.most).toBe(2);
    expect(await ticketsIn(world)).toEqual([]);
  });

  test('a run without a place is queued, runs none of its code, holds no slot and adds nothing to its history', async () => {
    const [held, begun] = [gate(), []];
    const hooks = { beforeRun: (_, { runId }) => begun.push(runId) };
    const agents = (model) => [named('a', model, { ...ONE, hooks })];
    const world = await startWorld({ kind, agents, respond: () => ({ text: 'Done.', hold: held.wait() }) });
    const first = await start(world, 'a');
    await held.reached;
    const second = await start(world, 'a');
    await untilWaiting(second, 'concurrency:agent:a');
    await expect
      .poll(() => world.workflow(second).query('status'))
      .toMatchObject({ waitingFor: ['concurrency:agent:a'] });
    expect(await second.status()).toMatchObject({ status: 'queued', turn: 0 });
    expect(begun).toEqual([first.id]);
    expect((await world.workflow(second).describe()).raw.pendingActivities).toEqual([]);
    expect((await world.history(second)).events.filter((event) => event.timerStartedEventAttributes)).toEqual([]);
    held.open();
    await expectCompleted(first, second);
    const signals = (await world.history(first)).events.filter((it) => it.workflowExecutionSignaledEventAttributes);
    expect(signals).toEqual([]);
  });

  test.each([
    ['tenant', 'tenant', (key) => ({ tenant: key })],
    // A key is shared by all tenants.
    ['key', ({ account }) => account, () => ({ tenant: crypto.randomUUID() })],
  ])('each %s has a limit of its own', async (_, per, identity) => {
    const held = gate();
    const agents = (model) => [named('a', model, { concurrency: { limit: 1, per } })];
    const world = await startWorld({ kind, agents, respond: () => ({ text: 'Done.', hold: held.wait() }) });
    const startFor = (key) =>
      world.reins.as(identity(key)).start({ agent: 'a', input: 'Go.', context: { account: key } });
    const runs = [await startFor('x'), await startFor('y')];
    await expect.poll(() => held.arrivals).toBe(2);
    runs.push(await startFor('x'));
    await untilWaiting(runs[2], 'concurrency:agent:a');
    held.open();
    await expectCompleted(...runs);
  });

  test('a run that waits for a person gives its place back, and needs one again for its tool', async () => {
    const [held, paid] = [gate(), []];
    const pay = toolThat(() => paid.push('paid'), { needsApproval: true });
    const respond = (request) =>
      request.lastUser === 'Pay.' ? callsThenEchoes('pay')(request) : { text: 'Done.', hold: held.wait() };
    const world = await startWorld({
      kind,
      agents: (model) => [named('a', model, { ...ONE, tools: { pay } })],
      respond,
    });
    const paying = await start(world, 'a', 'Pay.');
    await untilStatus(paying, 'awaiting_approval');
    const other = await start(world, 'a');
    await held.reached;
    await paying.approve('a1');
    await untilWaiting(paying, 'concurrency:agent:a');
    expect([(await paying.status()).status, paid]).toEqual(['running', []]);
    held.open();
    await expectCompleted(paying, other);
    expect(paid).toEqual(['paid']);
  });

  test('a parent leaves its only place to its children, at any depth', async () => {
    const seen = overlap();
    const agents = (model) => {
      const agent = named('a', model, { ...ONE, tools: () => ({ self: agent.asTool() }) });
      return [agent];
    };
    const respond = async (request) => {
      await seen.around(() => sleep(10));
      const depth = Number(request.lastUser);
      return depth === 0
        ? 'Leaf.'
        : callsThenEchoes(task('self', `${depth - 1}`), task('self', `${depth - 1}`))(request);
    };
    const world = await startWorld({ kind, agents, respond });
    expect(await (await start(world, 'a', '2')).result()).toMatchObject({ text: 'Leaf. | Leaf. | Leaf. | Leaf.' });
    expect(seen.most).toBe(1);
  });

  test.each([false, true])("a tool's limit holds across agents and within a batch (inline: %s)", async (inline) => {
    const seen = overlap(2);
    const work = toolThat(() => seen.around(() => sleep(40)), { inline, concurrency: { limit: 2 } });
    const agents = (model) => ['a', 'b'].map((name) => named(name, model, { tools: { work } }));
    const world = await startWorld({ kind, agents, respond: callsThenEchoes('work', 'work', 'work') });
    await expectCompleted(await start(world, 'a'), await start(world, 'b'));
    expect(seen.most).toBe(2);
    expect(await ticketsIn(world)).toEqual([]);
  });

  test("a job keeps its tool's place until it ends, and leaves its agent's", async () => {
    const tokens = [];
    const job = { start: (_, { jobToken }) => tokens.push(jobToken), cancel() {} };
    const build = defineTool({ inputSchema: z.object({}), job, ...ONE });
    const agents = (model) => [named('a', model, { ...ONE, tools: { build } })];
    const world = await startWorld({ kind, agents, respond: callsThenEchoes('build') });
    const first = await start(world, 'a');
    await untilStatus(first, 'awaiting_job');
    const second = await start(world, 'a');
    await untilWaiting(second, 'concurrency:agent:a', 'concurrency:tool:build');
    await world.reins.jobs.complete(tokens[0], 'built');
    await untilStatus(second, 'awaiting_job');
    await world.reins.jobs.complete(tokens[1], 'built');
    await expectCompleted(first, second);
  });

  test('after a handoff a run counts for the agent that has taken over', async () => {
    const held = gate();
    const agents = (model) => {
      const expert = named('expert', model, ONE);
      return [named('triage', model, { ...ONE, handoffs: [expert] })];
    };
    const respond = byAgent({
      triage: { calls: [{ name: 'transfer_to_expert' }] },
      expert: () => ({ text: 'Done.', hold: held.wait() }),
    });
    const world = await startWorld({ kind, agents, respond });
    const first = await start(world, 'triage');
    await held.reached;
    const second = await start(world, 'triage');
    await untilWaiting(second, 'concurrency:agent:expert');
    held.open();
    await expectCompleted(first, second);
  });

  test('an external agent keeps its place while its process waits for a person', async () => {
    const open = async (host) => ({
      prompt: async () => (await host.requestPermission({ tool: 'write', input: {} })) && { stopReason: 'end_turn' },
      close: async () => {},
    });
    const world = await startWorld({
      kind,
      agents: () => [defineExternalAgent({ name: 'x', driver: { open }, ...ONE })],
    });
    const first = await start(world, 'x');
    await untilStatus(first, 'awaiting_approval');
    const second = await start(world, 'x');
    await untilWaiting(second, 'concurrency:agent:x');
    await first.approve('a1');
    await eventOf(second, 'approval_requested');
    await second.approve('a1');
    await expectCompleted(first, second);
  });

  test('a terminated run leaves no place behind, whether it held one or was about to', async () => {
    const held = gate();
    const respond = ({ lastUser }) => ({ text: 'Done.', hold: lastUser === 'Hold.' ? held.wait() : undefined });
    const world = await startWorld({
      kind,
      agents: (model) => [named('a', model, ONE)],
      respond,
      timing: { heartbeatTimeout: '1s' },
    });
    const holder = await start(world, 'a', 'Hold.');
    await held.reached;
    const [next, last] = [await start(world, 'a'), await start(world, 'a')];
    for (const run of [next, last]) await untilWaiting(run, 'concurrency:agent:a');
    for (const run of [next, holder]) await world.workflow(run).terminate();
    await expectCompleted(last);
    expect((await next.result()).status).toBe('orphaned');
    expect(await ticketsIn(world)).toEqual([]);
  });

  test('a deploy that raises the limit lets in those that wait already', async () => {
    const tokens = [];
    const job = { start: (_, { jobToken }) => tokens.push(jobToken), cancel() {} };
    const agentsWith = (limit) => (model) => [
      named('a', model, { tools: { build: defineTool({ inputSchema: z.object({}), job, concurrency: { limit } }) } }),
    ];
    const world = await startWorld({ kind, agents: agentsWith(1), respond: callsThenEchoes('build') });
    await untilStatus(await start(world, 'a'), 'awaiting_job');
    const second = await start(world, 'a');
    await untilWaiting(second, 'concurrency:tool:build');
    await world.workers[0].shutdown();
    await world.startWorker({ agents: agentsWith(2)(world.server.model()) });
    await untilStatus(second, 'awaiting_job');
  });

  test('a `per` that gives no key fails the run, and says so', async () => {
    const world = await startWorld({
      kind,
      agents: (model) => [named('a', model, { concurrency: { limit: 1, per: () => undefined } })],
    });
    expect((await (await start(world, 'a')).result()).error).toMatchObject({
      code: 'agent_error',
      message: expect.stringMatching(/`per` of limit "concurrency:agent:a".*text that is not empty/),
    });
  });
});

test('limits that make no sense are refused as they are defined', async () => {
  const { server, startWorker } = await startWorld();
  const model = server.model();
  const agent = (more) => () => defineAgent({ name: 'a', model, ...more });
  expect(agent({ concurrency: 3 })).toThrow(/concurrency of agent "a" is not valid/);
  expect(agent({ concurrency: { limit: 0 } })).toThrow(/limit/);
  expect(agent({ concurrency: { limit: 1, per: 'user' } })).toThrow(/"tenant" or a function/);
  expect(agent({ rateLimit: { window: '1m' } })).toThrow(/must set requests or tokens/);
  expect(agent({ rateLimit: { requests: 1, window: 'minute' } })).toThrow(/a duration/);
  expect(() => toolThat(() => 1, { rateLimit: { tokens: 5 } })).toThrow(/needs requests/);
  expect(() => defineExternalAgent({ name: 'x', driver: {}, rateLimit: { requests: 1 } })).toThrow(
    /takes no rateLimit/,
  );

  const sharing = (name, requests) => named(name, model, { rateLimit: { name: 'openai', requests } });
  await expect(startWorker({ agents: [sharing('a', 1), sharing('b', 2)] })).rejects.toThrow(
    'The limit "rate:openai" of agent "b" differs from that of agent "a"',
  );
  const tools = { child: named('child', model).asTool(ONE) };
  await expect(startWorker({ agents: [named('a', model, { tools })] })).rejects.toThrow(/is a sub-agent/);
});
