import { expect, test } from 'vitest';
import { z } from 'zod';
import { defineTool } from '../../src/index.js';
import { gate } from '../../src/testing/index.js';
import { inTurn } from '../e2e/turn/harness.js';
import { storeKinds } from '../support/stores.js';
import { eventOf } from '../support/world.js';
import { apiOf, everyone, refusal, startHttpWorld } from './support.js';

const inputSchema = z.object({ cents: z.number().refine((cents) => cents !== 13) });
const world = await startHttpWorld({
  kind: storeKinds.at(-1),
  moreTools: (gates) => ({
    refund: defineTool({ inputSchema, needsApproval: true, execute: () => 'refunded' }),
    behind: defineTool({ inputSchema: z.object({}), background: true, execute: () => gates.get('behind').wait() }),
    single: defineTool({
      ...{ inputSchema: z.object({}), concurrency: { limit: 1 } },
      execute: async (_, ctx) => (await gates.get('single').wait(ctx.abortSignal)) ?? 'done',
    }),
  }),
  hooks: {
    prepareStep: () => world.gates.get('prepareStep')?.wait(),
    beforeRunEnd: () =>
      world.gates
        .get('beforeRunEnd')
        ?.wait()
        .then(() => ({ followUp: 'More.' })),
  },
  guardrails: { input: [(input) => (JSON.stringify(input).includes('POISON') ? { tripped: 'No.' } : undefined)] },
});
const api = apiOf(world.reins);
const LOOK = { calls: [{ name: 'look' }] };
const start = (input, more = {}, reins = world.reins) => reins.start({ agent: 'support', input, ...more });
const turnsOf = async (run, query = '') => (await api.get(`/runs/${run.id}/turns${query}`)).body;
const toldIn = ({ told }) => told.map(({ kind, messages }) => `${kind}: ${messages[0].content}`);
const allowing = (allow, options) => apiOf(world.reins, { authorize: () => ({ ...everyone(), allow }), ...options });

/** Each of these messages is answered by the next reply. */
function script(messages, ...replies) {
  const next = inTurn(...replies);
  for (const message of messages) world.scripts.set(message, next);
}

async function expectPagesToJoinUp(run) {
  const { items: whole } = await turnsOf(run);
  for (const limit of [1, 2, 3]) {
    const items = [];
    for (let after = ''; after !== undefined; ) {
      const page = await turnsOf(run, `?limit=${limit}${after}`);
      items.unshift(...page.items);
      after = page.next && `&after=${page.next}`;
    }
    expect(items).toEqual(whole);
  }
  return whole;
}

test('pages of turns join up, each with its messages, answer and calls, and a steer is in the turn that took it', async () => {
  world.gates.set('slow', gate());
  script(['Page.', 'Left.'], { status: 500 }, LOOK, { calls: [{ name: 'slow' }] }, LOOK, LOOK, {
    reasoning: 'Hm.',
    text: 'Done.',
  });
  const run = await start('Page.');
  await world.gates.get('slow').reached;
  await run.steer('Left.');
  expect((await turnsOf(run)).waiting).toMatchObject([{ kind: 'steer', messages: [{ content: 'Left.' }] }]);
  world.gates.get('slow').open();
  await run.result();
  const turns = await expectPagesToJoinUp(run);
  expect(turns.map(toldIn)).toEqual([['input: Page.'], [], ['steer: Left.'], [], []]);
  expect(turns[0].calls).toMatchObject([{ tool: 'look', attempts: 1, outcome: 'ok', output: { value: { found: 1 } } }]);
  expect(turns[0].notes).toMatchObject([{ type: 'retry' }]);
  expect(turns[4]).toMatchObject({ turn: 5, answer: [{ type: 'reasoning' }, { text: 'Done.' }], finishReason: 'stop' });
  expect(await turnsOf(run, '?after=999999999999999')).toMatchObject({ items: turns, waiting: [] });
  for (const query of ['limit=0', 'after=x'])
    expect(await api.get(`/runs/${run.id}/turns?${query}`)).toMatchObject(refusal(400, 'invalid_input'));
});

