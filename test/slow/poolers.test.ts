import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { sql } from 'kysely';
import pg from 'pg';
import { expect, inject, onTestFinished, test } from 'vitest';
import { connect } from '../../src/client/index.js';
import { Store } from '../../src/store/store.js';
import { callsAsOftenAsAsked, networkAgents, textOf } from '../e2e/network/network-world.js';
import { createApp, npmInstall } from '../support/install-app.js';
import { findPgBouncer, startPgBouncer } from '../support/pgbouncer.js';
import { query } from '../support/postgres.js';
import { skipLoudly } from '../support/skip.js';
import { freshStore } from '../support/stores.js';
import { tempFolder } from '../support/temp.js';
import { startWorld } from '../support/world.js';

const program = findPgBouncer();
const headers = spawnSync('pg_config', ['--includedir'], { encoding: 'utf8' }).stdout?.trim();
const hasLibpq = existsSync(`${headers}/libpq-fe.h`);
if (!hasLibpq) skipLoudly('The test of pg.native', 'libpq has no headers here. On Debian: apt install libpq-dev.');

function poolOf(options, { Pool } = pg) {
  const pool = new Pool(options).on('error', () => {});
  onTestFinished(() => pool.end());
  return pool;
}

const ways = {
  async 'behind PgBouncer'(url) {
    const bouncer = await startPgBouncer(program, url);
    onTestFinished(() => bouncer.stop());
    return bouncer.url;
  },
  "with a team's pool of two": (connectionString) => poolOf({ connectionString, max: 2 }),
  // It is compiled against libpq as it is installed, so it is not among this package's dependencies.
  async 'with pg.native'(connectionString) {
    const folder = tempFolder();
    await npmInstall(createApp(folder), 'pg@8', 'pg-native@3');
    const { native } = createRequire(join(folder, 'app.js'))('pg');
    return poolOf({ connectionString }, native);
  },
  "with a team's pool that pipelines": (connectionString) => poolOf({ connectionString, pipeline: true }),
};

test
  .runIf(program && inject('postgresUrl'))
  .each(Object.keys(ways).filter((way) => hasLibpq || way !== 'with pg.native'))(
  'turns, streams and aborts work %s',
  async (way) => {
    const url = await freshStore('postgres');
    const store = await ways[way](url);
    const world = await startWorld({ store: url, respond: callsAsOftenAsAsked });
    const { agents, streams } = networkAgents(world.server.model());
    await world.startWorker({ store, agents });
    const reins = await connect({ ...world.options, store });
    onTestFinished(() => reins.close());
    const many = (count, request) => Promise.all(Array.from({ length: count }, () => reins.start(request)));

    const talking = await many(10, { agent: 'talker', input: 'Talk.' });
    const reading = Promise.all(talking.map((run) => textOf(run)));
    await streams.untilOpen(10);
    const working = await Promise.all([
      many(5, { agent: 'default', input: '3', locks: ['shared'] }),
      many(5, { agent: 'inline', input: '3', thread: 'one' }),
    ]);
    const tokens = Array.from({ length: 50 }, (_, index) => `${index} `);
    for (const token of tokens) await sleep(20).then(() => streams.say(token));
    for (const run of working.flat()) expect((await run.result()).text).toBe('Done.');
    await expect.poll(() => reins.scope.store.changes.live).toBe(way !== 'behind PgBouncer');
    streams.end();
    expect(await reading).toEqual(talking.map(() => [tokens.join('')]));

    const [stopped] = await many(1, { agent: 'talker', input: 'Talk.' });
    await streams.untilOpen(1);
    await stopped.abort();
    expect((await stopped.result()).status).toBe('aborted');
  },
);

test.runIf(program && inject('postgresUrl'))("an error of the pooler's own is an outage", async () => {
  const bouncer = await startPgBouncer(program, await freshStore('postgres'));
  onTestFinished(() => bouncer.stop());
  const store = await Store.open({ store: bouncer.url }, 'default');
  onTestFinished(() => store.close());
  // Only now, since opening the store could take longer than this.
  await query(new URL('/pgbouncer', bouncer.url).href, 'set query_timeout = 1');
  const error = await sql`select pg_sleep(10)`.execute(store.db).catch((error) => error);
  expect([error.cause.message, store.database.isTransient(error)]).toEqual([
    expect.stringMatching(/query.timeout/),
    true,
  ]);
});
