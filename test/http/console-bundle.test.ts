import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { build } from 'esbuild';
import { expect, test } from 'vitest';
import { tempFolder } from '../support/temp.js';

test("a bundle that has the console's code lacks its files, and is told to leave the package out", async () => {
  const outfile = join(tempFolder(), 'app/dist/server.mjs');
  const contents = `import { loadAssets } from './src/console/assets.ts';
    try { loadAssets(''); } catch ({ code, message }) { console.log(code, message); }`;
  await build({
    stdin: { contents, resolveDir: process.cwd() },
    outfile,
    bundle: true,
    platform: 'node',
    format: 'esm',
  });
  expect(execFileSync(process.execPath, [outfile], { encoding: 'utf8' })).toMatch(
    /^setup_failed .*Leave agent-reins out of your bundle/,
  );
});
