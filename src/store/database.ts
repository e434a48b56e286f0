import { CamelCasePlugin, type Dialect, Kysely, type KyselyPlugin } from 'kysely';
import { jsonColumns, type Tables } from './tables.js';

export interface Listener {
  /** False while changes from other processes would go unheard. */
  readonly live: boolean;
  close(): Promise<void>;
}

/** The little that differs between SQLite and PostgreSQL. */
export interface Database {
  readonly kind: 'sqlite' | 'postgres';
  /** Names the database without its credentials. */
  readonly location: string;
  readonly db: Kysely<Tables>;
  hasTable(db: Kysely<Tables>, name: string): Promise<boolean>;
  prepareMigration(db: Kysely<Tables>): Promise<void>;
  /** Holds a mutex until the transaction ends. */
  lock(db: Kysely<Tables>, mutex: number): Promise<void>;
  /** Takes the mutex of a run, if it exists. */
  lockRun(db: Kysely<Tables>, id: string): Promise<void>;
  /** Tells other processes' listeners, when the transaction commits. */
  announce(db: Kysely<Tables>, topics: string[]): Promise<void>;
  /** `onGap` is called when announcements may have been missed. */
  listen(onTopic: (topic: string) => void, onGap: () => void): Listener;
  /** Whether the error says that the database is away or busy, and not that the query is wrong. */
  isTransient(error: unknown): boolean;
}

const parseJsonColumns: KyselyPlugin = {
  transformQuery: ({ node }) => node,
  async transformResult({ result }) {
    for (const row of result.rows) {
      for (const column in row) {
        const text = row[column];
        if (typeof text === 'string' && jsonColumns.has(column)) row[column] = JSON.parse(text);
      }
    }
    return result;
  },
};

export function createKysely(dialect: Dialect): Kysely<Tables> {
  return new Kysely<Tables>({ dialect, plugins: [new CamelCasePlugin(), parseJsonColumns] });
}
