import { anyThreadOf, destroyKeys, removeRemains } from '../store/erase-tenant.js';
import { deleteThread } from './delete-thread.js';
import type { Scope } from './scope.js';

export interface Erasure {
  /** The ids of jobs whose cancel had failed and was still to be repeated. They may be running at their providers. */
  uncancelledJobs: string[];
}

export async function eraseTenant(scope: Scope, signal?: AbortSignal): Promise<Erasure> {
  const { store, tenant } = scope;
  const uncancelledJobs: string[] = [];
  for (;;) {
    signal?.throwIfAborted();
    const thread = await anyThreadOf(store.db, tenant);
    if (thread === undefined) {
      if (await destroyKeys(store, tenant)) return { uncancelledJobs };
      continue;
    }
    await deleteThread(scope, thread, signal);
    uncancelledJobs.push(...(await removeRemains(store, tenant, thread)));
  }
}
