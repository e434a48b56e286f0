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
function marksOf(part: Part): string[] {
  if (part.type === 'tool-call' || part.type === 'tool-result') return [part.toolCallId];
  const file = fileOf(part);
  if (file) return [file.base64 ?? file.url ?? canonical(file.reference ?? null)];
  const options = 'providerOptions' in part && part.providerOptions ? [canonical(part.providerOptions)] : [];
  return part.type === 'text' ? [...options, part.text] : options;
}

/** Translates the `storedMessages` that a hook has changed. No thinking in them was signed over what they are now. */
export function translateEdited(
  messages: ModelMessage[],
  context: Entry[],
  audience: Audience,
  { omitted, resultBytes }: Pick<Translation, 'omitted' | 'resultBytes'>,
): ModelMessage[] {
  const sources = new Map<ModelMessage['role'], Map<string, Said>>();
  for (const said of transcriptOf(context, audience)) {
    const message = omitParts(said, omitted);
    const source = { ...said, isOwn: said.isOwn && message === said.message };
    const known = sources.get(message.role) ?? new Map();
    for (const mark of partsOf(message).flatMap(marksOf)) known.set(mark, source);
    sources.set(message.role, known);
  }
  const transcript = messages.map((message): Said => {
    // Two messages may well have the same text.
    const telling = partsOf(message).toSorted((a, b) => Number(a.type === 'text') - Number(b.type === 'text'));
    const source = telling.flatMap(marksOf).flatMap((mark) => sources.get(message.role)?.get(mark) ?? [])[0];
    // What the hook has written itself goes as it is.
    return { key: '', isOwn: true, keepsFiles: true, ...source, message, isStale: true };
  });
  // The notes are in the messages already, and a part may have moved since.
  const bare = new Set([...omitted].filter((key) => !key.includes('.')));
  return translate(transcript, { reader: audience.reader, omitted: bare, resultBytes, lastAnswer: 'keep' });
}
