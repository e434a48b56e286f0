import { setTimeout as sleep } from 'node:timers/promises';
import { sql } from 'kysely';
import pg from 'pg';
import { describe, expect, inject, onTestFinished, test, vi } from 'vitest';
import { connect } from '../../src/client/index.js';
import { createHandler } from '../../src/http/index.js';
import { Store } from '../../src/store/store.js';
import { gate } from '../../src/testing/index.js';
import { cli, inProject, REINS, startProcess } from '../cli/harness.js';
import { startGatedWorld } from '../fixtures/gated-world.js';
import { query } from '../support/postgres.js';
import { startPostgresProxy } from '../support/postgres-proxy.js';
import { freshStore, storeKinds } from '../support/stores.js';
import { eventsOf } from '../support/world.js';

async function open(store) {
  const opened = await Store.open({ store }, 'default');
  onTestFinished(() => opened.close());
  return opened;
}

const run = (store, text) => store.transaction(({ db }) => sql.raw(text).execute(db));
const failureOf = (work) =>
  work.then(
    () => expect.unreachable(),
    (error) => error,
  );

async function expectOutage(store, work, cause) {
  const error = await failureOf(work);
  expect(error.cause).toMatchObject(cause);
  expect(store.database.isTransient(error)).toBe(true);
}

test.each(storeKinds)('on %s, a wrong query and the errors of others are no outage', async (kind) => {
  const store = await open(await freshStore(kind));
  const meta = kind === 'sqlite' ? 'meta' : 'reins.meta';
  const reset = Object.assign(new Error('Connection terminated'), { code: 'ECONNRESET' });
  for (const work of [
    () => run(store, 'selec 1'),
    () => run(store, 'select * from nowhere'),
    () => run(store, `insert into ${meta} select * from ${meta}`),
    () => sql`select 1 where 1 in (${sql.join(Array(70_000).fill(1))})`.execute(store.db),
    () => store.transaction(() => Promise.reject(reset)),
  ]) {
    const error = await failureOf(work());
    expect(store.database.isTransient(error), error.message).toBe(false);
  }
});

test.each([
  ['max_page_count = 1', 'max_page_count = 1000000', 'SQLITE_FULL'],
  ['query_only = on', 'query_only = off', 'SQLITE_READONLY'],
])('SQLite with %s is away, and then comes back', async (fault, cure, code) => {
  const store = await open(await freshStore('sqlite'));
  const pragma = (setting) => sql.raw(`pragma ${setting}`).execute(store.db);
  const insert = 'insert into meta values (hex(randomblob(8)), hex(zeroblob(100000)))';
  for (const write of [insert, `${insert} returning name`]) {
    await pragma(fault);
    await expectOutage(store, run(store, write), { code });
    await pragma(cure);
    await run(store, write);
  }
  expect((await sql`select 1 from meta where length(setting) = 200000`.execute(store.db)).rows).toHaveLength(2);
});

test('SQLite is away when a write fails, and when its process has no file handles or memory', async () => {
  const limited = ['bash', '-c', 'ulimit -f 2000 -n 500 && exec "$@"', 'bash'];
  const program = [...REINS.slice(0, -1), inProject('test/fixtures/starved-sqlite.ts'), await freshStore('sqlite')];
  const child = startProcess([...limited, ...program]);
  await child.exited;
  expect(child.screen).toBe('SQLITE_IOERR_WRITE: away\nSQLITE_CANTOPEN: away\nSQLITE_NOMEM: away\n');
});

test('SQLite is away once another has held the write lock for 30 s', async () => {
  const file = await freshStore('sqlite');
  const [store, other] = [await open(file), await open(file)];
  const held = gate();
  const holding = other.transaction(() => held.wait());
  await held.reached;
  vi.useFakeTimers({ toFake: ['Date'] });
  onTestFinished(() => void vi.useRealTimers());
  const write = run(store, 'delete from outbox');
  const outcome = () => Promise.race([write.catch(() => 'away'), sleep(100, 'waiting')]);
  expect(await outcome()).toBe('waiting');
  vi.advanceTimersByTime(30_000);
  expect(await outcome()).toBe('waiting');
  vi.advanceTimersByTime(1);
  await expectOutage(store, write, { code: 'SQLITE_BUSY' });
  held.open();
  await holding;
});

test("a sub-agent's events wait out an outage that comes while another run is looked up", async () => {
  const world = await startGatedWorld();
  const parent = await world.start('clerk:note');
  const { runId } = (await eventsOf(parent, { children: true })).find(({ runId }) => runId !== parent.id);
  const read = () => eventsOf(world.reins.run(runId), { children: true });
  const whole = await read();

  const { store } = world.reins.scope;
  const findRun = store.findRun.bind(store);
  await sql`pragma query_only = on`.execute(store.db);
  const outages = [await failureOf(run(store, 'delete from outbox'))];
  await sql`pragma query_only = off`.execute(store.db);
  vi.spyOn(store, 'findRun').mockImplementation((id) =>
    id === parent.id && outages.length > 0 ? Promise.reject(outages.pop()) : findRun(id),
  );
  expect(await read()).toEqual(whole);
  expect(outages).toEqual([]);
});

