import { isFromUser } from '../../protocol/entries.js';
import { originOf } from './request-messages.js';
import type { Suspect } from './suspects.js';

// A guess is the keys of the parts that a request is to do without. Each list has the smallest and likeliest first.

const FILE_BLOCKS = 6;
const TEXT_BLOCKS = 12;

const keysOf = (parts: Suspect[]) => parts.map(({ key }) => key);

function distinct(guesses: Suspect[][]): string[][] {
  const keys = guesses.filter((guess) => guess.length > 0).map(keysOf);
  return [...new Map(keys.map((guess) => [guess.toSorted().join(), guess])).values()];
}

/** Each part alone, or `count` blocks if there are more. */
function blocksOf(parts: Suspect[], count: number): Suspect[][] {
  const size = Math.ceil(parts.length / count);
  return Array.from({ length: count }, (_, index) => parts.slice(index * size, (index + 1) * size));
}

/** Ever wider runs of neighbours, since what a question or a call says is often said again in its answer. */
function stretchesOf(parts: Suspect[], count: number): Suspect[][] {
  const blocks = blocksOf(parts, count);
  const stretches = [...blocks];
  for (let width = 2; width < count; width *= 2) {
    for (let start = 0; start + width / 2 < count; start += width / 2) {
      stretches.push(blocks.slice(start, start + width).flat());
    }
  }
  return [...stretches, parts];
}

/** For a request that was refused for what it has. The last guess is everything. */
export function guessesAmong(suspects: Suspect[], hint: Suspect['kind'] | undefined): string[][] {
  const ofKind = (kind: Suspect['kind'], count: number) => {
    const all = suspects.filter((part) => part.kind === kind);
    const recent = all.filter(({ isNew }) => isNew).reverse();
    return [...blocksOf(recent, count), recent, ...stretchesOf(all, count)];
  };
  const byKind = {
    private: [suspects.filter(({ kind }) => kind === 'private')],
    file: ofKind('file', FILE_BLOCKS),
    text: ofKind('text', TEXT_BLOCKS),
  };
  const likely = hint ? byKind[hint] : [];
  const rest = [suspects.filter(({ kind, isNew }) => kind !== 'text' || isNew), suspects];
  // Each kind ends with all of its parts, so text, which says the most, comes last.
  return distinct([...likely, ...Object.values(byKind).flat(), ...rest]);
}

/** For a request with too many files, or too large ones: more and more of the oldest, or of the largest. */
export function surplusFiles(suspects: Suspect[], first: 'oldest' | 'largest', runId: string): string[][] {
  const files = suspects.filter(({ file }) => file);
  if (first === 'largest') files.sort((a, b) => (b.file?.base64?.length ?? 0) - (a.file?.base64?.length ?? 0));
  // What the run is about goes last.
  const isGiven = ({ entry }: Suspect) => Number(entry.runId === runId && isFromUser(entry));
  files.sort((a, b) => isGiven(a) - isGiven(b));
  const guesses = [];
  for (let count = 1; count < files.length; count *= 2) guesses.push(files.slice(0, count));
  return distinct([...guesses, files]);
}

/**
 * For a failure that does not point at the messages. They are suspected only if an earlier run has gone unanswered too:
 * first what it left, then also the answer before that, which has never been accepted either, and then more.
 */
export function leftovers(suspects: Suspect[], runId: string): string[][] {
  const earlier = suspects.filter(({ entry }) => entry.runId !== runId);
  const unanswered = earlier.filter(({ isAnswered, entry }) => !isAnswered && entry.kind === 'message');
  const files = earlier.filter(({ file, isNew }) => file && isNew);
  if (unanswered.length === 0) return distinct([files]);
  const lastAnswer = earlier.findLast(({ entry }) => originOf(entry))?.entry;
  const notText = earlier.filter(({ kind }) => kind !== 'text');
  return distinct([files, unanswered, earlier.filter(({ entry }) => entry === lastAnswer), notText, earlier]);
}

/**
 * For a filtered answer that follows others. Each of these requests is paid for, so they are few: what the filtered
 * answers were to answer, then their whole runs, then all that came before this run.
 */
export function provocations(suspects: Suspect[], filteredRuns: string[], runId: string): string[][] {
  const earlier = suspects.filter(({ entry, kind }) => kind !== 'private' && entry.runId !== runId);
  const theirs = earlier.filter(({ entry }) => filteredRuns.includes(entry.runId ?? ''));
  return distinct([theirs.filter(({ isAnswered }) => !isAnswered), theirs, earlier]);
}
