import type { ModelMessage } from '../../../protocol/ai-types.js';
import { clip } from '../../../protocol/text.js';
import type { Dialect } from './dialect.js';
import { type Part, partsOf, type Said, textPart, withParts } from './parts.js';

const LONGEST_REPORT = 4000;

/** An answer without anything that only its own provider understands. What that provider's tools did is told as text. */
export function toPlainAnswer(message: ModelMessage, dialect: Dialect): ModelMessage {
  if (typeof message.content === 'string') return withCacheMarksOnly(message);
  const parts: Part[] = [];
  for (const part of partsOf(message).flatMap(toPlainPart).map(withCacheMarksOnly)) {
    const last = parts.at(-1);
    // Citations cut a text into pieces, some of them blank, and Anthropic refuses a blank one.
    if (part.type !== 'text' || last?.type !== 'text') parts.push(part);
    else parts[parts.length - 1] = { ...part, text: last.text + part.text };
  }
  const said = parts.filter((part) => part.type !== 'text' || part.text.trim());
  const needsReasoning = dialect.needsReasoning && said.some(({ type }) => type === 'tool-call');
  return withParts(withCacheMarksOnly(message), needsReasoning ? [{ type: 'reasoning', text: '…' }, ...said] : said);
}

function toPlainPart(part: Part): Part | [] {
  if (part.type === 'text' || part.type === 'file') return part;
  if (part.type === 'tool-result') return report(`${part.toolName} gave`, part.output);
  if (part.type !== 'tool-call') return [];
  if (part.providerExecuted) return report(`The provider's tool ${part.toolName} was called with`, part.input);
  const isObject = typeof part.input === 'object' && part.input !== null && !Array.isArray(part.input);
  return { ...part, toolName: toToolName(part.toolName), input: isObject ? part.input : { input: part.input } };
}

function report(what: string, value: unknown): Part {
  const json = JSON.stringify(value, (key, field: unknown) => (/encrypted/i.test(key) ? undefined : field));
  return textPart(`\n[${what}: ${clip(json ?? 'nothing', LONGEST_REPORT)}]\n`);
}

export const toToolName = (name: string) => name.replace(/[^\w-]/g, '_').slice(0, 64) || 'unnamed';

/** A mark that asks for caching is the caller's own, and means the same to every model of its provider. */
function withCacheMarksOnly<Holder extends object>(holder: Holder): Holder {
  const { providerOptions, ...rest } = holder as Pick<ModelMessage, 'providerOptions'>;
  const marks = Object.entries(providerOptions ?? {}).flatMap(([provider, options]) => {
    const kept = Object.entries(options ?? {}).filter(([name]) => /cache/i.test(name));
    return kept.length > 0 ? [[provider, Object.fromEntries(kept)]] : [];
  });
  return (marks.length > 0 ? { ...rest, providerOptions: Object.fromEntries(marks) } : rest) as Holder;
}

export function withoutOptions(message: ModelMessage): ModelMessage {
  const bare = { ...message, providerOptions: undefined };
  if (typeof message.content === 'string') return bare;
  return withParts(
    bare,
    partsOf(message).map((part) => ({ ...part, providerOptions: undefined })),
  );
}

export function isSignedThinking(part: Part): boolean {
  if (part.type !== 'reasoning') return false;
  return Object.values(part.providerOptions ?? {}).some((it) => 'signature' in it || 'redactedData' in it);
}

/**
 * A tool that the provider runs may get its result in a later answer. Where one has lost the other, or a user or another
 * model has spoken in between, the provider would refuse them, so those answers no longer count as its own.
 */
export function disownBrokenExchanges(transcript: Said[]): Said[] {
  const spans: Said[][] = [[]];
  for (const said of transcript) {
    if (said.message.role === 'user') spans.push([]);
    spans.at(-1)?.push(said);
  }
  return spans.flatMap((span) => {
    const answers = span.filter(({ message }) => message.role === 'assistant');
    const parts = answers.flatMap(({ message, isOwn }) => (isOwn ? partsOf(message) : []));
    const calls = parts.flatMap((part) => (part.type === 'tool-call' && part.providerExecuted ? part.toolCallId : []));
    const results = parts.flatMap((part) => (part.type === 'tool-result' ? part.toolCallId : []));
    const mayYetCome = span === spans.at(-1) && answers.at(-1)?.isOwn;
    const isWhole =
      results.every((id) => calls.includes(id)) && (mayYetCome || calls.every((id) => results.includes(id)));
    return isWhole ? span : span.map((said) => ({ ...said, isOwn: false }));
  });
}
