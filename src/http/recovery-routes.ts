import type { RetryRequest } from '../protocol/request.js';
import type { Caller } from './authorize.js';
import { route } from './route.js';
import { schemas } from './schemas.js';

/** A retry is a start, and new terms could undo what `allow` has checked of one. So it is asked about a start as well. */
export async function permitTerms(caller: Caller, id: string, terms: RetryRequest): Promise<void> {
  const { run, ...facts } = await caller.factsOf(id);
  const { spec, state } = await caller.scope.getRun(run);
  const { priority, whenClosed } = spec;
  const { deadline, budget = state.budget ?? spec.budget, maxTurns = state.maxTurns } = terms;
  const key = budget?.key ?? (state.budget ?? spec.budget)?.key;
  const allowance = { deadline, maxTurns, budget: budget && { ...budget, key } };
  await caller.permitStart({ ...facts, input: [], priority, whenClosed, ...allowance });
}

export const recoveryRoutes = [
  route({
    id: 'pauseRun',
    method: 'POST',
    path: '/runs/{run}/pause',
    summary: 'Pause a run',
    body: schemas.PauseRunRequest,
    replies: { 202: { description: 'No new call or request starts.', json: schemas.RunStatus } },
    errors: ['run_not_found', 'run_closed'],
    async handle({ caller, params, body }) {
      const run = await caller.run('run.pause', params.run);
      await run.pause(body);
      return run.status();
    },
  }),
  route({
    id: 'resumeRun',
    method: 'POST',
    path: '/runs/{run}/resume',
    summary: 'Let a paused run go on',
    body: schemas.ResumeRunRequest,
    replies: { 202: { description: 'The run goes on, unless an emergency stop holds it.', json: schemas.RunStatus } },
    errors: ['run_not_found', 'run_closed'],
    async handle({ caller, params, body }) {
      const run = await caller.run('run.resume', params.run);
      if (body.budget || body.maxTurns) await permitTerms(caller, run.id, body);
      await run.resume(body);
      return run.status();
    },
  }),
  route({
    id: 'retryRun',
    method: 'POST',
    path: '/runs/{run}/retry',
    summary: 'Start a run that goes on from where this one stopped',
    body: schemas.RetryRequest,
    replies: { 202: { description: 'The retry, which is the same for every request.', json: schemas.RunStatus } },
    errors: [
      'run_not_found',
      'retry_refused',
      'thread_busy',
      'resource_closed',
      'run_id_reused',
      'admission_unconfirmed',
    ],
    async handle({ caller, params, body }) {
      const run = await caller.run('run.retry', params.run);
      await permitTerms(caller, run.id, body);
      return (await run.retry(body)).status();
    },
  }),
  route({
    id: 'getRunEffects',
    method: 'GET',
    path: '/runs/{run}/effects',
    summary: 'List every tool call of a run and its sub-agents',
    replies: { 200: { description: 'Each with its approval, attempts and outcome.', json: schemas.Effects } },
    errors: ['run_not_found'],
    handle: async ({ caller, params }) => ({ items: await (await caller.run('run.read', params.run)).effects() }),
  }),
  route({
    id: 'pause',
    method: 'POST',
    path: '/pause',
    summary: 'The emergency stop, for an agent, a tool or the tenant',
    body: schemas.PauseRequest,
    replies: { 200: { description: 'The pause, with what was in flight.', json: schemas.PauseReceipt } },
    async handle({ caller, body }) {
      await caller.permit({ type: 'tenant.pause', agent: body.agent, tool: body.tool });
      return caller.reins.pause(body);
    },
  }),
  route({
    id: 'resume',
    method: 'POST',
    path: '/resume',
    summary: 'Lift the emergency stop that has just this scope',
    body: schemas.PauseRequest,
    replies: { 200: { description: 'What was lifted, and what is still in force.', json: schemas.Resumption } },
    async handle({ caller, body }) {
      await caller.permit({ type: 'tenant.resume', agent: body.agent, tool: body.tool });
      return caller.reins.resume(body);
    },
  }),
  route({
    id: 'listPauses',
    method: 'GET',
    path: '/pauses',
    summary: 'List the emergency stops in force',
    replies: { 200: { description: 'Oldest first.', json: schemas.Pauses } },
    async handle({ caller }) {
      await caller.permit({ type: 'pauses.read' });
      return { items: await caller.reins.pauses.list() };
    },
  }),
  route({
    id: 'getPause',
    method: 'GET',
    path: '/pauses/{pause}',
    summary: "Read an emergency stop's receipt",
    replies: { 200: { description: 'With how each thing in flight has ended so far.', json: schemas.PauseReceipt } },
    errors: ['pause_not_found'],
    async handle({ caller, params }) {
      await caller.permit({ type: 'pauses.read' });
      return caller.reins.pauses.get(params.pause);
    },
  }),
];
