import { z } from 'zod';
import type { Json } from './json.js';
import { keySchema } from './parse.js';

const json = z.unknown() as z.ZodType<Json>;
const time = z.iso.datetime();

export const questionStatusSchema = z.enum(['pending', 'answered', 'expired', 'withdrawn', 'cancelled']);
export type QuestionStatus = z.output<typeof questionStatusSchema>;

/** The call that an approval or a question is about. */
export const askerShape = {
  /** The root run, where it is answered. */
  runId: z.string(),
  /** The run that asked: the root or one of its descendants. */
  askedBy: z.string(),
  agent: z.string(),
  tool: z.string(),
  toolCallId: z.string(),
  input: json,
  /** The start of the root run's input, and of what the model said as it made the call. */
  request: z.string().optional(),
  said: z.string().optional(),
};

export const questionSchema = z.object({
  /** `q1`, `q2`, …: unique in a run and its children. */
  id: z.string(),
  ...askerShape,
  /** Set if the question is about a call whose outcome is unknown: what happened, and how to answer. */
  note: z.string().optional(),
  /** The JSON Schema that an answer has to fit. Without one, any JSON will do. */
  schema: (z.record(z.string(), z.unknown()) as z.ZodType<Record<string, Json>>).optional(),
  status: questionStatusSchema,
  askedAt: time,
  expiresAt: time.optional(),
  closedAt: time.optional(),
  by: z.string().optional(),
  value: json.optional(),
  error: z.string().optional(),
});
export type Question = z.output<typeof questionSchema>;

export const answerSchema = z.strictObject({
  id: keySchema,
  value: json.optional(),
  error: z.string().max(10_000).regex(/\S/, 'must not be empty').optional(),
  by: keySchema.optional(),
});
export type Answer = z.output<typeof answerSchema>;
