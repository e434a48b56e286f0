import { approvalQuerySchema, questionQuerySchema } from '../protocol/queries.js';
import type { Caller } from './authorize.js';
import { getApproval, getQuestion, runOfJob } from './lookups.js';
import { type Route, route } from './route.js';
import { schemas } from './schemas.js';

type Shared = Pick<Route, 'method' | 'replies' | 'errors'>;

const deciding: Shared = {
  method: 'POST',
  replies: { 200: { description: 'The closed request.', json: schemas.Approval } },
  errors: ['run_not_found', 'approval_not_found', 'approval_closed'],
};

const answering: Shared = {
  method: 'POST',
  replies: { 200: { description: 'The job has its answer. The first one stands.', json: schemas.JobReceipt } },
  errors: ['job_not_found', 'job_closed'],
};

async function approvalFacts(caller: Caller, { run, approval }: { run: string; approval: string }) {
  return { ...(await caller.factsOf(run)), approval: await getApproval(caller.scope, run, approval) };
}

/** The answers that a parked run waits for: decisions on approvals, and the results of questions and jobs. */
export const decisionRoutes = [
  route({
    id: 'listApprovals',
    method: 'GET',
    path: '/approvals',
    summary: 'List approvals, oldest first, and by default the pending ones',
    query: approvalQuerySchema,
    replies: { 200: { description: 'A page of approvals.', json: schemas.ApprovalPage } },
    async handle({ caller, query }) {
      await caller.permit({ type: 'approvals.list', query });
      return caller.reins.approvals.list(query);
    },
  }),
  route({
    ...deciding,
    id: 'approve',
    path: '/runs/{run}/approvals/{approval}/approve',
    summary: 'Approve a tool call',
    body: schemas.ApproveRequest,
    async handle({ caller, params, body }) {
      const { input, remember } = body;
      await caller.permit({ type: 'approval.approve', ...(await approvalFacts(caller, params)), input, remember });
      return caller.reins.run(params.run).approve(params.approval, body);
    },
  }),
  route({
    ...deciding,
    id: 'deny',
    path: '/runs/{run}/approvals/{approval}/deny',
    summary: 'Deny a tool call',
    body: schemas.DenyRequest,
    async handle({ caller, params, body }) {
      await caller.permit({ type: 'approval.deny', ...(await approvalFacts(caller, params)) });
      return caller.reins.run(params.run).deny(params.approval, body);
    },
  }),
  route({
    id: 'listQuestions',
    method: 'GET',
    path: '/questions',
    summary: 'List questions, oldest first, and by default the pending ones',
    query: questionQuerySchema,
    replies: { 200: { description: 'A page of questions.', json: schemas.QuestionPage } },
    async handle({ caller, query }) {
      await caller.permit({ type: 'questions.list', query });
      return caller.reins.questions.list(query);
    },
  }),
  route({
    id: 'answer',
    method: 'POST',
    path: '/runs/{run}/questions/{question}/answer',
    summary: 'Answer a question, with a value or an error',
    body: schemas.AnswerRequest,
    replies: { 200: { description: 'The closed question.', json: schemas.Question } },
    errors: ['run_not_found', 'question_not_found', 'question_closed'],
    async handle({ caller, params, body: { value, error } }) {
      const facts = await caller.factsOf(params.run);
      const question = await getQuestion(caller.scope, params.run, params.question);
      await caller.permit({ type: 'question.answer', ...facts, question, value, error });
      return caller.reins.run(params.run).answer(params.question, value, { error });
    },
  }),
  route({
    ...answering,
    id: 'completeJob',
    path: '/jobs/{token}/complete',
    summary: 'Give a job its result',
    body: schemas.JobResult,
    async handle({ caller, params: { token }, body }) {
      await caller.run('job.complete', await runOfJob(caller.scope, token));
      return caller.reins.jobs.complete(token, body.result);
    },
  }),
  route({
    ...answering,
    id: 'failJob',
    path: '/jobs/{token}/fail',
    summary: 'Give a job an error result',
    body: schemas.JobFailure,
    async handle({ caller, params: { token }, body }) {
      await caller.run('job.fail', await runOfJob(caller.scope, token));
      return caller.reins.jobs.fail(token, body.message);
    },
  }),
];
