import { sql } from 'kysely';
import { expect, inject, onTestFinished, test, vi } from 'vitest';
import { abortRun } from '../../src/domain/stop.js';
import { Queues } from '../../src/store/queues.js';
import { Store } from '../../src/store/store.js';
import { gate } from '../../src/testing/index.js';
import { startGatedWorld } from '../fixtures/gated-world.js';
import { query } from '../support/postgres.js';

test.runIf(inject('postgresUrl'))('writes that wait for one tree leave the connections to other runs', async () => {
  const { store, parked } = await startGatedWorld({ kind: 'postgres' });
  const [busy, other] = [await parked('clerk:pay'), await parked('pay')];
  const [{ askedBy: child }] = (await busy.status()).approvals;
  const held = gate();
  const holding = store.transaction(async (work) => {
    await sql`set local idle_in_transaction_session_timeout = 0`.execute(work.db);
    await work.lockRun(busy.id);
    await held.wait();
  });
  await held.reached;
  const order = [];
  // Three times as many as the pool has connections.
  const waiting = Array.from({ length: 30 }, (_, index) =>
    store.withRun(index % 2 ? child : busy.id, () => {}).then(() => order.push('busy')),
  );
  await store.withRun(other.id, () => {});
  order.push('other');
  held.open();
  await Promise.all([holding, ...waiting]);
  expect(order).toEqual(['other', ...Array(30).fill('busy')]);
});

test.runIf(inject('postgresUrl'))('so do writes that wait for as many mutexes as another process holds', async () => {
  const { store, options } = await startGatedWorld({ kind: 'postgres' });
  const other = await Store.open(options, 'default');
  onTestFinished(() => other.close());
  const threads = Array.from({ length: 30 }, (_, index) => `busy ${index}`);
  const held = gate();
  const holding = other.transaction(async (work) => {
    await sql`set local idle_in_transaction_session_timeout = 0`.execute(work.db);
    for (const id of threads) await work.lockThread('default', id);
    await held.wait();
  });
  await held.reached;
  const order = [];
  const write = (id) => store.withThread('default', id, () => {}).then(() => order.push(id));
  const waiting = threads.map(write);
  await write('free');
  // A quarter of the pool waits in the database, and each only for a turn, after which a new transaction takes its place.
  const [counts, began] = [[], new Set()];
  const look = async () => {
    // Unlike pg_stat_activity, this shows all sessions at one instant.
    const rows = await query(
      options.store,
      `select virtualtransaction from pg_locks join pg_database on pg_database.oid = database
        where locktype = 'advisory' and not granted and datname = current_database()`,
    );
    counts.push(rows.length);
    for (const row of rows) began.add(row.virtualtransaction);
    return began.size > 2 && rows.length >= 2;
  };
  try {
    await expect.poll(look).toBe(true);
  } finally {
    held.open();
  }
  await Promise.all([holding, ...waiting]);
  expect(Math.max(...counts)).toBe(2);
  expect([order[0], order.length]).toEqual(['free', 31]);
});

test.runIf(inject('postgresUrl'))(
  'a busy process sends its notices after the commit, except that of a stop',
  async () => {
    const { store, parked } = await startGatedWorld({ kind: 'postgres' });
    const run = await parked('pay');
    const held = gate();
    const busy = store.transaction(() => held.wait());
    await held.reached;
    const announce = vi.spyOn(store.database, 'announce');
    await store.withRun(run.id, (draft, it) => draft.emit(it, { type: 'reset', turn: 1 }));
    await store.withRun(run.id, (draft, it) => abortRun(draft, it, {}));
    const sent = announce.mock.calls.map(([db, topics]) => [db === store.db ? 'after' : 'within', topics.toSorted()]);
    held.open();
    await busy;
    expect(sent).toEqual([
      ['after', [`tree:${run.id}`]],
      ['within', [`stop:${run.id}`, `tree:${run.id}`]],
    ]);
  },
);

test.each([
  ['an outage that took long to show fails those behind it too', 'outage', 10_000, ['outage', 'outage', 'outage']],
  ['one connection that breaks does not', 'outage', 10, ['outage', 'done', 'done']],
  ['nor does any other error', 'bug', 10_000, ['bug', 'done', 'done']],
])('%s', async (_, error, ms, outcomes) => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const queues = new Queues((it) => it === 'outage');
  const fail = () => new Promise((_, reject) => setTimeout(reject, ms, error));
  const succeed = async () => 'done';
  const ended = Promise.all([fail, succeed, succeed].map((work) => queues.run('key', work).catch(String)));
  await vi.runAllTimersAsync();
  expect(await ended).toEqual(outcomes);
  expect(await queues.run('key', succeed)).toBe('done');
});
