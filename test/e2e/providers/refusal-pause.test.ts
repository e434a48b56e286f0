import { expect, test } from 'vitest';
import { defineAgent } from '../../../src/index.js';
import { startWorld } from '../../support/world.js';
import { inTurn, ofType, play, toolOf } from '../turn/harness.js';
import { refusal } from './vendor-world.js';

test('a refused request is repeated only after a pause', async () => {
  const world = await startWorld({
    agents: (model) => [defineAgent({ name: 'agent', model, tools: { look: toolOf(() => 'Found.') } })],
    timing: { retryDelay: 400 },
  });
  const times = [];
  const reply = inTurn({ calls: [{ name: 'look' }] }, refusal('Something went wrong.'), 'Done.');
  const { text, events } = await play(world, () => times.push(Date.now()) && reply());
  expect([text, ofType(events, 'retry').length]).toEqual(['Done.', 1]);
  // Jitter takes up to a quarter off the delay.
  expect(times[2] - times[1]).toBeGreaterThanOrEqual(300);
});
