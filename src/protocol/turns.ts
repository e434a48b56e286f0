import { z } from 'zod';
import type { ModelMessage } from './ai-types.js';
import { callOutcomeSchema, type ToolEffect, toolEffectSchema } from './effects.js';
import type { CallOutcome, ToolOutput } from './events.js';
import type { Json } from './json.js';
import { type Question, questionSchema } from './question.js';
import { finishReasonSchema, usageSchema } from './run.js';
import { sourceSchema } from './sources.js';

const json = z.unknown() as z.ZodType<Json>;
const time = z.iso.datetime();
const messages = z.array(z.unknown()) as z.ZodType<ModelMessage[]>;

export const sentRequestSchema = z.object({
  turn: z.number(),
  /** Such as `openai.responses/gpt-5`. */
  model: z.string(),
  instructions: json.optional(),
  /** As the provider's package got them, each with its JSON Schema. */
  tools: z.array(z.looseObject({ name: z.string() })),
  /** Headers have only their names. */
  settings: z.record(z.string(), json),
  messages,
});
/** What the model was sent in a turn, after hooks and translation, and without credentials. */
export type TurnRequest = z.output<typeof sentRequestSchema>;

export interface TurnCall extends Omit<ToolEffect, 'outcome'> {
  question?: Question;
  progress?: Json;
  /** What the model saw. */
  output?: ToolOutput;
  outcome?: CallOutcome;
  /** A background task has it only if it ended within the page. */
  endedAt?: string;
}

const turnCallSchema: z.ZodType<TurnCall> = toolEffectSchema.extend({
  question: questionSchema.optional(),
  progress: json.optional(),
  output: (z.unknown() as z.ZodType<ToolOutput>).optional(),
  outcome: callOutcomeSchema.optional(),
  endedAt: time.optional(),
});

const turnSchema = z.object({
  turn: z.number(),
  /** What the model was told since the turn before. */
  told: z.array(z.object({ kind: z.string(), at: time, messages })),
  /** Absent for what was told after the last turn. */
  startedAt: time.optional(),
  agent: z.string().optional(),
  /** Absent while the model is answering. */
  answeredAt: time.optional(),
  model: z.string().optional(),
  finishReason: finishReasonSchema.optional(),
  usage: usageSchema.optional(),
  /** The parts of the answer, or its words so far. */
  answer: z.array(z.unknown()) as z.ZodType<Exclude<ModelMessage['content'], string>[number][]>,
  sources: z.array(sourceSchema).optional(),
  calls: z.array(turnCallSchema),
  /** Retries, warnings, pauses, handoffs and compactions. */
  notes: z.array(z.object({ type: z.string(), at: time, text: z.string() })),
});
export type Turn = z.output<typeof turnSchema>;

export const turnPageSchema = z.object({
  /** Oldest first. */
  items: z.array(turnSchema),
  /** Pass this as `after` for the turns before these. */
  next: z.string().optional(),
  /** Follow the run's events from here. */
  cursor: z.number(),
  /** Its input and messages that have not reached the model. */
  waiting: z.array(z.object({ kind: z.string(), messages })),
});
export type TurnPage = z.output<typeof turnPageSchema>;

export const turnQuerySchema = z.strictObject({
  after: z
    .string()
    .regex(/^\d{1,15}$/, 'must be the "next" of the page before')
    .optional(),
  limit: z.int().min(1).max(200).default(20),
});
