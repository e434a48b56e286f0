import { jsonSchema, tool, wrapLanguageModel } from 'ai';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { defineTool } from '../../../src/index.js';
import { gate } from '../../../src/testing/index.js';
import { vendors } from '../../support/vendor-models.js';
import { inTurn } from '../turn/harness.js';
import { callsOnce, refusal, sentIn, startVendorWorld } from './vendor-world.js';

let held = gate();
const wait = defineTool({
  inputSchema: z.object({}),
  execute: (_, ctx) => held.wait(ctx.abortSignal).then(() => 'Waited.'),
});
const union = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('refund'), order: z.string() }),
  z.object({ kind: z.literal('note'), at: z.tuple([z.number(), z.number()]) }),
]);
const shapes = {
  act: tool({ inputSchema: union, strict: true, execute: ({ kind }) => `Did ${kind}.` }),
  bare: tool({ inputSchema: jsonSchema({ type: 'object' }), execute: () => 'Bare.' }),
};
const wrapped = (model) => wrapLanguageModel({ model, middleware: {} });

const world = await startVendorWorld(
  (modelOf) => {
    const accounts = [modelOf('responses'), modelOf('responses', { apiKey: 'second-account' })];
    const thinking = { anthropic: { thinking: { type: 'enabled', budgetTokens: 1024 } } };
    return {
      twoAccounts: { model: accounts[0], fallbacks: [accounts[1]] },
      twoWrapped: { model: wrapped(accounts[0]), fallbacks: [wrapped(accounts[1])] },
      toClaude: { model: modelOf('kimi'), fallbacks: [modelOf('anthropic')], providerOptions: thinking },
      waitingMistral: { model: modelOf('mistral'), tools: { wait } },
      waitingLocal: { model: modelOf('compatible'), tools: { wait } },
      shapesClaude: { model: modelOf('anthropic'), tools: shapes },
      shapesOpenai: { model: modelOf('responses'), tools: shapes },
    };
  },
  { retries: { provider: 0 } },
);
const pays = { reasoning: 'Hm.', calls: [{ name: 'pay' }] };
const down = refusal('Down.', 503);

test('a thread goes round every provider, and each gets all that was said and done', async () => {
  const send = world.newThread();
  for (const [index, vendor] of vendors.entries()) {
    const { text, requests } = await send(`Pay ${vendor}.`, callsOnce({ name: 'pay' }), vendor);
    expect([text, requests.length]).toEqual(['Done.', 2]);
    expect(requests[1].messages.filter(({ role }) => role === 'tool')).toHaveLength(index + 1);
  }
});

test.each(['twoAccounts', 'twoWrapped'])(
  'each OpenAI account gets its own reasoning and no other (%s)',
  async (agent) => {
    const { text, requests, model } = await world.newThread(agent)('Go.', inTurn(pays, down, pays, 'Done.'));
    const reasoning = requests.map(({ body }) => body.input.filter(({ type }) => type === 'reasoning').length);
    expect([text, reasoning, model]).toEqual(['Done.', [0, 1, 0, 1], 'openai.responses/gpt-5']);
  },
);

test('reasoning that a provider no longer accepts is left out from then on', async () => {
  const send = world.newThread('responses');
  await send('Go.', callsOnce({ name: 'pay' }));
  const respond = (request) =>
    /"reasoning","id"/.test(sentIn(request)) ? refusal('invalid_encrypted_content') : 'Done.';
  expect(await send('More.', respond)).toMatchObject({
    text: 'Done.',
    requests: { length: 3 },
    warnings: [{ code: 'part_omitted' }],
  });
  expect((await send('More.', respond)).requests).toHaveLength(1);
});

test("Kimi gets its own ids back, and Claude goes on from Kimi's calls although it is set to think", async () => {
  const numbered = { calls: [{ name: 'pay', id: 'functions.pay:0' }] };
  const { text, requests } = await world.newThread('toClaude')('Go.', inTurn(numbered, numbered, down, 'Done.'));
  expect(requests[2].messages.flatMap(({ tool_call_id: id }) => id ?? [])).toEqual([
    'functions.pay:0',
    'functions.pay:0',
  ]);
  expect([text, requests[3].vendor]).toEqual(['Done.', 'anthropic']);
});

test.each(['waitingMistral', 'waitingLocal'])('%s is answered after aborts and steers', async (agent) => {
  const send = world.newThread(agent);
  const interrupt = async (respond, how) => {
    held = gate();
    world.server.respond = respond;
    const run = await send.handle.send('Go.', { agent });
    await held.reached;
    await how(run);
    return run.result();
  };
  await interrupt(callsOnce({ name: 'wait' }), (run) => run.abort());
  await interrupt(
    () => ({ text: 'So far', hold: held.wait() }),
    (run) => run.abort(),
  );
  const steered = await interrupt(callsOnce({ name: 'wait' }), (run) => run.steer('Faster.').then(() => held.open()));
  expect([steered.text, world.server.requests.at(-1).lastUser]).toEqual(['Done.', 'Faster.']);
});

test.each(['openai', 'compatible', 'mistral'])('%s gets an image from a result as an image', async (vendor) => {
  const { requests, warnings } = await world.newThread(vendor)(
    'Go.',
    callsOnce({ name: 'fetch', input: { files: ['large'] } }),
  );
  const { messages } = requests[1];
  expect(messages.find(({ role }) => role === 'tool').content).toBe(
    'Fetched.\n[See the file "a.large" (image/png) below.]',
  );
  expect([messages.at(-1).content.map(({ type }) => type), warnings]).toEqual([['text', 'image_url'], []]);
});

test.each(['shapesClaude', 'shapesOpenai'])(
  '%s is sent schemas that it takes, and the originals are enforced',
  async (agent) => {
    const act = (input) => ({ name: 'act', input });
    const calls = [act({ kind: 'refund', order: '1' }), act({ kind: 'refund', at: [1, 2] }), { name: 'bare' }];
    const { results, requests } = await world.newThread(agent)('Go.', callsOnce(...calls));
    expect(results).toEqual(['Did refund.', expect.stringMatching(/do not fit.*order/), 'Bare.']);
    const [sent] = requests[0].body.tools;
    expect(sent.strict).not.toBe(true);
    expect(sent.parameters ?? sent.input_schema).toMatchObject({
      required: ['kind'],
      description: 'Give one of these: { kind: "refund", order }; { kind: "note", at }.',
    });
  },
);
