import type { Limits } from '../protocol/limits.js';
import { tooLarge } from '../protocol/limits.js';
import { textOf } from '../protocol/messages.js';
import type { InboxKind, InboxModes } from '../protocol/request.js';
import type { InboxItem, Withdrawal } from '../protocol/run.js';
import { quote } from '../protocol/text.js';
import { withoutUi } from '../protocol/ui.js';
import type { Draft } from './draft.js';
import { derivedId } from './ids.js';
import type { InboxRecord } from './records.js';
import type { Run } from './run.js';

export interface NewItem extends Pick<InboxRecord, 'id' | 'tenant' | 'threadId' | 'kind' | 'messages'> {
  /** Keeps the item for this run, so that one ahead of it on the thread does not take it. */
  runId?: string;
}

/** When a run looks at its inbox. `finish` is the boundary between turns at which it would otherwise end. */
export type InboxCheckpoint = 'start' | 'boundary' | 'finish';

export const asksForAnswer = ({ kind }: { kind: InboxKind }) => kind === 'steer' || kind === 'followUp';

export function toItem({ id, kind, messages, createdAt }: InboxRecord): InboxItem {
  return {
    id,
    kind,
    text: textOf(messages),
    messages: withoutUi(messages),
    createdAt: new Date(createdAt).toISOString(),
  };
}

/** Counts the queued items without loading them, since each may be large. */
function inboxSize(draft: Draft, { tenant, threadId }: NewItem) {
  const stored = draft.snapshot.fact('inboxSize', tenant, threadId);
  const isQueued = (item: InboxRecord) =>
    item.tenant === tenant && item.threadId === threadId && item.status === 'queued';
  const inHand = draft.records('inbox');
  const queued = inHand.all.filter(isQueued);
  return {
    count: stored.count - inHand.allAsFound.filter(isQueued).length + queued.length,
    lastPosition: Math.max(stored.lastPosition, ...queued.map(({ position }) => position)),
  };
}

export function addItem(draft: Draft, item: NewItem, limits: Pick<Limits, 'queuedItems'>): InboxRecord {
  const { count, lastPosition } = inboxSize(draft, item);
  if (count >= limits.queuedItems) {
    throw tooLarge(`The inbox of thread ${quote(item.threadId)}`, `${limits.queuedItems} items (limits.queuedItems)`);
  }
  const place = { position: lastPosition + 1, createdAt: draft.now, runId: item.runId ?? null };
  const record: InboxRecord = { ...item, ...place, status: 'queued' };
  draft.records('inbox').add(record);
  return record;
}

export function queuedItems(draft: Draft, tenant: string, threadId: string): InboxRecord[] {
  return draft.select('inbox', { tenant, threadId, status: 'queued' }, { by: 'position' });
}

/** What is queued for this run: its own items and, once it has the thread, those for nobody in particular. */
export function queuedFor(draft: Draft, run: Run): InboxRecord[] {
  const hasThread = run.kind === 'agent' && run.state.fence !== undefined;
  const queued = queuedItems(draft, run.tenant, run.threadId);
  return queued.filter(({ runId }) => runId === run.id || (runId === null && hasThread));
}

export const isSteered = (draft: Draft, run: Run) => queuedFor(draft, run).some(({ kind }) => kind === 'steer');

/** Which of the queued items a run takes at this checkpoint, in their order. */
export function itemsToTake<Item extends { kind: InboxKind }>(
  queued: Item[],
  checkpoint: InboxCheckpoint,
  modes: InboxModes,
): Item[] {
  const hasSteer = queued.some(({ kind }) => kind === 'steer');
  const isDue: Record<InboxKind, boolean> = {
    steer: true,
    write: true,
    followUp: checkpoint === 'start' || (checkpoint === 'finish' && !hasSteer),
    nextRun: checkpoint === 'start',
  };
  return queued.filter(({ kind }) => {
    if (!isDue[kind]) return false;
    if ((kind === 'steer' || kind === 'followUp') && modes[kind] === 'one-at-a-time') isDue[kind] = false;
    return true;
  });
}

/** What the input guardrails said about the items that they have seen, by id. */
export type InboxVerdicts = ReadonlyMap<string, { tripped?: string }>;

