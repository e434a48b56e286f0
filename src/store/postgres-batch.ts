import type { CompiledQuery } from 'kysely';
import pg from 'pg';
import { MAX_DELAY_MS } from '../protocol/timers.js';

export type Statement = Pick<CompiledQuery, 'sql' | 'parameters'>;

// Set for each query, because the pool may be a team's own, whose parsers and timeouts are for its own queries.
const types: pg.CustomTypesConfig = {
  getTypeParser: ((oid: number) =>
    oid === pg.types.builtins.INT8 ? Number : pg.types.getTypeParser(oid)) as typeof pg.types.getTypeParser,
};
const QUERY_OPTIONS = { types, query_timeout: MAX_DELAY_MS };

const { prepareValue } = (pg as unknown as { utils: { prepareValue(value: unknown): string | null } }).utils;

/**
 * Sends statements in one round trip. Each sees what those before it did, and none runs after one that fails.
 *
 * @param tag A comment to begin each with.
 */
export async function sendTogether(
  client: pg.PoolClient,
  tag: string,
  statements: Statement[],
): Promise<pg.QueryResult[]> {
  const { connection, pipeline } = client as unknown as { connection?: object; pipeline?: boolean };
  const send = ({ sql, parameters }: Statement) => {
    const sent = client.query({ text: `${tag} ${sql}`, values: parameters as unknown[], ...QUERY_OPTIONS });
    return connection ? sent : sent.then(withBigintsAsNumbers);
  };
  // In a failed transaction the server refuses the statements that follow, and takes a commit for a rollback.
  if (pipeline) return Promise.all(statements.map(send));
  if (connection && statements.length > 1) return submitBatch(client, tag, statements);
  // The native driver has no way to.
  const results = [];
  for (const statement of statements) results.push(await send(statement));
  return results;
}

/** The native driver ignores a query's own parsers, and gives a `bigint` as text. */
function withBigintsAsNumbers(result: pg.QueryResult): pg.QueryResult {
  for (const { name, dataTypeID } of result.fields) {
    if (dataTypeID !== pg.types.builtins.INT8) continue;
    for (const row of result.rows) if (row[name] !== null) row[name] = Number(row[name]);
  }
  return result;
}

/**
 * `pg` pipelines only on a pool that was made for it, but any of its clients takes a query that writes its own messages.
 * They end with one `Sync` and name no statement, so a transaction pooler passes them on like a single query.
 */
function submitBatch(client: pg.PoolClient, tag: string, statements: Statement[]): Promise<pg.QueryResult[]> {
  const prepared = statements.map(({ sql, parameters }) => ({
    text: `${tag} ${sql}`,
    values: parameters.map(prepareValue),
  }));
  return new Promise((resolve, reject) => {
    const callback = (error: Error | null, results: pg.QueryResult[]) => (error ? reject(error) : resolve(results));
    const submit = (connection: pg.Connection) => {
      connection.stream.cork();
      for (const { text, values } of prepared) {
        connection.parse({ name: '', text, types: [] }, true);
        connection.bind({ values }, true);
        connection.describe({ type: 'P' }, true);
        connection.execute({}, true);
      }
      connection.sync();
      connection.stream.uncork();
    };
    const query = new pg.Query({ text: prepared.at(-1)?.text ?? '', types });
    client.query(Object.assign(query, { submit, callback, query_timeout: MAX_DELAY_MS }));
  });
}
