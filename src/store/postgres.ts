import { type Compilable, CompiledQuery, PostgresDialect, PostgresQueryCompiler, type RawBuilder, sql } from 'kysely';
import type pg from 'pg';
import { messageOf, ReinsError } from '../protocol/errors.js';
import { quote } from '../protocol/text.js';
import { createKysely, type Database } from './database.js';
import type { Keyring } from './encryption/keyring.js';
import { mutexOf } from './mutexes.js';
import type { Outages } from './outage.js';
import { MIGRATING, TAKING_TURNS } from './postgres-connection.js';
import { createDriver, type Several } from './postgres-driver.js';
import { listenOn } from './postgres-listener.js';
import { ConnectionSource } from './postgres-pool.js';
import { SilenceWatch } from './postgres-silence.js';
import { shaped } from './shapes.js';

/** How long a transaction waits for a mutex before it gives its connection to the next that wants to. */
const WAIT_FOR_A_TURN = sql`select set_config('lock_timeout', '500ms', true) ${sql.raw(TAKING_TURNS)}`;

// The server's timeout for an idle transaction does not run once a part of a round trip has arrived.
const END_STALLED_HOLDERS = sql`select pg_terminate_backend(pid) from pg_stat_activity
  where wait_event = 'ClientRead' and starts_with(query, '/* reins ') and state_change < now() - interval '10 s'
    and pid in (select unnest(pg_blocking_pids(pid)) from pg_stat_activity where wait_event = 'advisory')`;

const NOTHING = CompiledQuery.raw('');

const on = (db: Database['db'], query: RawBuilder<unknown>): Compilable => ({ compile: () => query.compile(db) });

async function sendSeveral(db: Database['db'], statements: CompiledQuery[], isDeferred: boolean) {
  const several: Several = { ...NOTHING, statements, isDeferred };
  const { each = [] } = (await db.executeQuery(several)) as { each?: object[][] };
  return each;
}

function addressOf(source: ConnectionSource): pg.Client {
  try {
    return source.newClient();
  } catch (error) {
    const remedy =
      error instanceof Error && 'syscall' in error
        ? 'Check the paths in sslrootcert, sslcert and sslkey.'
        : 'Percent-encode any "#", "/" or "?" in its password.';
    throw new ReinsError('invalid_config', `The store's URL cannot be used (${messageOf(error)}). ${remedy}`);
  }
}

export function openPostgres(
  given: string | pg.Pool,
  schema: string,
  listen: boolean,
  outages: Outages,
  keyring: Keyring,
): Database {
  if (!/^[a-z][a-z0-9_]{0,49}$/.test(schema)) {
    throw new ReinsError(
      'invalid_config',
      `The schema name ${quote(schema)} is not valid. Use up to 50 lower-case letters, digits and underscores.`,
    );
  }
  // Not `instanceof`: a team's pool may come from another copy of pg.
  if (typeof given !== 'string' && !(typeof given?.connect === 'function' && 'totalCount' in given)) {
    throw new ReinsError(
      'invalid_config',
      'The store is neither text nor a pg.Pool. Give a pool, a postgres:// URL or the path of a SQLite file.',
    );
  }
  const source = new ConnectionSource(given);
  const services = { source, silence: new SilenceWatch(source), outages };
  const dialect = Object.assign(new PostgresDialect({ pool: undefined as never }), {
    createDriver: () => createDriver(services),
  });
  const channel = `${schema}_changes`;
  const { host, port, database } = addressOf(source);
  const db = createKysely(dialect, PostgresQueryCompiler, keyring, schema);

  const notify = (topics: string[]) => sql`select pg_notify(${channel}, topic) from unnest(${topics}::text[]) as topic`;
  return {
    kind: 'postgres',
    location: `postgres://${host}:${port}/${database} (schema ${schema})`,
    db,
    keyring,
    async hasTable(db, name) {
      const found = sql`select 1 from pg_catalog.pg_tables where schemaname = ${schema} and tablename = ${name}`;
      return (await found.execute(db)).rows.length > 0;
    },
    async prepareMigration(db) {
      await sql`select pg_advisory_xact_lock(${mutexOf('migrations', schema)}) ${sql.raw(MIGRATING)}`.execute(db);
      // `if not exists` would need the right to create schemas even where an administrator has made this one.
      const { rows } = await sql`select 1 from pg_catalog.pg_namespace where nspname = ${schema}`.execute(db);
      if (rows.length === 0) await sql`create schema ${sql.raw(`"${schema}"`)}`.execute(db);
    },
    async leaveRoomForUpdates(db, table) {
      // A quarter of a page holds the largest row. An update within its page touches no index, and logs only what changed.
      await sql`alter table ${sql.raw(`"${schema}"."${table}"`)} set (fillfactor = 75)`.execute(db);
    },
    mostWaiting: Math.max(Math.floor(source.size / 4), 1),
    send: (db, queries) => sendSeveral(db, queries, false),
    defer: async (db, queries) => void (await sendSeveral(db, queries, true)),
    lock(db, mutex, waits) {
      const wanted = typeof mutex === 'number' ? sql`(select ${mutex}::bigint as mutex)` : mutex;
      if (!waits)
        return [on(db, sql`select mutex, pg_try_advisory_xact_lock(mutex) as is_held from ${wanted} as wanted`)];
      return [
        on(db, WAIT_FOR_A_TURN),
        on(db, sql`select mutex, pg_advisory_xact_lock(mutex) from ${wanted} as wanted`),
      ];
    },
    lockShared: (db, mutex) => [
      shaped(db, 'lock shared', [mutex], () => on(db, sql`select pg_advisory_xact_lock_shared(${mutex}::bigint)`)),
    ],
    share(db, mutex, waits) {
      if (waits) return [on(db, WAIT_FOR_A_TURN), ...this.lockShared(db, mutex)];
      const build = () => on(db, sql`select pg_try_advisory_xact_lock_shared(${mutex}::bigint) as is_held`);
      return [shaped(db, 'share', [mutex], build)];
    },
    endStalledHolders: async () => void (await END_STALLED_HOLDERS.execute(db)),
    lockFree: (db, mutexes) => ({
      queries: [
        on(db, sql`select mutex from unnest(${mutexes}::bigint[]) as mutex where pg_try_advisory_xact_lock(mutex)`),
      ],
      read: (rows: { mutex: number }[]) => new Set(rows.map(({ mutex }) => mutex)),
    }),
    announce: (db, topics) =>
      topics.length > 0 ? [shaped(db, 'notify', [channel, topics], () => on(db, notify(topics)))] : [],
    isDuplicateRun: (error) => (error as pg.DatabaseError)?.constraint === 'runs_key',
    isKeyGone: (error) =>
      (error as pg.DatabaseError)?.table === 'data_keys' && (error as pg.DatabaseError).column === 'id',
    // That is for vacuuming, and for the team's retention of WAL and backups.
    dropOldPages: async () => {},
    listen(onTopic, onGap) {
      if (!listen) return { live: false, close: async () => {} };
      return listenOn(source, channel, {
        announce: async (topic) => void (await notify([topic]).execute(db)),
        onTopic,
        onGap,
      });
    },
    isTransient: (error) => outages.includes(error),
  };
}
