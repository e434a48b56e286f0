import { z } from 'zod';
import type { ModelMessage, UIMessage } from './ai-types.js';
import type { ErrorCode } from './errors.js';
import type { Json } from './json.js';
import { keySchema } from './parse.js';
import type { StatusName } from './run.js';

// What a chat page has, and the model does not get.

/** An AI SDK UI message. An assistant message holds one whole run and its retries, and has the first run's id. */
export type ChatMessage = UIMessage<{
  status: StatusName;
  error?: ErrorCode;
  /** The latest retry, if there is one. */
  run?: string;
}>;

export const dataPartSchema = z.strictObject({
  type: z.templateLiteral(['data-', z.string().min(1)], 'must begin with "data-"'),
  id: keySchema.optional(),
  data: z.unknown() as z.ZodType<Json>,
  transient: z.boolean().optional(),
});

/** An AI SDK data part. A later one with the same `type` and `id` replaces it. A `transient` one is only an event. */
export type DataPart = z.output<typeof dataPartSchema>;

/** Leaves the last data for each id, at the place of the first. */
export function mergeData<Part extends { type: string; id?: string }>(parts: Part[]): Part[] {
  const keyOf = ({ type, id }: Part, place: number) =>
    type.startsWith('data-') && id !== undefined ? JSON.stringify([type, id]) : place;
  return [...new Map(parts.map((part, place) => [keyOf(part, place), part])).values()];
}

/** A message as its page has it. `parts` is left out where the model's message gives the same. */
export interface PageMessage {
  id: string;
  /** Set for one that was imported. */
  role?: 'user' | 'assistant';
  metadata?: Json;
  parts?: Json[];
}

/** A message on its way into the transcript. */
export type SentMessage = ModelMessage & { ui?: PageMessage };

export const withoutUi = (messages: SentMessage[]): ModelMessage[] => messages.map(({ ui, ...message }) => message);
