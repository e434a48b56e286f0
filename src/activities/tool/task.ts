import { setTimeout as sleep } from 'node:timers/promises';
import type { Claimant } from '../../domain/claims.js';
import { detachCall } from '../../domain/tasks.js';
import type { CallResult } from '../../protocol/wire.js';
import { excludeOlderReleases, WAITS } from '../../store/migrate.js';
import type { Attempt } from '../runtime/attempt.js';
import { Interrupted } from '../runtime/attempt.js';
import { viewOf } from '../runtime/view.js';

/** Where commits are polled for, every change in the tree is a reason to look. */
const BETWEEN_LOOKS_MS = 100;

/** Answers a cleared call with its receipt. The view has the task, which makes the workflow start it. */
export async function startTask(attempt: Attempt, claimant: Claimant, taskQueue?: string): Promise<CallResult> {
  await attempt.retryStoreOutage(() => excludeOlderReleases(attempt.services.store.database, WAITS));
  const { refusal, view } = await attempt.write((draft, run) => ({
    refusal: detachCall(draft, run, claimant, taskQueue),
    view: viewOf(attempt.services, draft, run),
  }));
  if (refusal) throw new Interrupted(refusal);
  return { next: 'finished', view };
}

/** Interrupts the attempt once its task is cancelled, on any worker. Returns what ends the watch. */
export function watchForCancel(attempt: Attempt, rootId: string, id: string): () => void {
  const { store } = attempt.services;
  const over = new AbortController();
  const isCancelled = async () => {
    if (await store.read((draft) => draft.find('calls', { id })?.detail.isCancelled)) return true;
    return sleep(BETWEEN_LOOKS_MS, undefined, { signal: over.signal });
  };
  store.changes
    .follow([`task:${rootId}`], over.signal)
    .until(isCancelled)
    .then(
      () => over.signal.aborted || attempt.interrupt('cancelled'),
      () => {},
    );
  return () => over.abort();
}
