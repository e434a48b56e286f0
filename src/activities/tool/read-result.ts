import type { ResultQuery } from '../../agent/tools/read-result.js';
import type { Entry } from '../../protocol/entries.js';
import type { Json } from '../../protocol/json.js';
import { textOf } from '../../protocol/messages.js';
import { textOfOutput } from '../../protocol/outputs.js';
import { clip, quote, wellFormed } from '../../protocol/text.js';
import { readUnclipped } from '../../store/calls.js';
import { entriesBackwards } from '../../store/entries.js';
import type { CallAttempt } from './call-attempt.js';

// Results are found on the thread's current branch, so no id can reach another thread's.

const LONGEST_PAGE = 20_000;
/** The most that a character takes in JSON. */
const BYTES_PER_CHARACTER = 6;
const MOST_LISTED = 20;
const MOST_SEARCHED = 200;
const EXCERPT = 200;

interface Result {
  /** Its entry's depth and its place there, or the id of its call if it was clipped. */
  id: string;
  depth: number;
  /** The id of its call in the transcript, which a model may try too. */
  alias?: string;
  tool: string;
  input?: string;
  stored: string;
  isClipped: boolean;
}

export async function readResults(call: CallAttempt, { id, search, offset }: ResultQuery): Promise<Json> {
  const { attempt } = call;
  const { db } = attempt.services.store;
  const room = Math.min(LONGEST_PAGE, attempt.services.settings.limits.modelResultBytes / BYTES_PER_CHARACTER);
  // Retention may have pruned the call, and then the transcript has all there is.
  const wholeOf = async ({ id, isClipped, stored }: Result) => (isClipped && (await readUnclipped(db, id))) || stored;
  const pattern = search ? new RegExp(search.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'), 'gi') : undefined;
  return attempt.retryStoreOutage(async () => {
    if (!id) return list(resultsOf(call, offset || undefined), room, pattern, wholeOf);
    const depth = /^r(\d{1,9})\.\d+$/.exec(id)?.[1];
    for await (const result of resultsOf(call, depth === undefined ? undefined : Number(depth))) {
      if (result.id !== id && result.alias !== id) continue;
      const text = await wholeOf(result);
      const found = pattern ? matchesIn(text, pattern, offset ?? 0, room) : pageOf(text, offset ?? 0, room);
      return { id: result.id, tool: result.tool, length: text.length, ...found };
    }
    throw new Error(`This conversation has no result ${quote(id)}. Leave out the id to list them.`);
  });
}

const splitsPair = (text: string, at: number) => (text.codePointAt(at - 1) ?? 0) > 0xffff;

function pageOf(text: string, offset: number, room: number) {
  const most = offset + Math.max(Math.floor(room), 2);
  const end = splitsPair(text, most) ? most - 1 : most;
  return { offset, text: wellFormed(text.slice(offset, end)), ...(end < text.length && { next: end }) };
}

const excerptAt = (text: string, at: number) => wellFormed(text.slice(Math.max(at - EXCERPT / 2, 0), at + EXCERPT));

function matchesIn(text: string, pattern: RegExp, offset: number, room: number) {
  const most = Math.max(1, Math.min(MOST_LISTED, Math.floor(room / (2 * EXCERPT))));
  const matches: { offset: number; text: string }[] = [];
  pattern.lastIndex = offset;
  for (const { index } of text.matchAll(pattern)) {
    if (matches.length === most) return { matches, next: index };
    matches.push({ offset: index, text: excerptAt(text, index) });
  }
  return { matches };
}

async function list(
  all: AsyncIterable<Result>,
  room: number,
  pattern: RegExp | undefined,
  wholeOf: (result: Result) => Promise<string>,
): Promise<Json> {
  const most = Math.max(1, Math.min(MOST_LISTED, Math.floor(room / (3 * EXCERPT))));
  const results: Json[] = [];
  let [searched, depth] = [0, 0];
  for await (const result of all) {
    // A page ends between entries, because the next begins at a depth.
    if (result.depth !== depth && (results.length >= most || searched >= MOST_SEARCHED))
      return { results, next: result.depth };
    [searched, depth] = [searched + 1, result.depth];
    const text = pattern ? await wholeOf(result) : result.stored;
    const at = pattern ? text.search(pattern) : 0;
    const { id, tool, input = null } = result;
    // Beyond its page, the rest of a large batch is only named.
    if (at >= 0)
      results.push(results.length < most ? { id, tool, input, offset: at, text: excerptAt(text, at) } : { id, tool });
  }
  return { results };
}

/** Newest first, from the entry at `depth` or else the tip. It leaves out the results of this tool itself. */
async function* resultsOf({ attempt, run, record }: CallAttempt, depth?: number): AsyncGenerator<Result> {
  let held: Result[] = [];
  for await (const entry of entriesBackwards(attempt.services.store.db, run, depth)) {
    attempt.signal.throwIfAborted();
    // The entry above a batch's results has their arguments.
    const parts = entry.kind === 'message' && Array.isArray(entry.message.content) ? entry.message.content : [];
    const inputs = new Map(parts.flatMap((part) => (part.type === 'tool-call' ? [[part.toolCallId, part.input]] : [])));
    for (const result of held) {
      const input = JSON.stringify(inputs.get(result.alias ?? ''));
      yield { ...result, input: input && clip(input, EXCERPT) };
    }
    held = resultsIn(entry).filter(({ tool }) => tool !== record.tool);
  }
  yield* held;
}

function resultsIn(entry: Entry): Result[] {
  if (entry.kind !== 'message') return [];
  const { message, depth, clipped, task } = entry;
  const at = (place: number) => ({
    id: clipped?.[place] ?? `r${depth}.${place}`,
    depth,
    isClipped: Boolean(clipped?.[place]),
  });
  if (task) return [{ ...at(0), alias: task.id, tool: task.tool, stored: textOf([message]) }];
  return (message.role === 'tool' ? message.content : []).flatMap((part, place) =>
    part.type === 'tool-result'
      ? { ...at(place), alias: part.toolCallId, tool: part.toolName, stored: textOfOutput(part.output) }
      : [],
  );
}
