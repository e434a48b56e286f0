import { isForThePage, taskQuestionId } from '../../client/ui/parts.js';
import type { Run } from '../../domain/run.js';
import { type ErrorCode, ReinsError } from '../../protocol/errors.js';
import type { Caller } from '../authorize.js';
import { getApproval } from '../lookups.js';
import type { AnswerSubmission } from './submission.js';

export const ignoring = (code: ErrorCode) => (error: unknown) => {
  if (!(error instanceof ReinsError && error.code === code)) throw error;
};

/**
 * Gives a page's decisions and results to the last of these runs. A request that has closed meanwhile is passed over: the
 * stream then shows what stands. Nothing is written unless all are permitted.
 */
export async function decide(caller: Caller, runs: Run[], { decisions, results }: AnswerSubmission): Promise<void> {
  const run = caller.reins.run(runs.at(-1)?.id ?? '');
  const facts = await caller.factsOf(run.id);
  const due: (() => Promise<unknown>)[] = [];

  for (const { id: given, approved, reason } of decisions) {
    const [runId, id] = [given.slice(0, given.lastIndexOf('/')), given.slice(given.lastIndexOf('/') + 1)];
    // Each retry numbers its approvals from one, so a stale page must not have its decision taken for a later run's.
    if (runId !== run.id) continue;
    const approval = await getApproval(caller.scope, run.id, id);
    if (approval.status !== 'pending') continue;
    await caller.permit({ type: approved ? 'approval.approve' : 'approval.deny', ...facts, approval });
    due.push(() => run[approved ? 'approve' : 'deny'](id, { reason }).catch(ignoring('approval_closed')));
  }

  const questions = results.length > 0 ? (await run.status()).questions.filter(isForThePage) : [];
  for (const question of questions) {
    const result = results.find(({ toolCallId }) =>
      [question.toolCallId, taskQuestionId(question)].includes(toolCallId),
    );
    if (!result) continue;
    const { value, error } = result;
    await caller.permit({ type: 'question.answer', ...facts, question, value, error });
    due.push(() => run.answer(question.id, value, { error }).catch(ignoring('question_closed')));
  }
  for (const write of due) await write();
}
