import { randomUUID } from 'node:crypto';
import pg from 'pg';
import type { Listener } from './database.js';

const RECONNECT_MS = 500;

/**
 * Listens on a connection of its own, and reconnects when it is lost. Behind a transaction pooler `LISTEN` succeeds and
 * hears nothing, so the listener counts as live only once it has heard a probe sent through the pool.
 */
export function listenOn(
  pool: pg.Pool,
  channel: string,
  onTopic: (topic: string) => void,
  onGap: () => void,
): Listener {
  let live = false;
  let closed = false;
  let client: pg.Client | undefined;
  let timer: NodeJS.Timeout | undefined;

  const connect = async () => {
    const mine = new pg.Client(pool.options);
    const probe = `probe:${randomUUID()}`;
    const lost = () => {
      if (client !== mine) return;
      client = undefined;
      live = false;
      mine.end().catch(() => {});
      if (!closed) timer = setTimeout(connect, RECONNECT_MS).unref();
    };
    client = mine;
    mine.on('error', lost).on('end', lost);
    mine.on('notification', ({ payload = '' }) => {
      if (payload !== probe) return onTopic(payload);
      live = true;
      onGap();
    });
    try {
      await mine.connect();
      await mine.query(`listen ${mine.escapeIdentifier(channel)}`);
      await pool.query('select pg_notify($1, $2)', [channel, probe]);
    } catch {
      lost();
    }
  };
  void connect();

  return {
    get live() {
      return live;
    },
    async close() {
      closed = true;
      clearTimeout(timer);
      await client?.end().catch(() => {});
    },
  };
}
