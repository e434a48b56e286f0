import { describe, expect, test } from 'vitest';
import { ended, entriesOf, isSummary, padded, threadWith } from '../threads/thread-history.js';
import { inTurn } from '../turn/harness.js';
import { pay, throwing, useHookedAgent } from './hooked.js';

const world = useHookedAgent();

describe.each([
  ['beforeCompaction', 'OLD1', (thread) => thread.compact()],
  ['beforeNavigation', 'NEW1', (thread, entries) => thread.navigate(entries[1].id, { summarize: true })],
])('%s', (name, covered, operate) => {
  async function withHook(hook) {
    const thread = await threadWith(world, 'a', padded('OLD1', 100), 'NEW1');
    const before = await entriesOf(thread);
    world.hooks[name] = hook;
    const result = await ended(operate(thread, before));
    const summaries = world.server.requests.filter(isSummary).length;
    return { result, summaries, before, after: await entriesOf(thread) };
  }

  test('declines, and the thread stays as it was', async () => {
    const { result, summaries, before, after } = await withHook(() => ({ decline: true }));
    expect(result.events.at(-2)).toMatchObject({ outcome: 'declined' });
    expect([summaries, after]).toEqual([0, before]);
  });

  test('supplies the summary of the messages that it is given', async () => {
    const { summaries, after } = await withHook(({ messages }) => ({
      summary: `About ${JSON.stringify(messages).match(/OLD1|NEW1/g)}`,
    }));
    expect([summaries, after.at(-1).summary]).toEqual([0, `About ${covered}`]);
  });

  test('is reported if it throws, and the model writes the summary', async () => {
    const { result, after } = await withHook(throwing('Broken.'));
    expect(result.ofType('warning')).toMatchObject([{ code: 'hook_failed', message: expect.stringContaining(name) }]);
    expect(after.at(-1).summary).toBe(covered);
  });
});

test('declining the compaction after an overflow fails the run context_overflow', async () => {
  world.hooks.beforeCompaction = ({ reason }) => world.log.push(reason) && { decline: true };
  world.server.contextWindow = 500;
  expect((await ended(world.start({ input: padded('Long', 1000) }), 'failed')).error.code).toBe('context_overflow');
  expect(world.log).toEqual(['overflow']);
});

test('beforeCompaction is given the summary that its own will replace', async () => {
  world.hooks.beforeCompaction = ({ previousSummary }) => ({ summary: `${previousSummary ?? 'First'}, and more` });
  const thread = await threadWith(world, 'a', padded('OLD1', 100));
  await ended(thread.compact());
  await ended(thread.send(padded('NEW1', 100)));
  expect((await ended(thread.compact())).text).toBe('First, and more, and more');
});

test.each([
  ['is proposed again at the next turn', undefined, ['threshold', 'paid 1', 'threshold']],
  ['is not, if prepareStep has cut the request', [{ role: 'user', content: 'Short.' }], ['threshold', 'paid 1']],
])('a declined compaction %s', async (_, messages, log) => {
  world.hooks.beforeCompaction = ({ reason }) => world.log.push(reason) && { decline: true };
  world.hooks.prepareStep = () => ({ messages });
  const thread = world.reins.thread(crypto.randomUUID());
  await thread.import([{ role: 'user', content: padded('OLD1', 5000) }]);
  world.server.respond = inTurn({ calls: [pay(1)] }, 'Done.');
  await ended(thread.send('Go', { agent: 'b' }));
  expect(world.log).toEqual(log);
});
