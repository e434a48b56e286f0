import { execFile, execFileSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { existsSync, readdirSync, realpathSync } from 'node:fs';
import { chown, mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { promisify } from 'node:util';
import pg from 'pg';
import { installFromConda } from '../../src/dev/conda.js';
import { freePort, LOOPBACK } from '../../src/dev/ports.js';
import { findOnPath, installOnce, isExecutable } from '../../src/dev/programs.js';
import { type ServerControl, startServerProcess } from '../../src/dev/server-process.js';
import { cacheFolder } from '../../src/worker/cache-folder.js';
import { skipLoudly } from './skip.js';

export interface Postgres extends ServerControl {
  url: string;
}

const DEBIAN = '/usr/lib/postgresql';
const isRoot = process.getuid?.() === 0;
const hasServer = (folder: string) => ['initdb', 'postgres'].every((name) => isExecutable(join(folder, name)));

/** The folder with `initdb` and `postgres`, or undefined after saying what is skipped. */
export async function findPostgres(env = process.env, debian = DEBIAN): Promise<string | undefined> {
  if (env.POSTGRES_BIN) {
    if (hasServer(env.POSTGRES_BIN)) return resolve(env.POSTGRES_BIN);
    throw new Error(`POSTGRES_BIN is "${env.POSTGRES_BIN}", which is not a folder with initdb and postgres in it.`);
  }
  const onPath = findOnPath('initdb', env);
  const versions = existsSync(debian) ? readdirSync(debian).sort((a, b) => Number(b) - Number(a)) : [];
  // The unprivileged user that runs the server for root cannot read root's home.
  const target = join(isRoot && !env.REINS_CACHE_DIR ? '/var/cache/agent-reins' : cacheFolder(env), 'postgresql');
  const cached = join(target, 'bin');
  const found = [
    ...(onPath ? [dirname(realpathSync(onPath))] : []),
    ...versions.map((version) => join(debian, version, 'bin')),
    cached,
  ].find(hasServer);
  if (found) return found;

  try {
    await installOnce(target, 'bin/postgres', (folder) => installFromConda('postgresql', folder, env));
    return cached;
  } catch (error) {
    const why = `It is not installed, and conda-forge did not supply it (${(error as Error).message}).`;
    skipLoudly('The tests on PostgreSQL', `${why} Install it, or set POSTGRES_BIN to its bin folder.`, env);
    return undefined;
  }
}

/**
 * Starts a throwaway PostgreSQL on a free loopback port. Its data survives `kill()` and `restart()`. With `fsync`, it
 * writes to disk as a production server does. With `replicaOf`, a URL, it is a streaming replica of that server.
 */
export async function startPostgres(bin?: string, { fsync = false, replicaOf = '' } = {}): Promise<Postgres> {
  bin ??= await findPostgres();
  if (!bin) throw new Error("PostgreSQL is not available. Skip this test unless inject('postgresUrl') is set.");
  const port = await freePort();
  const url = `postgres://postgres@${LOOPBACK}:${port}/postgres`;
  // Root's own temp folder may be closed to other users.
  const data = await mkdtemp(join(isRoot ? '/tmp' : tmpdir(), 'reins-postgres-'));
  const user = isRoot ? nobody() : undefined;
  const spawn = { ...user, cwd: data, env: { PATH: process.env.PATH, LC_ALL: 'C' } };
  try {
    if (user) await chown(data, user.uid, user.gid);
    const [program, ...args] = replicaOf
      ? ['pg_basebackup', `--dbname=${replicaOf}`, '--write-recovery-conf', '--checkpoint=fast']
      : ['initdb', '--username=postgres', '--auth=trust', '--encoding=UTF8', '--locale=C'];
    await promisify(execFile)(join(bin, program), ['-D', data, '--no-sync', ...args], spawn);
  } catch (error) {
    await rm(data, { recursive: true, force: true });
    throw error;
  }

  const settings = [
    `listen_addresses=${LOOPBACK}`,
    `port=${port}`,
    'unix_socket_directories=',
    'max_connections=300',
    ...(fsync ? [] : ['fsync=off', 'full_page_writes=off']),
  ];
  const control = await startServerProcess({
    name: 'PostgreSQL',
    command: join(bin, 'postgres'),
    args: ['-D', data, ...settings.flatMap((setting) => ['-c', setting])],
    spawn,
    ports: [port],
    probe: () => query(url, 'select 1'),
    // SIGQUIT is PostgreSQL's own crash: unlike SIGKILL it takes the backends along, and recovery follows all the same.
    signals: { stop: 'SIGINT', kill: 'SIGQUIT' },
    tempFolder: data,
    log: console.error,
  });
  return { ...control, url };
}

/** Creates an empty database on the server at `url`, and returns its URL. */
export async function createDatabase(url: string): Promise<string> {
  const name = `test_${randomUUID().replaceAll('-', '')}`;
  await query(url, `create database ${name}`);
  return Object.assign(new URL(url), { pathname: `/${name}` }).href;
}

/** Dumps the database at `url`, restores the dump into a new one on the same server, and returns that one's URL. */
export async function dumpAndRestore(url: string, dumpFile: string): Promise<string> {
  const bin = (await findPostgres()) as string;
  await promisify(execFile)(join(bin, 'pg_dump'), ['--format=custom', '--no-sync', `--file=${dumpFile}`, url]);
  const copy = await createDatabase(url);
  await promisify(execFile)(join(bin, 'pg_restore'), ['--single-transaction', `--dbname=${copy}`, dumpFile]);
  return copy;
}

/** Runs one statement on a connection of its own, and returns the rows. */
export async function query(url: string, sql: string, values?: unknown[]) {
  const client = new pg.Client({ connectionString: url, connectionTimeoutMillis: 30_000 });
  client.on('error', () => {});
  try {
    await client.connect();
    return (await client.query(sql, values)).rows;
  } finally {
    await client.end();
  }
}

function nobody() {
  const id = (flag: string) => Number(execFileSync('id', [flag, 'nobody'], { encoding: 'utf8' }));
  return { uid: id('-u'), gid: id('-g') };
}