/** Guardrails are users' code, which no transition may call. This sends its caller to ask them. */
export class UnjudgedItems extends Error {
  constructor(readonly items: InboxRecord[]) {
    super('The input guardrails have not seen these items.');
  }
}

const isFromUser = ({ messages }: InboxRecord) => messages.some(({ role }) => role === 'user');

/** The items that a run takes now. With `verdicts`, one that tripped a guardrail is left out for good, with a warning. */
export function dueItems(
  draft: Draft,
  run: Run,
  checkpoint: InboxCheckpoint,
  { inbox, verdicts }: { inbox: InboxModes; verdicts?: InboxVerdicts },
): InboxRecord[] {
  for (const item of queuedFor(draft, run)) {
    const tripped = verdicts?.get(item.id)?.tripped;
    if (!tripped) continue;
    consumeItem(run, item, 'withdrawn');
    noteLeft(run, [item]);
    draft.emit(run, {
      type: 'warning',
      code: 'guardrail_tripped',
      message: `Message ${item.id} was left out. ${tripped}`,
    });
  }
  const due = itemsToTake(queuedFor(draft, run), checkpoint, inbox);
  const unjudged = due.filter(
    (item) => verdicts && !verdicts.has(item.id) && (item.kind !== 'write' || isFromUser(item)),
  );
  if (unjudged.length > 0) throw new UnjudgedItems(unjudged);
  return due;
}

export function consumeItem(run: Run, item: InboxRecord, status: Exclude<InboxRecord['status'], 'queued'>): void {
  Object.assign(item, { status, runId: run.id });
}

export function returnItems(draft: Draft, run: Run): InboxItem[] {
  const items = queuedFor(draft, run).filter(asksForAnswer);
  for (const item of items) consumeItem(run, item, 'returned');
  noteLeft(run, items);
  return items.map(toItem);
}

/** Gives a retry the messages that the abort of the run before it handed back. They were within the limit then. */
export function requeueReturned(draft: Draft, run: Run, from: string[]): void {
  const { tenant, threadId, id: runId } = run;
  const returned = draft.select('inbox', { tenant, threadId, status: 'returned', runId: from }, { by: 'position' });
  const copies = returned.map(({ id, kind, messages }) => ({ id: derivedId('item', 'again', id), kind, messages }));
  const earlier = draft.select('inbox', { id: copies.map(({ id }) => id) });
  for (const copy of copies.filter(({ id }) => !earlier.some((it) => it.id === id))) {
    addItem(draft, { ...copy, tenant, threadId, runId }, { queuedItems: Infinity });
    run.state.wasSentTo = true;
  }
}

/** Leaves what was kept for a closing run to whichever run comes next. */
export function passOnItems(draft: Draft, run: Run): void {
  const { id: runId, tenant, threadId } = run;
  const items = draft.select('inbox', { tenant, threadId, status: 'queued', runId }, { by: 'position' });
  for (const item of items) item.runId = null;
  noteLeft(run, items);
}

const MOST_SHOWN = 5;

function noteLeft({ state }: Run, items: InboxRecord[]): void {
  const ids = items.filter(asksForAnswer).map(({ id }) => id);
  if (ids.length > 0) state.leftItems = [...(state.leftItems ?? []), ...ids].slice(0, MOST_SHOWN);
}

/** The first few steers and follow-ups that wait for a run, or that it has ended without. Most runs have none to read. */
export function undeliveredItems(draft: Draft, run: Run): InboxRecord[] {
  const { leftItems, wasSentTo } = run.state;
  if (leftItems && run.ending) return draft.select('inbox', { id: leftItems }, { by: 'position' });
  return wasSentTo && run.closedAt === null ? queuedFor(draft, run).filter(asksForAnswer).slice(0, MOST_SHOWN) : [];
}

export function withdrawItem(draft: Draft, tenant: string, threadId: string, id: string): Withdrawal {
  const item = draft.find('inbox', { id });
  if (item?.tenant !== tenant || item.threadId !== threadId) return 'not_found';
  // It was erased with its thread.
  if (item.status === 'withdrawn' && item.messages.length === 0) return 'not_found';
  if (item.status === 'delivered' || item.status === 'returned') return 'already_consumed';
  Object.assign(item, { status: 'withdrawn' });
  return 'cancelled';
}
