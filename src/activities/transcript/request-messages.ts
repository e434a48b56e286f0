import type { ModelMessage } from '../../protocol/ai-types.js';
import type { Entry, Origin } from '../../protocol/entries.js';
import { omitParts, type Said } from '../../providers/model/translate/parts.js';
import type { Reader } from '../../providers/model/translate/reader.js';
import { type Translation, translate } from '../../providers/model/translate/translate.js';
import { refusedIn } from './omissions.js';

export const latestCompaction = (context: Entry[]) => context.findLast((entry) => entry.kind === 'compaction');

export const originOf = (entry: Entry | undefined) => (entry?.kind === 'message' ? entry.origin : undefined);

const note = (tag: string, text: string): ModelMessage => ({ role: 'user', content: `<${tag}>\n${text}\n</${tag}>` });

export function messageOf(entry: Entry): ModelMessage | undefined {
  if (entry.kind === 'branch_summary') return note('summary-of-an-abandoned-branch', entry.summary);
  return entry.kind === 'message' ? entry.message : undefined;
}

/** Who a request is for, and when. */
export interface Audience {
  reader: Reader;
  runId: string;
  /** The hash of this request's instructions and tools. Claude refuses thinking that it signed under others. */
  prompt?: string;
}

/** The first release recorded no maker, but the name of the model is in its hash of the prompt. */
export const isMadeBy = (origin: Origin | undefined, { reader, prompt }: Omit<Audience, 'runId'>) =>
  origin !== undefined && (origin.maker === undefined ? origin.prompt === prompt : origin.maker === reader.id);

/** What a context says, in order: the summary, and then the messages. */
export function transcriptOf(context: Entry[], audience: Audience): (Said & { entry: Entry })[] {
  const transcript = [];
  let nextAnswer: Entry | undefined;
  for (const entry of context.toReversed()) {
    const [message, origin] = [messageOf(entry), originOf(entry)];
    if (origin) nextAnswer = entry;
    if (!message) continue;
    const wasTaken = nextAnswer?.runId === entry.runId && originOf(nextAnswer)?.maker === audience.reader.id;
    const keepsFiles = nextAnswer ? wasTaken : entry.runId === audience.runId;
    const isStale = origin?.prompt !== audience.prompt;
    transcript.push({ entry, message, key: `${entry.depth}`, isOwn: isMadeBy(origin, audience), isStale, keepsFiles });
  }
  const compaction = latestCompaction(context);
  if (compaction) {
    const message = note('summary-of-the-conversation-so-far', compaction.summary);
    transcript.push({ entry: compaction, message, key: `${compaction.depth}`, isOwn: false });
  }
  return transcript.reverse();
}

/** Turns a context into messages that the reader accepts, whatever aborts, forks and other models it has seen. */
export function requestMessages(
  context: Entry[],
  audience: Audience,
  options: Pick<Translation, 'omitted' | 'resultBytes'>,
): ModelMessage[] {
  // Only a model that paused wants its own message last.
  const lastAnswer = originOf(context.at(-1))?.paused ? 'keep if own' : 'follow';
  return translate(transcriptOf(context, audience), { ...options, reader: audience.reader, lastAnswer });
}

/** The messages of these entries, for a summary. What a provider is known to refuse would fail that request too. */
export function messagesToSummarise(entries: Entry[], context: Entry[]): ModelMessage[] {
  const refused = new Set(refusedIn(context));
  return entries.flatMap((entry) => {
    const message = messageOf(entry);
    return message ? omitParts({ message, key: `${entry.depth}`, isOwn: false }, refused) : [];
  });
}
