import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test, vi } from 'vitest';
import { freePort } from '../../src/dev/ports.js';
import { ConnectionSource } from '../../src/store/postgres-pool.js';
import { SilenceWatch } from '../../src/store/postgres-silence.js';

test('with no server to ask from 5 s on, a query is given 15 s, 2 s more for a megabyte, and a migration any time', async () => {
  const source = new ConnectionSource(`postgres://nobody@127.0.0.1:${await freePort()}/none`);
  onTestFinished(() => source.close());
  const questions = vi.spyOn(source, 'newClient');
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'performance'] });
  onTestFinished(() => void vi.useRealTimers());
  const [silence, givenUp] = [new SilenceWatch(source), []];
  for (const tag of ['small', 'large', 'migration']) {
    const stream = { bytesRead: 0, bytesWritten: 0 };
    const onSilent = () => givenUp.push(tag);
    onTestFinished(
      silence.watch({ client: { connection: { stream } }, tag, isPatient: tag === 'migration', onSilent }),
    );
    if (tag === 'large') stream.bytesWritten = 1_000_000;
  }
  /** Moves the clock, and waits for the next question to fail. */
  async function givenUpAfter(ms) {
    const asked = questions.mock.calls.length;
    vi.advanceTimersByTime(ms - performance.now());
    while (questions.mock.calls.length === asked) await sleep(5);
    await sleep(50);
    return givenUp;
  }

  vi.advanceTimersByTime(4999);
  expect(questions).not.toHaveBeenCalled();
  vi.advanceTimersByTime(1);
  expect(questions).toHaveBeenCalled();
  expect(await givenUpAfter(15_000)).toEqual([]);
  await givenUpAfter(17_000);
  while (givenUp.length < 1) await sleep(5);
  expect(givenUp).toEqual(['small']);
  await givenUpAfter(17_001);
  while (givenUp.length < 2) await sleep(5);
  expect(await givenUpAfter(3_600_000)).toEqual(['small', 'large']);
});
