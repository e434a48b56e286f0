import { z } from 'zod';
import type { Scope } from '../../client/scope.js';
import { withUi } from '../../client/ui/parts.js';
import type { ModelMessage } from '../../protocol/ai-types.js';
import { ReinsError } from '../../protocol/errors.js';
import type { Json } from '../../protocol/json.js';
import { inputSchema } from '../../protocol/messages.js';
import { keySchema } from '../../protocol/parse.js';
import { decisionSchema } from '../../protocol/request.js';
import { clip } from '../../protocol/text.js';
import { dataPartSchema, type SentMessage } from '../../protocol/ui.js';

/** What the AI SDK's chat transport posts. Other fields are the application's. */
export const chatBodySchema = z.looseObject({
  id: keySchema,
  messages: z.array(z.looseObject({ id: z.unknown(), role: z.unknown() })).min(1),
  trigger: z.enum(['submit-message', 'regenerate-message']).optional(),
  messageId: z.string().nullish(),
});
type ChatBody = z.output<typeof chatBodySchema>;

const saidSchema = z.discriminatedUnion(
  'type',
  [
    z.object({ type: z.literal('text'), text: z.string() }),
    z.object({ type: z.literal('file'), url: z.string(), mediaType: z.string(), filename: z.string().optional() }),
  ],
  'must be "text" or "file", or begin with "data-"',
);
const userMessageSchema = z.object({
  id: keySchema,
  role: z.literal('user'),
  metadata: z.unknown().optional() as z.ZodType<Json | undefined>,
  parts: z.array(z.looseObject({ type: z.string() })),
});

const seenPartSchema = z.object({
  type: z.string().optional(),
  ...{
    id: z.unknown().optional(),
    text: z.unknown().optional(),
    url: z.unknown().optional(),
    sourceId: z.unknown().optional(),
  },
  ...{ data: z.unknown().optional(), input: z.unknown().optional(), output: z.unknown().optional() },
  ...{ toolCallId: z.string().optional(), state: z.string().optional(), errorText: z.string().optional() },
  ...{ providerExecuted: z.boolean().optional(), preliminary: z.boolean().optional() },
  approval: z
    .object({
      id: z.string().regex(/\/a\d+$/, 'is not an approval id that this server gave out'),
      approved: z.boolean().optional(),
      reason: decisionSchema.shape.reason,
    })
    .optional(),
});
export type SeenPart = z.output<typeof seenPartSchema>;
const answerSchema = z.object({ id: keySchema, metadata: z.unknown().optional(), parts: z.array(seenPartSchema) });

export interface MessageSubmission {
  kind: 'message';
  id: string;
  isRegenerate: boolean;
  /** The page says that it has had this message before. */
  isAgain: boolean;
  /** Throws `invalid_input`. A stored message that is only named is not held to this. */
  read(): SentMessage;
}

export interface AnswerSubmission {
  kind: 'answer';
  id: string;
  decisions: { id: string; approved: boolean; reason?: string }[];
  /** What the page's own tools have given. */
  results: { toolCallId: string; value?: unknown; error?: string }[];
  /** The page's copy of the answer. It decides only what need not be streamed again. */
  parts: SeenPart[];
  hasError: boolean;
}

export const notASubmission = () =>
  new ReinsError(
    'invalid_input',
    "The last message must be the user's, answer an approval request or a tool call, or have failed.",
  );

/** All that counts of a request. The rest of its messages are the page's copy of the transcript, and are ignored. */
export function readSubmission(
  scope: Scope,
  { messages, messageId, trigger }: ChatBody,
): MessageSubmission | AnswerSubmission {
  const isRegenerate = trigger === 'regenerate-message';
  const named = isRegenerate ? undefined : messages.find(({ id, role }) => id === messageId && role === 'assistant');
  const last = named ?? messages.at(-1);
  if (last?.role === 'assistant' && !isRegenerate) return readAnswer(scope, last);
  const message = scope.parse(userMessageSchema, last, 'The last message');
  const isAgain = isRegenerate || messageId === message.id;
  return { kind: 'message', id: message.id, isRegenerate, isAgain, read: () => readMessage(scope, message) };
}

function readMessage(scope: Scope, { id, metadata, parts: given }: z.output<typeof userMessageSchema>): SentMessage {
  const parts = given.map((part, index) =>
    scope.parse(
      part.type.startsWith('data-') ? dataPartSchema.loose() : saidSchema,
      part,
      `Part ${index + 1} of the last message`,
    ),
  );
  const content = parts.flatMap((part): object | [] => {
    if (part.type === 'text') return part.text.trim() === '' ? [] : part;
    return part.type === 'file'
      ? { type: 'file', data: part.url, mediaType: part.mediaType, filename: part.filename }
      : [];
  });
  if (content.length === 0) throw new ReinsError('invalid_input', 'The last message has neither text nor a file.');
  const [message] = scope.parse(inputSchema, [{ role: 'user', content }], 'The last message') as [ModelMessage];
  return withUi(message, { id, metadata, parts: parts as Json[] });
}

function readAnswer(scope: Scope, message: unknown): AnswerSubmission {
  const { id, metadata, parts } = scope.parse(answerSchema, message, 'The last message');
  const decisions = new Map<string, AnswerSubmission['decisions'][number]>();
  const results = new Map<string, AnswerSubmission['results'][number]>();
  for (const { state, approval, toolCallId, providerExecuted, output, errorText } of parts) {
    if (state === 'approval-responded' && approval?.approved !== undefined) {
      decisions.set(approval.id, { ...approval, approved: approval.approved });
    }
    if (toolCallId === undefined || providerExecuted) continue;
    if (state === 'output-available') results.set(toolCallId, { toolCallId, value: output ?? null });
    if (state === 'output-error')
      results.set(toolCallId, { toolCallId, error: clip(errorText?.trim() || 'The tool failed.', 10_000) });
  }
  const hasError = typeof metadata === 'object' && metadata !== null && 'error' in metadata;
  return { kind: 'answer', id, decisions: [...decisions.values()], results: [...results.values()], parts, hasError };
}
