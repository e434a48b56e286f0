import { execFile } from 'node:child_process';
import { cpSync, existsSync, renameSync, symlinkSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { beforeAll, expect, inject, test } from 'vitest';
import manifest from '../../package.json' with { type: 'json' };
import { installApp } from '../support/install-app.js';
import { tempFolder } from '../support/temp.js';

const app = tempFolder();
let run: Awaited<ReturnType<typeof installApp>>;

beforeAll(async () => {
  // Packing builds, so it happens in a copy: other tests are reading this checkout.
  const copy = tempFolder();
  for (const name of ['package.json', 'tsconfig.json', 'src', 'docs'])
    cpSync(name, join(copy, name), { recursive: true });
  symlinkSync(resolve('node_modules'), join(copy, 'node_modules'));
  await promisify(execFile)('npm', ['pack'], { cwd: copy });
  process.env.TEMPORAL_CLI = inject('temporalCli');
  run = await installApp(app, join(copy, `agent-reins-${manifest.version}.tgz`));
}, 300_000);

test('the packed tarball completes a run outside the checkout, without the optional peers', async () => {
  for (const peer of Object.keys(manifest.peerDependenciesMeta))
    expect(existsSync(join(app, 'node_modules', peer))).toBe(false);
  expect(await run(process.execPath, 'module.mjs')).toBe('completed: Refunded.');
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

test("the client and the HTTP handler load neither the AI SDK nor Temporal's worker", async () => {
  for (const name of ['ai', '@temporalio/worker'])
    renameSync(join(app, 'node_modules', name), join(app, 'node_modules', `${name}-away`));
  const script = `
    const { connect } = await import('agent-reins/client');
    await import('agent-reins/http');
    const reins = await connect({ store: 'client.db' });
    console.log(JSON.stringify(await reins.runs.list()));
    await reins.close();`;
  expect(await run(process.execPath, '--input-type=module', '--eval', script)).toBe('{"items":[]}');
});
