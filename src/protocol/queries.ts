import { z } from 'zod';
import { keySchema } from './parse.js';
import { questionStatusSchema } from './question.js';
import { approvalStatusSchema, statusNameSchema } from './run.js';
import type { Period } from './usage-query.js';
import { periodShape } from './usage-query.js';

export const pageQuerySchema = z.strictObject({
  /** The `next` of the page before. */
  after: z.string().max(2000).optional(),
  /** Default 50. */
  limit: z.int().min(1).max(1000).optional(),
});
export type PageQuery = z.output<typeof pageQuerySchema>;

export const runQuerySchema = pageQuerySchema.extend({
  ...periodShape,
  status: statusNameSchema.optional(),
  agent: keySchema.optional(),
  thread: keySchema.optional(),
  /** Lists this run's children, instead of the runs that are nobody's child. */
  parentId: keySchema.optional(),
  /** A run has to have all of them. */
  labels: z.record(keySchema, keySchema).optional(),
});
/** `from` and `to` are about when a run was created. */
export type RunQuery = Omit<z.output<typeof runQuerySchema>, keyof Period> & Period;

export const approvalQuerySchema = pageQuerySchema.extend({
  /** Default `pending`. */
  status: approvalStatusSchema.optional(),
  /** A root run. */
  runId: keySchema.optional(),
  agent: keySchema.optional(),
  tool: keySchema.optional(),
});
export type ApprovalQuery = z.output<typeof approvalQuerySchema>;

export const questionQuerySchema = approvalQuerySchema.extend({ status: questionStatusSchema.optional() });
export type QuestionQuery = z.output<typeof questionQuerySchema>;

export const entryQuerySchema = pageQuerySchema.extend({
  /** Lists the entries that this thread added on any branch, instead of the current branch. */
  all: z.boolean().optional(),
});
export type EntryQuery = z.output<typeof entryQuerySchema>;

export const uiQuerySchema = z.strictObject({
  after: keySchema.optional(),
  limit: z.int().min(1).max(1000).default(25),
});

export const threadInfoSchema = z.object({
  id: z.string(),
  /** The agent that the thread's last run started with. */
  agent: z.string().optional(),
  tip: z.string().optional(),
  /** For a fork, the entry that it started from. */
  forkedAt: z.string().optional(),
  createdAt: z.iso.datetime(),
  updatedAt: z.iso.datetime(),
});
export type ThreadInfo = z.output<typeof threadInfoSchema>;
