import type { RefusalSearch } from '../../domain/sent-request.js';
import type { ModelMessage } from '../../protocol/ai-types.js';
import type { Entry } from '../../protocol/entries.js';
import { isFromUser } from '../../protocol/entries.js';
import type { Warning } from '../../protocol/run.js';
import { problemWithFile, textOfFile } from '../../providers/model/translate/files.js';
import { type Omissible, omissiblesOf, reasonToOmit } from '../../providers/model/translate/parts.js';
import { type Audience, isMadeBy, originOf, transcriptOf } from './request-messages.js';

/** A part of a context that a provider may refuse. */
export interface Suspect extends Omissible {
  entry: Entry;
  /** The reader has not yet answered a request that had it. */
  isNew: boolean;
  /** Some model has. */
  isAnswered: boolean;
  /** It is part of what the run was told, so an answer without it would be no answer. */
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
  const proven = context.findLast((entry) => isMadeBy(originOf(entry), audience))?.depth ?? 0;
  const answered = context.findLast(originOf)?.depth ?? 0;
  return transcriptOf(context, audience).flatMap((said) => {
    const { entry } = said;
    const isNew = entry.depth > proven;
    if (onlyNew && !isNew) return [];
    // The first release did not record where the input is.
    const [first, last] = input ?? [0, Infinity];
    const isTold = entry.runId === audience.runId && entry.depth >= first && entry.kind === 'message';
    const [isUsers, isAnswered] = [isTold && isFromUser(entry), entry.depth <= answered];
    const isOfInput = isUsers || (input !== undefined && isTold && entry.depth <= last);
    return omissiblesOf(said).map((part) => {
      const { file, kind } = part;
      const reason = file && reasonToOmit(file, said, reader);
      const isJudged = file && isNew && textOfFile(file) === undefined;
      const problem = reason ?? (isJudged ? problemWithFile(file, reader) : undefined);
      // Once a file has been answered, the run can go on without it.
      const isInput = kind === 'text' ? isUsers : kind === 'file' && isOfInput && !isAnswered;
      return { ...part, entry, isNew, isAnswered, isInput, problem, isOmitted: reason !== undefined };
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

/**
 * What a request leaves out for the first time: by the reader's known rules, and on trial.
 *
 * @param edited The messages that a hook has returned, which may no longer have a file.
 */
export function omissionWarnings(
  context: Entry[],
  audience: Audience,
  trial: RefusalSearch | undefined,
  edited?: ModelMessage[],
): Warning[] {
  const suspects = suspectsIn(context, audience, undefined, !trial);
  const omit = new Set(trial && [...trial.certain, ...trial.named, ...trial.guessed, ...trial.provoking]);
  const kept = edited?.flatMap((message) => omissiblesOf({ message, key: '', isOwn: false }).map(({ name }) => name));
  const known = suspects.filter(({ isOmitted, isNew, name }) => isOmitted && isNew && (kept?.includes(name) ?? true));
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
      suspects.filter(({ key, isOmitted }) => omit.has(key) && !isOmitted),
      `The request was refused until then: ${trial?.message}`,
    ),
  ];
}
