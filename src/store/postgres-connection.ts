import { randomUUID } from 'node:crypto';
import type pg from 'pg';
import { MutexBusy } from './mutexes.js';
import type { Outages } from './outage.js';
import { type Statement, sendTogether } from './postgres-batch.js';
import { isPoolEnded, isRefusalForNow } from './postgres-errors.js';
import { type ConnectionSource, discard, socketOf } from './postgres-pool.js';
import type { SilenceWatch } from './postgres-silence.js';

/** Ends the statement that begins a migration, which is slow by nature and is not tried again. */
export const MIGRATING = '/* migrating */';

/** Ends the statement that limits a wait for a mutex. A lock timeout is then no outage. */
export const TAKING_TURNS = '/* taking turns */';
const LOCK_TIMEOUT = '55P03';

export interface ConnectionServices {
  source: ConnectionSource;
  silence: SilenceWatch;
  outages: Outages;
}

/** A connection, for one query or one transaction. It turns whatever says that the database is away into an outage. */
export class Connection {
  #held?: Held;
  #isPatient = false;
  #isTransaction = false;
  #takesTurns = false;

  constructor(private readonly services: ConnectionServices) {}

  get isHeld(): boolean {
    return this.#held !== undefined;
  }

  /** One round trip. */
  async send(statements: Statement[]): Promise<pg.QueryResult[]> {
    const has = (start: RegExp) => statements.some(({ sql }) => start.test(sql));
    this.#isPatient ||= statements.some(({ sql }) => sql.endsWith(MIGRATING));
    this.#takesTurns ||= statements.some(({ sql }) => sql.endsWith(TAKING_TURNS));
    this.#isTransaction ||= has(/^begin\b/);
    // A connection can have died while it lay in the pool. Where nothing can have been committed, another is tried.
    const mayRepeat = !this.#held && !has(this.#isTransaction ? /^commit\b/ : /^(?!select\b)/);
    try {
      return await this.#send(statements);
    } catch (error) {
      if (!mayRepeat || !this.#held?.lost) throw error;
      this.release();
      return this.#send(statements);
    }
  }

  async #send(statements: Statement[]): Promise<pg.QueryResult[]> {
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
        sendTogether(client, tag, statements).then(resolve, reject);
      });
    } catch (error) {
      if (this.#takesTurns && (error as pg.DatabaseError)?.code === LOCK_TIMEOUT) throw new MutexBusy();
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
