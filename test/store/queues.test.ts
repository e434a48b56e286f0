import { expect, inject, test } from 'vitest';
import { gate } from '../../src/testing/index.js';
import { startGatedWorld } from '../fixtures/gated-world.js';

test.runIf(inject('postgresUrl'))('writes that wait for one run leave the connections to other runs', async () => {
  const { store, parked } = await startGatedWorld({ kind: 'postgres' });
  const [busy, other] = [await parked('pay'), await parked('pay')];
  const held = gate();
  const holding = store.transaction((work) => work.lockRun(busy.id).then(() => held.wait()));
  await held.reached;
  const order = [];
  // Three times as many as the pool has connections.
  const waiting = Array.from({ length: 30 }, () => store.withRun(busy.id, () => order.push('busy')));
  await store.withRun(other.id, () => order.push('other'));
  held.open();
  await Promise.all([holding, ...waiting]);
  expect(order).toEqual(['other', ...Array(30).fill('busy')]);
});
