import { expect, test } from 'vitest';
import { callsThenEchoes, eventOf, untilStatus } from '../../support/world.js';
import { ended } from '../threads/thread-history.js';
import { pay, throwing, useHookedAgent } from './hooked.js';

const world = useHookedAgent();

function calling(...calls) {
  world.server.respond = callsThenEchoes(...calls);
  return world.start();
}

test('beforeTool blocks one call with a reason, and lets the others run', async () => {
  world.hooks.beforeTool = ({ input }) => (input.cents === 2 ? { block: 'Not on Sundays.' } : undefined);
  expect((await ended(calling(pay(1), pay(2)))).text).toMatch(/^paid 1 \| .*Not on Sundays\.$/);
  expect(world.log).toEqual(['paid 1']);
});

test('arguments from beforeTool are what is gated, shown and run', async () => {
  world.hooks.beforeTool = () => ({ input: { cents: 500 } });
  const run = await calling(pay(1));
  await untilStatus(run, 'awaiting_approval');
  expect((await run.approve('a1')).input).toEqual({ cents: 500 });
  expect((await ended(run)).text).toBe('paid 500');
});

test.each([
  ['throws', throwing('The policy server is down.'), 'The policy server is down.'],
  ['gives invalid arguments', () => ({ input: { cents: 'many' } }), 'cents'],
])('a call does not run if beforeTool %s', async (_, hook, reason) => {
  world.hooks.beforeTool = hook;
  expect((await ended(calling(pay(1)))).text).toContain(reason);
  expect(world.log).toEqual([]);
});

/** Runs a tool that returns, one that throws and a job, and returns all that can be read of the run. */
async function readableOfSecrets() {
  const run = await calling(pay(42.42), 'fail', 'job');
  const { text, events, thread, ofType } = await ended(run);
  const stored = await Promise.all(ofType('tool_end').map(({ toolCallId }) => run.toolResult(toolCallId)));
  return { text, all: JSON.stringify([events, stored, await world.reins.thread(thread).messages()]) };
}

test('afterTool replaces results and errors before anything stores them', async () => {
  world.hooks.afterTool = ({ result, isError }) => ({ result: `${result.replace(/[\d.]{4,}/, '#')} ${isError}` });
  const { text, all } = await readableOfSecrets();
  expect(text).toMatch(/^paid # false \| .*card # true \| card # false$/);
  expect(all).not.toMatch(/paid 42|card 42/);
});

test('an afterTool that throws withholds the result and its own error, and the tool is not run again', async () => {
  world.hooks.afterTool = ({ result }) => throwing(`Cannot redact ${result}`)();
  const { text, all } = await readableOfSecrets();
  expect(text.match(/withheld/g)).toHaveLength(3);
  expect(all).not.toMatch(/paid 42|card 42/);
  expect(world.log).toEqual(['paid 42.42']);
});

test('hooks that only watch change nothing, whatever their last expression is', async () => {
  const seen = [];
  for (const name of ['prepareStep', 'beforeTool', 'afterTool', 'beforeRunEnd'])
    world.hooks[name] = () => seen.push(name);
  expect((await ended(calling(pay(1)))).text).toBe('paid 1');
  expect(seen).toEqual(['prepareStep', 'beforeTool', 'afterTool', 'prepareStep', 'beforeRunEnd']);
});

test('each hook is told whose run it is', async () => {
  const seen = [];
  const names = ['beforeRun', 'prepareStep', 'beforeTool', 'afterTool', 'beforeRunEnd'];
  for (const name of names) world.hooks[name] = (_, ctx) => void seen.push(ctx);
  world.server.respond = callsThenEchoes(pay(1));
  const { id: runId, thread } = await ended(world.start({ context: 7 }));
  const ctx = { runId, thread, tenant: 'default', context: 7, abortSignal: expect.any(AbortSignal) };
  expect(seen).toMatchObject(Array(6).fill(ctx));
});

test("beforeTool vets a whole batch before any of it runs, and is not asked about a reviewer's edit", async () => {
  world.hooks.beforeTool = ({ input }) => void world.log.push(`vetted ${input.cents}`);
  const run = await calling(pay(1), pay(500));
  await eventOf(run, 'tool_end');
  await run.approve('a1', { input: { cents: 400 } });
  await ended(run);
  expect(world.log).toEqual(['vetted 1', 'vetted 500', 'paid 1', 'paid 400']);
});

test("afterTool sees a generator's last value twice, and neither it nor the model sees what is emitted", async () => {
  world.hooks.afterTool = ({ result, isProgress }) => void world.log.push([result, isProgress]);
  world.server.respond = callsThenEchoes('report');
  const { events } = await ended(world.start({ agent: 'b' }));
  expect(world.log).toEqual([
    ['done', true],
    ['done', undefined],
  ]);
  const hasData = (it) => JSON.stringify(it).includes('for readers');
  expect([events, world.server.requests.at(-1).body].map(hasData)).toEqual([true, false]);
});

test("afterTool replaces a sub-agent's answer, whose own thread keeps the original", async () => {
  world.hooks.afterTool = () => ({ result: '[card]' });
  const parent = callsThenEchoes({ name: 'child', input: { input: 'Help' } });
  world.server.respond = (request) => (request.system === 'child' ? 'card 4242' : parent(request));
  const { id, text } = await ended(world.start());
  const [child] = (await world.reins.runs.list({ parentId: id })).items;
  expect(text).toBe('[card]');
  expect(JSON.stringify(await world.reins.thread(child.thread).messages())).toContain('card 4242');
});
