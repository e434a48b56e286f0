import { sql } from 'kysely';
import { z } from 'zod';
import { toApproval } from '../domain/approvals.js';
import type { AskedTable } from '../domain/asking.js';
import type { Thread } from '../domain/changes.js';
import { toQuestion } from '../domain/questions.js';
import type { Asked, Records } from '../domain/records.js';
import { infoOf } from '../domain/status.js';
import type { Entry } from '../protocol/entries.js';
import { ReinsError } from '../protocol/errors.js';
import type { ApprovalQuery, EntryQuery, PageQuery, QuestionQuery, ThreadInfo } from '../protocol/queries.js';
import type { Question } from '../protocol/question.js';
import type { Approval, Page, RunInfo } from '../protocol/run.js';
import { boundsOf } from '../protocol/usage-query.js';
import { SEALED } from './codec.js';
import { readBranch, toEntry } from './entries.js';
import { type Range, within } from './range.js';
import { filtersOf, isLabel, type ParsedRunQuery, rowMatches } from './run-filters.js';
import { searchRuns } from './run-search.js';
import type { AnyTable, Db } from './tables.js';

const DEFAULT_LIMIT = 50;
const SEARCHED_AT_ONCE = 200;
const placeSchema = z.tuple([z.int(), z.string().regex(/^[^\0]*$/), z.int()]);
type Place = z.output<typeof placeSchema>;

/** Reads a page by its place in an index, so that page 1,000 costs what page 1 does. */
async function paged<Row, Item>(
  { after, limit = DEFAULT_LIMIT }: PageQuery,
  read: (place: Place | undefined, limit: number) => Promise<Row[]>,
  placeOf: (row: Row) => Place,
  toItem: (row: Row) => Item,
): Promise<Page<Item>> {
  const rows = await read(after === undefined ? undefined : decode(after), limit + 1);
  const last = rows.length > limit ? rows[limit - 1] : undefined;
  const next = last && Buffer.from(JSON.stringify(placeOf(last))).toString('base64url');
  return { items: rows.slice(0, limit).map(toItem), next };
}

function decode(after: string): Place {
  try {
    return placeSchema.parse(JSON.parse(Buffer.from(after, 'base64url').toString()));
  } catch {
    throw new ReinsError('invalid_input', '"after" is not a page cursor. Pass the "next" of the page before.');
  }
}

const before = ([createdAt, id]: Place) => ({ createdAt, id });

/** Newest first. Without `parentId`, only runs that are nobody's child. */
export function listRuns(db: Db, tenant: string, query: ParsedRunQuery): Promise<Page<RunInfo>> {
  const { from, to = Infinity } = boundsOf(query);
  const filters = filtersOf(db, tenant, query);
  const matches = rowMatches(tenant, query);
  const read = (place: Place | undefined, limit: number) => {
    const range: Range = { from };
    if (place && place[0] < to) range.before = before(place);
    else if (to < Infinity) range.before = { createdAt: to };
    if (filters.length > 1) return searchRuns(db, filters, matches, range, limit);

    const runs = db.selectFrom('runs').selectAll('runs').where(matches).limit(limit);
    const label = filters[0]?.label;
    if (!label) return runs.where(within(range, 'runs')).orderBy('createdAt', 'desc').orderBy('id', 'desc').execute();
    return runs
      .innerJoin('labels', 'labels.runId', 'runs.id')
      .where(isLabel(tenant, label))
      .where(within(range, 'labels'))
      .orderBy('labels.createdAt', 'desc')
      .orderBy('labels.runId', 'desc')
      .execute();
  };
  return paged(query, read, (run) => [run.createdAt, run.id, 0], infoOf);
}

export function toThreadInfo({ id, agent, tip, base, createdAt, updatedAt }: Thread): ThreadInfo {
  return {
    id,
    agent: agent ?? undefined,
    tip: tip ?? undefined,
    forkedAt: base ?? undefined,
    createdAt: new Date(createdAt).toISOString(),
    updatedAt: new Date(updatedAt).toISOString(),
  };
}

