import { expect, test } from 'vitest';
import { checkForLoop } from '../../../src/domain/loops.js';
import { defineAgent } from '../../../src/index.js';
import { finish, ofType } from '../teams/script.js';
import { calls, startScriptedWorld } from './scripted-runs.js';

const variants = { told: { loopGuard: true }, strict: { loopGuard: { repeats: 2, fail: true } } };
const world = await startScriptedWorld({ shared: true, variants });
const echo = (text) => calls(['echo', { text }]);

/** Each letter is a turn that echoes it. Returns the turns that began with a notice. */
async function noticesIn(letters, agent = 'told') {
  const run = await world.start([...letters].map(echo), { agent });
  expect((await finish(run)).status).toBe('completed');
  return run.requests.flatMap(({ messages }, turn) =>
    /You have called "echo"/.test(messages.at(-1).content) ? turn + 1 : [],
  );
}

test('the model is told of the third same call with the same result, also in a cycle', async () => {
  expect(await noticesIn('aaab')).toEqual([4]);
  expect(await noticesIn('ababab')).toEqual([6, 7]);
});

test('a call that is repeated between new ones is no loop, and without the option nothing is', async () => {
  expect(await noticesIn('abacada')).toEqual([]);
  expect(await noticesIn('aaaa', 'lead')).toEqual([]);
});

test('starting a new task is progress, and waiting again for no task is not', async () => {
  const busy = await world.start(
    [...'xyz'].map((name) => calls(['task', { name }], 'echo')),
    { agent: 'strict' },
  );
  await expect.poll(async () => (await busy.status()).error ?? busy.requests.length).toBe(4);
  await busy.abort();
  const idle = await world.start(Array(3).fill(calls('wait_for_tasks')), { agent: 'strict' });
  expect((await finish(idle)).error?.code).toBe('loop_detected');
});

test('the same call with another result is no loop', async () => {
  const run = await world.start(Array(3).fill(calls(['sleep', { seconds: 0.002 }])), { agent: 'strict' });
  expect((await finish(run)).status).toBe('completed');
});

test('an agent can fail instead, and its thread goes on', async () => {
  const run = await world.start([...'aaa'].map(echo), { agent: 'strict' });
  const { error, events } = await finish(run);
  expect(error).toEqual({ code: 'loop_detected', message: expect.stringContaining('called "echo" 2 times') });
  expect(ofType(events, 'tool_end')).toHaveLength(2);
  expect((await finish(await world.start([echo('a')], { agent: 'strict', thread: run.id }))).status).toBe('completed');
});

test('a task that is started again and again, with the same result, is a loop', async () => {
  const run = await world.start(
    Array(4)
      .fill([calls('task'), calls('wait_for_tasks')])
      .flat(),
    { agent: 'strict' },
  );
  run.gateAt('work').open();
  expect((await finish(run)).error.message).toContain('called "task" 2 times');
});

test('a count that would stop every first call is refused', () => {
  expect(() => defineAgent({ name: 'a', model: world.server.model(), loopGuard: { repeats: 1 } })).toThrow('loopGuard');
});

test('a message from the user starts the count again', async () => {
  const thread = world.reins.thread(crypto.randomUUID());
  const steered = () => thread.enqueue('steer', 'Once more.').then(() => echo('a'));
  const run = await world.start([steered, echo('a')], { agent: 'strict', thread: thread.id });
  expect((await finish(run)).status).toBe('completed');
});

test.each([
  [32, true],
  [33, false],
])('a cycle through %i calls is noticed: %s', (length, isNoticed) => {
  const run = { state: {} };
  const notices = Array.from({ length: 3 * length }, (_, turn) => {
    const batch = [{ tool: 'echo', detail: { input: turn % length } }];
    return checkForLoop(undefined, run, { batch, results: [] }, { repeats: 3, fails: false });
  });
  expect(notices.flat().length > 0).toBe(isNoticed);
});
