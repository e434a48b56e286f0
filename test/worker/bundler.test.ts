import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { defineAgent } from '../../src/index.js';
import { tempFolder } from '../support/temp.js';
import { startWorld } from '../support/world.js';

test("a plugin's configureBundler and the worker's bundlerOptions both shape the workflows", async () => {
  const world = await startWorld();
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
});
