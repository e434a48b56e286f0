import { expect, test } from 'vitest';
import { gate } from '../../src/testing/index.js';
import { named, toolThat } from '../e2e/teams/script.js';
import { calls, taskResultsIn } from '../e2e/waits/scripted-runs.js';
import { executionsOf } from '../support/executions.js';
import { eventOf, startWorld } from '../support/world.js';

/** Enough for several rollovers. `TURNS=10000` takes some minutes. */
const TURNS = Number(process.env.TURNS ?? 3000);

test(`a run with a task open for ${TURNS} turns keeps every history small, and hears of the result once`, async () => {
  const held = gate();
  let [turns, begun, reminded] = [0, 0, 0];
  const tools = {
    watch: toolThat(() => ++begun && held.wait().then(() => 'seen'), { background: true }),
    tick: toolThat(() => 'ticked', { inline: true }),
  };
  const respond = (request) => {
    world.server.requests.length = 0;
    if (request.tools.length === 0) return 'So far.';
    if (JSON.stringify(request.messages.slice(0, 2)).includes('t1: watch')) reminded++;
    if (++turns === TURNS) held.open();
    return turns <= TURNS ? calls(turns === 1 ? 'watch' : 'tick') : taskResultsIn(request).join() || 'Waiting.';
  };
  const agents = (model) => [named('a', model, { tools, maxTurns: TURNS + 2, contextWindow: 3000 })];
  const world = await startWorld({ respond, agents, rolloverEvents: 500 });
  const run = await world.reins.start({ agent: 'a', input: 'Go.' });
  expect(await run.result()).toMatchObject({ status: 'completed', text: 't1 ok: seen' });
  expect([begun, reminded > TURNS * 0.9]).toEqual([1, true]);

  await world.workflow(run).result();
  const own = await executionsOf(world.temporal, run.id);
  const task = await executionsOf(world.temporal, `reins-task-${(await eventOf(run, 'task_start')).toolCallId}`);
  expect(own.length).toBeGreaterThan(3);
  expect(Math.max(...own.map(({ events }) => events))).toBeLessThan(540);
  expect(task.map(({ events }) => events < 40)).toEqual([true]);
}, 900_000);
