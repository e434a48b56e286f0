import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { sql } from 'kysely';
import pg from 'pg';
import { describe, inject, test, vi } from 'vitest';
import { connect } from '../../src/client/index.js';
import { defineAgent } from '../../src/index.js';
import { migrate } from '../../src/store/migrate.js';
import { migrations } from '../../src/store/migrations.js';
import { Store } from '../../src/store/store.js';
import { gate } from '../../src/testing/index.js';
import { query } from '../support/postgres.js';
import { startPostgresProxy } from '../support/postgres-proxy.js';
import { freshStore } from '../support/stores.js';
import { eventOf, startWorld } from '../support/world.js';

// These tests wait out real time limits, so they do it side by side.
vi.setConfig({ maxConcurrency: 20, testTimeout: 120_000 });

/** Longer than a query may stay quiet when the server cannot be asked about it. */
const LONG_S = 18;

async function behindProxy(afterTest) {
  const url = await freshStore('postgres');
  const proxy = await startPostgresProxy(url);
  afterTest(() => proxy.close());
  return { url, proxy };
}

async function open(store, afterTest, options) {
  const opened = await Store.open({ store, ...options }, 'default');
  afterTest(() => opened.close());
  return opened;
}

/** It has no time limit, and never closes an idle connection. The proxy's end closes them. */
const teamPool = (connectionString, more) =>
  new pg.Pool({ connectionString, idleTimeoutMillis: 0, ...more }).on('error', () => {});

const fill = (pool, count) => Promise.all(Array.from({ length: count }, () => pool.query('select pg_sleep(0.2)')));
const sessions = (url, where) =>
  query(url, `select pid from pg_stat_activity where datname = current_database() and ${where}`);
const holding = (store, statement) =>
  store.transaction(async (work) => {
    await work.lock(1);
    await sql.raw(statement).execute(work.db);
  });

// Starting a worker holds this process up, so these do not run beside the tests below.
describe.runIf(inject('postgresUrl'))('after a silent failover', () => {
  test.concurrent.for(['a URL', "a team's pool"])(
    'runs and aborts go on, with %s',
    async (kind, { expect, onTestFinished }) => {
      const { url, proxy } = await behindProxy(onTestFinished);
      const store = kind === 'a URL' ? proxy.url : teamPool(proxy.url, { max: 20 });
      const [answer, never] = [gate(), gate()];
      const world = await startWorld({
        store,
        onTestFinished,
        agents: (model) => [defineAgent({ name: 'a', model })],
        respond: ({ lastUser }) => ({ text: 'Done.', hold: (lastUser === 'go' ? answer : never).wait() }),
      });
      const inputs = ['stop', 'stop', ...Array(10).fill('go')];
      const runs = [];
      for (const input of inputs) runs.push(await world.reins.start({ agent: 'a', input }));
      await Promise.all(runs.map((run) => eventOf(run, 'text_delta')));
      const direct = await connect({ ...world.options, store: url });
      onTestFinished(() => direct.close());
      if (kind !== 'a URL') await fill(store, 20);
      const results = Promise.all(runs.map((run) => run.result()));

      proxy.silence();
      const began = Date.now();
      answer.open();
      await Promise.all([runs[0].abort(), direct.run(runs[1].id).abort()]);
      expect((await results).map(({ status }) => status)).toEqual(
        inputs.map((input) => (input === 'go' ? 'completed' : 'aborted')),
      );
      if (process.env.REINS_TEST_LOG) console.log(`With ${kind}, all ended after ${Date.now() - began} ms.`);
      expect(world.server.requests).toHaveLength(12);
    },
  );
});

