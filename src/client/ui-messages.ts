import { answerInBatch } from '../domain/calls.js';
import type { ModelMessage, UIMessage } from '../protocol/ai-types.js';
import type { Entry } from '../protocol/entries.js';
import type { ErrorCode } from '../protocol/errors.js';
import type { ToolOutput } from '../protocol/events.js';
import type { Approval, StatusName } from '../protocol/run.js';
import type { Source } from '../protocol/sources.js';
import { readCallsOfRuns } from '../store/calls.js';
import { readBranch } from '../store/entries.js';
import { waitingInputs } from '../store/runs.js';
import { findThread } from '../store/threads.js';
import type { Scope } from './scope.js';

/** An AI SDK UI message. An assistant message holds one whole run, and has that run's id. */
export type ChatMessage = UIMessage<{ status: StatusName; error?: ErrorCode }>;

type Part = ChatMessage['parts'][number];
type UserPart = Extract<Part, { type: 'text' | 'file' }>;
type ContentPart = Exclude<ModelMessage['content'], string>[number];

interface ToolCall {
  id: string;
  tool: string;
  input: unknown;
  output?: ToolOutput;
}

const IDS_PER_QUERY = 500;
/** An external agent's calls have no rows of their own. */
const ELSEWHERE: ToolOutput = { type: 'text', value: "The result is in the sub-agent's thread." };

/** A chat client looks an approval up among all its messages, where `a1` alone would not be unique. */
export const uiApprovalId = ({ runId, id }: Approval) => `${runId}/${id}`;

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

/** How a finished call looks. The AI SDK has `output-denied` only for a call that asked for approval. */
export function uiOutcome(output: ToolOutput, approval?: Approval) {
  if (approval && approval.status !== 'approved') return { state: 'output-denied' } as const;
  const failed = (errorText: string) => ({ state: 'output-error', errorText }) as const;
  if (output.type === 'execution-denied') return failed(output.reason ?? 'The call was denied.');
  if (output.type === 'error-text') return failed(output.value);
  if (output.type === 'error-json') return failed(JSON.stringify(output.value));
  return { state: 'output-available', output: output.value as unknown } as const;
}

/** A thread's current branch as `useChat` shows it, followed by the inputs of runs that have not begun. */
export async function readUiMessages(scope: Scope, threadId: string): Promise<ChatMessage[]> {
  const { store, tenant } = scope;
  // An input moves into the transcript in one transaction, so reading it first can only find it twice.
  const waiting = await waitingInputs(store.db, tenant, threadId);
  const tip = (await findThread(store.db, tenant, threadId))?.tip;
  const byRun = new Map<string, Entry[]>();
  for (const entry of tip ? await readBranch(store.db, tip) : []) {
    if (!byRun.get(entry.runId)?.push(entry)) byRun.set(entry.runId, [entry]);
  }

  const messages: ChatMessage[] = [];
  for (const ids = [...byRun.keys()]; ids.length > 0; ) {
    const some = ids.splice(0, IDS_PER_QUERY);
    const records = await readRecords(scope, some);
    for (const id of some) messages.push(...runMessages(id, byRun.get(id) ?? [], records(id)));
  }
  for (const run of waiting.filter(({ id }) => !byRun.has(id))) {
    for (const [index, { role, content }] of (run.messages ?? []).entries()) {
      if (role === 'user') messages.push({ id: `${run.id}/${index}`, role, parts: userParts(content) });
    }
  }
  return messages;
}

/** What the transcript does not say about runs. It is gone for those that were pruned. */
async function readRecords({ store: { db }, tenant }: Scope, ids: string[]) {
  const { runs, approvals, calls } = await readCallsOfRuns(db, tenant, ids);
  return (id: string) => ({
    run: runs.find((run) => run.id === id),
    approvals: approvals.filter(({ runId }) => runId === id),
    calls: calls.filter(({ runId }) => runId === id),
    outputOf: (callId: string) => calls.find((call) => call.id === callId)?.answer?.output,
  });
}

type Records = ReturnType<Awaited<ReturnType<typeof readRecords>>>;

