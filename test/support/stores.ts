import { join } from 'node:path';
import { inject } from 'vitest';
import { createDatabase } from './postgres.js';
import { tempFolder } from './temp.js';

export type StoreKind = 'sqlite' | 'postgres';

const postgresUrl = inject('postgresUrl');

/** The stores that this machine can test, for `describe.each`. */
export const storeKinds: StoreKind[] = postgresUrl ? ['sqlite', 'postgres'] : ['sqlite'];

/** Whether this is the second pass over the end-to-end tests, which `npm run test:slow` makes. */
export const isSecondPass = inject('isSecondPass') === true;

/** For an end-to-end test that is the same on both stores: SQLite in the first pass, and PostgreSQL in the second. */
export const storeKindsOfPass = storeKinds.filter((kind) => (kind === 'postgres') === isSecondPass);

/** The location of a new empty store: a file path or a `postgres://` URL. It is removed when the test run ends. */
export async function freshStore(kind: StoreKind): Promise<string> {
  if (kind === 'sqlite') return join(tempFolder(), 'reins.db');
  if (!postgresUrl) throw new Error('PostgreSQL is skipped on this machine. Take the kinds to test from storeKinds.');
  return createDatabase(postgresUrl);
}
