import { z } from 'zod';
import { parseDuration } from './duration.js';
import { inputSchema } from './messages.js';
import { keySchema } from './parse.js';

export const budgetSchema = z
  .strictObject({
    tokens: z.number().int().positive().optional(),
    usd: z.number().positive().optional(),
    /** Runs of a tenant that name the same key draw on one total. Without it, the budget covers one run's tree. */
    key: keySchema.optional(),
  })
  .refine((budget) => budget.tokens !== undefined || budget.usd !== undefined, 'must set tokens or usd');
export type Budget = z.output<typeof budgetSchema>;

/** The time that a deadline or a `startAt` stands for: a duration counts from `now`. */
export function deadlineAt(deadline: number | string, now: number): number | undefined {
  const duration = parseDuration(deadline);
  if (duration !== undefined) return now + duration;
  return z.iso.datetime({ offset: true }).safeParse(deadline).success ? Date.parse(String(deadline)) : undefined;
}

const deadlineSchema = z
  .union([z.number(), z.string()])
  .refine(
    (deadline) => deadlineAt(deadline, 0) !== undefined,
    'must be milliseconds, a duration such as "10m", or an ISO time with its zone',
  );

export const whenBusySchema = z.enum(['queue', 'reject', 'interrupt']);
export type WhenBusy = z.output<typeof whenBusySchema>;

export const whenClosedSchema = z.enum(['stop', 'continue']);
export type WhenClosed = z.output<typeof whenClosedSchema>;

const labelsSchema = z
  .record(keySchema, keySchema)
  .refine((labels) => Object.keys(labels).length <= 32, 'must have at most 32 labels');

const operation = {
  agent: keySchema,
  thread: keySchema.optional(),
  context: z.unknown().optional(),
  labels: labelsSchema.optional(),
  whenBusy: whenBusySchema.optional(),
  deadline: deadlineSchema.optional(),
  budget: budgetSchema.optional(),
  priority: z.int().min(1).max(5).optional(),
  startAt: deadlineSchema.optional(),
};

/** What starts a run. Queues, models, tools and credentials are the worker's to decide, so other fields are refused. */
export const runRequestSchema = z.strictObject({
  ...operation,
  input: inputSchema,
  locks: z.array(keySchema).max(100).optional(),
  whenClosed: whenClosedSchema.optional(),
});
export type RunRequest = z.output<typeof runRequestSchema>;

export const compactRequestSchema = z.strictObject({ ...operation, instructions: z.string().optional() });

export const navigateRequestSchema = z.strictObject({
  ...operation,
  entry: keySchema.nullable(),
  summarize: z.boolean().optional(),
  tellEffects: z.boolean().optional(),
  instructions: z.string().optional(),
});

/** The argument of `agentRun` as a person, a Schedule or another SDK gives it. */
export const workflowRequestSchema = runRequestSchema.extend({ tenant: keySchema.optional() });

/** The argument of a workflow whose request is already in the store. */
export const storedRequestSchema = z.object({ stored: z.object({ store: z.string() }) });
export type StoredRequest = z.output<typeof storedRequestSchema>;

export const inboxKindSchema = z.enum(['steer', 'followUp', 'write', 'nextRun']);
export type InboxKind = z.output<typeof inboxKindSchema>;

const by = keySchema.optional();

export const abortSchema = z.strictObject({ reason: z.string().max(10_000).optional(), by });

const termsSchema = z.strictObject({ budget: budgetSchema.optional(), maxTurns: z.int().min(1).optional() });
/** What a run that has used up its allowance can be given anew. */
export type Terms = z.output<typeof termsSchema>;

export const resumeSchema = abortSchema.extend(termsSchema.shape);

export const retryRequestSchema = termsSchema.extend({ deadline: deadlineSchema.optional() });
export type RetryRequest = z.output<typeof retryRequestSchema>;

export const decisionSchema = z.strictObject({
  id: keySchema,
  input: z.record(z.string(), z.unknown()).optional(),
  reason: z.string().max(10_000).optional(),
  remember: z.boolean().optional(),
  by,
});
export type Decision = z.output<typeof decisionSchema>;

export const messageSignalSchema = z.strictObject({ text: z.string().regex(/\S/, 'must not be empty') });

export type InboxModes = { [Kind in 'steer' | 'followUp']?: 'all' | 'one-at-a-time' };
