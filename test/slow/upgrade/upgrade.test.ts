import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, inject, onTestFinished, test, vi } from 'vitest';
import { excludeOlderReleases, migrate } from '../../../src/store/migrate.js';
import { migrations } from '../../../src/store/migrations.js';
import { flagsOf, startProcess } from '../../cli/harness.js';
import { untilWaiting } from '../../e2e/tenants/support.js';
import { operatorOf } from '../../fixtures/operator.js';
import { freshStore, storeKinds } from '../../support/stores.js';
import { tempFolder } from '../../support/temp.js';
import { callsThenEchoes, eventOf, expectWellFormed, startWorld } from '../../support/world.js';
import { buildRelease, FIRST_RELEASE, programOnRelease, programOnSource } from './releases.js';

let built = '';
beforeAll(async () => {
  built = await buildRelease(FIRST_RELEASE);
});

/** Calls the tools that the input names, one a turn, and then says what they gave. */
function respond({ lastUser, messages }) {
  const turn = messages.slice(messages.findLastIndex(({ role }) => role === 'user'));
  const results = turn.filter(({ role }) => role === 'tool').map(({ content }) => content);
  const name = lastUser.split(' ')[results.length];
  return name ? { calls: [{ name, input: { input: 'pay' } }] } : results.join(' ');
}

/** Both releases, connected to one queue and to a store that `creator` made. No worker runs yet. */
async function startReleases(kind, creator = 'old') {
  const folder = tempFolder();
  writeFileSync(join(folder, 'effects'), '');
  const store = await freshStore(kind);
  const options = { store, address: inject('temporalAddress'), taskQueue: `upgrade-${crypto.randomUUID()}` };
  if (creator === 'old') await programOnRelease(built, { options }).connect();
  const world = await startWorld({ ...options, respond });
  world.server.alternates = false;
  const setup = { options, folder, modelUrl: world.server.url };
  const old = programOnRelease(built, { ...setup, release: 'old' });
  const current = programOnSource({ ...setup, release: 'current' });
  await Promise.all([old.connect(), current.connect()]);
  const effects = () =>
    readFileSync(join(folder, 'effects'), 'utf8')
      .split('\n')
      .filter(Boolean)
      .map((line) => JSON.parse(line));
  return { old, current, world, effects, finishJobs: () => writeFileSync(join(folder, 'done'), '') };
}

const untilStatus = (client, id, status) => expect.poll(() => client.run(id, 'status')).toMatchObject({ status });

/** Starts a run for each kind of wait, and returns their ids once they all wait. */
async function leaveWaiting(client) {
  const runs = {};
  for (const [name, request, status] of [
    ['approval', { input: 'note pay', locks: ['order'], thread: 'chat' }, 'awaiting_approval'],
    ['lock', { input: 'note', locks: ['order'] }, 'queued'],
    ['job', { input: 'render' }, 'awaiting_job'],
    ['polled', { input: 'build' }, 'awaiting_job'],
    ['deferred', { agent: 'batch', input: 'Hello' }, 'awaiting_job'],
    ['child', { input: 'ask' }, 'awaiting_approval'],
    ['aborted', { input: 'rent render' }, 'awaiting_job'],
  ]) {
    runs[name] = await client.start(request);
    await untilStatus(client, runs[name], status);
  }
  return runs;
}

/** Ends each wait through `client`, and checks that every run ends right and looks the same to both releases. */
async function finish(client, runs, { old, current, world, effects, finishJobs }) {
  await client.run(runs.approval, 'approve', 'a1');
  await client.completeJob(effects().find(({ runId }) => runId === runs.job).jobToken, 'rendered');
  await client.run(runs.child, 'approve', 'a1');
  await client.run(runs.aborted, 'abort', 'Enough.');
  finishJobs();
  const texts = {
    approval: 'noted paid',
    lock: 'noted',
    job: 'rendered',
    polled: 'built',
    deferred: 'Later.',
    child: 'paid',
  };
  for (const [name, id] of Object.entries(runs)) {
    await untilStatus(client, id, name === 'aborted' ? 'aborted' : 'completed');
    const [result, events] = [await old.run(id, 'result'), await old.events(id)];
    expect(result, name).toMatchObject({ text: texts[name] ?? '', warnings: [] });
    expectWellFormed(events);
    // A later release may add fields.
    expect(await current.run(id, 'result')).toMatchObject(result);
    expect(await current.events(id)).toMatchObject(events);

    // With two workers up, one that cannot replay the other's history would only make the run slow.
    await world.workflow(id).result();
    const failures = (await world.history(id)).events.flatMap(
      (it) => it.workflowTaskFailedEventAttributes?.failure ?? [],
    );
    expect(
      failures.map(({ message }) => message),
      name,
    ).toEqual([]);
  }
  expect(await client.holder('order')).toBeNull();
}

