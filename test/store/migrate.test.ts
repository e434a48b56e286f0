import { fork } from 'node:child_process';
import { once } from 'node:events';
import { sql } from 'kysely';
import { describe, expect, onTestFinished, test } from 'vitest';
import { migrate } from '../../src/store/migrate.js';
import { migrations } from '../../src/store/migrations.js';
import { Store } from '../../src/store/store.js';
import { freshStore, storeKinds } from '../support/stores.js';

async function open(store, options = {}, namespace = 'default') {
  const opened = await Store.open({ store, ...options }, namespace);
  onTestFinished(() => opened.close());
  return opened;
}
const versionsOf = async ({ db }) =>
  (await db.selectFrom('migrations').select('version').orderBy('version').execute()).map(({ version }) => version);
const upTo = (count) => Array.from({ length: count }, (_, index) => index + 1);
const addNotes = (db) => db.schema.createTable('notes').addColumn('text', 'text').execute();
const addColumn = (db) => db.schema.alterTable('budgets').addColumn('note', 'text').execute();
const outdated = (message) => ({ code: 'store_outdated', message: expect.stringMatching(message) });

test('processes that start at once on a new store all come up, on the same store', async () => {
  const children = upTo(3).map(() =>
    fork(new URL('../fixtures/open-store.ts', import.meta.url), { execArgv: ['--import', 'tsx'] }),
  );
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
    expect(await versionsOf(store)).toEqual(upTo(migrations.length));
  }
});

describe.each(storeKinds)('%s', (kind) => {
  test('a later migration runs once, keeps the data, and makes older releases refuse the store', async () => {
    const location = await freshStore(kind);
    const stores = [await open(location), await open(location)];
    const [{ db }] = stores;
    const budgets = () => db.selectFrom('budgets').selectAll().execute();
    await db.insertInto('budgets').values({ tenant: 't', name: 'b', tokens: 1, usd: 2 }).execute();
    await Promise.all(stores.map(({ database }) => migrate(database, true, [...migrations, addColumn])));

    expect(await versionsOf(stores[0])).toEqual(upTo(migrations.length + 1));
    expect(await budgets()).toEqual([{ tenant: 't', name: 'b', tokens: 1, usd: 2, note: null }]);
    await expect(open(location)).rejects.toMatchObject(outdated(/knows only \d+\. Upgrade Reins/));
  });

  test('a migration that fails takes those before it back, and can be run again', async () => {
    const store = await open(await freshStore(kind));
    const { database, db } = store;
    const clash = (tx) => tx.insertInto('meta').values({ name: 'id', setting: 'again' }).execute();
    await expect(migrate(database, true, [...migrations, addNotes, clash])).rejects.toThrow(/unique/i);
    expect(await versionsOf(store)).toEqual(upTo(migrations.length));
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
    expect([...without].sort()).toEqual(['meta', 'migrations']);
  });

  test('a store belongs to the first namespace that opens it, even when two do at once', async () => {
    const location = await freshStore(kind);
    const outcomes = await Promise.allSettled(['one', 'two'].map((namespace) => open(location, {}, namespace)));
    expect(outcomes.flatMap(({ reason }) => reason ?? [])).toMatchObject([
      { code: 'store_mismatch', message: expect.stringMatching(/namespace "(one|two)", not "(one|two)"/) },
    ]);
  });
});
