import { type DefaultQueryCompiler, type Dialect, Kysely, type KyselyPlugin } from 'kysely';
import { decodeColumn } from './codec.js';
import type { Tables } from './tables.js';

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
  /** Whether this database threw the error because it is away, busy or full, and not because the query is wrong. */
  isTransient(error: unknown): boolean;
}

function remembering(convert: (name: string) => string): (name: string) => string {
  const known = new Map<string, string>();
  return (name) => known.get(name) ?? known.set(name, convert(name)).get(name) ?? name;
}

const toSnakeCase = remembering((name) => name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`));
const toCamelCase = remembering((name) => name.replace(/_([a-z])/g, (_, letter: string) => letter.toUpperCase()));

const readRows: KyselyPlugin = {
  transformQuery: ({ node }) => node,
  async transformResult({ result }) {
    const rows = result.rows.map((stored) => {
      const row: Record<string, unknown> = {};
      for (const column in stored) {
        row[toCamelCase(column)] = decodeColumn(column, stored[column]);
      }
      return row;
    });
    return { ...result, rows };
  },
};

/**
 * Names are snake_case in SQL and camelCase in code. Kysely's plugin for that copies every query's tree, which costs
 * more than SQLite takes to run it, so they are converted as they are printed.
 */
export function createKysely(dialect: Dialect, Compiler: typeof DefaultQueryCompiler): Kysely<Tables> {
  class SnakeCaseCompiler extends Compiler {
    protected override sanitizeIdentifier(identifier: string): string {
      return super.sanitizeIdentifier(toSnakeCase(identifier));
    }
  }
  const createQueryCompiler = () => new SnakeCaseCompiler();
  return new Kysely<Tables>({ dialect: Object.assign(dialect, { createQueryCompiler }), plugins: [readRows] });
}
