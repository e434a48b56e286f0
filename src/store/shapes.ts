import type { Compilable, CompiledQuery } from 'kysely';
import type { Db } from './tables.js';

const MOST_SHAPES = 1000;

const compiled = new WeakMap<object, Map<string, CompiledQuery>>();

/**
 * A query whose SQL is made once for each store, since building it costs more than sending it.
 *
 * @param shape Differs between any two queries that differ in more than their parameters.
 * @param parameters Those that `build` gives it, in their order.
 */
export function shaped<Query extends Compilable>(db: Db, shape: string, parameters: unknown[], build: () => Query) {
  const compile = () => {
    const { adapter } = db.getExecutor();
    const shapes = compiled.get(adapter) ?? new Map<string, CompiledQuery>();
    if (!shapes.has(shape)) {
      const { sql, queryId, query, parameters: built } = build().compile();
      if (built.length !== parameters.length || built.some((value, index) => value !== parameters[index])) {
        throw new Error(`The parameters of "${shape}" are not those of its query.`);
      }
      if (shapes.size >= MOST_SHAPES) shapes.clear();
      // The query's tree would keep this call's content alive.
      compiled.set(adapter, shapes.set(shape, { sql, queryId, query: { kind: query.kind } as never, parameters: [] }));
    }
    return { ...shapes.get(shape), parameters };
  };
  return { compile } as Pick<Query, 'compile'>;
}
