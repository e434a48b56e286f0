import type { Scope } from '../client/scope.js';
import { findApproval, toApproval } from '../domain/approvals.js';
import { findQuestion, toQuestion } from '../domain/questions.js';
import { ReinsError } from '../protocol/errors.js';
import type { Question } from '../protocol/question.js';
import type { Approval } from '../protocol/run.js';
import { quote } from '../protocol/text.js';
import { jobWithToken } from '../store/calls.js';

// What a route has to know before it can ask for permission, and the client does not tell.

export async function getApproval(scope: Scope, runId: string, id: string): Promise<Approval> {
  const run = await scope.getRun(runId);
  const row = await scope.store.read((draft) => findApproval(draft, run, id));
  if (row) return toApproval(row);
  throw new ReinsError('approval_not_found', `Run ${quote(runId)} has no approval ${quote(id)}.`);
}

export async function getQuestion(scope: Scope, runId: string, id: string): Promise<Question> {
  const run = await scope.getRun(runId);
  const row = await scope.store.read((draft) => findQuestion(draft, run, id));
  if (row) return toQuestion(row);
  throw new ReinsError('question_not_found', `Run ${quote(runId)} has no question ${quote(id)}.`);
}

export async function runOfJob({ store, tenant }: Scope, token: string): Promise<string> {
  return (await jobWithToken(store.db, tenant, token)).runId;
}
