import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { fakeProgram } from './fake-program.js';
import { tempFolder } from './temp.js';

const a = { 'node_modules/a': { version: '1.0.0' } };
const locked = { '': {}, ...a, 'node_modules/other-platform': { version: '1.0.0', optional: true } };

function ensureInstalled(installed) {
  const root = tempFolder();
  const script = join(root, 'scripts/ensure-installed.mjs');
  cpSync('scripts/ensure-installed.mjs', script);
  writeFileSync(join(root, 'package-lock.json'), JSON.stringify({ packages: locked }));
  if (installed) {
    for (const path of ['node_modules', ...Object.keys(installed)]) mkdirSync(join(root, path));
    writeFileSync(join(root, 'node_modules/.package-lock.json'), JSON.stringify({ packages: installed }));
  }
  fakeProgram(root, 'npm', 'echo "npm $*"; exit 3');
  return spawnSync(process.execPath, [script], { env: { PATH: root }, encoding: 'utf8' });
}

test('does nothing when node_modules matches the lock file', () => {
  expect(ensureInstalled(a)).toMatchObject({ status: 0, stdout: '', stderr: '' });
});

test.each([
  ['is missing', undefined],
  ['lacks a package', {}],
  ['has another version', { 'node_modules/a': { version: '0.9.0' } }],
  ['has a package too many', { ...a, 'node_modules/b': { version: '1.0.0' } }],
])('runs npm ci, and passes on its failure, when node_modules %s', (_, installed) => {
  expect(ensureInstalled(installed)).toMatchObject({ status: 3, stdout: 'npm ci --include=dev\n' });
});
