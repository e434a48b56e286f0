import { describe, expect, test, vi } from 'vitest';
import { z } from 'zod';
import { defineAgent } from '../../../src/index.js';
import { storeKinds } from '../../support/stores.js';
import { startWorld } from '../../support/world.js';
import { historyText, play, toolOf } from '../turn/harness.js';

const execute = vi.fn(() => 'x'.repeat(4096));
const inputSchema = z.looseObject({});
const tools = { read: toolOf(execute, { inputSchema }), inline: toolOf(() => 'ok', { inline: true }) };
const agents = (model) => [defineAgent({ name: 'agent', model, tools, maxTurns: 51 })];
const nested = (depth) => JSON.parse(`${'{"a":'.repeat(depth)}1${'}'.repeat(depth)}`);
const tooLarge = (limit) => ({ code: 'too_large', message: expect.stringMatching(limit) });

const worlds = await Promise.all(storeKinds.map((kind) => startWorld({ kind, agents, shared: true })));
const [world] = worlds;

test('50 turns with 4 KB results leave at most 3 KB of history a turn', { timeout: 240_000 }, async () => {
  const respond = ({ messages }) => (messages.length < 101 ? { calls: [{ name: 'read' }] } : 'Done.');
  const { run, turns } = await play(world, respond);
  expect(turns).toBe(51);
  await world.workflow(run).result();
  const { historySize, historyLength } = await world.workflow(run).describe();
  // Continuing as new would have left fewer than the twelve events of each turn.
  expect(historyLength).toBeGreaterThan(600);
  expect(historySize / 50).toBeLessThanOrEqual(3000);
});

describe.each(storeKinds)('on %s', (kind) => {
  const world = worlds[storeKinds.indexOf(kind)];

  test('a 5 MB input reaches the model whole, and stays out of the history', async () => {
    const input = 'word '.repeat(2 ** 20);
    const { run, text } = await play(world, ({ lastUser }) => `Whole: ${lastUser === input}`, { input });
    expect(text).toBe('Whole: true');
    expect((await historyText(world, run)).length).toBeLessThan(50_000);
  });
});

test('a batch may have 128 calls', async () => {
  const { results } = await play(world, Array(128).fill('inline'));
  expect(results).toEqual(Array(128).fill('ok'));
});

test('a batch of 129 calls fails the run, runs none of them, and leaves a thread that can go on', async () => {
  execute.mockClear();
  const { error, thread } = await play(world, Array(129).fill('read'));
  expect(error).toEqual(tooLarge(/128 calls \(limits.callsPerBatch\)/));
  expect(execute).not.toHaveBeenCalled();
  expect((await play(world, () => 'Done.', { thread })).text).toBe('Done.');
});

test('arguments that are nested too deep become an error result', async () => {
  const deep = (depth) => ({ name: 'read', rawInput: `${'{"a":'.repeat(depth)}1${'}'.repeat(depth)}` });
  const { results } = await play(world, [deep(200), deep(201), deep(20_000)]);
  const refused = expect.stringMatching(/did not run.*too_large.*200 levels/);
  expect(results).toEqual(['x'.repeat(4096), refused, refused]);
});

test.each([
  ['an input', () => ({ input: 'x'.repeat(20 * 2 ** 20 + 1) }), /20971520 bytes \(limits.contentBytes\)/],
  ['an input that grows as JSON', () => ({ input: `x${'\0'.repeat(4 * 2 ** 20)}` }), /limits.contentBytes/],
  ['a context', () => ({ context: nested(201) }), /200 levels \(limits.jsonDepth\)/],
  ['the size of a context', () => ({ context: 'x'.repeat(20 * 2 ** 20 + 1) }), /limits.contentBytes/],
  ['a thread id', () => ({ thread: 'x'.repeat(201) }), /thread.*200/],
  ['an idempotency key', () => ({ idempotencyKey: 'x'.repeat(201) }), /idempotencyKey.*200/],
  ['a lock', () => ({ locks: ['x'.repeat(201)] }), /locks.*200/],
])('%s past its limit is refused by name, and nothing is stored', async (_what, request, limit) => {
  const tenant = world.reins.as({ tenant: crypto.randomUUID() });
  await expect(tenant.start({ agent: 'agent', input: 'Go', ...request() })).rejects.toMatchObject(tooLarge(limit));
  expect((await tenant.threads.list()).items).toEqual([]);
});

test('ids and keys may have 200 characters', async () => {
  const key = '語'.repeat(200);
  const { status } = await play(worlds.at(-1), () => 'Done.', { thread: key, idempotencyKey: key, locks: [key] });
  expect(status).toBe('completed');
});

test('an inbox item past 20 MB is refused', async () => {
  const enqueuing = world.reins.thread('large').enqueue('write', 'x'.repeat(20 * 2 ** 20 + 1));
  await expect(enqueuing).rejects.toMatchObject(tooLarge(/limits.contentBytes/));
});

test('a full inbox refuses another item', async () => {
  const small = await startWorld({ limits: { queuedItems: 2 } });
  const thread = small.reins.thread('full');
  for (const text of ['One', 'Two']) await thread.enqueue('nextRun', text);
  await expect(thread.enqueue('nextRun', 'Three')).rejects.toMatchObject(tooLarge(/2 .*limits.queuedItems/));
  expect(await thread.inbox()).toHaveLength(2);
});
