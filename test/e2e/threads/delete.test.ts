import { activityInfo } from '@temporalio/activity';
import { sql } from 'kysely';
import { beforeAll, describe, expect, test } from 'vitest';
import { defineAgent } from '../../../src/index.js';
import { prune } from '../../../src/store/retention.js';
import { workflowStatus } from '../../../src/temporal/workflow-status.js';
import { gate } from '../../../src/testing/index.js';
import { storeKindsOfPass } from '../../support/stores.js';
import { callsThenEchoes, eventOf, eventsOf, expectWellFormed, startWorld, untilStatus } from '../../support/world.js';
import { ended, entriesOf, isSummary, threadWith, tool, type World } from './thread-history.js';

const MARKER = 'xyzzy-marker';

/** The tables, as the database itself lists them, in which some row has the text. */
async function tablesWith({ store }, text) {
  const isSqlite = store.database.kind === 'sqlite';
  const listing = isSqlite
    ? sql`select name from sqlite_master where type = 'table'`
    : sql`select tablename as name from pg_tables where schemaname = 'reins'`;
  const found = [];
  for (const { name } of (await listing.execute(store.db)).rows) {
    const rows = await store.db.selectFrom(name).selectAll().execute();
    if (JSON.stringify(rows).includes(text)) found.push(name);
  }
  return found.sort();
}

function agentsOf(model, cancel = () => {}) {
  const fail = () => {
    throw new Error(MARKER);
  };
  const job = { start: ({ note }) => ({ note }), cancel };
  const tools = {
    work: tool(async (_, ctx) => {
      await ctx.progress(MARKER);
      await ctx.onCleanup('fail', MARKER);
      return ctx.once('key', () => MARKER);
    }),
    fail: tool(fail),
    gated: tool(() => MARKER, { needsApproval: true }),
    job: tool(undefined, { job }),
    polled: tool(undefined, { job: { ...job, poll: () => ({ done: true, result: MARKER }) } }),
  };
  const shared = { model, cleanups: { fail, cancel } };
  const child = defineAgent({ ...shared, name: 'child', instructions: 'child', tools });
  return [defineAgent({ ...shared, name: 'a', tools: { ...tools, child: child.asTool() } })];
}

const call = (name, note = MARKER) => ({ name, input: { note, input: note } });

/** Leaves the marker wherever a conversation can, and one run parked on its child and one queued behind that. */
async function spreadMarker({ reins, server }, id) {
  const thread = reins.thread(id);
  const request = { agent: 'a', thread: id, input: MARKER, context: { note: MARKER }, labels: { note: `label ${id}` } };
  const asks = (...names) => callsThenEchoes(...names.map((name) => call(name)));
  const runs = [];
  const start = async (respond) => {
    server.respond = respond;
    runs.push(await reins.start(request));
    return runs.at(-1);
  };

  const first = await start((it) =>
    (it.system === 'child' ? asks('work') : asks('work', 'fail', 'gated', 'polled', 'child'))(it),
  );
  await eventOf(first, 'approval_requested');
  await first.steer(MARKER);
  server.respond = (it) => (it.system === 'child' ? asks('work')(it) : { text: MARKER, reasoning: MARKER });
  await first.approve('a1', { input: { edited: MARKER }, reason: MARKER });
  await ended(first);
  runs.push(await thread.compact({ instructions: MARKER }));
  await ended(runs.at(-1));
  expect(isSummary(server.requests.at(-1))).toBe(true);
  const failures = [503, 400].map((status) => ({ status, body: { error: { message: MARKER } } }));
  await ended(
    start(() => (failures.length > 1 ? failures.shift() : failures[0])),
    'failed',
  );

  const parked = await start((it) => (it.system === 'child' ? asks('gated') : asks('child', 'job'))(it));
  await eventOf(parked, 'approval_requested');
  await eventOf(parked, 'job_start');
  await parked.followUp(MARKER);
  await thread.enqueue('nextRun', MARKER);
  await start(server.respond);
  return { thread, runs, parked };
}

