import { beforeAll, beforeEach, describe, expect, test } from 'vitest';
import { z } from 'zod';
import { type Gate, gate } from '../../../src/testing/index.js';
import { storeKindsOfPass } from '../../support/stores.js';
import { callsThenEchoes, eventOf, eventsOf, startWorld } from '../../support/world.js';
import { byAgent, finish, named, ofType, play, task, toolThat, type World } from './script.js';

let working: Gate;
let cleaning: Gate;
let cleaned: string[];
beforeEach(() => {
  working = gate();
  cleaning = gate();
  cleaned = [];
});

function agents(model) {
  const hold = toolThat(async (_, ctx) => {
    await ctx.onCleanup('drop', 'sandbox');
    await working.wait(ctx.abortSignal);
  });
  const look = toolThat(async (_, { fence, context, once, runId }) => ({
    fence,
    context,
    first: await once('first', () => runId),
  }));
  const drop = (data) => cleaning.wait().then(() => cleaned.push(data));
  const leaf = named('leaf', model, { tools: { hold, look }, cleanups: { drop } });
  const counter = named('counter', model, { output: z.object({ count: z.number() }) });
  const middle = named('middle', model, { tools: { leaf: leaf.asTool() } });
  const tools = { middle: middle.asTool(), leaf: leaf.asTool(), counter: counter.asTool(), look };
  const endless = named('endless', model, { tools: () => ({ endless: endless.asTool() }) });
  return [named('root', model, { tools: { ...tools, gated: leaf.asTool({ needsApproval: true }) } }), endless];
}

describe('a sub-agent', () => {
  let world: World;
  beforeAll(async () => {
    world = await startWorld({ agents, shared: true });
  });

  test('is a child workflow on a thread of its own, whose answer is the result and whose events reach the root', async () => {
    const script = byAgent({ root: callsThenEchoes(task('leaf', 'Find it.')), leaf: 'Found.' });
    const { id, text, thread, events, requests } = await play(world, 'root', script);
    expect(text).toBe('Found.');
    expect(requests[1].messages.map(({ content }) => content)).toEqual(['leaf', 'Find it.']);
    const child = ofType(events, 'run_start')[1];
    expect(child).toMatchObject({ agent: 'leaf', parentId: id });
    expect(child.thread).not.toBe(thread);
    expect(await world.workflow(child.runId).describe()).toMatchObject({
      type: 'agentRun',
      status: { name: 'COMPLETED' },
      parentExecution: { workflowId: id },
    });
    const textsOf = (all) => ofType(all, 'text_delta').map(({ runId }) => runId);
    expect(textsOf(events)).toEqual([child.runId, id]);
    expect(textsOf(await eventsOf(world.reins.run(id)))).toEqual([id]);
  });

  test('gives its parent its structured output, its failure, or what is wrong with the call', async () => {
    const script = byAgent({
      root: callsThenEchoes(task('counter'), task('leaf'), task('leaf', ' ')),
      counter: '{"count": 3}',
      leaf: { status: 401 },
    });
    const { status, requests, events } = await play(world, 'root', script);
    expect(status).toBe('completed');
    expect(requests.at(-1).toolResults).toEqual([
      '{"count":3}',
      expect.stringMatching(/ended as failed. provider_auth/),
      expect.stringMatching(/do not fit tool "leaf".*input/),
    ]);
    expect(ofType(events, 'run_start')).toHaveLength(3);
  });

  test("shares its root's context, fence and ctx.once() results", async () => {
    const request = { locks: ['repo'], context: { repo: 'api' } };
    await play(world, 'root', () => 'Raises the fence.', request);
    const root = ({ messages, toolResults }) =>
      [{ calls: [{ name: 'look' }] }, { calls: [task('leaf')] }][messages.length / 2 - 1] ?? toolResults[0];
    const { id, text } = await play(world, 'root', byAgent({ root, leaf: callsThenEchoes('look') }), request);
    expect(JSON.parse(text)).toEqual({ fence: 2, context: { repo: 'api' }, first: id });
  });

  test('does not start before a call that needs approval has it', async () => {
    world.server.respond = byAgent({ root: callsThenEchoes(task('gated')) });
    const run = await world.reins.start({ agent: 'root', input: 'Go.' });
    await eventOf(run, 'approval_requested');
    await run.deny('a1');
    expect(ofType((await finish(run)).events, 'run_start')).toHaveLength(1);
  });

  test('goes on through a Reset of its parent, and is not started again', async () => {
    world.server.respond = byAgent({ root: callsThenEchoes(task('leaf')), leaf: callsThenEchoes('hold') });
    const run = await world.reins.start({ agent: 'root', input: 'Go.' });
    await working.reached;
    const { events } = await world.history(run);
    await world.temporal.workflowService.resetWorkflowExecution({
      namespace: world.options.namespace,
      workflowExecution: { workflowId: run.id },
      workflowTaskFinishEventId: events.find((it) => it.workflowTaskCompletedEventAttributes).eventId,
      requestId: crypto.randomUUID(),
    });
    const isWaiting = (it) => it.activityTaskScheduledEventAttributes?.activityType.name === 'reinsPoll';
    await expect.poll(async () => (await world.history(run)).events.some(isWaiting)).toBe(true);
    cleaning.open();
    working.open();
    const result = await finish(run);
    expect(ofType(result.events, 'run_end')).toMatchObject([{ status: 'completed' }, { status: 'completed' }]);
    expect(working.arrivals).toBe(1);
  });

  test('nests 16 deep, and no deeper', async () => {
    const { text, events, usage } = await play(world, 'endless', callsThenEchoes(task('endless')));
    expect(text).toMatch(/^too_large: .*16 levels/);
    expect(ofType(events, 'run_start')).toHaveLength(17);
    expect(usage.requests).toBe(34);
  });
});

