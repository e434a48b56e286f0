import { ReinsError } from '../protocol/errors.js';
import { canonical } from '../protocol/json.js';
import type { Limits } from '../protocol/limits.js';
import type { Draft } from './draft.js';
import { derivedId, idempotencyConflict } from './ids.js';
import type { NewItem } from './inbox.js';
import { addItem, asksForAnswer } from './inbox.js';
import { runsQueuedOn } from './locks.js';
import type { InboxRecord } from './records.js';
import type { Run } from './run.js';
import { assertOpen } from './run.js';
import { allWaitKinds } from './waits/kinds.js';

type RunItem = Pick<NewItem, 'id' | 'kind' | 'messages'>;

/** Queues a steer or a follow-up for a run that can still take it. */
export function sendToRun(draft: Draft, run: Run, item: RunItem, limits: Limits) {
  assertOpen(run);
  if (run.kind !== 'agent') {
    throw new ReinsError('invalid_input', `A ${run.kind} takes no messages. Use thread.enqueue().`);
  }
  const record = addItem(draft, { ...item, tenant: run.tenant, threadId: run.threadId, runId: run.id }, limits);
  noteMessage(draft, run, item.kind === 'steer');
  return record;
}

/** `sendToRun` with an idempotency key. A repeat gets the first item, even after the run's end. */
export function sendToRunOnce(
  draft: Draft,
  run: Run,
  { key, ...content }: Omit<RunItem, 'id'> & { key: string },
  limits: Limits,
): InboxRecord {
  // An item can outlive its run, whose id a later run may have again.
  const item = { ...content, id: derivedId('item', 'sent to', run.id, run.createdAt, key) };
  const earlier = draft.find('inbox', { id: item.id });
  // One that was erased with its thread has no messages, and a closed run.
  if (!earlier?.messages.length) return sendToRun(draft, run, item, limits);
  if (earlier.kind === item.kind && canonical(earlier.messages) === canonical(item.messages)) return earlier;
  throw idempotencyConflict(earlier.id);
}

/** Queues an item for whichever run has the thread, or comes next. */
export function sendToThread(draft: Draft, item: NewItem, limits: Limits): InboxRecord {
  const record = addItem(draft, item, limits);
  const [holder] = asksForAnswer(item) ? runsQueuedOn(draft, item.tenant, item.threadId) : [];
  if (holder && !holder.ending) noteMessage(draft, holder, item.kind === 'steer');
  return record;
}

function noteMessage(draft: Draft, run: Run, isSteer: boolean): void {
  run.state.wasSentTo = true;
  for (const kind of allWaitKinds) kind.onMessage?.(draft, run, isSteer);
}
