import { beforeAll, beforeEach, describe, expect, test } from 'vitest';
import { defineAgent } from '../../../src/index.js';
import { gate } from '../../../src/testing/index.js';
import { storeKinds } from '../../support/stores.js';
import { callsThenEchoes, eventOf, eventsOf, expectWellFormed, startWorld, untilStatus } from '../../support/world.js';
import { parked, pay, payTool, pendingIds } from './payments.js';

const deniedSinceDeploy = new Set();
const paid = [];
const agents = (model) => {
  const tools = { pay: payTool(paid), wire: payTool(paid), tip: payTool(paid, { needsApproval: false }) };
  return [
    defineAgent({ name: 'clerk', model, tools }),
    defineAgent({
      name: 'ruled',
      model,
      tools,
      hooks: { beforeTool: ({ input }) => (input.cents > 100 ? { block: 'The hook says no.' } : undefined) },
      toolApproval: { pay: ({ cents }) => (cents > 1000 || deniedSinceDeploy.has(cents) ? 'denied' : 'user-approval') },
    }),
    defineAgent({ name: 'orderly', model, tools, toolExecution: 'sequential' }),
    defineAgent({
      name: 'hasty',
      model,
      approvalTimeout: 100,
      tools: { ...tools, wire: payTool(paid, { approvalTimeout: '1h' }) },
    }),
  ];
};
const worlds = {};
let world = null;
beforeAll(async () => {
  for (const kind of storeKinds) worlds[kind] = await startWorld({ kind, agents, shared: true });
  world = worlds.sqlite;
});
beforeEach(() => {
  paid.length = 0;
});

test('requests are answered one by one in any order, and ungated calls do not wait', async () => {
  const run = await parked(world, 'clerk', pay(1), pay(2), pay(3), pay(4, 'tip'));
  expect((await run.status()).approvals).toMatchObject(
    [1, 2, 3].map((cents) => ({ id: `a${cents}`, tool: 'pay', input: { cents }, status: 'pending', runId: run.id })),
  );
  await expect.poll(() => paid).toEqual([4]);
  await run.approve('a3');
  await expect.poll(() => paid).toEqual([4, 3]);
  await run.deny('a2', { reason: 'Too much.' });
  expect(await pendingIds(run)).toEqual(['a1']);
  await run.approve('a1');

  expect((await run.result()).text).toBe('paid 1 | The call was denied and did not run. Too much. | paid 3 | paid 4');
  expect(paid).toEqual([4, 3, 1]);
  expectWellFormed(await eventsOf(run));
});

test('sequential calls keep their order, whichever is approved first', async () => {
  const run = await parked(world, 'orderly', pay(1), pay(2, 'tip'), pay(3));
  await run.approve('a2');
  await run.approve('a1');
  await run.result();
  expect(paid).toEqual([1, 2, 3]);
});

test('edited arguments are used and shown to the model, and invalid ones never run', async () => {
  const run = await parked(world, 'clerk', pay(100), pay(200));
  const edited = await run.approve('a1', { input: { cents: 50 } });
  await run.approve('a2', { input: { cents: 'all' } });
  expect(edited).toMatchObject({ input: { cents: 100 }, editedInput: { cents: 50 } });
  const [valid, invalid] = (await run.result()).text.split(' | ');
  expect(valid).toMatch(/changed the arguments to \{"cents":50\}.*paid 50/s);
  expect(invalid).toMatch(/as a reviewer changed them, do not fit.*cents/);
  expect(paid).toEqual([50]);
});

test("an edit skips beforeTool and toolApproval on any worker, whose rule can still deny the model's call", async () => {
  const run = await parked(world, 'ruled', pay(1), pay(2), pay(3));
  await run.approve('a1', { input: { cents: 2000 } });
  await eventOf(run, 'tool_end');
  await world.store.withRun(run.id, (draft) => {
    for (const { detail } of draft.select('calls', { runId: run.id })) detail.clearedBy = 'another worker';
  });
  deniedSinceDeploy.add(3);
  await run.approve('a2', { input: { cents: 3000 } });
  await run.approve('a3', { input: { cents: 500 } });
  await run.result();
  expect(paid).toEqual([2000, 3000]);
});

test('a request has the first 1,000 characters of the input and of what the model said', async () => {
  world.server.respond = () => ({ text: 's'.repeat(2000), calls: [pay(1)] });
  const run = await world.reins.start({ agent: 'clerk', input: 'r'.repeat(2000) });
  const { approval } = await eventOf(run, 'approval_requested');
  expect(approval).toMatchObject({ request: `${'r'.repeat(999)}…`, said: `${'s'.repeat(999)}…` });
  await run.abort();
});

