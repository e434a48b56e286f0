import { setTimeout as sleep } from 'node:timers/promises';
import { Client } from '@temporalio/client';
import { expect, inject, onTestFinished, test, vi } from 'vitest';
import { abortRun } from '../../../src/domain/stop.js';
import { startDevServer } from '../../../src/testing/index.js';
import { refusal, startGatedWorld, unique } from '../../fixtures/gated-world.js';
import { detachedSweeper } from '../../fixtures/sweeper.js';
import { query, startPostgres } from '../../support/postgres.js';
import { eventsOf, expectWellFormed } from '../../support/world.js';

const HEARTBEAT_MS = 3000;

test('loses nothing while Temporal is down for longer than the heartbeat timeout', { timeout: 150_000 }, async () => {
  const server = await startDevServer({ cli: inject('temporalCli') });
  onTestFinished(() => server.stop());
  const world = await startGatedWorld({ address: server.address, timing: { heartbeatTimeout: HEARTBEAT_MS } });
  const reins = await world.connect();
  const sweeper = await detachedSweeper(world);
  const [long, short, stopped] = await Promise.all(
    ['a', 'b', 'c'].map((it) => world.start('hold', { locks: [it] }, reins)),
  );
  const [parked, dead] = await Promise.all([world.parked('pay', {}, reins), world.parked('pay', { locks: ['d'] })]);
  const waiter = await world.start('note', { locks: ['a'] });
  await Promise.all([long, short, stopped].map(({ tool }) => tool.reached));
  await world.workflow(dead).terminate();

  await server.kill();
  short.tool.open();
  const late = { agent: 'desk', input: 'note', context: unique(), idempotencyKey: 'late', locks: ['e'] };
  const [refused, report] = await Promise.all([
    reins.start(late).catch((error) => error),
    sweeper.sweep(),
    parked.approve('a1'),
    stopped.abort(),
    closeWhileStarting(await world.connect()),
    sleep(2 * HEARTBEAT_MS),
  ]);
  expect(refused).toMatchObject(refusal('admission_unconfirmed', '"late"'));
  expect((await reins.runs.list()).items).toHaveLength(6);
  expect((await reins.resource('e').status()).holder).toBeUndefined();
  expect(report).toMatchObject({ unknown: report.checked, recovered: [] });
  expect(report.checked).toBeGreaterThanOrEqual(6);
  expect((await reins.resource('d').status()).holder).toBe(dead.id);

  await server.start();
  expect(await (await reins.start(late)).result()).toMatchObject({ status: 'completed', text: 'noted' });
  // Temporal's overdue timer races with the worker's next heartbeat. This makes it lose the attempt in either case.
  await world.untilInActivity(long);
  const [{ activityId }] = (await world.workflow(long).describe()).raw.pendingActivities;
  await world.temporal.activity.fail({ workflowId: long.id, activityId }, new Error('Taken for lost.'));
  await world.untilInActivity(long);
  expect((await waiter.status()).status).toBe('queued');
  long.tool.open();
  expect((await sweeper.sweep()).recovered).toEqual([dead.id]);
  const runs = [long, short, stopped, parked, waiter];
  expect(await Promise.all(runs.map((run) => run.result()))).toMatchObject([
    { status: 'completed', text: 'held' },
    { status: 'completed', text: 'held' },
    { status: 'aborted' },
    { status: 'completed', text: 'paid' },
    { status: 'completed', text: 'noted' },
  ]);
  expect(runs.map(({ log }) => log.join())).toEqual(['hold', 'hold', 'hold', 'pay', 'note']);
  for (const run of runs) expectWellFormed(await eventsOf(run));

  // With no heartbeat due, only the fast path can reach this tool.
  await world.workers[0].shutdown();
  await world.startWorker({ timing: { heartbeatTimeout: '1h' } });
  const after = await world.start('hold');
  await after.tool.reached;
  await world.workflow(after).signal('abort');
  expect((await after.result()).status).toBe('aborted');
});

test('a tool that Temporal has given up keeps its lease while Temporal is slow to answer', async () => {
  const world = await startGatedWorld({ timing: { heartbeatTimeout: HEARTBEAT_MS } });
  const run = await world.start('hold');
  await run.tool.reached;
  const [{ activityId }] = (await world.workflow(run).describe()).raw.pendingActivities;
  const slow = vi.spyOn(Client.prototype, 'withDeadline').mockImplementation(async () => {
    await sleep(2 * HEARTBEAT_MS);
    throw new Error('Deadline exceeded.');
  });
  onTestFinished(() => slow.mockRestore());
  await world.temporal.activity.fail({ workflowId: run.id, activityId }, new Error('Taken for lost.'));
  await sleep(3 * HEARTBEAT_MS);
  expect(slow).toHaveBeenCalled();
  slow.mockRestore();
  run.tool.open();
  expect(await run.result()).toMatchObject({ status: 'completed', text: 'held' });
});

test.skipIf(!inject('postgresUrl'))('loses nothing when PostgreSQL crashes', { timeout: 150_000 }, async () => {
  const server = await startPostgres();
  onTestFinished(() => server.stop());
  // Neither a heartbeat nor a poll comes in time to hide a listener that stays deaf.
  const world = await startGatedWorld({ store: server.url, pollInterval: '1h', timing: { heartbeatTimeout: '1h' } });
  const [finishing, lasting] = await Promise.all([world.start('hold note', { locks: ['a'] }), world.start('hold')]);
  const [parked, settling] = await Promise.all([world.parked('pay'), world.start('rentSlowly')]);
  const waiter = await world.start('note', { locks: ['a'] });
  await Promise.all([finishing.tool.reached, lasting.tool.reached, settling.cleanup.reached]);
  const followed = eventsOf(finishing);
  await listeners(server.url, 2);

  await server.kill();
  finishing.tool.open();
  settling.cleanup.open();
  await world.workflow(parked).signal('approve', 'a1');
  const runs = [finishing, parked, settling, waiter];
  const results = Promise.all(runs.map((run) => run.result()));
  const late = { agent: 'desk', input: 'hello', idempotencyKey: unique() };
  await expect(world.reins.start(late)).rejects.toMatchObject({ code: 'admission_unconfirmed' });

  await server.start();
  expect((await results).map(({ text }) => text)).toEqual(['held | noted', 'paid', 'rented', 'noted']);
  expect(runs.map(({ log }) => log.join())).toEqual(['hold,note', 'pay', 'giveBack completed', 'note']);
  expect(await followed).toEqual(await eventsOf(finishing));
  expect((await (await world.reins.start(late)).result()).status).toBe('completed');

  // Written by a store that tells Temporal nothing, so only `LISTEN` can carry it to the tool.
  await listeners(server.url, 2);
  await world.store.withRun(lasting.id, (draft, run) => abortRun(draft, run, {}));
  expect((await lasting.result()).status).toBe('aborted');
});

const listeners = (url, count) =>
  expect
    .poll(() => query(url, "select 1 from pg_stat_activity where query like 'listen %' and state = 'idle'"))
    .toHaveLength(count);

/** A retry that outlived its connection would be an uncaught exception, which fails the test run. */
async function closeWhileStarting(reins) {
  const refused = expect(reins.start({ agent: 'desk', input: 'hello' })).rejects.toThrow('may or may not');
  await sleep(500);
  await Promise.all([reins.close(), refused]);
}