function runMessages(id: string, entries: Entry[], records: Records): ChatMessage[] {
  const { run, approvals, calls } = records;
  const isAnswer = (entry: Entry) => entry.kind === 'partial' || (entry.kind === 'message' && entry.origin);
  const firstAnswer = entries.findIndex(isAnswer);
  const given = firstAnswer < 0 ? entries : entries.slice(0, firstAnswer);
  const results = resultsIn(entries);
  const shown = new Set<string>();

  const toolOf = (part: Extract<ContentPart, { type: 'tool-call' }>, isOurs: boolean): Part => {
    // A provider may use one id again in a later turn.
    const call = isOurs && calls.find((it) => it.detail.transcriptId === part.toolCallId && !shown.has(it.id));
    const callId = call ? call.id : part.toolCallId;
    shown.add(callId);
    const output = results.get(part.toolCallId)?.shift() ?? (call ? answerInBatch(call)?.output : undefined);
    const approval = approvals.find(({ toolCallId }) => toolCallId === callId);
    return toolPart({ id: callId, tool: part.toolName, input: part.input, output }, approval);
  };
  const stepOf = (content: ModelMessage['content'], isOurs: boolean): Part[] => [
    { type: 'step-start' },
    ...partsOf(content).flatMap((part): Part | Part[] => {
      if (part.type === 'text' || part.type === 'reasoning') {
        return part.text ? { type: part.type, text: part.text, state: 'done' } : [];
      }
      return part.type === 'tool-call' ? toolOf(part, isOurs) : fileParts(part);
    }),
  ];
  // A sub-agent's requests get a step of their own, after the step whose call is waiting for them.
  const requestsUntil = (time?: string): Part[] => {
    const due = approvals.filter((it) => !shown.has(it.toolCallId) && (!time || it.requestedAt <= time));
    const parts = due
      .filter(({ askedBy }) => askedBy !== id || !time)
      .map((approval) => {
        const { toolCallId, tool, input } = approval;
        shown.add(toolCallId);
        const output = records.outputOf(toolCallId) ?? (time ? ELSEWHERE : undefined);
        return toolPart({ id: toolCallId, tool, input, output }, approval);
      });
    return parts.length > 0 ? [{ type: 'step-start' }, ...parts] : [];
  };

  const messages = given.flatMap((entry): ChatMessage | [] => {
    if (entry.kind !== 'message' || entry.message.role === 'tool') return [];
    const { role, content } = entry.message;
    return { id: entry.id, role, parts: role === 'assistant' ? stepOf(content, false) : userParts(content) };
  });
  const parts = entries.slice(given.length).flatMap((entry): Part[] => {
    if (entry.kind === 'partial') return stepOf(entry.text, true);
    if (entry.kind !== 'message' || entry.task || entry.isNotice) return [];
    const { role, content } = entry.message;
    if (role === 'tool') return requestsUntil(entry.createdAt);
    if (role === 'assistant')
      return [...stepOf(content, entry.origin !== undefined), ...(entry.sources ?? []).map(uiSource)];
    return [{ type: 'steering-message', id: entry.id, parts: userParts(content) }];
  });
  if (!run?.ending) parts.push(...requestsUntil());

  const hasFailed = run?.ending && run.ending.status !== 'completed' && messages.length > 0;
  if (parts.length === 0 && !hasFailed) return messages;
  const metadata = run && { status: run.status as StatusName, error: run.ending?.error?.code };
  return [...messages, { id, role: 'assistant', metadata, parts }];
}

function resultsIn(entries: Entry[]): Map<string, ToolOutput[]> {
  const results = new Map<string, ToolOutput[]>();
  for (const part of entries.flatMap((entry) => (entry.kind === 'message' ? partsOf(entry.message.content) : []))) {
    if (part.type === 'tool-result')
      results.set(part.toolCallId, [...(results.get(part.toolCallId) ?? []), part.output]);
  }
  return results;
}

function toolPart({ id, tool, input, output }: ToolCall, approval?: Approval): Part {
  const isPending = approval?.status === 'pending';
  const unfinished = approval ? (isPending ? 'approval-requested' : 'approval-responded') : 'input-available';
  return {
    type: `tool-${tool}`,
    toolCallId: id,
    // A hook or a schema may have changed the model's arguments, and people must see what they approve.
    input: approval ? approval.input : input,
    // It keeps a chat client from trying to run the tool itself.
    providerExecuted: true,
    ...(approval && { approval: { id: uiApprovalId(approval), ...(!isPending && uiDecision(approval)) } }),
    ...(output && !isPending ? uiOutcome(output, approval) : { state: unfinished }),
  } as Part;
}

function partsOf(content: ModelMessage['content']): ContentPart[] {
  return typeof content === 'string' ? [{ type: 'text', text: content }] : content;
}

function userParts(content: ModelMessage['content']): UserPart[] {
  return partsOf(content).flatMap((part) =>
    part.type === 'text' ? { type: 'text', text: part.text } : fileParts(part),
  );
}

/** A file that only its provider can read has no URL, and is left out. */
function fileParts(part: ContentPart): UserPart[] {
  if (part.type !== 'file' && part.type !== 'image') return [];
  const stored = (part.type === 'file' ? part.data : part.image) as string | { url?: unknown; data?: unknown };
  const source = typeof stored === 'string' ? stored : (stored.url ?? stored.data);
  if (typeof source !== 'string') return [];
  const { mediaType = 'image/*' } = part;
  const url = source.includes(':') ? source : `data:${mediaType};base64,${source}`;
  return [{ type: 'file', mediaType, url, ...(part.type === 'file' && { filename: part.filename }) }];
}
