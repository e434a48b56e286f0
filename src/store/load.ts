import type { Compilable, CompiledQuery } from 'kysely';
import type { Db } from './tables.js';

/** A read that has not been sent, so that it can share a round trip with others. */
export interface Load<Value> {
  queries: Compilable[];
  /** Gets the rows of all its queries. */
  read(rows: never[]): Value;
}

/** Several queries are for a list of values, of which a statement takes only so many. */
export function loadOf<Row, Value>(queries: Query<Row> | Query<Row>[], read: (rows: Row[]) => Value): Load<Value> {
  return { queries: [queries].flat(), read };
}

type Query<Row> = { compile(): CompiledQuery<Row>; execute?(): Promise<Row[]> };

export type Values<Loads> = { [Index in keyof Loads]: Loads[Index] extends Load<infer Value> ? Value : never };

/** Makes the reads in one round trip, in their order. */
export async function loadAll<const Loads extends readonly Load<unknown>[]>(
  database: { send(db: Db, queries: CompiledQuery[]): Promise<object[][]> },
  db: Db,
  loads: Loads,
): Promise<Values<Loads>> {
  const queries = loads.flatMap((load) => load.queries.map((query) => query.compile()));
  const results = queries.length > 0 ? await database.send(db, queries) : [];
  return loads.map(({ queries, read }) => read(results.splice(0, queries.length).flat() as never[])) as Values<Loads>;
}
