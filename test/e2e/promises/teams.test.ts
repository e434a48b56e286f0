import { beforeAll, expect, test } from 'vitest';
import { z } from 'zod';
import { defineExternalAgent } from '../../../src/index.js';
import { prune } from '../../../src/store/retention.js';
import { callsThenEchoes, eventOf, startWorld } from '../../support/world.js';
import { byAgent, named, ofType, play, task, toolThat, type World } from '../teams/script.js';

let world: World;
const log = [];
const droppedFor = [];
const outcomes = [];

beforeAll(async () => {
  const agents = (model) => {
    const shell = toolThat(async (_, ctx) => {
      await ctx.onCleanup('drop', await ctx.once('sandbox', () => 'sandbox'));
      return log.push('shell');
    });
    const scratch = toolThat((_, ctx) => ctx.onCleanup('drop', 'scratch'));
    const drop = (what, { runId, outcome }) =>
      log.push(`drop ${what}`) && droppedFor.push(runId) && outcomes.push(outcome);
    const cleanups = { drop };
    const helper = named('helper', model, { tools: { shell, scratch }, cleanups });
    const session = { prompt: () => Promise.reject(new Error('The process died.')), close: async () => {} };
    const outsider = defineExternalAgent({
      name: 'outsider',
      driver: { open: async () => log.push('open') && session },
    });
    const lead = named('lead', model, {
      tools: { shell, helper: helper.asTool(), outsider: outsider.asTool() },
      cleanups,
    });
    const tools = { pay: toolThat(() => 'paid', { needsApproval: true }) };
    return [
      lead,
      named('top', model, { tools: { lead: lead.asTool() } }),
      named('other', model, { tools }),
      named('typed', model, { tools, contextSchema: z.number() }),
    ];
  };
  world = await startWorld({ agents, shared: true });
});

function turns(...calls) {
  log.length = 0;
  return () => (calls.length > 0 ? { calls: [calls.shift()] } : 'Done.');
}

test('a sub-agent drops its own things as it ends, and leaves what once() made to its root', async () => {
  const lead = turns(task('helper'), { name: 'shell' });
  const { events } = await play(
    world,
    'lead',
    byAgent({ lead, helper: turns({ name: 'shell' }, { name: 'scratch' }) }),
  );
  const [root, child] = ofType(events, 'run_start').map(({ runId }) => runId);
  expect(droppedFor).toEqual([child, root, child]);
  expect(log).toEqual(['shell', 'drop scratch', 'shell', 'drop sandbox', 'drop sandbox']);
});

test('what once() made for several sub-agents is dropped once, and as their root ended', async () => {
  const helper = ({ toolResults }) => (toolResults.length > 0 ? 'Done.' : { calls: [{ name: 'shell' }] });
  log.length = 0;
  const lead = ({ toolResults }) =>
    toolResults.length > 0 ? { status: 400 } : { calls: [task('helper'), task('helper')] };
  await play(world, 'lead', byAgent({ lead, helper }));
  expect([log, outcomes.at(-1)]).toEqual([['shell', 'shell', 'drop sandbox'], 'failed']);
});

test("an interrupt whose context does not fit leaves the thread alone, even for the active run's agent", async () => {
  world.server.respond = callsThenEchoes('pay');
  const request = { agent: 'typed', input: 'Go.', thread: 'typed' };
  const first = await world.reins.start({ ...request, context: 7 });
  await eventOf(first, 'approval_requested');
  const second = await world.reins.start({ ...request, context: 'seven', whenBusy: 'interrupt' });
  expect((await second.result()).error.code).toBe('invalid_input');
  await first.approve('a1');
  expect((await first.result()).status).toBe('completed');
});

test("deleting a sub-agent's thread reaches the threads below it, after their runs were pruned", async () => {
  const scripts = { top: callsThenEchoes(task('lead')), lead: callsThenEchoes(task('helper')), helper: 'Done.' };
  const { events } = await play(world, 'top', byAgent(scripts));
  const [top, middle, bottom] = ofType(events, 'run_start').map(({ thread }) => world.reins.thread(thread));
  await world.workflow(top.id).result();
  await prune(world.store, world.options.taskQueue, { runs: -1000 });
  await middle.delete();
  expect([(await top.messages()).length, await middle.messages(), await bottom.messages()]).toEqual([4, [], []]);
});

test("an external agent's burst of tokens is stored as few events, and its results count towards the limit", async () => {
  const sending = (name, updates) =>
    defineExternalAgent({
      name,
      driver: {
        open: async ({ onUpdate }) => ({
          prompt: async () => updates.forEach(onUpdate) ?? { stopReason: 'end_turn' },
          close: async () => {},
        }),
      },
    });
  const call = (_, id) => [
    { kind: 'tool_start', id: `${id}`, tool: 'read', input: {} },
    { kind: 'tool_end', id: `${id}`, isError: false, output: 'x'.repeat(10_000) },
  ];
  const agents = () => [
    sending('talker', Array(10_000).fill({ kind: 'text', text: 'a' })),
    sending('reader', Array.from({ length: 10 }, call).flat()),
  ];
  const own = await startWorld({ agents, limits: { contentBytes: 50_000 } });
  const { text, events } = await play(own, 'talker');
  expect([text.length, ofType(events, 'text_delta').length]).toEqual([10_000, 1]);
  expect((await play(own, 'reader')).error?.code).toBe('too_large');
});

test('a parent cannot call a lost external agent again while its resources are blocked', async () => {
  const { events } = await play(world, 'lead', turns(task('outsider'), task('outsider')), { locks: ['checkout'] });
  expect(ofType(events, 'tool_end').map(({ output }) => output.value)).toEqual([
    expect.stringContaining('The process died.'),
    expect.stringContaining('Resource "checkout" is blocked'),
  ]);
  expect(log).toEqual(['open']);
});

test('an interrupt by another agent takes effect once a worker has the new run', async () => {
  world.server.respond = byAgent({ other: { calls: [{ name: 'pay' }] }, lead: 'Done.' });
  const first = await world.reins.start({ agent: 'other', input: 'Go.', thread: 'shared' });
  await eventOf(first, 'approval_requested');
  const second = await world.reins.start({ agent: 'lead', input: 'Stop.', thread: 'shared', whenBusy: 'interrupt' });
  expect([(await first.result()).status, (await second.result()).status]).toEqual(['aborted', 'completed']);
});
