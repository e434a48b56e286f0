import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { sql } from 'kysely';
import { inject, test } from 'vitest';
import { Store } from '../../src/store/store.js';
import { query } from '../support/postgres.js';
import { freshStore } from '../support/stores.js';

test.runIf(inject('postgresUrl')).concurrent.for(['its own', 'another'])(
  'a process that dies halfway through sending its commit loses its mutex after 10 s, to a waiter of %s role',
  { timeout: 60_000 },
  async (role, { expect, onTestFinished }) => {
    const url = new URL(await freshStore('postgres'));
    await (await Store.open({ store: url.href }, 'default')).close();
    const own = url.pathname.slice(1);
    const data = 'login in role pg_read_all_data, pg_write_all_data';
    await query(
      url.href,
      `create role ${own} ${data}; create role ${own}_2 ${data}, pg_signal_backend, pg_read_all_stats`,
    );
    url.username = own;
    const sockets = [];
    let isDead = false;
    // The server's end of the connection stays open, as it does when a host is gone.
    const proxy = createServer((client) => {
      const server = connect(Number(url.port), url.hostname).on('error', () => {});
      sockets.push(
        client.on('error', () => {}),
        server,
      );
      server.on('data', (bytes) => isDead || client.write(bytes));
      client.on('data', (bytes) => {
        const cut = bytes.indexOf('the second half');
        if (!isDead) server.write(cut < 0 ? bytes : bytes.subarray(0, cut));
        isDead ||= cut >= 0;
      });
    });
    await once(proxy.listen(0, '127.0.0.1'), 'listening');
    const dying = await Store.open(
      { store: Object.assign(new URL(url), { port: proxy.address().port }).href },
      'default',
    );
    if (role === 'another') url.username = `${own}_2`;
    const living = await Store.open({ store: url.href }, 'default');
    onTestFinished(async () => {
      proxy.close();
      for (const socket of sockets) socket.destroy();
      await Promise.all([dying.close(), living.close()]);
    });

    const write = async (work) => {
      await work.lockThread('default', 'thread');
      await work.write(['the first half', 'the second half'].map((it) => work.db.selectNoFrom(sql`${it}`.as('it'))));
    };
    const before = Date.now();
    dying.transaction(write).catch(() => {});
    await expect.poll(() => isDead).toBe(true);
    expect(await living.withThread('default', 'thread', () => 'written')).toBe('written');
    expect(Date.now() - before).toBeGreaterThanOrEqual(10_000);
  },
);
