import type { Selectable } from 'kysely';
import type { ModelMessage } from '../protocol/ai-types.js';
import { ReinsError } from '../protocol/errors.js';
import { type Limits, tooLarge } from '../protocol/limits.js';
import { textOf } from '../protocol/messages.js';
import type { InboxKind } from '../protocol/request.js';
import type { InboxItem } from '../protocol/run.js';
import { quote } from '../protocol/text.js';
import { asksForAnswer } from './inbox-rules.js';
import { assertOpen, type Run } from './run-state.js';
import type { Tables } from './tables.js';
import type { Db, Tx } from './tx.js';

export type InboxRow = Selectable<Tables['inbox']>;
export type Withdrawal = 'cancelled' | 'already_consumed' | 'not_found';

export interface NewItem {
  id: string;
  tenant: string;
  threadId: string;
  kind: InboxKind;
  messages: ModelMessage[];
  /** Keeps the item for this run, so that one ahead of it on the thread does not take it. */
  runId?: string;
}

export function toItem({ id, kind, messages, createdAt }: InboxRow): InboxItem {
  return { id, kind, text: textOf(messages), messages, createdAt: new Date(createdAt).toISOString() };
}

export function inboxOf(db: Db, tenant: string, threadId: string, status: InboxRow['status']) {
  return db
    .selectFrom('inbox')
    .where('tenant', '=', tenant)
    .where('threadId', '=', threadId)
    .where('status', '=', status);
}

export function findItem(db: Db, id: string): Promise<InboxRow | undefined> {
  return db.selectFrom('inbox').selectAll().where('id', '=', id).executeTakeFirst();
}

export async function addItem(tx: Tx, item: NewItem, limits: Limits): Promise<InboxRow> {
  const { count, last } = await inboxOf(tx.db, item.tenant, item.threadId, 'queued')
    .select((row) => [row.fn.countAll<number>().as('count'), row.fn.max('position').as('last')])
    .executeTakeFirstOrThrow();
  if (count >= limits.queuedItems) {
    throw tooLarge(`The inbox of thread ${quote(item.threadId)}`, `${limits.queuedItems} items (limits.queuedItems)`);
  }
  const place = { position: (last ?? 0) + 1, status: 'queued', createdAt: tx.now, runId: item.runId ?? null } as const;
  const row = { ...item, ...place };
  await tx.db
    .insertInto('inbox')
    .values({ ...row, messages: JSON.stringify(row.messages) })
    .execute();
  return row;
}

/** Queues a steer or a follow-up for a run that can still take it. */
export function sendToRun(tx: Tx, run: Run, item: Pick<NewItem, 'id' | 'kind' | 'messages'>, limits: Limits) {
  assertOpen(run);
  if (run.kind !== 'agent')
    throw new ReinsError('invalid_input', `A ${run.kind} takes no messages. Use thread.enqueue().`);
  return addItem(tx, { ...item, tenant: run.tenant, threadId: run.threadId, runId: run.id }, limits);
}

/** What is queued for this run: its own items and, once it has the thread, those for nobody in particular. */
export async function queuedFor(db: Db, run: Run): Promise<InboxRow[]> {
  const hasThread = run.kind === 'agent' && run.state.fence !== undefined;
  const queued = await inboxOf(db, run.tenant, run.threadId, 'queued').selectAll().orderBy('position').execute();
  return queued.filter(({ runId }) => runId === run.id || (runId === null && hasThread));
}

export async function consume(tx: Tx, run: Run, items: InboxRow[], status: 'delivered' | 'returned'): Promise<void> {
  if (items.length === 0) return;
  await tx.db
    .updateTable('inbox')
    .set({ status, runId: run.id })
    .where(
      'id',
      'in',
      items.map(({ id }) => id),
    )
    .execute();
}

export async function returnItems(tx: Tx, run: Run): Promise<InboxItem[]> {
  const items = (await queuedFor(tx.db, run)).filter(asksForAnswer);
  await consume(tx, run, items, 'returned');
  return items.map(toItem);
}

/** Leaves what was kept for a closing run to whichever run comes next. */
export async function passOnItems(tx: Tx, run: Run): Promise<void> {
  await tx.db
    .updateTable('inbox')
    .set({ runId: null })
    .where('tenant', '=', run.tenant)
    .where('threadId', '=', run.threadId)
    .where('status', '=', 'queued')
    .where('runId', '=', run.id)
    .execute();
}

export async function withdrawItem(tx: Tx, tenant: string, threadId: string, id: string): Promise<Withdrawal> {
  const item = await findItem(tx.db, id);
  if (item?.tenant !== tenant || item.threadId !== threadId) return 'not_found';
  if (item.status === 'delivered' || item.status === 'returned') return 'already_consumed';
  await tx.db.updateTable('inbox').set({ status: 'withdrawn' }).where('id', '=', id).execute();
  return 'cancelled';
}
