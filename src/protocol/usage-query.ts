import { z } from 'zod';
import { ReinsError } from './errors.js';
import { keySchema } from './parse.js';
import type { Usage } from './usage.js';

export const DAY_MS = 86_400_000;

const dayOrTime = z.union([z.iso.date(), z.iso.datetime({ offset: true })]);
const momentSchema = z
  .string()
  .refine(
    (text) => dayOrTime.safeParse(text).success,
    'must be a day such as "2026-03-31", or an ISO time with its zone',
  );

export const periodShape = { from: momentSchema.optional(), to: momentSchema.optional() };

/** Days are UTC. A day as `to` is included, and a time is not. */
export interface Period {
  from?: string | Date;
  to?: string | Date;
}

/** In milliseconds, with `to` excluded. */
export function boundsOf({ from, to }: { from?: string; to?: string }): { from?: number; to?: number } {
  const bounds = {
    from: from === undefined ? undefined : Date.parse(from),
    to: to === undefined ? undefined : Date.parse(to) + (to.includes('T') ? 0 : DAY_MS),
  };
  if ((bounds.from ?? -Infinity) <= (bounds.to ?? Infinity)) return bounds;
  throw new ReinsError('invalid_input', `"from" is ${from}, which is after "to", ${to}.`);
}

export type UsageGroup = 'day' | 'agent' | 'model' | `label:${string}`;

const LABEL = 'label:';

/** The name of the label that a query groups by. */
export const labelIn = (groupBy: readonly string[] = []) =>
  groupBy.find((group) => group.startsWith(LABEL))?.slice(LABEL.length);

/** Reads `day,agent,label:team`. A comma in a label's name is written `\,`. */
export const splitGroups = (text: string) => text.split(/(?<!\\),\s*/).map((group) => group.replaceAll('\\,', ','));

const groupSchema = z
  .string()
  .refine(
    (group) => ['day', 'agent', 'model'].includes(group) || keySchema.safeParse(labelIn([group])).success,
    'must be "day", "agent", "model" or "label:" with the name of a label',
  );

export const usageQuerySchema = z.strictObject({
  ...periodShape,
  groupBy: z
    .array(groupSchema)
    .refine((groups) => new Set(groups).size === groups.length, 'must not name a group twice')
    .refine((groups) => groups.filter((it) => it.startsWith(LABEL)).length <= 1, 'may have only one label')
    .optional(),
});

export interface UsageQuery extends Period {
  /** Default: one row, with the total. */
  groupBy?: readonly UsageGroup[];
}

/** What one group of requests used. It has the fields that it was grouped by. */
export interface UsageRow extends Usage {
  day?: string;
  agent?: string;
  model?: string;
  /** The label's value, or null for the runs that lack it. */
  label?: string | null;
}

/** What has been spent under a budget's key. */
export interface BudgetTotal {
  tokens: number;
  usd: number;
}
