import { toApproval } from '../domain/approvals.js';
import type { JobRecord } from '../domain/records.js';
import { ReinsError } from '../protocol/errors.js';
import type { Db } from './tables.js';

/** With the tool's whole result. */
export function readCallResult(db: Db, runId: string, id: string) {
  return db
    .selectFrom('calls')
    .select(['id', 'answer', 'value'])
    .where('id', '=', id)
    .where('runId', '=', runId)
    .executeTakeFirst();
}

/** The whole of what the model has seen the start of. */
export async function readUnclipped(db: Db, id: string): Promise<string | undefined> {
  const call = await db
    .selectFrom('calls')
    .select(['id', 'value', 'unclipped'])
    .where('id', '=', id)
    .executeTakeFirst();
  const whole = call?.unclipped ?? call?.value ?? undefined;
  return typeof whole === 'string' ? whole : JSON.stringify(whole);
}

/** Whether a call is at work, other than in the background. */
export async function hasClaimedCall(db: Db, runId: string): Promise<boolean> {
  const calls = db.selectFrom('calls').select(['id', 'detail']).where('runId', '=', runId);
  return (await calls.where('stage', '=', 'claimed').execute()).some(({ detail }) => !detail.task);
}

export async function jobWithToken(db: Db, tenant: string, token: string): Promise<Pick<JobRecord, 'id' | 'runId'>> {
  const jobs = db.selectFrom('jobs').select(['id', 'runId']).where('tenant', '=', tenant);
  const job = await jobs.where('token', '=', token).executeTakeFirst();
  if (job) return job;
  throw new ReinsError('job_not_found', 'No job has this token. Check the token, the tenant and the store.');
}

/** The outcomes, approvals and calls of root runs, and the calls for which their sub-agents asked for approval. */
export async function readCallsOfRuns(db: Db, tenant: string, ids: string[]) {
  const outcomes = db.selectFrom('runs').select(['id', 'status', 'ending']).where('tenant', '=', tenant);
  const runs = await outcomes.where('id', 'in', ids).execute();
  const known = runs.map(({ id }) => id);
  if (known.length === 0) return { runs, approvals: [], calls: [] };
  const asked = db.selectFrom('approvals').where('rootId', 'in', known);
  const approvals = (await asked.selectAll().orderBy('number').execute()).map(toApproval);
  const columns = db.selectFrom('calls').select(['id', 'runId', 'turn', 'position', 'detail', 'answer']);
  const made = columns.where('runId', 'in', known).union(columns.where('id', 'in', asked.select('callId')));
  return { runs, approvals, calls: await made.orderBy('turn').orderBy('position').execute() };
}
