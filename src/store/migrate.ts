import { type Kysely, sql } from 'kysely';
import { ReinsError } from '../protocol/errors.js';
import type { Database } from './database.js';
import { type Migration, migrations } from './migrations.js';
import type { Tables } from './tables.js';

/**
 * Brings the schema up to date in one transaction, under a lock, so that any number of processes may start at once.
 * With `apply` off it only checks.
 */
export async function migrate(database: Database, apply: boolean, all: Migration[] = migrations): Promise<void> {
  const found = await versionOf(database, database.db, all);
  if (found === all.length) return;
  if (!apply) {
    throw new ReinsError(
      'store_outdated',
      `The store is at schema version ${found} and this release needs ${all.length}. Run \`reins setup\`, or leave out \`migrate: false\`.`,
    );
  }
  await database.db.transaction().execute(async (db) => {
    await database.prepareMigration(db);
    await db.schema
      .createTable('migrations')
      .ifNotExists()
      .addColumn('version', 'integer', (column) => column.primaryKey())
      .execute();
    const current = await versionOf(database, db, all);
    for (const [index, migration] of all.entries()) {
      if (index < current) continue;
      await migration(db);
      await db
        .insertInto('migrations')
        .values({ version: index + 1 })
        .execute();
    }
  });
}

async function versionOf(database: Database, db: Kysely<Tables>, all: Migration[]): Promise<number> {
  if (!(await database.hasTable(db, 'migrations'))) return 0;
  const { version } = await db
    .selectFrom('migrations')
    .select(sql<number>`coalesce(max(version), 0)`.as('version'))
    .executeTakeFirstOrThrow();
  if (version <= all.length) return version;
  throw new ReinsError(
    'store_outdated',
    `The store is at schema version ${version}, and this release of Reins knows only ${all.length}. Upgrade Reins.`,
  );
}