describe.runIf(inject('postgresUrl')).concurrent('when open connections go silent', () => {
  test('a mutex is freed that the server holds for an answer which nobody reads', async ({
    expect,
    onTestFinished,
  }) => {
    const { url, proxy } = await behindProxy(onTestFinished);
    const [store, other] = [await open(proxy.url, onTestFinished), await open(url, onTestFinished)];
    const large = "select repeat('x', 1000000) from pg_advisory_lock(2), generate_series(1, 50)";
    const blocker = new pg.Client(url);
    await blocker.connect();
    await blocker.query('select pg_advisory_lock(2)');
    const failed = holding(store, large).catch((error) => error);
    await expect.poll(() => sessions(url, "wait_event = 'advisory'")).toHaveLength(1);
    proxy.silence();
    await blocker.end();

    await holding(other, 'select 1');
    expect(store.database.isTransient(await failed)).toBe(true);
  });

  test("spare connections stand in for a pool that a team's hung queries fill", async ({ expect, onTestFinished }) => {
    const { proxy } = await behindProxy(onTestFinished);
    const pool = teamPool(proxy.url, { max: 2 }).on('connect', (client) => client.query("set my.mark = 'set up'"));
    const store = await open(pool, onTestFinished);
    await fill(pool, 2);
    proxy.silence();
    fill(pool, 2).catch(() => {});
    const { rows } = await sql`select current_setting('my.mark') as mark`.execute(store.db);
    expect(rows).toEqual([{ mark: 'set up' }]);
    const ask = () => sql`select pg_backend_pid() as pid, pg_sleep(0.05)`.execute(store.db);
    const answers = await Promise.all(Array.from({ length: 6 }, ask));
    expect(new Set(answers.map(({ rows }) => rows[0].pid)).size).toBeLessThanOrEqual(2);
  });

  test('the listener listens anew', async ({ expect, onTestFinished }) => {
    const { url, proxy } = await behindProxy(onTestFinished);
    const store = await open(proxy.url, onTestFinished, { pollInterval: '1h' });
    const heard = vi.fn();
    store.changes.watch('stop:run', heard);
    await expect.poll(() => store.changes.live).toBe(true);
    proxy.silence();
    const announce = () => query(url, "notify reins_changes, 'stop:run'").then(() => heard.mock.calls.length);
    await expect.poll(announce, { timeout: 60_000, interval: 500 }).toBeGreaterThan(0);
  });

  test('a call is refused if new connections are silent too', async ({ expect, onTestFinished }) => {
    const { proxy } = await behindProxy(onTestFinished);
    const reins = await connect({ store: proxy.url });
    onTestFinished(() => reins.close());
    proxy.silence({ newOnesToo: true });
    await expect(reins.runs.list()).rejects.toMatchObject({ code: 'store_unavailable' });
    proxy.silence();
    expect((await reins.runs.list()).items).toEqual([]);
  });

  test('a process that closes its store exits', async ({ expect, onTestFinished }) => {
    const { proxy } = await behindProxy(onTestFinished);
    const program = `
      const { Store } = await import(${JSON.stringify(new URL('../../src/store/store.ts', import.meta.url))});
      const store = await Store.open({ store: process.argv[1] }, 'default');
      await Promise.all(['a', 'b', 'c'].map((id) => store.findRun(id)));
      store.changes.watch('stop:run', () => {});
      while (!store.changes.live) await new Promise((done) => setTimeout(done, 20));
      console.log('listening');
      await process.stdin.toArray();
      await store.close();
      console.log('closed');`;
    const running = promisify(execFile)(process.execPath, [
      '--import=tsx',
      '--input-type=module',
      '-e',
      program,
      proxy.url,
    ]);
    onTestFinished(() => void running.child.kill());
    running.child.stdout.once('data', () => {
      proxy.silence();
      running.child.stdin.end();
    });
    expect((await running).stdout).toBe('listening\nclosed\n');
  });
});

describe.runIf(inject('postgresUrl')).concurrent('a slow query is not taken for a silent one', () => {
  test.for(['on', 'off'])(
    'a long wait for a mutex, with track_activities %s',
    async (tracking, { expect, onTestFinished }) => {
      const url = await freshStore('postgres');
      const pool = teamPool(url, { query_timeout: 2000, options: `-c track_activities=${tracking}` });
      onTestFinished(() => pool.end());
      const store = await open(pool, onTestFinished);
      const first = holding(store, `select pg_sleep(${LONG_S})`);
      await expect.poll(() => sessions(url, "wait_event = 'PgSleep'")).toHaveLength(1);
      await expect(Promise.all([first, holding(store, 'select 1')])).resolves.toHaveLength(2);
    },
  );

  test('a long migration, even with no connection left to ask about it', async ({ expect, onTestFinished }) => {
    const url = new URL(await freshStore('postgres'));
    const role = url.pathname.slice(1);
    await query(url.href, `create role ${role} login connection limit 1; alter database ${role} owner to ${role}`);
    const store = await open(Object.assign(url, { username: role }).href, onTestFinished);
    const slow = vi.fn((db) => sql`select pg_sleep(${LONG_S})`.execute(db));
    await migrate(store.database, true, [...migrations, slow]);
    expect(slow).toHaveResolvedTimes(1);
  });
});
