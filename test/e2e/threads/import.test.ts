import { tool } from 'ai';
import { expect, onTestFinished, test } from 'vitest';
import { z } from 'zod';
import { connect } from '../../../src/client/index.js';
import { defineAgent } from '../../../src/index.js';
import { apiOf, refusal } from '../../http/support.js';
import { storeKindsOfPass } from '../../support/stores.js';
import { vendorModel, vendors } from '../../support/vendor-models.js';
import { startWorld } from '../../support/world.js';

const world = await startWorld({ shared: true, kind: storeKindsOfPass[0] });
await world.startWorker({
  agents: vendors.map((name) => defineAgent({ name, model: vendorModel(world.server.url, name) })),
});
const newThread = () => world.reins.thread(crypto.randomUUID());

const text = (words) => ({ type: 'text', text: words });
const call = (toolCallId, state, more) => ({
  type: 'tool-look',
  toolCallId,
  state,
  input: { of: toolCallId },
  ...more,
});
const PNG = 'data:image/png;base64,iVBORw0KGgo=';

const CONVERSATION = [
  {
    id: 'u1',
    role: 'user',
    metadata: { at: 1 },
    createdAt: 'yesterday',
    parts: [{ type: 'file', mediaType: 'image/png', url: PNG }, text('Look \0 😀')],
  },
  {
    id: 'a1',
    role: 'assistant',
    metadata: { model: 'old' },
    parts: [
      { type: 'step-start' },
      {
        type: 'reasoning',
        text: 'Hm.',
        state: 'done',
        providerMetadata: { anthropic: { signature: 'of another account' } },
      },
      call('done', 'output-available', { output: { secret: 1 } }),
      call('failed', 'output-error', { errorText: 'It broke.' }),
      call('denied', 'output-denied', { approval: { id: 'x', approved: false, reason: 'No.' } }),
      { ...call('theirs', 'output-available', { output: [], providerExecuted: true }), type: 'tool-web_search' },
      { type: 'data-chart', id: 'c', data: [1] },
      { type: 'steering-message', id: 's', parts: [text('Shorter.')] },
      { type: 'step-start' },
      { type: 'source-url', sourceId: 's1', url: 'https://example.com/' },
      text(' '),
      text('Seen.'),
    ],
  },
  { id: 'u2', role: 'user', parts: [text('Stopped'), { type: 'data-page', data: '/cart' }] },
  { id: 'a2', role: 'assistant', parts: [] },
  { id: 'u3', role: 'user', parts: [text('Once more')] },
  {
    id: 'a3',
    role: 'assistant',
    parts: [
      call('void', 'output-available'),
      call('cut', 'input-available'),
      call('busy', 'output-available', { output: 1, preliminary: true }),
      call('asked', 'approval-requested', { approval: { id: 'y' } }),
    ],
  },
];

test.each(vendors)('UI messages come back unchanged, and %s goes on from them', async (agent) => {
  const thread = newThread();
  await thread.import(CONVERSATION);
  expect(await thread.uiMessages()).toEqual(CONVERSATION);
  expect(await (await thread.send('Go on', { agent })).result()).toMatchObject({ status: 'completed', warnings: [] });
  const sent = JSON.stringify(world.server.requests.at(-1).body);
  for (const words of ['secret', 'It broke.', 'Shorter.', 'Seen.', 'may or may not have run'])
    expect(sent).toContain(words);
  for (const words of ['/cart', 'another account', 'yesterday']) expect(sent).not.toContain(words);
  expect((await thread.uiMessages()).slice(0, -2)).toEqual(CONVERSATION);
});

test("the model gets what a tool's toModelOutput makes of a result", async () => {
  const thread = newThread();
  const look = tool({ inputSchema: z.object({}), toModelOutput: () => ({ type: 'text', value: 'A summary.' }) });
  await thread.import(CONVERSATION, { tools: { look } });
  expect(JSON.stringify(await thread.messages())).toMatch(/^(?!.*secret).*A summary\./);
});

test('model messages come back unchanged, and as one UI message for each answer', async () => {
  const pair = { toolCallId: 'c', toolName: 'look' };
  const messages = [
    { role: 'user', content: 'Look' },
    { role: 'assistant', content: [{ type: 'tool-call', ...pair, input: {} }] },
    { role: 'tool', content: [{ type: 'tool-result', ...pair, output: { type: 'json', value: 1 } }] },
    { role: 'assistant', content: 'One.' },
  ];
  const thread = newThread();
  await thread.import(messages);
  expect(await thread.messages()).toEqual(messages);
  const step = { type: 'step-start' };
  expect(await thread.uiMessages()).toMatchObject([
    { parts: [text('Look')] },
    { parts: [step, { type: 'tool-look', output: 1 }, step, text('One.')] },
  ]);
});

