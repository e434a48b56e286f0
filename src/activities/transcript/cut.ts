import type { ModelMessage } from '../../protocol/ai-types.js';
import type { Entry } from '../../protocol/entries.js';
import { fileOf, textOfFile } from '../../providers/model/translate/files.js';
import { partsOf } from '../../providers/model/translate/parts.js';
import { latestCompaction, messageOf, originOf } from './request-messages.js';

/** Providers count an image or a document by its dimensions or pages, which have little to do with its bytes. */
const TOKENS_PER_FILE = 1500;

/** Four bytes a token: about right for English, code and JSON, and not far off for other scripts. */
export const tokensIn = (text: string) => Math.ceil(Buffer.byteLength(text) / 4);

const isFile = ({ type }: { type: string }) => /file|image/.test(type);

function textIn(part: { type: string }): string | undefined {
  const file = fileOf(part);
  return file && textOfFile(file);
}

/** What a message says, as text. Other files than those of text are only mentioned, and reasoning is left out. */
export function renderMessage({ role, content }: ModelMessage): string {
  if (typeof content === 'string') return `[${role}] ${content}`;
  const lines = content.map((part) => {
    if (part.type === 'text') return part.text;
    if (part.type === 'tool-call') return `(calls ${part.toolName} with ${JSON.stringify(part.input)})`;
    if (part.type !== 'tool-result') return isFile(part) ? (textIn(part) ?? '(a file)') : '';
    const { output } = part;
    if (output.type === 'execution-denied') return `(${part.toolName}) ${output.reason}`;
    if (output.type !== 'content') {
      return `(${part.toolName}) ${typeof output.value === 'string' ? output.value : JSON.stringify(output.value)}`;
    }
    return `(${part.toolName}) ${output.value.map((item) => (item.type === 'text' ? item.text : '(a file)')).join('\n')}`;
  });
  return `[${role}] ${lines.filter(Boolean).join('\n')}`;
}

const partsIn = (entry: Entry) => (entry.kind === 'message' ? partsOf(entry.message) : []);

/** What an entry's files take, apart from the text that a user attached. */
export function fileTokensOf(entry: Entry): number {
  const files = partsIn(entry).flatMap<{ type: string }>((part) => {
    if (part.type === 'tool-result') return part.output.type === 'content' ? part.output.value : [];
    return textIn(part) === undefined ? part : [];
  });
  return files.filter(isFile).length * TOKENS_PER_FILE;
}

/** Entries never change, and a run's cached ones are measured at each of its turns. */
const measured = new WeakMap<Entry, number>();

function tokensOf(entry: Entry): number {
  const message = messageOf(entry);
  if (message && !measured.has(entry)) {
    const reasoning = partsIn(entry).map((part) => (part.type === 'reasoning' ? part.text : ''));
    measured.set(entry, tokensIn(renderMessage(message) + reasoning.join('')) + fileTokensOf(entry));
  }
  return measured.get(entry) ?? 0;
}

export const tokensOfAll = (entries: Entry[]) => entries.reduce((sum, entry) => sum + tokensOf(entry), 0);

/**
 * The size of the next request: the provider's last count since the last compaction, and an estimate for what came after it.
 *
 * @param estimate Of the instructions and tools. The `overhead` that comes back is what no compaction removes.
 */
export function contextSize(context: Entry[], estimate: number): { total: number; overhead: number } {
  const compaction = latestCompaction(context);
  const summary = tokensIn(compaction?.summary ?? '');
  const isCounted = (entry: Entry) => entry.depth > (compaction?.depth ?? 0) && originOf(entry)?.tokens;
  /** The count at an answer, had its request had today's instructions and tools. */
  const countAt = (index: number) => {
    const { tokens = 0, overhead = estimate } = originOf(context[index]) ?? {};
    return tokens - overhead + estimate;
  };
  const [first, last] = [context.findIndex(isCounted), context.findLastIndex(isCounted)];
  if (last < 0) return { total: estimate + summary + tokensOfAll(context), overhead: estimate };
  // What a compaction left beyond its summary and its tail, the next one will leave too.
  const left = compaction ? countAt(first) - summary - tokensOfAll(context.slice(0, first + 1)) : 0;
  return { total: countAt(last) + tokensOfAll(context.slice(last + 1)), overhead: Math.max(estimate, left) };
}

/**
 * Splits a context into what a summary replaces and the longest tail that fits `keepTokens`. The tail never starts
 * between a call and its result, and is empty if the last turn alone is too large. `floor` is the depth at which the
 * tail starts.
 */
export function cutContext(context: Entry[], keepTokens: number): { head: Entry[]; floor: number } {
  let cut = context.length;
  let tokens = 0;
  // The provider's own tools, whose results the tail has and whose calls it has not.
  const parted = new Set<string>();
  for (const [index, entry] of [...context.entries()].reverse()) {
    tokens += tokensOf(entry);
    if (tokens > keepTokens) break;
    for (const part of entry.kind === 'message' && entry.message.role === 'assistant'
      ? partsIn(entry).toReversed()
      : []) {
      if (part.type === 'tool-result') parted.add(part.toolCallId);
      if (part.type === 'tool-call') parted.delete(part.toolCallId);
    }
    if (parted.size === 0 && (entry.kind !== 'message' || entry.message.role !== 'tool')) cut = index;
  }
  return { head: context.slice(0, cut), floor: context[cut]?.depth ?? (context.at(-1)?.depth ?? 0) + 1 };
}

/** For a compaction that has to shrink the context however small it looks: at most half of it stays. */
export function keepAtMostHalf(context: Entry[], keepTokens: number): number {
  return Math.min(keepTokens, tokensOfAll(context) / 2);
}
