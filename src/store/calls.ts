import { toApproval } from '../domain/approvals.js';
import { toQuestion } from '../domain/questions.js';
import type { Call, JobRecord } from '../domain/records.js';
import type { Run } from '../domain/run.js';
import { ReinsError } from '../protocol/errors.js';
import { inChunks } from './chunks.js';
import type { Db } from './tables.js';

/** With the tool's whole result. */
export function readCallResult(db: Db, runId: string, id: string) {
  return db
    .selectFrom('calls')
    .select(['id', 'detail', 'answer', 'value'])
    .where('id', '=', id)
    .where('runId', '=', runId)
    .executeTakeFirst();
}

/** What the model was told of each of these calls. */
export async function readAnswers(db: Db, ids: string[]): Promise<Map<string, Call['answer']>> {
  const answers = new Map<string, Call['answer']>();
  for (const some of inChunks(ids)) {
    const calls = await db.selectFrom('calls').select(['id', 'answer']).where('id', 'in', some).execute();
    for (const { id, answer } of calls) answers.set(id, answer);
  }
  return answers;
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

/**
 * The approvals, questions and calls of root runs, and the calls for which their sub-agents asked a person.
 *
 * @param withValues Also reads each tool's whole result.
 */
export async function readCallsOfRuns(db: Db, roots: Run[], withValues: boolean) {
  const idsOf = (runs: Run[]) => runs.map(({ id }) => id);
  const read = async <Row>(runs: Run[], query: (ids: string[]) => { execute(): Promise<Row[]> }) => {
    const pages: Row[][] = [];
    for (const ids of inChunks(idsOf(runs))) pages.push(await query(ids).execute());
    return pages.flat();
  };
  const approvals = await read(
    roots.filter(({ state }) => state.approvalsAsked),
    (ids) => db.selectFrom('approvals').selectAll().where('rootId', 'in', ids).orderBy('number'),
  );
  const questions = await read(
    roots.filter(({ state }) => state.questionsAsked),
    (ids) => db.selectFrom('questions').selectAll().where('rootId', 'in', ids).orderBy('number'),
  );
  const columns = db
    .selectFrom('calls')
    .select(['id', 'runId', 'detail', 'answer'])
    .$if(withValues, (query) => query.select('value'));
  const calls = await read(roots, (ids) => columns.where('runId', 'in', ids).orderBy('turn').orderBy('position'));
  const below = [...approvals, ...questions].flatMap(({ runId, rootId, callId }) => (runId === rootId ? [] : callId));
  for (const ids of inChunks(below)) calls.push(...(await columns.where('id', 'in', ids).execute()));
  return { approvals: approvals.map(toApproval), questions: questions.map(toQuestion), calls };
}
