import { sql } from 'kysely';
import type { z } from 'zod';
import type { UsageAmount } from '../domain/changes.js';
import type { Usage } from '../protocol/usage.js';
import { addUsage, noUsage } from '../protocol/usage.js';
import type { UsageRow, usageQuerySchema } from '../protocol/usage-query.js';
import { boundsOf, DAY_MS, labelIn } from '../protocol/usage-query.js';
import type { Db } from './tables.js';

const COUNTERS = [...Object.keys(noUsage), 'unpricedRequests'] as (keyof Usage)[];

type Group = 'tenant' | 'day' | 'agent' | 'model' | 'label';
type Sum = Required<Usage> & Partial<Pick<UsageAmount, Exclude<Group, 'label'>>> & { label?: string | null };

/**
 * Adds up the daily figures, so its cost depends on the days, agents and models, and not on the number of runs.
 *
 * @param tenant Without one, the rows are of all tenants, and say whose they are.
 */
export async function readUsage(
  db: Db,
  tenant: string | undefined,
  query: z.output<typeof usageQuerySchema>,
): Promise<(UsageRow & { tenant?: string })[]> {
  const { from, to } = boundsOf(query);
  const labelName = labelIn(query.groupBy);
  const asked = (query.groupBy ?? []).map((group) => (group.startsWith('label:') ? 'label' : group) as Group);
  const groups: Group[] = tenant === undefined ? ['tenant', ...asked] : asked;

  // One statement, so that the total and its labelled part are of the same moment.
  let sums = db
    .selectFrom('usage')
    .select(['labelName', ...groups])
    .select(COUNTERS.map(sumOf))
    .where('labelName', 'in', labelName === undefined ? [''] : ['', labelName])
    .groupBy(['labelName', ...groups]);
  if (tenant !== undefined) sums = sums.where('tenant', '=', tenant);
  if (from !== undefined) sums = sums.where('day', '>=', Math.floor(from / DAY_MS));
  if (to !== undefined) sums = sums.where('day', '<', Math.ceil(to / DAY_MS));
  const found = (await sums.execute()) as unknown as (Sum & { labelName: string })[];

  const rows = withUnlabelled(found, groups).sort((a, b) => compare(a, b, groups));
  return groups.length === 0 && rows.length === 0 ? [{ ...noUsage }] : rows.map((row) => toRow(row, groups));
}

const sumOf = (column: keyof Usage) =>
  (column === 'costUsd' ? sql`sum(${sql.ref(column)})` : sql`cast(sum(${sql.ref(column)}) as bigint)`).as(column);

/** What is left of each total, once its labelled rows are taken out, is that of the runs without the label. */
function withUnlabelled(found: (Sum & { labelName: string })[], groups: Group[]): Sum[] {
  if (!groups.includes('label')) return found;
  const idOf = (row: Sum) => JSON.stringify(groups.map((group) => (group === 'label' ? null : row[group])));
  const labelled = found.filter(({ labelName }) => labelName !== '');
  const rests = new Map(found.filter(({ labelName }) => !labelName).map((row) => [idOf(row), { ...row, label: null }]));
  for (const row of labelled) {
    const rest = rests.get(idOf(row));
    if (rest) for (const counter of COUNTERS) rest[counter] = Math.max(rest[counter] - row[counter], 0);
  }
  return [...labelled, ...[...rests.values()].filter(({ requests }) => requests > 0)];
}

function compare(a: Sum, b: Sum, groups: Group[]): number {
  const group = groups.find((it) => a[it] !== b[it]);
  const [one, other] = group ? [a[group], b[group]] : [];
  if (one === undefined || other === undefined) return 0;
  return other === null || (one !== null && one < other) ? -1 : 1;
}

function toRow(sum: Sum, groups: Group[]): UsageRow {
  const dayOf = (day = 0) => new Date(day * DAY_MS).toISOString().slice(0, 10);
  const named = groups.map((group) => [group, group === 'day' ? dayOf(sum.day) : sum[group]]);
  // Adding and subtracting fractions leaves a trace in the last digits.
  return { ...Object.fromEntries(named), ...addUsage(noUsage, sum), costUsd: Number(sum.costUsd.toFixed(9)) };
}
