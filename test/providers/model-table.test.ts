import { execFileSync } from 'node:child_process';
import { anthropic, createAnthropic } from '@ai-sdk/anthropic';
import { createOpenAI } from '@ai-sdk/openai';
import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import { wrapLanguageModel } from 'ai';
import { expect, test } from 'vitest';
import { noUsage } from '../../src/protocol/usage.js';
import { contextWindowOf, costOf, modelName } from '../../src/providers/model/model-table.js';

const openai = createOpenAI({ baseURL: 'https://api.openai.com/v1' });
const claude = createAnthropic({ baseURL: 'https://api.anthropic.com/v1' })('claude-sonnet-4-5');
const usage = { ...noUsage, inputTokens: 1000, cacheReadTokens: 100, cacheWriteTokens: 50, outputTokens: 10 };
const wrapped = (model) => wrapLanguageModel({ model, middleware: {} });
const baseURL = 'http://localhost:11434/v1';

test("knows the vendors' windows, and prices cached tokens at their own rates", () => {
  expect([openai('gpt-4o'), openai.chat('gpt-4o'), claude].map(contextWindowOf)).toEqual([128_000, 128_000, 200_000]);
  expect(costOf(claude, usage)).toBeCloseTo((850 * 3 + 100 * 0.3 + 50 * 3.75 + 10 * 15) / 1e6, 10);
  expect(costOf(wrapped(claude), usage)).toBe(costOf(claude, usage));
});

test('loads the table and prices a request without the network', () => {
  // In a new process, since the table is loaded once.
  const program = `
    const { costOf } = await import('${new URL('../../src/providers/model/model-table.ts', import.meta.url)}');
    const { Socket } = await import('node:net');
    globalThis.fetch = Socket.prototype.connect = () => process.exit(1);
    console.log(costOf({ provider: 'anthropic', modelId: 'claude-sonnet-4-5' }, ${JSON.stringify(usage)}));`;
  const printed = execFileSync(process.execPath, ['--import', 'tsx', '--input-type=module', '--eval', program]);
  expect(Number.parseFloat(printed)).toBe(costOf(claude, usage));
});

test('recognises a vendor by its address, whatever the provider is called', () => {
  const model = createOpenAICompatible({ name: 'mine', baseURL: 'https://api.openai.com/v1' })('gpt-4o');
  expect(costOf(model, usage)).toBeCloseTo((900 * 2.5 + 100 * 1.25 + 10 * 10) / 1e6, 10);
});

test.each([
  ['a local server behind the OpenAI provider', createOpenAI({ baseURL }).chat('gpt-4o')],
  ['a local server behind the Anthropic provider', createAnthropic({ baseURL })('claude-sonnet-4-5')],
  ["a local server under a vendor's name", createOpenAICompatible({ name: 'openai', baseURL })('gpt-4o')],
  ['a local server behind middleware', wrapped(createOpenAI({ baseURL })('gpt-4o'))],
  [
    "a proxy with a vendor's address in its path",
    createOpenAI({ baseURL: 'https://proxy.test/https://api.openai.com' })('gpt-4o'),
  ],
  ['an unlisted model', anthropic('no-such-model')],
])('has no price and no window for %s', (_, model) => {
  expect([costOf(model, usage), contextWindowOf(model)]).toEqual([undefined, undefined]);
});

test('a given price wins, and cached tokens cost the input price unless it says otherwise', () => {
  expect(costOf(claude, usage, { input: 1, output: 2 })).toBeCloseTo(1020 / 1e6, 10);
  expect(costOf(claude, usage, { input: 1, output: 2, cacheRead: 0, cacheWrite: 3 })).toBeCloseTo(1020 / 1e6, 10);
  expect(costOf(claude, usage, { input: 1, output: 0, cacheRead: 0 })).toBeCloseTo(900 / 1e6, 10);
});

test('a given price for the one-hour cache wins over twice the input price', () => {
  const price = { input: 1, output: 0, cacheWrite1h: 5 };
  expect(costOf(claude, usage, price, { cacheWrite1hTokens: 50 })).toBeCloseTo((950 + 50 * 5) / 1e6, 10);
});

test('names a model by provider and id', () => {
  expect(modelName(openai('gpt-5'))).toBe('openai.responses/gpt-5');
});
