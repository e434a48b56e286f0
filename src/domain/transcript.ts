import type { EntryBody } from '../protocol/entries.js';
import { ReinsError } from '../protocol/errors.js';
import { quote } from '../protocol/text.js';
import type { FinalAnswer, Thread } from './changes.js';
import type { Draft } from './draft.js';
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

export function moveTip(draft: Draft, run: Run, { id, depth, floor }: Tip): void {
  draft.tips.set(run.threadId, { id, depth, floor });
  const fields = { tip: id, updatedAt: draft.now, ...(run.kind === 'agent' && { agent: run.spec.agent }) };
  draft.update({ table: 'threads', tenant: run.tenant, key: { tenant: run.tenant, id: run.threadId }, fields });
}

export const tipOf = (draft: Draft, { tenant, threadId }: Run) =>
  draft.tips.get(threadId) ?? draft.snapshot.fact('tip', tenant, threadId);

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
  if (bodies.length === 0) return undefined;
  const { tenant, threadId, id: runId } = run;
  let tip = tipOf(draft, run);
  for (const body of bodies) {
    const parentId = tip?.id ?? null;
    tip = { id: draft.newId('entry'), depth: (tip?.depth ?? 0) + 1, floor: floor ?? tip?.floor ?? 1 };
    draft.added('entries').push({ tenant, threadId, runId, ...tip, parentId, body, createdAt: draft.now });
  }
  if (tip) moveTip(draft, run, tip);
  return tip?.id;
}

/** Records what the run's result says. */
export function saveAnswer(draft: Draft, run: Run, answer: FinalAnswer): void {
  run.state.lastAnswer = undefined;
  draft.update({ table: 'runContents', tenant: run.tenant, key: { runId: run.id }, fields: { answer } });
}
