import { sql } from 'kysely';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { connect, rekey } from '../../../src/client/index.js';
import { hashOf } from '../../../src/domain/ids.js';
import { gate } from '../../../src/testing/index.js';
import { settingsOf } from '../../../src/worker/options.js';
import { cli, fileWith, flagsOf } from '../../cli/harness.js';
import { apiOf, refusal } from '../../http/support.js';
import { storeKinds, storeKindsOfPass } from '../../support/stores.js';
import { callsThenEchoes, eventsOf, startWorld, untilStatus } from '../../support/world.js';
import { named, toolThat } from '../teams/script.js';
import { calls, startScriptedWorld, untilAsked } from '../waits/scripted-runs.js';
import { canariesIn, canaryWorld, readAll } from './canary.js';
import { dumpOf, expectCompleted, keyService, newKey, rawHistoryOf } from './support.js';

const key = newKey();
const agents = (model) => [named('a', model, { tools: { pay: toolThat(() => 'paid', { needsApproval: true }) } })];
const respond = (request) => (request.lastUser === 'Pay.' ? callsThenEchoes('pay')(request) : 'Done.');
const start = (reins, input = 'Go.', more = {}) => reins.start({ agent: 'a', input, ...more });

async function connectTo(world, encryptionKeys) {
  const reins = await connect({ ...world.options, encryptionKeys });
  onTestFinished(() => reins.close());
  return reins;
}

describe.each(storeKinds)('canaries on %s', (kind) => {
  async function leaks(options) {
    const { play, ...scripted } = canaryWorld();
    const world = await startWorld({ kind, ...scripted, ...options });
    const ids = await play(world.reins);
    for (const id of ids)
      await world
        .workflow(id)
        .result()
        .catch(() => {});
    const histories = await Promise.all(ids.map((id) => rawHistoryOf(world, id)));
    const read = JSON.stringify(await readAll(world.reins, ids));
    return {
      world,
      store: canariesIn(await dumpOf(world)),
      history: canariesIn(histories.join()),
      read: canariesIn(read),
    };
  }

  test('none is in a dump or a history with encryption, where nearly all are without', async () => {
    const [plain, encrypted] = [await leaks({}), await leaks({ encryptionKeys: key })];
    expect(plain.store.length).toBeGreaterThanOrEqual(30);
    expect(plain.history.length).toBeGreaterThanOrEqual(5);
    expect(encrypted).toMatchObject({ store: [], history: [], read: plain.read });
    const { items } = await encrypted.world.reins.approvals.list({ status: 'cancelled', tool: 'CANARY_title' });
    expect(items).toHaveLength(1);
    expect((await encrypted.world.reins.approvals.list({ status: 'cancelled', tool: 'pay' })).items).toEqual([]);
  });
});