test('limits.childDepth sets how deep sub-agents nest', async () => {
  const world = await startWorld({ agents, limits: { childDepth: 1 } });
  const { text, events } = await play(world, 'endless', callsThenEchoes(task('endless')));
  expect(text).toMatch(/^too_large: .*limits\.childDepth/);
  expect(ofType(events, 'run_start')).toHaveLength(2);
});

test('a tree whose runs all continue as new loses no answer and no usage', async () => {
  const world = await startWorld({ agents, rolloverEvents: 1 });
  const script = byAgent({ root: callsThenEchoes(task('leaf'), task('leaf')), leaf: callsThenEchoes('look') });
  const { text, usage, events } = await play(world, 'root', script);
  expect(text).toMatch(/^\{"fence".* \| \{"fence"/);
  expect(usage.requests).toBe(6);
  for (const { runId } of ofType(events, 'run_start')) {
    const [started] = (await world.history(runId)).events;
    expect(started.workflowExecutionStartedEventAttributes.continuedExecutionRunId).toBeTruthy();
  }
});

describe.each(storeKindsOfPass)('a terminate in a tree on %s', (kind) => {
  let world: World;
  beforeAll(async () => {
    const respond = byAgent({
      root: callsThenEchoes(task('middle')),
      middle: callsThenEchoes(task('leaf')),
      leaf: callsThenEchoes('hold'),
    });
    world = await startWorld({ kind, agents, respond, shared: true });
  });

  async function startTree(lock) {
    const root = await world.reins.start({ agent: 'root', input: 'Go.', locks: [lock] });
    await working.reached;
    const find = (agent) => eventOf(root, (it) => it.type === 'run_start' && it.agent === agent, { children: true });
    const [middle, leaf] = [await find('middle'), await find('leaf')].map(({ runId }) => world.reins.run(runId));
    return { root, middle, leaf, holder: async () => (await world.reins.resource(lock).status()).holder };
  }

  test('of the root cleans up its descendants, and unlocks only then', async () => {
    const { root, middle, leaf, holder } = await startTree('first');
    await world.workflow(root).terminate();
    const swept = world.sweep();
    await cleaning.reached;
    await expect.poll(async () => (await root.status()).status).toBe('stopping');
    expect(await holder()).toBe(root.id);
    cleaning.open();
    await swept;

    const { status, events } = await finish(root);
    expect(status).toBe('orphaned');
    expect(ofType(events, 'run_end')).toMatchObject([
      { runId: leaf.id, status: 'aborted' },
      { runId: middle.id, status: 'aborted' },
      { runId: root.id },
    ]);
    expect({ cleaned, holder: await holder() }).toEqual({ cleaned: ['sandbox'], holder: undefined });
    await expect.poll(async () => (await world.workflow(middle).describe()).status.name).not.toBe('RUNNING');
  });

  test.each(['middle', 'leaf'])('of the %s cleans it up and tells its parent, with no sweep', async (which) => {
    const tree = await startTree(which);
    cleaning.open();
    await world.workflow(tree[which]).terminate();
    expect(await finish(tree.root)).toMatchObject({ status: 'completed', text: expect.stringContaining('orphaned') });
    expect(await tree[which].result()).toMatchObject({ status: 'orphaned' });
    expect({ cleaned, runs: working.arrivals }).toEqual({ cleaned: ['sandbox'], runs: 1 });
  });
});
