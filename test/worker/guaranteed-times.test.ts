import { expect, onTestFinished, test, vi } from 'vitest';
import { confirming } from '../../src/client/start.js';
import { Store } from '../../src/store/store.js';

import { freshStore } from '../support/stores.js';

test('a store that cannot listen is polled every 20 ms, by one poll for all who watch', async () => {
  const store = await Store.open({ store: await freshStore('sqlite') }, 'default');
  onTestFinished(() => store.close());
  const timers = vi.spyOn(globalThis, 'setInterval');
  for (const id of ['a', 'b']) store.changes.watch(`stop:${id}`, () => {});
  const pauses = timers.mock.calls.map(([, ms]) => ms);
  timers.mockRestore();
  expect(pauses).toEqual([20]);
});

test('a start that gets no answer is unconfirmed within 10 s', async () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const refused = vi.fn();
  confirming('Repeat it.', () => new Promise(() => {})).catch(refused);
  await vi.advanceTimersByTimeAsync(10_000);
  expect(refused).toHaveBeenCalledWith(expect.objectContaining({ code: 'admission_unconfirmed' }));
});