const BEFORE_WAITS = ['building', 'noted', 'rendering', 'rendering', 'rented', 'submitted'];
const AFTER_WAITS = ['cancelled', 'gave back', 'noted', 'paid', 'paid'];
const doneBy = (release, effects) => effects.flatMap((it) => (release && it.release !== release ? [] : it.what)).sort();

/** What a later migration may do: a table, an index, and columns on every table that has content. */
async function addToEverything(db) {
  await db.schema.createTable('notes').addColumn('text', 'text').execute();
  for (const table of 'threads entries runs run_contents labels events calls approvals inbox jobs cleanups memos resources locks budgets outbox'.split(
    ' ',
  )) {
    await db.schema.alterTable(table).addColumn('test_note', 'text').execute();
    await db.schema
      .alterTable(table)
      .addColumn('test_rank', 'integer', (it) => it.notNull().defaultTo(3))
      .execute();
  }
  await db.schema.createIndex('runs_by_test_rank').on('runs').column('test_rank').execute();
}
const later = [...migrations, addToEverything];

test('a current worker on the wrong store leaves runs to the first release, which polls no control queue', async () => {
  const { old, current, world } = await startReleases('sqlite');
  await current.startWorker({ store: await freshStore('sqlite') });
  const id = await old.start({ input: 'note' });
  const passedOn = async () => (await world.workflow(id).describe()).raw.pendingActivities[0]?.lastFailure?.message;
  await expect.poll(passedOn).toMatch(/store/);
  await old.startWorker();
  expect(await old.run(id, 'result')).toMatchObject({ status: 'completed', text: 'noted' });
});

test('a rollback to the first release has the side effects that the manual lists', async () => {
  const { old, current, world, effects } = await startReleases('sqlite', 'current');
  const scheduledIn = async (id, kind) => (await world.history(id)).events.flatMap((it) => it[kind] ?? []);
  const batch = callsThenEchoes('note', 'pay', 'render');
  const throttled = { status: 429, headers: { 'retry-after': '600' } };
  world.server.respond = (request) =>
    ({ 'Batch.': batch, 'Throttle.': () => throttled })[request.lastUser]?.(request) ?? respond(request);
  await current.startWorker();
  const parked = async (request, status) => {
    const id = await current.start(request);
    await untilStatus(current, id, status);
    return id;
  };
  const ended = await parked({ input: 'rent', thread: 'gone' }, 'completed');
  const careful = await parked({ agent: 'careful', input: 'Batch.' }, 'awaiting_approval');
  const holder = await parked({ input: 'pay', locks: ['order'] }, 'awaiting_approval');
  const waiter = await parked({ input: 'note', locks: ['order'] }, 'queued');
  await eventOf(world.reins.run(await current.start({ input: 'Throttle.' })), 'retry');
  const heldBack = await current.start({ input: 'note' });
  await untilWaiting(world.reins.run(heldBack), expect.stringMatching(/^throttle:/));
  await expect.poll(() => scheduledIn(heldBack, 'timerStartedEventAttributes')).toHaveLength(1);
  await world.workflow(ended).result();
  await current.stopWorker();

  await old.startWorker({ sweepInterval: '1h' });
  const schedule = world.temporal.schedule.getHandle(`reins-sweep-${world.options.taskQueue}`);
  await schedule.delete();

  await old.deleteThread('gone');
  const requests = world.store.db.selectFrom('requests').select('runId').where('runId', '=', ended);
  expect(await requests.execute()).toHaveLength(2);

  // What the control queue has not begun by then goes to the ordinary one.
  const last = (await scheduledIn(ended, 'activityTaskScheduledEventAttributes')).at(-1);
  expect([last.taskQueue.name, Number(last.scheduleToStartTimeout.seconds)]).toEqual([
    `reins-control-${world.options.taskQueue}`,
    30,
  ]);

  await old.run(careful, 'approve', 'a1');
  await untilStatus(old, careful, 'awaiting_job');
  const doneFor = (release) =>
    doneBy(
      release,
      effects().filter(({ runId }) => runId === careful),
    );
  expect(doneFor('current')).toEqual(['noted', 'vetted note', 'vetted pay']);
  expect(doneFor('old')).toEqual(['paid', 'rendering', 'vetted note', 'vetted pay', 'vetted render']);

  await world.workflow(holder).terminate();
  // Temporal's list of running workflows lags a little.
  await expect.poll(() => world.sweep().then(() => old.run(waiter, 'status'))).toMatchObject({ status: 'completed' });

  const [timer] = await scheduledIn(heldBack, 'timerStartedEventAttributes');
  expect(Math.round(timer.startToFireTimeout.seconds / 600)).toBe(6);
  expect(effects().filter(({ runId }) => runId === heldBack)).toEqual([]);
});

