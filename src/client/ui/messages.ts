import { queuedItems } from '../../domain/inbox.js';
import { infoOf } from '../../domain/status.js';
import { unfiledData } from '../../domain/transcript.js';
import { CHAT_START } from '../../protocol/chat.js';
import type { Entry } from '../../protocol/entries.js';
import type { Page } from '../../protocol/run.js';
import type { ChatMessage } from '../../protocol/ui.js';
import { readCallsOfRuns } from '../../store/calls.js';
import { branchIds, findEntry } from '../../store/entries.js';
import { findThread, getEntry } from '../../store/threads.js';
import type { Scope } from '../scope.js';
import { AnswerParts, type CallRecords } from './answer.js';
import { type Exchange, exchangesUpFrom, unbegunExchanges } from './exchanges.js';
import { isImported } from './import.js';
import { type Part, type UiOptions, uiMetadata, userMessage } from './parts.js';

export interface UiQuery {
  /** How many exchanges to read. Default: all. */
  limit?: number;
  /** The entry that the page ends with. Default: the tip, followed by what has yet to enter the transcript. */
  after?: string;
  /** Reads all that follows this entry, or `CHAT_START`, in place of `limit`, if it is on the branch. */
  since?: string;
  /** Gives a run its assistant message even while that has no parts. */
  withEmptyAnswers?: boolean;
}

/** Part of a thread's branch as `useChat` shows it, oldest first. `next` leads to what came before. */
export async function readUiMessages(
  scope: Scope,
  threadId: string,
  query: UiQuery,
  options: UiOptions,
): Promise<Page<ChatMessage>> {
  const isEnd = query.after === undefined;
  const steers = isEnd ? await waitingSteers(scope, threadId) : [];
  const unbegun = isEnd ? await unbegunExchanges(scope, threadId) : [];
  const { items: begun, next } = await readExchanges(scope, threadId, query);
  const exchanges = [...begun, ...unbegun.filter(({ id }) => !begun.some((it) => it.id === id))];
  const isInherited = ({ runs }: Exchange) => runs.some((run) => run.threadId !== threadId);

  const runs = exchanges.flatMap((exchange) => exchange.runs);
  const records = await readCallsOfRuns(scope.store.db, runs, options.toolResults === 'raw');
  const items: ChatMessage[][] = [];
  for (const exchange of exchanges) {
    if (isInherited(exchange)) {
      items.push(messagesOf(...asShared(exchange, recordsOf(exchange, records)), [], options));
      continue;
    }
    const run = exchange.runs.at(-1);
    const unfiled =
      run?.state.dataAfter === undefined ? [] : await scope.store.read((draft) => unfiledData(draft, run));
    items.push(messagesOf(exchange, recordsOf(exchange, records), unfiled, { ...options, ...query }));
  }
  const delivered = new Set(begun.flatMap(({ entries }) => entries.map(({ ui }) => ui?.id)));
  return { items: [...items.flat(), ...steers.filter(({ id }) => !delivered.has(id))], next };
}

async function readExchanges(scope: Scope, threadId: string, query: UiQuery): Promise<Page<Exchange>> {
  const { store, tenant } = scope;
  const thread = await findThread(store.db, tenant, threadId);
  const last = query.after
    ? thread && (await getEntry(store.db, thread, query.after))
    : thread?.tip && (await findEntry(store.db, tenant, thread.tip));
  if (!last) return { items: [] };
  const since = query.since === undefined ? undefined : await findEntry(store.db, tenant, query.since);
  const isOnBranch = since !== undefined && (await branchIds(store.db, last.id, since.depth)).has(since.id);
  let room = isOnBranch || query.since === CHAT_START ? Infinity : (query.limit ?? Infinity);
  const items: Exchange[] = [];
  for await (const exchange of exchangesUpFrom(scope, last, isOnBranch ? since.depth + 1 : 1)) {
    items.push(exchange);
    if (exchange.entries.some((entry) => entry.kind === 'message' && !entry.isNotice) && --room === 0) break;
  }
  return { next: isOnBranch ? since.id : items.at(-1)?.entries[0]?.parentId, items: items.reverse() };
}

