import type { ModelMessage } from '../../protocol/ai-types.js';
import type { Entry } from '../../protocol/entries.js';
import { assistantParts, latestCompaction, messageOf } from './request-messages.js';

const RESERVE_TOKENS = 16_000;
const KEEP_TOKENS = 20_000;
/** Providers count an image or a document by its dimensions or pages, which have little to do with its bytes. */
const TOKENS_PER_FILE = 1500;

/** Four bytes a token: about right for English, code and JSON, and not far off for other scripts. */
const tokensIn = (text: string) => Math.ceil(Buffer.byteLength(text) / 4);

const isFile = ({ type }: { type: string }) => /file|image/.test(type);

/** What a message says, as text. Files are only mentioned, and reasoning is left out. */
export function renderMessage({ role, content }: ModelMessage): string {
  if (typeof content === 'string') return `[${role}] ${content}`;
  const lines = content.map((part) => {
    if (part.type === 'text') return part.text;
    if (part.type === 'tool-call') return `(calls ${part.toolName} with ${JSON.stringify(part.input)})`;
    if (part.type !== 'tool-result') return isFile(part) ? '(a file)' : '';
    const { output } = part;
    if (output.type === 'execution-denied') return `(${part.toolName}) ${output.reason}`;
    if (output.type !== 'content') {
      return `(${part.toolName}) ${typeof output.value === 'string' ? output.value : JSON.stringify(output.value)}`;
    }
    return `(${part.toolName}) ${output.value.map((item) => (item.type === 'text' ? item.text : '(a file)')).join('\n')}`;
  });
  return `[${role}] ${lines.filter(Boolean).join('\n')}`;
}

function tokensOf(entry: Entry): number {
  const message = messageOf(entry);
  if (!message) return 0;
  let tokens = tokensIn(renderMessage(message));
  for (const part of typeof message.content === 'string' ? [] : message.content) {
    if (part.type === 'reasoning') tokens += tokensIn(part.text);
    const items = part.type === 'tool-result' && part.output.type === 'content' ? part.output.value : [part];
    tokens += items.filter(isFile).length * TOKENS_PER_FILE;
  }
  return tokens;
}

/** The provider's last count since the last compaction, and an estimate for what came after it. */
export function contextTokens(context: Entry[]): number {
  let tokens = 0;
  let isCounted = true;
  for (const entry of context.toReversed()) {
    if (entry.kind === 'compaction') isCounted = false;
    if (isCounted && entry.kind === 'message' && entry.origin?.tokens) return tokens + entry.origin.tokens;
    tokens += tokensOf(entry);
  }
  return tokens + tokensIn(latestCompaction(context)?.summary ?? '');
}

export const compactionThreshold = (window: number) => window - Math.min(RESERVE_TOKENS, window / 4);

export const defaultKeepTokens = (window = Number.POSITIVE_INFINITY) => Math.min(KEEP_TOKENS, window / 4);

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
    for (const part of entry.kind === 'message' ? assistantParts(entry.message).toReversed() : []) {
      if (part.type === 'tool-result') parted.add(part.toolCallId);
      if (part.type === 'tool-call') parted.delete(part.toolCallId);
    }
    if (parted.size === 0 && (entry.kind !== 'message' || entry.message.role !== 'tool')) cut = index;
  }
  return { head: context.slice(0, cut), floor: context[cut]?.depth ?? (context.at(-1)?.depth ?? 0) + 1 };
}

/** For a compaction that has to shrink the context however small it looks: at most half of it stays. */
export function keepAtMostHalf(context: Entry[], keepTokens: number): number {
  return Math.min(keepTokens, context.reduce((sum, entry) => sum + tokensOf(entry), 0) / 2);
}
