import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import pg from 'pg';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { Store } from '../../src/store/store.js';
import { query } from '../support/postgres.js';
import { freshStore, storeKinds } from '../support/stores.js';
import { tempFolder } from '../support/temp.js';

async function expectRefusal(options, code, message) {
  const error = await Store.open(options, 'default').then(
    (store) => store.close(),
    (thrown) => thrown,
  );
  expect(error).toMatchObject({ name: 'ReinsError', code, message: expect.stringContaining(message) });
  expect(error.message).not.toContain('hunter2');
}

test.each([
  'mysql://me:hunter2@db.invalid/app',
  ':memory:',
  ' postgres://me:hunter2@db.invalid/app',
  '"postgres://me:hunter2@db.invalid/app"',
  'postgres:/me:hunter2@db.invalid/app',
  'jdbc:postgresql://db.invalid/app?password=hunter2',
  'host=db.invalid password=hunter2',
  'file:reins.db',
])('the store %s is refused, and no file is made of it', async (store) => {
  const folder = tempFolder();
  const cwd = vi.spyOn(process, 'cwd').mockReturnValue(folder);
  onTestFinished(() => cwd.mockRestore());
  await expectRefusal({ store }, 'invalid_config', 'postgres://');
  expect(readdirSync(folder)).toEqual([]);
});

test.each([
  ['a number', 7],
  ['null', null],
  ['connection settings', { host: 'db.invalid', password: 'hunter2' }],
  ['a single client', new pg.Client({ host: 'db.invalid' })],
])('%s is refused as a store', (_what, store) => expectRefusal({ store }, 'invalid_config', 'pg.Pool'));

test('a URL that cannot be read is refused without its password', () =>
  expectRefusal({ store: 'postgres://me:hunter2#@db.invalid/app' }, 'invalid_config', 'Percent-encode'));

test('a path that cannot be a SQLite store is named in the error', async () => {
  const folder = tempFolder();
  const notes = join(folder, 'notes.txt');
  writeFileSync(notes, 'These are notes, and no database. '.repeat(10));
  await expectRefusal({ store: folder }, 'setup_failed', `${folder} cannot be opened: It is a folder`);
  await expectRefusal({ store: notes }, 'setup_failed', `${notes} cannot be opened: file is not a database`);
  await expectRefusal({ store: join(notes, 'reins.db') }, 'setup_failed', join(notes, 'reins.db'));
});

describe.runIf(storeKinds.includes('postgres'))('PostgreSQL', () => {
  test('a missing database is named without the password, and a bad schema name is refused', async () => {
    const url = Object.assign(new URL(await freshStore('postgres')), { pathname: '/missing' });
    url.password ||= 'hunter2';
    await expectRefusal({ store: url.href }, 'setup_failed', '/missing (schema reins) cannot be opened');
    await expectRefusal({ store: url.href, schema: 'a"b' }, 'invalid_config', 'schema name');
  });

  test("schemas are separate stores, and a team's pool stays open", async () => {
    const pool = new pg.Pool({ connectionString: await freshStore('postgres') });
    onTestFinished(() => pool.end());
    const stores = await Promise.all(['one', 'two'].map((schema) => Store.open({ store: pool, schema }, schema)));
    await Promise.all(stores.map((store) => store.close()));
    expect(stores[0].id).not.toBe(stores[1].id);
    expect((await pool.query('select count(*) from two.runs')).rows).toEqual([{ count: '0' }]);
  });

  test('the option schema comes before REINS_SCHEMA, and that before "reins"', async () => {
    onTestFinished(() => void vi.unstubAllEnvs());
    const store = await freshStore('postgres');
    const locationWith = async (options) => {
      const opened = await Store.open({ store, ...options }, 'default');
      return opened.close().then(() => opened.database.location);
    };
    expect(await locationWith({})).toContain('(schema reins)');
    vi.stubEnv('REINS_SCHEMA', 'variable');
    expect(await locationWith({})).toContain('(schema variable)');
    expect(await locationWith({ schema: 'reins' })).toContain('(schema reins)');
  });

  test("no setting of a team's connection is changed", async () => {
    const pool = new pg.Pool({ connectionString: await freshStore('postgres'), max: 1, lock_timeout: 7000 });
    onTestFinished(() => pool.end());
    const settings = async () => (await pool.query('select pg_backend_pid(), name, setting from pg_settings')).rows;
    const before = await settings();
    const store = await Store.open({ store: pool }, 'default');
    await store.withThread('default', 'thread', () => {});
    await store.close();
    expect(await settings()).toEqual(before);
  });

  test('a URL gets ten connections and one for LISTEN, or with listen: false polls every 20 ms', async () => {
    const url = await freshStore('postgres');
    const timers = vi.spyOn(globalThis, 'setInterval');
    onTestFinished(() => timers.mockRestore());
    const connectionsWith = async (name, options) => {
      const store = await Store.open({ store: `${url}?application_name=${name}`, ...options }, 'default');
      onTestFinished(() => store.close());
      store.changes.watch('stop:run', () => {});
      await Promise.all(Array.from({ length: 30 }, () => store.findRun('run')));
      await expect.poll(() => store.changes.live).toBe(options.listen ?? true);
      const sessions = 'select 1 from pg_stat_activity where datname = current_database() and application_name = $1';
      return () => query(url, sessions, [name]);
    };
    await expect.poll(await connectionsWith('polling', { listen: false })).toHaveLength(10);
    expect(timers).toHaveBeenCalledWith(expect.any(Function), 20);
    await expect.poll(await connectionsWith('listening', {})).toHaveLength(11);
  });
});
