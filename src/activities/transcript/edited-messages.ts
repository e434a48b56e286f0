import type { ModelMessage } from '../../protocol/ai-types.js';
import type { Entry } from '../../protocol/entries.js';
import { canonical } from '../../protocol/json.js';
import { NEUTRAL } from '../../providers/model/translate/dialect.js';
import { fileOf } from '../../providers/model/translate/files.js';
import { omitParts, type Part, partsOf, type Said } from '../../providers/model/translate/parts.js';
import { type Translation, translate } from '../../providers/model/translate/translate.js';
import { type Audience, originOf, transcriptOf } from './request-messages.js';

// The agent's own code sees the conversation as it is stored. What it makes of that is translated afterwards, for
// whichever model it has chosen.

/** It takes every file, and keeps every id that a provider gave. */
const ANYBODY = { id: '', name: '', dialect: { ...NEUTRAL, ownCallIds: 'numbered' } } as const;

/** A copy of the conversation in which each call has its result, and each part that is `omitted` a note. */
export function storedMessages(context: Entry[], omitted: ReadonlySet<string> = new Set()): ModelMessage[] {
  const transcript = transcriptOf(structuredClone(context), { reader: ANYBODY, runId: '' });
  const asStored = transcript.map((said) => ({
    ...said,
    message: omitParts(said, omitted),
    isOwn: true,
    isStale: false,
  }));
  const lastAnswer = originOf(context.at(-1))?.paused ? 'keep' : 'follow';
  return translate(asStored, { reader: ANYBODY, omitted: new Set(), resultBytes: Infinity, lastAnswer });
}

/** What a part can be recognised by, once a hook has copied it or added to it. */
function markOf(part: Part): string | undefined {
  if (part.type === 'tool-call') return part.toolCallId;
  if (part.type === 'reasoning' || part.type === 'custom') return canonical(part.providerOptions ?? null);
  const file = fileOf(part);
  if (file) return file.base64 ?? file.url ?? canonical(file.reference ?? null);
  return part.type === 'text' ? part.text : undefined;
}

/** Translates the `storedMessages` that a hook has changed. No thinking in them was signed over what they are now. */
export function translateEdited(
  messages: ModelMessage[],
  context: Entry[],
  audience: Audience,
  { omitted, resultBytes }: Pick<Translation, 'omitted' | 'resultBytes'>,
): ModelMessage[] {
  const sources = { user: new Map<unknown, Said>(), assistant: new Map<unknown, Said>() };
  for (const said of transcriptOf(context, audience)) {
    const message = omitParts(said, omitted);
    if (message.role !== 'user' && message.role !== 'assistant') continue;
    const source = { ...said, isOwn: said.isOwn && message === said.message };
    for (const part of partsOf(message)) sources[message.role].set(markOf(part), source);
  }
  const transcript = messages.map((message): Said => {
    const known = message.role === 'user' || message.role === 'assistant' ? sources[message.role] : undefined;
    const parts = partsOf(message).filter((part) => markOf(part) !== undefined);
    // Two messages may well have the same text.
    const telling = parts.toSorted((a, b) => Number(a.type === 'text') - Number(b.type === 'text'));
    const source = telling.map((part) => known?.get(markOf(part))).find(Boolean);
    // What the hook has written itself goes as it is.
    return { key: '', isOwn: true, keepsFiles: true, ...source, message, isStale: true };
  });
  // The notes are in the messages already, and a part may have moved since.
  const bare = new Set([...omitted].filter((key) => !key.includes('.')));
  return translate(transcript, { reader: audience.reader, omitted: bare, resultBytes, lastAnswer: 'keep' });
}
