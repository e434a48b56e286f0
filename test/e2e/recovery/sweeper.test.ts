import { sql } from 'kysely';
import { beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { changeResource } from '../../../src/domain/resources.js';
import { gate } from '../../../src/testing/index.js';
import { startGatedWorld, unique } from '../../fixtures/gated-world.js';
import { detachedSweeper } from '../../fixtures/sweeper.js';
import { storeKindsOfPass } from '../../support/stores.js';
import { eventOf, eventsOf, expectWellFormed, logs, logsSoFar, untilStatus } from '../../support/world.js';

const REFUSE_AUDITS = {
  sqlite: [
    "create trigger no_audit before insert on events when new.type = 'recovered' begin select raise(abort, 'no_audit'); end",
    'drop trigger no_audit',
  ],
  postgres: [
    "alter table reins.events add constraint no_audit check (type <> 'recovered') not valid",
    'alter table reins.events drop constraint no_audit',
  ],
};

describe.each(storeKindsOfPass)('the sweeper on %s', (kind) => {
  let world: Awaited<ReturnType<typeof startGatedWorld>>;
  beforeAll(async () => {
    // Neither a waiter's look nor a heartbeat is to find a dead run before the sweeper does.
    world = await startGatedWorld({ kind, shared: true, timing: { lockCheckInterval: '1h', heartbeatTimeout: '1h' } });
  });
  const holderOf = async (key) => (await world.reins.resource(key).status()).holder;
  const auditsOf = async (run) => (await eventsOf(run)).filter(({ type }) => type === 'recovered');

  async function terminatedHolder() {
    const key = unique();
    const run = await world.parked('rent pay', { locks: [key] });
    await world.untilIdle(run);
    await world.workflow(run).terminate();
    return { key, run };
  }

  async function expectRecovered(run, key, workflowStatus) {
    expect(await run.result()).toMatchObject({ status: 'orphaned', reason: expect.stringContaining('Its workflow') });
    expect(await auditsOf(run)).toMatchObject([{ workflowStatus, locks: [`thread:${run.id}`, `resource:${key}`] }]);
    expect(await holderOf(key)).toBeUndefined();
    expectWellFormed(await eventsOf(run));
  }

  test('settles a terminated holder, and finds nothing in a second pass', async () => {
    const { key, run } = await terminatedHolder();
    expect((await world.sweep()).recovered).toEqual([run.id]);
    await expectRecovered(run, key, 'TERMINATED');
    expect((await eventOf(run, 'approval_closed')).approval.status).toBe('cancelled');

    expect(await world.sweep()).toMatchObject({ checked: 0, recovered: [], resent: 0 });
    expect(run.log).toEqual(['giveBack orphaned']);
  });

  test('settles a holder whose workflow timed out', async () => {
    const { workflow } = world.temporal;
    const start = workflow.start.bind(workflow);
    vi.spyOn(workflow, 'start').mockImplementationOnce((type, it) => start(type, { ...it, workflowRunTimeout: 300 }));
    const key = unique();
    const run = await world.start('pay', { locks: [key] });
    await expect(world.workflow(run).result()).rejects.toThrow('timed out');
    await world.sweepUntil(run);
    await expectRecovered(run, key, 'TIMED_OUT');
  });

  test('settles a holder whose workflow is gone', async () => {
    const { key, run } = await terminatedHolder();
    await world.forget(run);
    expect((await world.sweep()).recovered).toEqual([run.id]);
    await expectRecovered(run, key, 'GONE');
  });

  test("stops a terminated run's tool, and waits for it before it cleans up and unlocks", async () => {
    const key = unique();
    const run = await world.start('rent stubborn', { locks: [key] });
    await run.tool.reached;
    await world.workflow(run).terminate();
    const swept = world.sweep();
    await run.told.reached;
    const recovery = world.workflow(`reins-recover-${run.id}`);
    await eventOf(run, 'recovered');
    expect([(await recovery.describe()).status.name, await holderOf(key), run.log]).toEqual(['RUNNING', run.id, []]);

    run.tool.open();
    await swept;
    await expectRecovered(run, key, 'TERMINATED');
    expect(run.log).toEqual(['stubborn', 'giveBack orphaned']);
    expect(JSON.stringify(await world.reins.thread(run.id).messages())).toContain('finished anyway');
  });

  test("cancels a terminated run's job", async () => {
    const run = await world.start('render');
    await untilStatus(run, 'awaiting_job');
    await world.workflow(run).terminate();
    await world.sweepUntil(run);
    expect([(await run.result()).status, run.log]).toEqual(['orphaned', ['cancel']]);
  });

  test('lets a stored final result stand', async () => {
    const key = unique();
    const run = await world.start('rentSlowly', { locks: [key] });
    await run.cleanup.reached;
    await world.workflow(run).terminate();
    const swept = world.sweep();
    await eventOf(run, 'recovered');
    run.cleanup.open();
    expect((await swept).recovered).toEqual([run.id]);
    expect(await run.result()).toMatchObject({ status: 'completed', text: 'rented' });
    expect(await holderOf(key)).toBeUndefined();
  });

  test('leaves holders alone that are parked, retrying, in a tool or settling, however old they are', async () => {
    const runs = await Promise.all(
      ['pay', 'throttled', 'hold', 'rentSlowly'].map((it) => world.start(it, { locks: [it] })),
    );
    const [parked, retrying, working, settling] = runs;
    await Promise.all([untilStatus(parked, 'awaiting_approval'), working.tool.reached, settling.cleanup.reached]);
    await expect.poll(async () => (await retrying.status()).retry).toBeDefined();
    await world.store.transaction((tx) => tx.db.updateTable('runs').set({ createdAt: 0 }).execute());

    expect(await world.sweep()).toMatchObject({ checked: 4, recovered: [], unknown: 0 });
    expect(await Promise.all(['pay', 'throttled', 'hold', 'rentSlowly'].map(holderOf))).toEqual(
      runs.map(({ id }) => id),
    );
    settling.cleanup.open();
    await Promise.all([parked, retrying, working].map((run) => run.abort()));
    await Promise.all(runs.map((run) => run.result()));
  });

  test("loses to a Reset that revives the holder between the sweeper's question and its write", async () => {
    const { key, run } = await terminatedHolder();
    const sweeper = await detachedSweeper(world);
    // From its last task the workflow goes on waiting, and leaves no trace in the store.
    sweeper.afterAsking(run, () => world.reset(run, 'last'));
    expect((await sweeper.sweep()).recovered).toEqual([]);
    expect(await holderOf(key)).toBe(run.id);
    await run.approve('a1');
    expect((await run.result()).status).toBe('completed');
  });

  test("leaves the lock with a new owner who took it between the sweeper's read and its write", async () => {
    const { key, run } = await terminatedHolder();
    const sweeper = await detachedSweeper(world);
    const next = { run };
    sweeper.afterAsking(run, async () => {
      await world.sweep();
      next.run = await world.parked('pay', { locks: [key] });
    });
    expect((await sweeper.sweep()).recovered).toEqual([]);
    expect(await holderOf(key)).toBe(next.run.id);
    await next.run.abort();
    await next.run.result();
  });

  test('names a run that it could not check in its log, and leaves it alone', async () => {
    const { key, run } = await terminatedHolder();
    const sweeper = await detachedSweeper(world);
    sweeper.afterAsking(run, () => Promise.reject(new Error('No answer.')));
    expect(await sweeper.sweep()).toMatchObject({ unknown: 1, recovered: [] });
    expect(await holderOf(key)).toBe(run.id);
    expect(logsSoFar().filter(({ level, meta }) => level === 'WARN' && meta?.reinsRunId === run.id)).toMatchObject([
      { message: expect.stringContaining('could not check') },
    ]);
    await world.sweepUntil(run);
  });

  test('settles a run once when two sweepers find it at once', async () => {
    const { key, run } = await terminatedHolder();
    const sweepers = [await detachedSweeper(world), await detachedSweeper(world)];
    const both = gate();
    for (const sweeper of sweepers) sweeper.afterAsking(run, () => both.wait());
    const reports = Promise.all(sweepers.map((sweeper) => sweeper.sweep()));
    await expect.poll(() => both.arrivals).toBe(2);
    both.open();

    expect((await reports).flatMap(({ recovered }) => recovered)).toEqual([run.id]);
    await expectRecovered(run, key, 'TERMINATED');
    expect(run.log).toEqual(['giveBack orphaned']);
  });

  test('releases the lock even if the audit event cannot be written', async () => {
    const [refuse, allow] = REFUSE_AUDITS[kind].map(
      (it) => () => world.store.transaction((tx) => sql.raw(it).execute(tx.db)),
    );
    const { key, run } = await terminatedHolder();
    await refuse();
    onTestFinished(allow);
    await world.sweep();
    expect([(await run.result()).status, await holderOf(key), await auditsOf(run)]).toEqual([
      'orphaned',
      undefined,
      [],
    ]);
    // The SDK holds log entries back for a moment, to put them in order.
    const logged = () => logs.filter(({ level, meta }) => level === 'ERROR' && meta?.reinsRunId === run.id);
    await expect.poll(logged).toMatchObject([{ message: expect.stringContaining('no_audit') }]);
  });

  test('stops the holder of a resource whose closer died, unless it has another that is open', async () => {
    const [a, b, open] = [unique(), unique(), unique()];
    const [only, busy] = await Promise.all([[a], [b, open]].map((locks) => world.parked('pay', { locks })));
    for (const key of [a, b]) {
      await world.store.apply((draft) => changeResource(draft, 'default', key, { closedAs: 'done' }));
    }
    expect((await world.sweep()).recovered).toEqual([]);
    expect(await only.result()).toMatchObject({ status: 'completed', reason: expect.stringContaining(a) });
    expect([(await busy.status()).status, await holderOf(b)]).toEqual(['awaiting_approval', busy.id]);
    await busy.abort();
    await busy.result();
  });

  test('resends a wake-up that a client could not send', async () => {
    const run = await world.parked('pay');
    await world.untilIdle(run);
    vi.spyOn(world.temporal.workflowService, 'signalWorkflowExecution').mockRejectedValueOnce(new Error('It died.'));
    await run.approve('a1');
    expect(run.log).toEqual([]);

    expect((await world.sweep()).resent).toBe(1);
    expect((await run.result()).text).toBe('paid');
    expect((await world.sweep()).resent).toBe(0);
  });

  test('is not waited for by an abort', async () => {
    const { key, run } = await terminatedHolder();
    await run.abort();
    expect([(await run.result()).status, await holderOf(key)]).toEqual(['aborted', undefined]);
  });

  test('is not waited for by a run that a dead holder blocks', async () => {
    const { key, run } = await terminatedHolder();
    expect((await (await world.start('note', { locks: [key] })).result()).status).toBe('completed');
    await expectRecovered(run, key, 'TERMINATED');
  });
});
