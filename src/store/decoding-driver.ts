import type { CompiledQuery, DatabaseConnection, Driver, QueryResult } from 'kysely';
import { Decoder } from './codec.js';
import type { DataKeyRow, Keyring } from './encryption/keyring.js';

type Fields = Record<string, unknown>;
/** `each` has the rows of several statements that went in one round trip. */
type Result = QueryResult<Fields> & { each?: Fields[][] };

export interface Decoding {
  keyring: Keyring;
  /** A copy of a row, with its columns as the code names them. */
  rename(row: Fields): Fields;
  selectKeys(ids: string[]): CompiledQuery;
}

class DecodingConnection implements DatabaseConnection {
  constructor(
    readonly inner: DatabaseConnection,
    private readonly decoding: Decoding,
  ) {}

  async executeQuery<Row>(query: CompiledQuery): Promise<QueryResult<Row>> {
    const { keyring, rename, selectKeys } = this.decoding;
    const result: Result = await this.inner.executeQuery<Fields>(query);
    const decoder = new Decoder(keyring);
    const decode = (rows: Fields[]) => rows.map((row) => decoder.decode(rename(row)));
    const decoded = { ...result, rows: decode(result.rows), each: result.each?.map(decode) };
    const { missingKeys } = decoder;
    if (missingKeys.length > 0) {
      // On this connection, because a transaction may be holding the only one.
      const { rows } = await this.inner.executeQuery<Fields>(selectKeys(missingKeys));
      await decoder.finish(rows.map(rename) as unknown as DataKeyRow[]);
    }
    return decoded as QueryResult<Row>;
  }

  streamQuery(): never {
    throw new Error('The store does not stream queries.');
  }
}

/** Passes every row that is read through the codec. */
export function decodingDriver(driver: Driver, decoding: Decoding): Driver {
  return {
    init: () => driver.init(),
    acquireConnection: async () => new DecodingConnection(await driver.acquireConnection(), decoding),
    beginTransaction: ({ inner }: DecodingConnection, settings) => driver.beginTransaction(inner, settings),
    commitTransaction: ({ inner }: DecodingConnection) => driver.commitTransaction(inner),
    rollbackTransaction: ({ inner }: DecodingConnection) => driver.rollbackTransaction(inner),
    releaseConnection: ({ inner }: DecodingConnection) => driver.releaseConnection(inner),
    destroy: () => driver.destroy(),
  };
}
