import { z } from 'zod';
import { readTurns } from '../client/turns.js';
import { findApproval } from '../domain/approvals.js';
import { checkEdit } from '../domain/decisions.js';
import { ReinsError } from '../protocol/errors.js';
import { pageQuerySchema } from '../protocol/queries.js';
import { turnQuerySchema } from '../protocol/turns.js';
import { listBudgets, listLimits, listLocks } from '../store/in-force.js';
import { type Action, type Caller, passes } from './authorize.js';
import { getApproval, getQuestion } from './lookups.js';
import { permitTerms } from './recovery-routes.js';
import { route } from './route.js';
import { schemas } from './schemas.js';

/** The names of those of the actions that `allow` permits. */
async function permitted({ identity }: Caller, actions: [name: string, Action][]): Promise<{ allowed: string[] }> {
  const answers = await Promise.all(actions.map(([, action]) => identity.allow(action)));
  return { allowed: actions.flatMap(([name], place) => (answers[place] === true ? name : [])) };
}

const listRoute = (
  what: 'Locks' | 'Limits' | 'Budgets',
  summary: string,
  list: typeof listLocks | typeof listLimits | typeof listBudgets,
) =>
  route({
    id: `list${what}`,
    method: 'GET',
    path: `/${what.toLowerCase()}`,
    summary,
    replies: { 200: { description: 'At most a few hundred.', json: schemas[what] } },
    async handle({ caller }) {
      await caller.permit({
        type: ({ Locks: 'locks.list', Limits: 'limits.list', Budgets: 'budgets.list' } as const)[what],
      });
      return { items: await list(caller.scope.store.db, caller.scope.tenant) };
    },
  });

/** What a person needs in order to see what runs did, and to decide. The console is made of these. */
export const inspectionRoutes = [
  route({
    id: 'getRunTurns',
    method: 'GET',
    path: '/runs/{run}/turns',
    summary: "Read a run's last turns, or those before a page",
    query: turnQuerySchema,
    replies: {
      200: { description: 'Each with its messages, answer, calls, times and usage.', json: schemas.TurnPage },
    },
    errors: ['run_not_found'],
    handle: async ({ caller, params, query }) =>
      readTurns(caller.scope, (await caller.run('run.read', params.run)).id, query),
  }),
  route({
    id: 'getRunRequest',
    method: 'GET',
    path: '/runs/{run}/requests/{turn}',
    summary: 'Read what the model was sent in a turn',
    replies: { 200: { description: 'Without credentials.', json: schemas.TurnRequest } },
    errors: ['run_not_found', 'request_not_found'],
    async handle({ caller, params, settings }) {
      // An `allow` that lets users read their own runs was not written to show them the instructions.
      if (!settings.allowRequests) throw new ReinsError('forbidden', 'The handler was made without `allowRequests`.');
      return (await caller.run('run.request', params.run)).request(Number(params.turn));
    },
  }),
  route({
    id: 'getRunChildren',
    method: 'GET',
    path: '/runs/{run}/children',
    summary: "List a run's sub-agents, newest first",
    query: pageQuerySchema,
    replies: { 200: { description: 'A page of runs.', json: schemas.RunPage } },
    errors: ['run_not_found'],
    handle: async ({ caller, params, query }) =>
      caller.reins.runs.list({ ...query, parentId: (await caller.run('run.read', params.run)).id }),
  }),
  route({
    id: 'getApproval',
    method: 'GET',
    path: '/runs/{run}/approvals/{approval}',
    summary: 'Read an approval, pending or closed',
    replies: { 200: { description: 'The request.', json: schemas.Approval } },
    errors: ['run_not_found', 'approval_not_found'],
    handle: async ({ caller, params }) =>
      getApproval(caller.scope, (await caller.run('run.read', params.run)).id, params.approval),
  }),
  route({
    id: 'getQuestion',
    method: 'GET',
    path: '/runs/{run}/questions/{question}',
    summary: 'Read a question, pending or closed',
    replies: { 200: { description: 'The question.', json: schemas.Question } },
    errors: ['run_not_found', 'question_not_found'],
    handle: async ({ caller, params }) =>
      getQuestion(caller.scope, (await caller.run('run.read', params.run)).id, params.question),
  }),
  route({
    id: 'checkEdit',
    method: 'POST',
    path: '/runs/{run}/approvals/{approval}/check',
    summary: "Check edited arguments against the tool's JSON Schema, and change nothing",
    body: schemas.EditRequest,
    replies: { 200: { description: 'Without a schema to ask, "isChecked" is false.', json: schemas.EditCheck } },
    errors: ['run_not_found', 'approval_not_found'],
    async handle({ caller, params, body: { input } }) {
      const [facts, approval] = [
        await caller.factsOf(params.run),
        await getApproval(caller.scope, params.run, params.approval),
      ];
      await caller.permit({ type: 'approval.approve', ...facts, approval, input });
      const run = await caller.scope.getRun(params.run);
      const record = await caller.scope.store.read((draft) => findApproval(draft, run, approval.id));
      const checked = record && checkEdit(record, input);
      return { isChecked: checked !== undefined, ...checked };
    },
  }),
  route({
    id: 'getRunPermissions',
    method: 'GET',
    path: '/runs/{run}/permissions',
    summary: 'Ask what this identity may do with a run',
    query: z.strictObject({}),
    replies: {
      200: {
        description: 'Actions, and those on a pending request with its id, as in "approval.deny a1".',
        json: schemas.Permissions,
      },
    },
    errors: ['run_not_found'],
    async handle({ caller, params, settings }) {
      const { approvals, questions } = await (await caller.run('run.read', params.run)).status();
      const facts = await caller.factsOf(params.run);
      const types = [
        'run.steer',
        'run.pause',
        'run.resume',
        'run.abort',
        'run.retry',
        ...(settings.allowRequests ? (['run.request'] as const) : []),
      ] as const;
      const { allowed } = await permitted(caller, [
        ...types.map((type): [string, Action] => [type, { type, ...facts }]),
        ...approvals.flatMap((approval) =>
          (['approval.approve', 'approval.deny'] as const).map((type): [string, Action] => [
            `${type} ${approval.id}`,
            { type, ...facts, approval },
          ]),
        ),
        ...questions.map((question): [string, Action] => [
          `question.answer ${question.id}`,
          { type: 'question.answer', ...facts, question },
        ]),
      ]);
      const mayStart = allowed.includes('run.retry') && (await passes(permitTerms(caller, params.run, {})));
      return { allowed: allowed.filter((name) => name !== 'run.retry' || mayStart) };
    },
  }),
  route({
    id: 'getPermissions',
    method: 'GET',
    path: '/permissions',
    summary: 'Ask what this identity may list and do in its tenant',
    replies: { 200: { description: 'The types of the actions.', json: schemas.Permissions } },
    handle({ caller }) {
      const lists = (['runs.list', 'approvals.list', 'questions.list', 'usage.read'] as const).map((type) => ({
        type,
        query: {},
      }));
      const others = (['locks.list', 'limits.list', 'budgets.list', 'pauses.read'] as const).map((type) => ({ type }));
      return permitted(
        caller,
        [...lists, ...others].map((action) => [action.type, action]),
      );
    },
  }),
  listRoute('Locks', 'List the resources that are held, waited for or blocked', listLocks),
  listRoute('Limits', "List the limits that the tenant's work holds or waits for", listLimits),
  listRoute('Budgets', "List the shared budgets that the tenant's latest runs name", listBudgets),
];
