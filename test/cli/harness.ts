import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { PassThrough } from 'node:stream';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { expect, inject, onTestFinished } from 'vitest';
import { runCli } from '../../src/cli/program.js';
import { tempFolder } from '../support/temp.js';

export const inProject = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

const TSX = pathToFileURL(createRequire(import.meta.url).resolve('tsx')).href;
/** The command line that starts `reins` from its source. */
export const REINS = [process.execPath, '--import', TSX, inProject('src/cli/main.ts')];

export const flagsOf = ({ options }) => [
  `--address=${options.address}`,
  `--store=${options.store}`,
  `--task-queue=${options.taskQueue}`,
];

export function fileWith(content, name = 'file') {
  const path = join(tempFolder(), name);
  writeFileSync(path, content);
  return path;
}

function capture(stdout, stderr) {
  const seen = {
    stdout: '',
    stderr: '',
    /** Both, in order. */
    screen: '',
    shows: (text) => expect.poll(() => seen.screen).toContain(text),
  };
  for (const [name, stream] of Object.entries({ stdout, stderr })) {
    stream.setEncoding('utf8').on('data', (text) => {
      seen[name] += text;
      seen.screen += text;
    });
  }
  return seen;
}

/** Starts a command in this process. With `terminal`, its streams claim to be one, all but the one that is `piped`. */
export function startCli(args, { stdin = '', terminal = false, piped = '' } = {}) {
  const stream = () => Object.assign(new PassThrough(), { isTTY: terminal });
  const handlers = new Set();
  const onSignal = (_signals, handle) => {
    handlers.add(handle);
    return () => handlers.delete(handle);
  };
  const io = { stdin: stream(), stdout: stream(), stderr: stream(), onSignal };
  if (piped) io[piped].isTTY = false;
  if (!terminal) io.stdin.end(stdin);
  const seen = capture(io.stdout, io.stderr);
  const done = runCli(args, io).then((code) => ({
    ...seen,
    code,
    get json() {
      return JSON.parse(seen.stdout);
    },
  }));
  const signal = () => {
    for (const handle of handlers) handle();
  };
  return Object.assign(seen, { io, done, signal, type: (keys) => io.stdin.write(keys) });
}

export const cli = (args, options) => startCli(args, options).done;

/** Starts a real process that leads its own group, with none of this machine's providers. It is killed after the test. */
export function startProcess([command, ...args], { cwd = tempFolder(), env = {} } = {}) {
  const inherited = Object.entries(process.env).filter(
    ([name]) => name === 'REINS_CACHE_DIR' || !/^(OPENAI|ANTHROPIC|TEMPORAL|REINS)_/.test(name),
  );
  const child = spawn(command, args, {
    cwd,
    detached: true,
    env: { ...Object.fromEntries(inherited), TEMPORAL_CLI: inject('temporalCli'), NO_COLOR: '1', ...env },
  });
  const seen = capture(child.stdout, child.stderr);
  const exited = once(child, 'close').then(([code, signal]) => code ?? signal);
  onTestFinished(async () => {
    if (child.exitCode === null && child.signalCode === null) process.kill(-child.pid, 'SIGKILL');
    await exited;
  });
  /** To the whole group, as a terminal does. */
  const ctrlC = () => process.kill(-child.pid, 'SIGINT');
  return Object.assign(seen, { child, cwd, exited, ctrlC });
}
