import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import manifest from '../../../package.json' with { type: 'json' };
import { tempFolder } from '../../support/temp.js';

/** Files that public types are built from, though no entry point exports from them directly. */
const PARTS = /^(protocol|agent)\/|^temporal\/settings|^store\/store/;
const INTERNALS = /^export declare class (Store|Registry) \{\n.*?^\}\n/gms;

// A change here may break users' programs. If it does not, `npx vitest run public-api -u` accepts it.
test('the types of the public API are as recorded', async () => {
  const folder = tempFolder();
  execFileSync('node_modules/.bin/tsc', ['--emitDeclarationOnly', '--removeComments', '--outDir', folder]);
  const entries = Object.values(manifest.exports).flatMap(({ types }) => types?.replace('./dist/', '') ?? []);
  const files = new Map(entries.map((file) => [file, '']));
  for (const file of files.keys()) {
    const text = readFileSync(join(folder, file), 'utf8').replace(INTERNALS, '');
    files.set(file, text.replace(/^(import .*|\s*(private .*|#private;))\n/gm, ''));
    for (const [, keyword, path] of text.matchAll(/^(import|export) .* from '(\..*)\.js';$/gm)) {
      const next = join(dirname(file), `${path}.d.ts`);
      if (!files.has(next) && (keyword === 'export' || PARTS.test(next))) files.set(next, '');
    }
  }
  const snapshot = [...files].sort().map(([file, text]) => `// ${file}\n${text}`);
  await expect(snapshot.join('\n')).toMatchFileSnapshot('public-api.txt');
});
