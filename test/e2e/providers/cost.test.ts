import { isStepCount, tool } from 'ai';
import { expect, onTestFinished, test, vi } from 'vitest';
import { z } from 'zod';
import { describeUsage } from '../../../src/cli/format.js';
import { withPromptCache } from '../../../src/providers/model/provider-options.js';
import * as entries from '../../../src/store/entries.js';
import * as reads from '../../../src/store/reads.js';
import { inTurn } from '../turn/harness.js';
import { callsOnce, sentIn, startVendorWorld, withFiles } from './vendor-world.js';

const given = [];
const look = tool({ inputSchema: z.object({}), execute: (_, { messages }) => given.push(messages.splice(0).length) });
const priority = { openai: { serviceTier: 'priority' } };
const world = await startVendorWorld((modelOf, tools) => ({
  priorityResponses: { model: modelOf('responses'), providerOptions: priority },
  priorityChat: { model: modelOf('openai'), providerOptions: priority },
  ownPrice: { model: modelOf('anthropic'), prices: { 'claude-sonnet-4-5': { input: 1, output: 1, cacheWrite: 1.25 } } },
  halfPriced: {
    model: modelOf('anthropic'),
    prepareStep: ({ stepNumber }) => (stepNumber ? { model: modelOf('compatible') } : {}),
  },
  ...Object.fromEntries(
    ['anthropic', 'mistral', 'responses'].map((it) => [`cached_${it}`, { model: modelOf(it), promptCache: true }]),
  ),
  counting: { model: modelOf('compatible'), tools: { ...tools, look }, stopWhen: isStepCount(41) },
}));

const hourWrites = {
  usage: { input: 0, output: 0 },
  own: {
    usage: {
      cache_creation_input_tokens: 100_000,
      cache_creation: { ephemeral_5m_input_tokens: 0, ephemeral_1h_input_tokens: 100_000 },
    },
  },
};
const served = (service_tier) => ({ usage: { input: 100_000, output: 0 }, own: { service_tier } });

test.each([
  ['anthropic', hourWrites, 0.6],
  ['ownPrice', hourWrites, 0.2],
  ['priorityResponses', served('priority'), 0.25],
  ['priorityResponses', served('default'), 0.125],
  ['priorityChat', served(undefined), 0.25],
  ['priorityChat', served('default'), 0.125],
  ['openai', served('flex'), 0.0625],
])('agent %s is charged what its provider reports (case %#)', async (agent, answer, dollars) => {
  const { usage } = await world.newThread(agent)('Go.', () => ({ text: 'Done.', ...answer }));
  expect([usage.costUsd, usage.unpricedRequests]).toEqual([expect.closeTo(dollars, 6), undefined]);
});

test('a model with no price does not look free', async () => {
  const { usage: unknown } = await world.newThread('compatible')('Go.', callsOnce({ name: 'pay' }));
  expect([unknown.costUsd, unknown.unpricedRequests, describeUsage(unknown)]).toEqual([
    0,
    2,
    expect.stringContaining('cost unknown'),
  ]);
  const { usage: some } = await world.newThread('halfPriced')('Go.', callsOnce({ name: 'pay' }));
  expect([some.unpricedRequests, describeUsage(some)]).toEqual([1, expect.stringContaining('over $0.0')]);
});

test('promptCache asks for caching where that is needed', async () => {
  const bodyOf = async (agent) => (await world.newThread(agent)('Go.')).requests[0].body;
  expect((await bodyOf('cached_anthropic')).cache_control).toEqual({ type: 'ephemeral' });
  expect((await bodyOf('anthropic')).cache_control).toBeUndefined();
  expect((await bodyOf('cached_mistral')).prompt_cache_key).toEqual(expect.any(String));
  expect(await bodyOf('cached_responses')).toEqual(await bodyOf('responses'));
});

test.each([
  ['openrouter', 'anthropic/claude-sonnet-4.5', /"settings".*"openrouter":{"cacheControl"/],
  ['amazon-bedrock', 'us.anthropic.claude-sonnet-4-5', /"Go\.","providerOptions":{"bedrock":{"cachePoint"/],
  ['amazon-bedrock', 'amazon.nova-pro-v1:0', /"cachePoint"/],
  ['gateway', 'any', /"gateway":{"caching":"auto"/],
  ['openrouter', 'openai/gpt-5', /^(?!.*cache)/],
  ['amazon-bedrock', 'meta.llama3', /^(?!.*cache)/],
])('promptCache gives %s its own option for %s', (provider, modelId, option) => {
  const request = { model: { provider, modelId }, messages: [{ role: 'user', content: 'Go.' }], settings: {} };
  expect(JSON.stringify(withPromptCache(request, 'key'))).toMatch(option);
});

test('stopWhen and a tool of the AI SDK read each entry and event about once', async () => {
  // The cache holds what it has read weakly, and a collection of garbage must not decide this test.
  vi.stubGlobal(
    'WeakRef',
    class {
      constructor(value) {
        this.deref = () => value;
      }
    },
  );
  const spies = [
    vi.spyOn(entries, 'readBranch'),
    vi.spyOn(entries, 'readContext'),
    vi.spyOn(reads, 'readEventsOfTypes'),
  ];
  onTestFinished(() => void vi.unstubAllGlobals().restoreAllMocks());
  const { turns } = await world.newThread('counting')('Go.', () => ({ calls: [{ name: 'look' }] }));
  const rows = spies.flatMap(({ mock }) => mock.settledResults).reduce((sum, { value }) => sum + value.length, 0);
  expect([turns, given.at(-1)]).toEqual([41, 81]);
  expect(rows).toBeGreaterThan(2 * 40);
  expect(rows).toBeLessThan(5 * 41);
});

test('a request begins with the very bytes of the one before, on another worker too', async () => {
  const send = world.newThread('kimi');
  await send(withFiles('Look.', 'png', 'csv'), callsOnce({ name: 'fetch', input: { files: ['png', 'zip'] } }));
  const pay = { reasoning: 'Hm.', calls: [{ name: 'pay' }] };
  const before = await send('Pay.', inTurn(pay, 'Done.'), 'mistral');
  await world.workers[0].shutdown();
  await world.startWorker({ agents: world.agents });
  const after = await send('Again.', inTurn(pay, 'Done.'), 'mistral');
  const requests = [...before.requests, ...after.requests];
  for (const [index, { body }] of requests.slice(1).entries()) {
    const earlier = requests[index];
    expect(sentIn({ body: { ...body, messages: body.messages.slice(0, earlier.messages.length) } })).toBe(
      sentIn(earlier),
    );
  }
});
