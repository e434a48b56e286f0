import { setImmediate as afterIo, setTimeout as sleep } from 'node:timers/promises';
import type pg from 'pg';
import { within } from '../protocol/timers.js';
import { type ConnectionSource, hangUp, socketOf } from './postgres-pool.js';

const QUIET_MS = 5000;
const ASK_EVERY_MS = 500;
const ANSWER_MS = 5000;
/** How long a query may stay quiet while the server cannot be asked about it. */
const UNCONFIRMED_MS = 15_000;
/** Nothing comes back while a query is being sent, so a large one is given the time that it takes at 4 Mbit/s. */
const SENT_BYTES_PER_MS = 500;
const REMEMBERED_TAGS = 100;

// A session that waits for its client is not working. With `track_activities` off, only its pid tells a session.
const WORKING = `select tag from unnest($1::text[], $2::int[]) as asked (tag, pid), pg_stat_activity as session
  where wait_event_type is distinct from 'Client'
    and (state = 'active' and starts_with(query, tag) or state = 'disabled' and session.pid = asked.pid)`;
// An idle session holds no mutex, and behind a pooler it may be about to serve somebody else.
const END_SESSIONS = `select pg_terminate_backend(pid) from unnest($1::text[]) as tag, pg_stat_activity
  where state <> 'idle' and starts_with(query, tag)`;

export interface WatchedQuery {
  client: pg.PoolClient;
  /** The comment that the query begins with. Unlike a pid, it holds behind a pooler and across a failover. */
  tag: string;
  /** It is given up only on the server's word. */
  isPatient: boolean;
  onSilent(): void;
}

interface Suspect extends WatchedQuery {
  bytesRead: number;
  /** When it last showed life, or will have been sent. */
  aliveAt: number;
  wasMissing: boolean;
}

/**
 * Finds connections that have gone silent. A time limit cannot, since a wait for a mutex or a migration may take any
 * time. So when a query has been quiet for a while, this asks on a new connection whether the server is working on it.
 */
export class SilenceWatch {
  readonly #suspects = new Set<Suspect>();
  #abandoned: string[] = [];
  #isAsking = false;
  #asker?: pg.Client;

  constructor(private readonly source: ConnectionSource) {}

  /** Call it before the query is sent. Returns what to call once it has settled. */
  watch(query: WatchedQuery): () => void {
    const socket = socketOf(query.client);
    const { bytesRead = 0, bytesWritten = 0 } = socket ?? {};
    const suspect = { ...query, bytesRead, aliveAt: performance.now(), wasMissing: false };
    const timer = setTimeout(() => {
      suspect.aliveAt += ((socket?.bytesWritten ?? 0) - bytesWritten) / SENT_BYTES_PER_MS;
      this.#suspects.add(suspect);
      if (!this.#isAsking) void this.#askWhileSuspects();
    }, QUIET_MS);
    return () => {
      clearTimeout(timer);
      this.#suspects.delete(suspect);
    };
  }

  /** The server may not know that this connection is lost, and keep its mutex. The next question ends its session. */
  abandon(tag: string): void {
    this.#abandoned = [...this.#abandoned, tag].slice(-REMEMBERED_TAGS);
  }

  async #askWhileSuspects(): Promise<void> {
    this.#isAsking = true;
    while (this.#suspects.size > 0) {
      const suspects = [...this.#suspects];
      const working = await this.#ask(suspects);
      // If this process was held up, answers may be waiting to be read.
      await afterIo();
      const silent = suspects.filter((it) => this.#suspects.has(it) && isSilent(it, working));
      if (silent.length > 0) this.source.discardIdle();
      for (const suspect of silent) {
        this.#suspects.delete(suspect);
        this.abandon(suspect.tag);
        suspect.onSilent();
      }
      if (silent.length > 0 && working) await this.#ask([]);
      if (this.#suspects.size > 0) await sleep(ASK_EVERY_MS, undefined, { ref: false });
    }
    this.#hangUp();
    this.#isAsking = false;
  }

  /** The tags of the queries that the server is working on, or nothing if it cannot be asked. */
  async #ask(suspects: Suspect[]): Promise<Set<string> | undefined> {
    try {
      return await within(ANSWER_MS, async () => {
        const isNew = !this.#asker;
        const asker = this.#asker ?? this.source.newClient();
        this.#asker = asker;
        if (isNew) await asker.connect();
        const abandoned = this.#abandoned;
        // The role may lack the right to end a session. The server's idle timeout is then left to do it.
        if (abandoned.length > 0) await asker.query(END_SESSIONS, [abandoned]).catch(() => {});
        const pids = suspects.map(({ client }) => ('processID' in client ? client.processID : null));
        const { rows } = await asker.query<{ tag: string }>(WORKING, [suspects.map(({ tag }) => tag), pids]);
        this.#abandoned = this.#abandoned.filter((tag) => !abandoned.includes(tag));
        return new Set(rows.map(({ tag }) => tag));
      });
    } catch {
      this.#hangUp();
      return undefined;
    }
  }

  #hangUp(): void {
    if (this.#asker) void hangUp(this.#asker);
    this.#asker = undefined;
  }
}

function isSilent(suspect: Suspect, working: Set<string> | undefined): boolean {
  const now = performance.now();
  const bytesRead = socketOf(suspect.client)?.bytesRead ?? 0;
  // A query that the server is working on has arrived. One that is being answered may pause between two packets.
  if (working?.has(suspect.tag)) Object.assign(suspect, { aliveAt: now - QUIET_MS, wasMissing: false });
  if (bytesRead > suspect.bytesRead) Object.assign(suspect, { aliveAt: now, bytesRead, wasMissing: false });
  const quietMs = now - suspect.aliveAt;
  if (!working) return !suspect.isPatient && quietMs > UNCONFIRMED_MS;
  if (working.has(suspect.tag) || quietMs < QUIET_MS) return false;
  // The first time, the query may just have finished, with its answer on the way.
  const { wasMissing } = suspect;
  suspect.wasMissing = true;
  return wasMissing;
}
