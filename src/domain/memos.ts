import type { Json } from '../protocol/json.js';
import type { Draft } from './draft.js';
import type { Memo } from './records.js';
import type { Run } from './run.js';

export type MemoClaim = { state: 'stored'; result?: Json } | { state: 'mine' | 'taken' | 'free' };

/** Finds the stored result, or the right to compute it for `leaseMs`. Without that, it only looks. */
export function claimMemo(draft: Draft, run: Run, name: string, leaseMs?: number): MemoClaim {
  const memo = draft.find('memos', { rootId: run.rootId, name });
  if (memo?.value) return { state: 'stored', result: memo.value.result };
  if (memo && memo.leasedUntil > draft.now) return { state: 'taken' };
  if (leaseMs === undefined) return { state: 'free' };
  leaseMemo(draft, run, name, leaseMs);
  return { state: 'mine' };
}

/** Renews the lease, or with 0 gives it up. */
export function leaseMemo(draft: Draft, run: Run, name: string, leaseMs: number): void {
  memoOf(draft, run, name).leasedUntil = draft.now + leaseMs;
}

/** Stores a result unless another came first, and returns the one that counts. */
export function storeMemo(
  draft: Draft,
  run: Run,
  name: string,
  result: Json | undefined,
  lasts?: true,
): Json | undefined {
  const memo = memoOf(draft, run, name);
  if (memo.value) return memo.value.result;
  if (!run.state.erased) memo.value = { result, lasts };
  return result;
}

/** A cleanup is for these values, so they end with their run. */
export function tieToCleanup(draft: Draft, { rootId }: Run, names: string[]): void {
  for (const { value } of draft.select('memos', { rootId, name: names })) if (value) value.lasts = undefined;
}

export function carryMemos(draft: Draft, from: Run, to: Run): void {
  for (const memo of draft.select('memos', { rootId: from.rootId })) {
    if (memo.value?.lasts) draft.records('memos').add({ ...memo, rootId: to.rootId });
  }
}

function memoOf(draft: Draft, { tenant, rootId }: Run, name: string): Memo {
  const found = draft.find('memos', { rootId, name });
  if (found) return found;
  const memo = { tenant, rootId, name, value: null, leasedUntil: draft.now };
  draft.records('memos').add(memo);
  return memo;
}
