import { afterEach, expect, test, vi } from 'vitest';
import { DeltaWriter } from '../../src/activities/step/deltas.js';
import { createStreamWriter } from '../../src/store/stream-writer.js';

afterEach(() => void vi.useRealTimers());

test("an answer's first tokens are gathered for 10 ms", () => {
  vi.useFakeTimers();
  const confirmHold = vi.fn();
  new DeltaWriter({ confirmHold }).add({ kind: 'text', text: 'Hello' });
  vi.advanceTimersByTime(9);
  expect(confirmHold).not.toHaveBeenCalled();
  vi.advanceTimersByTime(1);
  expect(confirmHold).toHaveBeenCalledOnce();
});

test('the others are gathered for about 20 ms, and up to 90 ms among many streams', () => {
  expect([1, 35, 500].map(createStreamWriter().everyMs)).toEqual([22, 90, 90]);
});
