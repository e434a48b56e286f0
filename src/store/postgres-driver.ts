import type { CompiledQuery, DatabaseConnection, Driver, QueryResult } from 'kysely';
import type { Statement } from './postgres-batch.js';
import { Connection, type ConnectionServices } from './postgres-connection.js';

const plain = (sql: string): Statement => ({ sql, parameters: [] });

// A frozen process must not keep a run's mutex from the worker that takes over. No transaction is idle for this long.
// A team's own timeouts are for its queries, and must not end a wait for a mutex with a tool's result in hand.
const BEGIN = [
  plain('begin isolation level read committed'),
  plain(`select set_config('idle_in_transaction_session_timeout', '5s', true),
    set_config('lock_timeout', '0', true), set_config('statement_timeout', '0', true)`),
];

/** Kysely hands a connection one query at a time. This stands for several, which go now or with the next that does. */
export interface Several extends CompiledQuery {
  statements: Statement[];
  isDeferred?: boolean;
}

/** Holds back what has no answer worth waiting for, such as `begin` and a transaction's writes, until something has. */
class Session implements DatabaseConnection {
  #deferred: Statement[] = [];

  constructor(readonly connection: Connection) {}

  defer(statements: Statement[]): void {
    this.#deferred.push(...statements);
  }

  async send(statements: Statement[]) {
    const all = [...this.#deferred.splice(0), ...statements];
    return (await this.connection.send(all)).slice(all.length - statements.length);
  }

  async executeQuery<Row>(query: CompiledQuery | Several): Promise<QueryResult<Row> & { each?: object[][] }> {
    if (!('statements' in query)) {
      const { rows = [], rowCount } = (await this.send([query]))[0] ?? {};
      return { rows, numAffectedRows: BigInt(rowCount ?? 0) };
    }
    if (query.isDeferred) this.defer(query.statements);
    return { rows: [], each: query.isDeferred ? [] : (await this.send(query.statements)).map(({ rows }) => rows) };
  }

  /** It never throws, which would hide why the transaction failed. Closing the connection rolls back too. */
  async rollBack(): Promise<void> {
    this.#deferred = [];
    if (this.connection.isHeld) await this.send([plain('rollback')]).catch(() => this.connection.release(true));
  }

  streamQuery(): never {
    throw new Error('The store does not stream queries.');
  }
}

export function createDriver(services: ConnectionServices): Driver {
  return {
    init: async () => {},
    acquireConnection: async () => new Session(new Connection(services)),
    beginTransaction: async (session: Session) => session.defer(BEGIN),
    commitTransaction: async (session: Session) => void (await session.send([plain('commit')])),
    rollbackTransaction: (session: Session) => session.rollBack(),
    releaseConnection: async (session: Session) => session.connection.release(),
    destroy: () => services.source.close(),
  };
}
