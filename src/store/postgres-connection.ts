import { randomUUID } from 'node:crypto';
import pg from 'pg';
import { MAX_DELAY_MS } from '../protocol/timers.js';
import type { Outages } from './outage.js';
import { isPoolEnded, isRefusalForNow } from './postgres-errors.js';
import { type ConnectionSource, discard, socketOf } from './postgres-pool.js';
import type { SilenceWatch } from './postgres-silence.js';

/** Ends the statement that begins a migration, which is slow by nature and is not tried again. */
export const MIGRATING = '/* migrating */';

// Set for each query, because the pool may be a team's own, whose parsers and timeouts are for its own queries.
const types: pg.CustomTypesConfig = {
  getTypeParser: ((oid: number) =>
    oid === pg.types.builtins.INT8 ? Number : pg.types.getTypeParser(oid)) as typeof pg.types.getTypeParser,
};
const QUERY_OPTIONS = { types, query_timeout: MAX_DELAY_MS };

export interface ConnectionServices {
  source: ConnectionSource;
  silence: SilenceWatch;
  outages: Outages;
}

/** A connection, for one query or one transaction. It turns whatever says that the database is away into an outage. */
export class Connection {
  #held?: Held;
  #isPatient = false;

  constructor(private readonly services: ConnectionServices) {}

  async query(text: string, values: unknown[]): Promise<pg.QueryResult> {
    this.#isPatient ||= text.endsWith(MIGRATING);
    // A connection can have died while it lay in the pool. Where nothing can have been written, another is tried.
    const mayRepeat = !this.#held && /^(begin|select)\b/.test(text);
    try {
      return await this.#send(text, values);
    } catch (error) {
      if (!mayRepeat || !this.#held?.lost) throw error;
      this.release();
      return this.#send(text, values);
    }
  }

  async #send(text: string, values: unknown[]): Promise<pg.QueryResult> {
    const { source, silence, outages } = this.services;
    this.#held ??= new Held(
      await source.checkOut().catch((error: unknown) => {
        throw isPoolEnded(error) ? error : outages.raise(error);
      }),
    );
    const held = this.#held;
    const { client, tag } = held;
    if (held.lost) throw outages.raise(held.lost);
    let unwatch = () => {};
    try {
      return await new Promise((resolve, reject) => {
        const onSilent = () => {
          held.onError(new Error('the connection to PostgreSQL went silent'));
          socketOf(client)?.destroy();
          reject(held.lost);
        };
        unwatch = silence.watch({ client, tag, isPatient: this.#isPatient, onSilent });
        client.query({ text: `${tag} ${text}`, values, ...QUERY_OPTIONS }).then(resolve, reject);
      });
    } catch (error) {
      if (!held.lost && !isRefusalForNow(error)) throw error;
      held.refusal ??= error;
      throw outages.raise(held.lost ?? error);
    } finally {
      unwatch();
    }
  }

  release(isUnfit = false): void {
    const held = this.#held;
    this.#held = undefined;
    if (!held) return;
    if (held.lost) this.services.silence.abandon(held.tag);
    // After a refusal a new connection may do better: it may reach the new primary, or have the new password.
    if (isUnfit || held.lost || held.refusal) discard(held.client);
    else held.client.release();
    held.client.off('error', held.onError);
  }
}

/** What is known of a connection while it is out of its pool. */
class Held {
  readonly tag = `/* reins ${randomUUID()} */`;
  /** Why the connection is gone. */
  lost?: unknown;
  /** The first error that was an outage. */
  refusal?: unknown;
  /** The server says why before it hangs up. */
  readonly onError = (error: unknown) => {
    this.lost ??= this.refusal ?? error;
  };

  constructor(readonly client: pg.PoolClient) {
    client.on('error', this.onError);
  }
}
