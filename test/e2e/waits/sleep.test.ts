import { describe, expect, test } from 'vitest';
import { sleep } from '../../../src/agent/tools/index.js';
import { storeKindsOfPass } from '../../support/stores.js';
import { eventOf, untilStatus } from '../../support/world.js';
import { finish } from '../teams/script.js';
import { calls, startScriptedWorld } from './scripted-runs.js';

const DAY = 86_400;

describe.each(storeKindsOfPass)('sleep() on %s', async (kind) => {
  const world = await startScriptedWorld({ kind, shared: true });
  const resultsOf = async (run) => (await finish(run)) && run.requests[1].toolResults;

  test('wakes no sooner than it was asked to, and says what time it is', async () => {
    let until: string;
    // Set when the model answers, since the time must not have passed when the call begins.
    const reply = () => {
      until = new Date(Date.now() + 3000).toISOString();
      return calls(['sleep', { seconds: 0.2 }], ['sleep', { until, seconds: null }]);
    };
    const run = await world.start([reply]);
    const [, result] = await resultsOf(run);
    expect(/^The sleep is over\. It is now (.*)\.$/.exec(result)[1] >= until).toBe(true);
  });

  test('for days it is one timer and no slot, and only a steer ends it early', async () => {
    const run = await world.start([calls(['sleep', { seconds: 6 * DAY }])]);
    await untilStatus(run, 'sleeping');
    await expect.poll(() => world.workflow(run).query('status')).toMatchObject({ status: 'sleeping' });
    expect((await world.workflow(run).describe()).raw.pendingActivities).toEqual([]);
    const timers = (await world.history(run)).events.flatMap((it) => it.timerStartedEventAttributes ?? []);
    expect(timers.map((it) => Math.round(it.startToFireTimeout.seconds / DAY))).toEqual([6]);

    await run.followUp('Later.');
    expect(await run.status()).toMatchObject({ status: 'sleeping', waitingFor: [expect.stringMatching(/^sleep:2/)] });
    await run.steer('Wake up.');
    await finish(run);
    expect(JSON.stringify(run.requests[1].messages)).toContain('ended the sleep early');
    expect(run.requests.map(({ lastUser }) => lastUser)).toEqual(['Go.', 'Wake up.', 'Later.']);
  });

  test('a steer that came while the model wrote the call is not slept through', async () => {
    const reply = (_, { gateAt }) => ({ ...calls(['sleep', { seconds: DAY }]), hold: gateAt('model').wait() });
    const run = await world.start([reply]);
    await run.gateAt('model').reached;
    await run.steer('Wake up.');
    run.gateAt('model').open();
    expect((await finish(run)).turns).toBe(2);
  });

  test("a task's result waits for it, and the run keeps its locks", async () => {
    const run = await world.start([calls('task', ['sleep', { seconds: DAY }])], { locks: ['bed'] });
    await Promise.all([untilStatus(run, 'sleeping'), run.gateAt('work').reached]);
    run.gateAt('work').open();
    await world.workflow(`reins-task-${(await eventOf(run, 'task_start')).toolCallId}`).result();
    await expect.poll(() => world.workflow(run).query('status')).toSatisfy(({ tasks }) => !tasks);
    expect([(await run.status()).status, (await world.reins.resource('bed').status()).holder]).toEqual([
      'sleeping',
      run.id,
    ]);
    await run.abort();
  });

  test("a sub-agent's needs a steer for that sub-agent", async () => {
    const run = await world.start([calls(['helper', { input: 'Help.' }])], {
      helper: [calls(['sleep', { seconds: DAY }])],
    });
    const { runId } = await eventOf(run, ({ type, parentId }) => type === 'run_start' && parentId, { children: true });
    const child = world.reins.run(runId);
    await untilStatus(child, 'sleeping');
    await run.steer('Wake up.');
    expect((await child.status()).status).toBe('sleeping');
    await child.steer('Wake up.');
    expect((await finish(run)).status).toBe('completed');
  });

  test('the deadline ends it', async () => {
    const run = await world.start([calls(['sleep', { seconds: DAY }])], { deadline: 700 });
    expect((await finish(run)).error.code).toBe('deadline_exceeded');
  });

  test('what cannot be slept is refused, and the model is told why', async () => {
    const wrong = [
      [['sleep', { seconds: 7 * DAY + 1 }], `at most ${7 * DAY} seconds`],
      [['nap', { seconds: 61 }], 'at most 60 seconds'],
      [['sleep', { seconds: 1e308 }], 'too long'],
      [['sleep', { until: '2020-01-01T00:00:00Z' }], 'That time has passed'],
      [['sleep', { until: '2030-01-01T00:00' }], 'until'],
      [['sleep', { seconds: -1 }], 'seconds'],
      [['sleep', {}], 'either seconds or until'],
    ];
    const run = await world.start([calls(...wrong.map(([call]) => call))]);
    expect(await resultsOf(run)).toEqual(wrong.map(([, text]) => expect.stringContaining(text)));
  });
});

test('a maximum that is no duration is refused as the tool is defined', () => {
  expect(() => sleep({ max: 'a while' })).toThrow('max of sleep()');
});
