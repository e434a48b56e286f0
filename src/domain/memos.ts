import type { Json } from '../protocol/json.js';
import type { Draft } from './draft.js';
import type { Cleanup, Memo } from './records.js';
import type { Run } from './run.js';
import { takesNoMoreSteps } from './steps.js';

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
  lasts?: boolean,
): Json | undefined {
  const memo = memoOf(draft, run, name);
  if (memo.value) return memo.value.result;
  if (!run.state.erased) memo.value = { result, lasts };
  return result;
}

function leavesOf(value: Json | undefined): (string | number)[] {
  if (typeof value === 'string' || typeof value === 'number') return [value];
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(leavesOf) : [];
}

/**
 * A retry must not be given a sandbox that has been torn down. A cleanup is for the values that it was registered in, that
 * it has read, and that its data names. It may be for any if it is for none by that, or if its data names none: what it
 * has read is then perhaps only a credential.
 */
export function endMemosOfCleanup(
  draft: Draft,
  { rootId }: Run,
  { data, isInOnce }: Cleanup['detail'],
  keysRead: string[] = [],
): void {
  const named = new Set(leavesOf(data));
  const memos = draft.select('memos', { rootId }).filter(({ value }) => value?.lasts !== undefined);
  const isNamed = ({ value }: Memo) => leavesOf(value?.result).some((leaf) => named.has(leaf));
  const isPlaced = isInOnce || (named.size > 0 ? memos.some(isNamed) : keysRead.length > 0);
  for (const memo of memos) {
    if (memo.value && (!isPlaced || isNamed(memo) || keysRead.includes(memo.name))) memo.value.lasts = false;
  }
}

/** A value that comes after its run has given it up is too late for the cleanups, which may have been for it. */
export const hasMissedCleanups = (draft: Draft, run: Run) =>
  takesNoMoreSteps(run) && draft.root(run).state.hadCleanup === true;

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
