// Bundles the console's page into dist/console/app, with the licences of the libraries that are in it.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

const root = fileURLToPath(new URL('..', import.meta.url));

function licenceOf(name) {
  const folder = join(root, 'node_modules', name);
  const file = readdirSync(folder).find((it) => /^licen[cs]e/i.test(it));
  return `/*! ${name}\n${readFileSync(join(folder, file), 'utf8').replaceAll('*/', '* /')}*/`;
}

await build({
  absWorkingDir: root,
  entryPoints: { app: 'src/console/app/main.tsx' },
  outdir: 'dist/console/app',
  bundle: true,
  minify: true,
  format: 'esm',
  target: 'es2023',
  footer: { js: ['preact', 'marked'].map(licenceOf).join('\n') },
  logLevel: 'warning',
});
