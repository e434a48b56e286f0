import { beforeAll, beforeEach, describe, expect, test } from 'vitest';
import { z } from 'zod';
import { defineAgent } from '../../../src/index.js';
import { type Gate, gate } from '../../../src/testing/index.js';
import { storeKindsOfPass } from '../../support/stores.js';
import { callsThenEchoes, startWorld } from '../../support/world.js';
import {
  ended,
  entriesOf,
  padded,
  summarising,
  textIn,
  threadWith,
  tool,
  type World,
  wordsIn,
} from './thread-history.js';

describe.each(storeKindsOfPass)('on %s', (kind) => {
  let world: World;
  let held: Gate;
  beforeAll(async () => {
    const tools = { slow: tool(() => held.wait().then(() => 'RESULT1')) };
    const contextSchema = z.object({ user: z.string() });
    const agents = (model) => [
      defineAgent({ name: 'a', model, tools, compaction: { keepTokens: 1 } }),
      defineAgent({ name: 'personal', model, contextSchema, instructions: ({ user }) => `Serve ${user}.` }),
    ];
    world = await startWorld({ kind, shared: true, agents });
  });
  beforeEach(() => {
    held = gate();
    world.server.respond = summarising((it) =>
      it.lastUser === 'Work' ? callsThenEchoes('slow', 'slow')(it) : 'Done.',
    );
  });

  /** The request that a new message on the thread leads to. */
  async function nextRequest(thread, input = 'Next') {
    await ended(thread.send(input));
    return world.server.requests.at(-1);
  }

  test('navigation moves the tip, deletes nothing, and can go back to the branch it left', async () => {
    const thread = await threadWith(world, 'a', 'ROOT1', 'LEFT1');
    const before = await entriesOf(thread);
    const asked = world.server.requests.length;
    const result = await ended(thread.navigate(before[1].id));
    expect(result.ofType('navigation_end')).toMatchObject([{ outcome: 'completed' }]);
    expect(world.server.requests).toHaveLength(asked);
    expect(wordsIn(await nextRequest(thread, 'RIGHT1'))).toBe('ROOT1 RIGHT1');
    expect(await entriesOf(thread, { all: true })).toHaveLength(6);

    await ended(thread.navigate(before[3].id));
    expect(await entriesOf(thread)).toEqual(before);
  });

  test('a branch summary covers what is left behind, and comes with the move or not at all', async () => {
    const thread = await threadWith(world, 'a', 'ROOT1', 'LEFT1');
    const before = await entriesOf(thread);
    const { respond } = world.server;
    world.server.respond = () => ({ status: 401 });
    expect((await ended(thread.navigate(before[1].id, { summarize: true }), 'failed')).error.code).toBe(
      'provider_auth',
    );
    expect(await entriesOf(thread)).toEqual(before);

    world.server.respond = respond;
    const result = await ended(thread.navigate(before[1].id, { summarize: true }));
    expect(result.text).toBe('LEFT1');
    expect(result.usage.inputTokens).toBeGreaterThan(0);
    expect((await entriesOf(thread)).at(-1)).toMatchObject({ kind: 'branch_summary', parentId: before[1].id });
    expect(textIn(await nextRequest(thread))).toContain('<summary-of-an-abandoned-branch>\nLEFT1\n');
  });

  test('going back past a compaction restores the messages, and its summary stands for the branch', async () => {
    const thread = await threadWith(world, 'a', padded('ROOT1', 20), 'LEFT1');
    await ended(thread.compact());
    const [, answer] = await entriesOf(thread);
    expect((await ended(thread.navigate(answer.id, { summarize: true }))).text).toContain('LEFT1');
    const sent = textIn(await nextRequest(thread));
    expect(sent).toContain(padded('ROOT1', 20));
    expect(sent).not.toContain('conversation-so-far');
  });

  test('a fork shares its ancestors without copying them, and then goes its own way', async () => {
    const thread = await threadWith(world, 'a', 'ROOT1', 'LEFT1');
    const before = await entriesOf(thread);
    const fork = await thread.fork({ at: before[1].id });
    expect(await entriesOf(fork)).toEqual(before.slice(0, 2));
    expect(await fork.info()).toMatchObject({ forkedAt: before[1].id });
    expect(wordsIn(await nextRequest(fork, 'RIGHT1'))).toBe('ROOT1 RIGHT1');
    await ended(fork.compact());
    await ended(fork.navigate(before[0].id));
    expect(await entriesOf(thread)).toEqual(before);

    const notFound = { code: 'entry_not_found' };
    await expect(fork.navigate(before[2].id)).rejects.toMatchObject(notFound);
    await expect(fork.fork({ at: 'nothing' })).rejects.toMatchObject(notFound);
    await expect(thread.fork({ id: fork.id })).rejects.toMatchObject({ code: 'thread_exists' });
    const foreign = world.reins.as({ tenant: 'other' }).thread(thread.id);
    await expect(foreign.fork()).rejects.toMatchObject({ code: 'thread_not_found' });
  });

  test('a fork goes on with the agent and the context of its source', async () => {
    const thread = world.reins.thread('personal');
    await ended(thread.send('Hello', { agent: 'personal', context: { user: 'Ada' } }));
    expect((await nextRequest(await (await thread.fork()).fork())).system).toBe('Serve Ada.');
  });

  test('in mid-run, a fork starts at once and a navigation waits; both answer the open calls', async () => {
    const thread = world.reins.thread('busy');
    const run = await thread.send('Work', { agent: 'a' });
    await expect.poll(() => held.arrivals).toBe(2);
    const { tip } = await thread.info();
    const navigation = await thread.navigate(tip);
    const unanswered = (request) => textIn(request).match(/no result for this call/g);
    expect(unanswered(await nextRequest(await thread.fork()))).toHaveLength(2);
    expect((await navigation.status()).status).toBe('queued');

    held.open();
    expect((await ended(run)).text).toBe('RESULT1 | RESULT1');
    await ended(navigation);
    expect(unanswered(await nextRequest(thread))).toHaveLength(2);
    expect(held.arrivals).toBe(2);
    // What the tools did stands, although its results are on the branch that was left.
    expect(await run.effects()).toMatchObject([{ outcome: 'ok' }, { outcome: 'ok' }]);
  });

  test('entries come in pages, oldest first, with no gap or repeat', async () => {
    const messages = Array.from({ length: 11 }, (_, index) => ({ role: 'user', content: `Line ${index}` }));
    const thread = await threadWith(world, 'a', messages);
    const pages = async (all) => {
      const found = [await thread.entries({ all, limit: 4 })];
      while (found.at(-1).next) found.push(await thread.entries({ all, limit: 4, after: found.at(-1).next }));
      return found.map(({ items }) => items);
    };
    const first = await pages(false);
    expect(first.map(({ length }) => length)).toEqual([4, 4, 4]);
    const line = first.flat();
    expect(line.map(({ message }) => message)).toEqual(await thread.messages());
    expect(line.slice(1).map(({ parentId }) => parentId)).toEqual(line.slice(0, -1).map(({ id }) => id));

    await ended(thread.navigate(line[2].id));
    await nextRequest(thread);
    expect((await pages(false)).flat()).toHaveLength(5);
    const ids = (await pages(true)).flat().map(({ id }) => id);
    expect([ids.length, new Set(ids).size]).toEqual([14, 14]);
    await expect(thread.entries({ after: 'nonsense' })).rejects.toMatchObject({ code: 'invalid_input' });
    expect(await world.reins.thread('unborn').entries()).toEqual({ items: [] });
  });
});
