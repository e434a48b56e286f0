import {
  CompiledQuery,
  type DatabaseConnection,
  PostgresDialect,
  type PostgresDialectConfig,
  PostgresDriver,
  type PostgresPoolClient,
  PostgresQueryCompiler,
  sql,
} from 'kysely';
import type pg from 'pg';
import { messageOf, ReinsError } from '../protocol/errors.js';
import { quote } from '../protocol/text.js';
import { createKysely, type Database } from './database.js';
import { mutexOf } from './mutexes.js';
import type { Outages } from './outage.js';
import { Connection, MIGRATING } from './postgres-connection.js';
import { listenOn } from './postgres-listener.js';
import { ConnectionSource } from './postgres-pool.js';
import { SilenceWatch } from './postgres-silence.js';

// A frozen process must not keep a run's mutex from the worker that takes over. No transaction is idle for this long.
// A team's own timeouts are for its queries, and must not end a wait for a mutex with a tool's result in hand.
const BEGIN = `begin isolation level read committed; set local idle_in_transaction_session_timeout = '5s';
  set local lock_timeout = 0; set local statement_timeout = 0`;

class MutexDriver extends PostgresDriver {
  override async beginTransaction(connection: DatabaseConnection): Promise<void> {
    await connection.executeQuery(CompiledQuery.raw(BEGIN));
  }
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

export function openPostgres(given: string | pg.Pool, schema: string, listen: boolean, outages: Outages): Database {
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
  const config: PostgresDialectConfig = {
    pool: { connect: async () => new Connection(services) as unknown as PostgresPoolClient, end: () => source.close() },
  };
  const dialect = Object.assign(new PostgresDialect(config), { createDriver: () => new MutexDriver(config) });
  const channel = `${schema}_changes`;
  const { host, port, database } = addressOf(source);
  const db = createKysely(dialect, PostgresQueryCompiler).withSchema(schema);

  const announce = async (db: Database['db'], topics: string[]) => {
    await sql`select pg_notify(${channel}, topic) from unnest(${topics}::text[]) as topic`.execute(db);
  };
  return {
    kind: 'postgres',
    location: `postgres://${host}:${port}/${database} (schema ${schema})`,
    db,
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
    async lock(db, mutex) {
      await sql`select pg_advisory_xact_lock(${mutex})`.execute(db);
    },
    async lockRun(db, id) {
      await db.selectFrom('runs').select(sql`pg_advisory_xact_lock(mutex)`.as('locked')).where('id', '=', id).execute();
    },
    announce,
    listen(onTopic, onGap) {
      if (!listen) return { live: false, close: async () => {} };
      return listenOn(source, channel, { announce: (topic) => announce(db, [topic]), onTopic, onGap });
    },
    isTransient: (error) => outages.includes(error),
  };
}
