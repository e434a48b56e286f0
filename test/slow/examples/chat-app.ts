import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync } from 'node:fs';
import { expect, vi } from 'vitest';
import { freePort } from '../../../src/dev/ports.js';
import { afterFile } from '../../support/after-file.js';
import { commandsIn, npmInstall } from '../../support/install-app.js';
import { pack } from '../../support/pack.js';
import { tempFolder } from '../../support/temp.js';

const QUIET = { NEXT_TELEMETRY_DISABLED: '1', NODE_ENV: 'production' };

/** Copies the example out of the checkout, installs the packed library in it, and builds it. Returns its folder. */
export async function buildChatApp() {
  const folder = tempFolder();
  const run = commandsIn(folder, { ...QUIET, npm_config_include: 'dev' });
  cpSync('examples/chat', folder, { recursive: true, filter: (path) => !/node_modules|\.next|\.reins/.test(path) });
  await npmInstall(run, await pack());
  await run('npm', 'run', 'build');
  return folder;
}

/** Starts one of the app's programs, which is stopped after the file. Returns a function for what it has printed. */
export function startIn(folder, variables, program, ...args) {
  const child = spawn(`node_modules/.bin/${program}`, args, {
    cwd: folder,
    env: { ...process.env, ...QUIET, ...variables },
  });
  let output = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => (output += chunk));
  const closed = once(child, 'close');
  // Next.js waits for its open streams when it is asked to stop.
  afterFile(() => child.kill(program === 'next' ? 'SIGKILL' : 'SIGTERM') && closed);
  return () => output;
}

/** Returns the port of `next start`. */
export async function startNext(folder, variables) {
  const port = await freePort();
  const output = startIn(folder, variables, 'next', 'start', '--hostname', '127.0.0.1', '--port', `${port}`);
  await vi.waitFor(() => expect(output()).toContain('Ready'), { timeout: 120_000 });
  return port;
}
