import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { installFromConda } from '../../src/dev/conda.js';
import { installOnce } from '../../src/dev/programs.js';
import { cacheFolder } from '../../src/worker/cache-folder.js';

/** The path of Node 24: this process's, or conda-forge's. */
export async function findNode24() {
  if (process.versions.node.startsWith('24.')) return process.execPath;
  const folder = join(cacheFolder(process.env), 'node-24');
  const node = join(folder, 'bin/node');
  if (!existsSync(node))
    await installOnce(folder, 'bin/node', (into) => installFromConda('nodejs=24', into, process.env));
  return node;
}
