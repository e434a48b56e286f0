import { execFile, fork } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { onTestFinished } from 'vitest';
import { tempFolder } from '../../support/temp.js';
import { createProgram } from './program.mjs';

export const FIRST_RELEASE = '2fbc0d81205acc017470c6660526cbf31af6d986';

/** Builds a commit of this repository with the dependencies that it had, and returns its folder. */
export async function buildRelease(commit) {
  const folder = tempFolder();
  // npm's own variables would tie a nested npm to this checkout.
  const env = Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !/^npm_(package|config_local|lifecycle)/.test(name)),
  );
  const run = (cwd, program, ...args) => promisify(execFile)(program, args, { cwd, env });
  const archive = join(folder, 'source.tar');
  await run('.', 'git', 'archive', '--output', archive, commit).catch((cause) => {
    throw new Error(`Commit ${commit} is not in this clone. If it is shallow, run \`git fetch --unshallow\`.`, {
      cause,
    });
  });
  await run(folder, 'tar', '-xf', archive);
  await run(folder, 'npm', 'ci', '--include=dev', '--prefer-offline', '--no-audit', '--no-fund', '--ignore-scripts');
  await run(folder, 'npm', 'run', 'build');
  // Inside a package, its own name means its build.
  for (const name of ['program.mjs', 'serve-program.mjs'])
    copyFileSync(new URL(name, import.meta.url), join(folder, name));
  return folder;
}

/** The program on a built release, in a process of its own that ends with the test. */
export function programOnRelease(built, setup) {
  const child = fork(join(built, 'serve-program.mjs'), [JSON.stringify(setup)], {
    cwd: built,
    execArgv: [],
    silent: true,
  });
  onTestFinished(() => void child.kill('SIGKILL'));
  let output = '';
  for (const stream of [child.stdout, child.stderr]) {
    stream.on('data', (chunk) => {
      output += chunk;
    });
  }
  const calls = new Map();
  child.on('message', ({ id, result, error }) =>
    error ? calls.get(id).reject(Object.assign(new Error(), error)) : calls.get(id).resolve(result),
  );
  child.on('close', () => {
    for (const { reject } of calls.values()) reject(new Error(`The release's process ended.\n${output}`));
  });
  const remote =
    (method) =>
    (...args) =>
      new Promise((resolve, reject) => {
        const id = randomUUID();
        calls.set(id, { resolve, reject });
        child.send({ id, method, args });
      });
  return Object.fromEntries(Object.keys(createProgram(setup)).map((method) => [method, remote(method)]));
}

/** The program on today's source, in this process. */
export function programOnSource(setup) {
  const program = createProgram(setup);
  onTestFinished(() => program.close());
  return program;
}
