import fc from 'fast-check';
import { sql } from 'kysely';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { inChunks } from '../../src/store/chunks.js';
import { listRuns } from '../../src/store/lists.js';
import { filtersOf } from '../../src/store/run-filters.js';
import { planWindow } from '../../src/store/run-windows.js';
import { Store } from '../../src/store/store.js';
import { query } from '../support/postgres.js';
import { sqlitePlan, statementsDuring, stopAutovacuum } from '../support/statements.js';
import { freshStore, storeKinds } from '../support/stores.js';

const RUNS = 24_000;
/** More runs than the first window holds were created in this one millisecond. */
const BURST = 22_000;
const timeOf = (n) => Math.floor((n >= BURST && n < BURST + 700 ? BURST : n) / 3);

/** Run `n` is newer than run `n - 1`, or as old. The agent `odd` and the team `even` share only run 1. */
const runs = Array.from({ length: RUNS }, (_, n) => ({
  id: `r${`${(n * 7919) % RUNS}`.padStart(5, '0')}`,
  tenant: n % 11 === 5 ? 'other' : 'default',
  createdAt: timeOf(n),
  parentId: n % 13 === 4 ? 'parent' : null,
  status: n % 17 === 3 ? 'unconfirmed' : n % 97 === 0 ? 'failed' : n > RUNS - 900 || n === 2 ? 'running' : 'completed',
  agent: n % 2 === 1 ? 'odd' : 'even',
  threadId: `t${n % 5}`,
  labels: {
    team: n % 2 === 0 || n === 1 ? 'even' : 'odd',
    shift: n % 2 === 1 || n >= RUNS - 100 ? 'night' : 'day',
    batch: `${Math.floor(n / 3000)}`,
    ...(n % 41 === 0 && { vip: 'yes' }),
  },
}));

const newestFirst = runs.toSorted((a, b) => b.createdAt - a.createdAt || (a.id < b.id ? 1 : -1));
const iso = (time) => (time === undefined ? undefined : new Date(time).toISOString());

function expected(tenant, { status, agent, thread, parentId, labels = {}, from, to }) {
  const matches = (run) =>
    run.tenant === tenant &&
    (status ? run.status === status : run.status !== 'unconfirmed') &&
    run.parentId === (parentId ?? null) &&
    run.agent === (agent ?? run.agent) &&
    run.threadId === (thread ?? run.threadId) &&
    Object.entries(labels).every(([name, value]) => run.labels[name] === value) &&
    !(run.createdAt < from || run.createdAt >= to);
  return newestFirst.filter(matches).map(({ id }) => id);
}

