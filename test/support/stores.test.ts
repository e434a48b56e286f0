import { existsSync } from 'node:fs';
import { dirname } from 'node:path';
import { expect, test } from 'vitest';
import { query } from './postgres.js';
import { freshStore, storeKinds } from './stores.js';

test('each SQLite store is a new file in a folder that exists', async () => {
  const [first, second] = await Promise.all([freshStore('sqlite'), freshStore('sqlite')]);
  expect(first).not.toBe(second);
  expect([existsSync(dirname(first)), existsSync(first)]).toEqual([true, false]);
});

test.runIf(storeKinds.includes('postgres'))('PostgreSQL stores made at once do not share tables', async () => {
  const [first, second] = await Promise.all([freshStore('postgres'), freshStore('postgres')]);
  await query(first, 'create table only_here (id int)');
  await expect(query(second, 'select * from only_here')).rejects.toThrow('does not exist');
});
