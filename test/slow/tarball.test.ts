import { existsSync, readdirSync, readFileSync, renameSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { build } from 'esbuild';
import { beforeAll, describe, expect, inject, onTestFinished, test } from 'vitest';
import manifest from '../../package.json' with { type: 'json' };
import * as sdk from '../../src/providers/model/sdk.js';
import { installApp } from '../support/install-app.js';
import { pack } from '../support/pack.js';
import { tempFolder } from '../support/temp.js';

const app = tempFolder();
const installed = (...path) => join(app, 'node_modules', ...path);
let run: Awaited<ReturnType<typeof installApp>>;

beforeAll(async () => {
  process.env.TEMPORAL_CLI = inject('temporalCli');
  process.env.REINS_CACHE_DIR = tempFolder();
  run = await installApp(app, await pack());
});

test('the packed tarball completes a run outside the checkout, without the optional peers', async () => {
  for (const peer of Object.keys(manifest.peerDependenciesMeta))
    expect(existsSync(join(app, 'node_modules', peer))).toBe(false);
  expect(await run(process.execPath, 'module.mjs')).toBe('completed: Refunded.');
  expect(readdirSync(join(process.env.REINS_CACHE_DIR, 'bundles'))).toHaveLength(1);
});

test('it has every exported file, its types and the reins command', async () => {
  const files = Object.values(manifest.exports).flatMap((entry) =>
    typeof entry === 'string' ? entry : Object.values(entry),
  );
  expect(files.filter((file) => !existsSync(join(app, 'node_modules/agent-reins', file)))).toEqual([]);
  const options = ['--noEmit', '--strict', '--skipLibCheck', '--module', 'nodenext', '--target', 'es2023'];
  expect(await run(resolve('node_modules/.bin/tsc'), ...options, 'types.mts').catch((error) => error.stdout)).toBe('');
  expect(await run('node_modules/.bin/reins', '--version')).toBe(manifest.version);
});

test('CommonJS can require every entry point, and workflowsPath is the file of the workflow types', async () => {
  // The optional peers are lent by the checkout.
  for (const scope of Object.keys(manifest.peerDependenciesMeta).map(dirname)) {
    symlinkSync(resolve('node_modules', scope), installed(scope));
    onTestFinished(() => rmSync(installed(scope)));
  }
  const script = `
    for (const entry of ${JSON.stringify(Object.keys(manifest.exports))}) require('agent-reins' + entry.slice(1));
    const { workflowsPath } = require('agent-reins/worker');
    console.log(workflowsPath === require.resolve('agent-reins/workflows/definitions'), typeof require(workflowsPath).agentRun);`;
  expect(await run(process.execPath, '--input-type=commonjs', '--eval', script)).toBe('true function');
});

test('it serves the prebuilt console, whose libraries are not installed and whose licences are in it', async () => {
  const script = `
    const { connect } = await import('agent-reins/client');
    const { serveConsole } = await import('agent-reins/console');
    const reins = await connect({ store: 'console.db' });
    const { url, close } = await serveConsole({ reins, port: 0 });
    const read = async (path) => (await fetch(url + path)).text();
    console.log(JSON.stringify(await Promise.all(['/', '/app.js', '/app.css', '/api/runs'].map(read))));
    await close();
    await reins.close();`;
  const [page, js, css, runs] = JSON.parse(await run(process.execPath, '--input-type=module', '--eval', script));
  expect([page, runs]).toEqual([expect.stringContaining('src="/app.js?'), '{"items":[]}']);
  expect(js).toBe(readFileSync(installed('agent-reins/dist/console/app/app.js'), 'utf8'));
  expect(css).toContain(':root');
  expect(css).not.toMatch(/@import|url\((?!["']?data:)/);
  for (const name of ['preact', 'marked', 'esbuild']) expect(existsSync(installed(name)), name).toBe(false);
  for (const name of ['preact', 'marked']) {
    const licence = readdirSync(`node_modules/${name}`).find((file) => file.startsWith('LICENSE'));
    expect(js.includes(readFileSync(`node_modules/${name}/${licence}`, 'utf8')), name).toBe(true);
  }
});

test("the README's install line gives a provider of the AI SDK's current specification", async () => {
  const script = "console.log((await import('@ai-sdk/openai')).openai('gpt-5').specificationVersion)";
  expect(await run(process.execPath, '--input-type=module', '--eval', script)).toBe('v4');
});

test('every link in the packed pages leads to a packed file', () => {
  const root = installed('agent-reins');
  const pages = readdirSync(root, { recursive: true }).filter((path) => /^(?!node_modules).*\.md$/.test(path));
  expect(pages).toEqual(expect.arrayContaining(['README.md', 'docs/guarantees.md']));
  const broken = pages.flatMap((page) => {
    const prose = readFileSync(join(root, page), 'utf8').replace(/```.*?```|`.*?`/gs, '');
    return [...prose.matchAll(/\]\((?!https?:)([^)#]+)/g)]
      .filter(([, file]) => !existsSync(join(root, dirname(page), file)))
      .map(([, file]) => `${page}: ${file}`);
  });
  expect(broken).toEqual([]);
});

describe.each([
  ['esm', 'module.mjs', 'bundled.mjs'],
  ['cjs', 'commonjs.cjs', 'bundled.cjs'],
])('bundled by esbuild as %s', (format, entry, outfile) => {
  // Bundled CommonJS packages need a `require`, which a module has not.
  const js =
    "import { createRequire as makeRequire } from 'node:module'; const require = makeRequire(import.meta.url);";
  const banner = format === 'esm' ? { js } : {};
  async function bundleAndRun(external, source = { entryPoints: [entry] }) {
    const options = { bundle: true, platform: 'node', logLevel: 'error', format, banner, external, outfile };
    await build({ absWorkingDir: app, ...source, ...options });
    return run(process.execPath, outfile);
  }

  test('a worker completes a run if it leaves out what the docs say', async () => {
    const flags = readFileSync('docs/installing.md', 'utf8').matchAll(/--external:'?([^\s']+)/g);
    expect(await bundleAndRun([...flags].map(([, name]) => name))).toBe('completed: Refunded.');
  });

  test('a worker with Reins in its bundle is told what to leave out', async () => {
    await expect(bundleAndRun(['@temporalio/*', 'libsql'])).rejects.toThrow(/ReinsError.*--external:agent-reins/);
  });

  test('a client works with Reins in its bundle, and knows the errors of the installed copy', async () => {
    const contents = `
      import { connect, ReinsError } from 'agent-reins/client';
      const other = 'agent-reins';
      connect({ store: 'bundled.db' }).then(async (reins) => {
        const copy = await import(other);
        const error = await reins.run('none').status().catch((error) => error);
        const theirs = new copy.ReinsError('run_closed', 'Closed.');
        console.log(copy.ReinsError === ReinsError, error instanceof copy.ReinsError, theirs instanceof ReinsError);
        await reins.close();
      });`;
    expect(await bundleAndRun(['libsql'], { stdin: { contents, resolveDir: app } })).toBe('false true true');
  });
});

const used = Object.keys(sdk);
const allBut = (name) => `export { ${used.filter((it) => it !== name)} } from 'ai/original';`;

test.each([
  ['lacks a function', {}, allBut('prepareTools'), 'prepareTools() of ai/internal is gone or has changed'],
  [
    'has changed one',
    {},
    `${allBut('prepareToolChoice')} export const prepareToolChoice = () => ({});`,
    'prepareToolChoice() of ai/internal is gone or has changed. Run: npm install ai@',
  ],
  [
    'is too old',
    { version: '7.0.99' },
    allBut(),
    `ai 7.0.99: it needs ${manifest.peerDependencies.ai.slice(1)} or later`,
  ],
])('a worker does not start on an AI SDK that %s', async (_, changes, internal, message) => {
  const file = installed('ai/package.json');
  const original = JSON.parse(readFileSync(file, 'utf8'));
  onTestFinished(() => writeFileSync(file, JSON.stringify(original)));
  const exports = { ...original.exports, './original': original.exports['./internal'], './internal': './changed.mjs' };
  writeFileSync(file, JSON.stringify({ ...original, ...changes, exports }));
  writeFileSync(installed('ai/changed.mjs'), internal);
  await expect(run(process.execPath, 'module.mjs')).rejects.toThrow(message);
});

test("the client, the HTTP handler and the console load neither the AI SDK nor Temporal's worker", async () => {
  for (const name of ['ai', '@temporalio/worker'])
    renameSync(join(app, 'node_modules', name), join(app, 'node_modules', `${name}-away`));
  const script = `
    const { connect } = await import('agent-reins/client');
    await import('agent-reins/http');
    await import('agent-reins/console');
    const reins = await connect({ store: 'client.db' });
    console.log(JSON.stringify(await reins.runs.list()));
    await reins.close();`;
  expect(await run(process.execPath, '--input-type=module', '--eval', script)).toBe('{"items":[]}');
});
