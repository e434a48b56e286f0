import pg from 'pg';
import { expect, inject, onTestFinished, test, vi } from 'vitest';
import { ConnectionSource } from '../../src/store/postgres-pool.js';
import { Store } from '../../src/store/store.js';
import { gate } from '../../src/testing/index.js';
import { query } from '../support/postgres.js';
import { freshStore } from '../support/stores.js';

test.runIf(inject('postgresUrl'))("a team's lock timeout does not end a wait for a mutex", async () => {
  const url = await freshStore('postgres');
  const pool = new pg.Pool({ connectionString: url, lock_timeout: 1 });
  const store = await Store.open({ store: pool }, 'default');
  const other = await Store.open({ store: pool }, 'default');
  onTestFinished(() => Promise.all([store.close(), other.close()]).then(() => pool.end()));

  const held = gate();
  const first = store.transaction((work) => work.lockThread('default', 'thread').then(() => held.wait()));
  await held.reached;
  const second = other.withThread('default', 'thread', () => 'written');
  const waiting = `select 1 from pg_stat_activity where datname = current_database() and wait_event = 'advisory'
    and query_start < now() - interval '50 ms'`;
  await Promise.race([second, expect.poll(() => query(url, waiting)).toHaveLength(1)]);
  held.open();
  expect(await Promise.all([first, second])).toEqual([undefined, 'written']);
});

test.runIf(inject('postgresUrl'))(
  "a spare connection stands in once a team's pool has given none for 5 s, until it gives one",
  async () => {
    const pool = new pg.Pool({ connectionString: inject('postgresUrl'), max: 1 });
    const source = new ConnectionSource(pool);
    let taken = await pool.connect();
    onTestFinished(async () => {
      vi.useRealTimers();
      taken?.release();
      await Promise.all([source.close(), pool.end()]);
    });
    const connects = vi.spyOn(pg.Pool.prototype, 'connect');
    onTestFinished(() => connects.mockRestore());
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
    const asked = source.checkOut().then((client) => client.release());
    await vi.advanceTimersByTimeAsync(4999);
    expect(connects).toHaveBeenCalledTimes(1);
    await vi.advanceTimersByTimeAsync(1);
    expect(connects).toHaveBeenCalledTimes(2);
    await asked;

    vi.useRealTimers();
    taken.release();
    taken = undefined;
    await expect.poll(() => pool.idleCount).toBe(1);
    (await source.checkOut()).release();
    expect(connects.mock.contexts.map((it) => it === pool)).toEqual([true, false, true]);
  },
);
