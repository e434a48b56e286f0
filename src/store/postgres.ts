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
import pg from 'pg';
import { messageOf, ReinsError } from '../protocol/errors.js';
import { quote } from '../protocol/text.js';
import { createKysely, type Database } from './database.js';
import { mutexOf } from './mutexes.js';
import { listenOn } from './postgres-listener.js';

// A frozen process must not keep a run's mutex from the worker that takes over. No transaction waits on anything else.
// A team's own timeouts are for its queries, and must not end a wait for a mutex with a tool's result in hand.
const BEGIN = `begin isolation level read committed; set local idle_in_transaction_session_timeout = '5s';
  set local lock_timeout = 0; set local statement_timeout = 0`;

class MutexDriver extends PostgresDriver {
  override async beginTransaction(connection: DatabaseConnection): Promise<void> {
    await connection.executeQuery(CompiledQuery.raw(BEGIN));
  }
}

// Set for each query, because the pool may be a team's own, whose parsers are not ours to change.
const types: pg.CustomTypesConfig = {
  getTypeParser: ((oid: number) =>
    oid === pg.types.builtins.INT8 ? Number : pg.types.getTypeParser(oid)) as typeof pg.types.getTypeParser,
};

const ignore = () => {};

async function checkOut(pool: pg.Pool): Promise<PostgresPoolClient> {
  const client = await pool.connect();
  // A connection that breaks between two queries emits an error, and the next query reports it.
  client.on('error', ignore);
  let broken = false;
  const query = async (text: string, values: unknown[]) => {
    try {
      return await client.query({ text, values, types });
    } catch (error) {
      broken ||= isTransient(error);
      throw error;
    }
  };
  return {
    query: query as unknown as PostgresPoolClient['query'],
    release() {
      client.release(broken);
      if (!broken) client.off('error', ignore);
    },
  };
}

function isTransient(error: unknown): boolean {
  if (!(error instanceof Error) || error instanceof ReinsError) return false;
  // Connection faults, rollbacks, lack of resources, shutdown, an idle transaction ended, and a standby after failover.
  const code = 'code' in error ? String(error.code) : '';
  if (/^(08|40|53|57P0|25P03|25006|E(CONN|PIPE|TIMEDOUT|HOSTUNREACH|NETUNREACH|NOTFOUND|AI_AGAIN))/.test(code))
    return true;
  return /^(Connection terminated|Query read timeout|timeout exceeded when trying to connect)|is not queryable/.test(
    error.message,
  );
}

function addressOf(pool: pg.Pool): pg.Client {
  try {
    return new pg.Client(pool.options);
  } catch (error) {
    const remedy = 'Percent-encode any "#", "/" or "?" in its password.';
    throw new ReinsError('invalid_config', `The store's URL cannot be used (${messageOf(error)}). ${remedy}`);
  }
}

export function openPostgres(source: string | pg.Pool, schema: string, listen: boolean): Database {
  if (!/^[a-z][a-z0-9_]{0,49}$/.test(schema)) {
    throw new ReinsError(
      'invalid_config',
      `The schema name ${quote(schema)} is not valid. Use up to 50 lower-case letters, digits and underscores.`,
    );
  }
  const owned = typeof source === 'string';
  // Not `instanceof`: a team's pool may come from another copy of pg.
  if (!owned && !(typeof source?.connect === 'function' && 'totalCount' in source)) {
    throw new ReinsError(
      'invalid_config',
      'The store is neither text nor a pg.Pool. Give a pool, a postgres:// URL or the path of a SQLite file.',
    );
  }
  const pool = owned
    ? new pg.Pool({ connectionString: source, connectionTimeoutMillis: 10_000, keepAlive: true }).on('error', ignore)
    : source;
  const config: PostgresDialectConfig = {
    pool: { connect: () => checkOut(pool), end: async () => (owned ? pool.end() : undefined) },
  };
  const dialect = Object.assign(new PostgresDialect(config), { createDriver: () => new MutexDriver(config) });
  const channel = `${schema}_changes`;
  const { host, port, database } = addressOf(pool);

  const lock: Database['lock'] = async (db, mutex) => {
    await sql`select pg_advisory_xact_lock(${mutex})`.execute(db);
  };
  return {
    kind: 'postgres',
    location: `postgres://${host}:${port}/${database} (schema ${schema})`,
    db: createKysely(dialect, PostgresQueryCompiler).withSchema(schema),
    async hasTable(db, name) {
      const found = sql`select 1 from pg_catalog.pg_tables where schemaname = ${schema} and tablename = ${name}`;
      return (await found.execute(db)).rows.length > 0;
    },
    async prepareMigration(db) {
      await lock(db, mutexOf('migrations', schema));
      // `if not exists` would need the right to create schemas even where an administrator has made this one.
      const { rows } = await sql`select 1 from pg_catalog.pg_namespace where nspname = ${schema}`.execute(db);
      if (rows.length === 0) await sql`create schema ${sql.raw(`"${schema}"`)}`.execute(db);
    },
    lock,
    async lockRun(db, id) {
      await db.selectFrom('runs').select(sql`pg_advisory_xact_lock(mutex)`.as('locked')).where('id', '=', id).execute();
    },
    async announce(db, topics) {
      await sql`select pg_notify(${channel}, topic) from unnest(${topics}::text[]) as topic`.execute(db);
    },
    listen: (onTopic, onGap) =>
      listen ? listenOn(pool, channel, onTopic, onGap) : { live: false, close: async () => {} },
    isTransient,
  };
}
