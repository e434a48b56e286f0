import { beforeAll, beforeEach, expect, test } from 'vitest';
import { defineAgent } from '../../../src/index.js';
import { type Gate, gate } from '../../../src/testing/index.js';
import { executionsOf } from '../../support/executions.js';
import { userTexts } from '../../support/model-server.js';
import { callsThenEchoes, eventOf, startWorld, untilStatus } from '../../support/world.js';
import { ended, tool, type World } from '../threads/thread-history.js';

let world: World;
let log: unknown[];
let held: Gate;

function agents(model) {
  const tools = {
    tick: tool((_, { fence }) => log.push(fence)),
    pay: tool(() => log.push('paid') && 'paid', { needsApproval: true }),
    hold: tool(() => held.wait()),
    job: tool(undefined, { job: { start: (_, { jobToken }) => log.push(jobToken), cancel() {} } }),
  };
  const child = defineAgent({ name: 'child', model, instructions: 'child', tools });
  return [defineAgent({ name: 'a', model, tools: { ...tools, child: child.asTool() }, maxTurns: 10_000 })];
}

beforeAll(async () => {
  world = await startWorld({ shared: true, agents, rolloverEvents: 1 });
});
beforeEach(() => {
  [log, held] = [[], gate()];
});

const forever = () => ({ calls: [{ name: 'tick' }], usage: { input: 90, output: 10 } });
const executionOf = async (run) => (await world.workflow(run).describe()).runId;

function start(respond, request) {
  world.server.respond = respond;
  return world.reins.start({ agent: 'a', input: 'Go', ...request });
}

/** Makes a parked run continue as new. */
async function rollOver(run) {
  const before = await executionOf(run);
  await world.workflow(run).signal('wake');
  await expect.poll(() => executionOf(run)).not.toBe(before);
}

const steerers = {
  'hand-typed': (run, text) => world.workflow(run).signal('steer', text),
  "a client's": (run, text) => run.steer(text),
};

test.each(Object.keys(steerers))('50 %s steers each arrive once and in order', async (how) => {
  const run = await start(({ lastUser }) => (lastUser.endsWith('Steer 50') ? 'Done.' : forever()));
  const steers = Array.from({ length: 50 }, (_, index) => `Steer ${index + 1}`);
  for (const [index, text] of steers.entries()) {
    await steerers[how](run, text);
    if (index % 10 === 4) await eventOf(run, (event) => event.text === text);
  }
  const { turns } = await ended(run);
  expect(userTexts(world.server.requests.at(-1))).toEqual(['Go', ...steers]);
  expect(turns).toBeGreaterThan(5);
  expect((await executionsOf(world.temporal, run.id)).length).toBeGreaterThanOrEqual(turns);
});

test('the same hand-typed steer in two executions is two steers', async () => {
  const run = await start(forever);
  let after = 0;
  for (let sent = 0; sent < 2; sent++) {
    await world.workflow(run).signal('steer', 'Again');
    ({ cursor: after } = await eventOf(run, ({ text }) => text === 'Again', { after }));
  }
  await run.abort();
  expect((await ended(run, 'aborted')).ofType('message')).toHaveLength(3);
});

test('approvals keep their ids and take effect once, by client and by hand', async () => {
  const run = await start(callsThenEchoes('pay', 'pay'));
  await untilStatus(run, 'awaiting_approval');
  await rollOver(run);
  await run.approve('a2');
  await eventOf(run, 'tool_end');
  await rollOver(run);
  await world.workflow(run).signal('approve', 'a1');
  expect((await ended(run)).ofType('approval_requested')).toHaveLength(2);
  expect(log).toEqual(['paid', 'paid']);
  expect(await world.workflow(run).result()).toMatchObject({ status: 'completed', text: 'paid | paid' });
});

const stops = [
  ['run.abort()', (run) => run.abort(), 'COMPLETED'],
  ['the abort signal', (run) => world.workflow(run).signal('abort'), 'COMPLETED'],
  ['a cancel request', (run) => world.workflow(run).cancel(), 'CANCELLED'],
];

test.each(stops)('%s takes effect, both in full flight and while a rollover is due', async (_, stop, closedAs) => {
  const expectStopped = async (run) => {
    await ended(run, 'aborted');
    await expect.poll(async () => (await world.workflow(run).describe()).status.name).toBe(closedAs);
  };
  const flying = await start(forever);
  await eventOf(flying, ({ turn }) => turn === 3);
  await stop(flying);
  await expectStopped(flying);

  // The end of this tool is the last thing before continuing as new.
  const due = await start(callsThenEchoes('hold'));
  await held.reached;
  await stop(due);
  held.open();
  await expectStopped(due);
});

