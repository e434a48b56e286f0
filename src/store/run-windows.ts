import { sql } from 'kysely';
import type { Range } from './range.js';
import type { Filter } from './run-filters.js';
import type { Db } from './tables.js';

/** A window's size is how many runs of its rarest filter it holds. The largest bounds a statement's time and memory. */
const [SMALLEST, LARGEST] = [250, 32_000];
/** Looking up one run costs about as much as sampling and intersecting this many entries of an index. */
const ENTRIES_PER_LOOKUP = 6;
/**
 * A filter that the last window left out is sampled at this fraction of the size. If it stays out, the sample is wasted.
 * If it joins, the sample ends the window.
 */
const LEFT_OUT_SAMPLE = 1 / 4;

/** A stretch of the list that is searched by one statement. */
export interface Window {
  stretch: Range & { from: number };
  /** The filters whose indexes are worth reading, rarest first, each with how many times commoner it is than the first. */
  intersected: Map<Filter, number>;
  /** An estimate, which is less than was asked for if a commoner filter's sample ended first. */
  size: number;
  /** One of the filters has no older run. */
  isLast: boolean;
}

/** What the next entries of a filter's index say about it. */
interface Sample {
  filter: Filter;
  oldest: number;
  /** The mean time between its runs, counted from the newest run of any filter. So one with only old runs is rare. */
  gap: number;
  isExhausted: boolean;
}

/** Plans the newest window of a range, or the one that follows `previous`. There is none if a filter has no run left. */
export async function planWindow(
  db: Db,
  filters: Filter[],
  range: Range,
  wantedSize: number,
  previous?: Window,
): Promise<Window | undefined> {
  const size = Math.min(Math.max(wantedSize, SMALLEST), LARGEST);
  const before = previous ? { createdAt: previous.stretch.from } : range.before;
  // A commoner filter needs a larger sample to reach as far back.
  const sampleSizeOf = (filter: Filter) =>
    Math.ceil(previous ? Math.max(size * (previous.intersected.get(filter) ?? LEFT_OUT_SAMPLE), SMALLEST) : size);
  const sampled = await sample(db, filters, { from: range.from, before }, sampleSizeOf);
  if (!sampled) return undefined;

  const samples = sampled.samples.toSorted((a, b) => b.gap - a.gap);
  const widestGap = Math.max(...samples.map(({ gap }) => gap));
  const intersected = new Map<Filter, number>();
  let entries = 0;
  for (const { filter, gap } of samples) {
    entries += widestGap / gap;
    if (entries > 1 + ENTRIES_PER_LOOKUP) break;
    intersected.set(filter, widestGap / gap);
  }
  // An index is read only as far as it was sampled, since any number of runs may lie beyond.
  const ends = samples.filter(({ filter, isExhausted }) => isExhausted || intersected.has(filter));
  const from = Math.max(...ends.map(({ oldest }) => oldest));
  const isLast = ends.some(({ oldest, isExhausted }) => isExhausted && oldest === from);
  const estimate = (sampled.start - from) / widestGap;
  return { stretch: { from, before }, intersected, size: Math.max(estimate, SMALLEST), isLast };
}

async function sample(db: Db, filters: Filter[], range: Range, sizeOf: (filter: Filter) => number) {
  const selects = filters.map((filter, place) => {
    const times = filter.placesIn(range).clearSelect().select('createdAt');
    return sql`select ${sql.lit(place)} as place, count(*) as count, min(created_at) as oldest, max(created_at) as newest
      from ${times.orderBy('createdAt', 'desc').limit(sizeOf(filter))} as sample`;
  });
  type Row = { place: number; count: number; oldest: number; newest: number };
  const { rows } = await sql<Row>`${sql.join(selects, sql` union all `)}`.execute(db);
  if (rows.some(({ count }) => count === 0)) return undefined;
  const start = Math.max(...rows.map(({ newest }) => newest)) + 1;
  const samples = rows.map(({ place, count, oldest }): Sample => {
    const filter = filters[place] as Filter;
    return { filter, oldest, gap: (start - oldest) / count, isExhausted: count < sizeOf(filter) };
  });
  return { start, samples };
}
