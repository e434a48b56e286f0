import type { EntryRecord, Thread } from '../domain/changes.js';
import type { Run } from '../domain/run.js';
import type { Entry } from '../protocol/entries.js';
import type { Db } from './tables.js';

export function toEntry({ id, parentId, runId, depth, floor, createdAt, body }: EntryRecord): Entry {
  const time = new Date(createdAt).toISOString();
  return { id, parentId: parentId ?? undefined, runId, depth, floor, createdAt: time, ...body };
}

export async function findEntry(db: Db, tenant: string, id: string): Promise<Entry | undefined> {
  const query = db.selectFrom('entries').selectAll().where('id', '=', id).where('tenant', '=', tenant);
  const row = await query.executeTakeFirst();
  return row && toEntry(row);
}

export function tipQuery(db: Db, { tenant, threadId }: Pick<Run, 'tenant' | 'threadId'>) {
  return db
    .selectFrom('threads')
    .innerJoin('entries', 'entries.id', 'threads.tip')
    .select(['entries.id', 'entries.depth', 'entries.floor'])
    .where('threads.tenant', '=', tenant)
    .where('threads.id', '=', threadId);
}

/** Walks from an entry towards the root, and stops at `fromDepth`. */
function withBranch(db: Db, id: string, fromDepth: number) {
  return db.withRecursive('branch', (query) =>
    query
      .selectFrom('entries')
      .select(['id', 'parentId', 'depth'])
      .where('id', '=', id)
      .where('depth', '>=', fromDepth)
      .unionAll((next) =>
        next
          .selectFrom('branch')
          .innerJoin('entries', 'entries.id', 'branch.parentId')
          .select(['entries.id', 'entries.parentId', 'entries.depth'])
          .where('branch.depth', '>', fromDepth),
      ),
  );
}

/** The entries from `fromDepth` down to the given one, oldest first. Nothing above is read. */
export async function readBranch(db: Db, id: string, fromDepth = 1, limit?: number): Promise<Entry[]> {
  const rows = await withBranch(db, id, fromDepth)
    .selectFrom('branch')
    .innerJoin('entries', 'entries.id', 'branch.id')
    .selectAll('entries')
    .$if(limit !== undefined, (query) => query.where('branch.depth', '<', fromDepth + (limit ?? 0)))
    .execute();
  return rows.sort((a, b) => a.depth - b.depth).map(toEntry);
}

const ENTRIES_AT_ONCE = 50;

/** The current branch, newest first, from the entry at `depth` or else the tip. It reads only as far as it is asked. */
export async function* entriesBackwards(db: Db, run: Pick<Run, 'tenant' | 'threadId'>, depth = Infinity) {
  const tip = await tipQuery(db, run).executeTakeFirst();
  let from = tip?.id;
  for (let last = Math.min(depth, tip?.depth ?? 0); from && last >= 1; last -= ENTRIES_AT_ONCE) {
    const first = Math.max(last - ENTRIES_AT_ONCE + 1, 1);
    const entries = await readBranch(db, from, first, last - first + 1);
    from = entries[0]?.parentId;
    yield* entries.reverse();
  }
}

/** The ids from `fromDepth` down to the given entry. */
export async function branchIds(db: Db, id: string, fromDepth = 1): Promise<Set<string>> {
  const rows = await withBranch(db, id, fromDepth).selectFrom('branch').select('id').execute();
  return new Set(rows.map((row) => row.id));
}

export type Link = Pick<EntryRecord, 'id' | 'parentId' | 'depth' | 'createdAt'>;

/** The shape of a thread's tree, from a depth or else from where it first branches. */
export async function readLinks(db: Db, { tenant, id, base }: Thread, depth?: number): Promise<Link[]> {
  const columns = ['entries.id', 'entries.parentId', 'entries.depth', 'entries.createdAt'] as const;
  const own = db.selectFrom('entries').where('tenant', '=', tenant).where('threadId', '=', id);
  const depths = own.select('depth').orderBy('depth').limit(1);
  // A fork's first entry may have a sibling among those that it shares.
  const forks = base ? depths : depths.groupBy('depth').having(({ fn }) => fn.countAll(), '>', 1);
  const first = depth === undefined ? await forks.executeTakeFirst() : { depth };
  if (!first) return [];
  const shared =
    base && withBranch(db, base, first.depth).selectFrom('branch').innerJoin('entries', 'entries.id', 'branch.id');
  return [
    ...(shared ? await shared.select(columns).execute() : []),
    ...(await own.select(columns).where('depth', '>=', first.depth).execute()),
  ];
}

/** What a request made now is built from. */
export async function readContext(db: Db, run: Pick<Run, 'tenant' | 'threadId'>): Promise<Entry[]> {
  const tip = await tipQuery(db, run).executeTakeFirst();
  return tip ? readBranch(db, tip.id, tip.floor) : [];
}