test('"remember" covers that tool, pending and later, and ends with the run', async () => {
  const run = await parked(world, 'clerk', pay(1), pay(2), pay(3, 'wire'));
  world.server.respond = ({ toolResults }) => (toolResults.length > 1 ? { calls: [pay(4)] } : 'Done.');
  await run.approve('a1', { remember: true, by: 'ops' });
  expect(await pendingIds(run)).toEqual(['a3']);
  await run.deny('a3');
  const { thread } = await run.result();
  expect(paid.toSorted()).toEqual([1, 2, 4]);
  expect((await world.reins.approvals.list({ runId: run.id, status: 'approved' })).items).toMatchObject([
    { id: 'a1', remember: true },
    { id: 'a2', by: 'ops', reason: 'Covered by a1.' },
  ]);

  world.server.respond = callsThenEchoes(pay(5));
  const next = await world.reins.thread(thread).send('Again.');
  expect((await eventOf(next, 'approval_requested')).approval.id).toBe('a1');
  await next.abort();
});

test("a request expires as a denial, and a tool's own timeout comes before the agent's", async () => {
  const run = await parked(world, 'hasty', pay(1), pay(2, 'wire'));
  const { approval } = await eventOf(run, 'approval_closed');
  expect(approval).toMatchObject({ id: 'a1', status: 'expired', closedAt: approval.expiresAt });
  expect(Date.parse(approval.expiresAt) - Date.parse(approval.requestedAt)).toBe(100);
  await run.approve('a2');
  expect((await run.result()).text).toBe('The call was denied and did not run. Nobody approved it in time. | paid 2');
});

test('a decision records who and when, and a later one is refused, also after the run has closed', async () => {
  const run = await parked(world, 'clerk', pay(1), pay(2), pay(3));
  const asOps = world.reins.as({ actor: 'ops' }).run(run.id);
  const before = Date.now();
  const approved = await asOps.approve('a1', { reason: 'Fine.' });
  expect(approved).toMatchObject({ status: 'approved', by: 'ops', reason: 'Fine.' });
  expect(Date.parse(approved.closedAt)).toBeGreaterThanOrEqual(before);
  expect(await asOps.deny('a2', { by: 'audit' })).toMatchObject({ status: 'denied', by: 'audit' });
  expect((await eventOf(run, 'approval_closed')).approval).toEqual(approved);

  const closed = (words) => ({ code: 'approval_closed', message: expect.stringContaining(words) });
  await expect(run.deny('a1')).rejects.toMatchObject(closed(`approved by "ops" at ${approved.closedAt}`));
  await run.abort();
  await run.result();
  await expect(run.approve('a2')).rejects.toMatchObject(closed('denied by "audit"'));
  await expect(run.approve('a3')).rejects.toMatchObject(closed('cancelled'));
  await expect(run.approve('a4')).rejects.toMatchObject({ code: 'approval_not_found' });
});

test('a decision that makes no sense leaves the request pending', async () => {
  const run = await parked(world, 'clerk', pay(1));
  for (const [decide, code] of [
    [() => run.approve('a2'), 'approval_not_found'],
    [() => run.approve('a01'), 'approval_not_found'],
    [() => run.approve(`a${'9'.repeat(30)}`), 'approval_not_found'],
    [() => run.approve('a1', { input: 'cents' }), 'invalid_input'],
    [() => run.approve('a1', { remeber: true }), 'invalid_input'],
    [() => run.deny('a1', { remember: true }), 'invalid_input'],
    [() => world.reins.as({ tenant: 'other' }).run(run.id).approve('a1'), 'run_not_found'],
  ]) {
    await expect(decide()).rejects.toMatchObject({ code });
  }
  await run.approve('a1');
  expect((await run.result()).text).toBe('paid 1');
});