test("a worker of the first release does without what is new, and that release's replay names what it cannot follow", async () => {
  const { old, current, world, effects } = await startReleases('sqlite', 'current');
  const start = (request) => world.reins.start({ agent: 'clerk', ...request });
  await old.startWorker();
  const [first, busy] = [await start({ input: 'login pay' }), await start({ input: 'pay', thread: 'chat' })];
  for (const { id } of [first, busy]) await untilStatus(old, id, 'awaiting_approval');

  const interrupting = await start({ agent: 'careful', input: 'pay', thread: 'chat', whenBusy: 'interrupt' });
  await expect.poll(() => world.workflow(interrupting).query('status')).toMatchObject({ status: 'queued' });
  expect((await busy.status()).status).toBe('awaiting_approval');

  await world.reins.pause({ tool: 'pay' });
  await busy.pause();
  await busy.approve('a1');
  expect(await busy.result()).toMatchObject({ status: 'completed', text: 'paid' });
  await untilStatus(old, interrupting.id, 'awaiting_approval');

  // It does not translate, so a server that makes user and assistant take turns refuses two user messages in a row.
  world.server.alternates = true;
  const twice = [
    { role: 'user', content: 'Hello.' },
    { role: 'user', content: 'note' },
  ];
  expect((await (await start({ input: twice, thread: 'strict' })).result()).status).toBe('failed');
  expect(world.server.violations.splice(0)).toEqual([expect.stringContaining('must alternate')]);

  await first.abort();
  await world.workflow(first).result();
  await old.stopWorker();
  world.server.respond = ({ messages }) =>
    messages.filter(({ content }) => content === 'logged in').length < 2 ? { calls: [{ name: 'login' }] } : 'Done.';
  await current.startWorker();
  expect((await (await first.retry()).result()).status).toBe('completed');
  expect(effects().flatMap(({ what, release }) => (what === 'logged in' ? release : []))).toEqual(['old', 'current']);

  world.server.respond = () => 'Answered.';
  expect((await (await start({ input: 'Again.', thread: 'strict' })).result()).text).toBe('Answered.');

  world.server.respond = respond;
  const [plain, paused] = [await start({ input: 'render' }), await start({ input: 'render' })];
  for (const { id } of [plain, paused]) await untilStatus(current, id, 'awaiting_job');
  await world.workflow(paused).signal('pause');
  await untilStatus(current, paused.id, 'paused');
  await operatorOf(world).untilIdle(paused);
  const open = `TaskQueue = '${world.options.taskQueue}' and ExecutionStatus = 'Running'`;
  const listed = async () => {
    const ids = [];
    for await (const { workflowId } of world.temporal.workflow.list({ query: open })) ids.push(workflowId);
    return ids.sort();
  };
  await expect.poll(listed).toEqual([interrupting.id, plain.id, paused.id].sort());
  const replay = startProcess([process.execPath, join(built, 'dist/cli/main.js'), 'replay', ...flagsOf(world)]);
  expect([await replay.exited, replay.stdout]).toEqual([
    1,
    expect.stringMatching(new RegExp(`^${paused.id}: .*Replayed 3 histories: 1 failed`, 's')),
  ]);
});