describe.each(storeKindsOfPass)('on %s', (kind) => {
  let world: World;
  let notify: () => unknown;
  let cancel: ((handle: unknown, ctx: unknown) => unknown) | undefined;
  beforeAll(async () => {
    const agents = (model) => [
      ...agentsOf(model, (handle, ctx) => cancel?.(handle, ctx)),
      defineAgent({ name: 'notifying', model, hooks: { onRunEnd: () => notify() } }),
    ];
    world = await startWorld({ kind, shared: true, agents, previews: kind !== 'sqlite' });
  });

  test('deleting a thread aborts its runs and leaves its content in no row, nor without previews in any history', async () => {
    world.server.respond = () => 'Done.';
    const bystander = await threadWith(world, 'a', 'Unrelated');
    const { thread, runs, parked } = await spreadMarker(world, 'doomed');
    const written = [
      'approvals',
      'calls',
      'entries',
      'events',
      'inbox',
      'jobs',
      'memos',
      'pieces',
      'run_contents',
      'runs',
    ];
    expect(await tablesWith(world, MARKER)).toEqual(written);
    expect(await tablesWith(world, 'label doomed')).toEqual(['labels', 'runs', 'usage']);

    await thread.delete();
    expect(await tablesWith(world, MARKER)).toEqual([]);
    expect(await tablesWith(world, 'label doomed')).toEqual(['usage']);
    expect(await parked.result()).toMatchObject({ status: 'aborted', text: '', returned: [] });
    expectWellFormed(await eventsOf(parked));
    await expect(thread.info()).rejects.toMatchObject({ code: 'thread_not_found' });
    await expect(thread.send('Again')).rejects.toThrow('name the agent');
    await thread.delete();
    expect(await bystander.messages()).toHaveLength(2);

    const children = await world.store.db.selectFrom('runs').select('id').where('parentId', 'is not', null).execute();
    expect(children).toHaveLength(2);
    const telling = [];
    for (const run of [...runs, ...children]) {
      await world
        .workflow(run)
        .result()
        .catch(() => {});
      const asText = (_, value) => (value?.type === 'Buffer' ? Buffer.from(value.data).toString() : value);
      const { events } = await world.history(run);
      const decoded = JSON.stringify(events, (key, value) =>
        key === 'data' && typeof value === 'string' ? atob(value) : asText(key, value),
      );
      if (decoded.includes(MARKER)) telling.push(run.id);
    }
    // The world with previews shows that the search can find it.
    if (kind === 'sqlite') expect(telling).toEqual([]);
    else expect(telling).not.toEqual([]);
  });

  test('an entry stays for exactly as long as a fork, or a fork of a fork, shares it', async () => {
    world.server.respond = () => 'Done.';
    const words = ['shared-by-all', 'root-only', 'shared-by-forks', 'fork-only', 'last-only'];
    const kept = async () => {
      const found = await Promise.all(words.map((word) => tablesWith(world, word)));
      return words.filter((_, index) => found[index].length > 0);
    };
    const root = await threadWith(world, 'a', 'shared-by-all', 'root-only');
    const fork = await root.fork({ at: (await entriesOf(root))[1].id });
    await ended(fork.send('shared-by-forks'));
    const last = await fork.fork();
    await ended(fork.send('fork-only'));

    await root.delete();
    expect(await kept()).toEqual(['shared-by-all', 'shared-by-forks', 'fork-only']);
    await fork.delete();
    await ended(last.send('last-only'));
    expect(await kept()).toEqual(['shared-by-all', 'shared-by-forks', 'last-only']);
    expect(await last.messages()).toHaveLength(6);
    const twin = await last.fork();
    await Promise.all([last.delete(), twin.delete()]);
    expect(await kept()).toEqual([]);
  });

  test("a deleted thread's idempotency key still gives its run, and its id starts afresh", async () => {
    world.server.respond = () => 'Done.';
    const request = { agent: 'a', thread: 'reborn', input: 'Old', idempotencyKey: crypto.randomUUID() };
    const { id } = await ended(world.reins.start(request));
    await world.reins.thread('reborn').delete();
    expect(await ended(world.reins.start(request))).toMatchObject({ id, text: '' });
    await ended(world.reins.start({ agent: 'a', thread: 'reborn', input: 'New' }));
    expect(world.server.requests.at(-1).messages).toHaveLength(1);
  });

  test("a deleted thread's lock names and budget keys stay", async () => {
    world.server.respond = () => ({ text: 'Done.', usage: { input: 7, output: 3 } });
    const shared = { locks: ['kept-lock'], budget: { tokens: 100, key: 'kept-budget' } };
    await ended(world.reins.start({ agent: 'a', input: 'Go', thread: 'sharing', ...shared }));
    await world.reins.thread('sharing').delete();
    expect(await tablesWith(world, 'kept-lock')).toContain('resources');
    expect(await world.reins.budgets.get('kept-budget')).toMatchObject({ tokens: 10 });
  });

  test('a notification that has not been delivered is dropped', async () => {
    const [held, tries] = [gate(), []];
    // The first try fails only after the deletion, so that no second one has read the run by then.
    notify = async () => {
      tries.push(activityInfo().workflowExecution.workflowId);
      await held.wait();
      if (tries.length === 1) throw new Error('The pager is down.');
    };
    world.server.respond = () => 'Done.';
    const thread = await threadWith(world, 'notifying', 'Go');
    await held.reached;
    await thread.delete();
    held.open();
    await world.workflow(tries[0]).result();
    expect(tries).toHaveLength(1);
  });

  test('a cancel that is still owed outlasts retention and deletion, and its handle goes once it is made', async () => {
    world.server.respond = callsThenEchoes(call('job', 'owed-handle'));
    cancel = () => Promise.reject(new Error('Down.'));
    const run = await world.reins.start({ agent: 'a', input: 'Go', thread: 'owing', context: 'private' });
    await untilStatus(run, 'awaiting_job');
    await world.reins.thread('owing').delete();
    await prune(world.store, world.options.taskQueue, { runs: -1000 });

    const cancelled = [];
    cancel = (handle, { context }) => cancelled.push([handle, context]);
    await world.sweep();
    expect(cancelled).toEqual([[{ note: 'owed-handle' }, undefined]]);
    expect(await tablesWith(world, 'owed-handle')).toEqual([]);
  });

  test('so does a late cleanup, which gets its data and no context', async () => {
    world.server.respond = () => 'Done.';
    const run = await world.reins.start({ agent: 'a', input: 'Go', thread: 'untidy', context: 'private' });
    await world.workflow(run).result();
    const { taskQueue } = world.options;
    const detail = { agent: 'a', name: 'cancel', data: 'owed-data' };
    const owed = { tenant: 'default', id: 'late', runId: run.id, position: 1, taskQueue, detail, retryAt: 0 };
    await world.store.apply((draft) => draft.records('cleanups').add(owed));
    await world.reins.thread('untidy').delete();
    await prune(world.store, taskQueue, { runs: -1000 });

    const cleaned = [];
    cancel = (data, { context }) => cleaned.push([data, context]);
    await world.sweep();
    expect(cleaned).toEqual([['owed-data', undefined]]);
    expect(await tablesWith(world, 'owed-data')).toEqual([]);
  });

  test('retention prunes old deltas, then old runs with their children, and spares open runs and transcripts', async () => {
    const respond = (it) =>
      it.system === 'child' || it.toolResults[0] ? 'Done.' : { text: 'On it.', calls: [call(it.lastUser)] };
    const retention = { deltas: '1h', runs: '2h' };
    const own = await startWorld({ kind, agents: agentsOf, respond, retention });
    const { db } = own.store;
    const sweepAfter = async (minutes) => {
      const earlier = (column) => ({ [column]: sql`${sql.ref(column)} - ${minutes * 60_000}` });
      await db.updateTable('events').set(earlier('createdAt')).execute();
      await db.updateTable('runs').set(earlier('closedAt')).execute();
      return (await own.sweep()).pruned;
    };
    const old = await own.reins.start({ agent: 'a', input: 'child', thread: 'kept', labels: { a: 'b' } });
    const { events } = await ended(old);
    const open = await own.reins.start({ agent: 'a', input: 'gated' });
    await untilStatus(open, 'awaiting_approval');

    expect(await sweepAfter(50)).toBe(0);
    expect(await sweepAfter(20)).toBe(3);
    expect(await eventsOf(old)).toMatchObject(
      events.filter(({ type }) => type !== 'text_delta').map(({ cursor }) => ({ cursor })),
    );
    expect((await old.result()).text).toBe('Done.');

    expect(await old.effects()).toHaveLength(1);
    expect(await sweepAfter(60)).toBe(1);
    await expect(old.status()).rejects.toMatchObject({ code: 'run_not_found' });
    await expect(old.effects()).rejects.toMatchObject({ code: 'run_not_found' });
    expect(await tablesWith(own, old.id)).toEqual(['entries']);
    expect(await db.selectFrom('runs').select('id').execute()).toEqual([{ id: open.id }]);
    expect(await own.reins.thread('kept').messages()).toHaveLength(4);
    expect(await eventOf(open, 'text_delta')).toMatchObject({ text: 'On it.' });
  });

  test("a pruned run's idempotency key starts a new run, once Temporal has removed the old workflow too", async () => {
    world.server.respond = ({ lastUser }) => lastUser;
    const idempotencyKey = crypto.randomUUID();
    const start = (input) => ended(world.reins.start({ agent: 'a', input, idempotencyKey }));
    const { id } = await start('Old');
    await world.workflow(id).result();
    await prune(world.store, world.options.taskQueue, { runs: -1000 });
    await expect(start('New')).rejects.toMatchObject({ code: 'run_id_reused' });
    const { namespace } = world.options;
    await world.temporal.workflowService.deleteWorkflowExecution({ namespace, workflowExecution: { workflowId: id } });
    await expect.poll(async () => (await workflowStatus(world.temporal, id)).name).toBe('GONE');
    expect((await start('New')).text).toBe('New');
  });
});
