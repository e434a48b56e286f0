import { sql } from 'kysely';
import type { Filter, Range } from './run-filters.js';
import type { Db } from './tables.js';

/** How many runs of its rarest filter a window holds. The largest bounds a statement's time and memory as the store grows. */
const [FIRST_SIZE, GROWTH, LARGEST_SIZE] = [250, 16, 32_000];
/** Looking up one run costs about as much as reading this many entries of an index. */
const ENTRIES_PER_LOOKUP = 8;

export interface Window {
  stretch: Range;
  /** The rarest filter in the stretch, and then those whose indexes cost less to read than its runs cost to look up. */
  rarest: Filter[];
}

/** What the next entries of a filter's index say about it. */
interface Sample {
  filter: Filter;
  oldest: number;
  /** The mean time from one of its runs to the next. */
  gap: number;
  /** The range has no run of this filter that is older. */
  isExhausted: boolean;
}

/** Divides a range into growing windows, newest first. They end when one of the filters has no run left. */
export async function* windowsOf(db: Db, filters: Filter[], range: Range): AsyncGenerator<Window> {
  let { before } = range;
  let sizes = new Map<Filter, number>();
  for (let size = FIRST_SIZE; ; ) {
    const samples = await sample(db, filters, { from: range.from, before }, sizes);
    if (!samples) return;
    const widestGap = Math.max(...samples.map(({ gap }) => gap));
    const rarest = samples.filter(({ gap }) => gap * ENTRIES_PER_LOOKUP >= widestGap).sort((a, b) => b.gap - a.gap);
    const exhausted = samples.filter(({ isExhausted }) => isExhausted);
    // An index is read only as far as it was sampled, since any number of runs may lie beyond.
    const from = Math.max(...[...rarest, ...exhausted].map(({ oldest }) => oldest));
    yield { stretch: { from, before }, rarest: rarest.map(({ filter }) => filter) };
    if (exhausted.some(({ oldest }) => oldest === from)) return;

    before = { createdAt: from };
    size = Math.min(size * GROWTH, LARGEST_SIZE);
    // A commoner filter needs a larger sample to reach as far back.
    sizes = new Map(rarest.map(({ filter, gap }) => [filter, Math.ceil((size * widestGap) / gap)]));
  }
}

/** Gives nothing if a filter has no run in the range. */
async function sample(
  db: Db,
  filters: Filter[],
  range: Range,
  sizes: Map<Filter, number>,
): Promise<Sample[] | undefined> {
  const sizeOf = (filter: Filter) => sizes.get(filter) ?? FIRST_SIZE;
  const selects = filters.map((filter, place) => {
    const times = filter.placesIn(range).clearSelect().select('createdAt');
    return sql`select ${sql.lit(place)} as place, count(*) as count, min(created_at) as oldest, max(created_at) as newest
      from ${times.orderBy('createdAt', 'desc').limit(sizeOf(filter))} as sample`;
  });
  type Row = { place: number; count: number; oldest: number; newest: number };
  const { rows } = await sql<Row>`${sql.join(selects, sql` union all `)}`.execute(db);
  if (rows.some(({ count }) => count === 0)) return undefined;
  const start = Math.max(...rows.map(({ newest }) => newest)) + 1;
  return rows.map(({ place, count, oldest }) => {
    const filter = filters[place] as Filter;
    return { filter, oldest, gap: (start - oldest) / count, isExhausted: count < sizeOf(filter) };
  });
}
