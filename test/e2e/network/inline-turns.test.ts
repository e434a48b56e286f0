import { Context } from '@temporalio/activity';
import { beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { gate } from '../../../src/testing/index.js';
import { callsThenEchoes, eventsOf, expectWellFormed, startWorld } from '../../support/world.js';
import { byAgent, named, task, toolThat } from '../teams/script.js';
import { callsAsOftenAsAsked, networkAgents } from './network-world.js';

let [calls, onCall] = [];
const execute = async (_, ctx) => (await onCall?.(++calls, ctx)) ?? 'Worked.';
const agents = (model) => networkAgents(model, execute).agents;
const world = await startWorld({ shared: true, respond: callsAsOftenAsAsked, agents });
beforeEach(() => {
  [calls, onCall] = [0, () => {}];
});

async function play(request, { reins, workflow, history } = world) {
  const run = await reins.start({ agent: 'inline', ...request });
  const result = await run.result();
  await workflow(run)
    .result()
    .catch(() => {});
  const events = await eventsOf(run);
  expectWellFormed(events);
  // Not every activity: a local one that is slow is made again as a regular one.
  const isWork = (it) =>
    ['reinsStep', 'reinsTool'].includes(it.activityTaskScheduledEventAttributes?.activityType.name);
  const steps = (await history(run)).events.filter(isWork).length;
  return { ...result, events, steps };
}

test('a step takes inline turns until it has taken about 25', async () => {
  expect(await play({ input: '60' })).toMatchObject({ text: 'Done.', turns: 61, steps: 3 });
  expect(calls).toBe(60);
});

test('or until it has worked for a minute', async () => {
  const now = performance.now.bind(performance);
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => now() + (calls < 2 ? 0 : 60_000));
  onTestFinished(() => clock.mockRestore());
  expect(await play({ input: '4' })).toMatchObject({ text: 'Done.', steps: 2 });
});

test('inline calls that a hook vets one after another take one step each', async () => {
  const more = { tools: { work: toolThat(execute, { inline: true }) }, hooks: { beforeTool() {} } };
  const own = await startWorld({
    agents: (model) => [named('inline', model, { ...more, toolExecution: 'sequential' })],
    respond: callsThenEchoes('work', 'work', 'work'),
  });
  expect(await play({ input: 'Go.' }, own)).toMatchObject({ status: 'completed', steps: 3 });
  expect(calls).toBe(3);
});

test("so do a sub-agent's", async () => {
  const ranIn = [];
  const work = toolThat(() => ranIn.push(Context.current().info.activityType), { inline: true });
  const more = { tools: { work }, hooks: { beforeTool() {} }, toolExecution: 'sequential' };
  const own = await startWorld({
    agents: (model) => [named('inline', model, { tools: { clerk: named('clerk', model, more).asTool() } })],
    respond: byAgent({ inline: callsThenEchoes(task('clerk')), clerk: callsThenEchoes('work', 'work') }),
  });
  await play({ input: 'Go.' }, own);
  expect(ranIn).toEqual(['reinsStep', 'reinsStep']);
});

test('each of them reads the inbox', async () => {
  onCall = async (call, { runId }) => void (call === 2 && (await world.reins.run(runId).steer('Mind.')));
  const first = world.server.requests.length;
  expect((await play({ input: '4' })).steps).toBe(1);
  const heard = world.server.requests.slice(first).map(({ lastUser }) => lastUser);
  expect(heard).toEqual(['4', '4', 'Mind.', 'Mind.', 'Mind.']);
});

test('each of them checks the budget', async () => {
  world.server.respond = (request) => ({ ...callsAsOftenAsAsked(request), usage: { input: 10, output: 0 } });
  const { error, turns } = await play({ input: '9', budget: { tokens: 30 } });
  world.server.respond = callsAsOftenAsAsked;
  expect([error.code, turns, calls]).toEqual(['budget_exceeded', 3, 3]);
});

test('none follows an abort, and the result of the tool that was running is kept', async () => {
  onCall = async (call, { runId }) => void (call === 2 && (await world.reins.run(runId).abort()));
  const { status, turns, events } = await play({ input: '9' });
  expect([status, turns, calls]).toEqual(['aborted', 2, 2]);
  expect(events.flatMap(({ type, outcome }) => (type === 'tool_end' ? outcome : []))).toEqual(['ok', 'ok']);
});

test('each call is claimed before it runs', async () => {
  const stages = [];
  onCall = async (_, { toolCallId: id }) =>
    void stages.push((await world.store.read((draft) => draft.find('calls', { id }))).stage);
  await play({ input: '3' });
  expect(stages).toEqual(['claimed', 'claimed', 'claimed']);
});

test('a worker that shuts down leaves the next turn to another', async () => {
  const own = await startWorld({ respond: callsAsOftenAsAsked });
  const first = await own.startWorker({ agents: agents(own.server.model()) });
  const held = gate();
  onCall = async (call, { shutdownSignal }) => void (call === 2 && (await held.wait(shutdownSignal).catch(() => {})));
  const playing = play({ input: '5' }, own);
  await held.reached;
  await first.shutdown();
  expect([calls, own.server.requests.length]).toEqual([2, 2]);
  await own.startWorker({ agents: agents(own.server.model()) });
  expect(await playing).toMatchObject({ text: 'Done.', steps: 2 });
  expect(calls).toBe(5);
});
