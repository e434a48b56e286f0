import { execFile } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, readdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { inject, vi } from 'vitest';
import manifest from '../../package.json' with { type: 'json' };

/** Returns the path of the tarball. The first file to ask packs it, and the others wait for that one. */
export async function pack() {
  const copy = join(inject('tempRoot'), 'pack');
  const [tarball, ended] = [join(copy, `agent-reins-${manifest.version}.tgz`), join(copy, 'ended')];
  const isFirst = mkdirSync(copy, { recursive: true }) !== undefined;
  if (isFirst) await packIn(copy).finally(() => writeFileSync(ended, ''));
  await vi.waitUntil(() => existsSync(ended), { timeout: 300_000 });
  if (!existsSync(tarball)) throw new Error('npm pack has failed. The first test file that needed it says why.');
  return tarball;
}

/** Packing builds, so it happens in a copy: other tests are reading this checkout. */
async function packIn(copy) {
  const filter = (path) => !/(^|\/)(node_modules|dist|\.git|\.reins)$/.test(path);
  for (const name of readdirSync('.')) cpSync(name, join(copy, name), { recursive: true, filter });
  symlinkSync(resolve('node_modules'), join(copy, 'node_modules'));
  await promisify(execFile)('npm', ['pack'], { cwd: copy });
}
