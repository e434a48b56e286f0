import { type Expression, expressionBuilder, type SelectQueryBuilder, type SqlBool } from 'kysely';
import type { z } from 'zod';
import type { runQuerySchema } from '../protocol/queries.js';
import { type Range, within } from './range.js';
import type { Db, Tables } from './tables.js';

export type ParsedRunQuery = z.output<typeof runQuerySchema>;

export interface Label {
  name: string;
  value: string;
}

/** Selects runs' places in the list from an index alone. */
export type Places = SelectQueryBuilder<Tables, 'runs' | 'labels', { createdAt: number; id: string }>;

/** One filter of a query. Each has an index in the list's order. */
export interface Filter {
  placesIn(range: Range): Places;
  label?: Label;
}

const eb = expressionBuilder<Tables, 'runs' | 'labels'>();

/** All that a query asks of a run's own row. */
export function rowMatches(tenant: string, { status, agent, thread, parentId }: ParsedRunQuery): Expression<SqlBool> {
  return eb.and([
    eb('runs.tenant', '=', tenant),
    status ? eb('runs.status', '=', status) : eb('runs.status', '!=', 'unconfirmed'),
    parentId ? eb('runs.parentId', '=', parentId) : eb('runs.parentId', 'is', null),
    ...(agent ? [eb('runs.agent', '=', agent)] : []),
    ...(thread ? [eb('runs.threadId', '=', thread)] : []),
  ]);
}

export const isLabel = (tenant: string, { name, value }: Label): Expression<SqlBool> =>
  eb.and({ 'labels.tenant': tenant, 'labels.name': name, 'labels.label': value });

export function filtersOf(db: Db, tenant: string, query: ParsedRunQuery): Filter[] {
  const { status, agent, thread, parentId, labels = {} } = query;
  const runs = db.selectFrom('runs').select(['createdAt', 'id']);
  const labelled = db.selectFrom('labels').select(['createdAt', 'runId as id']);
  const filters: Filter[] = [];
  for (const columns of [
    status && { tenant, status },
    agent && { tenant, agent },
    thread && { tenant, threadId: thread },
    parentId && { parentId },
  ]) {
    if (columns) filters.push({ placesIn: (range) => runs.where(eb.and(columns)).where(within(range, 'runs')) });
  }
  for (const [name, value] of Object.entries(labels)) {
    const label = { name, value };
    filters.push({ label, placesIn: (range) => labelled.where(isLabel(tenant, label)).where(within(range, 'labels')) });
  }
  return filters;
}