test('a lock stays held, with one fence, and a waiter keeps its place', async () => {
  const script = (it) => (it.lastUser === 'Go' ? ['tick', 'pay', 'tick'] : ['tick'])[it.messages.length >> 1];
  const holder = await start((it) => (script(it) ? { calls: [{ name: script(it) }] } : 'Done.'), { locks: ['desk'] });
  await untilStatus(holder, 'awaiting_approval');
  const first = await start(world.server.respond, { input: 'First', locks: ['desk'] });
  const second = await start(world.server.respond, { input: 'Second', locks: ['desk'] });
  await Promise.all([rollOver(holder), rollOver(first)]);
  expect((await world.sweep()).recovered).toEqual([]);
  await holder.approve('a1');
  await Promise.all([holder, first, second].map((run) => ended(run)));
  const [fence] = log;
  expect(log.slice(0, 3)).toEqual([fence, 'paid', fence]);
  expect(log[3]).toBeGreaterThan(fence);
  expect(world.server.requests.slice(-4).map(({ lastUser }) => lastUser)).toEqual([
    'First',
    'First',
    'Second',
    'Second',
  ]);
});

test('a budget counts every execution, and a cursor from one resumes in another', async () => {
  const run = await start(forever, { budget: { tokens: 350 } });
  const { cursor } = await eventOf(run, 'turn_end');
  const resumed = [];
  for await (const event of world.reins.run(run.id).events({ after: cursor })) resumed.push(event);
  const result = await ended(run, 'failed');
  expect(result).toMatchObject({ error: { code: 'budget_exceeded' }, turns: 4, usage: { totalTokens: 400 } });
  expect(resumed).toEqual(result.events.filter((event) => event.cursor > cursor));
  expect(result.ofType('run_start')).toHaveLength(1);
});

test('a deadline does not start again with each execution, and wakes a parked one', async () => {
  const request = { deadline: '2s' };
  const respond = (it) => (it.lastUser === 'Park' ? callsThenEchoes('pay')(it) : forever());
  const runs = [await start(respond, request), await start(respond, { ...request, input: 'Park' })];
  for (const run of runs) expect((await ended(run, 'failed')).error.code).toBe('deadline_exceeded');
});

test("a job, and a child that itself continues as new, still answer their parent's calls", async () => {
  const parent = callsThenEchoes('job', { name: 'child', input: { input: 'Help' } });
  const run = await start((it) => (it.system === 'child' ? callsThenEchoes('pay') : parent)(it));
  const { approval } = await eventOf(run, 'approval_requested');
  await rollOver(approval.askedBy);
  await run.approve(approval.id);
  await eventOf(run, 'tool_end');
  await untilStatus(run, 'awaiting_job');
  await rollOver(run);
  await world.reins.jobs.complete(
    log.find((it) => it !== 'paid'),
    'built',
  );
  expect((await ended(run)).text).toBe('built | paid');
});

test('a parked run that is flooded with signals keeps its history small, and loses none', async () => {
  const own = await startWorld({
    agents,
    rolloverEvents: 50,
    respond: (it) => (it.lastUser === 'Go' ? callsThenEchoes('pay')(it) : 'Done.'),
  });
  const run = await own.reins.start({ agent: 'a', input: 'Go' });
  await untilStatus(run, 'awaiting_approval');
  const steers = Array.from({ length: 60 }, (_, index) => `Steer ${index}`);
  for (const [index, text] of steers.entries()) {
    await own.workflow(run).signal('steer', text);
    await own.workflow(run).signal('approve', { nonsense: index });
    if (index % 10 === 9) await expect.poll(() => own.reins.thread(run.id).inbox()).toHaveLength(index + 1);
  }
  await run.approve('a1');
  const result = await ended(run);
  expect(result.ofType('message').map(({ text }) => text)).toEqual(['Go', ...steers]);
  expect(result.ofType('warning')).toHaveLength(60);
  const executions = await executionsOf(own.temporal, run.id);
  expect(executions.length).toBeGreaterThan(2);
  expect(Math.max(...executions.map(({ events }) => events))).toBeLessThan(250);
});

test('a run with few events rolls over when Temporal suggests it, as it does for a history of 4 MiB', async () => {
  const own = await startWorld({ agents, respond: callsThenEchoes('pay') });
  const run = await own.reins.start({ agent: 'a', input: 'Go' });
  await untilStatus(run, 'awaiting_approval');
  for (let sent = 0; sent < 9; sent++) await own.workflow(run).signal('wake', 'x'.repeat(500_000));
  // Temporal looks at the size as a workflow task starts, and the last signal's may have started too early.
  const sizeOnceWoken = () =>
    own
      .workflow(run)
      .signal('wake')
      .then(() => own.workflow(run).describe());
  await expect.poll(async () => (await sizeOnceWoken()).historySize, { interval: 200 }).toBeLessThan(2 ** 21);
  await run.approve('a1');
  expect((await ended(run)).text).toBe('paid');
});
