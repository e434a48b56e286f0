import type { Json } from '../protocol/json.js';
import type { Run } from './run-state.js';
import type { Tx } from './tx.js';

export type MemoClaim = { state: 'stored'; result?: Json } | { state: 'mine' | 'taken' | 'free' };

/** Finds the stored result, or the right to compute it for `leaseMs`. Without that, it only looks. */
export async function claimMemo(tx: Tx, run: Run, name: string, leaseMs?: number): Promise<MemoClaim> {
  const query = tx.db.selectFrom('memos').selectAll().where('rootId', '=', run.rootId).where('name', '=', name);
  const memo = await query.executeTakeFirst();
  if (memo?.value) return { state: 'stored', result: memo.value.result };
  if (memo && memo.leasedUntil > tx.now) return { state: 'taken' };
  if (leaseMs === undefined) return { state: 'free' };
  await leaseMemo(tx, run, name, leaseMs);
  return { state: 'mine' };
}

/** Renews the lease, or with 0 gives it up. */
export async function leaseMemo(tx: Tx, { tenant, rootId }: Run, name: string, leaseMs: number): Promise<void> {
  const leasedUntil = tx.now + leaseMs;
  await tx.db
    .insertInto('memos')
    .values({ tenant, rootId, name, leasedUntil })
    .onConflict((conflict) => conflict.columns(['rootId', 'name']).doUpdateSet({ leasedUntil }))
    .execute();
}

/** Stores a result unless another came first, and returns the one that counts. */
export async function storeMemo(tx: Tx, run: Run, name: string, result: Json | undefined): Promise<Json | undefined> {
  const claim = await claimMemo(tx, run, name, 0);
  if (claim.state === 'stored') return claim.result;
  if (run.state.erased) return result;
  const update = tx.db.updateTable('memos').set({ value: JSON.stringify({ result }) });
  await update.where('rootId', '=', run.rootId).where('name', '=', name).execute();
  return result;
}
