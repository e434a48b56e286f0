import { sql } from 'kysely';
import { beforeAll, describe, expect, test } from 'vitest';
import { inChunks } from '../../src/store/chunks.js';
import { eventsBackwards } from '../../src/store/turns.js';
import { startGatedWorld } from '../fixtures/gated-world.js';
import { query } from '../support/postgres.js';
import { sqlitePlan, statementsDuring, stopAutovacuum } from '../support/statements.js';
import { storeKinds } from '../support/stores.js';

const ROWS = 5000;
const numbered = (prefix, modulo = ROWS + 1) => `'${prefix}' || (n % ${modulo})`;
const id = numbered('id');
const elsewhere = { task_queue: "'elsewhere'" };
const debt = { id, run_id: id, retry_at: 'n', detail: "'{}'", ...elsewhere };

/** A row for each `n`. One run in ten is open on another task queue, and the rest are closed. */
const filler = (taskQueue) => ({
  piece_uses: { run_id: id, piece_id: id },
  run_contents: { run_id: id },
  runs: {
    id,
    kind: "'agent'",
    thread_id: numbered('thread', 1000),
    mutex: 'n',
    root_id: id,
    parent_id: `case when n % 7 = 0 then ${numbered('id', 10)} end`,
    task_queue: `case when n % 10 = 0 then 'elsewhere' else '${taskQueue}' end`,
    agent: numbered('agent', 50),
    status: "case when n % 10 = 0 then 'running' when n % 101 = 0 then 'failed' else 'completed' end",
    epoch: '0',
    revision: '0',
    cursor: '0',
    created_at: 'n',
    closed_at: `case when n % 10 <> 0 then ${Date.now()} + n end`,
    state: "'{}'",
    spec: "'{}'",
  },
  labels: { run_id: id, name: "'team'", label: numbered('team', 20), created_at: 'n' },
  threads: { id, mutex: 'n', created_at: 'n', updated_at: 'n' },
  approvals: {
    ...{ root_id: id, number: '1', run_id: id, call_id: id, agent: "'desk'", tool: "'pay'", remember: '0' },
    ...{ status: "case when n % 5 = 0 then 'pending' else 'approved' end", created_at: 'n', detail: "'{}'" },
  },
  questions: {
    ...{ root_id: id, number: '1', run_id: id, call_id: id, agent: "'desk'", tool: "'ask'" },
    ...{ status: "case when n % 5 = 0 then 'pending' else 'answered' end", created_at: 'n', detail: "'{}'" },
  },
  events: { root_id: id, cursor: 'n', run_id: id, type: "'run_start'", created_at: 'n', body: "'{}'" },
  outbox: { id, created_at: 'n', body: "'{}'", ...elsewhere },
  jobs: { ...debt, token: id, stage: "'cancelling'" },
  cleanups: { ...debt, position: 'n' },
  resources: { name: id, fence: 'n' },
  locks: { run_id: id, name: numbered('thread:'), ticket: '1', held: '1' },
  tickets: {
    ...{ id, run_id: id, wait_key: "'step'", lane: id, priority: '3', arrived_at: 'n', detail: "'{}'", ...elsewhere },
    stage: "'granted by a test'",
  },
});

