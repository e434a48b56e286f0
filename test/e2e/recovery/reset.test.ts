import { beforeAll, describe, expect, test } from 'vitest';
import { removeRun } from '../../../src/store/erase.js';
import { startDesk, unique } from '../../fixtures/desk.js';
import { eventOf, eventsOf, expectWellFormed } from '../../support/world.js';

let desk: Awaited<ReturnType<typeof startDesk>>;
beforeAll(async () => {
  desk = await startDesk({ shared: true });
});

async function expectCompleted(run, text, log) {
  expect(await desk.workflow(run).result()).toMatchObject({ status: 'completed', text });
  expect(await run.result()).toMatchObject({ status: 'completed', text, warnings: [] });
  expect(run.log).toEqual(log);
  expectWellFormed(await eventsOf(run, { children: true }));
}

describe.each(['first', 'last'])('a Reset to the %s workflow task', (point) => {
  test.each(['hold', 'holdInline'])('keeps the lock, and the real result of the running tool %s', async (tool) => {
    const key = unique();
    const run = await desk.start(`note ${tool}`, { locks: [key] });
    await run.tool.reached;
    await desk.reset(run, point);
    await desk.untilInActivity(run);
    expect((await desk.sweep()).recovered).toEqual([]);
    expect(await desk.reins.resource(key).status()).toMatchObject({ holder: run.id, fence: 1 });
    run.tool.open();
    await expectCompleted(run, 'noted | held', ['note', 'hold']);
  });

  test('leaves a parked run with the same approval to answer', async () => {
    const run = await desk.parked('note pay');
    await desk.untilIdle(run);
    await desk.reset(run, point);
    expect((await run.status()).approvals).toMatchObject([{ id: 'a1' }]);
    await run.approve('a1');
    await expectCompleted(run, 'noted | paid', ['note', 'pay']);
  });

  test('resumes a run that is in a child', async () => {
    const run = await desk.start('clerk:hold');
    await run.tool.reached;
    await desk.reset(run, point);
    await desk.sweep();
    await desk.untilReopened(run);
    run.tool.open();
    await expectCompleted(run, 'held', ['hold']);
    expect((await desk.reins.runs.list({ parentId: run.id })).items).toHaveLength(1);
  });

  test('gives the stored result of a settled run, and repeats nothing', async () => {
    const run = await desk.start('rent note');
    await desk.workflow(run).result();
    const [events, requests] = [await eventsOf(run), desk.server.requests.length];
    await desk.reset(run, point);
    await expectCompleted(run, 'rented | noted', ['note', 'giveBack completed']);
    expect([await eventsOf(run), desk.server.requests.length]).toEqual([events, requests]);
  });
});

test('does not deliver steers and decisions twice that a Reset applies again', async () => {
  const run = await desk.parked('pay pay');
  await desk.workflow(run).signal('steer', 'by hand');
  await desk.workflow(run).signal('approve', 'a1');
  await eventOf(run, ({ approval }) => approval?.id === 'a2');
  await desk.reset(run, 'first');
  await desk.workflow(run).signal('steer', 'by hand');
  await desk.workflow(run).signal('approve', 'a2');
  await expectCompleted(run, 'paid | paid | by hand | by hand', ['pay', 'pay']);
});

test('wakes a run that a Reset without signals has parked on a decision that was made', async () => {
  const run = await desk.parked('pay pay note');
  await desk.untilIdle(run);
  const parked = await desk.lastTaskOf(run);
  await run.approve('a1');
  await eventOf(run, ({ approval }) => approval?.id === 'a2');
  await desk.untilIdle(run);
  await desk.reset(run, parked, { signals: false });
  await desk.sweep();
  await expect.poll(async () => (await desk.workflow(run).query('status')).approvals).toMatchObject([{ id: 'a2' }]);
  await run.approve('a2');
  await expectCompleted(run, 'paid | paid | noted', ['pay', 'pay', 'note']);
});

test('closes the workflow of a settled run that a Reset without signals has parked again', async () => {
  const run = await desk.parked('pay');
  await desk.untilIdle(run);
  const parked = await desk.lastTaskOf(run);
  await run.approve('a1');
  await desk.workflow(run).result();
  await desk.reset(run, parked, { signals: false });

  // Temporal's list of running workflows lags a little.
  const sweep = () => desk.sweep().then(() => desk.workflow(run).describe());
  await expect.poll(async () => (await sweep()).status.name, { interval: 250 }).toBe('COMPLETED');
  await expectCompleted(run, 'paid', ['pay']);
});

test('polls a job after a Reset to the time when its call awaited approval', async () => {
  const run = await desk.parked('order');
  await desk.untilIdle(run);
  const parked = await desk.lastTaskOf(run);
  run.tool.open();
  await run.approve('a1');
  await run.told.reached;
  await desk.reset(run, parked);
  await expect.poll(() => run.told.arrivals).toBe(2);
  run.told.open();
  await expectCompleted(run, 'ordered', ['hold']);
});

test('keeps a job whose start is under way at a Reset', async () => {
  const run = await desk.parked('order');
  await run.approve('a1');
  await run.tool.reached;
  await desk.reset(run, 'first');
  await desk.untilInActivity(run);
  run.tool.open();
  run.told.open();
  await expectCompleted(run, 'ordered', ['hold']);
});

test('fails the workflow of a run that retention has pruned', async () => {
  const run = await desk.parked('pay');
  await desk.untilIdle(run);
  const parked = await desk.lastTaskOf(run);
  await run.approve('a1');
  await desk.workflow(run).result();
  await desk.store.transaction(async (work) => removeRun(work.db, await work.lockRun(run.id)));
  await desk.reset(run, parked);
  await expect(desk.workflow(run).result()).rejects.toMatchObject({ cause: { cause: { type: 'run_not_found' } } });
});