describe.each(storeKindsOfPass)('encryption on %s', (kind) => {
  test('a missing or a wrong key is refused at once, and the right one still reads everything', async () => {
    const world = await startWorld({ kind, agents, respond, encryptionKeys: key });
    const run = await start(world.reins, 'Pay.');
    await untilStatus(run, 'awaiting_approval');
    const unavailable = (message) => ({ code: 'key_unavailable', message: expect.stringMatching(message) });
    await expect(connectTo(world, [])).rejects.toMatchObject(
      unavailable(/encrypted under "key:\w+", and this process has no key/),
    );
    await expect(world.startWorker({ encryptionKeys: newKey() })).rejects.toMatchObject(
      unavailable(/has only key:\w+\. Add it/),
    );
    expect(await cli(['ls', ...flagsOf(world)])).toMatchObject({
      code: 5,
      stderr: expect.stringContaining('REINS_ENCRYPTION_KEYS'),
    });
    await (await connectTo(world, `${newKey()}, ${key}`)).run(run.id).approve('a1');
    await expectCompleted(run);
  });

  test('a refused signal, whose reason quotes it, is not readable in the store', async () => {
    const world = await startWorld({ kind, agents, respond, encryptionKeys: key });
    const run = await start(world.reins, 'Pay.');
    await untilStatus(run, 'awaiting_approval');
    await world.workflow(run).signal('approve', 'CANARY_refused');
    await expect.poll(async () => (await run.status()).lastRefusedSignal?.message).toContain('CANARY_refused');
    expect(canariesIn(await dumpOf(world))).toEqual([]);
  });

  test('a worker that was started without the key leaves the run to one that has it', async () => {
    const world = await startWorld({ kind, agents, respond });
    const run = await start(await connectTo(world, key));
    const failure = async () => (await world.workflow(run).describe()).raw.pendingActivities[0]?.lastFailure?.message;
    await expect.poll(failure).toMatch(/this process has no key/);
    await world.workers[0].shutdown();
    await world.startWorker({ encryptionKeys: key });
    await expectCompleted(run);
  });

  test('a store can be moved to encryption one process at a time', async () => {
    const world = await startWorld({ kind, agents, respond, encryptionKeys: `none,${key}` });
    await expectCompleted(await start(world.reins));
    expect(await dumpOf(world)).not.toContain('enc1:');
    const run = await start(await connectTo(world, key));
    await expectCompleted(world.reins.run(run.id));
    await expect(connectTo(world, [])).rejects.toMatchObject({ code: 'key_unavailable' });
    await (await connectTo(world, `none,${key}`)).thread('later').enqueue('write', 'CANARY_later');
    expect(canariesIn(await dumpOf(world))).toEqual([]);
  });

  test('a key service that hangs for one tenant holds up no other', async () => {
    const service = keyService();
    const world = await startWorld({ kind, agents, respond, encryptionKeys: service });
    const runs = [await start(world.reins.as({ tenant: 'slow' })), await start(world.reins)];
    await expectCompleted(...runs);
    const held = gate();
    const unwrap = async (wrapped, about) => {
      if (about.tenant === 'slow') await held.wait();
      return service.unwrap(wrapped, about);
    };
    const reins = await connectTo(world, { ...service, unwrap });
    const slow = reins.as({ tenant: 'slow' }).run(runs[0].id);
    await expect(slow.status()).rejects.toThrow('is slow to unwrap');
    await expectCompleted(reins.run(runs[1].id));
    held.open();
    await expect.poll(() => slow.status()).toMatchObject({ status: 'completed' });
  });

  test("a revoked tenant's open runs do not stop the sweeper, and it can be erased once they are terminated", async () => {
    const service = keyService();
    const world = await startWorld({ kind, agents, respond, encryptionKeys: service });
    const revoked = world.reins.as({ tenant: 'revoked' });
    await expectCompleted(await start(revoked));
    const parked = await Promise.all(Array.from({ length: 21 }, () => start(revoked, 'Pay.')));
    for (const run of parked) await untilStatus(run, 'awaiting_approval');
    await world.workers[0].shutdown();
    service.refused.add('revoked');
    await world.startWorker();
    expect(await world.sweep()).toMatchObject({ checked: 21, unknown: 21 });

    const reins = (await connectTo(world, service)).as({ tenant: 'revoked' });
    await expect(reins.eraseTenant()).rejects.toThrow('Give the key back, or terminate its workflow');
    for (const run of parked) await world.workflow(run).terminate();
    await reins.eraseTenant();
    for (const table of ['runs', 'entries', 'events', 'locks', 'approvals', 'dataKeys']) {
      expect(await world.store.db.selectFrom(table).select('tenant').where('tenant', '=', 'revoked').execute()).toEqual(
        [],
      );
    }
  });

  test('a value opens only in its own place, and only for its own tenant', async () => {
    const world = await startWorld({ kind, agents, respond, encryptionKeys: key });
    const [one, other] = [await start(world.reins), await start(world.reins)];
    await expectCompleted(one, other);
    const change = (build) => world.store.transaction(({ db }) => build(db).execute());
    await change((db) =>
      db
        .updateTable('runContents')
        .set({ answer: db.selectFrom('runContents').select('answer').where('runId', '=', one.id) })
        .where('runId', '=', other.id),
    );
    await expect(other.result()).rejects.toMatchObject({
      code: 'store_mismatch',
      message: expect.stringContaining('moved'),
    });
    await change((db) => db.updateTable('runs').set({ tenant: sql`'thief'` }).where('id', '=', one.id));
    await expect(world.reins.as({ tenant: 'thief' }).run(one.id).status()).rejects.toMatchObject({
      code: 'store_mismatch',
    });
  });

  test("an approval's value does not open as that of the question with its number", async () => {
    const world = await startScriptedWorld({ kind, encryptionKeys: key });
    const run = await world.start([calls('gatedQuestion')]);
    await untilStatus(run, 'awaiting_approval');
    await run.approve('a1');
    await untilAsked(run, 'q1');
    await world.store.transaction(({ db }) =>
      db
        .updateTable('questions')
        .set({ detail: db.selectFrom('approvals').select('detail') })
        .execute(),
    );
    await expect(world.reins.questions.list()).rejects.toMatchObject({ code: 'store_mismatch' });
  });

  test('a key service that refuses one tenant harms no other, and that one goes on afterwards', async () => {
    const service = keyService();
    const world = await startWorld({ kind, agents, respond, encryptionKeys: service });
    const parked = await start(world.reins.as({ tenant: 'revoked' }), 'Pay.');
    await untilStatus(parked, 'awaiting_approval');
    await world.workers[0].shutdown();
    service.refused.add('revoked');
    await world.startWorker();
    const reins = await connectTo(world, service);
    const again = reins.as({ tenant: 'revoked' }).run(parked.id);
    await expect(again.status()).rejects.toMatchObject({
      code: 'key_unavailable',
      message: expect.stringContaining('Access denied.'),
    });
    const api = apiOf(reins, { authorize: () => ({ tenant: 'revoked', actor: 'a', allow: () => true }), onError() {} });
    expect(await api.get(`/runs/${parked.id}`)).toMatchObject(refusal(503, 'key_unavailable'));

    await world.workflow(parked).signal('approve', 'a1');
    await expectCompleted(await start(reins));
    expect(await world.sweep()).toMatchObject({ recovered: [] });
    service.refused.clear();
    await expectCompleted(parked);
  });

  test('erasing a tenant stops its runs, destroys its key and keeps its totals, and the name can be used again', async () => {
    const held = gate();
    const holding = (request) =>
      request.lastUser === 'Hold.' ? { text: 'Wait', hold: held.wait() } : respond(request);
    const world = await startWorld({ kind, agents, respond: holding, encryptionKeys: key });
    const [gone, other] = ['gone', 'other'].map((tenant) => world.reins.as({ tenant }));
    const kept = await start(other);
    await expectCompleted(kept, await start(gone, 'Go.', { thread: 't', labels: { user: 'ada' }, locks: ['r'] }));
    await gone.thread('t').fork();
    await gone.thread('unused').enqueue('write', 'A note.');
    await untilStatus(await start(gone, 'Pay.'), 'awaiting_approval');
    await start(gone, 'Hold.');
    await held.reached;
    const [{ wrapped }] = await world.store.db
      .selectFrom('dataKeys')
      .select('wrapped')
      .where('tenant', '=', 'gone')
      .execute();

    expect(await (await connectTo(world, key)).as({ tenant: 'gone' }).eraseTenant()).toEqual({
      uncancelledJobs: [],
      skippedCleanups: 0,
    });
    expect(await dumpOf(world)).not.toContain(wrapped);
    const tables = (await world.store.db.introspection.getTables()).filter(({ columns }) =>
      columns.some(({ name }) => name === 'tenant'),
    );
    const rowsOf = ({ name }) => world.store.db.selectFrom(name).selectAll().where('tenant', '=', 'gone').execute();
    const left = await Promise.all(tables.map(async (table) => ((await rowsOf(table)).length > 0 ? table.name : [])));
    expect(left.flat().filter((name) => name !== 'outbox')).toEqual(['usage']);
    expect(await gone.usage({ groupBy: ['label:user'] })).toMatchObject([{ label: null, requests: 2 }]);
    expect((await kept.result()).text).toBe('Done.');

    // This client and the worker still have the destroyed key in memory.
    const later = await start(gone);
    await expectCompleted(later);
    expect(await eventsOf((await connectTo(world, key)).as({ tenant: 'gone' }).run(later.id))).toEqual(
      await eventsOf(later),
    );
  });
});

