import { eraseThread, ownedBy } from '../store/erase.js';
import { stopRun } from '../store/stop.js';
import { awaitResult } from './follow.js';
import type { Scope } from './scope.js';

export async function deleteThread(scope: Scope, id: string, signal?: AbortSignal): Promise<void> {
  const { store, tenant, actor } = scope;
  for (;;) {
    const stopping = await store.withThread(tenant, id, async (tx) => {
      const open = await tx.db
        .selectFrom('runs')
        .select('id')
        .where('tenant', '=', tenant)
        .where('status', 'in', ['queued', 'running', 'awaiting_approval', 'awaiting_job', 'stopping'])
        .where((row) => row.or([row('threadId', '=', id), row('threadId', 'in', ownedBy(tx.db, tenant, id))]))
        .execute();
      for (const run of open) {
        await stopRun(tx, await tx.run(run.id), { status: 'aborted', reason: 'Its thread was deleted.', by: actor });
      }
      if (open.length === 0) await eraseThread(tx, tenant, id);
      return open;
    });
    if (stopping.length === 0) return;
    await Promise.all(stopping.map((run) => awaitResult(scope, run.id, signal)));
  }
}
