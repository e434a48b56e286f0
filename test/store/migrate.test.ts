import { fork } from 'node:child_process';
import { once } from 'node:events';
import { sql } from 'kysely';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { excludeOlderReleases, migrate } from '../../src/store/migrate.js';
import { migrations } from '../../src/store/migrations.js';
import { Store } from '../../src/store/store.js';
import { compile } from '../support/compile.js';
import { freshStore, storeKinds } from '../support/stores.js';

async function open(store, options = {}, namespace = 'default') {
  const opened = await Store.open({ store, ...options }, namespace);
  onTestFinished(() => opened.close());
  return opened;
}
async function versionsOf({ db }) {
  const rows = await db.selectFrom('migrations').select('version').orderBy('version', 'desc').execute();
  const applied = await db.selectFrom('meta').selectAll().where('name', '=', 'migrations_applied').executeTakeFirst();
  return { oldest: rows[0].version, applied: Number(applied.setting) };
}
const upTo = (count) => Array.from({ length: count }, (_, index) => index + 1);
const addNotes = (db) => db.schema.createTable('notes').addColumn('text', 'text').execute();
const addColumn = (db) => db.schema.alterTable('budgets').addColumn('note', 'text').execute();
const outdated = (message) => ({ code: 'store_outdated', message: expect.stringMatching(message) });

test('processes that start at once on a new store all come up, on the same store', async () => {
  const program = await compile("import './test/fixtures/open-store.ts';");
  const children = upTo(3).map(() => fork(program, { execArgv: [] }));
  onTestFinished(() => {
    for (const child of children) child.kill();
  });
  const answers = () => Promise.all(children.map(async (child) => (await once(child, 'message'))[0]));
  await answers();
  for (const kind of storeKinds.flatMap((kind) => Array(kind === 'sqlite' ? 5 : 2).fill(kind))) {
    const location = await freshStore(kind);
    for (const child of children) child.send(location);
    const opened = await answers();
    const store = await open(location);
    expect(opened).toEqual(children.map(() => ({ id: store.id })));
    expect(await versionsOf(store)).toEqual({ oldest: 1, applied: migrations.length });
  }
});

