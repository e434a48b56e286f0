import { mkdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, inject, onTestFinished, test, vi } from 'vitest';
import { loadAgentsFile } from '../../../src/cli/agents-file.js';
import { watchedFile } from '../../../src/cli/file-changes.js';
import { isPortFree } from '../../../src/dev/ports.js';
import { cli, fileWith, flagsOf, inProject, REINS, startProcess } from '../../cli/harness.js';
import { callsThenEchoes, startWorld } from '../../support/world.js';

const STARTING = { timeout: 120_000 };
const FREE_PORTS = ['--port=0', '--ui-port=0', '--console-port=0'];
const portOf = (address) => Number(address.split(':').at(-1));

/** `clerk` pays in this currency, once approved. */
const agentsPaying = (currency, others = []) => `
  import { defineAgent, defineTool } from ${JSON.stringify(inProject('src/index.ts'))};
  import { modelAt } from ${JSON.stringify(inProject('test/support/model-at.ts'))};
  import { z } from ${JSON.stringify(inProject('node_modules/zod/index.js'))};
  const pay = defineTool({ inputSchema: z.object({}), needsApproval: true, execute: (): string => 'paid in ${currency}' });
  const model = modelAt(process.env.MODEL_URL);
  export default ${JSON.stringify(['clerk', ...others])}.map((name) => defineAgent({ name, model, tools: { pay } }));
  console.error('Loaded.\\x1b[0m');`;

test('dev serves the console and reloads its file, keeps the agents at a broken save, and loses no waiting run', async () => {
  const { server } = await startWorld({ respond: callsThenEchoes('pay') });
  const file = fileWith(agentsPaying('francs'), 'agents.ts');
  const dev = startProcess([...REINS, 'dev', file, ...FREE_PORTS], { env: { MODEL_URL: server.url } });
  // Saved while the server is still starting.
  await expect.poll(() => dev.stderr, STARTING).toContain('Loaded.\x1b[0m');
  writeFileSync(file, agentsPaying('marks', ['early']));
  await expect.poll(() => dev.stdout, STARTING).toContain('reins run clerk');
  await dev.shows(`Reloaded ${file}, with clerk, early.`);

  const [url, uiUrl, address] = ['Console', 'Temporal UI', 'Temporal '].map(
    (name) => new RegExp(`^${name} +(\\S+)$`, 'm').exec(dev.stdout)[1],
  );
  const get = async (route) => (await fetch(`${url}/api${route}`)).json();
  expect(url).toMatch(/^http:\/\/127\.0\.0\.1:\d+$/);
  expect(await (await fetch(url)).text()).toContain('<title>Reins</title>');
  expect(await get('/console')).toMatchObject({ workflowsUrl: `${uiUrl}/namespaces/default/workflows` });
  expect((await get('/permissions')).allowed).toHaveLength(8);
  const flags = flagsOf({ options: { address, store: join(dev.cwd, '.reins/reins.db'), taskQueue: 'reins' } });
  const id = (await cli([...flags, 'run', 'clerk', 'go', '--detach'])).stdout.trim();
  await expect.poll(() => get(`/runs/${id}`)).toMatchObject({ status: 'awaiting_approval' });

  for (const [save, problem] of [
    [() => writeFileSync(file, 'export const = ;'), 'cannot be loaded'],
    [() => writeFileSync(file, agentsPaying('marks', ['clerk'])), '"clerk"'],
    [() => rmSync(file), 'does not exist'],
  ]) {
    const told = dev.stderr.length;
    save();
    await expect
      .poll(() => dev.stderr.slice(told))
      .toMatch(new RegExp(`${problem}.*The agents stay as they were`, 's'));
    expect((await get('/console')).agents).toEqual(['clerk', 'early']);
  }
  const meanwhile = await cli([...flags, 'run', 'early', 'go', '--approvals=deny']);
  expect(meanwhile.code, meanwhile.stderr).toBe(0);

  // As editors do that save by replacing the file.
  // Options are not reloaded, or no worker would be left on the run's task queue.
  writeFileSync(`${file}~`, `${agentsPaying('euros', ['late'])} export const options = { taskQueue: 'other' };`);
  renameSync(`${file}~`, file);
  await dev.shows(`Reloaded ${file}, with clerk, late.`);
  expect((await get('/console')).agents).toEqual(['clerk', 'late']);
  await cli([...flags, 'approve', id, 'a1']);
  expect(await get(`/runs/${id}/result`)).toMatchObject({ status: 'completed', text: 'paid in euros' });

  dev.ctrlC();
  expect(await dev.exited, dev.stderr).toBe(0);
  expect(await isPortFree(portOf(url))).toBe(true);
});

