import { type Kysely, sql } from 'kysely';
import { ReinsError } from '../protocol/errors.js';
import type { RunRequest } from '../protocol/request.js';
import type { Database } from './database.js';
import { type Migration, migrations } from './migrations.js';

// A release's version is the number of migrations that it has. A store keeps two such numbers: how many migrations it
// has had, in `meta`, and the oldest version that can use it, as the highest number in `migrations`. The second lives
// there because the first release reads only that table, and refuses a store with a number above its own.

type Records = Kysely<{ migrations: { version: number }; meta: { name: string; setting: string } }>;
const recordsOf = (db: Database['db']) => db as unknown as Records;

const APPLIED = 'migrations_applied';
const reasonKey = (version: number) => `needs_version_${version}`;

/**
 * Brings the schema up to date in one transaction, under a lock, so that any number of processes may start at once.
 * With `apply` off it only checks. A schema that a later release has added to is used as it is.
 */
export async function migrate(database: Database, apply: boolean, all: Migration[] = migrations): Promise<void> {
  const found = await checkVersion(database, database.db, all.length);
  if (found >= all.length) return;
  if (!apply) {
    throw new ReinsError(
      'store_outdated',
      `The store is at schema version ${found} and this release needs ${all.length}. Run \`reins setup\`, or leave out \`migrate: false\`.`,
    );
  }
  await database.db.transaction().execute(async (db) => {
    await database.prepareMigration(db);
    const applied = await checkVersion(database, db, all.length);
    if (applied >= all.length) return;
    if (applied === 0) {
      await db.schema
        .createTable('migrations')
        .ifNotExists()
        .addColumn('version', 'integer', (column) => column.primaryKey())
        .execute();
      await recordsOf(db).insertInto('migrations').values({ version: 1 }).execute();
    }
    for (const migration of all.slice(applied)) await migration(db, database);
    await setMeta(recordsOf(db), APPLIED, String(all.length));
  });
}

/** Returns how many migrations the store has had. Throws if a release of version `own` may not use it. */
async function checkVersion(database: Database, db: Database['db'], own: number): Promise<number> {
  const oldest = (await database.hasTable(db, 'migrations')) ? await oldestVersion(recordsOf(db)) : 0;
  if (oldest === 0) return 0;
  const rows = await recordsOf(db).selectFrom('meta').selectAll().execute();
  const meta = new Map(rows.map(({ name, setting }) => [name, setting]));
  // The first release keeps no count.
  if (oldest <= own) return Number(meta.get(APPLIED) ?? 1);
  const feature = meta.get(reasonKey(oldest)) ?? 'a later feature';
  throw new ReinsError(
    'store_outdated',
    `The store has been used with ${feature}, which needs schema version ${oldest}, and this release of Reins knows only ${own}. Upgrade Reins.`,
  );
}

/** Something that releases before `version` would misread. `version` is the number of the migration that came with it. */
export interface Feature {
  /** Fits the sentence "The store has been used with …". */
  name: string;
  version: number;
}

export const LIMITS: Feature = { name: 'limits or delayed starts', version: 2 };
export const WAITS: Feature = { name: 'questions, sleep or background tasks', version: 2 };

export const RECOVERY: Feature = { name: 'pauses, retries or whenClosed', version: 2 };

export const BRANCHES: Feature = { name: 'edits of a chat, or navigation to its start', version: 2 };

const knownOldest = new WeakMap<Database, number>();

/**
 * Keeps releases that would misread a feature from opening the store, and warns of that once. Await it before each
 * transaction that writes the feature's data, never inside one. After the first time it costs no query.
 */
export async function excludeOlderReleases(database: Database, { name, version }: Feature): Promise<void> {
  if ((knownOldest.get(database) ?? 0) >= version) return;
  const before = await database.db.transaction().execute(async (db) => {
    await database.prepareMigration(db);
    const records = recordsOf(db);
    const oldest = await oldestVersion(records);
    if (oldest >= version) return oldest;
    // A number above the schema's would lock out the release that wrote it.
    const applied = await checkVersion(database, db, version);
    if (applied < version) throw new Error(`Using ${name} needs migration ${version}, and the store has ${applied}.`);
    await records.insertInto('migrations').values({ version }).execute();
    await setMeta(records, reasonKey(version), name);
    return oldest;
  });
  knownOldest.set(database, Math.max(before, version));
  if (before >= version) return;
  process.emitWarning(
    `The store at ${database.location} is now used with ${name}. Releases of Reins before schema version ${version} would misread it, and can no longer open it. Stop any that are still running.`,
    { type: 'ReinsWarning', code: 'older_releases_excluded' },
  );
}

/** For the options of a start that older releases would ignore. */
export async function excludeReleasesThatMisread(database: Database, request: Partial<RunRequest>): Promise<void> {
  if (request.startAt !== undefined) await excludeOlderReleases(database, LIMITS);
  if (request.whenClosed === 'continue') await excludeOlderReleases(database, RECOVERY);
}

async function oldestVersion(db: Records): Promise<number> {
  const highest = db.selectFrom('migrations').select(sql<number>`coalesce(max(version), 0)`.as('version'));
  return (await highest.executeTakeFirstOrThrow()).version;
}

async function setMeta(db: Records, name: string, setting: string): Promise<void> {
  await db
    .insertInto('meta')
    .values({ name, setting })
    .onConflict((conflict) => conflict.column('name').doUpdateSet({ setting }))
    .execute();
}
