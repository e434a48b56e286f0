import pg from 'pg';
import { createDatabase, startPostgres } from '../test/support/postgres.js';
import { figure, timed } from './stats.js';

/** PostgreSQL with fsync on, behind a link that adds `delayMs` to each round trip. */
export async function startNetwork(rig, delayMs) {
  const postgres = rig.own(await startPostgres(undefined, { fsync: true }), (it) => it.stop());
  const proxy = await rig.startProcess('link');

  const network = {
    setDelay: (ms) => proxy.ask('setDelay', ms),

    /** Its URL goes past the link. */
    newDatabase: () => createDatabase(postgres.url),

    /** A way to a database through the link, with counts of its own. */
    async linkTo(database) {
      const url = new URL(database);
      const port = await proxy.ask('open', url.hostname, Number(url.port));
      const counts = () => proxy.ask('counts', port);
      return { url: Object.assign(url, { port }).href, counts, trips: async () => (await counts()).trips };
    },

    /** Workers on a new store and a client for them, with one link for the workers and another for the client. */
    async startReins({ workers = 1, ...options } = {}) {
      const database = await network.newDatabase();
      const links = { workers: await network.linkTo(database), client: await network.linkTo(database) };
      const shared = { ...options, store: links.workers.url };
      const worker = await rig.startWorker('reins', shared);
      const { taskQueue } = worker;
      for (let started = 1; started < workers; started++) await rig.startWorker('reins', { ...shared, taskQueue });
      return {
        database,
        links,
        worker,
        reins: await rig.connect({ store: links.client.url, taskQueue, encryptionKeys: options.encryptionKeys }),
      };
    },

    /** What a round trip really takes, as a figure. */
    async timeSelect(name) {
      const client = new pg.Client((await network.linkTo(postgres.url)).url);
      await client.connect();
      const samples = [];
      while (samples.length < 100) samples.push(await timed(() => client.query('select 1')));
      await client.end();
      return figure(name, 'ms', samples);
    },
  };
  await network.setDelay(delayMs);
  return network;
}

/** The round trips that the workers and the client make during `work`. DBOS has no client. */
export async function countTrips(links, work) {
  const read = () => Promise.all([links.workers.trips(), links.client?.trips() ?? 0]);
  const before = await read();
  await work();
  const after = await read();
  return { workers: after[0] - before[0], client: after[1] - before[1] };
}
