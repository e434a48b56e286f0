import { createHash } from 'node:crypto';
import type { ModelMessage, ToolCallPart, ToolResultPart } from '../../../protocol/ai-types.js';
import type { Dialect } from './dialect.js';
import { partsOf, type Said, withParts } from './parts.js';

/** Reins gives such an id to a call that came with none, or with that of another in its batch. */
const MADE_BY_REINS = /^call_[\da-f]{24}$/;

/**
 * Gives every call an id that the reader takes and exactly one result, directly after it, and drops results that have no
 * call. An id depends only on what comes before it, so it stays the same as the transcript grows.
 *
 * @param doubted The messages whose ids the reader may have refused, although they seem to fit.
 */
export function pairCalls(transcript: Said[], dialect: Dialect, doubted: ReadonlySet<string>): ModelMessage[] {
  const paired: ModelMessage[] = [];
  const used = new Set<string>();
  for (const [index, { message, isOwn, key }] of transcript.entries()) {
    if (message.role === 'tool') continue;
    if (message.role !== 'assistant' || typeof message.content === 'string') {
      paired.push(message);
      continue;
    }
    const given = resultsAfter(transcript, index);
    const results: ToolResultPart[] = [];
    const content = partsOf(message).map((part) => {
      if (part.type !== 'tool-call' || part.providerExecuted) return part;
      const stays = !doubted.has(key) && mayKeepId(part.toolCallId, isOwn, dialect, used);
      const toolCallId = stays ? part.toolCallId : newId(part, dialect, used);
      used.add(toolCallId);
      const found = given.findIndex((result) => result.toolCallId === part.toolCallId);
      const [result] = found < 0 ? [] : given.splice(found, 1);
      results.push({ ...(result ?? MISSING), toolCallId, toolName: part.toolName });
      return { ...part, toolCallId };
    });
    paired.push(withParts(message, content));
    if (results.length > 0) paired.push({ role: 'tool', content: results });
  }
  return paired;
}

function mayKeepId(id: string, isOwn: boolean, { callId, ownCallIds }: Dialect, used: Set<string>): boolean {
  const isReaders = isOwn && !MADE_BY_REINS.test(id);
  if (isReaders && ownCallIds === 'numbered') return true;
  return !used.has(id) && ((isReaders && ownCallIds !== 'checked') || callId.test(id));
}

/** Nine letters and digits suit Mistral, and so everybody but Kimi. */
function newId({ toolCallId, toolName }: ToolCallPart, { ownCallIds }: Dialect, used: Set<string>): string {
  for (let count = used.size; ; count++) {
    const id =
      ownCallIds === 'numbered'
        ? `functions.${toolName}:${count}`
        : createHash('sha256').update(`${count} ${toolCallId}`).digest('hex').slice(0, 9);
    if (!used.has(id)) return id;
  }
}

function resultsAfter(transcript: Said[], index: number): ToolResultPart[] {
  const results: ToolResultPart[] = [];
  for (let next = transcript[++index]?.message; next?.role === 'tool'; next = transcript[++index]?.message) {
    results.push(...next.content.filter((part) => part.type === 'tool-result'));
  }
  return results;
}

const MISSING = {
  type: 'tool-result',
  output: {
    type: 'error-text',
    value: 'This branch of the conversation has no result for this call. It may or may not have run.',
  },
} as const;
