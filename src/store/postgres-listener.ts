import { randomUUID } from 'node:crypto';
import type pg from 'pg';
import { within } from '../protocol/timers.js';
import type { Listener } from './database.js';
import { type ConnectionSource, hangUp } from './postgres-pool.js';

const RECONNECT_MS = 500;
const PING_EVERY_MS = 5000;
const ANSWER_MS = 5000;

interface Handlers {
  /** Announces a topic through the pool. */
  announce(topic: string): Promise<void>;
  onTopic(topic: string): void;
  onGap(): void;
}

/**
 * Listens on a connection of its own, and reconnects when it is lost or goes silent. Behind a transaction pooler
 * `LISTEN` succeeds and hears nothing, so the listener counts as live only once it has heard a probe sent through the pool.
 */
export function listenOn(source: ConnectionSource, channel: string, { announce, onTopic, onGap }: Handlers): Listener {
  let live = false;
  let closed = false;
  let client: pg.Client | undefined;
  let timer: NodeJS.Timeout | undefined;

  const reconnectLater = () => {
    if (!closed) timer = setTimeout(start, RECONNECT_MS).unref();
  };
  // Even making a client can fail: it reads the certificates that a URL names.
  const start = () => void connect().catch(reconnectLater);

  const connect = async () => {
    const mine = source.newClient();
    const probe = `probe:${randomUUID()}`;
    const lost = () => {
      if (client !== mine) return;
      client = undefined;
      live = false;
      clearTimeout(timer);
      void hangUp(mine);
      reconnectLater();
    };
    const listen = `listen ${mine.escapeIdentifier(channel)}`;
    const pingLater = () => {
      if (client !== mine) return;
      // Listening again changes nothing, and shows in `pg_stat_activity` what the connection is for. Behind a pooler
      // it would subscribe one session after another.
      const ping = () => within(ANSWER_MS, () => mine.query(live ? listen : 'select 1')).then(pingLater, lost);
      timer = setTimeout(ping, PING_EVERY_MS).unref();
    };
    client = mine;
    mine.on('error', lost).on('end', lost);
    mine.on('notification', ({ payload = '' }) => {
      if (payload !== probe) return onTopic(payload);
      live = true;
      onGap();
    });
    try {
      await within(2 * ANSWER_MS, () => mine.connect().then(() => mine.query(listen)));
      await announce(probe);
      pingLater();
    } catch {
      lost();
    }
  };
  start();

  return {
    get live() {
      return live;
    },
    async close() {
      closed = true;
      clearTimeout(timer);
      if (client) await hangUp(client);
    },
  };
}
