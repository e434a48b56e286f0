import { setTimeout as sleep } from 'node:timers/promises';
import pg from 'pg';
import { expect, inject, onTestFinished, test } from 'vitest';
import { connect } from '../../src/client/index.js';
import { callsAsOftenAsAsked, networkAgents, textOf } from '../e2e/network/network-world.js';
import { findPgBouncer, startPgBouncer } from '../support/pgbouncer.js';
import { freshStore } from '../support/stores.js';
import { startWorld } from '../support/world.js';

const program = findPgBouncer();

function poolOf(options) {
  const pool = new pg.Pool(options).on('error', () => {});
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
  "with a team's pool that pipelines": (connectionString) => poolOf({ connectionString, pipeline: true }),
};

test.runIf(program && inject('postgresUrl')).each(Object.keys(ways))(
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
    streams.end();
    expect(await reading).toEqual(talking.map(() => [tokens.join('')]));

    const [stopped] = await many(1, { agent: 'talker', input: 'Talk.' });
    await streams.untilOpen(1);
    await stopped.abort();
    expect((await stopped.result()).status).toBe('aborted');
  },
);
