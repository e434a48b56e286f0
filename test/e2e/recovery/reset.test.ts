import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { removeRun } from '../../../src/store/erase.js';
import { gate } from '../../../src/testing/index.js';
import { startGatedWorld, unique } from '../../fixtures/gated-world.js';
import { eventOf, eventsOf, expectWellFormed } from '../../support/world.js';

let world: Awaited<ReturnType<typeof startGatedWorld>>;
beforeAll(async () => {
  world = await startGatedWorld({ shared: true });
});

async function expectCompleted(run, text, log) {
  expect(await world.workflow(run).result()).toMatchObject({ status: 'completed', text });
  expect(await run.result()).toMatchObject({ status: 'completed', text, warnings: [] });
  expect(run.log).toEqual(log);
  expectWellFormed(await eventsOf(run, { children: true }));
}

describe.each(['first', 'last'])('a Reset to the %s workflow task', (point) => {
  test.each(['hold', 'holdInline'])('keeps the lock, and the real result of the running tool %s', async (tool) => {
    const key = unique();
    const run = await world.start(`note ${tool}`, { locks: [key] });
    await run.tool.reached;
    await world.reset(run, point);
    await world.untilInActivity(run);
    expect((await world.sweep()).recovered).toEqual([]);
    expect(await world.reins.resource(key).status()).toMatchObject({ holder: run.id, fence: 1 });
    run.tool.open();
    await expectCompleted(run, 'noted | held', ['note', 'hold']);
  });

  test('leaves a parked run with the same approval to answer', async () => {
    const run = await world.parked('note pay');
    await world.untilIdle(run);
    await world.reset(run, point);
    expect((await run.status()).approvals).toMatchObject([{ id: 'a1' }]);
    await run.approve('a1');
    await expectCompleted(run, 'noted | paid', ['note', 'pay']);
  });

  test('resumes a run that is in a child', async () => {
    const run = await world.start('clerk:hold');
    await run.tool.reached;
    await world.reset(run, point);
    await world.sweep();
    await world.untilReopened(run);
    run.tool.open();
    await expectCompleted(run, 'held', ['hold']);
    expect((await world.reins.runs.list({ parentId: run.id })).items).toHaveLength(1);
  });

  test('gives the stored result of a settled run, and repeats nothing', async () => {
    const run = await world.start('rent note');
    await world.workflow(run).result();
    const [events, requests] = [await eventsOf(run), world.server.requests.length];
    await world.reset(run, point);
    await expectCompleted(run, 'rented | noted', ['note', 'giveBack completed']);
    expect([await eventsOf(run), world.server.requests.length]).toEqual([events, requests]);
  });
});

test('does not deliver steers and decisions twice that a Reset applies again', async () => {
  const run = await world.parked('pay pay');
  await world.workflow(run).signal('steer', 'by hand');
  await world.workflow(run).signal('approve', 'a1');
  await eventOf(run, ({ approval }) => approval?.id === 'a2');
  await world.reset(run, 'first');
  await world.workflow(run).signal('steer', 'by hand');
  await world.workflow(run).signal('approve', 'a2');
  await expectCompleted(run, 'paid | paid | by hand | by hand', ['pay', 'pay']);
});

test('wakes a run that a Reset without signals has parked on a decision that was made', async () => {
  const run = await world.parked('pay pay note');
  await world.untilIdle(run);
  const parked = await world.lastTaskOf(run);
  await run.approve('a1');
  await eventOf(run, ({ approval }) => approval?.id === 'a2');
  await world.untilIdle(run);
  await world.reset(run, parked, { signals: false });
  await world.sweep();
  await expect.poll(async () => (await world.workflow(run).query('status')).approvals).toMatchObject([{ id: 'a2' }]);
  await run.approve('a2');
  await expectCompleted(run, 'paid | paid | noted', ['pay', 'pay', 'note']);
});