/** The messages that a page has sent to a run which has yet to take them. */
function waitingSteers({ store, tenant }: Scope, threadId: string): Promise<ChatMessage[]> {
  return store.read((draft) =>
    queuedItems(draft, tenant, threadId)
      .flatMap(({ messages }) => messages)
      .flatMap((message) => (message.ui ? userMessage(message, message.ui, message.ui.id) : [])),
  );
}

function recordsOf({ runs }: Exchange, { approvals, questions, calls }: CallRecords): CallRecords {
  const isOwn = ({ runId }: { runId: string }) => runs.some(({ id }) => id === runId);
  const own = { approvals: approvals.filter(isOwn), questions: questions.filter(isOwn) };
  const asked = new Set([...own.approvals, ...own.questions].map(({ toolCallId }) => toolCallId));
  return { ...own, calls: calls.filter((call) => isOwn(call) || asked.has(call.id)) };
}

/** A fork has what its entries say of an exchange, and nothing that the source has done since. */
function asShared(exchange: Exchange, { approvals, questions, calls }: CallRecords): [Exchange, CallRecords] {
  const { entries, runs } = exchange;
  const until = entries.findLast((entry) => entry.kind === 'message' && entry.message.role === 'tool')?.createdAt ?? '';
  const isShared = ({ closedAt }: { closedAt?: string }) => closedAt !== undefined && closedAt <= until;
  const shared = { approvals: approvals.filter(isShared), questions: questions.filter(isShared) };
  const asked = new Set([...shared.approvals, ...shared.questions].map(({ toolCallId }) => toolCallId));
  const bare = calls.map((call) =>
    asked.has(call.id) ? call : { ...call, answer: null, detail: { ...call.detail, progress: undefined } },
  );
  const last = runs.findLastIndex(({ id }) => id === entries.at(-1)?.runId);
  return [
    { ...exchange, runs: runs.slice(0, last + 1), isShared: true },
    { ...shared, calls: bare },
  ];
}

/** The entries before an exchange's answer, each of which is a message of its own. */
export function givenIn({ entries }: Exchange): Entry[] {
  const first = entries.findIndex(
    (entry) => !entry.ui && (entry.kind === 'partial' || (entry.kind === 'message' && entry.origin)),
  );
  return first < 0 ? entries : entries.slice(0, first);
}

function messagesOf(
  exchange: Exchange,
  records: CallRecords,
  unfiled: Part[],
  options: UiOptions & UiQuery,
): ChatMessage[] {
  const { id, runs, input } = exchange;
  const run = runs.at(-1);
  // A retry asks again for the answer that was cut short.
  const entries = exchange.entries.filter(
    (entry) => entry.kind !== 'partial' || !run || entry.runId === run.id || entry.data,
  );
  const answer = new AnswerParts(
    entries,
    records,
    runs.map((it) => it.id),
    options,
  );
  const given = givenIn({ ...exchange, entries });

  const messages: ChatMessage[] = [];
  for (const entry of given) {
    if (entry.ui?.parts) messages.push({ role: 'user', ...entry.ui } as ChatMessage);
    if (entry.ui?.parts || entry.ui === null || entry.kind !== 'message' || entry.isNotice) continue;
    const { role } = entry.message;
    const last = messages.at(-1);
    if (role === 'user') messages.push(userMessage(entry.message, entry.ui, entry.id));
    else if (role !== 'assistant') continue;
    else if (last?.role === role && isImported(entry)) last.parts.push(...answer.ofStep(entry));
    else messages.push({ id: entry.id, role, parts: answer.ofStep(entry) });
  }
  for (const [index, message] of (input ?? []).entries()) {
    if (message.role === 'user') messages.push(userMessage(message, message.ui, `${id}/${index}`));
  }

  const parts = answer.ofAnswer(
    entries.slice(given.length),
    unfiled,
    run !== undefined && !run.ending && !exchange.isShared,
  );
  // A failure is its source's, which alone can retry it.
  const own = exchange.isShared && !['completed', 'aborted'].includes(run?.status ?? '') ? undefined : run;
  const endedEarly = own?.ending !== undefined && own.ending !== null && own.ending.status !== 'completed';
  if (parts.length === 0 && !endedEarly && !(run && options.withEmptyAnswers)) return messages;
  const metadata = own && uiMetadata(infoOf(own), options);
  return [...messages, { id, role: 'assistant', metadata, parts }];
}
