import { type Expression, type SqlBool, sql } from 'kysely';
import type { Run } from '../domain/run.js';
import type { Range } from './range.js';
import type { Filter, Places } from './run-filters.js';
import { planWindow } from './run-windows.js';
import type { Db } from './tables.js';

/** A window is this much larger than the matches so far suggest, so that it seldom falls short. */
const MARGIN = 1.5;
/** A window's size, as a multiple of all those before it. */
const [LEAST_GROWTH, MOST_GROWTH] = [1, 16];

/**
 * Finds the newest runs that pass several filters. No index has them, and no planner knows whether two common filters
 * share most of their runs or none. So this goes back in growing windows until the page is full. In each it intersects the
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
  let searched = 0;
  let window = await planWindow(db, filters, range, limit * MARGIN);
  while (window) {
    const { stretch, intersected } = window;
    const candidates = [...intersected.keys()]
      .map((it) => it.placesIn(stretch))
      .reduce((all, next) => all.intersect(next));
    const others = filters.filter((filter) => !intersected.has(filter));
    found.push(...(await readMatching(db, candidates, lookUps(db, rowMatches, others), limit - found.length)));
    if (found.length >= limit || window.isLast) break;

    searched += window.size;
    // With no match so far the quotient is infinite, which gives the most growth.
    const growth = Math.min(Math.max((MARGIN * (limit - found.length)) / found.length, LEAST_GROWTH), MOST_GROWTH);
    window = await planWindow(db, filters, range, searched * growth, window);
  }
  return found;
}

/**
 * The row's conditions are selected, so that a planner has only the primary key to go by. The labels share one subquery:
 * PostgreSQL would rate one for each as so costly that it spent longer compiling the statement than running it.
 */
function lookUps(db: Db, rowMatches: Expression<SqlBool>, filters: Filter[]): Expression<SqlBool> {
  const id = sql.ref<string>('candidates.id');
  const row = db.selectFrom('runs').select(sql`${rowMatches}`.as('matches')).where('runs.id', '=', id);
  const labels = filters.flatMap(({ label }) => label ?? []);
  if (labels.length === 0) return sql`${row}`;
  const hasLabels = db
    .selectFrom('labels')
    .select(sql`count(*) = ${labels.length}`.as('matches'))
    .where('labels.runId', '=', id)
    .where((eb) => eb.or(labels.map(({ name, value }) => eb.and({ name, label: value }))));
  return sql`${row} and ${hasLabels}`;
}

function readMatching(db: Db, candidates: Places, matches: Expression<SqlBool>, limit: number): Promise<Run[]> {
  // SQL does not promise it, but both databases keep the order of a subquery that has a limit, and the tests of paging fail
  // if one does not. Asked for that order again, SQLite would look up every candidate and sort them, not stop at a page.
  const ordered = candidates.orderBy('createdAt', 'desc').orderBy('id', 'desc').limit(Number.MAX_SAFE_INTEGER);
  const ids = db.selectFrom(ordered.as('candidates')).select('id').where(matches).limit(limit);
  const runs = db.selectFrom('runs').selectAll().where('id', 'in', ids);
  return runs.orderBy('createdAt', 'desc').orderBy('id', 'desc').execute();
}
