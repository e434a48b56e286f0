import { execFile } from 'node:child_process';
import { cpSync, readdirSync, symlinkSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { promisify } from 'node:util';
import manifest from '../../package.json' with { type: 'json' };
import { tempFolder } from './temp.js';

/** Returns the path of the tarball. Packing builds, so it happens in a copy: other tests are reading this checkout. */
export async function pack() {
  const copy = tempFolder();
  const filter = (path) => !/(^|\/)(node_modules|dist|\.git|\.reins)$/.test(path);
  for (const name of readdirSync('.')) cpSync(name, join(copy, name), { recursive: true, filter });
  symlinkSync(resolve('node_modules'), join(copy, 'node_modules'));
  await promisify(execFile)('npm', ['pack'], { cwd: copy });
  return join(copy, `agent-reins-${manifest.version}.tgz`);
}
