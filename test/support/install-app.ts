import { execFile } from 'node:child_process';
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';

/** What the README's install line names beside Reins. */
export const readmePackages = /^npm install git\+<repository URL> (.*)$/m
  .exec(readFileSync(new URL('../../README.md', import.meta.url), 'utf8'))[1]
  .split(' ');

/** Makes an app with nothing installed, outside the checkout. Returns a way to run programs there. */
export function createApp(folder, variables = {}) {
  cpSync(new URL('../fixtures/app', import.meta.url), folder, { recursive: true });
  writeFileSync(join(folder, 'package.json'), '{ "private": true }');
  return commandsIn(folder, variables);
}

export function commandsIn(folder, variables) {
  // npm's own variables would tie a nested npm to this checkout, and NODE_PATH would lend the app our packages.
  const inherited = Object.entries(process.env).filter(
    ([name]) => !/^(npm_(package|config_local|lifecycle)|NODE_PATH$)/.test(name),
  );
  const env = { ...Object.fromEntries(inherited), ...variables };
  return async (program, ...args) => {
    const { stdout } = await promisify(execFile)(program, args, { cwd: folder, env }).catch((error) => {
      // pnpm, Yarn and tsc print their errors there.
      error.message += error.stdout;
      throw error;
    });
    return stdout.trim();
  };
}

export const npmInstall = (run, ...args) =>
  run('npm', 'install', '--prefer-offline', '--save-exact', '--no-audit', '--no-fund', ...args);

/** Installs Reins into a new app, as the README says to. */
export async function installApp(folder, source) {
  const run = createApp(folder);
  await npmInstall(run, source, ...readmePackages);
  return run;
}
