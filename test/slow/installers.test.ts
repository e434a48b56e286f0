import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { beforeAll, beforeEach, expect, inject, test } from 'vitest';
import manifest from '../../package.json' with { type: 'json' };
import { createApp, npmInstall, readmePackages } from '../support/install-app.js';
import { pack } from '../support/pack.js';
import { tempFolder } from '../support/temp.js';

const COMPLETED = 'completed: Refunded.';
const node = process.execPath;
const oldest = (name) => manifest.peerDependencies[name].replace('^', '');
const temporalAt = (version, ...names) => names.map((name) => `@temporalio/${name}@${version}`);
let tarball: string;

beforeAll(async () => {
  process.env.TEMPORAL_CLI = inject('temporalCli');
  tarball = await pack();
});

// With a shared cache, only the first app would show that its workflows can be bundled.
beforeEach(() => {
  process.env.REINS_CACHE_DIR = tempFolder();
});

test('an agent runs after npm install --legacy-peer-deps', async () => {
  const run = createApp(tempFolder());
  await npmInstall(run, '--legacy-peer-deps', tarball, ...readmePackages);
  expect(await run(node, 'module.mjs')).toBe(COMPLETED);
});

test("an agent runs under pnpm, on the app's own Temporal unless that is too old", async () => {
  const run = createApp(tempFolder());
  const pnpm = (...args) => run('npx', '--yes', 'pnpm@10.34.10', ...args);
  await pnpm('add', '--prefer-offline', ...temporalAt('1.27.0', 'client', 'worker', 'workflow'));
  await pnpm('add', '--prefer-offline', tarball, ...readmePackages);
  expect(await run(node, 'own-temporal.mjs')).toBe(`1.27.0\n${COMPLETED}`);

  await pnpm('add', '--prefer-offline', ...temporalAt('1.23.0', 'client'));
  await expect(run(node, 'own-client.mjs')).rejects.toThrow('@temporalio/client 1.23.0 is too old');
});

// Yarn does not read npm's settings.
const registry = execFileSync('npm', ['config', 'get', 'registry'], { encoding: 'utf8' }).trim();

test("an agent runs under Yarn 4, with Plug'n'Play", async () => {
  const run = createApp(tempFolder(), { YARN_NPM_REGISTRY_SERVER: registry, YARN_ENABLE_TELEMETRY: '0' });
  const yarn = (...args) => run('npx', '--yes', '--package', '@yarnpkg/cli-dist@4.18.1', 'yarn', ...args);
  await yarn('add', `agent-reins@${tarball}`, ...readmePackages);
  expect(await yarn('node', 'module.mjs')).toBe(COMPLETED);
});

test('an agent runs under Yarn 1', async () => {
  const run = createApp(tempFolder(), { YARN_REGISTRY: registry });
  const flags = ['--ignore-engines', '--non-interactive'];
  await run('npx', '--yes', 'yarn@1.22.22', 'add', ...flags, tarball, ...readmePackages);
  expect(await run(node, 'module.mjs')).toBe(COMPLETED);
});

test('on the oldest Temporal and AI SDK that Reins accepts, an agent runs and the histories replay', async () => {
  const folder = tempFolder();
  const run = createApp(folder);
  const version = oldest('@temporalio/worker');
  await npmInstall(run, ...temporalAt(version, 'client', 'worker', 'workflow'), `ai@${oldest('ai')}`, 'zod@4');
  await npmInstall(run, tarball);
  // This version leaves an older protobufjs at the top, so npm puts a second SDK under Reins.
  const [, packages] = /Run: npm install --save-exact (.*) && npm dedupe/.exec(await run(node, 'own-client.mjs'));
  await npmInstall(run, ...packages.split(' '));
  await run('npm', 'dedupe', '--prefer-offline');
  expect(JSON.parse(readFileSync(join(folder, 'node_modules/ai/package.json'), 'utf8')).version).toBe(oldest('ai'));
  expect(await run(node, 'own-temporal.mjs')).toBe(`${version}\n${COMPLETED}`);
  await expect(run(node, 'tool-search.mjs')).rejects.toThrow(/is a toolSearch\(\), which Reins cannot run.*ai@7\.1/);

  const replay = () => run('node_modules/.bin/reins', 'replay', resolve('test/histories'));
  await expect(replay()).rejects.toThrow('npm install protobufjs@8 && npm dedupe');
  await npmInstall(run, 'protobufjs@8');
  await run('npm', 'dedupe', '--prefer-offline');
  expect(await replay()).toMatch(/: none failed/);
});

