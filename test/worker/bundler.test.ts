import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { defineAgent } from '../../src/index.js';
import { workflowBundle } from '../../src/worker/index.js';
import { tempFolder } from '../support/temp.js';
import { startWorld } from '../support/world.js';

test("a plugin's configureBundler and the worker's bundlerOptions both shape the workflows", async () => {
  const world = await startWorld();
  const cache = tempFolder();
  vi.stubEnv('REINS_CACHE_DIR', cache);
  onTestFinished(() => void vi.unstubAllEnvs());
  const interceptor = join(tempFolder(), 'interceptor.cjs');
  const code = "exports.interceptors = () => ({ inbound: [{ handleQuery: async () => require('answer') }] });";
  writeFileSync(interceptor, code);
  const answer = join(tempFolder(), 'answer.cjs');
  writeFileSync(answer, "module.exports = 'intercepted';");
  const configureBundler = (options) => ({ ...options, workflowInterceptorModules: [interceptor] });
  const webpackConfigHook = (config) => {
    config.resolve.alias.answer = answer;
    return config;
  };
  await world.startWorker({
    agents: [defineAgent({ name: 'agent', model: world.server.model() })],
    temporal: { plugins: [{ name: 'intercepting', configureBundler }], bundlerOptions: { webpackConfigHook } },
  });
  const run = await world.reins.start({ agent: 'agent', input: 'Go' });
  expect((await run.result()).status).toBe('completed');
  expect(await world.workflow(run).query('anything')).toBe('intercepted');
  // What the additions import could change, so such a build is not cached.
  expect(readdirSync(cache)).toEqual([]);
});

test('a worker that is given a bundle builds none', async () => {
  const configureBundler = vi.fn((options) => options);
  const world = await startWorld({
    agents: (model) => [defineAgent({ name: 'agent', model })],
    temporal: { plugins: [{ name: 'bundling', configureBundler }], workflowBundle: await workflowBundle() },
  });
  expect((await (await world.reins.start({ agent: 'agent', input: 'Go' })).result()).status).toBe('completed');
  expect(configureBundler).not.toHaveBeenCalled();
});
