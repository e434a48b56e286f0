import type { Outgoing } from '../domain/changes.js';
import type { Store } from './store.js';
import type { Db } from './tables.js';

/** Oldest first. */
export function readUnsent(db: Db, taskQueue: string, limit: number): Promise<Outgoing[]> {
  return db
    .selectFrom('outbox')
    .selectAll()
    .where('taskQueue', '=', taskQueue)
    .orderBy('createdAt')
    .limit(limit)
    .execute();
}

/** Forgets what was sent. What Temporal refused goes to the back, so that it keeps nothing else waiting. */
export async function recordSending(store: Store, sent: Outgoing[], refused: Outgoing[]): Promise<void> {
  const ids = (messages: Outgoing[]) => messages.map(({ id }) => id);
  await store.transaction(async ({ db }) => {
    if (sent.length > 0) await db.deleteFrom('outbox').where('id', 'in', ids(sent)).execute();
    if (refused.length === 0) return;
    await db.updateTable('outbox').set({ createdAt: Date.now() }).where('id', 'in', ids(refused)).execute();
  });
}
