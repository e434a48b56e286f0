import { existsSync } from 'node:fs';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { connect } from '../../../src/client/index.js';
import { defineAgent } from '../../../src/index.js';
import { scriptedModel } from '../../../src/testing/scripted-model.js';
import { ReinsPlugin } from '../../../src/worker/index.js';
import { tempFolder } from '../../support/temp.js';

// Nothing here dials: a client connects on first use, and the plugin is given a connection that cannot be used.

const home = process.cwd();
const refused = { code: 'invalid_config', message: expect.stringContaining('REINS_STORE') };
beforeEach(() => {
  vi.stubEnv('REINS_STORE', '');
  process.chdir(tempFolder());
});
afterEach(() => {
  vi.unstubAllEnvs();
  process.chdir(home);
});

test.each(['temporal.invalid:7233', 'localhost.invalid:7233', '127.0.0.1.invalid'])(
  'refuses the default store to a client and a worker whose Temporal is at %s',
  async (address) => {
    await expect(connect({ address })).rejects.toMatchObject(refused);
    const plugin = new ReinsPlugin({ agents: [defineAgent({ name: 'a', model: scriptedModel([]) })], address });
    await expect(plugin.configureWorker({ taskQueue: 'reins', connection: {} })).rejects.toMatchObject(refused);
    expect(existsSync('.reins')).toBe(false);
  },
);

test.each(['localhost:7233', '127.0.0.1:7233', '[::1]:7233'])(
  'uses a local file with Temporal at %s',
  async (address) => {
    await (await connect({ address })).close();
    expect(existsSync('.reins/reins.db')).toBe(true);
  },
);
