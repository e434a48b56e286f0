import type { Scope } from '../../client/scope.js';
import { isAside } from '../../client/ui/branches.js';
import { exchangesUpFrom, unbegunExchanges, wasRefused } from '../../client/ui/exchanges.js';
import { givenIn } from '../../client/ui/messages.js';
import { findByPageId } from '../../client/ui/page-ids.js';
import { derivedId } from '../../domain/ids.js';
import type { Run } from '../../domain/run.js';
import type { Entry } from '../../protocol/entries.js';
import type { SentMessage } from '../../protocol/ui.js';
import { findEntry } from '../../store/entries.js';
import { findThread } from '../../store/threads.js';

/** A user's message on the current branch. */
export interface Found {
  message: SentMessage;
  /** Absent if it never entered the transcript. */
  entry?: Entry;
  /** The latest run of its exchange, unless that is pruned, or is of the thread that this one was forked from. */
  run?: Run;
  /** No exchange follows its own. */
  isLast: boolean;
}

/** The idempotency key of a page's message, and its run if it has one. A refusal does not spend the message's id. */
export async function keyOfMessage(scope: Scope, thread: string, id: string): Promise<{ key: string; runId?: string }> {
  for (let key = derivedId('chat', thread, id); ; key = derivedId('chat', key)) {
    const run = await scope.store.findRun(derivedId('run', scope.tenant, key));
    if (!scope.isVisible(run)) return { key };
    const wasBlocked = run.state.turn === 0 && run.ending?.error?.code === 'guardrail_tripped';
    if (!wasRefused(run) && !wasBlocked) return { key, runId: run.id };
  }
}

/**
 * Looks from the end of the chat, where what is edited usually is.
 *
 * @param runId The run that the message began. The first release kept no page's ids, so it finds those messages.
 */
export async function findMessage(
  scope: Scope,
  threadId: string,
  id: string,
  runId?: string,
): Promise<Found | undefined> {
  const { store, tenant } = scope;
  let isLast = true;
  const unbegun = await unbegunExchanges(scope, threadId);
  const { tip } = (await findThread(store.db, tenant, threadId)) ?? {};
  for (const exchange of unbegun.reverse()) {
    const isIt = ({ ui }: SentMessage, index: number) =>
      ui ? ui.id === id : exchange.id === runId || id === `${exchange.id}/${index}`;
    const message = exchange.input?.findLast((it, index) => it.role === 'user' && isIt(it, index));
    if (message) return { message, run: exchange.runs.at(-1), isLast };
    isLast = false;
  }
  const last = tip ? await findEntry(store.db, tenant, tip) : undefined;
  for await (const exchange of last ? exchangesUpFrom(scope, last) : []) {
    for (const entry of givenIn(exchange).toReversed()) {
      if (entry.kind !== 'message' || entry.message.role !== 'user' || entry.isNotice) continue;
      const isIt = entry.ui ? entry.ui.id === id : entry.id === id || exchange.id === runId;
      const run = exchange.runs.findLast((it) => it.threadId === threadId);
      if (isIt) return { message: { ...entry.message, ui: entry.ui ?? { id } }, entry, run, isLast };
    }
    isLast &&= exchange.entries.every((entry) => entry.kind === 'compaction' || isAside(entry));
  }
  return undefined;
}

/** Only reading all of the thread can tell this of a message that has no run. */
export async function isOnAnotherBranch(
  { store: { db }, tenant }: Scope,
  threadId: string,
  id: string,
): Promise<boolean> {
  const thread = await findThread(db, tenant, threadId);
  return thread !== undefined && (await findByPageId(db, thread, id)) !== undefined;
}

/** The entry that another version of a message goes below. It is above any notice, so that all versions are siblings. */
export async function placeOf({ store, tenant }: Scope, { parentId }: Entry): Promise<string | null> {
  let parent = parentId ? await findEntry(store.db, tenant, parentId) : undefined;
  while (parent?.kind === 'message' && parent.effects) {
    parent = parent.parentId ? await findEntry(store.db, tenant, parent.parentId) : undefined;
  }
  return parent?.id ?? null;
}
