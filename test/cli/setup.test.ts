import { existsSync } from 'node:fs';
import { Client, Connection } from '@temporalio/client';
import { afterAll, expect, inject, test } from 'vitest';
import { startDevServer } from '../../src/dev/dev-server.js';
import { createSweepSchedule } from '../fixtures/sweep-schedule.js';
import { freshStore, storeKinds } from '../support/stores.js';
import { cli } from './harness.js';

// A server of its own, because the suite's has the search attributes already.
const server = await startDevServer({ cli: inject('temporalCli') });
afterAll(() => server.stop());

const statuses = ({ json }) => Object.fromEntries(json.checks.map(({ name, status }) => [name, status]));

test('setup puts right what doctor finds, and can be repeated', async () => {
  const store = await freshStore(storeKinds.at(-1));
  const reins = (...args) => cli([`--address=${server.address}`, `--store=${store}`, ...args]);
  const provisioned = (status) => ({ store: status, 'search attributes': status, schedule: status });

  const before = await reins('doctor', '--json');
  expect(before.code).toBe(1);
  expect(statuses(before)).toEqual({ server: 'ok', namespace: 'ok', workers: 'failed', ...provisioned('failed') });
  expect(await reins('ls')).toMatchObject({ code: 5, stderr: expect.not.stringContaining('migrate') });

  expect(await reins('setup', '--sweep-interval=2h')).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/added Reins/),
  });
  expect((await reins('setup')).stdout).toMatch(/ok +search attributes +all present\nok +schedule .* every 7200 s/);
  expect(statuses(await reins('doctor', '--json'))).toMatchObject(provisioned('ok'));

  const connection = await Connection.connect({ address: server.address });
  await (await createSweepSchedule(new Client({ connection }), 'reins', '1h')).pause();
  await connection.close();
  expect((await reins('doctor')).stdout).toMatch(/failed +schedule .* is paused/);
});

test('setup binds no store to a namespace that does not exist', async () => {
  const store = await freshStore('sqlite');
  const { code, stderr } = await cli(['setup', `--address=${server.address}`, `--store=${store}`, '--namespace=typo']);
  expect([code, existsSync(store)]).toEqual([5, false]);
  expect(stderr).toContain('"typo" does not exist');
});

test('doctor names a server that is down, and skips what needs it', async () => {
  const { address, stop } = server;
  await stop();
  const found = await cli(['doctor', '--json', `--address=${address}`, `--store=${await freshStore('sqlite')}`]);
  expect(statuses(found)).toMatchObject({ server: 'failed', namespace: 'skipped', workers: 'skipped' });
  expect(found.json.checks[0].detail).toContain(`cannot be reached at ${address}`);
  expect(found.json.checks[0].detail).toContain('ECONNREFUSED');
});