test("dev names the console's busy port, and the option that changes it", async () => {
  const port = portOf(inject('temporalAddress'));
  const file = fileWith('export const a = { name: "a", spec: {} };', 'agents.mjs');
  const dev = startProcess([...REINS, 'dev', file, ...FREE_PORTS, `--console-port=${port}`]);
  expect(await dev.exited).toBe(5);
  expect(dev.stderr).toMatch(new RegExp(`^reins: .*port ${port}.*--console-port.*\n$`));
});

const esm = (name) => `export const agents = [{ name: ${name}, spec: {} }];`;
const commonJs = (name) => `module.exports = { agents: [{ name: ${name}, spec: {} }] };`;
const nameIn = async (file, isReload) => (await loadAgentsFile(file, { isReload })).agents[0].name;

test.each([
  ['agents.ts', 'module', esm],
  ['agents.ts', 'commonjs', esm],
  ['agents.mts', 'commonjs', esm],
  ['agents.cts', 'module', commonJs],
  ['agents.js', 'module', esm],
  ['agents.js', 'commonjs', commonJs],
  ['agents.mjs', 'commonjs', esm],
  ['agents.cjs', 'module', commonJs],
])('a reload reads %s again, in a package of type %s', async (name, type, source) => {
  const file = fileWith('', name);
  writeFileSync(join(dirname(file), 'package.json'), JSON.stringify({ type }));
  for (const version of ['first', 'second', 'third']) {
    writeFileSync(file, source(`'${version}'`));
    expect(await nameIn(file, version !== 'first')).toBe(version);
  }
});

test('a reload reads imported TypeScript again, and keeps imported JavaScript, JSON and packages', async () => {
  const imports = `import { a } from './a.ts'; import { b } from './b.mjs'; import { c } from './c.cjs'; import d from './d.json';`;
  const file = fileWith(`${imports} import { e } from 'e'; ${esm('[a, b, c, d, e].join()')}`, 'agents.ts');
  mkdirSync(join(dirname(file), 'node_modules/e'), { recursive: true });
  const save = (version) => {
    writeFileSync(join(dirname(file), 'node_modules/e/index.js'), `exports.e = '${version}';`);
    writeFileSync(join(dirname(file), 'a.ts'), `export const a = '${version}';`);
    writeFileSync(join(dirname(file), 'b.mjs'), `export const b = '${version}';`);
    writeFileSync(join(dirname(file), 'c.cjs'), `exports.c = '${version}';`);
    writeFileSync(join(dirname(file), 'd.json'), `["${version}"]`);
  };
  save('old');
  expect(await nameIn(file, false)).toBe('old,old,old,old,old');
  save('new');
  expect(await nameIn(file, true)).toBe('new,old,old,old,old');
});

test('only the agents file is watched, and not what it imports', () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const [file, changed] = [fileWith("import './a.ts';", 'agents.ts'), vi.fn()];
  watchedFile(file).onChange(changed);
  const changesAfterSaving = (path) => {
    writeFileSync(path, 'export {};');
    vi.advanceTimersByTime(1000);
    return changed.mock.calls.length;
  };
  expect([join(dirname(file), 'a.ts'), file].map(changesAfterSaving)).toEqual([0, 1]);
});
