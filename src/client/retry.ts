import { admitRetry } from '../domain/retrying.js';
import type { RetryRequest } from '../protocol/request.js';
import { excludeOlderReleases, RECOVERY } from '../store/migrate.js';
import type { Scope } from './scope.js';
import { confirming, startAndConfirm } from './start.js';

/** Like `startRun`, every stage can be repeated. Returns the id of the retry. */
export function retryRun(scope: Scope, id: string, request: RetryRequest): Promise<string> {
  return confirming('It is safe to retry the same run again.', async (giveUpAt) => {
    // A refusal must not be what shuts older releases out.
    await rehearseRetry(scope, id);
    await excludeOlderReleases(scope.store.database, RECOVERY);
    return startAndConfirm(scope, await scope.withRun(id, (draft, run) => admitRetry(draft, run, request)), giveUpAt);
  });
}

/** Throws what a retry would be refused with, and writes nothing. Returns the id of the retry if there is one already. */
export async function rehearseRetry(scope: Scope, id: string): Promise<string | undefined> {
  const run = await scope.getRun(id);
  const retry = await scope.store.read((draft) => admitRetry(draft, run, {}), [run]);
  return retry.firstExecution === null ? undefined : retry.id;
}
