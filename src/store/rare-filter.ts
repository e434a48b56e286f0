import { type SelectQueryBuilder, sql } from 'kysely';
import type { z } from 'zod';
import type { runQuerySchema } from '../protocol/queries.js';
import type { Db, Tables } from './tables.js';

/** So many runs can be read and sorted for each page. */
const FEW = 500;

type Ids = SelectQueryBuilder<Tables, 'runs' | 'labels', { id: string }>;

/**
 * Of several filters, selects the ids of the runs that the rarest lets through, if they are few. Each filter has an index,
 * and a planner without statistics may take a common one's and read every run in search of a page.
 */
export async function idsOfRarestFilter(
  db: Db,
  tenant: string,
  { status, agent, thread, labels = {} }: z.output<typeof runQuerySchema>,
): Promise<Ids | undefined> {
  const runs = db.selectFrom('runs').select('id').where('tenant', '=', tenant);
  const labelled = db.selectFrom('labels').select('runId as id').where('tenant', '=', tenant);
  const filters = [
    status && runs.where('status', '=', status),
    agent && runs.where('agent', '=', agent),
    thread && runs.where('threadId', '=', thread),
    ...Object.entries(labels).map(([name, value]) => labelled.where('name', '=', name).where('label', '=', value)),
  ].filter(Boolean) as Ids[];
  if (filters.length < 2) return undefined;

  const counts = filters.map(
    (ids, place) => sql`select ${sql.lit(place)} as place, count(*) as found from ${ids.limit(FEW + 1)} as ids`,
  );
  const { rows } = await sql<{
    place: number;
    found: number;
  }>`${sql.join(counts, sql` union all `)} order by found limit 1`.execute(db);
  const [rarest] = rows;
  return rarest && rarest.found <= FEW ? filters[rarest.place] : undefined;
}