test("a task's call has its end only on a page that the task ended in", async () => {
  const held = gate();
  world.gates.set('behind', held);
  const endTask = () => {
    held.open();
    return 'Waiting.';
  };
  const replies = [() => ({ calls: [{ name: 'behind' }] }), () => LOOK, endTask];
  world.scripts.set('Behind.', () => replies.shift()?.() ?? 'Done.');
  const run = await start('Behind.');
  await run.result();
  expect((await turnsOf(run)).items[0].calls).toMatchObject([{ tool: 'behind', endedAt: expect.any(String) }]);
  let page = await turnsOf(run, '?limit=1');
  while (page.next) page = await turnsOf(run, `?limit=1&after=${page.next}`);
  expect(page.items[0].calls.map(({ tool, endedAt }) => [tool, endedAt])).toEqual([['behind', undefined]]);
});

test.each([
  ['prepareStep', [['input: Hold.', 'steer: Now.']]],
  ['beforeRunEnd', [['input: Hold.'], ['followUp: More.', 'steer: Now.']]],
])('after a pause during %s, each message is in the turn that took it', async (hook, told) => {
  const held = gate();
  world.gates.set(hook, held);
  const run = await start('Hold.');
  await held.reached;
  world.gates.delete(hook);
  await run.pause();
  held.open();
  await expect.poll(async () => (await run.status()).waitingFor).toEqual([`pause:run:${run.id}`]);
  await run.steer('Now.');
  await run.resume();
  await run.result();
  const turns = await expectPagesToJoinUp(run);
  expect(turns.map(toldIn)).toEqual(told);
  expect(turns.flatMap(({ notes }) => notes.map(({ type }) => type))).toEqual(['paused', 'resumed']);
});

test('a turn that streams has its words so far, and keeps them and the undelivered steer after an abort', async () => {
  const held = gate();
  script(['Stream.'], { reasoning: 'Hm.', text: 'So far', hold: held.wait() });
  const run = await start('Stream.');
  const { cursor } = await eventOf(run, 'text_delta');
  const page = await turnsOf(run);
  expect(page.items).toMatchObject([{ answer: [{ text: 'Hm.' }, { type: 'text', text: 'So far' }] }]);
  expect([page.items[0].answeredAt, page.cursor]).toEqual([undefined, cursor]);
  await run.steer('Too late.');
  await run.abort('Enough.');
  await run.result();
  held.open();
  expect(await turnsOf(run)).toMatchObject({
    items: [{ answer: [{ text: 'So far' }], finishReason: 'aborted', notes: [{ type: 'abort' }] }],
    waiting: [{ kind: 'steer', messages: [{ content: 'Too late.' }] }],
  });
  await world.reins.thread((await run.status()).thread).delete();
  expect(await turnsOf(run)).toMatchObject({ items: [], waiting: [] });
});

test('an input that has not reached the model is shown, unless a guardrail has refused it', async () => {
  const queued = await start('Not yet.', { startAt: new Date(Date.now() + 3_600_000).toISOString() });
  expect(await turnsOf(queued)).toMatchObject({ items: [], waiting: [{ messages: [{ content: 'Not yet.' }] }] });
  await queued.abort();
  const refused = await start('POISON');
  expect((await refused.result()).error.code).toBe('guardrail_tripped');
  expect(JSON.stringify(await turnsOf(refused))).not.toContain('POISON');
});

test("a sub-agent is listed as a child, and its turns are apart from its parent's", async () => {
  const run = await start('call clerk');
  await eventOf(run, 'approval_requested', { children: true });
  const [child] = (await api.get(`/runs/${run.id}/children`)).body.items;
  expect((await api.get(`/runs/${run.id}/approvals/a1`)).body).toMatchObject({ tool: 'pay', request: 'call clerk' });
  await run.approve('a1');
  await run.result();
  expect(await expectPagesToJoinUp(run)).toMatchObject([{ calls: [{ tool: 'clerk', childId: child.id }] }, {}]);
  expect(await expectPagesToJoinUp(child)).toMatchObject([
    { agent: 'clerk', calls: [{ tool: 'pay', approval: { status: 'approved' } }] },
    { answer: [{ text: 'paid' }] },
  ]);
  // The search for a finished child's turns begins at its end, however far its root has gone since.
  const end = await eventOf(world.reins.run(child.id), 'run_end');
  expect((await turnsOf(child)).cursor).toBe(end.cursor);
  expect((await turnsOf(run)).cursor).toBeGreaterThan(end.cursor);
});