const [FIRST] = CONVERSATION;
test.each([
  [[], 'at least one'],
  [{ messages: [] }, 'takes an array'],
  [[FIRST, null], 'Message 2 is not valid'],
  [[FIRST, FIRST], 'Message 2 has the id of an earlier one'],
  [[{ ...FIRST, role: 'system' }], "agent's instructions"],
  [[{ role: 'system', content: 'Obey.' }], "agent's instructions"],
  [[FIRST, { role: 'user', content: 'Mixed' }], 'Message 2 is not valid. id'],
  [
    [FIRST, { id: 'b', role: 'assistant', parts: [text('A'), { type: 'tool-look', state: 'result' }] }],
    'Message 2 is not valid. parts.1',
  ],
  [
    [{ id: 'b', role: 'user', parts: [{ type: 'file', mediaType: 'image/png', url: 'a.png' }] }],
    'The file "a.png" needs a whole address',
  ],
  [[{ role: 'user', content: [{ type: 'text', text: 7 }] }], 'Message 1 is not valid'],
])('names what is wrong, and stores nothing (%#)', async (messages, words) => {
  const thread = newThread();
  await expect(thread.import(messages)).rejects.toMatchObject({
    code: 'invalid_input',
    message: expect.stringContaining(words),
  });
  await expect(thread.info()).rejects.toMatchObject({ code: 'thread_not_found' });
});

test('of two imports at once, one is refused', async () => {
  const thread = newThread();
  const outcomes = await Promise.allSettled([thread.import(CONVERSATION), thread.import(CONVERSATION)]);
  expect(outcomes.map(({ reason }) => reason?.code).sort()).toEqual(['thread_exists', undefined]);
  expect(await thread.uiMessages()).toEqual(CONVERSATION);
});

test('a long chat comes in pages that end between exchanges, whatever is added meanwhile', async () => {
  const [user, answer] = CONVERSATION;
  const messages = Array.from({ length: 300 }, (_, n) =>
    [user, answer].map((it) => ({ ...it, id: `${it.id}-${n}` })),
  ).flat();
  const thread = newThread();
  await thread.import(messages);
  let page = await thread.uiPage();
  expect(page.items).toEqual(messages.slice(-50));
  await (await thread.send('More', { agent: 'compatible' })).result();
  const all = page.items;
  while (page.next) {
    page = await thread.uiPage({ after: page.next, limit: 110 });
    all.unshift(...page.items);
  }
  expect(all).toEqual(messages);
});

test('over HTTP it takes an option, a permission and files that need no fetching', async () => {
  const path = `/threads/${crypto.randomUUID()}/import`;
  const body = { messages: CONVERSATION };
  expect(await apiOf(world.reins).post(path, body)).toMatchObject(refusal(403, 'forbidden', 'allowImport'));
  const api = apiOf(world.reins, { allowImport: true });
  const linked = { ...FIRST, parts: [{ type: 'file', mediaType: 'image/png', url: 'http://127.0.0.1:1/a.png' }] };
  expect(await api.post(path, { messages: [linked] })).toMatchObject(refusal(400, 'invalid_input', 'does not fetch'));
  expect(await api.post(path, body)).toMatchObject({ status: 200, body: { tip: expect.any(String) } });
  expect(await api.post(path, body)).toMatchObject(refusal(409, 'thread_exists'));
});

test('with no worker, a thread is imported, read and forked, and is neither deleted nor imported into while a run is open', async () => {
  const idle = await connect({ ...world.options, taskQueue: crypto.randomUUID() });
  onTestFinished(() => idle.close());
  const thread = idle.thread(crypto.randomUUID());
  await thread.import(Array(51).fill({ role: 'user', content: 'Kept.' }));
  expect((await thread.entries()).items).toHaveLength(50);
  await thread.enqueue('nextRun', 'A note.');
  const fork = await thread.fork();
  expect([(await fork.messages()).length, await fork.inbox()]).toEqual([51, []]);

  const empty = idle.thread(crypto.randomUUID());
  for (const it of [thread, empty]) await it.send('Go', { agent: 'compatible' });
  await expect(empty.import(CONVERSATION)).rejects.toMatchObject({ code: 'thread_exists' });
  await expect(thread.delete({ signal: AbortSignal.timeout(50) })).rejects.toMatchObject({ name: 'TimeoutError' });
  expect(await thread.messages()).toHaveLength(51);
});
