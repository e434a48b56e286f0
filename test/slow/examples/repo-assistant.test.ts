import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { modelFromEnv } from '../../../examples/model.js';
import { repoAssistant } from '../../../examples/repo-assistant/agents.js';
import { offlineModel } from '../../../examples/repo-assistant/offline-model.js';
import { fileTools } from '../../../examples/repo-assistant/tools.js';
import { isPortFree } from '../../../src/dev/ports.js';
import { inProject, startProcess } from '../../cli/harness.js';
import { tempFolder } from '../../support/temp.js';
import { callsThenEchoes, startWorld, untilStatus } from '../../support/world.js';

/** A repository, beside a folder that its links lead to. */
function repository() {
  const folder = join(tempFolder(), 'repo');
  const outside = `${folder}-outside`;
  for (const each of [folder, outside]) mkdirSync(each);
  writeFileSync(join(folder, 'README.md'), '# Kettle\n\nTODO: boil\n');
  writeFileSync(join(folder, '.env'), 'TODO secret');
  writeFileSync(join(outside, 'secret'), 'TODO secret');
  symlinkSync(outside, join(folder, 'door'));
  symlinkSync(join(outside, 'secret'), join(folder, 'window'));
  symlinkSync(join(outside, 'new'), join(folder, 'dangling'));
  symlinkSync('.env', join(folder, 'settings'));
  symlinkSync('README.md', join(folder, 'intro'));
  const call = (tool, input) => fileTools(folder)[tool].execute(input, { abortSignal: new AbortController().signal });
  return { folder, outside, call };
}

test('the tools reach nothing outside the folder and nothing hidden, by path or by link', async () => {
  const { outside, call } = repository();
  const paths = ['..', '../repo-outside/secret', join(outside, 'secret'), 'door/secret', 'door/a/b', 'window'];
  for (const path of [...paths, '.env', 'settings', '.git/hooks/pre-commit']) {
    for (const tool of ['list', 'read', 'write']) {
      await expect(call(tool, { path, content: 'x' }), `${tool} ${path}`).rejects.toThrow('outside the repository');
    }
  }
  await expect(call('write', { path: 'dangling', content: 'x' })).rejects.toThrow('ENOENT');
  expect(await call('search', { text: 'todo' })).toBe('README.md:3: TODO: boil');
  expect(readdirSync(outside)).toEqual(['secret']);
  expect(readFileSync(join(outside, 'secret'), 'utf8')).toBe('TODO secret');
});

test('a write changes the file that it names and no other', async () => {
  const { call } = repository();
  await expect(call('write', { path: 'intro', content: 'x' })).rejects.toThrow('through a link');
  expect(await call('read', { path: 'intro' })).toContain('Kettle');
  await call('write', { path: 'docs/日本語.md', content: 'はい' });
  expect(await call('read', { path: 'docs/日本語.md' })).toBe('はい');
});

test('the scripted model reports what the tools found, and writes only once approved', async () => {
  const { folder } = repository();
  const { reins } = await startWorld({ agents: () => [repoAssistant(folder, offlineModel)] });
  const run = await reins.start({ agent: 'assistant', input: 'Look around.' });
  await untilStatus(run, 'awaiting_approval');
  expect(existsSync(join(folder, 'repo-notes.md'))).toBe(false);
  await run.approve('a1');
  expect((await run.result()).text).toMatch(/^I saved this/);
  expect(readFileSync(join(folder, 'repo-notes.md'), 'utf8')).toContain('begins: # Kettle\n- Lines found with TODO: 1');
});

test('a base URL puts the assistant on that server', async () => {
  const respond = callsThenEchoes({ name: 'list', input: { path: '.' } });
  const { reins, server, startWorker } = await startWorld({ respond });
  const model = modelFromEnv({ OPENAI_BASE_URL: server.url, REINS_MODEL: 'local' });
  await startWorker({ agents: [repoAssistant(repository().folder, model)] });
  expect((await (await reins.start({ agent: 'assistant', input: 'List.' })).result()).text).toBe('README.md');
  expect(server.requests[0].model).toBe('local');
});

test('a key chooses its provider, and none chooses no model', () => {
  expect(modelFromEnv({ OPENAI_API_KEY: 'k' }).provider).toMatch(/^openai/);
  expect(modelFromEnv({ ANTHROPIC_API_KEY: 'k' }).provider).toMatch(/^anthropic/);
  expect(modelFromEnv({ OPENAI_API_KEY: '' })).toBeUndefined();
  expect(() => modelFromEnv({ OPENAI_BASE_URL: 'http://127.0.0.1/v1' })).toThrow('REINS_MODEL');
});

test('npm start with no terminal denies the write, says so, completes and leaves nothing', {
  timeout: 120_000,
}, async () => {
  const [cwd, TMPDIR] = [inProject('.'), tempFolder()];
  const before = readdirSync(cwd);
  const start = startProcess(['npm', 'start'], { cwd, env: { TMPDIR } });
  expect(await start.exited, start.screen).toBe(0);
  expect(start.stdout).toMatch(/\[scripted model].*was not written.*Folders: .*src\//s);
  expect(start.stderr).toMatch(/denied.*no terminal.*Run completed/s);
  expect(await isPortFree(Number(/127\.0\.0\.1:(\d+)/.exec(start.stderr)[1]))).toBe(true);
  expect(readdirSync(cwd)).toEqual(before);
  expect(readdirSync(TMPDIR).filter((name) => name.startsWith('reins-'))).toEqual([]);
});
