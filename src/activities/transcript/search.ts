import type { RefusalSearch } from '../../domain/sent-request.js';
import type { Entry, Omissions } from '../../protocol/entries.js';
import { redact } from '../../providers/redact.js';
import { guessesAmong, leftovers, provocations, surplusFiles } from './guesses.js';
import { nextRetest, putOff, trialOf } from './omissions.js';
import { originOf } from './request-messages.js';
import { nameParts, type Suspect } from './suspects.js';

// A provider seldom says which part of a request it refuses. So the turn's request is made again without one guess
// after another. A refused request costs nothing, and the first answer is the turn's.

const MOST_NAMED = 20;

const HINTS: [kind: Suspect['kind'], words: RegExp][] = [
  ['text', /policy|filter|moderat|flagged|inappropriate|sensitive|\brisk|safety|inspection/i],
  ['private', /signature|encrypted|reasoning|thinking|container|\bitem\b|call.?id|tool_use|cache_control/i],
  ['file', /image|\bfile|pdf|media|mime|audio|video|document|download|base64|vision|multimodal/i],
];
const TOO_MANY =
  /(?:too many|(?:at most|up to|maximum of|more than) \d+|number of) (?:image|file|document|video|audio)|too much media/i;

/** Where the open turn stands. */
export interface Scene {
  runId: string;
  /** What earlier turns have left out. */
  stored: Omissions;
  /** Every other part. */
  suspects: Suspect[];
  before?: RefusalSearch;
}

export interface Refusal {
  message: string;
  /** What the provider may mean: the size of the request, something in its messages, or probably neither. */
  about: 'size' | 'content' | 'other';
}

export interface SearchStep {
  search?: RefusalSearch;
  /** The request is the same again, in case the refusal was a slip. */
  isRepeat?: boolean;
  /** Without a search: what in the run's input is at fault. */
  blame?: string;
}

const begun = (message: string): RefusalSearch => ({ message, certain: [], named: [], guessed: [], provoking: [] });

/** If the refused request had doubted parts back, the next has others back, or none. */
export function retest({ stored, before }: Scene, message: string, isInconclusive = false): RefusalSearch | undefined {
  const trial = trialOf(stored, before);
  return trial.returned && { ...begun(message), retest: isInconclusive ? putOff(trial) : nextRetest(trial) };
}

/** Says what to leave out of the next request, or gives up. */
export function searchOn({ runId, suspects: all, before: last }: Scene, refusal: Refusal): SearchStep {
  // A refusal with nothing doubted back has another cause, so the retests before it showed nothing.
  const before = !last || last.retest ? begun(refusal.message) : last;
  const isKnown = (key: string) => before.named.includes(key) || before.certain.includes(key);
  const suspects = all.filter(({ key, isOmitted }) => !isOmitted && !isKnown(key));
  const [unfit, others] = [suspects.filter(({ problem }) => problem), suspects.filter(({ problem }) => !problem)];
  const named = others.filter((part) => isNamedIn(refusal.message, part));

  const refusedInput = [...unfit, ...named].filter(({ isInput }) => isInput);
  if (refusedInput.length > 0) return blame(refusedInput, 'The model does not take the input:');
  if ((named.length > 0 && before.named.length < MOST_NAMED) || unfit.length > 0) {
    const found = { certain: [...before.certain, ...keysOf(unfit)], named: [...before.named, ...keysOf(named)] };
    return { search: { ...before, ...found, message: refusal.message, guess: undefined, guessed: [] } };
  }

  // Guesses go by one message, so that they stay the same from try to try.
  const { message, about = refusal.about } = before.guess === undefined ? refusal : before;
  const { guesses, input, isSurplus } = guessesFor({ message, about }, others, runId);
  const guess = (before.guess ?? -1) + 1;
  const guessed = guesses[guess];
  if (!guessed)
    return blame(input, input.length > 1 ? 'The cause may be in the input:' : 'The likely cause is in the input:');
  const isFinal = isSurplus || others.every(({ key, kind }) => kind === 'private' || !guessed.includes(key));
  return { search: { ...before, message, about, guess, guessed, isFinal }, isRepeat: guessed.length === 0 };
}

/** `input` is what to blame if no guess helps. */
function guessesFor({ message, about }: Refusal, suspects: Suspect[], runId: string) {
  const others = suspects.filter(({ isInput }) => !isInput);
  if (about === 'other') return { guesses: leftovers(others, runId), input: [] };
  const hint = about === 'size' ? 'file' : HINTS.find(([, words]) => words.test(message))?.[0];
  const input = suspects.filter(({ isInput, isNew, kind }) => isInput && isNew && (kind === 'file' || kind === hint));
  if (about === 'size') return { guesses: surplusFiles(others, 'largest', runId), input, isSurplus: true };
  if (TOO_MANY.test(message)) return { guesses: surplusFiles(others, 'oldest', runId), input, isSurplus: true };
  // All the rest has been accepted. If it is at fault after all, the next message finds that out.
  const isInputAlone = (hint === 'text' || hint === 'file') && input.length > 0 && !others.some(({ isNew }) => isNew);
  if (isInputAlone) return { guesses: [], input };
  const guesses = guessesAmong(hint === 'file' && input.length > 0 ? others.filter(({ file }) => file) : others, hint);
  return { guesses: guesses.length > 0 ? [[], ...guesses] : [], input };
}

const keysOf = (parts: Suspect[]) => parts.map(({ key }) => key);

const blame = (parts: Suspect[], lead: string) => (parts.length > 0 ? { blame: `${lead} ${nameParts(parts)}.` } : {});

function isNamedIn(message: string, { file }: Suspect): boolean {
  const ids = Object.values(file?.reference ?? {}).filter((id) => typeof id === 'string');
  // Google quotes only the id of an upload.
  const names = [file?.url && redact(file.url), /\/files\/(\w{10,})$/.exec(file?.url ?? '')?.[1], ...ids];
  // One name may be the start of another.
  const isWhole = (name: string) =>
    message
      .split(name)
      .slice(1)
      .some((rest) => !/^[\w%-]/.test(rest));
  return names.some((name) => name && name.length > 5 && isWhole(name));
}

/** If the run before this one was filtered too, the cause may be in what it or an earlier one said. */
export function searchAfterFilter(scene: Scene, context: Entry[], message: string): RefusalSearch | undefined {
  const { runId, suspects, before: last } = scene;
  const isFiltered = (entry: Entry) => entry.kind === 'partial' && entry.filtered;
  const filtered = context.filter(isFiltered).map((entry) => entry.runId ?? '');
  const lastWell = context.findLastIndex((it) => originOf(it) && ![runId, ...filtered].includes(it.runId ?? ''));
  const inARow = context.slice(lastWell + 1).flatMap((entry) => (isFiltered(entry) ? (entry.runId ?? '') : []));
  if (inARow.length === 0) return undefined;
  const before = !last || last.retest ? begun(message) : last;
  const provocation = (before.provocation ?? -1) + 1;
  const provoking = provocations(suspects, inARow, runId)[provocation];
  return provoking && { ...before, provocation, provoking };
}
