import type { EntryBody } from '../protocol/entries.js';
import { ReinsError } from '../protocol/errors.js';
import { quote } from '../protocol/text.js';
import { type DataPart, mergeData } from '../protocol/ui.js';
import type { EntryRecord, FinalAnswer, Thread } from './changes.js';
import type { Draft } from './draft.js';
import { firstInQueue, threadLock } from './locks.js';
import type { Run } from './run.js';
import type { Tip } from './snapshot.js';

type NewThread = Pick<Thread, 'tenant' | 'id' | 'mutex'> & Partial<Thread>;

export function newThread(thread: NewThread, now: number): Thread {
  return {
    tip: null,
    base: null,
    agent: null,
    ownerThread: null,
    parentThread: null,
    ...thread,
    createdAt: now,
    updatedAt: now,
  };
}

export function ensureThread(draft: Draft, thread: NewThread): void {
  draft.added('threads').push(newThread(thread, draft.now));
}

type OnThread = Pick<Run, 'tenant' | 'threadId'>;

/** @param agent The agent that the thread goes on with, if that changes. */
export function moveTip(draft: Draft, { tenant, threadId }: OnThread, tip: Tip | undefined, agent?: string): void {
  draft.tips.set(threadId, tip && { id: tip.id, depth: tip.depth, floor: tip.floor });
  const fields = { tip: tip?.id ?? null, updatedAt: draft.now, ...(agent !== undefined && { agent }) };
  draft.update({ table: 'threads', tenant, key: { tenant, id: threadId }, fields });
}

export const tipOf = (draft: Draft, { tenant, threadId }: OnThread) =>
  draft.tips.has(threadId) ? draft.tips.get(threadId) : draft.snapshot.fact('tip', tenant, threadId);

/** Whether the thread's tip is no longer where a closed run left it. The first release did not note where that was. */
export function hasMovedOn(draft: Draft, run: Run): boolean {
  const { tenant, threadId, closedAt, state } = run;
  if (state.leftAt === undefined) return draft.snapshot.fact('movedAt', tenant, threadId) > (closedAt ?? 0);
  return (tipOf(draft, run)?.id ?? null) !== state.leftAt;
}

export function movedOnError(runId: string, threadId: string): ReinsError {
  const why = `its thread ${quote(threadId)} has moved on since it stopped. Send the thread a new message`;
  return new ReinsError('retry_refused', `Run ${quote(runId)} cannot be retried: ${why}.`);
}

/** Adds entries below the tip, and returns the id of the last. Only a compaction gives a new `floor`. */
export function appendEntries(draft: Draft, run: Run, bodies: EntryBody[], floor?: number): string | undefined {
  const [first, ...rest] = bodies;
  if (!first) return undefined;
  // Events may be pruned, and the transcript lasts.
  const data = unfiledData(draft, run);
  run.state.dataAfter = undefined;
  const all = data.length > 0 ? [{ ...first, data }, ...rest] : bodies;
  const entries = all.map((body) => ({ runId: run.id, body }));
  const tip = addEntries(draft, run, entries, floor);
  moveTip(draft, run, tip, run.kind === 'agent' ? run.spec.agent : undefined);
  return tip?.id;
}

/** What a root's tree has emitted since its last entry. */
export function unfiledData(draft: Draft, { id, state }: Pick<Run, 'id' | 'state'>): DataPart[] {
  return state.dataAfter === undefined ? [] : mergeData(draft.snapshot.fact('emitted', id, state.dataAfter));
}

export type NewEntry = Pick<EntryRecord, 'runId' | 'body'>;

/** Hangs entries from the tip, and returns the last. */
function addEntries(draft: Draft, { tenant, threadId }: OnThread, entries: NewEntry[], floor?: number) {
  let tip = tipOf(draft, { tenant, threadId });
  for (const entry of entries) {
    const parentId = tip?.id ?? null;
    tip = { id: draft.newId('entry'), depth: (tip?.depth ?? 0) + 1, floor: floor ?? tip?.floor ?? 1 };
    draft.added('entries').push({ tenant, threadId, ...entry, ...tip, parentId, createdAt: draft.now });
  }
  return tip;
}

/** Begins a thread with a conversation from elsewhere. Throws `thread_exists`. */
export function importEntries(draft: Draft, thread: NewThread, entries: NewEntry[]): void {
  const on = { tenant: thread.tenant, threadId: thread.id };
  if (tipOf(draft, on) || firstInQueue(draft, thread.tenant, threadLock(thread.id))) {
    const message = `Thread ${quote(thread.id)} has messages or an open run already. Import into a new thread.`;
    throw new ReinsError('thread_exists', message);
  }
  ensureThread(draft, thread);
  moveTip(draft, on, addEntries(draft, on, entries));
}

/** Records what the run's result says. */
export function saveAnswer(draft: Draft, run: Run, answer: FinalAnswer): void {
  run.state.lastAnswer = undefined;
  draft.update({ table: 'runContents', tenant: run.tenant, key: { runId: run.id }, fields: { answer } });
}
