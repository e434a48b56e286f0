// Runs `npm ci` unless node_modules already holds what package-lock.json names.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const root = fileURLToPath(new URL('..', import.meta.url));
const packagesIn = (file) => JSON.parse(readFileSync(join(root, file), 'utf8')).packages;

function isInstalled() {
  try {
    const { '': _project, ...wanted } = packagesIn('package-lock.json');
    // npm writes this file last, so an interrupted install has none.
    const installed = packagesIn('node_modules/.package-lock.json');
    const matches = ([path, { version, optional }]) =>
      path in installed ? installed[path].version === version && existsSync(join(root, path)) : optional;
    return Object.entries(wanted).every(matches) && Object.keys(installed).every((path) => path in wanted);
  } catch {
    return false;
  }
}

if (!isInstalled()) {
  console.error('Installing dependencies with npm ci');
  // A shell finds npm on Windows too. NODE_ENV=production would leave out the tools that start and test need.
  const { status } = spawnSync('npm ci --include=dev', { cwd: root, stdio: 'inherit', shell: true });
  process.exit(status ?? 1);
}
