import { DefaultQueryExecutor, sql } from 'kysely';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { defineAgent } from '../../../src/index.js';
import { readContext } from '../../../src/store/entries.js';
import { storeKindsOfPass } from '../../support/stores.js';
import { callsThenEchoes, startWorld } from '../../support/world.js';
import { ended, threadWith, tool } from './thread-history.js';

describe.each(storeKindsOfPass)('on %s', (kind) => {
  test("a turn's reads do not grow with the part of the thread that is summarised", async () => {
    const hooks = { beforeCompaction: () => ({ summary: 'A summary.' }) };
    const tools = { look: tool(() => 'Seen.', { needsApproval: () => false }) };
    const agents = (model) => [defineAgent({ name: 'a', model, tools, hooks, compaction: { keepTokens: 1 } })];
    const world = await startWorld({ kind, agents });
    const queries = vi.spyOn(DefaultQueryExecutor.prototype, 'executeQuery');
    onTestFinished(() => queries.mockRestore());

    /** What a run of two turns reads from the store, after this many summarised messages. */
    async function readsAfter(length) {
      world.server.respond = () => 'Done.';
      const thread = await threadWith(world, 'a', Array(length).fill({ role: 'user', content: 'Summarised.' }));
      await ended(thread.compact());
      world.server.respond = callsThenEchoes('look');
      queries.mockClear();
      await ended(thread.send('Look'));
      const results = await Promise.all(queries.mock.results.map(({ value }) => value));
      const entries = results.filter((_, index) => /\bentries\b/.test(queries.mock.calls[index][0].sql));
      expect(JSON.stringify(results.map(({ rows }) => rows))).not.toContain('Summarised.');
      return { thread, rows: entries.flatMap(({ rows }) => rows).length };
    }

    const short = await readsAfter(3);
    const long = await readsAfter(5000);
    expect(short.rows).toBeGreaterThan(0);
    expect(long.rows).toBe(short.rows);
    if (kind !== 'postgres') return;

    // A query can visit rows that it does not return. PostgreSQL counts those too.
    const visited = await world.store.transaction(async ({ db }) => {
      const counter = sql`select seq_tup_read + idx_tup_fetch as n from pg_stat_xact_user_tables where relname = 'entries'`;
      const count = async () => Number((await counter.execute(db)).rows[0].n);
      const before = await count();
      await readContext(db, { tenant: 'default', threadId: long.thread.id });
      return (await count()) - before;
    });
    expect(visited).toBeGreaterThan(0);
    expect(visited).toBeLessThan(50);
  });
});
