import { fork } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Client, Connection } from '@temporalio/client';
import Libsql from 'libsql';
import { expect, inject, onTestFinished, test } from 'vitest';
import { startDevServer } from '../../../src/dev/dev-server.js';
import { isPortFree } from '../../../src/dev/ports.js';
import { fakeProgram } from '../../support/fake-program.js';
import { tempFolder } from '../../support/temp.js';

const cli = inject('temporalCli');
const portOf = (address) => Number(address.split(':').at(-1));

async function start(options) {
  const server = await startDevServer({ cli, ...options });
  onTestFinished(server.stop);
  return server;
}

async function withClient(address, use) {
  const connection = await Connection.connect({ address });
  return use(new Client({ connection })).finally(() => connection.close());
}

const startWorkflow = (address, workflowId, searchAttributes) =>
  withClient(address, (client) => client.workflow.start('idle', { workflowId, taskQueue: 'nobody', searchAttributes }));

test('keeps its workflows through a crash and a restart, and frees its ports when stopped', async () => {
  const server = await start({ ui: true, searchAttributes: ['Team'] });
  expect((await fetch(`${server.uiUrl}/api/v1/namespaces/default`)).status).toBe(200);
  await startWorkflow(server.address, 'kept', { Team: ['red'] });

  await server.kill();
  expect(await isPortFree(portOf(server.address))).toBe(true);
  await server.start();
  await server.restart();
  const kept = await withClient(server.address, (client) => client.workflow.getHandle('kept').describe());
  expect(kept.searchAttributes.Team).toEqual(['red']);

  await server.stop();
  expect([await isPortFree(portOf(server.address)), await isPortFree(portOf(server.uiUrl))]).toEqual([true, true]);
  await expect(server.start()).rejects.toThrow('stopped for good');
});

test('keeps a given file, and adds search attributes to it later', async () => {
  const dbFile = join(tempFolder(), 'new folder', 'temporal.db');
  const first = await start({ dbFile });
  expect(first.uiUrl).toBeUndefined();
  await startWorkflow(first.address, 'kept', {});
  await first.stop();

  const { address } = await start({ dbFile, searchAttributes: ['Team'] });
  await startWorkflow(address, 'tagged', { Team: ['red'] });
  await expect(startWorkflow(address, 'kept', {})).rejects.toThrow('already started');
});

test('waits for a file that the last server has yet to let go of', async () => {
  const folder = tempFolder();
  const [dbFile, launches] = [join(folder, 'temporal.db'), join(folder, 'launches')];
  await (await start({ dbFile })).stop();
  const holder = new Libsql(dbFile);
  onTestFinished(() => holder.close());
  holder.exec('begin immediate');

  const counted = fakeProgram(folder, 'temporal', `printf x >> '${launches}'; exec '${cli}' "$@"`);
  const release = expect
    .poll(() => readFileSync(launches, 'utf8'))
    .toMatch('xx')
    .then(() => holder.exec('rollback'));
  const [{ address }] = await Promise.all([start({ dbFile, cli: counted }), release]);
  await startWorkflow(address, 'after', {});
});

test.each(['port', 'uiPort'])('names a busy %s', async (option) => {
  const port = portOf(inject('temporalAddress'));
  await expect(start({ [option]: port })).rejects.toMatchObject({
    code: 'setup_failed',
    message: expect.stringContaining(`port ${port} on 127.0.0.1 is in use`),
  });
});

test.each([
  [{ port: 70_000 }, '70000 is not a port'],
  [{ uiPort: Number.NaN }, 'NaN is not a port'],
  [{ port: 7000, uiPort: 7000 }, 'cannot share port 7000'],
  [{ dbFile: join(cli, 'temporal.db') }, "Cannot keep Temporal's state"],
  [{ cli: join(cli, 'absent') }, 'not an executable file'],
])('refuses bad options (%#)', async (options, message) => {
  await expect(start(options)).rejects.toThrow(message);
});

test('a server that fails to start is reported in its own words', async () => {
  const broken = fakeProgram(tempFolder(), 'temporal', 'echo "file is not a database" >&2; exit 1');
  await expect(start({ cli: broken })).rejects.toThrow(/did not start.*code 1.*file is not a database/s);
});

test("survives its parent's Ctrl-C, and leaves nothing when the parent is killed", async () => {
  const temp = tempFolder();
  const parent = fork(join(import.meta.dirname, 'dev-server-parent.ts'), {
    execArgv: ['--import', 'tsx'],
    env: { ...process.env, TEMPORAL_CLI: cli, TMPDIR: temp },
    detached: true,
  });
  onTestFinished(() => void parent.kill('SIGKILL'));
  const serverFolders = () => readdirSync(temp).filter((name) => name.startsWith('reins-'));
  const [address] = await once(parent, 'message');
  expect(serverFolders()).toHaveLength(1);

  // A terminal signals the whole process group.
  process.kill(-parent.pid, 'SIGINT');
  expect(await once(parent, 'message')).toContain('default');

  process.kill(-parent.pid, 'SIGKILL');
  await expect.poll(serverFolders).toEqual([]);
  expect(await isPortFree(portOf(address))).toBe(true);
});