test("in an app with only Temporal's client, Reins shares it, and a worker says what else to install", async () => {
  const run = createApp(tempFolder());
  await npmInstall(run, ...temporalAt('1.27.0', 'client'));
  await npmInstall(run, tarball, ...readmePackages);
  expect(await run(node, 'own-client.mjs')).toBe('connected');

  const { message } = await run(node, 'module.mjs').catch((error) => error);
  expect(message).toContain('@temporalio/client is 1.27.0 and @temporalio/worker is 1.');
  await npmInstall(run, .../Run: npm install (--save-exact @.*)/.exec(message)[1].split(' '));
  expect(await run(node, 'own-temporal.mjs')).toBe(`1.27.0\n${COMPLETED}`);
});

test('a Temporal that is too old is named, and refused unless it can load beside a second copy', async () => {
  const run = createApp(tempFolder());
  await npmInstall(run, ...temporalAt('1.23.0', 'client'), 'protobufjs@8');
  await npmInstall(run, tarball, ...readmePackages);
  const tooOld = `@temporalio/client 1.23.0 is too old for Reins, which needs ${oldest('@temporalio/client')} or later`;
  for (const program of ['own-client.mjs', 'module.mjs']) await expect(run(node, program)).rejects.toThrow(tooOld);

  await npmInstall(run, ...temporalAt('1.22.0', 'client'));
  expect(await run(node, 'own-client.mjs')).toMatch(/^warning: @temporalio\/client 1\.22\.0 is too old.*\nconnected$/);
});

// What npm installs depends only on manifests, so nothing is built or unpacked.
test("after the manual's command for Temporal's six packages, Reins brings no second copy", async () => {
  const [command, version] = /^npm install .*@temporalio.*@(.*)$/m.exec(readFileSync('docs/installing.md', 'utf8'));
  const [app, reins] = [tempFolder(), tempFolder()];
  const run = createApp(app, { npm_config_package_lock_only: 'true' });
  writeFileSync(join(reins, 'package.json'), JSON.stringify({ ...manifest, scripts: {} }));
  await run('tar', '-czf', 'reins.tgz', '-C', reins, './package.json');
  await run('bash', '-c', `${command} --prefer-offline --no-audit --no-fund`);
  await npmInstall(run, './reins.tgz', ...readmePackages);
  const { packages } = JSON.parse(readFileSync(join(app, 'package-lock.json'), 'utf8'));
  expect(packages['node_modules/agent-reins'].peerDependencies).toEqual(manifest.peerDependencies);
  const temporal = Object.entries(packages).filter(([path]) => /@temporalio\/[^/]+$/.test(path));
  expect(temporal.length).toBeGreaterThanOrEqual(6);
  expect(temporal.filter(([path, it]) => it.version !== version || path.split('/').length > 3)).toEqual([]);
});

test('a chat page reads a steer with the AI SDK that the docs name, and not with the one before', async () => {
  const [, patch] = /7\.0\.(\d+) or later to read a steer/.exec(readFileSync('docs/installing.md', 'utf8'));
  const run = createApp(tempFolder());
  await npmInstall(run, `named@npm:ai@7.0.${patch}`, `before@npm:ai@7.0.${patch - 1}`, 'zod@4');
  const chunk = { type: 'steering-message', id: 'm1', parts: [{ type: 'text', text: 'Shorter.' }] };
  const script = `
    const fetch = async () => new Response('data: ${JSON.stringify(chunk)}\\n\\n');
    for (const name of ['named', 'before']) {
      const { DefaultChatTransport, readUIMessageStream } = await import(name);
      const stream = await new DefaultChatTransport({ fetch }).sendMessages({ messages: [] });
      let parts = [];
      for await (const message of readUIMessageStream({ stream })) parts = message.parts;
      console.log(JSON.stringify(parts));
    }`;
  const read = await run(node, '--input-type=module', '--eval', script);
  expect(read.split('\n').map((line) => JSON.parse(line))).toMatchObject([[chunk], []]);
});