/** Newest first, without the threads of sub-agents. */
export function listThreads(db: Db, tenant: string, query: PageQuery): Promise<Page<ThreadInfo>> {
  const read = (place: Place | undefined, limit: number) => {
    const threads = db.selectFrom('threads').selectAll().where('tenant', '=', tenant).where('ownerThread', 'is', null);
    const rest = place ? threads.where(within({ before: before(place) }, 'threads')) : threads;
    return rest.orderBy('createdAt', 'desc').orderBy('id', 'desc').limit(limit).execute();
  };
  return paged(query, read, (thread) => [thread.createdAt, thread.id, 0], toThreadInfo);
}

export const listApprovals = (db: Db, tenant: string, query: ApprovalQuery): Promise<Page<Approval>> =>
  listAsked(db, 'approvals', tenant, query, toApproval);

export const listQuestions = (db: Db, tenant: string, query: QuestionQuery): Promise<Page<Question>> =>
  listAsked(db, 'questions', tenant, query, toQuestion);

/** Oldest first. */
function listAsked<Table extends AskedTable, Item>(
  db: Db,
  table: Table,
  tenant: string,
  query: ApprovalQuery | QuestionQuery,
  toItem: (record: Records[Table]) => Item,
): Promise<Page<Item>> {
  const { status = 'pending', runId, agent, tool } = query;
  const readSome = (place: Place | undefined, limit: number) => {
    let rows = (db as unknown as AnyTable)
      .selectFrom(table as string)
      .selectAll()
      .where('tenant', '=', tenant)
      .where('status', '=', status);
    if (runId) rows = rows.where('rootId', '=', runId);
    if (agent) rows = rows.where('agent', '=', agent);
    if (tool) rows = rows.where((row) => row.or([row('tool', '=', tool), row('tool', 'like', `${SEALED}%`)]));
    if (place) rows = rows.where(sql<boolean>`(created_at, root_id, number) > (${sql.join(place)})`);
    return rows
      .orderBy('createdAt')
      .orderBy('rootId')
      .orderBy('number')
      .limit(limit)
      .execute() as Promise<unknown> as Promise<Records[Table][]>;
  };
  const placeOf = (row: Asked): Place => [row.createdAt, row.rootId, row.number];
  // An encrypted name can be compared only once it has been read.
  const read = async (start: Place | undefined, limit: number) => {
    const found: Records[Table][] = [];
    for (let place = start; ; ) {
      const rows = await readSome(place, tool ? Math.max(limit, SEARCHED_AT_ONCE) : limit);
      found.push(...rows.filter((row) => !tool || row.tool === tool));
      const last = rows.at(-1);
      if (!last || found.length >= limit || rows.length < limit) return found;
      place = placeOf(last);
    }
  };
  return paged(query, read, placeOf, toItem);
}

/** Oldest first. */
export function listEntries(db: Db, thread: Thread, query: EntryQuery): Promise<Page<Entry>> {
  const read = async (place: Place | undefined, limit: number) => {
    if (!query.all) return thread.tip ? readBranch(db, thread.tip, (place?.[0] ?? 0) + 1, limit) : [];
    let rows = db
      .selectFrom('entries')
      .selectAll()
      .where('tenant', '=', thread.tenant)
      .where('threadId', '=', thread.id);
    if (place) rows = rows.where(sql<boolean>`(depth, id) > (${place[0]}, ${place[1]})`);
    return (await rows.orderBy('depth').orderBy('id').limit(limit).execute()).map(toEntry);
  };
  return paged(
    query,
    read,
    (entry) => [entry.depth, entry.id, 0],
    (entry) => entry,
  );
}

export async function countPendingApprovals(db: Db, taskQueue: string): Promise<number> {
  const { count } = await db
    .selectFrom('runs')
    .innerJoin('approvals', 'approvals.rootId', 'runs.id')
    .select((row) => row.fn.countAll<number>().as('count'))
    .where('runs.taskQueue', '=', taskQueue)
    .where('runs.closedAt', 'is', null)
    .where('approvals.status', '=', 'pending')
    .executeTakeFirstOrThrow();
  return count;
}
