import { chmodSync, mkdtempSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { freePort, LOOPBACK } from '../../src/dev/ports.js';
import { findOnPath, isExecutable } from '../../src/dev/programs.js';
import { startServerProcess } from '../../src/dev/server-process.js';
import { query } from './postgres.js';
import { skipLoudly } from './skip.js';

const DEBIAN = '/usr/sbin/pgbouncer';

/** The program, or undefined after saying what is skipped. */
export function findPgBouncer(env = process.env): string | undefined {
  const found = findOnPath('pgbouncer', env) ?? (isExecutable(DEBIAN) ? DEBIAN : undefined);
  if (!found) skipLoudly('The tests behind PgBouncer', 'It is not installed. On Debian: apt install pgbouncer.', env);
  return found;
}

/** A transaction pooler in front of the database at `url`, with fewer sessions than one worker has connections. */
export async function startPgBouncer(program: string, url: string) {
  const target = new URL(url);
  const port = await freePort();
  // It refuses to run as root, and the user that it becomes has to read this.
  const folder = mkdtempSync('/tmp/reins-pgbouncer-');
  chmodSync(folder, 0o755);
  const settings = [
    '[databases]',
    `* = host=${target.hostname} port=${target.port} user=${target.username}`,
    '[pgbouncer]',
    `listen_addr = ${LOOPBACK}`,
    `listen_port = ${port}`,
    'unix_socket_dir =',
    'auth_type = any',
    `admin_users = ${target.username}`,
    'pool_mode = transaction',
    'default_pool_size = 4',
    process.getuid?.() === 0 ? 'user = nobody' : '',
  ];
  const file = join(folder, 'pgbouncer.ini');
  writeFileSync(file, settings.join('\n'));
  const pooled = Object.assign(new URL(url), { port }).href;
  const server = await startServerProcess({
    name: 'PgBouncer',
    command: program,
    args: [file],
    ports: [port],
    probe: () => query(pooled, 'select 1'),
    signals: { stop: 'SIGTERM', kill: 'SIGKILL' },
    tempFolder: folder,
  });
  return { url: pooled, stop: () => server.stop() };
}
