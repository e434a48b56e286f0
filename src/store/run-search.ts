import { type Expression, type SqlBool, sql } from 'kysely';
import type { Run } from '../domain/run.js';
import type { Filter, Places, Range } from './run-filters.js';
import { windowsOf } from './run-windows.js';
import type { Db } from './tables.js';

/**
 * Finds the newest runs that pass several filters. No index has them, and no planner knows whether two common filters
 * share most of their runs or none. So this goes back in windows until the page is full. In each it intersects the
 * indexes of the rarest filters, and looks up only the runs that are in all of them.
 */
export async function searchRuns(
  db: Db,
  filters: Filter[],
  rowMatches: Expression<SqlBool>,
  range: Range,
  limit: number,
): Promise<Run[]> {
  const found: Run[] = [];
  for await (const { stretch, rarest } of windowsOf(db, filters, range)) {
    const candidates = rarest.map((filter) => filter.placesIn(stretch)).reduce((all, next) => all.intersect(next));
    const others = filters.filter((filter) => !rarest.includes(filter));
    found.push(...(await readMatching(db, candidates, lookUps(db, rowMatches, others), limit - found.length)));
    if (found.length >= limit) break;
  }
  return found;
}

/** Each subquery selects its condition, and has only a primary key to go by. That leaves a planner no slower way. */
function lookUps(db: Db, rowMatches: Expression<SqlBool>, filters: Filter[]): Expression<SqlBool> {
  const id = sql.ref<string>('candidates.id');
  const row = db.selectFrom('runs').select(sql`${rowMatches}`.as('matches')).where('runs.id', '=', id);
  const labels = filters
    .flatMap(({ label }) => label ?? [])
    .map(({ name, value }) =>
      db
        .selectFrom('labels')
        .select((eb) => eb('labels.label', '=', value).as('matches'))
        .where('labels.runId', '=', id)
        .where('labels.name', '=', name),
    );
  return sql`${sql.join([row, ...labels], sql` and `)}`;
}

function readMatching(db: Db, candidates: Places, matches: Expression<SqlBool>, limit: number): Promise<Run[]> {
  // SQLite merges the indexes only to give an order, and it drops the order of a subquery that has no limit.
  const ordered = candidates.orderBy('createdAt', 'desc').orderBy('id', 'desc').limit(Number.MAX_SAFE_INTEGER);
  const ids = db
    .selectFrom(ordered.as('candidates'))
    .select('id')
    .where(matches)
    .orderBy('createdAt', 'desc')
    .orderBy('id', 'desc')
    .limit(limit);
  const runs = db.selectFrom('runs').selectAll().where('id', 'in', ids);
  return runs.orderBy('createdAt', 'desc').orderBy('id', 'desc').execute();
}
