import { getEventListeners } from 'node:events';
import { setImmediate } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { gate } from '../../src/testing/gate.js';

test('holds all who arrive until it opens, and nobody afterwards', async () => {
  const held = gate();
  expect(await Promise.race([held.reached, setImmediate('not reached')])).toBe('not reached');
  const { signal } = new AbortController();
  const waiting = [held.wait(), held.wait(signal)];
  await held.reached;
  expect(await Promise.race([...waiting, setImmediate('held')])).toBe('held');
  held.open();
  await Promise.all([...waiting, held.wait()]);
  expect(held.arrivals).toBe(3);
  expect(getEventListeners(signal, 'abort')).toEqual([]);
});

test('an abort releases only its own waiter, with its reason', async () => {
  const held = gate();
  const abort = new AbortController();
  const [aborted, other] = [held.wait(abort.signal), held.wait()];
  abort.abort(new Error('stop'));
  await expect(aborted).rejects.toThrow('stop');
  await expect(held.wait(abort.signal)).rejects.toThrow('stop');
  expect(await Promise.race([other, setImmediate('held')])).toBe('held');
});
