import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import { wrapLanguageModel } from 'ai';
import { expect, test } from 'vitest';
import { retryRulesOf } from '../../src/activities/runtime/backoff.js';
import { limitsOn } from '../../src/agent/limits.js';
import { arrivedBy, charge } from '../../src/domain/limits/rates.js';
import { throttleNameOf } from '../../src/providers/model/account.js';
import { settingsOf } from '../../src/worker/options.js';

test('a request counts for one window from the start of its answer, or from 5 s after it was sent', () => {
  const charges = charge({ now: 100_000, added: () => [] }, [{ name: 'r', windowMs: 10_000, tokens: 0 }]);
  const countsUntil = (answerBegan) => arrivedBy(charges, answerBegan)[0].expiresAt;
  expect([countsUntil(101_000), countsUntil(160_000)]).toEqual([111_000, 115_000]);
});

test('a window is a minute by default, and a limit has the name that it is given', () => {
  const limits = limitsOn('agent', 'writer', { rateLimit: { name: 'openai', requests: 1 } });
  expect(limits).toMatchObject([{ name: 'rate:openai', terms: { windowMs: 60_000 } }]);
});

test('a run that is held back waits 7 s by default before it falls back', () => {
  expect(retryRulesOf(settingsOf({}), ['spare']).patienceMs).toBe(7000);
});

test('a 429 is about one address, and under middleware about one tenant', async () => {
  const modelAt = (baseURL) => createOpenAICompatible({ name: 'test', baseURL, apiKey: 'key' })('test');
  const model = modelAt('https://one.test');
  const wrapped = wrapLanguageModel({ model, middleware: {} });
  const nameOf = (model, tenant) => throttleNameOf({ model, settings: {} }, tenant);
  expect(await nameOf(model, 'a')).toBe(await nameOf(model, 'b'));
  expect(await nameOf(model, 'a')).not.toBe(await nameOf(modelAt('https://two.test'), 'a'));
  expect(await nameOf(wrapped, 'a')).toBe(await nameOf(wrapped, 'a'));
  expect(await nameOf(wrapped, 'a')).not.toBe(await nameOf(wrapped, 'b'));
});
