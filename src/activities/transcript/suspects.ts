import type { Entry } from '../../protocol/entries.js';
import type { Warning } from '../../protocol/run.js';
import { problemWithFile, textOfFile } from '../../providers/model/translate/files.js';
import { type Omissible, omissiblesOf, reasonToOmit } from '../../providers/model/translate/parts.js';
import { type Audience, isMadeBy, originOf, refusedIn, transcriptOf } from './request-messages.js';

/** A part of a context that a provider may refuse. */
export interface Suspect extends Omissible {
  entry: Entry;
  /** The reader has not yet answered a request that had it. */
  isNew: boolean;
  /** It is part of the task that the run was given, so an answer without it would be no answer. */
  isInput: boolean;
  /** Why the reader is known to refuse it. */
  problem?: string;
  /** Translation has put a note in its place already. */
  isOmitted: boolean;
}

/** The depths of the first and the last entry of a run's input. */
export type InputRange = [first: number, last: number];

export function suspectsIn(context: Entry[], audience: Audience, input?: InputRange, onlyNew = false): Suspect[] {
  const { reader } = audience;
  const refused = new Set(refusedIn(context, reader));
  const proven = context.findLast((entry) => isMadeBy(originOf(entry), audience))?.depth ?? 0;
  const answered = context.findLast(originOf)?.depth ?? 0;
  return transcriptOf(context, audience).flatMap((said) => {
    const { entry } = said;
    const isNew = entry.depth > proven;
    if (onlyNew && !isNew) return [];
    const isOfInput = input !== undefined && entry.depth >= input[0] && entry.depth <= input[1];
    return omissiblesOf(said).flatMap((part) => {
      if (refused.has(part.key)) return [];
      const { file, kind } = part;
      const reason = file && reasonToOmit(file, said, reader);
      const isJudged = file && isNew && textOfFile(file) === undefined;
      const problem = reason ?? (isJudged ? problemWithFile(file, reader) : undefined);
      // Once the input has been answered, the run can go on without its files.
      const isInput =
        isOfInput && (kind === 'text' ? said.message.role === 'user' : kind === 'file' && entry.depth > answered);
      return { ...part, entry, isNew, isInput, problem, isOmitted: reason !== undefined };
    });
  });
}

const MOST_NAMED = 5;

export function nameParts(parts: Suspect[]): string {
  const names = [
    ...new Set(parts.map(({ name, kind, entry }) => (kind === 'private' ? name : `${name} of ${entry.id}`))),
  ];
  const more = names.length > MOST_NAMED ? ` and ${names.length - MOST_NAMED} more` : '';
  return names.slice(0, MOST_NAMED).join(', ') + more;
}

/** What a request leaves out for the first time: by the reader's known rules, and on trial. */
export function omissionWarnings(
  context: Entry[],
  audience: Audience,
  trial?: { omit: string[]; message: string },
): Warning[] {
  const suspects = suspectsIn(context, audience, undefined, !trial);
  const omit = new Set(trial?.omit);
  const known = suspects.filter(({ isOmitted, isNew }) => isOmitted && isNew);
  const warn = (parts: Suspect[], why: string): Warning[] => {
    const message = `Requests to ${audience.reader.name} have a note in place of ${nameParts(parts)}. ${why}`;
    return parts.length > 0 ? [{ code: 'part_omitted', message }] : [];
  };
  return [
    ...[...new Set(known.map(({ problem }) => problem))].flatMap((problem) =>
      warn(
        known.filter((part) => part.problem === problem),
        `It ${problem}.`,
      ),
    ),
    ...warn(
      suspects.filter(({ key }) => omit.has(key)),
      `The request was refused until then: ${trial?.message}`,
    ),
  ];
}
