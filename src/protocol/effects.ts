import { z } from 'zod';
import type { Json } from './json.js';
import { approvalSchema } from './run.js';

export const callOutcomeSchema = z.enum(['ok', 'error', 'denied', 'cancelled', 'unknown']);

const findingSchema = z.object({
  attempt: z.number(),
  /** `reconcile` says one of the first three. A person says `done` or `run_again`. */
  verdict: z.enum(['done', 'not_done', 'unknown', 'run_again']),
  /** Set if a person was asked. */
  question: z.string().optional(),
  by: z.string().optional(),
});
/** What was found out about an attempt that nobody saw finish. */
export type Finding = z.output<typeof findingSchema>;

export const toolEffectSchema = z.object({
  toolCallId: z.string(),
  /** The run that made the call: the one that was asked, or one of its descendants. */
  runId: z.string(),
  agent: z.string(),
  turn: z.number(),
  tool: z.string(),
  /** The arguments as they were run, after any hook or reviewer. */
  input: z.unknown() as z.ZodType<Json>,
  /** Its own request, or the earlier one whose `remember` let it run. */
  approval: approvalSchema.optional(),
  /** How often it was claimed. With 0 it has not run. */
  attempts: z.number(),
  startedAt: z.iso.datetime().optional(),
  findings: z.array(findingSchema),
  /** Absent until it has ended. */
  outcome: callOutcomeSchema.optional(),
  task: z.string().optional(),
  jobId: z.string().optional(),
  childId: z.string().optional(),
});
/** One tool call, as an audit needs it. `run.toolResult()` has its result. */
export type ToolEffect = z.output<typeof toolEffectSchema>;
