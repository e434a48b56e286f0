import type { Facts, RecordQuery } from '../domain/snapshot.js';
import { textOf } from '../protocol/messages.js';
import { inChunks } from './chunks.js';
import { tipQuery } from './entries.js';
import { type Load, loadOf } from './load.js';
import { pausesMutex } from './mutexes.js';
import { shaped } from './shapes.js';
import type { AnyTable, Db } from './tables.js';

/** Without the whole result, which may be large. */
export const CALL_COLUMNS = [
  'tenant',
  'id',
  'runId',
  'turn',
  'position',
  'tool',
  'stage',
  'epoch',
  'attempts',
  'detail',
  'answer',
] as const;

export function loadRecords(db: Db, query: RecordQuery): Load<object[]> {
  const [column, values] = Object.entries(query.where).find(([, wanted]) => Array.isArray(wanted)) ?? [];
  const wheres =
    column && Array.isArray(values)
      ? [...inChunks(values)].map((some) => ({ ...query.where, [column]: some }))
      : [query.where];
  return loadOf(
    wheres.map((where) => selectRecords(db, { ...query, where })),
    (rows) => rows,
  );
}

function selectRecords(db: Db, query: RecordQuery) {
  const { table, where, order } = query;
  const columns = Object.entries(where).map(([column, it]) => [
    column,
    it === null || (Array.isArray(it) && it.length),
  ]);
  const parameters = [...Object.values(where).flat(), order?.limit ?? null].filter((it) => it !== null);
  return shaped(db, `select ${table} ${JSON.stringify([columns, order])}`, parameters, () => buildSelect(db, query));
}

function buildSelect(db: Db, { table, where, order }: RecordQuery) {
  const from = (db as unknown as AnyTable).selectFrom(table);
  let query = table === 'calls' ? from.select<string>([...CALL_COLUMNS]) : from.selectAll();
  for (const [column, wanted] of Object.entries(where)) {
    query = query.where(column, wanted === null ? 'is' : Array.isArray(wanted) ? 'in' : '=', wanted);
  }
  return order?.limit ? query.orderBy(order.by, order.descending ? 'desc' : 'asc').limit(order.limit) : query;
}

type Loaders = {
  [Name in keyof Facts]: {
    /** What stands for the fact until it is loaded. */
    standIn: ReturnType<Facts[Name]>;
    /** A mutex to hold a share of, from before the fact is read. */
    shares?(...args: Parameters<Facts[Name]>): number;
    load(db: Db, ...args: Parameters<Facts[Name]>): Load<ReturnType<Facts[Name]>>;
  };
};

export const factLoaders: Loaders = {
  tip: {
    standIn: undefined,
    load: (db, tenant, threadId) =>
      loadOf(
        shaped(db, 'tip', [tenant, threadId], () => tipQuery(db, { tenant, threadId })),
        ([tip]) => tip,
      ),
  },

  inboxSize: {
    standIn: { count: 0, lastPosition: 0 },
    load(db, tenant, threadId) {
      const size = db
        .selectFrom('inbox')
        .select((row) => [row.fn.countAll<number>().as('count'), row.fn.max('position').as('last')])
        .where('tenant', '=', tenant)
        .where('threadId', '=', threadId)
        .where('status', '=', 'queued');
      return loadOf(size, ([row]) => ({ count: row?.count ?? 0, lastPosition: row?.last ?? 0 }));
    },
  },

  addresses: {
    standIn: [],
    load(db, runIds) {
      const runs = db.selectFrom('runs').select(['id', 'tenant', 'taskQueue']);
      return loadOf(
        [...inChunks(runIds)].map((some) => runs.where('id', 'in', some)),
        (rows) => rows,
      );
    },
  },

  claims: {
    standIn: undefined,
    load(db, callIds) {
      const calls = db.selectFrom('calls').select(['id', 'attempts']);
      const query = (some: string[]) => shaped(db, `claims ${some.length}`, some, () => calls.where('id', 'in', some));
      return loadOf([...inChunks(callIds)].map(query), (rows) => rows);
    },
  },

  budgetTotal: {
    standIn: { tokens: 0, usd: 0 },
    load(db, tenant, name) {
      const query = db.selectFrom('budgets').selectAll().where('tenant', '=', tenant).where('name', '=', name);
      return loadOf(query, ([total]) => total ?? { tokens: 0, usd: 0 });
    },
  },

  throttles: {
    standIn: [],
    load(db, now) {
      const build = () => db.selectFrom('throttles').select(['name', 'since', 'until']).where('endsAt', '>', now);
      return loadOf(shaped(db, 'throttles', [now], build), (rows) => rows);
    },
  },
  pauses: {
    standIn: [],
    shares: pausesMutex,
    load(db, tenant) {
      const build = () =>
        db
          .selectFrom('pauses')
          .select(['id', 'agent', 'toolName'])
          .where('tenant', '=', tenant)
          .where('liftedAt', 'is', null);
      return loadOf(shaped(db, 'pauses', [tenant], build), (rows) =>
        rows.map(({ id, agent, toolName }) => ({ id, agent: agent ?? undefined, tool: toolName ?? undefined })),
      );
    },
  },
  movedAt: {
    standIn: 0,
    load(db, tenant, id) {
      const thread = db.selectFrom('threads').select('updatedAt').where('tenant', '=', tenant).where('id', '=', id);
      return loadOf(thread, ([row]) => row?.updatedAt ?? 0);
    },
  },
  streamedText: {
    standIn: '',
    load(db, rootId, runId, after) {
      const events = db
        .selectFrom('events')
        .select(['rootId', 'cursor', 'body'])
        .where('rootId', '=', rootId)
        .where('cursor', '>', after);
      return loadOf(events.where('runId', '=', runId).orderBy('cursor'), (rows) =>
        rows.map(({ body }) => (body.type === 'text_delta' ? body.text : '')).join(''),
      );
    },
  },

  emitted: {
    standIn: [],
    load(db, rootId, after) {
      const events = db.selectFrom('events').select(['rootId', 'cursor', 'body']).where('rootId', '=', rootId);
      return loadOf(events.where('cursor', '>', after).where('type', '=', 'tool_data').orderBy('cursor'), (rows) =>
        rows.flatMap(({ body }) => (body.type === 'tool_data' && !body.part.transient ? body.part : [])),
      );
    },
  },

  eventAt: {
    standIn: undefined,
    load(db, rootId, cursor) {
      const events = db.selectFrom('events').select(['runId', 'type']).where('rootId', '=', rootId);
      return loadOf(events.where('cursor', '=', cursor), ([event]) => event);
    },
  },

  messageText: {
    standIn: undefined,
    load(db, tenant, id) {
      const entry = db.selectFrom('entries').select(['id', 'body']).where('id', '=', id).where('tenant', '=', tenant);
      return loadOf(entry, ([row]) => (row?.body.kind === 'message' ? textOf([row.body.message]) : undefined));
    },
  },

  input: {
    standIn: [],
    load(db, runId) {
      const contents = db.selectFrom('runContents').select(['runId', 'messages']).where('runId', '=', runId);
      return loadOf(contents, ([row]) => row?.messages ?? []);
    },
  },
};
