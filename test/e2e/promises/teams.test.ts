import { beforeAll, expect, test } from 'vitest';
import { defineExternalAgent } from '../../../src/index.js';
import { eventOf, startWorld } from '../../support/world.js';
import { byAgent, named, ofType, play, task, toolThat, type World } from '../teams/script.js';

let world: World;
const log = [];
const droppedFor = [];

beforeAll(async () => {
  const agents = (model) => {
    const shell = toolThat(async (_, ctx) => {
      await ctx.onCleanup('drop', await ctx.once('sandbox', () => 'sandbox'));
      return log.push('shell');
    });
    const scratch = toolThat((_, ctx) => ctx.onCleanup('drop', 'scratch'));
    const cleanups = { drop: (what, { runId }) => log.push(`drop ${what}`) && droppedFor.push(runId) };
    const helper = named('helper', model, { tools: { shell, scratch }, cleanups });
    const session = { prompt: () => Promise.reject(new Error('The process died.')), close: async () => {} };
    const outsider = defineExternalAgent({
      name: 'outsider',
      driver: { open: async () => log.push('open') && session },
    });
    return [
      named('lead', model, { tools: { shell, helper: helper.asTool(), outsider: outsider.asTool() }, cleanups }),
      named('other', model, { tools: { pay: toolThat(() => 'paid', { needsApproval: true }) } }),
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
