import { z } from 'zod';
import type { Scope } from '../../client/scope.js';
import type { ModelMessage } from '../../protocol/ai-types.js';
import { ReinsError } from '../../protocol/errors.js';
import { inputSchema } from '../../protocol/messages.js';
import { keySchema } from '../../protocol/parse.js';
import { decisionSchema } from '../../protocol/request.js';

/** What the AI SDK's chat transport posts. Other fields are the application's. */
export const chatBodySchema = z.looseObject({
  id: keySchema,
  messages: z.array(z.looseObject({ id: z.unknown(), role: z.unknown() })).min(1),
  trigger: z.enum(['submit-message', 'regenerate-message']).optional(),
  messageId: z.string().nullish(),
});
type ChatBody = z.output<typeof chatBodySchema>;

const userPartSchema = z.discriminatedUnion(
  'type',
  [
    z.object({ type: z.literal('text'), text: z.string() }),
    z.object({ type: z.literal('file'), url: z.string(), mediaType: z.string(), filename: z.string().optional() }),
  ],
  'must be "text" or "file"',
);
const userMessageSchema = z.object({ id: keySchema, role: z.literal('user'), parts: z.array(userPartSchema) });

const approvalSchema = z.object({
  id: z.string().regex(/\/a\d+$/, 'is not an approval id that this server gave out'),
  approved: z.boolean().optional(),
  reason: decisionSchema.shape.reason,
});
const answerSchema = z.object({
  id: keySchema,
  parts: z.array(z.object({ state: z.string().optional(), approval: approvalSchema.optional() })),
});

export interface Decided {
  id: string;
  approved: boolean;
  reason?: string;
}

/** All that counts of a request. The rest of its messages are the page's copy of the transcript, and are ignored. */
export type Submission =
  | { kind: 'message'; id: string; input: ModelMessage[] }
  | { kind: 'decisions'; runId: string; decisions: Decided[]; lastSeen: string };

export const cannotRewrite = () =>
  new ReinsError('invalid_input', 'A sent message cannot be edited, nor an answer regenerated. Send a new message.');

export function readSubmission(scope: Scope, { messages, messageId, trigger }: ChatBody): Submission {
  if (trigger === 'regenerate-message') throw cannotRewrite();
  const message = messages.find(({ id, role }) => id === messageId && role === 'assistant') ?? messages.at(-1);
  return message?.role === 'assistant' ? readDecisions(scope, message) : readMessage(scope, message);
}

function readMessage(scope: Scope, message: unknown): Submission {
  const { id, parts } = scope.parse(userMessageSchema, message, 'The last message');
  const content = parts
    .filter((part) => part.type === 'file' || part.text.trim() !== '')
    .map((part) => {
      if (part.type === 'text') return part;
      return { type: 'file', data: part.url, mediaType: part.mediaType, filename: part.filename };
    });
  if (content.length === 0) throw new ReinsError('invalid_input', 'The last message has neither text nor a file.');
  const input = scope.parse(inputSchema, [{ role: 'user', content }], 'The last message');
  return { kind: 'message', id, input: input as ModelMessage[] };
}

function readDecisions(scope: Scope, message: unknown): Submission {
  const { id: runId, parts } = scope.parse(answerSchema, message, 'The last message');
  const numberOf = (id: string) => Number(id.slice(id.lastIndexOf('/') + 2));
  const decisions = new Map<string, Decided>();
  let latest = 0;
  for (const { state, approval } of parts) {
    if (!approval) continue;
    const { approved, reason } = approval;
    const id = `a${numberOf(approval.id)}`;
    latest = Math.max(latest, numberOf(approval.id));
    if (state === 'approval-responded' && approved !== undefined) decisions.set(id, { id, approved, reason });
  }
  if (decisions.size > 0)
    return { kind: 'decisions', runId, decisions: [...decisions.values()], lastSeen: `a${latest}` };
  throw new ReinsError('invalid_input', "The last message must be the user's, or answer an approval request.");
}
