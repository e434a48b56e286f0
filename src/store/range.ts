import { type Expression, expressionBuilder, type SqlBool, sql } from 'kysely';

/** A part of a list that is ordered by time of creation and then by id. */
export interface Range {
  from?: number;
  /** Without an id, the range has no item of that time. */
  before?: { createdAt: number; id?: string };
}

export function within({ from, before }: Range, table: 'runs' | 'labels' | 'threads'): Expression<SqlBool> {
  const [time, id] = [sql.ref(`${table}.createdAt`), sql.ref(table === 'labels' ? 'labels.runId' : `${table}.id`)];
  const bounds: Expression<SqlBool>[] = [sql.lit(true)];
  if (from !== undefined) bounds.push(sql`${time} >= ${from}`);
  if (before?.id !== undefined) bounds.push(sql`(${time}, ${id}) < (${before.createdAt}, ${before.id})`);
  else if (before) bounds.push(sql`${time} < ${before.createdAt}`);
  return expressionBuilder().and(bounds);
}
