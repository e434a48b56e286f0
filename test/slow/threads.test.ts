import { expect, test } from 'vitest';
import { defineAgent } from '../../src/index.js';
import { prune } from '../../src/store/retention.js';
import { workflowStatus } from '../../src/temporal/workflow-status.js';
import { ended, entriesOf, isSummary, threadWith } from '../e2e/threads/thread-history.js';
import { startWorld } from '../support/world.js';

const world = await startWorld({
  shared: true,
  agents: (model) => [defineAgent({ name: 'a', model, compaction: { keepTokens: 1 } })],
  respond: ({ lastUser }) => ({ text: lastUser.slice(0, 5), usage: { input: 7, output: 3 } }),
});
const start = (request) => ended(world.reins.start({ agent: 'a', input: 'Go', ...request }));

test('a compaction and a navigation take a budget, and ask for no summary once it is used up', async () => {
  const [first, second] = [await threadWith(world, 'a', 'One', 'Two'), await threadWith(world, 'a', 'One', 'Two')];
  const [{ id: entry }] = await entriesOf(second);
  const budget = { tokens: 10, key: 'summaries' };
  await ended(first.compact({ budget }));
  for (const operate of [() => second.compact({ budget }), () => second.navigate(entry, { summarize: true, budget })])
    expect((await ended(operate(), 'failed')).error.code).toBe('budget_exceeded');
  expect(world.server.requests.filter(isSummary)).toHaveLength(1);
});

test("a deleted thread's lock names and budget keys stay", async () => {
  await start({ thread: 'sharing', locks: ['kept-lock'], budget: { tokens: 100, key: 'kept-budget' } });
  await world.reins.thread('sharing').delete();
  expect(JSON.stringify(await world.store.db.selectFrom('resources').selectAll().execute())).toContain('kept-lock');
  expect(await world.reins.budgets.get('kept-budget')).toMatchObject({ tokens: 10 });
});

test("a pruned run's idempotency key starts a new run, once Temporal has removed the old workflow too", async () => {
  const idempotencyKey = crypto.randomUUID();
  const { id } = await start({ input: 'Old', idempotencyKey });
  await world.workflow(id).result();
  await prune(world.store, world.options.taskQueue, { runs: -1000 });
  await expect(start({ input: 'New', idempotencyKey })).rejects.toMatchObject({ code: 'run_id_reused' });
  const { namespace } = world.options;
  await world.temporal.workflowService.deleteWorkflowExecution({ namespace, workflowExecution: { workflowId: id } });
  await expect.poll(async () => (await workflowStatus(world.temporal, id)).name).toBe('GONE');
  expect((await start({ input: 'New', idempotencyKey })).text).toBe('New');
});
