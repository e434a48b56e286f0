import type { ModelMessage } from '../../../protocol/ai-types.js';
import { pairCalls } from './calls.js';
import { disownBrokenExchanges, isSignedThinking, toPlainAnswer, withoutOptions } from './foreign.js';
import { omitParts, partsOf, type Said, translateFiles, withParts } from './parts.js';
import type { Reader } from './reader.js';

export interface Translation {
  reader: Reader;
  /** The keys of the parts that the reader has refused, or may have. */
  omitted: ReadonlySet<string>;
  /** How much of a text file in a tool's result it gets. */
  resultBytes: number;
  /** What to do if the messages end with an answer, which a model would take for the start of its own. */
  lastAnswer: 'keep' | 'keep if own' | 'follow';
}

/** Makes of any transcript the messages that the reader accepts. It is pure, and `arrange` has the last word. */
export function translate(
  transcript: Said[],
  { reader, omitted, resultBytes, lastAnswer }: Translation,
): ModelMessage[] {
  const cut = transcript.map((said) => {
    const message = omitParts(said, omitted);
    const isBare = omitted.has(said.key);
    // An answer that has been changed is no longer what its provider signed.
    const isOwn = said.isOwn && !isBare && message === said.message;
    return { ...said, isOwn, message: isBare ? withoutOptions(message) : message };
  });
  const translated = disownBrokenExchanges(cut).flatMap((said) => {
    const message = translateAnswer({ ...said, message: translateFiles(said, reader, resultBytes) }, reader);
    return message ? { ...said, message } : [];
  });
  const messages = pairCalls(translated, reader.dialect, omitted);
  const staysLast = lastAnswer === 'keep' || (lastAnswer === 'keep if own' && translated.at(-1)?.isOwn);
  if (messages.at(-1)?.role === 'assistant' && !staysLast) messages.push({ role: 'user', content: 'Continue.' });
  return messages;
}

/** Providers refuse an answer that is left with only reasoning or white space. */
function translateAnswer({ message, isOwn, isStale }: Said, { dialect }: Reader): ModelMessage | undefined {
  if (message.role !== 'assistant') return message;
  let answer = isOwn ? message : toPlainAnswer(message, dialect);
  if (isStale && typeof answer.content !== 'string') {
    answer = withParts(
      answer,
      partsOf(answer).filter((part) => !isSignedThinking(part)),
    );
  }
  const saysSomething = partsOf(answer).some((part) =>
    part.type === 'text' ? part.text.trim() : part.type !== 'reasoning',
  );
  return saysSomething ? answer : undefined;
}
