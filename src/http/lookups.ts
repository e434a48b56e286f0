import type { Scope } from '../client/scope.js';
import { ReinsError } from '../protocol/errors.js';
import type { Approval } from '../protocol/run.js';
import { quote } from '../protocol/text.js';
import { findApproval, toApproval } from '../store/approvals.js';
import { jobWithToken } from '../store/jobs.js';

// What a route has to know before it can ask for permission, and the client does not tell.

export async function getApproval(scope: Scope, runId: string, id: string): Promise<Approval> {
  const row = await findApproval(scope.store.db, await scope.getRun(runId), id);
  if (row) return toApproval(row);
  throw new ReinsError('approval_not_found', `Run ${quote(runId)} has no approval ${quote(id)}.`);
}

export async function runOfJob({ store, tenant }: Scope, token: string): Promise<string> {
  return (await jobWithToken(store.db, tenant, token)).runId;
}

export function runsOn({ store, tenant }: Scope, thread: string) {
  return store.db
    .selectFrom('runs')
    .select(['id', 'kind', 'status', 'closedAt'])
    .where('tenant', '=', tenant)
    .where('threadId', '=', thread)
    .where('status', '!=', 'unconfirmed');
}

/** Oldest first. */
export function openRunsOn(scope: Scope, thread: string) {
  return runsOn(scope, thread).where('closedAt', 'is', null).orderBy('createdAt').execute();
}