test('a request needs allowRequests, and then an action of its own', async () => {
  const run = await start('Hello.');
  await run.result();
  const path = `/runs/${run.id}/requests`;
  expect(await api.get(`${path}/1`)).toMatchObject(refusal(403, 'forbidden', 'allowRequests'));
  const reader = allowing(({ type }) => type === 'run.read', { allowRequests: true });
  expect(await reader.get(`${path}/1`)).toMatchObject(refusal(403, 'forbidden', 'run.request'));
  const open = apiOf(world.reins, { allowRequests: true });
  expect((await open.get(`${path}/1`)).body).toEqual(await run.request(1));
  expect(await open.get(`${path}/99999999999`)).toMatchObject(refusal(404, 'request_not_found'));
  expect(await open.get(`${path}/last`)).toMatchObject(refusal(400, 'invalid_input', 'turn'));
});

test('an edit is checked without using the approval up, and permissions say what allow would', async () => {
  script(['Refund.'], { text: 'It is due.', calls: [{ name: 'refund', input: { cents: 5 } }, { name: 'ask' }] });
  const run = await start('Refund.');
  await Promise.all([eventOf(run, 'approval_requested'), eventOf(run, 'question_asked')]);
  const at = `/runs/${run.id}`;
  const check = (input, id = 'a1') => api.post(`${at}/approvals/${id}/check`, { input });
  expect((await check({ cents: 'all' })).body).toEqual({ isChecked: true, problem: expect.stringContaining('cents') });
  expect((await check({ cents: 1 })).body).toEqual({ isChecked: true });
  // JSON Schema cannot state a refinement.
  expect((await check({ cents: 13 })).body).toEqual({ isChecked: true });
  // A request can be stored without a schema.
  await world.store.withRun(run.id, (draft) => delete draft.select('approvals', { rootId: run.id })[0].detail.schema);
  expect((await check({ cents: 'all' })).body).toEqual({ isChecked: false });
  expect(await check({}, 'a9')).toMatchObject(refusal(404, 'approval_not_found'));
  expect((await api.get(`${at}/approvals/a1`)).body).toMatchObject({ status: 'pending', said: 'It is due.' });
  expect((await api.get(`${at}/questions/q1`)).body).toMatchObject({ status: 'pending', request: 'Refund.' });
  expect(await api.get(`${at}/questions/q9`)).toMatchObject(refusal(404, 'question_not_found'));

  const some = ['run.read', 'run.pause', 'run.request', 'approval.deny', 'question.answer', 'locks.list'];
  const limited = allowing(({ type }) => some.includes(type));
  const allowed = ['run.pause', 'approval.deny a1', 'question.answer q1'];
  expect((await limited.get(`${at}/permissions`)).body).toEqual({ allowed });
  expect((await limited.get('/permissions')).body).toEqual({ allowed: ['locks.list'] });
  await run.approve('a1', { input: { cents: 13 } });
  expect(await eventOf(run, 'tool_end')).toMatchObject({ tool: 'refund', outcome: 'error' });
  await run.abort();
});

test("locks, limits and budgets are listed for the caller's tenant only", async () => {
  world.gates.set('single', gate());
  const reins = world.reins.as({ tenant: 'acme' });
  const holder = await start('call single', { locks: ['order:7'], budget: { key: 'month', tokens: 1e6 } }, reins);
  await world.gates.get('single').reached;
  const others = [await start('Hi.', { locks: ['order:7'] }, reins), await start('call single', {}, reins)];
  await reins.resource('order:8').block('Check it.');
  for (const run of others) await expect.poll(async () => (await run.status()).waitingFor).toHaveLength(1);

  const listsOf = (client) =>
    Promise.all(['/locks', '/limits', '/budgets'].map(async (path) => (await client.get(path)).body.items));
  expect(await listsOf(apiOf(world.reins, { authorize: () => ({ ...everyone(), tenant: 'acme' }) }))).toEqual([
    [
      { key: 'order:8', waiters: 0, blocked: 'Check it.' },
      { key: 'order:7', holder: holder.id, waiters: 1 },
    ],
    [{ limit: (await others[1].status()).waitingFor[0], kind: 'place', most: 1, admitted: 1, waiting: 1 }],
    [{ key: 'month', spent: await reins.budgets.get('month'), allowed: { tokens: 1e6 } }],
  ]);
  expect(await listsOf(api)).toEqual([[], [], []]);
  world.gates.get('single').open();
});
