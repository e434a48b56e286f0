import { beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { removeRun } from '../../../src/store/erase.js';
import { refusal, startGatedWorld, unique } from '../../fixtures/gated-world.js';
import { freshStore, storeKindsOfPass } from '../../support/stores.js';
import { eventsOf } from '../../support/world.js';

describe.each(storeKindsOfPass)('admission on %s', (kind) => {
  let world: Awaited<ReturnType<typeof startGatedWorld>>;
  beforeAll(async () => {
    world = await startGatedWorld({ kind, shared: true });
  });
  const request = (input, more) => ({ agent: 'desk', input, context: unique(), idempotencyKey: unique(), ...more });

  test('makes one run of 20 concurrent starts with one key', async () => {
    const same = request('note', { thread: unique() });
    const clients = [world.reins, await world.connect()];
    const runs = await Promise.all(Array.from({ length: 20 }, (_, n) => clients[n % 2].start(same)));

    expect(new Set(runs.map(({ id }) => id)).size).toBe(1);
    expect(await runs[0].result()).toMatchObject({ status: 'completed', text: 'noted' });
    expect(world.caseOf(same.context).log).toEqual(['note']);
    expect((await world.reins.runs.list({ thread: same.thread })).items).toHaveLength(1);
    expect((await eventsOf(runs[0])).filter(({ type }) => type === 'run_start')).toHaveLength(1);
  });

  test('returns only once Temporal has the workflow, even with no worker', async () => {
    const run = await (await world.connect({ taskQueue: unique() })).start(request('hello'));
    expect((await world.workflow(run).describe()).status.name).toBe('RUNNING');
    expect((await run.status()).status).toBe('queued');
  });

  test('shows a repeat that its run has failed, or was aborted', async () => {
    const [failing, stopped] = [request('refused'), request('pay')];
    await (await world.reins.start(failing)).result();
    const run = await world.reins.start(stopped);
    await run.abort();
    await run.result();

    const failed = { status: 'failed', error: { code: 'provider_rejected' } };
    expect(await (await world.reins.start(failing)).status()).toMatchObject(failed);
    expect(await (await world.reins.start(stopped)).status()).toMatchObject({ id: run.id, status: 'aborted' });
  });

  test('gives the same run after Temporal has forgotten its workflow', async () => {
    const same = request('note');
    const run = await world.reins.start(same);
    await world.workflow(run).result();
    await world.forget(run);

    expect(await (await world.reins.start(same)).result()).toMatchObject({ id: run.id, status: 'completed' });
    await expect(world.workflow(run).describe()).rejects.toThrow('not found');
    expect(world.caseOf(same.context).log).toEqual(['note']);
  });

  test('frees a key once retention has removed its run and Temporal has forgotten it', async () => {
    const same = request('note');
    const run = await world.reins.start(same);
    await world.workflow(run).result();
    await world.store.transaction(async (work) => removeRun(work.db, await work.lockRun(run.id)));
    await expect(world.reins.start(same)).rejects.toMatchObject({ code: 'run_id_reused' });
    await world.forget(run);
    // The new run finds the old one's thread, and its model repeats the message that has been added.
    expect(await (await world.reins.start(same)).result()).toMatchObject({ id: run.id, text: 'noted | note' });
  });

  test('names the key that it has made for an unconfirmed start, and drops one that nobody repeats after a day', async () => {
    const reins = await world.connect({ client: world.temporal });
    const keyless = request('hello', { idempotencyKey: undefined });
    const failToStart = async (thread, ageMs) => {
      vi.spyOn(world.temporal.workflow, 'start').mockRejectedValueOnce(new Error('No route.'));
      const { message } = await reins.start({ ...keyless, thread }).catch((error) => error);
      const aged = { createdAt: Date.now() - ageMs };
      await world.store.transaction(({ db }) =>
        db.updateTable('runs').set(aged).where('threadId', '=', thread).execute(),
      );
      return { ...keyless, thread, idempotencyKey: /idempotencyKey "(.+)"/.exec(message)[1] };
    };
    const [young, old] = [await failToStart(unique(), 23.9 * 3_600_000), await failToStart(unique(), 24.1 * 3_600_000)];
    await world.sweep();
    await expect(reins.start({ ...young, input: 'note' })).rejects.toMatchObject({ code: 'idempotency_conflict' });
    await (await reins.start({ ...old, input: 'note' })).result();
  });

  test.each([
    ['labels', 32, (names) => Object.fromEntries(names.map((name) => [name, 'x']))],
    ['locks', 100, (names) => names],
  ])('takes no more %s than %i', async (field, most, from) => {
    const start = (length) => world.start('hello', { [field]: from(Array.from({ length }, unique)) });
    await expect(start(most + 1)).rejects.toThrow(new RegExp(`${field}.*${most}`));
    expect((await (await start(most)).result()).status).toBe('completed');
  });

  test('keeps the key of a run that was terminated before anyone confirmed it', async () => {
    const same = request('note');
    const taskQueue = unique();
    const reins = await world.connect({ taskQueue, client: world.temporal });
    const start = world.temporal.workflow.start.bind(world.temporal.workflow);
    let id = '';
    vi.spyOn(world.temporal.workflow, 'start').mockImplementationOnce(async (...args) => {
      id = (await start(...args)).workflowId;
      throw new Error('The answer was lost.');
    });
    await expect(reins.start(same)).rejects.toMatchObject(refusal('admission_unconfirmed', same.idempotencyKey));
    await world.workflow(id).terminate();
    const worker = await world.startWorker({ taskQueue });
    await world.temporal.workflow.execute('reinsSweep', { taskQueue, workflowId: unique() });

    expect(await (await reins.start(same)).result()).toMatchObject({ id, status: 'orphaned' });
    await worker.shutdown();
  });

  test.each([
    { input: 'note note' },
    { thread: 'another' },
    { locks: ['a'] },
    { labels: { a: 'b' } },
    { context: 'other' },
    { agent: 'clerk' },
  ])('refuses the same key with %j as a conflict', async (change) => {
    const first = request('hello');
    await world.reins.start(first);
    await expect(world.reins.start({ ...first, ...change })).rejects.toMatchObject({ code: 'idempotency_conflict' });
  });

  test('lets one of several different requests that race for a key win', async () => {
    const first = request('hello');
    const starts = Array.from({ length: 6 }, () => world.reins.start({ ...first, thread: unique() }));
    const outcomes = (await Promise.allSettled(starts)).map((it) => it.reason?.code ?? 'started');
    expect(outcomes.sort()).toEqual([...Array(5).fill('idempotency_conflict'), 'started']);
  });

  test('takes fields in another order, or undefined, for the same request', async () => {
    const first = request('hello', { labels: { a: '1', b: '2' } });
    const { id } = await world.reins.start(first);
    expect((await world.reins.start({ ...first, labels: { b: '2', a: '1' }, thread: undefined })).id).toBe(id);
  });

  test.each(['taskQueue', 'model', 'tools', 'apiKey', 'tenant'])(
    'refuses the field %s, and keeps the key free',
    async (field) => {
      const good = request('hello');
      await expect(world.reins.start({ ...good, [field]: 'x' })).rejects.toMatchObject(refusal('invalid_input', field));
      await world.reins.start(good);
    },
  );

  test('admits one of several starts that race for a thread and reject when it is busy', async () => {
    const thread = unique();
    const starts = Array.from({ length: 5 }, () => world.start('pay', { thread, whenBusy: 'reject' }));
    const outcomes = (await Promise.allSettled(starts)).map((it) => it.reason?.code ?? 'started');
    expect(outcomes.sort()).toEqual(['started', ...Array(4).fill('thread_busy')]);
  });

  test("puts a secret of the worker's environment in no history and no row", async () => {
    const secret = `sk-${unique()}`;
    vi.stubEnv('OPENAI_API_KEY', secret);
    const { respond } = world.server;
    onTestFinished(() => {
      vi.unstubAllEnvs();
      world.server.respond = respond;
    });
    const echo = { status: 401, body: { error: { message: `Incorrect API key provided: ${secret}.` } } };
    world.server.respond = (asked) => (asked.toolResults[0] === 'rented' ? echo : respond(asked));
    const run = await world.start('rent', { locks: [unique()] });
    expect((await run.result()).error).toMatchObject(refusal('provider_auth', 'Incorrect API key'));
    await world
      .workflow(run)
      .result()
      .catch(() => {});

    const history = JSON.stringify(plain(await world.history(run)));
    const { db } = world.store;
    const rows = [];
    for (const { name } of await db.introspection.getTables()) {
      rows.push(await db.selectFrom(name).selectAll().execute());
    }
    for (const text of [history, JSON.stringify(rows)]) {
      expect(text).toContain('Incorrect API key');
      expect(text).not.toContain(secret);
    }
  });

  test('tells a client that the worker has another store, and leaves no lock', async () => {
    const reins = await world.connect({ store: await freshStore(kind) });
    const run = await reins.start(request('hello', { locks: ['a'] }));
    expect(await run.result()).toMatchObject({ status: 'failed', error: refusal('store_mismatch', 'REINS_STORE') });
    expect((await reins.resource('a').status()).holder).toBeUndefined();
    const followed = await eventsOf(await reins.start(request('hello')));
    expect(followed.at(-1)).toMatchObject({ type: 'run_end', error: { code: 'store_mismatch' } });
  });

  test('refuses a store that belongs to another namespace', async () => {
    await expect(world.connect({ namespace: 'other' })).rejects.toMatchObject(refusal('store_mismatch', '"default"'));
  });
});

/** Without protobuf's `toJSON`, which would hide payloads in base64. */
function plain(value) {
  if (value instanceof Uint8Array) return Buffer.from(value).toString();
  if (typeof value !== 'object' || value === null) return value;
  return Object.entries(value).map(([key, inner]) => [key, plain(inner)]);
}
