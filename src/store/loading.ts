import type { Facts, RecordQuery } from '../domain/snapshot.js';
import { inChunks } from './chunks.js';
import { readMessageText, tipOf } from './entries.js';
import type { AnyTable, Db } from './tables.js';

const CALL_COLUMNS = [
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
];

/** Splits a list of values, of which a statement takes only so many. */
export async function loadRecords(db: Db, query: RecordQuery): Promise<object[]> {
  const [column, values] = Object.entries(query.where).find(([, wanted]) => Array.isArray(wanted)) ?? [];
  if (!column || !Array.isArray(values)) return selectRecords(db, query);
  const rows: object[] = [];
  for (const some of inChunks(values)) {
    rows.push(...(await selectRecords(db, { ...query, where: { ...query.where, [column]: some } })));
  }
  return rows;
}

function selectRecords(db: Db, { table, where, order }: RecordQuery): Promise<object[]> {
  const from = (db as unknown as AnyTable).selectFrom(table);
  let query = table === 'calls' ? from.select(CALL_COLUMNS) : from.selectAll();
  for (const [column, wanted] of Object.entries(where)) {
    query = query.where(column, wanted === null ? 'is' : Array.isArray(wanted) ? 'in' : '=', wanted);
  }
  if (order?.limit) query = query.orderBy(order.by, order.descending ? 'desc' : 'asc').limit(order.limit);
  return query.execute();
}

type Loaders = {
  [Name in keyof Facts]: {
    /** What stands for the fact until it is loaded. */
    standIn: ReturnType<Facts[Name]>;
    load(db: Db, ...args: Parameters<Facts[Name]>): Promise<ReturnType<Facts[Name]>>;
  };
};

export const factLoaders: Loaders = {
  tip: { standIn: undefined, load: (db, tenant, threadId) => tipOf(db, { tenant, threadId }) },

  inboxSize: {
    standIn: { count: 0, lastPosition: 0 },
    async load(db, tenant, threadId) {
      const { count, last } = await db
        .selectFrom('inbox')
        .select((row) => [row.fn.countAll<number>().as('count'), row.fn.max('position').as('last')])
        .where('tenant', '=', tenant)
        .where('threadId', '=', threadId)
        .where('status', '=', 'queued')
        .executeTakeFirstOrThrow();
      return { count, lastPosition: last ?? 0 };
    },
  },

  addresses: {
    standIn: [],
    async load(db, runIds) {
      const runs = db.selectFrom('runs').select(['id', 'tenant', 'taskQueue']);
      const found = [];
      for (const some of inChunks(runIds)) found.push(...(await runs.where('id', 'in', some).execute()));
      return found;
    },
  },

  budgetTotal: {
    standIn: { tokens: 0, usd: 0 },
    async load(db, tenant, name) {
      const query = db.selectFrom('budgets').selectAll().where('tenant', '=', tenant).where('name', '=', name);
      return (await query.executeTakeFirst()) ?? { tokens: 0, usd: 0 };
    },
  },

  streamedText: {
    standIn: '',
    async load(db, rootId, runId, after) {
      const events = db.selectFrom('events').select('body').where('rootId', '=', rootId).where('cursor', '>', after);
      const rows = await events.where('runId', '=', runId).orderBy('cursor').execute();
      return rows.map(({ body }) => (body.type === 'text_delta' ? body.text : '')).join('');
    },
  },

  messageText: { standIn: undefined, load: readMessageText },
};
