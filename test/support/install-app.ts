import { execFile } from 'node:child_process';
import { cpSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';

/** Installs Reins into an app outside the checkout, as the README says to. Returns a way to run programs there. */
export async function installApp(folder, source) {
  // npm's own variables would tie a nested npm to this checkout.
  const env = Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !/^npm_(package|config_local|lifecycle)/.test(name)),
  );
  const run = async (program, ...args) =>
    (await promisify(execFile)(program, args, { cwd: folder, env })).stdout.trim();
  cpSync(new URL('../fixtures/app', import.meta.url), folder, { recursive: true });
  writeFileSync(join(folder, 'package.json'), '{ "private": true }');
  await run('npm', 'install', '--prefer-offline', '--no-audit', '--no-fund', source, 'ai@7.1', 'zod@4');
  return run;
}
