import { beforeAll, describe, expect, test } from 'vitest';
import { refusal, startGatedWorld, unique } from '../../fixtures/gated-world.js';
import { storeKindsOfPass } from '../../support/stores.js';

describe.each(storeKindsOfPass)('locks on %s', (kind) => {
  let world: Awaited<ReturnType<typeof startGatedWorld>>;
  beforeAll(async () => {
    // So that only a signal can wake a waiter in time.
    world = await startGatedWorld({ kind, shared: true, timing: { lockCheckInterval: '1h' } });
  });
  const resource = () => world.reins.resource(unique());
  const on = (...resources) => ({ locks: resources.map(({ key }) => key) });
  const results = (runs) => Promise.all(runs.map((run) => run.result()));

  test('serves waiters first in first out, each with a higher fence number', async () => {
    const it = resource();
    const holder = await world.parked('note pay', on(it));
    const waiters = [];
    for (let n = 0; n < 4; n++) waiters.push(await world.start('note', on(it)));
    expect(await it.status()).toMatchObject({ holder: holder.id, waiters: waiters.map(({ id }) => id) });
    expect(await waiters[0].status()).toMatchObject({ status: 'queued', waitingFor: [`resource:${it.key}`] });
    await world.untilPolled(waiters[3]);

    await holder.approve('a1');
    await results(waiters);
    expect([holder, ...waiters].flatMap(({ fences }) => fences)).toEqual([1, 2, 3, 4, 5]);
    expect(await it.status()).toEqual({ key: it.key, fence: 5, waiters: [] });
  });

  test('has a waiter look again only after 15 minutes, since each look is a Temporal action', async () => {
    const it = resource();
    const holder = await world.parked('pay', on(it));
    const waiter = await world.start('note', on(it));
    await world.untilPolled(waiter);
    const [{ lastFailure }] = (await world.workflow(waiter).describe()).raw.pendingActivities;
    expect(Number(lastFailure.applicationFailureInfo.nextRetryDelay.seconds)).toBe(15 * 60);
    await holder.abort();
    await waiter.result();
  });

  test('takes all of its locks or none, and is not overtaken while it waits', async () => {
    const [a, b] = [resource(), resource()];
    const holder = await world.parked('pay', on(a));
    const both = await world.start('note', on(a, b));
    const late = await world.start('note', on(b));
    expect(await b.status()).toEqual({ key: b.key, fence: 0, waiters: [both.id, late.id] });

    await holder.abort();
    await late.result();
    expect([...both.fences, ...late.fences]).toEqual([2, 3]);
  });

  test('does not deadlock runs that name threads and locks in opposite orders', async () => {
    const [a, b, c] = [resource(), resource(), resource()];
    const orders = [on(a, b), on(b, c), on(c, a), on(b, a), on(c, b), on(a, c, a)];
    const runs = await Promise.all(orders.map((it, n) => world.start('hello', { ...it, thread: `${a.key}${n % 2}` })));
    expect((await results(runs)).map(({ status }) => status)).toEqual(Array(6).fill('completed'));
  });

  test('lets the next waiter in when one ahead of it is aborted', async () => {
    const [a, b] = [resource(), resource()];
    await world.parked('pay', on(a));
    const ahead = await world.start('note', on(a, b));
    const behind = await world.start('note', on(b));
    await world.untilPolled(behind);
    await ahead.abort();
    expect((await behind.result()).status).toBe('completed');
    expect(ahead.log).toEqual([]);
  });

  test("gives a child its root's fence number", async () => {
    const it = resource();
    await (await world.start('hello', on(it))).result();
    const run = await world.start('note clerk:note', on(it));
    await run.result();
    expect(run.fences).toEqual([2, 2]);
  });

  test.each([
    ['done', 'completed'],
    ['cancelled', 'aborted'],
  ])('ends the holder of a resource closed as %s as %s, and only then unlocks', async (as, status) => {
    const it = resource();
    const run = await world.start('rentSlowly hold', on(it));
    await run.tool.reached;
    await it.close(as);
    await run.cleanup.reached;
    expect(await it.status()).toMatchObject({ closed: as, holder: run.id });

    run.cleanup.open();
    expect(await run.result()).toMatchObject({ status, reason: `Resource "${it.key}" was closed as ${as}.` });
    expect((await it.status()).holder).toBeUndefined();
  });

  test('leaves a holder running until its last resource is closed', async () => {
    const [a, b] = [resource(), resource()];
    const run = await world.parked('pay', on(a, b));
    await a.close('done');
    expect((await run.status()).status).toBe('awaiting_approval');
    await b.close('cancelled');
    expect((await run.result()).status).toBe('aborted');
  });

  test('refuses waiters and newcomers until the resource is reopened', async () => {
    const it = resource();
    await world.parked('pay', on(it));
    const waiter = await world.start('note', on(it));
    await it.close('done');
    expect(await waiter.result()).toMatchObject({ status: 'failed', error: refusal('resource_closed', it.key) });
    const again = { ...on(it), idempotencyKey: unique() };
    await expect(world.start('note', again)).rejects.toMatchObject(refusal('resource_closed', it.key));

    await it.reopen();
    expect((await (await world.start('note', again)).result()).status).toBe('completed');
    expect(waiter.log).toEqual([]);
  });

  test('refuses a waiter even if the resource is reopened before any worker looks', async () => {
    const reins = await world.connect({ taskQueue: unique() });
    const it = resource();
    await it.block();
    const waiter = await world.start('note', on(it), reins);
    await it.close('done');
    await it.reopen();
    expect(await waiter.status()).toMatchObject({ status: 'stopping', error: { code: 'resource_closed' } });
  });

  test('lets the holder of a blocked resource finish, and keeps waiters until it is unblocked', async () => {
    const it = resource();
    const holder = await world.parked('pay', on(it));
    await it.block('Under repair.');
    await holder.approve('a1');
    expect((await holder.result()).status).toBe('completed');
    const waiter = await world.start('note', on(it));
    await world.untilPolled(waiter);
    expect(await it.status()).toEqual({
      key: it.key,
      fence: 1,
      waiters: [waiter.id],
      blocked: { reason: 'Under repair.' },
    });
    expect((await waiter.status()).waitingFor).toEqual([`resource:${it.key}`]);

    await it.unblock();
    expect((await waiter.result()).status).toBe('completed');
  });

  test('keeps a resource apart from a thread of the same name, and its key as text', async () => {
    const key = `'; drop table locks; -- ${unique()} 🔒`;
    await world.parked('pay', { thread: key });
    const run = await world.parked('pay', { locks: [key] });
    expect((await world.reins.resource(key).status()).holder).toBe(run.id);
    await expect(world.reins.resource(key).close('finished')).rejects.toMatchObject(
      refusal('invalid_input', 'cancelled'),
    );
  });
});