describe('settings', async () => {
  const world = await startWorld({ shared: true, agents, respond, encryptionKeys: key });
  await expectCompleted(await start(world.reins.as({ tenant: 'acme' })));

  test.each([
    ['secret-but-short', 'Key 1 of encryptionKeys is not 32 bytes in base64'],
    [`${key},`, 'Key 2 of encryptionKeys is not 32 bytes in base64'],
    ['', 'Key 1 of encryptionKeys is not 32 bytes in base64'],
    [{ id: 'kms' }, 'is neither base64 text nor a key service'],
  ])('keys of the wrong form are refused without being quoted: %#', async (keys, message) => {
    const error = await connectTo(world, keys).catch((it) => it);
    expect(error).toMatchObject({ code: 'invalid_config', message: expect.stringContaining(message) });
    expect(error.message).not.toMatch(/secret-but-short/);
  });

  test('a service that cannot give a key back is found out before anything is written with it', async () => {
    const broken = { id: 'broken', wrap: async () => Uint8Array.of(1), unwrap: async () => new Uint8Array(32) };
    await expect(rekey({ ...world.options, encryptionKeys: [broken, key] })).rejects.toThrow(
      'unwraps another key than it was given',
    );
    expect((await (await connectTo(world, key)).as({ tenant: 'acme' }).runs.list()).items).toHaveLength(1);
  });

  test('a key that is not everywhere yet wraps nothing before a rekey', async () => {
    await expectCompleted(await start((await connectTo(world, [newKey(), key])).as({ tenant: 'new' })));
  });

  test('previews need a codec', async () => {
    await expect(world.startWorker({ previews: true })).rejects.toThrow(/previews would be readable/);
    const settingsWith = (more) => settingsOf({ encryptionKeys: key }, { payloadCodecs: [{}], ...more });
    expect(settingsWith({})).toMatchObject({ previews: true, withholds: { failures: true } });
    expect(settingsWith({ failureConverterPath: 'failures.js' }).withholds.failures).toBe(false);
  });

  test('names, ids, labels and keys stay readable', async () => {
    const request = { thread: 'CANARY_thread', labels: { a: 'CANARY_label' }, locks: ['CANARY_lock'] };
    const budget = { key: 'CANARY_budget', tokens: 1e6 };
    const run = await start(world.reins.as({ tenant: 'CANARY_tenant' }), 'CANARY_input', { ...request, budget });
    await expectCompleted(run);
    const dump = await dumpOf(world);
    for (const name of ['budget', 'label', 'lock', 'tenant', 'thread']) expect(dump).toContain(`CANARY_${name}`);
    expect(dump).not.toContain('CANARY_input');
    // Whoever guesses a piece of a request can compute its hash without a key.
    const pieces = world.store.db.selectFrom('pieces').selectAll().where('tenant', '=', 'CANARY_tenant');
    expect(dump).toContain(hashOf('CANARY_tenant', JSON.stringify((await pieces.executeTakeFirstOrThrow()).body)));
  });

  test('the CLI takes the module from REINS_KEY_SERVICE too, and gives new data keys only when asked', async () => {
    vi.stubEnv('REINS_KEY_SERVICE', fileWith(`export const encryptionKeys = ['${key}'];`, 'keys.mjs'));
    onTestFinished(() => void vi.unstubAllEnvs());
    const rewritten = async (...args) =>
      (await cli(['rekey', '--json', ...args, ...flagsOf(world)])).json.rowsRewritten;
    expect(await rewritten()).toBe(0);
    expect(await rewritten('--rotate-data-keys')).toBeGreaterThan(0);
  });

  test('the CLI takes keys from a module, and erases a tenant only when told to', async () => {
    const flags = [
      ...flagsOf(world),
      `--key-service=${fileWith(`export const encryptionKeys = ['${key}'];`, 'keys.mjs')}`,
    ];
    expect((await cli(['ls', '--tenant=acme', '--json', ...flags])).json.items).toHaveLength(1);
    expect(await cli(['erase-tenant', 'acme', ...flags])).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('--yes'),
    });
    expect(await cli(['erase-tenant', 'acme', '--yes', ...flags])).toMatchObject({
      code: 0,
      stdout: 'Erased tenant acme.\n',
    });
    expect((await cli(['ls', '--tenant=acme', '--json', ...flags])).json.items).toEqual([]);
  });

  test('HTTP erases a tenant only where the handler allows it', async () => {
    await expectCompleted(await start(world.reins));
    expect(await apiOf(world.reins).post('/tenant/erase', {})).toMatchObject(refusal(403, 'forbidden', 'allowErase'));
    expect((await world.reins.runs.list()).items).toHaveLength(1);
    expect(await apiOf(world.reins, { allowErase: true }).post('/tenant/erase', {})).toMatchObject({ status: 200 });
    expect((await world.reins.runs.list()).items).toEqual([]);
  });
});
