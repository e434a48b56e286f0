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

export async function removeSent(store: Store, ids: string[]): Promise<void> {
  await store.transaction(({ db }) => db.deleteFrom('outbox').where('id', 'in', ids).execute());
}