describe.each(storeKinds)('on %s', (kind) => {
  test('of two opposite decisions at once, one stands and the other is refused', async () => {
    const amounts = [1, 2, 3, 4, 5, 6];
    const run = await parked(worlds[kind], 'clerk', ...amounts.map((cents) => pay(cents)));
    const race = async (cents) => {
      const order = cents % 2 ? ['approve', 'deny'] : ['deny', 'approve'];
      const outcomes = await Promise.allSettled(order.map((verdict) => run[verdict](`a${cents}`)));
      expect(outcomes.flatMap(({ reason }) => reason?.code ?? [])).toEqual(['approval_closed']);
      return outcomes.some(({ value }) => value?.status === 'approved') ? [cents] : [];
    };
    const approved = (await Promise.all(amounts.map(race))).flat();
    expectWellFormed(await eventsOf(run));
    expect(paid.toSorted()).toEqual(approved);
  });

  test('the list is filtered, paged oldest first, and kept to its tenant', async () => {
    const reins = worlds[kind].reins.as({ tenant: 'listed' });
    const first = await parked({ ...worlds[kind], reins }, 'clerk', pay(1), pay(2, 'wire'), pay(3));
    const second = await parked({ ...worlds[kind], reins }, 'orderly', pay(4), pay(5));
    const amounts = ({ items }) => items.map(({ input }) => input.cents);
    const list = async (query) => amounts(await reins.approvals.list(query));
    expect(await list({ tool: 'wire' })).toEqual([2]);
    expect(await list({ agent: 'orderly' })).toEqual([4, 5]);
    expect(await list({ runId: first.id, tool: 'pay' })).toEqual([1, 3]);
    expect((await worlds[kind].reins.approvals.list({ runId: first.id })).items).toEqual([]);

    let page = await reins.approvals.list({ limit: 2 });
    const pages = [amounts(page)];
    await first.deny('a1');
    while (page.next) {
      page = await reins.approvals.list({ limit: 2, after: page.next });
      pages.push(amounts(page));
    }
    expect(pages).toEqual([[1, 2], [3, 4], [5]]);
    expect(await list({ status: 'denied' })).toEqual([1]);
    for (const query of [{ after: 'nonsense' }, { limit: 0 }, { status: 'open' }]) {
      await expect(list(query)).rejects.toMatchObject({ code: 'invalid_input' });
    }
    await Promise.all([first.abort(), second.abort()]);
    expect(await list()).toEqual([]);
  });
});

test('parked runs hold no slot: a worker with one serves another run meanwhile', async () => {
  const small = await startWorld({ agents, temporal: { maxConcurrentActivityTaskExecutions: 1 } });
  const waiting = await parked(small, 'clerk', pay(1), pay(2));
  const other = await parked(small, 'clerk', pay(3));
  await other.approve('a1');
  expect((await other.result()).text).toBe('paid 3');
  await waiting.approve('a1', { remember: true });
  expect((await waiting.result()).text).toBe('paid 1 | paid 2');
});

test('while a sequential batch is busy, an overdue request is still listed, and takes no decision', async () => {
  const busy = gate();
  const tools = { slow: payTool(paid, { needsApproval: false, execute: () => busy.wait() }), pay: payTool(paid) };
  const own = await startWorld({
    agents: (model) => [defineAgent({ name: 'a', model, tools, toolExecution: 'sequential' })],
    respond: callsThenEchoes(pay(1, 'slow'), pay(2)),
  });
  const run = await own.reins.start({ agent: 'a', input: 'Pay.' });
  await busy.reached;
  await own.store.db.updateTable('approvals').set({ expiresAt: 1000 }).execute();
  expect(await pendingIds(run)).toEqual(['a1']);
  await expect(run.approve('a1')).rejects.toMatchObject({ code: 'approval_closed' });
  busy.open();
  await run.abort();
  await run.result();
  expect(paid).toEqual([]);
});

test('with no worker up, decisions are taken and expiry holds', async () => {
  const own = await startWorld({ agents });
  const run = await parked(own, 'clerk', pay(1), pay(2), pay(3));
  const aborted = await parked(own, 'clerk', pay(4));
  await own.workers[0].shutdown();
  // As if their time had run out while the worker was away.
  const overdue = own.store.db.updateTable('approvals').set({ expiresAt: 1000 });
  await overdue.where((row) => row.or([row('number', '=', 3), row('rootId', '=', aborted.id)])).execute();

  expect(await pendingIds(run)).toContain('a3');
  const expired = { code: 'approval_closed', message: expect.stringContaining('expired at 1970-01-01T00:00:01') };
  await expect(run.approve('a3')).rejects.toMatchObject(expired);
  await aborted.abort();
  await expect(aborted.approve('a1')).rejects.toMatchObject(expired);
  await run.approve('a1');
  await run.deny('a2');
  await untilStatus(run, 'running');
  expect(paid).toEqual([]);

  await own.startWorker();
  expect((await run.result()).text).toMatch(/^paid 1 \| .*denied.* \| .*in time\.$/);
  expect(paid).toEqual([1]);
});
