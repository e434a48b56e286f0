import { afterEach, expect, test, vi } from 'vitest';
import { passOnDuringDeploy } from '../../src/activities/runtime/pass-on.js';
import { awaitTurnAlone } from '../../src/activities/runtime/quarantine.js';

afterEach(() => vi.useRealTimers());

test('a suspect that works so long that the next begins beside it is told first, and one that has ended is not', async () => {
  vi.useFakeTimers();
  const { signal } = new AbortController();
  const log = [];
  const suspect = (name) =>
    awaitTurnAlone(signal, async () => log.push(`${name} is joined`)).then((endTurn) => log.push(name) && endTurn);
  const [slow, quick, last] = ['slow', 'quick', 'last'].map(suspect);
  await vi.advanceTimersByTimeAsync(59_000);
  expect(log).toEqual(['slow']);
  await vi.advanceTimersByTimeAsync(1000);
  (await quick)();
  (await last)();
  (await slow)();
  expect(log).toEqual(['slow', 'slow is joined', 'quick', 'last']);
});

test.each([
  ['within the grace time', 30, 30_000, true],
  ['that has only waited in the queue', 1, 3_600_000, true],
  ['that has been offered often, for all of the grace time', 21, 60_000, false],
])('whether a worker passes on work %s', (_, attempt, ageMs, isPassedOn) => {
  const offered = {
    info: { attempt, scheduledTimestampMs: Date.now() - ageMs },
    services: { settings: { deployGrace: 60_000 } },
  };
  const offer = expect(() => passOnDuringDeploy(offered, 'a tool'));
  (isPassedOn ? offer : offer.not).toThrow('lacks a tool');
});
