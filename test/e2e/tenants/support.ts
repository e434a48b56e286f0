import { randomBytes } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import proto from '@temporalio/proto';
import { expect } from 'vitest';
import { gate } from '../../../src/testing/index.js';
import { query } from '../../support/postgres.js';

export const newKey = () => randomBytes(32).toString('base64');

export const untilWaiting = (run, ...limits) =>
  expect.poll(async () => (await run.status()).waitingFor).toEqual(limits);

export const resultsOf = (runs) => Promise.all(runs.map((run) => run.result()));

export async function expectCompleted(...runs) {
  expect((await resultsOf(runs)).map(({ status, error }) => error ?? status)).toEqual(runs.map(() => 'completed'));
}

/** Counts how many are inside at once. The first stay until `least` are, so that reaching that does not depend on luck. */
export function overlap(least = 1) {
  const together = gate();
  const seen = { now: 0, most: 0 };
  const around = async (work) => {
    seen.most = Math.max(seen.most, ++seen.now);
    if (seen.now >= least) together.open();
    try {
      await together.wait();
      return await work();
    } finally {
      seen.now--;
    }
  };
  return Object.assign(seen, { around });
}

/** The largest sum in any window, of a provider's log of `{ at, amount }`. */
export const busiestWindow = (log, windowMs) =>
  Math.max(
    ...log.map(({ at: from }) =>
      log.filter(({ at }) => at >= from && at < from + windowMs).reduce((sum, { amount = 1 }) => sum + amount, 0),
    ),
  );

export const ticketsIn = (world) => world.store.db.selectFrom('tickets').selectAll().execute();

/** All that somebody with the database would have: SQLite's files, or every row of PostgreSQL's tables. */
export async function dumpOf({ options: { store } }) {
  if (!store.startsWith('postgres')) {
    const files = [store, `${store}-wal`].filter((file) => existsSync(file));
    return files.map((file) => readFileSync(file, 'latin1')).join('');
  }
  const tables = await query(store, "select tablename from pg_tables where schemaname = 'reins'");
  const rows = await Promise.all(tables.map(({ tablename }) => query(store, `select * from reins."${tablename}"`)));
  return JSON.stringify(rows);
}

/** The bytes of a workflow's history. */
export async function rawHistoryOf(world, id) {
  const { History } = proto.temporal.api.history.v1;
  return Buffer.from(History.encode(await world.history(id)).finish()).toString('latin1');
}

/** It keeps the keys itself, and can be made to refuse a tenant. */
export function keyService() {
  const kept = [];
  const service = {
    id: 'vault',
    refused: new Set(),
    wrap: async (bytes) => Uint8Array.of(kept.push(bytes) - 1),
    async unwrap([index], { tenant }) {
      if (service.refused.has(tenant)) throw new Error('Access denied.');
      return kept[index];
    },
  };
  return service;
}
