import { expect, inject, test } from 'vitest';
import { longRun } from '../support/long-run.js';
import '../support/world.js';

test('a long run completes through compactions and rollovers, with a bounded history in each execution', async () => {
  const { misses } = await longRun({ turns: 30, rolloverEvents: 100, address: inject('temporalAddress') });
  expect(misses).toEqual([]);
});