describe.each(storeKinds)('a list of runs with several filters, on %s', (kind) => {
  let location: string;
  let store: Store;
  beforeAll(async () => {
    location = await freshStore(kind);
    store = await Store.open({ store: location }, 'default');
    if (kind === 'postgres') await stopAutovacuum(location, ['runs', 'labels']);
    const rest = { kind: 'agent', mutex: 0, taskQueue: 'q', epoch: 0, revision: 0, cursor: 0, state: '{}', spec: '{}' };
    await store.transaction(async ({ db }) => {
      for (const some of inChunks(runs)) {
        const labels = some.flatMap(({ id, tenant, createdAt, labels }) =>
          Object.entries(labels).map(([name, label]) => ({ runId: id, tenant, createdAt, name, label })),
        );
        const rows = some.map(({ labels: _, ...run }) => ({ ...run, ...rest, rootId: run.id }));
        await db.insertInto('runs').values(rows).execute();
        await db.insertInto('labels').values(labels).execute();
      }
    });
    if (kind === 'postgres') await sql`vacuum analyze`.execute(store.db);
  });
  afterAll(() => store.close());

  async function pagesOf(tenant, { from, to, ...filters }, most = Infinity) {
    const pages = [];
    do {
      const after = pages.at(-1)?.next;
      pages.push(await listRuns(store.db, tenant, { ...filters, from: iso(from), to: iso(to), after }));
    } while (pages.at(-1).next && pages.length < most);
    return pages.map(({ items }) => items.map(({ id }) => id));
  }

  test('gives the pages that filtering every run gives', async () => {
    const time = fc.oneof(fc.constant(timeOf(BURST)), fc.nat(RUNS).map(timeOf));
    const labels = { team: fc.constantFrom('even', 'odd'), batch: fc.nat(7).map(String), vip: fc.constant('yes') };
    const some = (fields) => fc.tuple(fc.record(fields), fc.subarray(Object.keys(fields), { maxLength: 3 }));
    const picked = (fields) => some(fields).map(([all, names]) => Object.fromEntries(names.map((it) => [it, all[it]])));
    const filters = picked({
      status: fc.constantFrom('completed', 'running', 'failed'),
      agent: fc.constantFrom('even', 'odd'),
      thread: fc.constantFrom('t0', 't1'),
      parentId: fc.constant('parent'),
      from: time,
      to: time,
    }).filter(({ from, to }) => !(from > to));
    const [tenants, limits] = [fc.constantFrom('default', 'other'), fc.constantFrom(1, 50, 300)];
    let filled = 0;
    await fc.assert(
      fc.asyncProperty(tenants, filters, picked(labels), limits, async (tenant, filter, labels, limit) => {
        const asked = { ...filter, labels, limit };
        const wanted = expected(tenant, asked).slice(0, 3 * limit);
        const pages = await pagesOf(tenant, asked, 3);
        expect(pages.flat()).toEqual(wanted);
        expect(pages).toHaveLength(Math.max(1, Math.ceil(wanted.length / limit)));
        filled += Number(wanted.length > 0);
      }),
      { seed: 1, numRuns: 150 },
    );
    expect(filled).toBeGreaterThan(75);
  });

  test.each([
    { status: 'completed', agent: 'odd' },
    { status: 'running', labels: { team: 'even' } },
    { status: 'completed', labels: { vip: 'yes' } },
    { agent: 'odd', labels: { team: 'even' } },
  ])('neither skips nor repeats a run of %j at the edge of a window or a page', async (filter) => {
    const pages = await pagesOf('default', { ...filter, limit: 1000 });
    expect(pages.flat()).toEqual(expected('default', filter));
  });

  test("keeps to `to` when the cursor is another query's, and later", async () => {
    const filter = { status: 'completed', agent: 'odd' };
    const { next: after } = await listRuns(store.db, 'default', filter);
    const { items } = await listRuns(store.db, 'default', { ...filter, after, to: iso(1000) });
    expect(items.map(({ id }) => id)).toEqual(expected('default', { ...filter, to: 1000 }).slice(0, 50));
  });

  /** Plans a window of each size, from run `n` back. Gives how many entries each reads of each index. */
  async function entriesByWindow(filter, n, sizes) {
    const [filters, counts] = [filtersOf(store.db, 'default', filter), []];
    let window: Awaited<ReturnType<typeof planWindow>>;
    for (const size of sizes) {
      window = await planWindow(store.db, filters, { before: { createdAt: timeOf(n) } }, size, window);
      const reads = [...window.intersected.keys()].map((it) => it.placesIn(window.stretch).execute());
      counts.push((await Promise.all(reads)).map(({ length }) => length));
    }
    return counts;
  }

  const about = (count) => expect.toSatisfy((found) => Math.abs(found - count) < count / 10);

  test('reads no more of an index than it sampled, and samples a commoner filter further the next time', async () => {
    expect(await entriesByWindow({ status: 'completed', thread: 't0' }, 21_000, [250, 2000])).toEqual([
      [about(53), about(250)],
      [about(2000), about(9300)],
    ]);
  });

  test.each([
    [
      'a filter that is far commoner',
      { status: 'completed', thread: 't0', parentId: 'parent' },
      [about(106), about(250)],
    ],
    [
      'a third filter, if the three together are too common',
      { status: 'completed', agent: 'odd', thread: 't0' },
      [about(100), about(250)],
    ],
  ])('does not read the index of %s', async (_, filter, entries) => {
    expect(await entriesByWindow(filter, 21_000, [250])).toEqual([entries]);
  });

  test('does not shrink a window to the smallest when a filter that was left out joins', async () => {
    const [agent, thread] = filtersOf(store.db, 'default', { agent: 'odd', thread: 't0' });
    const previous = { stretch: { from: timeOf(21_000) }, intersected: new Map([[thread, 1]]) };
    const { stretch } = await planWindow(store.db, [agent, thread], {}, 4000, previous);
    expect((await agent.placesIn(stretch).execute()).length).toEqual(about(1000));
  });

  test("goes no further back than a filter's oldest run, though another is rarer", async () => {
    const vips = runs.slice(21_000, 21_201).filter(({ tenant, labels }) => tenant === 'default' && labels.vip);
    expect(await entriesByWindow({ labels: { batch: '7', vip: 'yes' } }, 21_201, [250])).toEqual([[vips.length]]);
  });

  const listStatements = async (action) =>
    (await statementsDuring(action)).filter((it) => /"(runs|labels)"/.test(it.sql));
  const statementsOf = (filter) => listStatements(() => listRuns(store.db, 'default', filter));

  test('samples at most 32,000 runs of the rarest filter for a window', async () => {
    const filters = filtersOf(store.db, 'default', { agent: 'odd' });
    const [{ parameters }] = await listStatements(() => planWindow(store.db, filters, {}, 1_000_000));
    expect(parameters.at(-1)).toBe(32_000);
  });

  /** How often PostgreSQL descends an index or starts a scan, and how many rows those read. */
  async function workOf(filter) {
    const work = { lookups: 0, rows: 0 };
    const add = (node) => {
      if (node['Relation Name']) {
        work.lookups += node['Actual Loops'];
        work.rows += node['Actual Loops'] * (node['Actual Rows'] + (node['Rows Removed by Filter'] ?? 0));
      }
      node.Plans?.forEach(add);
    };
    for (const { sql: text, parameters } of await statementsOf(filter)) {
      const [explained] = await query(location, `explain (analyze, format json) ${text}`, parameters);
      add(explained['QUERY PLAN'][0].Plan);
    }
    return work;
  }

  const seldomBoth = { agent: 'odd', labels: { team: 'even' } };

  test.each([
    [{ agent: 'odd', labels: { team: 'odd', batch: '7' } }, 2],
    [{ status: 'completed', labels: { vip: 'yes' } }, 2],
    [{ status: 'completed', agent: 'nobody' }, 1],
    [seldomBoth, 6],
  ])('reads a page of %j in %i statements', async (filter, count) => {
    expect(await statementsOf(filter)).toHaveLength(count);
  });

  test('goes on doubling its windows if the matches end just short of a page', async () => {
    const filter = { agent: 'even', labels: { shift: 'night' } };
    const limit = expected('default', filter).length;
    expect((await statementsOf({ ...filter, limit })).length).toBeLessThanOrEqual(2 * 7);
  });

  const lastSqlitePlan = async (filter) => sqlitePlan(location, (await statementsOf(filter)).at(-1)).join('\n');

  test('does not look up the runs of one common filter to test another', async () => {
    const merge = /MERGE \(INTERSECT\)\nLEFT\n.* COVERING INDEX .*\nRIGHT\n.* COVERING INDEX /;
    if (kind === 'postgres') expect((await workOf(seldomBoth)).lookups).toBeLessThan(50);
    else expect(await lastSqlitePlan(seldomBoth)).toMatch(merge);
  });

  test('stops looking up runs when the page is full', async () => {
    const filter = { agent: 'even', labels: { team: 'even' }, limit: 10 };
    // The one sort is of the page. A second would need all the candidates first.
    if (kind === 'sqlite') expect((await lastSqlitePlan(filter)).match(/TEMP B-TREE/g)).toHaveLength(1);
    else expect((await workOf(filter)).lookups).toBeLessThan(50);
  });

  test('looks up all the commoner labels of a run at once', async () => {
    const { sql: text } = (await statementsOf({ status: 'failed', labels: { team: 'even', batch: '7' } })).at(-1);
    expect(text.match(/from \S*"labels"/g)).toHaveLength(1);
  });

  test.runIf(kind === 'postgres').each([
    ['the filters share most runs', { agent: 'even', labels: { team: 'even' } }],
    [
      'a first window fills most of the page',
      { status: 'completed', thread: 't0', limit: 60, to: iso(timeOf(21_000)) },
    ],
    ['one filter is rare', { status: 'completed', labels: { vip: 'yes' } }],
    ["one filter's runs are old", { agent: 'even', labels: { batch: '0' } }],
    [
      'one filter has many new runs and a single old one',
      { status: 'running', agent: 'odd', labels: { team: 'even' } },
    ],
  ])('reads a small part of the store if %s', async (_, filter) => {
    expect((await workOf(filter)).rows).toBeLessThan(RUNS / 2);
  });
});
