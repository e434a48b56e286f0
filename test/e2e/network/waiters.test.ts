import { expect, onTestFinished, test, vi } from 'vitest';
import { CommitFeed } from '../../../src/store/commit-feed.js';
import * as reads from '../../../src/store/reads.js';
import { startWorld } from '../../support/world.js';

const world = await startWorld({ shared: true, pollInterval: 1 });
const startUnserved = () => world.reins.start({ agent: 'nobody', input: 'Hello.' });

test('a reader that gives up while it looks for its run leaves nothing watching', async () => {
  const run = await startUnserved();
  const { watch } = CommitFeed.prototype;
  let watching = 0;
  const spy = vi.spyOn(CommitFeed.prototype, 'watch').mockImplementation(function (...args) {
    const unwatch = watch.apply(this, args);
    watching++;
    return () => watching-- && unwatch();
  });
  onTestFinished(() => spy.mockRestore());
  for (const read of [
    (signal) => run.result({ signal }),
    (signal) => run.events({ signal })[Symbol.asyncIterator]().next(),
  ]) {
    const controller = new AbortController();
    const reading = read(controller.signal);
    controller.abort();
    await expect(reading).rejects.toThrow();
  }
  expect(watching).toBe(0);
});

test('the result of a run that is stopping is not read again at every poll', async () => {
  const run = await startUnserved();
  await run.abort();
  const spy = vi.spyOn(reads, 'readResult');
  onTestFinished(() => spy.mockRestore());
  await expect(run.result({ signal: AbortSignal.timeout(300) })).rejects.toThrow();
  expect([1, 2]).toContain(spy.mock.calls.length);
});
