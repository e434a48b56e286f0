import { expect, test } from 'vitest';
import { beginRetry, endRetry } from '../../src/domain/faults.js';

const newRun = () => ({ state: { turn: 1, phase: { name: 'requesting' } } });
const retry = (epoch) => ({ key: 'step', epoch });

/** Begins a repeat as a worker would, and says whether it ran alone. */
function begin(run, epoch) {
  const verdict = beginRetry(run, retry(epoch), false);
  return verdict === 'alone' ? `alone, ${beginRetry(run, retry(epoch), true)}` : verdict;
}

test('work that never ends has to run alone twice before it is guilty', () => {
  const run = newRun();
  expect([2, 3, 4, 5, 6].map((epoch) => begin(run, epoch))).toEqual(['go', 'go', 'alone, go', 'alone, go', 'guilty']);
});

test('a crash does not count against work that was waiting for its turn', () => {
  const run = newRun();
  expect([2, 3, 4, 5, 6, 7, 8].map((epoch) => beginRetry(run, retry(epoch), false)).at(-1)).toBe('alone');
});

test.each([
  ['ends in order', (run, epoch) => endRetry(run, retry(epoch), false)],
  ['was only taken for dead', (run, epoch) => endRetry(run, retry(epoch - 1), false)],
  ['moves the run on', (run) => run.state.turn++],
])('work that %s is never suspected', (_, after) => {
  const run = newRun();
  for (let epoch = 2; epoch < 10; epoch++) {
    expect(begin(run, epoch)).toBe('go');
    after(run, epoch);
  }
});
