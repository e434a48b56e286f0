import { randomBytes } from 'node:crypto';
import type { Compilable } from 'kysely';
import { sql } from 'kysely';
import { KEY_ID_LENGTH } from '../codec.js';
import type { Database } from '../database.js';
import type { Feature } from '../migrate.js';
import { excludeOlderReleases } from '../migrate.js';
import { mutexOf } from '../mutexes.js';
import { shaped } from '../shapes.js';
import type { Db } from '../tables.js';
import { newKey } from './cipher.js';
import type { DataKey, DataKeyRow } from './keyring.js';

/**
 * The tenant of a key that encrypts nothing. It marks the store as encrypted, and tells a wrong key from the right one.
 * What wraps it also wraps every new key, because each process has shown at its start that it has that.
 */
export const CHECK = '';
const ENCRYPTION: Feature = { name: 'encryption', version: 2 };

/** Whoever writes with a tenant's key shares this until the commit. Retiring or destroying the key takes it alone. */
export const keysMutex = (tenant: string) => mutexOf('keys', tenant);

function findCurrent(db: Db, tenant: string): Promise<DataKeyRow | undefined> {
  const keys = db.selectFrom('dataKeys').selectAll().where('tenant', '=', tenant);
  return keys.where('retiredAt', 'is', null).executeTakeFirst();
}

/** Throws `key_unavailable` if the store is encrypted and this process could not read it. It writes nothing. */
export async function checkKeys({ db, keyring }: Database): Promise<void> {
  const check = await findCurrent(db, CHECK);
  if (!check) return;
  await keyring.load(check);
  keyring.encrypts = true;
}

/** Puts a tenant's current key on the keyring, and first makes one if it has none. Never call it in a transaction. */
export async function loadCurrentKey(database: Database, tenant: string): Promise<void> {
  const { db, keyring } = database;
  for (;;) {
    const row = await findCurrent(db, tenant);
    if (row) return keyring.makeCurrent(await keyring.load(row));

    if (tenant !== CHECK) await loadCurrentKey(database, CHECK);
    const wrappedBy = (await findCurrent(db, CHECK))?.wrappedBy;
    const id = randomBytes(KEY_ID_LENGTH / 2).toString('hex');
    const made = {
      id,
      tenant,
      createdAt: Date.now(),
      retiredAt: null,
      ...(await keyring.wrap(tenant, newKey(), wrappedBy)),
    };
    await excludeOlderReleases(database, ENCRYPTION);
    await db.transaction().execute(async (tx) => {
      for (const lock of database.lockShared(tx, keysMutex(CHECK))) await tx.executeQuery(lock);
      // A rekey has begun meanwhile, and would not see this key.
      if ((await findCurrent(tx, CHECK))?.wrappedBy !== wrappedBy) return;
      await tx
        .insertInto('dataKeys')
        .values(made)
        .onConflict((conflict) => conflict.doNothing())
        .execute();
    });
  }
}

/** Marks the store as encrypted if this process encrypts, so that from now on none without the key can start. */
export async function markIfEncrypted(database: Database): Promise<void> {
  if (database.keyring.encrypts) await loadCurrentKey(database, CHECK);
}

/**
 * Statements that fail their transaction if the key has been retired or destroyed since this process loaded it. They go
 * with the commit, so the second has to fail by itself: it then tries to insert a key without an id.
 */
export function keyGuard(database: Database, db: Db, { id, tenant }: DataKey): Compilable[] {
  const build = () => {
    const current = db.selectFrom('dataKeys').select('id').where('id', '=', id).where('retiredAt', 'is', null);
    const ifGone = db.selectNoFrom(sql<string>`null`.as('id')).where(({ not, exists }) => not(exists(current)));
    return db.insertInto('dataKeys').columns(['id']).expression(ifGone);
  };
  return [...database.lockShared(db, keysMutex(tenant)), shaped(db, 'key guard', [id], build)];
}
