import { expect, onTestFinished, test, vi } from 'vitest';
import { confirming } from '../../src/client/start.js';
import { Store } from '../../src/store/store.js';
import { settingsOf } from '../../src/worker/options.js';
import { freshStore } from '../support/stores.js';

const [SECOND, MINUTE, HOUR] = [1000, 60_000, 3_600_000];

test('the defaults are those that the guarantees name', () => {
  expect(settingsOf({ agents: [] })).toMatchObject({
    heartbeatTimeout: 10 * SECOND,
    shutdownGrace: 25 * SECOND,
    abortGrace: 30 * SECOND,
    deployGrace: MINUTE,
    cleanupTimeout: 5 * MINUTE,
    lockCheckInterval: 5 * SECOND,
    jobCancelTimeout: 10 * SECOND,
    maxJobPollInterval: MINUTE,
    jobTimeout: 25 * HOUR,
    toolTimeout: undefined,
    toolRetries: 3,
    retention: { deltas: undefined, runs: undefined },
    limits: { queuedItems: 1000 },
  });
});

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
  await vi.advanceTimersByTimeAsync(10 * SECOND);
  expect(refused).toHaveBeenCalledWith(expect.objectContaining({ code: 'admission_unconfirmed' }));
});
