import { createOpenAI } from '@ai-sdk/openai';
import { beforeAll, describe, expect, test } from 'vitest';
import { gate } from '../../../src/testing/index.js';
import { storeKindsOfPass } from '../../support/stores.js';
import { callsThenEchoes, startWorld } from '../../support/world.js';
import { byAgent, finish, named, ofType, play, task, toolThat, type World } from './script.js';

const usage = { input: 90, output: 10 };
const costs = (script) => async (request) => {
  const reply = await script(request);
  return { usage, ...(typeof reply === 'string' ? { text: reply } : reply) };
};
const loops = () => ({ calls: [{ name: 'noop' }] });

describe.each(storeKindsOfPass)('on %s', (kind) => {
  let world: World;
  beforeAll(async () => {
    const agents = (model) => {
      // OpenAI's package with its own address, whose requests this fetch takes to the test's server.
      const local = (_, init) => fetch(`${world.server.url}/chat/completions`, init);
      const listed = createOpenAI({ apiKey: 'test', fetch: local }).chat('gpt-4o-2024-08-06');
      const tools = { noop: toolThat(() => 'ok', { inline: true }) };
      const prices = { test: { input: 1000, output: 10_000 } };
      const spender = named('spender', model, { tools, prices });
      const thrifty = named('thrifty', model, { tools, budget: { tokens: 200 } });
      const team = { spender: spender.asTool(), thrifty: thrifty.asTool() };
      return [
        spender,
        thrifty,
        named('root', model, { tools: team, prices }),
        named('unpriced', model),
        named('listed', listed),
        named('discounted', listed, { prices: { [listed.modelId]: { input: 1, output: 2 } } }),
      ];
    };
    world = await startWorld({ kind, agents, shared: true });
  });

  test("a child that overspends stops the tree, and the root's usage is the sum of all requests", async () => {
    const sibling = gate();
    const spender = async ({ lastUser }) => {
      if (lastUser === 'Idle.') return { hold: sibling.wait() };
      await sibling.reached;
      return loops();
    };
    const root = callsThenEchoes(task('spender'), task('spender', 'Idle.'));
    const result = await play(world, 'root', costs(byAgent({ root, spender })), { budget: { tokens: 350 } });
    expect(result.error).toEqual({ code: 'budget_exceeded', message: 'The budget is used up: 400 of 350 tokens.' });
    expect(result.requests.filter(({ lastUser }) => lastUser !== 'Idle.')).toHaveLength(4);
    expect(result.usage).toMatchObject({ requests: 4, inputTokens: 360, outputTokens: 40, totalTokens: 400 });
    expect(result.usage.costUsd).toBeCloseTo(4 * 0.19, 10);
    expect(ofType(result.events, 'run_end').map(({ status }) => status)).toEqual(['aborted', 'aborted', 'failed']);
  });

  test('runs that name one key draw on one total, and overshoot by at most a request each', async () => {
    const together = gate();
    world.server.respond = costs(async () => {
      if (together.arrivals === 3) together.open();
      await together.wait();
      return loops();
    });
    const before = world.server.requests.length;
    const request = { agent: 'spender', input: 'Go.', budget: { tokens: 1000, key: 'december' } };
    const results = await Promise.all([1, 2, 3, 4].map(async () => finish(await world.reins.start(request))));
    const spent = results.reduce((sum, { usage }) => sum + usage.totalTokens, 0);
    expect(results.map(({ error }) => error.code)).toEqual(Array(4).fill('budget_exceeded'));
    expect(spent).toBe(100 * (world.server.requests.length - before));
    expect(spent).toBeGreaterThanOrEqual(1000);
    expect(spent).toBeLessThan(1000 + 4 * 100);

    const late = await play(world, 'spender', () => 'Hi.', request);
    expect(late.error.message).toBe(`Budget "december" is used up: ${spent} of 1000 tokens.`);
    expect(late.requests).toEqual([]);
    const elsewhere = await world.reins.as({ tenant: 'other' }).start(request);
    expect(await elsewhere.result()).toMatchObject({ status: 'completed' });
  });

  test('a dollar budget stops at the given price, also through a key', async () => {
    const request = { budget: { usd: 0.5, key: 'dollars' } };
    const { error, requests } = await play(world, 'spender', costs(loops), request);
    expect(error.message).toBe('Budget "dollars" is used up: $0.5700 of $0.5.');
    expect(requests).toHaveLength(3);
  });

  if (kind !== 'sqlite') return;

  test("a request cannot lift an agent's own budget", async () => {
    const { error, requests } = await play(world, 'thrifty', costs(loops), { budget: { tokens: 1e6 } });
    expect(error.message).toContain('200 of 200 tokens');
    expect(requests).toHaveLength(2);
  });

  test('the request that crosses the limit has its calls run, and as a final answer completes the run', async () => {
    const budget = { tokens: 50 };
    const { error, events } = await play(world, 'spender', costs(loops), { budget });
    expect([error.code, ofType(events, 'tool_end')]).toMatchObject(['budget_exceeded', [{ outcome: 'ok' }]]);

    const own = { usage: { completion_tokens_details: { reasoning_tokens: 4 } } };
    const replies = [
      { text: 'Cut', cut: true },
      { text: 'Hi.', own },
    ];
    expect(
      await play(
        world,
        'spender',
        costs(() => replies.shift()),
        { budget },
      ),
    ).toMatchObject({
      status: 'completed',
      usage: { requests: 1, totalTokens: 100, reasoningTokens: 4 },
    });
  });

  test("a sub-agent's own budget fails only the sub-agent", async () => {
    const result = await play(
      world,
      'root',
      costs(byAgent({ root: callsThenEchoes(task('thrifty')), thrifty: loops })),
    );
    expect(result).toMatchObject({ status: 'completed', text: expect.stringContaining('budget_exceeded') });
    expect(result.usage.totalTokens).toBe(400);
  });

  test('a dollar budget on a model with no price is refused before any request', async () => {
    const { error, requests } = await play(world, 'unpriced', () => 'Hi.', { budget: { usd: 1 } });
    expect(error).toMatchObject({ code: 'price_unknown', message: expect.stringContaining('prices of agent') });
    expect(requests).toEqual([]);
  });

  test.each([
    ['listed', (90 * 2.5 + 10 * 10) / 1e6],
    ['discounted', (90 * 1 + 10 * 2) / 1e6],
  ])('the %s price gives the cost', async (agent, cost) => {
    const result = await play(
      world,
      agent,
      costs(() => 'Hi.'),
      { budget: { usd: 1 } },
    );
    expect(result.status).toBe('completed');
    expect(result.usage.costUsd).toBeCloseTo(cost, 12);
  });
});
