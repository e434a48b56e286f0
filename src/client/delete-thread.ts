import { stopOrEraseThread } from '../store/erase.js';
import { awaitResult } from './follow.js';
import type { Scope } from './scope.js';

export async function deleteThread(scope: Scope, id: string, signal?: AbortSignal): Promise<void> {
  for (;;) {
    const stopping = await stopOrEraseThread(scope.store, scope.tenant, id, scope.actor);
    if (stopping.length === 0) return;
    await Promise.all(stopping.map((runId) => awaitResult(scope, runId, signal)));
  }
}
