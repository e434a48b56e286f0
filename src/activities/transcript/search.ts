import type { RefusalSearch } from '../../domain/sent-request.js';
import type { Entry } from '../../protocol/entries.js';
import { redact } from '../../providers/redact.js';
import { nameParts, type Suspect } from './suspects.js';

// A provider seldom says which part of a request it refuses. So the turn's request is made again without one guess
// after another, the smallest and likeliest first. A refused request costs nothing, and the first answer is the turn's.

const MOST_TRIES = 60;
const FILE_GUESSES = 6;
const TEXT_GUESSES = 12;

const HINTS: [kind: Suspect['kind'], words: RegExp][] = [
  ['text', /policy|filter|moderat|flagged|inappropriate|sensitive|\brisk|safety|inspection/i],
  ['private', /signature|encrypted|reasoning|thinking|container|\bitem\b|call.?id|tool_use|cache_control/i],
  ['file', /image|\bfile|pdf|media|mime|audio|video|document|download|base64|vision|multimodal/i],
];

export type SearchStep = { search: RefusalSearch } | { search?: undefined; blame?: string };

/** Says what to leave out of the next request, or gives up and says what in the run's input is to blame. */
export function searchOn(
  all: Suspect[],
  before: RefusalSearch | undefined,
  refusal: { message: string; isOverflow: boolean },
): SearchStep {
  const suspects = all.filter(({ key, isOmitted }) => !isOmitted && !before?.named.includes(key));
  const named = suspects.filter((part) => part.problem || isNamedIn(refusal.message, part));
  const blame = (parts: Suspect[], lead: string) => ({
    blame: parts.length > 0 ? `${lead} ${nameParts(parts)}.` : undefined,
  });
  const refusedInput = named.filter(({ isInput }) => isInput);
  if (refusedInput.length > 0) return blame(refusedInput, 'The model does not take the input:');

  const tries = (before?.tries ?? 0) + 1;
  const known = [...(before?.named ?? []), ...named.map(({ key }) => key)];
  // The guesses go by one message, so that they stay the same from try to try.
  const message = before?.guess === undefined ? refusal.message : before.message;
  if (named.length > 0 && tries < MOST_TRIES / 3) return { search: { message, tries, named: known, omit: known } };

  const hint = refusal.isOverflow ? 'file' : HINTS.find(([, words]) => words.test(message))?.[0];
  const others = suspects.filter(({ isInput }) => !isInput);
  const isLikely = ({ kind }: Suspect) => kind === 'file' || kind === hint;
  const input = suspects.filter((part) => part.isInput && part.isNew && isLikely(part));
  // All the rest has been accepted. If it is at fault after all, the next message finds that out, as this input is then no longer all that is new.
  const isInputAlone = (hint === 'text' || hint === 'file') && input.length > 0 && !others.some(({ isNew }) => isNew);
  const onlyFiles = refusal.isOverflow || (hint === 'file' && input.length > 0);
  const guess = (before?.guess ?? -1) + 1;
  const omit = guessesAmong(onlyFiles ? others.filter(({ file }) => file) : others, hint)[guess];
  if (omit && !isInputAlone && tries < MOST_TRIES) {
    return { search: { message, tries, guess, named: before?.named ?? [], omit: [...known, ...omit] } };
  }
  return blame(input, input.length > 1 ? 'The cause may be in the input:' : 'The likely cause is in the input:');
}

function isNamedIn(message: string, { file }: Suspect): boolean {
  const ids = Object.values(file?.reference ?? {}).filter((id) => typeof id === 'string');
  const names = [file?.url && redact(file.url), ...ids];
  // One name may be the start of another.
  const isWhole = (name: string) =>
    message
      .split(name)
      .slice(1)
      .some((rest) => !/^[\w%-]/.test(rest));
  return names.some((name) => name && name.length > 5 && isWhole(name));
}

function guessesAmong(suspects: Suspect[], hint: Suspect['kind'] | undefined): string[][] {
  const keys = (test: (part: Suspect) => boolean) => suspects.filter(test).map(({ key }) => key);
  const newThenOld = (kind: Suspect['kind'], count: number) => [
    ...split(keys((part) => part.kind === kind && part.isNew).reverse(), count),
    ...split(
      keys((part) => part.kind === kind && !part.isNew),
      count,
    ),
  ];
  const byKind = {
    private: [keys(({ kind }) => kind === 'private')],
    file: [...newThenOld('file', FILE_GUESSES), keys(({ kind }) => kind === 'file')],
    text: newThenOld('text', TEXT_GUESSES),
  };
  const guesses = [
    ...(hint ? byKind[hint] : []),
    ...Object.values(byKind).flat(),
    keys(({ kind, isNew }) => kind !== 'text' || isNew),
    keys(() => true),
  ].filter((guess) => guess.length > 0);
  const distinct = [...new Map(guesses.map((guess) => [guess.toSorted().join(), guess])).values()];
  // A refusal that says nothing of its cause may have been a slip, and that should cost the thread nothing.
  return hint || distinct.length === 0 ? distinct : [[], ...distinct];
}

/** Each key alone, or as many blocks as `count` if there are more, and then all together. */
function split(keys: string[], count: number): string[][] {
  const size = Math.ceil(keys.length / count);
  return [...Array.from({ length: count }, (_, index) => keys.slice(index * size, (index + 1) * size)), keys];
}

/** What an earlier answer was filtered for may be what has this one filtered too. */
export function searchAfterFilter(suspects: Suspect[], context: Entry[], message: string): RefusalSearch | undefined {
  const filtered = context.findLast((entry) => entry.kind === 'partial' && entry.filtered)?.depth ?? 0;
  const answered = context.findLast((entry) => entry.kind === 'message' && entry.origin)?.depth ?? 0;
  const provoked = suspects.filter(
    ({ entry, kind }) => kind !== 'private' && entry.depth > answered && entry.depth < filtered,
  );
  const omit = provoked.map(({ key }) => key);
  return omit.length > 0 ? { message, tries: 1, named: omit, omit } : undefined;
}
