import type { Selectable } from 'kysely';
import { derivedId } from './ids.js';
import { HANDOVER_MS } from './jobs.js';
import type { Run } from './run-state.js';
import type { Tables } from './tables.js';
import type { Db, Tx } from './tx.js';

export type Cleanup = Selectable<Tables['cleanups']>;

/** The cleanup to run next: the latest that settling owes. */
export function nextCleanup(db: Db, run: Run): Promise<Cleanup | undefined> {
  const owed = db.selectFrom('cleanups').selectAll().where('runId', '=', run.id).where('retryAt', 'is', null);
  return owed.orderBy('position', 'desc').limit(1).executeTakeFirst();
}

/** Registering the same name and data again changes nothing. Returns the cleanup if the run has closed without it. */
export async function addCleanup(tx: Tx, run: Run, detail: Cleanup['detail']): Promise<Cleanup | undefined> {
  const cleanup = {
    tenant: run.tenant,
    id: derivedId('cleanup', run.id, detail),
    runId: run.id,
    position: ((await nextCleanup(tx.db, run))?.position ?? 0) + 1,
    taskQueue: run.taskQueue,
    detail,
    retryAt: run.closedAt === null ? null : tx.now + HANDOVER_MS,
  };
  await tx.db
    .insertInto('cleanups')
    .values({ ...cleanup, detail: JSON.stringify(detail) })
    .onConflict((conflict) => conflict.column('id').doNothing())
    .execute();
  return cleanup.retryAt === null ? undefined : cleanup;
}

/** Returns false if it had been struck off already. */
export async function removeCleanup(tx: Tx, { id }: Cleanup): Promise<boolean> {
  const { numDeletedRows } = await tx.db.deleteFrom('cleanups').where('id', '=', id).executeTakeFirst();
  return numDeletedRows > 0;
}