describe.each(storeKinds)('query plans on %s', (kind) => {
  let world: Awaited<ReturnType<typeof startGatedWorld>>;
  let run: { id: string };
  beforeAll(async () => {
    world = await startGatedWorld({
      kind,
      shared: true,
      retention: { runs: '30d', deltas: '1d' },
      timing: { lockCheckInterval: '1h' },
    });
    if (kind === 'postgres') await stopAutovacuum(world.options.store, Object.keys(filler('')));
    run = await world.parked('pay', { locks: ['a'] });
    await world.store.transaction(async ({ db }) => {
      for (const [table, columns] of Object.entries(filler(world.options.taskQueue))) {
        const into = `${kind === 'postgres' ? 'reins.' : ''}${table} (tenant, ${Object.keys(columns)})`;
        const numbers = `with recursive numbers(n) as (select 1 union all select n + 1 from numbers where n < ${ROWS})`;
        await sql
          .raw(`insert into ${into} ${numbers} select 'default', ${Object.values(columns)} from numbers`)
          .execute(db);
      }
      const future = Array.from({ length: 1000 }, (_, n) => ({ name: `${n}`, at: Date.now() + 3_600_000 }));
      const rateUse = future.map(({ name, at }) => ({ name, expiresAt: at, requests: 1, tokens: 0 }));
      const throttles = future.map(({ name, at }) => ({
        name,
        since: 0,
        until: 0,
        stepMs: 1,
        released: 0,
        endsAt: at,
      }));
      await db.insertInto('rateUse').values(rateUse).execute();
      await db.insertInto('throttles').values(throttles).execute();
      // PostgreSQL gathers statistics by itself, and SQLite has to do without.
      if (kind === 'postgres') await sql`analyze`.execute(db);
    });
  });

  /** @param asIfSmall Runs the statement by the plan that PostgreSQL takes where it expects few rows. */
  async function explain({ sql: text, parameters }, asIfSmall) {
    if (kind === 'postgres') {
      const url = new URL(world.options.store);
      if (asIfSmall) url.searchParams.set('options', '-c enable_indexscan=off');
      const plan = await query(url.href, `explain ${asIfSmall ? 'analyze' : ''} ${text}`, parameters);
      return plan.map((row) => row['QUERY PLAN']);
    }
    return sqlitePlan(world.options.store, { sql: text, parameters });
  }

  /** The plans of the statements that `action` really sends, from the one at `from`. */
  async function plansOf(action, from = 0, { asIfSmall = false } = {}) {
    await world.untilIdle(run);
    const statements = (await statementsDuring(action)).slice(from);
    return (await Promise.all(statements.map((it) => explain(it, asIfSmall)))).flat().join('\n');
  }

  const scan = /Seq Scan|^SCAN /m;

  test.each([
    ['runs', {}, 'runs_by_age'],
    ['runs', { status: 'failed' }, 'runs_by_status'],
    ['runs', { agent: 'agent7' }, 'runs_by_agent'],
    ['runs', { thread: 'thread1' }, 'runs_by_thread'],
    ['runs', { parentId: 'id3' }, 'runs_by_parent'],
    ['runs', { labels: { team: 'team3' } }, 'labels_by_label'],
    ['threads', {}, 'threads_by_age'],
    ['approvals', {}, 'approvals_by_status'],
    ['questions', {}, 'questions_by_status'],
  ])('reads each page of %s that match %j from the index %s, in its order', async (what, filter, index) => {
    const { list } = world.reins[what];
    const { next } = await list({ ...filter, limit: 1 });
    expect(next).toBeDefined();
    for (const after of [undefined, next]) {
      const plan = await plansOf(() => list({ ...filter, limit: 1, after }));
      expect(plan).toContain(index);
      expect(plan).not.toMatch(scan);
      expect(plan).not.toMatch(/Sort|TEMP B-TREE/);
    }
  });

  test.each([
    [{ status: 'completed', agent: 'agent7' }, ['runs_by_agent'], (n) => n % 50 === 7 && n % 101 > 0],
    [{ status: 'completed', thread: 'thread1' }, ['runs_by_thread'], (n) => n % 1000 === 1 && n % 101 > 0],
    [{ status: 'completed', labels: { team: 'team3' } }, ['labels_by_label'], (n) => n % 20 === 3 && n % 101 > 0],
    [{ status: 'failed', agent: 'agent7' }, ['runs_by_status', 'runs_by_agent'], (n) => n % 50 === 7 && n % 101 === 0],
    [
      { status: 'failed', labels: { team: 'team3' } },
      ['runs_by_status', 'labels_by_label'],
      (n) => n % 20 === 3 && n % 101 === 0,
    ],
  ])('reads the indexes of only the rarest of the filters %j: %j', async (filter, indexes, matches) => {
    const { list } = world.reins.runs;
    const newestFirst = Array.from({ length: ROWS }, (_, n) => ROWS - n);
    const wanted = newestFirst.filter((n) => n % 7 > 0 && matches(n)).map((n) => `id${n}`);
    const first = await list({ ...filter, limit: 1 });
    const rest = first.next ? (await list({ ...filter, after: first.next, limit: 1000 })).items : [];
    expect([...first.items, ...rest].map(({ id }) => id)).toEqual(wanted);
    expect((await world.reins.as({ tenant: 'other' }).runs.list(filter)).items).toEqual([]);
    // PostgreSQL has statistics, and at this size may rightly prefer a scan.
    if (kind === 'sqlite') expect((await plansOf(() => list(filter), -1)).match(/\w+_by_\w+/g)).toEqual(indexes);
  });

  test("reads a long run's last events without the rest, and all of them across long gaps", async () => {
    const long = { id: 'long', rootId: 'long' };
    const isToken = (cursor) => cursor > 300 && cursor < 4000 && cursor !== 2222;
    const cursors = Array.from({ length: ROWS }, (_, n) => ROWS - n);
    for (const some of inChunks(cursors)) {
      const rows = some.map((cursor) => {
        const type = isToken(cursor) ? 'text_delta' : 'turn_start';
        return {
          tenant: 'default',
          rootId: 'long',
          runId: 'long',
          cursor,
          type,
          createdAt: Date.now(),
          body: `{"type":"${type}"}`,
        };
      });
      await world.store.db.insertInto('events').values(rows).execute();
    }
    const backwards = () => eventsBackwards(world.store.db, long, ROWS + 1);
    const found = [];
    for await (const { cursor } of backwards()) found.push(cursor);
    expect(found).toEqual(cursors.filter((cursor) => !isToken(cursor)));
    if (kind === 'sqlite') return;
    const plan = await plansOf(() => backwards().next(), -1, { asIfSmall: true });
    expect(Math.max(...plan.match(/(?<=actual \S+ rows=)\d+/g))).toBeLessThanOrEqual(400);
  });

  test.runIf(kind === 'postgres')("leaves room in a page for the next version of a run's row", async () => {
    const pageOf = "select (ctid::text::point)[0] as page from reins.runs where id = 'id777'";
    const before = await query(world.options.store, pageOf);
    await query(world.options.store, "update reins.runs set state = state || repeat(' ', 1200) where id = 'id777'");
    expect(await query(world.options.store, pageOf)).toEqual(before);
  });

  test('sweeps without scanning a table', async () => {
    const plan = await plansOf(world.sweep);
    for (const index of ['outbox_by_queue', 'runs_open', 'runs_closed', 'jobs_due', 'cleanups_due']) {
      expect(plan).toContain(index);
    }
    expect(plan).not.toMatch(scan);
  });
});
