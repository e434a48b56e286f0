import type { ModelMessage } from '../../protocol/ai-types.js';
import type { ToolOutput } from '../../protocol/events.js';
import { canonical, type Json } from '../../protocol/json.js';
import type { Question } from '../../protocol/question.js';
import type { Approval, RunInfo } from '../../protocol/run.js';
import type { Source } from '../../protocol/sources.js';
import type { ChatMessage, PageMessage, SentMessage } from '../../protocol/ui.js';

// How things look in the AI SDK's UI messages. A stream and a reload both take it from here.

export interface UiOptions {
  /** With `raw`, a tool part has what the tool returned, and not what the model saw of it. Default `model`. */
  toolResults?: 'model' | 'raw';
  /** Whether a running tool's part has its progress, as a `preliminary` output. Default true. */
  progress?: boolean;
  /** Adds fields to the metadata of a run's answer. It is called whenever the answer begins, ends or is read. */
  messageMetadata?(run: RunInfo): object | undefined;
}

export type Part = ChatMessage['parts'][number];
export type UserPart = Extract<Part, { type: 'text' | 'file' }>;
export type ContentPart = Exclude<ModelMessage['content'], string>[number];

/** A chat client looks an approval up among all its messages, where `a1` alone would not be unique. */
export const uiApprovalId = ({ runId, id }: Approval) => `${runId}/${id}`;

/** The part of a background task's call has its receipt, so the task's question gets another. */
export const taskQuestionId = ({ toolCallId, id }: Question) => `${toolCallId}/${id}`;

/** A question about an unknown outcome can have a call run again. It is for an operator, and never reaches a page. */
export const isForThePage = ({ note }: Question) => note === undefined;

export function uiMetadata(run: RunInfo, { messageMetadata }: UiOptions): NonNullable<ChatMessage['metadata']> {
  return { ...messageMetadata?.(run), status: run.status, error: run.error?.code, run: run.retryOf && run.id };
}

export function uiDecision(approval: Approval): { approved: boolean; reason?: string } {
  const { status, reason } = approval;
  return { approved: status === 'approved', reason: status === 'approved' || status === 'denied' ? reason : status };
}

export function uiSource(source: Source) {
  const { id: sourceId, title } = source;
  if (source.sourceType === 'url') return { type: 'source-url', sourceId, url: source.url, title } as const;
  const { mediaType, filename } = source;
  return { type: 'source-document', sourceId, mediaType, title: source.title, filename } as const;
}

/**
 * How a finished call looks. The AI SDK has `output-denied` only for a call that asked for approval.
 *
 * @param raw The tool's own result, where the page is to have that.
 */
export function uiOutcome(output: ToolOutput, approval?: Approval, raw?: Json) {
  if (approval && approval.status !== 'approved') return { state: 'output-denied' } as const;
  const failed = (errorText: string) => ({ state: 'output-error', errorText }) as const;
  if (output.type === 'execution-denied') return failed(output.reason ?? 'The call was denied.');
  if (output.type === 'error-text') return failed(output.value);
  if (output.type === 'error-json') return failed(JSON.stringify(output.value));
  return { state: 'output-available', output: (raw ?? output.value) as unknown } as const;
}

export function partsOf(content: ModelMessage['content']): ContentPart[] {
  return typeof content === 'string' ? [{ type: 'text', text: content }] : content;
}

export function userParts(content: ModelMessage['content']): UserPart[] {
  return partsOf(content).flatMap((part): UserPart | UserPart[] =>
    part.type === 'text' ? { type: 'text', text: part.text } : fileParts(part),
  );
}

export const fileUrl = (data: string, mediaType: string) =>
  data.includes(':') ? data : `data:${mediaType};base64,${data}`;

/** A file that only its provider can read has no URL, and is left out. */
export function fileParts(part: ContentPart): Extract<Part, { type: 'file' }>[] {
  if (part.type !== 'file' && part.type !== 'image') return [];
  const stored = (part.type === 'file' ? part.data : part.image) as string | { url?: unknown; data?: unknown };
  const source = typeof stored === 'string' ? stored : (stored.url ?? stored.data);
  if (typeof source !== 'string') return [];
  const { mediaType = 'image/*' } = part;
  return [
    {
      type: 'file',
      mediaType,
      url: fileUrl(source, mediaType),
      ...(part.type === 'file' && { filename: part.filename }),
    },
  ];
}

/** Has a message keep what its page's form of it says besides. Files are not stored twice if that can be helped. */
export function withUi(message: ModelMessage, { parts, ...rest }: PageMessage): SentMessage {
  const isSame = message.role === 'user' && canonical(parts) === canonical(userParts(message.content));
  return { ...message, ui: isSame ? rest : { ...rest, parts } };
}

/** A user's message, with the id, the metadata and the parts that its page gave it. */
export function userMessage({ content }: ModelMessage, ui: PageMessage | undefined, id: string): ChatMessage {
  return { id, role: 'user', parts: userParts(content), ...ui } as ChatMessage;
}
