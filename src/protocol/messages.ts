import { z } from 'zod';
import type { ModelMessage } from './ai-types.js';

/** What a run, a steer or an inbox item says: text, or AI SDK messages with files and images. */
export type Input = string | ModelMessage[];

// The client cannot load the AI SDK's own schema. This one checks what a request needs in order to be valid.
const words = z.string().regex(/\S/, 'must not be empty');
const providerOptions = z.record(z.string(), z.record(z.string(), z.unknown())).optional();
const data = z.union([z.string().min(1), z.looseObject({})]);
const part = <Type extends string, Shape extends z.ZodRawShape>(type: Type, shape: Shape) =>
  z.looseObject({ type: z.literal(type), providerOptions, ...shape });

const text = part('text', { text: words });
const file = part('file', { data, mediaType: z.string() });
const image = part('image', { image: data });
const call = { toolCallId: z.string().min(1), toolName: z.string().min(1) };
const toolCall = part('tool-call', { ...call, input: z.unknown() });
export const toolOutputSchema = z.discriminatedUnion('type', [
  part('text', { value: z.string() }),
  part('error-text', { value: z.string() }),
  part('json', { value: z.unknown() }),
  part('error-json', { value: z.unknown() }),
  part('content', { value: z.array(z.looseObject({ type: z.string() })) }),
  part('execution-denied', { reason: z.string().optional() }),
]);
const toolResult = part('tool-result', { ...call, output: toolOutputSchema });
const reasoning = part('reasoning', { text: z.string() });

const textOr = <Part extends z.ZodType>(parts: Part) =>
  z.union([words, z.array(parts).min(1)], 'must be text or an array of parts');

const message = z.discriminatedUnion(
  'role',
  [
    z.object({
      role: z.literal('user'),
      content: textOr(z.discriminatedUnion('type', [text, image, file])),
      providerOptions,
    }),
    z.object({
      role: z.literal('assistant'),
      content: textOr(z.discriminatedUnion('type', [text, file, reasoning, toolCall, toolResult])),
      providerOptions,
    }),
    z.object({ role: z.literal('tool'), content: z.array(toolResult).min(1), providerOptions }),
  ],
  'must be "user", "assistant" or "tool" (system text belongs in the agent\'s instructions)',
);

/** Any messages: for a `write`, which asks for no answer. */
export const notesSchema = z.union([words, z.array(message).min(1)], 'must be text or an array of messages');

/** Messages that a model can answer. */
export const inputSchema = notesSchema.refine(
  (input) => typeof input === 'string' || input.at(-1)?.role !== 'assistant',
  'must not end with an assistant message',
);

export function toMessages(input: Input | z.output<typeof notesSchema>): ModelMessage[] {
  return typeof input === 'string' ? [{ role: 'user', content: input }] : (input as ModelMessage[]);
}

/** The text parts of messages, joined. */
export function textOf(messages: ModelMessage[]): string {
  return messages
    .map(({ content }) =>
      typeof content === 'string' ? content : content.map((it) => (it.type === 'text' ? it.text : '')).join(''),
    )
    .join('\n');
}