test('closes the workflow of a settled run that a Reset without signals has parked again', async () => {
  const run = await world.parked('pay');
  await world.untilIdle(run);
  const parked = await world.lastTaskOf(run);
  await run.approve('a1');
  await world.workflow(run).result();
  await world.reset(run, parked, { signals: false });

  // Temporal's list of running workflows lags a little.
  const sweep = () => world.sweep().then(() => world.workflow(run).describe());
  await expect.poll(async () => (await sweep()).status.name, { interval: 250 }).toBe('COMPLETED');
  await expectCompleted(run, 'paid', ['pay']);
});

test('polls a job after a Reset to the time when its call awaited approval', async () => {
  const run = await world.parked('order');
  await world.untilIdle(run);
  const parked = await world.lastTaskOf(run);
  run.tool.open();
  await run.approve('a1');
  await run.told.reached;
  await world.reset(run, parked);
  await expect.poll(() => run.told.arrivals).toBe(2);
  run.told.open();
  await expectCompleted(run, 'ordered', ['hold']);
});

test('keeps a job whose start is under way at a Reset', async () => {
  const run = await world.parked('order');
  await run.approve('a1');
  await run.tool.reached;
  await world.reset(run, 'first');
  await world.untilInActivity(run);
  run.tool.open();
  run.told.open();
  await expectCompleted(run, 'ordered', ['hold']);
});

test('fails the workflow of a run that retention has pruned', async () => {
  const run = await world.parked('pay');
  await world.untilIdle(run);
  const parked = await world.lastTaskOf(run);
  await run.approve('a1');
  await world.workflow(run).result();
  await world.store.transaction(async (work) => removeRun(work.db, await work.lockRun(run.id)));
  await world.reset(run, parked);
  await expect(world.workflow(run).result()).rejects.toMatchObject({ cause: { cause: { type: 'run_not_found' } } });
});

test('does not revive a terminated run whose recovery has begun', async () => {
  const run = await world.parked('rentSlowly pay');
  await world.untilIdle(run);
  await world.workflow(run).terminate();
  const swept = world.sweep();
  await run.cleanup.reached;
  await world.reset(run, 'first');
  await expect(run.approve('a1')).rejects.toMatchObject({ code: 'approval_closed' });
  run.cleanup.open();
  await swept;
  expect(await world.workflow(run).result()).toMatchObject({ status: 'orphaned' });
});

test('takes a new signal for new after a Reset without signals, even one that is the same as an old one', async () => {
  const run = await world.parked('pay pay');
  await world.untilIdle(run);
  const parked = await world.lastTaskOf(run);
  const send = async (inbox) => {
    await world.workflow(run).signal('approve', 'a2');
    await world.workflow(run).signal('steer', 'again');
    await expect.poll(() => world.reins.thread(run.id).inbox()).toHaveLength(inbox);
  };
  // There is no a2 yet, so this is refused.
  await send(1);
  await world.reset(run, parked, { signals: false });
  await send(2);
  // Applied again, they are old.
  await world.reset(run, parked);
  await run.approve('a1');
  await eventOf(run, ({ approval }) => approval?.id === 'a2');
  await world.reset(run, parked, { signals: false });
  await world.workflow(run).signal('approve', 'a2');
  expect(await run.result()).toMatchObject({ status: 'completed', text: 'paid | paid | again\n\nagain' });
});

test('recovers a terminated run as soon as the heartbeat of its tool or its request finds the workflow gone', async () => {
  const run = await world.start('rent hold');
  await run.tool.reached;
  const [{ respond }, answer] = [world.server, gate()];
  onTestFinished(() => void Object.assign(world.server, { respond }));
  world.server.respond = () => ({ text: 'So', hold: answer.wait() });
  const asking = await world.start('hello');
  await answer.reached;
  for (const each of [run, asking]) await world.workflow(each).terminate();
  expect((await asking.result()).status).toBe('orphaned');
  expect([(await run.result()).status, run.log]).toEqual(['orphaned', ['hold', 'giveBack orphaned']]);
});
