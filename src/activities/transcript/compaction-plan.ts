import type { CompactionPlan } from '../../domain/summaries.js';
import type { Entry } from '../../protocol/entries.js';
import { isFromUser } from '../../protocol/entries.js';
import { contextSize, cutContext, fileTokensOf, keepAtMostHalf, tokensOfAll } from './cut.js';
import { latestCompaction, messageOf, originOf } from './request-messages.js';

const RESERVE_TOKENS = 16_000;
const KEEP_TOKENS = 20_000;
const MOST_WORDS = 2000;
export const TOKENS_PER_WORD = 4 / 3;

export interface Limits {
  window?: number;
  /** An estimate of what every request has before its messages: instructions and tools. */
  overhead: number;
  keepTokens?: number;
}

/** How many tokens of messages a request may have before it is compacted. The rest of the window is for the answer. */
function roomIn(window = Infinity, overhead = 0): number {
  if (window === Infinity) return window;
  const reserve = Math.min(RESERVE_TOKENS, window / 4, (window - overhead) / 2);
  return Math.max(window - overhead - reserve, window / 16);
}

export const summaryWords = (window?: number, overhead = 0) =>
  Math.min(Math.ceil(roomIn(window, overhead) / 9), MOST_WORDS);

export function floorFor(context: Entry[], { window, overhead, keepTokens }: Limits): number {
  const keep = keepTokens ?? Math.min(KEEP_TOKENS, roomIn(window, overhead) / 3);
  return cutContext(context, keepAtMostHalf(context, keep)).floor;
}

/** The compaction that the next request needs, if it needs one and one can help. */
export function planAtThreshold(context: Entry[], limits: Limits): CompactionPlan | undefined {
  const { window } = limits;
  if (!window) return undefined;
  // No hook has seen this request yet. It will probably do what it did to the last.
  const { hooksAdded = 0 } = originOf(context.findLast(originOf)) ?? {};
  const { total, overhead } = contextSize(context, Math.max(limits.overhead + hooksAdded, 0));
  if (total - overhead <= roomIn(window, overhead)) return undefined;
  const plan = planSparing(context, { ...limits, overhead });
  const replaced = total - overhead - tokensOfAll(from(context, plan.floor));
  const helps = total > window || replaced >= 2 * plan.words * TOKENS_PER_WORD;
  return helps && replacesMessages(context, plan) ? plan : undefined;
}

/**
 * The compaction for a request that was refused as too long.
 *
 * @param maySpare The input may yet fit, if what is before it is summarised.
 * @param inputFrom The depth of the run's input.
 */
export function planAfterOverflow(
  context: Entry[],
  limits: Limits,
  maySpare: boolean,
  inputFrom = Infinity,
): CompactionPlan {
  const spared = planSparing(context, limits);
  const [tail, whole] = [tokensOfAll(from(context, spared.floor)), tokensOfAll(context)];
  const mayHelp = replacesMessages(context, spared) && (limits.window !== undefined || whole - tail > tail / 10);
  if (maySpare && mayHelp) return spared;
  const floor = floorFor(context, limits);
  // A summary has no files, so the model would answer a question about files that it has never seen.
  const input = from(unanswered(context), inputFrom);
  const isInputKept = input.some((entry) => isFromUser(entry) && fileTokensOf(entry) > 0);
  return { floor: isInputKept ? Math.min(floor, inputFrom) : floor, words: spared.words };
}

/** Keeps what the model has not answered out of the summary, if that can fit. Only the provider can say what files take. */
function planSparing(context: Entry[], limits: Limits): CompactionPlan {
  const { window = Infinity, overhead } = limits;
  const [floor, words] = [floorFor(context, limits), summaryWords(window, overhead)];
  const open = unanswered(context);
  const lower = cutContext(context, tokensOfAll(open)).floor;
  const text = tokensOfAll(open) - open.reduce((sum, entry) => sum + fileTokensOf(entry), 0);
  const before = tokensOfAll(context) - tokensOfAll(open) + (latestCompaction(context)?.summary.length ?? 0) / 4;
  const fits = overhead + text + Math.min(before, words * TOKENS_PER_WORD) <= window;
  return lower < floor && fits ? { floor: lower, words, sparesInput: true } : { floor, words };
}

/** What has come since the last answer, with that answer if its calls' results are among it. */
function unanswered(context: Entry[]): Entry[] {
  const last = context.findLastIndex(originOf);
  const next = context[last + 1];
  return context.slice(last >= 0 && next?.kind === 'message' && next.message.role === 'tool' ? last : last + 1);
}

/** @param input The depths of the run's input. */
export function unansweredInputTokens(context: Entry[], [inputFrom = Infinity]: readonly number[] = []): number {
  return tokensOfAll(from(unanswered(context), inputFrom).filter(isFromUser));
}

const from = (context: Entry[], floor: number) => context.filter(({ depth }) => depth >= floor);

export const replacesMessages = (context: Entry[], { floor }: CompactionPlan) =>
  context.some((entry) => entry.depth < floor && messageOf(entry));