describe.each(storeKinds)('%s', (kind) => {
  test('a later migration runs once, keeps the data, and leaves the store open to this release', async () => {
    const location = await freshStore(kind);
    const stores = [await open(location), await open(location)];
    const [{ db }] = stores;
    const budgets = () => db.selectFrom('budgets').selectAll().execute();
    await db.insertInto('budgets').values({ tenant: 't', name: 'b', tokens: 1, usd: 2 }).execute();
    await Promise.all(stores.map(({ database }) => migrate(database, true, [...migrations, addColumn])));

    expect(await versionsOf(stores[0])).toEqual({ oldest: 1, applied: migrations.length + 1 });
    expect(await budgets()).toEqual([{ tenant: 't', name: 'b', tokens: 1, usd: 2, note: null }]);
    for (const options of [{}, { migrate: false }]) expect((await open(location, options)).id).toBe(stores[0].id);
    expect((await versionsOf(stores[0])).applied).toBe(migrations.length + 1);
  });

  test('releases of different ages that start at once leave the newest schema', async () => {
    const location = await freshStore(kind);
    const stores = [await open(location), await open(location), await open(location)];
    const releases = [[addNotes, addColumn], [addNotes], [addNotes]].map((later) => [...migrations, ...later]);
    await Promise.all(stores.map(({ database }, index) => migrate(database, true, releases[index])));
    expect(await versionsOf(stores[0])).toEqual({ oldest: 1, applied: migrations.length + 2 });
  });

  test('a feature that older releases would misread shuts them out when it is first used, and says so once', async () => {
    const warn = vi.spyOn(process, 'emitWarning').mockImplementation(() => {});
    onTestFinished(() => warn.mockRestore());
    const location = await freshStore(kind);
    const stores = [await open(location), await open(location)];
    const [{ database, db }] = stores;
    const later = [...migrations, addNotes, addColumn];
    const notes = { name: 'notes', version: migrations.length + 1 };
    await expect(excludeOlderReleases(database, notes)).rejects.toThrow(`needs migration ${notes.version}`);
    await migrate(database, true, later);
    await open(location);

    await Promise.all(stores.map((store) => excludeOlderReleases(store.database, notes)));
    expect(warn.mock.calls).toMatchObject([
      [expect.stringMatching(/now used with notes\. .* can no longer open it/), { code: 'older_releases_excluded' }],
    ]);
    expect(await versionsOf(stores[0])).toEqual({ oldest: notes.version, applied: later.length });
    for (const options of [{}, { migrate: false }]) {
      await expect(open(location, options)).rejects.toMatchObject(
        outdated(/used with notes, .*knows only \d+\. Upgrade Reins/),
      );
    }
    await migrate(database, false, later.slice(0, -1));

    const transaction = vi.spyOn(db, 'transaction');
    await excludeOlderReleases(database, notes);
    expect(transaction).not.toHaveBeenCalled();
  });

  test('an earlier feature does not let older releases back in', async () => {
    const warn = vi.spyOn(process, 'emitWarning').mockImplementation(() => {});
    onTestFinished(() => warn.mockRestore());
    const location = await freshStore(kind);
    const [first, second] = [await open(location), await open(location)];
    const later = [...migrations, addNotes, addColumn];
    await migrate(first.database, true, later);
    await excludeOlderReleases(first.database, { name: 'budget notes', version: later.length });
    await excludeOlderReleases(second.database, { name: 'notes', version: later.length - 1 });
    expect(warn).toHaveBeenCalledTimes(1);
    await expect(migrate(first.database, true, later.slice(0, -1))).rejects.toMatchObject(outdated(/budget notes/));
  });

  test('a migration that fails takes those before it back, and can be run again', async () => {
    const store = await open(await freshStore(kind));
    const { database, db } = store;
    const clash = (tx) => tx.insertInto('meta').values({ name: 'id', setting: 'again' }).execute();
    await expect(migrate(database, true, [...migrations, addNotes, clash])).rejects.toThrow(/unique/i);
    expect(await versionsOf(store)).toEqual({ oldest: 1, applied: migrations.length });
    expect(await database.hasTable(db, 'notes')).toBe(false);
    await migrate(database, true, [...migrations, addNotes]);
    expect(await database.hasTable(db, 'notes')).toBe(true);
  });

  test('with migrate: false, a store that lacks a migration is refused and a current one is used', async () => {
    const location = await freshStore(kind);
    await expect(open(location, { migrate: false })).rejects.toMatchObject(outdated(/version 0 .*reins setup/));
    const { id, database } = await open(location);
    expect((await open(location, { migrate: false })).id).toBe(id);
    await expect(migrate(database, false, [...migrations, addNotes])).rejects.toMatchObject(outdated(/reins setup/));
    expect(await database.hasTable(database.db, 'notes')).toBe(false);
  });

  test('every table of content requires a tenant', async () => {
    const { db } = await open(await freshStore(kind));
    const columns =
      kind === 'sqlite'
        ? sql`select t.name as owner, c.name, c."notnull" as required
              from sqlite_master t, pragma_table_info(t.name) c where t.type = 'table'`
        : sql`select table_name as owner, column_name as name, is_nullable = 'NO' as required
              from information_schema.columns where table_schema = 'reins'`;
    const { rows } = await columns.execute(db);
    const without = new Set(rows.map(({ owner }) => owner));
    for (const { owner, name, required } of rows) if (name === 'tenant' && required) without.delete(owner);
    expect([...without].sort()).toEqual(['chores', 'meta', 'migrations', 'rate_use', 'throttles']);
  });

  test('a store belongs to the first namespace that opens it, even when two do at once', async () => {
    const location = await freshStore(kind);
    const outcomes = await Promise.allSettled(['one', 'two'].map((namespace) => open(location, {}, namespace)));
    expect(outcomes.flatMap(({ reason }) => reason ?? [])).toMatchObject([
      { code: 'store_mismatch', message: expect.stringMatching(/namespace "(one|two)", not "(one|two)"/) },
    ]);
  });
});
