import type { Draft } from './draft.js';
import { derivedId } from './ids.js';
import { HANDOVER_MS } from './jobs.js';
import { endMemosOfCleanup } from './memos.js';
import type { Cleanup } from './records.js';
import type { Run } from './run.js';

/** The cleanup to run next: the latest that settling owes. */
export function nextCleanup(draft: Draft, run: Run): Cleanup | undefined {
  return draft.select('cleanups', { runId: run.id, retryAt: null }, { by: 'position', descending: true, limit: 1 })[0];
}

/** Registering the same name and data again changes nothing. Returns the cleanup if the run has closed without it. */
export function addCleanup(draft: Draft, run: Run, detail: Cleanup['detail']): Cleanup | undefined {
  const { by: _by, isInOnce: _isInOnce, ...same } = detail;
  const cleanup = {
    tenant: run.tenant,
    id: derivedId('cleanup', run.id, same),
    runId: run.id,
    position: (nextCleanup(draft, run)?.position ?? 0) + 1,
    taskQueue: run.taskQueue,
    detail,
    retryAt: run.closedAt === null ? null : draft.now + HANDOVER_MS,
  };
  if (!draft.find('cleanups', { id: cleanup.id })) draft.records('cleanups').add(cleanup);
  draft.root(run).state.hadCleanup = true;
  if (cleanup.retryAt === null) return undefined;
  // The run can be retried before this one has finished.
  endMemosOfCleanup(draft, run, detail);
  return cleanup;
}

/** Strikes a cleanup off, even one that failed with a `problem`. */
export function recordCleanup(draft: Draft, run: Run, id: string, problem?: string, keysRead: string[] = []): void {
  const cleanup = draft.find('cleanups', { id });
  if (!cleanup) return;
  draft.records('cleanups').remove(cleanup);
  endMemosOfCleanup(draft, run, cleanup.detail, keysRead);
  if (problem) draft.emit(run, { type: 'warning', code: 'cleanup_failed', message: problem });
}
