import { describe, expect, onTestFinished, test } from 'vitest';
import { connect } from '../../../src/client/index.js';
import { defineAgent } from '../../../src/index.js';
import { gate } from '../../../src/testing/index.js';
import { storeKindsOfPass } from '../../support/stores.js';
import { eventOf, eventsOf, expectWellFormed, startWorld } from '../../support/world.js';
import { historyText, inTurn, play, toolOf } from './harness.js';

describe.each(storeKindsOfPass)('on %s', async (kind) => {
  const tools = { lookup: toolOf(() => `Found${'.'.repeat(55)}tool-words`) };
  const agents = (model) => [defineAgent({ name: 'agent', model, tools })];
  const world = await startWorld({ kind, agents, shared: true });
  const looking = { reasoning: 'thought-words', text: 'streamed-words', calls: [{ name: 'lookup' }] };

  test('events tell the run in order, and the history has no deltas, and only the start of a result', async () => {
    const { run, events } = await play(world, inTurn(looking, 'Done.'));
    expect(events.map(({ type }) => type)).toEqual([
      ...['run_start', 'message', 'turn_start', 'reasoning_delta', 'text_delta', 'turn_end', 'tool_start', 'tool_end'],
      ...['turn_start', 'text_delta', 'turn_end', 'run_end'],
    ]);
    const history = await historyText(world, run);
    expect(history).toContain('Done.');
    expect(history).toContain('Found...');
    expect(history).not.toContain('-words');
  });

  test('readers that are early, late or reconnect on another client all see the same events', async () => {
    const held = gate();
    world.server.respond = inTurn({ ...looking, hold: held.wait() }, 'Done.');
    const run = await world.reins.start({ agent: 'agent', input: 'Go' });
    const other = await connect(world.options);
    onTestFinished(() => other.close());
    const early = eventsOf(run);
    const reconnecting = (async () => {
      const seen = [];
      while (seen.at(-1)?.type !== 'run_end') {
        seen.push(await eventOf(other.run(run.id), () => true, { after: seen.at(-1)?.cursor }));
        if (seen.at(-1).type === 'text_delta') held.open();
      }
      return seen;
    })();
    const events = await early;
    expect(events.map(({ cursor }) => cursor)).toEqual(events.map((_, index) => index + 1));
    expect(await reconnecting).toEqual(events);
    expect(await eventsOf(other.run(run.id))).toEqual(events);
    expect(await eventsOf(run, { after: events.at(-1).cursor })).toEqual([]);
  });

  test('a reset withdraws the text of an attempt that is retried', async () => {
    const held = gate();
    world.server.respond = inTurn({ text: 'Half\0', hold: held.wait(), cut: true }, 'Whole.');
    const run = await world.reins.start({ agent: 'agent', input: 'Go' });
    await eventOf(run, 'text_delta');
    held.open();
    const events = await eventsOf(run);
    expectWellFormed(events);
    const said = events.filter(({ type }) => type === 'text_delta' || type === 'reset');
    expect(said).toMatchObject([{ text: 'Half\0' }, { type: 'reset', turn: 1 }, { text: 'Whole.' }]);
    const { thread } = await run.result();
    expect((await world.reins.thread(thread).messages()).at(-1).content).toEqual([{ type: 'text', text: 'Whole.' }]);
  });

  test('a second run on a thread waits for the first and continues the conversation', async () => {
    const held = gate();
    world.server.respond = inTurn({ text: 'One.', hold: held.wait() }, 'Two.');
    const first = await world.reins.start({ agent: 'agent', input: 'First', thread: 'shared' });
    await eventOf(first, 'text_delta');
    const second = await world.reins.start({ agent: 'agent', input: 'Second', thread: 'shared' });
    await expect.poll(() => world.workflow(second).query('status')).toMatchObject({ status: 'queued' });
    held.open();
    expect((await second.result()).text).toBe('Two.');
    expect(world.server.requests.at(-1).messages.map(({ content }) => content)).toEqual(['First', 'One.', 'Second']);
  });
});
