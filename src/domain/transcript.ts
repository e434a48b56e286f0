import type { EntryBody } from '../protocol/entries.js';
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

/** Adds entries below the tip, and returns the id of the last. Only a compaction gives a new `floor`. */
export function appendEntries(draft: Draft, run: Run, bodies: EntryBody[], floor?: number): string | undefined {
  if (bodies.length === 0) return undefined;
  const { tenant, threadId, id: runId } = run;
  let tip = draft.tips.get(threadId) ?? draft.snapshot.fact('tip', tenant, threadId);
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