describe.runIf(inject('postgresUrl'))('PostgreSQL', () => {
  test('is away or not by the code that it answers with', async () => {
    const store = await open(await freshStore('postgres'));
    const away = '08006 25006 28P01 40001 40P01 42501 53100 53200 53300 55P03 57014 57P01 57P03 58030'.split(' ');
    const wrong = '08P01 22003 22P05 23505 25P02 42703 42P01 54000 XX000 XX001'.split(' ');
    const found = [];
    for (const code of [...away, ...wrong]) {
      const error = await failureOf(run(store, `do $$ begin raise sqlstate '${code}'; end $$`));
      if (store.database.isTransient(error)) found.push(code);
    }
    expect(found).toEqual(away);
  });

  test('is away whatever keeps a connection from being made, but not once its pool is ended', async () => {
    const url = new URL(await freshStore('postgres'));
    const name = url.pathname.slice(1);
    const admin = (text) => query(inject('postgresUrl'), text);
    await admin(`create role ${name} login; alter database ${name} owner to ${name}`);
    const config = { host: url.hostname, port: Number(url.port), database: name, user: name, maxUses: 1 };
    const pool = new pg.Pool(config);
    const store = await open(pool);
    const read = () => store.findRun('run');

    for (const [fault, cure, code] of [
      [`role ${name} connection limit 0`, `role ${name} connection limit -1`, '53300'],
      [`role ${name} nologin`, `role ${name} login`, '28000'],
      [`database ${name} allow_connections false`, `database ${name} allow_connections true`, '55000'],
    ]) {
      await admin(`alter ${fault}`);
      await expectOutage(store, read(), { code });
      await admin(`alter ${cure}`);
    }
    pool.options.ssl = true;
    await expectOutage(store, read(), { message: 'The server does not support SSL connections' });
    pool.options.ssl = false;
    expect(await read()).toBeUndefined();

    await pool.end();
    expect(store.database.isTransient(await failureOf(read()))).toBe(false);
  });

  test('that is read-only refuses a write with a code, over HTTP and in the CLI too', async () => {
    const store = await freshStore('postgres');
    const options = { store, address: inject('temporalAddress'), taskQueue: crypto.randomUUID() };
    const writer = await connect(options);
    const { id } = await writer.start({ agent: 'a', input: 'Hello' });
    await writer.close();
    await query(store, `alter database ${new URL(store).pathname.slice(1)} set default_transaction_read_only = on`);
    const reins = await connect(options);
    onTestFinished(() => reins.close());

    await expect(reins.run(id).abort()).rejects.toMatchObject({
      name: 'ReinsError',
      code: 'store_unavailable',
      message: expect.stringContaining('read-only'),
      cause: { code: '25006' },
    });
    await expect(reins.start({ agent: 'a', input: 'Hello' })).rejects.toMatchObject({ code: 'admission_unconfirmed' });
    expect((await reins.run(id).status()).id).toBe(id);

    const logged = [];
    const handler = createHandler({
      reins,
      authorize: () => ({ tenant: 'default', actor: 'ann', allow: () => true }),
      onError: (it) => logged.push(it),
    });
    const response = await handler(
      new Request(`http://localhost/runs/${id}/abort`, {
        method: 'POST',
        headers: { 'content-type': 'application/json' },
        body: '{}',
      }),
    );
    expect([response.status, response.headers.get('retry-after')]).toEqual([503, '1']);
    expect(await response.json()).toMatchObject({
      code: 'store_unavailable',
      detail: expect.not.stringContaining('read-only'),
    });
    expect(logged).toMatchObject([{ cause: { code: '25006' } }]);
    expect(await cli(['abort', id, '--store', store, '--address', options.address])).toMatchObject({ code: 5 });
  });

  test('that is down refuses every call of a client with a code', async () => {
    const proxy = await startPostgresProxy(await freshStore('postgres'));
    const reins = await connect({ store: proxy.url, address: inject('temporalAddress') });
    onTestFinished(() => reins.close());
    await proxy.close();
    const [run, thread, resource] = [reins.run('r'), reins.thread('t'), reins.resource('k')];
    const outcomes = await Promise.allSettled([
      ...[reins.runs, reins.threads, reins.approvals].map((it) => it.list()),
      ...['status', 'abort'].map((method) => run[method]()),
      ...['steer', 'followUp', 'approve', 'deny', 'toolResult'].map((method) => run[method]('a1')),
      ...['info', 'messages', 'uiMessages', 'entries', 'inbox', 'compact', 'fork', 'delete'].map((it) => thread[it]()),
      ...['send', 'withdraw', 'navigate'].map((method) => thread[method]('x')),
      thread.enqueue('steer', 'x'),
      ...['status', 'reopen', 'block', 'unblock'].map((method) => resource[method]()),
      resource.close('done'),
      reins.jobs.complete('token', 1),
      reins.jobs.fail('token', 'No.'),
    ]);
    expect(outcomes.map(({ reason }) => reason?.code)).toEqual(outcomes.map(() => 'store_unavailable'));
  });
});