describe.each(storeKinds)('the first release and the current code, on %s', (kind) => {
  test.each([
    ['an upgrade', 'old', 'current'],
    ['a rollback', 'current', 'old'],
  ])('after %s, the runs that the %s worker left waiting finish on the %s one', async (_, from, to) => {
    const releases = await startReleases(kind, from);
    const { old, effects } = releases;
    await releases[from].startWorker();
    const runs = await leaveWaiting(releases[from]);
    await releases[from].stopWorker();
    await releases[to].startWorker();
    await finish(old, runs, releases);
    expect(doneBy(from, effects())).toEqual(BEFORE_WAITS);
    expect(doneBy(to, effects())).toEqual(AFTER_WAITS);

    // The old client opens the store again, and carries on a thread that both have written to.
    await old.connect({ migrate: false });
    await old.connect();
    const next = await old.start({ input: 'note', thread: 'chat' });
    await untilStatus(old, next, 'completed');
    expect(await old.messages('chat')).toHaveLength(10);
    expect((await old.list()).map(({ id }) => id)).toEqual(expect.arrayContaining([next, ...Object.values(runs)]));
  });

  test('both workers serve one queue at once, for either client', async () => {
    const releases = await startReleases(kind);
    const { old, current, effects } = releases;
    // Without a cache no run sticks to a worker, and each worker replays what the other has written.
    const temporal = { maxCachedWorkflows: 0 };
    await Promise.all([old.startWorker({ temporal }), current.startWorker({ temporal })]);
    await finish(current, await leaveWaiting(old), releases);
    expect(doneBy(undefined, effects())).toEqual([...BEFORE_WAITS, ...AFTER_WAITS].sort());

    // Temporal chooses the worker, so runs are started until one has been served by both.
    const isShared = (id) => new Set(effects().flatMap((it) => (it.runId === id ? it.release : []))).size === 2;
    let ids = [];
    for (let round = 0; round < 20 && !ids.some(isShared); round++) {
      ids = await Promise.all([old, current, old, current].map((client) => client.start({ input: 'note note note' })));
      for (const id of ids) {
        expect(await old.run(id, 'result')).toMatchObject({ status: 'completed', text: 'noted noted noted' });
        expect(effects().filter(({ runId }) => runId === id)).toHaveLength(3);
      }
    }
    expect(ids.some(isShared)).toBe(true);
  });

  test('the old release works through a later migration, and is shut out only by a feature that it would misread', async () => {
    const releases = await startReleases(kind);
    const { old, world, effects } = releases;
    await old.startWorker();
    const runs = await leaveWaiting(old);
    await migrate(world.store.database, true, later);
    await finish(old, runs, releases);
    expect(doneBy('old', effects())).toEqual([...BEFORE_WAITS, ...AFTER_WAITS].sort());
    // It stores neither requests nor daily usage.
    await expect(world.reins.run(runs.lock).request(1)).rejects.toMatchObject({ code: 'request_not_found' });
    expect(await world.reins.usage()).toMatchObject([{ requests: 0 }]);
    await old.stopWorker();
    await Promise.all([old.connect(), old.startWorker()]);
    await untilStatus(old, await old.start({ input: 'note' }), 'completed');
    await old.stopWorker();

    const warn = vi.spyOn(process, 'emitWarning').mockImplementation(() => {});
    onTestFinished(() => warn.mockRestore());
    await excludeOlderReleases(world.store.database, { name: 'notes', version: later.length });
    const refusal = { code: 'store_outdated', message: expect.stringContaining('Upgrade Reins') };
    await expect(old.connect()).rejects.toMatchObject(refusal);
    await expect(old.startWorker()).rejects.toMatchObject(refusal);
    if (kind !== 'sqlite') return;
    const doctor = startProcess([process.execPath, join(built, 'dist/cli/main.js'), 'doctor', ...flagsOf(world)]);
    expect([await doctor.exited, doctor.stdout]).toEqual([1, expect.stringMatching(/failed +store .*Upgrade Reins/)]);
  });
});
