import { stopForDeletion } from '../domain/erasure.js';
import { ReinsError } from '../protocol/errors.js';
import { quote } from '../protocol/text.js';
import { isUnreadable } from '../store/codec.js';
import type { Erasure } from '../store/erase-tenant.js';
import { anyThreadOf, destroyKeys, openRunsOf, removeThread } from '../store/erase-tenant.js';
import { paced } from '../store/pacing.js';
import { workflowStatus } from '../temporal/workflow-status.js';
import { awaitResult } from './follow.js';
import type { Scope } from './scope.js';

export type { Erasure };

export async function eraseTenant(scope: Scope, signal?: AbortSignal): Promise<Erasure> {
  const { store, tenant } = scope;
  const owed: Erasure = { uncancelledJobs: [], skippedCleanups: 0 };
  let dead = await stopAll(scope, signal);
  for (;;) {
    signal?.throwIfAborted();
    const thread = await anyThreadOf(store.db, tenant);
    if (thread === undefined) {
      if (await destroyKeys(store, tenant)) return owed;
      continue;
    }
    const left = await paced(store.database, () => removeThread(store, tenant, thread, dead));
    if (!left) dead = await stopAll(scope, signal);
    owed.uncancelledJobs.push(...(left?.uncancelledJobs ?? []));
    owed.skippedCleanups += left?.skippedCleanups ?? 0;
  }
}

/** Stops every open run before it waits for any. Returns those that cannot be read, and have no workflow. */
async function stopAll(scope: Scope, signal?: AbortSignal): Promise<Set<string>> {
  const { store, tenant, actor } = scope;
  const dead = new Set<string>();
  const open = await openRunsOf(store.db, tenant);
  for (const id of open) {
    signal?.throwIfAborted();
    try {
      await paced(store.database, () => store.withRun(id, (draft) => stopForDeletion(draft, [id], actor)));
    } catch (error) {
      if (!isUnreadable(error)) throw error;
      if (!(await workflowStatus(scope.connected.temporal, id)).isClosed) {
        const remedy = 'Give the key back, or terminate its workflow, which leaves its cleanups and jobs to you.';
        throw new ReinsError(error.code, `Run ${quote(id)} is open, and cannot be stopped. ${remedy} ${error.message}`);
      }
      dead.add(id);
    }
  }
  for (const id of open) if (!dead.has(id)) await awaitResult(scope, id, signal);
  return dead;
}
