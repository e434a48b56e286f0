import { setTimeout as sleep } from 'node:timers/promises';
import { jsonSchema, tool } from 'ai';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { defineAgent, defineTool } from '../../src/index.js';
import { play, toolOf } from '../e2e/turn/harness.js';
import { startWorld } from '../support/world.js';

const world = await startWorld({ shared: true });
const model = world.server.model();
const inputSchema = z.object({});
const execute = () => 'ok';
const agent = (options = {}) => defineAgent({ name: 'agent', model, ...options });
const withTool = (it) => ({ agents: [agent({ tools: { it } })] });
const withAgent = (options) => ({ agents: [agent(options)] });
const withOptions = (options) => ({ agents: [agent()], ...options });

test.each([
  [/agent name "my agent"/, () => withAgent({ name: 'my agent' })],
  [/model of agent "agent" is the string "gpt-5"/, () => withAgent({ model: 'gpt-5' })],
  [/model of agent "agent" is not a model/, () => withAgent({ model: undefined })],
  [/fallback of agent "agent"/, () => withAgent({ fallbacks: ['gpt-5'] })],
  [/maxTurns of agent "agent" is 0/, () => withAgent({ maxTurns: 0 })],
  [/"my tool" .* needs a name/, () => withAgent({ tools: { 'my tool': toolOf(execute) } })],
  [/output schema of agent "agent" .*Date/, () => withAgent({ output: z.object({ at: z.date() }) })],
  [/needs an inputSchema/, () => withTool(defineTool({ execute }))],
  [/outputSchema of tool "it" .*Date/, () => withTool(tool({ inputSchema, outputSchema: z.date() }))],
  [/timeout is "soon"/, () => withTool(toolOf(execute, { timeout: 'soon' }))],
  [/tool "it" .*jsonSchema\(\)/, () => withTool(toolOf(execute, { inputSchema: { type: 'object' } }))],
  [/tool "it" .*jsonSchema\(\)/, () => withTool(toolOf(execute, { inputSchema: { id: z.string() } }))],
  [/tool "it" .*Date/, () => withTool(toolOf(execute, { inputSchema: z.object({ at: z.date() }) }))],
  [/tool "it" .*type string/, () => withTool(tool({ inputSchema: jsonSchema({ type: 'string' }), execute }))],
  [/at least one agent/, () => ({ agents: [] })],
  [/come from defineAgent/, () => ({ agents: [{ name: 'agent', model }] })],
  [/more than one agent "agent"/, () => ({ agents: [agent(), agent()] })],
  [/timing.abortGrace is "-1"/, () => withOptions({ timing: { abortGrace: -1 } })],
  [/retries.provider is 1.5/, () => withOptions({ retries: { provider: 1.5 } })],
])('a worker does not start on a bad definition: %s', async (message, options) => {
  const start = async () => world.startWorker(options());
  await expect(start()).rejects.toMatchObject({ code: 'invalid_config', message: expect.stringMatching(message) });
});

test('a plugin that is slow to let the worker run does not make tools see a shutdown', async () => {
  const slow = { name: 'slow', runWorker: (worker, next) => sleep(200).then(() => next(worker)) };
  const tools = { look: toolOf((_input, ctx) => ctx.shuttingDown) };
  await world.startWorker({ agents: [agent({ tools })], temporal: { plugins: [slow] } });
  expect((await play(world, ['look'])).text).toBe('false');
});
