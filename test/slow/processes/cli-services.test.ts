import { existsSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { expect, inject, onTestFinished, test } from 'vitest';
import { loadAgentsFile } from '../../../src/cli/agents-file.js';
import { isPortFree } from '../../../src/dev/ports.js';
import { cli, fileWith, flagsOf, inProject, REINS, startProcess } from '../../cli/harness.js';
import { tempFolder } from '../../support/temp.js';
import { callsThenEchoes, startWorld } from '../../support/world.js';

const AGENTS = inProject('test/fixtures/cli/agents.ts');
const portOf = (address) => Number(address.split(':').at(-1));

/** Stops a service while its tool runs, and expects that the tool finished and the service exited 0. */
async function expectDrains(service, flags, stop) {
  const id = (await cli([...flags, 'run', 'helper', 'go', '--detach'])).stdout.trim();
  await expect.poll(() => existsSync(join(service.cwd, 'started'))).toBe(true);
  stop();
  expect(await service.exited, service.stderr).toBe(0);
  expect((await cli([...flags, 'logs', id])).stdout).toContain('← slow: finished');
}

async function expectEndsAtSecondSignal(service) {
  service.child.kill('SIGTERM');
  await service.shows('Ctrl-C again stops at once.');
  // One that comes at once is taken for a launcher's copy of the first.
  const again = setInterval(() => service.child.kill('SIGINT'), 200);
  onTestFinished(() => clearInterval(again));
  await expect.poll(() => service.child.exitCode).toBe(130);
}

test('dev starts a server, its UI and a worker, and Ctrl-C drains the worker and then stops them', async () => {
  const { server } = await startWorld({ respond: callsThenEchoes('slow') });
  // The console's own port is taken, by this server if by nobody else.
  const squatter = createServer()
    .on('error', () => {})
    .listen(8234, '127.0.0.1');
  onTestFinished(() => void squatter.close());
  const dev = startProcess([...REINS, 'dev', AGENTS, '--port=0', '--ui-port=0'], {
    env: { MODEL_URL: server.url, REINS_TASK_QUEUE: 'from-the-variable' },
  });
  await expect.poll(() => dev.screen, { timeout: 50_000 }).toMatch(/reins run helper.*\n/);
  const [, uiUrl] = /Temporal UI +(\S+)/.exec(dev.stdout);
  const [, address] = /--address (\S+) --task-queue from-the-file\n/.exec(dev.stdout);
  expect(dev.stdout).toMatch(/^Console +http:\/\/127\.0\.0\.1:(?!8234$)\d+$/m);
  expect([address, uiUrl]).toEqual(Array(2).fill(expect.stringContaining('127.0.0.1:')));
  expect((await fetch(uiUrl)).ok).toBe(true);
  const flags = flagsOf({ options: { address, store: join(dev.cwd, '.reins/reins.db'), taskQueue: 'from-the-file' } });
  await expect.poll(() => cli([...flags, 'doctor'])).toMatchObject({ code: 0 });

  await expectDrains(dev, flags, dev.ctrlC);
  expect([await isPortFree(portOf(address)), await isPortFree(portOf(uiUrl))]).toEqual([true, true]);
  expect(existsSync(join(dev.cwd, '.reins/temporal.db'))).toBe(true);
});

test('dev names a busy port, and the option that changes it', async () => {
  const port = portOf(inject('temporalAddress'));
  const file = fileWith('export const a = { name: "a", spec: {} };', 'agents.mjs');
  const dev = startProcess([...REINS, 'dev', file, `--port=${port}`, '--ui-port=0']);
  expect(await dev.exited).toBe(5);
  expect(dev.stderr).toMatch(new RegExp(`^reins: .*port ${port} on 127.0.0.1 is in use.*--port.*\n$`));
});

test("worker takes flags over the file's options, logs JSON lines, and drains and exits 0 on SIGTERM", async () => {
  const world = await startWorld({ respond: callsThenEchoes('slow') });
  const env = { MODEL_URL: world.server.url };
  const worker = startProcess([...REINS, ...flagsOf(world), 'worker', AGENTS, '--json'], { env });
  await expect.poll(() => worker.stdout, { timeout: 50_000 }).toContain('\n');
  expect(JSON.parse(worker.stdout)).toEqual({ agents: ['helper'], taskQueue: world.options.taskQueue });
  await expectDrains(worker, flagsOf(world), () => worker.child.kill('SIGTERM'));
  const logged = worker.stderr.trim().split('\n');
  expect(logged.map((line) => JSON.parse(line))).toContainEqual(expect.objectContaining({ state: 'STOPPED' }));
});

test('worker logs one line an entry, and a second signal ends it while a tool still runs', async () => {
  const world = await startWorld({ respond: callsThenEchoes('endless') });
  const worker = startProcess([...REINS, ...flagsOf(world), 'worker', AGENTS], {
    env: { MODEL_URL: world.server.url },
  });
  await world.reins.start({ agent: 'helper', input: 'Go.' });
  await expect.poll(() => worker.stderr, { timeout: 50_000 }).toMatch(/WARN One line.+and another.*\n/);
  for (const line of worker.stderr.trim().split('\n')) expect(line).toMatch(/^\d{4}-\S+Z (INFO|WARN) /);
  await expectEndsAtSecondSignal(worker);
});

test('a second signal ends dev, even while its agents file is loading', async () => {
  const source = "console.error('Loading.'); await new Promise(() => setInterval(() => {}, 1000));";
  const dev = startProcess([...REINS, 'dev', fileWith(source, 'agents.mjs'), '--port=0', '--ui-port=0']);
  await dev.shows('Loading.');
  await expectEndsAtSecondSignal(dev);
});

const AB = 'const [a, b]: object[] = [{ name: "a", spec: {} }, { name: "b", spec: {} }];';

test.each([
  ['export default a;', ['a']],
  ['export default [a, b];', ['a', 'b']],
  ['export default { agents: [b] };', ['b']],
  ['export const agents = { b }; export { a };', ['b']],
  ['export { a, b, a as again }; export const other = 1;', ['a', 'b']],
  ['module.exports = { agents: [a] };', ['a']],
])('an agents file may say: %s', async (source, names) => {
  const { agents } = await loadAgentsFile(fileWith(`${AB}\n${source}`, 'agents.ts'));
  expect(agents.map(({ name }) => name)).toEqual(names);
});

test.each([
  ['export const tools = {};', /exports no agent.*It exports: tools/],
  ['export const agents = [a, { name: "c" }];', /does not come from defineAgent/],
  ['export { a }; export const options = 5;', /`options` that are not an object/],
  ['export const = ;', /cannot be loaded.*agents\.ts:2/s],
  ['throw new Error("No key.");', /cannot be loaded: No key\.\n.*agents\.ts:2/],
])('an agents file is refused that says: %s', async (source, message) => {
  const refused = await cli(['worker', fileWith(`${AB}\n${source}`, 'agents.ts')]);
  expect(refused).toMatchObject({ code: 2, stderr: expect.stringMatching(message) });
});

test('an agents file that is missing is named', async () => {
  expect((await cli(['dev', join(tempFolder(), 'none.ts')])).stderr).toMatch(/none\.ts" does not exist/);
});
