import type { Socket } from 'node:net';
import pg from 'pg';
import { TimedOut, waitAtMost, within } from '../protocol/timers.js';

const CONNECT_MS = 10_000;
const STARVED_AFTER_MS = 5000;
const GOODBYE_MS = 1000;
const SPARE_CONNECTIONS = 2;

export const ignore = () => {};

/** Absent with the native driver. */
export const socketOf = (client: pg.ClientBase) =>
  (client as Partial<pg.Client>).connection?.stream as Socket | undefined;

/** `pg` says goodbye and waits for the server to hang up. On a silent connection that would keep the process alive. */
function hangUpAfterGoodbye(client: pg.ClientBase): void {
  const socket = socketOf(client);
  socket?.once('finish', () => socket.destroy());
}

/** Closes a connection without waiting for the server. */
export async function hangUp(client: pg.Client): Promise<void> {
  hangUpAfterGoodbye(client);
  // One that is still connecting cannot even say goodbye.
  await waitAtMost(GOODBYE_MS, client.end());
  socketOf(client)?.destroy();
}

/** Takes a connection out of its pool for good. */
export function discard(client: pg.PoolClient): void {
  client.on('error', ignore);
  hangUpAfterGoodbye(client);
  client.release(true);
}

const ownPool = (options: pg.PoolConfig) =>
  new pg.Pool({ ...options, connectionTimeoutMillis: CONNECT_MS })
    .on('error', ignore)
    .on('connect', hangUpAfterGoodbye);

/** Where connections come from: a pool of Reins's own for a URL, or a team's, whose settings are not ours to change. */
export class ConnectionSource {
  readonly #pool: pg.Pool;
  readonly #isOwned: boolean;
  #spare?: pg.Pool;
  #isStarved = false;
  #isClosed = false;

  constructor(source: string | pg.Pool) {
    this.#isOwned = typeof source === 'string';
    this.#pool = typeof source === 'string' ? ownPool({ connectionString: source, keepAlive: true }) : source;
  }

  get size(): number {
    return this.#pool.options.max;
  }

  /** A connection outside the pool, not yet connected. End it with `hangUp`. */
  newClient(): pg.Client {
    const { options } = this.#pool;
    const Client = (options.Client ?? pg.Client) as typeof pg.Client;
    return new Client(options).on('error', ignore);
  }

  /** A team's own queries can hang on silent connections for good and fill its pool. Spare connections then stand in. */
  async checkOut(): Promise<pg.PoolClient> {
    const pool = this.#pool;
    if (this.#isOwned) return pool.connect();
    const isFull = () => pool.idleCount === 0 && pool.totalCount >= pool.options.max;
    this.#isStarved &&= isFull();
    if (this.#isStarved) return this.#checkOutSpare();
    const asked = pool.connect();
    try {
      return await within(STARVED_AFTER_MS, () => asked);
    } catch (error) {
      if (!(error instanceof TimedOut || isFull())) throw error;
      this.#isStarved = true;
      asked.then((late) => {
        this.#isStarved = false;
        late.release();
      }, ignore);
      return this.#checkOutSpare();
    }
  }

  async #checkOutSpare(): Promise<pg.PoolClient> {
    if (this.#isClosed) throw new Error('The store was closed.');
    const { options } = this.#pool;
    // The password is hidden from a spread. A team's `connect` listeners may set a session up, such as its role.
    this.#spare ??= ownPool({ ...options, password: options.password, min: 0, max: SPARE_CONNECTIONS }).on(
      'connect',
      (client) => this.#pool.emit('connect', client),
    );
    return this.#spare.connect();
  }

  /** Where one connection has gone silent, the idle ones have too. Finding that out one by one would take too long. */
  discardIdle(): void {
    for (const pool of [this.#pool, this.#spare]) {
      for (let left = pool?.idleCount ?? 0; left > 0; left--) pool?.connect().then(discard, ignore);
    }
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    await (this.#isOwned ? this.#pool : this.#spare)?.end();
  }
}
