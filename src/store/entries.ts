import type { Selectable } from 'kysely';
import type { Entry, EntryBody } from '../protocol/entries.js';
import { randomId } from './ids.js';
import type { Run } from './run-state.js';
import type { Tables } from './tables.js';
import type { Db, Tx } from './tx.js';

const ROWS_PER_QUERY = 1000;

export function toEntry({ id, parentId, runId, depth, floor, createdAt, body }: Selectable<Tables['entries']>): Entry {
  const time = new Date(createdAt).toISOString();
  return { id, parentId: parentId ?? undefined, runId, depth, floor, createdAt: time, ...body };
}

export async function findEntry(db: Db, tenant: string, id: string): Promise<Entry | undefined> {
  const query = db.selectFrom('entries').selectAll().where('id', '=', id).where('tenant', '=', tenant);
  const row = await query.executeTakeFirst();
  return row && toEntry(row);
}

export type Tip = Pick<Entry, 'id' | 'depth' | 'floor'>;

export function tipOf(db: Db, { tenant, threadId }: Pick<Run, 'tenant' | 'threadId'>): Promise<Tip | undefined> {
  return db
    .selectFrom('threads')
    .innerJoin('entries', 'entries.id', 'threads.tip')
    .select(['entries.id', 'entries.depth', 'entries.floor'])
    .where('threads.tenant', '=', tenant)
    .where('threads.id', '=', threadId)
    .executeTakeFirst();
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

/** The ids from `fromDepth` down to the given entry. */
export async function branchIds(db: Db, id: string, fromDepth = 1): Promise<Set<string>> {
  const rows = await withBranch(db, id, fromDepth).selectFrom('branch').select('id').execute();
  return new Set(rows.map((row) => row.id));
}

/** What a request made now is built from. */
export async function readContext(db: Db, run: Pick<Run, 'tenant' | 'threadId'>): Promise<Entry[]> {
  const tip = await tipOf(db, run);
  return tip ? readBranch(db, tip.id, tip.floor) : [];
}

export async function moveTip(tx: Tx, run: Run, tip: string): Promise<void> {
  await tx.db
    .updateTable('threads')
    .set({ tip, updatedAt: tx.now, ...(run.kind === 'agent' && { agent: run.spec.agent }) })
    .where('tenant', '=', run.tenant)
    .where('id', '=', run.threadId)
    .execute();
}

/** Adds entries below the tip, and returns the id of the last. Only a compaction gives a new `floor`. */
export async function appendEntries(
  tx: Tx,
  run: Run,
  bodies: EntryBody[],
  floor?: number,
): Promise<string | undefined> {
  if (bodies.length === 0) return undefined;
  const tip = await tipOf(tx.db, run);
  const shared = { tenant: run.tenant, threadId: run.threadId, runId: run.id, createdAt: tx.now };
  let last = tip ?? { id: null, depth: 0, floor: 1 };
  const rows = bodies.map((body) => {
    const parentId = last.id;
    const place = { id: randomId('entry'), depth: last.depth + 1, floor: floor ?? last.floor };
    last = place;
    return { ...shared, ...place, parentId, body: JSON.stringify(body) };
  });
  const id = rows.at(-1)?.id ?? '';
  while (rows.length > 0) await tx.db.insertInto('entries').values(rows.splice(0, ROWS_PER_QUERY)).execute();
  await moveTip(tx, run, id);
  return id;
}
