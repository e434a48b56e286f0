import { createHash } from 'node:crypto';
import { existsSync, mkdtempSync, readFileSync, renameSync, symlinkSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'esbuild';
import { inject } from 'vitest';

/** Code that looks for files beside itself goes on finding them in the checkout. */
const keepLocations = {
  name: 'keep-locations',
  setup: ({ onLoad }) =>
    onLoad({ filter: /\.ts$/ }, ({ path }) => ({
      contents: readFileSync(path, 'utf8').replaceAll('import.meta.url', JSON.stringify(pathToFileURL(path))),
      loader: 'ts',
    })),
};

/**
 * Compiles a program and the source that it imports, once for a test run, and returns a file for plain `node`. Under
 * tsx a worker takes twice as long to start.
 */
export async function compile(program) {
  const folder = join(inject('tempRoot'), `program-${createHash('sha256').update(program).digest('hex').slice(0, 16)}`);
  const file = join(folder, 'stdin.mjs');
  if (existsSync(file)) return file;
  const draft = mkdtempSync(`${folder}-`);
  symlinkSync(resolve('node_modules'), join(draft, 'node_modules'), 'junction');
  await build({
    stdin: { contents: program, resolveDir: resolve('.') },
    outdir: draft,
    outExtension: { '.js': '.mjs' },
    bundle: true,
    splitting: true,
    packages: 'external',
    platform: 'node',
    format: 'esm',
    plugins: [keepLocations],
  });
  try {
    renameSync(draft, folder);
  } catch (error) {
    // Another test may have been quicker.
    if (!existsSync(file)) throw error;
  }
  return file;
}
