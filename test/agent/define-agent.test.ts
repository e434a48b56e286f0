import { expect, test } from 'vitest';
import { z } from 'zod';
import { Registry } from '../../src/agent/registry.js';
import { defineAgent, defineExternalAgent, defineTool } from '../../src/index.js';
import { scriptedModel } from '../../src/testing/scripted-model.js';

const agent = (options) => defineAgent({ name: 'a', model: scriptedModel([]), ...options });
const register = (options) => new Registry([agent(options)], 'reins');
const inputSchema = z.object({});
const noop = defineTool({ inputSchema, execute: () => 1 });
const other = agent({ name: 'b' });
const external = defineExternalAgent({ name: 'b', driver: {} });

test.each([
  ['a name with a space', { name: 'a b' }, 'letters, digits'],
  ['a name of 53 letters', { name: 'a'.repeat(53) }, 'up to 52'],
  ['a model given as a string', { model: 'gpt-5' }, 'model object'],
  ['no turns', { maxTurns: 0 }, 'at least 1'],
  ['an empty budget', { budget: {} }, 'tokens or usd'],
  ['a budget that is not a number', { budget: { usd: Number.NaN, tokens: 1 } }, 'usd'],
  ['half a price', { prices: { m: { input: 1 } } }, 'm.output'],
  ['a price that is not a number', { prices: { m: { input: 1, output: Number.NaN } } }, 'm.output'],
  ['a tool name that providers refuse', { tools: { 'a.b': noop } }, 'needs a name'],
  ['a tool whose execute is null', { tools: { idle: { inputSchema, execute: null } } }, 'that is empty'],
  ['two agents of one name', { handoffs: [agent()] }, 'more than one agent "a"'],
  ['a tool named like a handoff', { tools: { transfer_to_b: noop }, handoffs: [other] }, 'defined twice'],
  ['a handoff to something else', { handoffs: ['b'] }, 'defineAgent()'],
  ['a handoff to an external agent', { handoffs: [external] }, 'asTool()'],
])('%s is refused before any run', (_, options, message) => {
  const refusal = expect.objectContaining({ code: 'invalid_config', message: expect.stringContaining(message) });
  expect(() => register(options)).toThrow(refusal);
});

test('a name may have 52 letters, digits, "_" and "-"', () => {
  expect(() => register({ name: 'a_-7'.repeat(13) })).not.toThrow();
});
