import type { ModelMessage, ToolResultPart } from '../../protocol/ai-types.js';
import type { Entry } from '../../protocol/entries.js';
import type { AssistantPart } from '../../protocol/model.js';

export const latestCompaction = (context: Entry[]) => context.findLast((entry) => entry.kind === 'compaction');

const note = (tag: string, text: string): ModelMessage => ({ role: 'user', content: `<${tag}>\n${text}\n</${tag}>` });

/**
 * Turns a context into messages that a strict provider accepts, whatever aborts, forks and navigations it has seen.
 *
 * @param prompt The hash of this request's instructions and tools. Claude refuses thinking that it signed under others.
 */
export function requestMessages(context: Entry[], prompt?: string): ModelMessage[] {
  const compaction = latestCompaction(context);
  const opening = compaction ? [note('summary-of-the-conversation-so-far', compaction.summary)] : [];
  const messages = [...opening, ...context.flatMap((entry) => messageOf(entry, prompt) ?? [])];
  // Only a model that paused wants its own message last.
  const last = context.at(-1);
  const hasPaused = last?.kind === 'message' && last.origin?.paused;
  const paired = pairCalls(messages);
  if (paired.at(-1)?.role === 'assistant' && !hasPaused) paired.push({ role: 'user', content: 'Continue.' });
  return pairProviderCalls(paired);
}

/** Makes messages that a hook has edited acceptable again. No thinking in them was signed over what they are now. */
export function repairMessages(messages: ModelMessage[]): ModelMessage[] {
  const unsigned = messages.flatMap((message) => keepParts(message, (part) => !isSignedThinking(part)) ?? []);
  return pairProviderCalls(pairCalls(unsigned));
}

export function messageOf(entry: Entry, prompt?: string): ModelMessage | undefined {
  if (entry.kind === 'branch_summary') return note('summary-of-an-abandoned-branch', entry.summary);
  if (entry.kind !== 'message') return undefined;
  const { message, origin } = entry;
  if (typeof message.content === 'string') return message;
  const isStale = prompt !== undefined && origin?.prompt !== prompt;
  const revived = { ...message, content: message.content.map((part) => withUrls(part)) } as ModelMessage;
  return keepParts(revived, (part) => !(isStale && isSignedThinking(part)));
}

/** Filters an assistant's parts. Providers refuse a message that is left with only reasoning or white space. */
function keepParts(message: ModelMessage, keep: (part: AssistantPart) => boolean): ModelMessage | undefined {
  if (message.role !== 'assistant' || typeof message.content === 'string') return message;
  const content = message.content.filter(keep);
  const saysSomething = content.some((part) => (part.type === 'text' ? part.text.trim() : part.type !== 'reasoning'));
  return saysSomething ? { ...message, content } : undefined;
}

export const assistantParts = ({ role, content }: ModelMessage): AssistantPart[] =>
  role === 'assistant' && typeof content !== 'string' ? content : [];

/**
 * A tool that the provider runs may get its result in a later answer. Drops a result that has lost its call, and a call
 * whose result can no longer come, because a user has spoken since.
 */
function pairProviderCalls(messages: ModelMessage[]): ModelMessage[] {
  const idsOf = (type: 'tool-call' | 'tool-result') =>
    new Set(messages.flatMap(assistantParts).flatMap((part) => (part.type === type ? part.toolCallId : [])));
  const [calls, results] = [idsOf('tool-call'), idsOf('tool-result')];
  const lastUser = messages.findLastIndex(({ role }) => role === 'user');
  return messages.flatMap((message, index) => {
    const isPaired = (part: AssistantPart) => {
      if (part.type === 'tool-result') return calls.has(part.toolCallId);
      return part.type !== 'tool-call' || !part.providerExecuted || results.has(part.toolCallId) || index > lastUser;
    };
    return keepParts(message, isPaired) ?? [];
  });
}

function isSignedThinking(part: AssistantPart): boolean {
  if (part.type !== 'reasoning') return false;
  return Object.values(part.providerOptions ?? {}).some((it) => 'signature' in it || 'redactedData' in it);
}

/** The store has a file's URL as text, and the AI SDK wants an object. */
function withUrls<Part extends object>(part: Part, isInResult = false): Part {
  const { type, data, output } = part as {
    type?: string;
    data?: { type?: string; url?: unknown };
    output?: ToolResultPart['output'];
  };
  if (data?.type === 'url' && typeof data.url === 'string' && URL.canParse(data.url)) {
    return { ...part, data: { ...data, url: new URL(data.url) } };
  }
  // Any part may carry fields that are not its own, such as an `output` of any shape.
  if (isInResult || type !== 'tool-result' || output?.type !== 'content') return part;
  return { ...part, output: { ...output, value: output.value.map((item) => withUrls(item, true)) } };
}

/** Gives every call an id of its own and exactly one result, directly after it, and drops results that have no call. */
function pairCalls(messages: ModelMessage[]): ModelMessage[] {
  const paired: ModelMessage[] = [];
  const used = new Set<string>();
  for (const [index, message] of messages.entries()) {
    if (message.role === 'tool') continue;
    if (message.role !== 'assistant' || typeof message.content === 'string') {
      paired.push(message);
      continue;
    }
    const given = resultsAfter(messages, index);
    const results: ToolResultPart[] = [];
    const content = message.content.map((part) => {
      if (part.type !== 'tool-call' || part.providerExecuted) return part;
      let toolCallId = part.toolCallId;
      for (let suffix = 2; used.has(toolCallId); suffix++) toolCallId = `${part.toolCallId.slice(0, 30)}_${suffix}`;
      used.add(toolCallId);
      const found = given.findIndex((result) => result.toolCallId === part.toolCallId);
      const [result] = found < 0 ? [missingResult(part.toolName)] : given.splice(found, 1);
      if (result) results.push({ ...result, toolCallId });
      return { ...part, toolCallId };
    });
    paired.push({ ...message, content });
    if (results.length > 0) paired.push({ role: 'tool', content: results });
  }
  return paired;
}

function resultsAfter(messages: ModelMessage[], index: number): ToolResultPart[] {
  const results: ToolResultPart[] = [];
  for (let next = messages[++index]; next?.role === 'tool'; next = messages[++index]) {
    results.push(...next.content.filter((part) => part.type === 'tool-result'));
  }
  return results;
}

function missingResult(toolName: string): ToolResultPart {
  const value = 'This branch of the conversation has no result for this call. It may or may not have run.';
  return { type: 'tool-result', toolCallId: '', toolName, output: { type: 'error-text', value } };
}
