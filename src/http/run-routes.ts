import { z } from 'zod';
import type { RunHandle } from '../client/run-handle.js';
import type { RunEvent } from '../protocol/events.js';
import type { Input } from '../protocol/messages.js';
import { keySchema } from '../protocol/parse.js';
import { runQuerySchema } from '../protocol/queries.js';
import { openRunsOn } from '../store/runs.js';
import type { StartFacts } from './authorize.js';
import { checkFiles } from './files.js';
import { type Call, route, whileCallerWaits } from './route.js';
import { schemas } from './schemas.js';
import { dataFrame, eventStream } from './sse.js';

const DEFAULT_WAIT_SECONDS = 25;
const cursor = z.int().min(0).optional();

/** What the two routes that start a run have in common. */
export const starting = {
  method: 'POST' as const,
  headers: z.object({ 'Idempotency-Key': keySchema.optional().describe('The same key gives the same run.') }),
  replies: { 202: { description: 'Temporal has durably accepted the run.', json: schemas.RunStatus } },
  errors: [
    ...(['idempotency_conflict', 'thread_busy', 'resource_closed', 'run_id_reused', 'admission_unconfirmed'] as const),
  ],
};

/** A start that would abort or steer another run needs permission for that as well. */
export async function permitStart(
  { caller, settings }: Pick<Call, 'caller' | 'settings'>,
  start: Pick<StartFacts, 'agent' | 'input'> & Partial<StartFacts>,
): Promise<void> {
  checkFiles(start.input, settings.allowFileUrl);
  await caller.permitStart(start);
  const { thread, whenBusy } = start;
  if (thread === undefined || (whenBusy !== 'interrupt' && whenBusy !== 'steer')) return;
  for (const { id } of await openRunsOn(caller.scope.store.db, caller.scope.tenant, thread)) {
    await caller.run(whenBusy === 'steer' ? 'run.steer' : 'run.abort', id);
  }
}

const messageRoute = (kind: 'steer' | 'followUp', segment: string, summary: string) =>
  route({
    id: `${kind}Run`,
    method: 'POST',
    path: `/runs/{run}/${segment}`,
    summary,
    headers: z.object({ 'Idempotency-Key': keySchema.optional().describe('The same key queues the message once.') }),
    body: schemas.MessageRequest,
    replies: { 202: { description: 'The message is in the inbox.', json: schemas.InboxItem } },
    errors: ['run_not_found', 'run_closed', 'idempotency_conflict'],
    async handle({ caller, settings, params, headers, body }) {
      checkFiles(body.input, settings.allowFileUrl);
      const run = await caller.run(`run.${kind}`, params.run);
      return run[kind](body.input as Input, { idempotencyKey: headers['Idempotency-Key'] });
    },
  });

export const runRoutes = [
  route({
    ...starting,
    id: 'startRun',
    path: '/runs',
    summary: 'Start a run',
    body: schemas.StartRequest,
    async handle(call) {
      const { caller, headers, body } = call;
      await permitStart(call, body);
      const idempotencyKey = headers['Idempotency-Key'];
      return (await caller.reins.start({ ...body, input: body.input as Input, idempotencyKey })).status();
    },
  }),
  route({
    id: 'listRuns',
    method: 'GET',
    path: '/runs',
    summary: 'List runs, newest first',
    query: runQuerySchema,
    replies: { 200: { description: 'A page of runs.', json: schemas.RunPage } },
    async handle({ caller, query }) {
      await caller.permit({ type: 'runs.list', query, thread: query.thread });
      return caller.reins.runs.list(query);
    },
  }),
  route({
    id: 'getRun',
    method: 'GET',
    path: '/runs/{run}',
    summary: "Read a run's status",
    replies: { 200: { description: 'The status, with pending approvals.', json: schemas.RunStatus } },
    errors: ['run_not_found'],
    handle: async ({ caller, params }) => (await caller.run('run.read', params.run)).status(),
  }),
  route({
    id: 'getRunResult',
    method: 'GET',
    path: '/runs/{run}/result',
    summary: "Wait for a run's result",
    query: z.strictObject({
      wait: z.number().min(0).max(300).optional().describe(`In seconds. Default ${DEFAULT_WAIT_SECONDS}.`),
    }),
    replies: {
      200: { description: 'The run has closed, with any outcome.', json: schemas.RunResult },
      202: { description: 'The run is still open. Ask again.', json: schemas.RunStatus },
    },
    errors: ['run_not_found'],
    async handle({ caller, request, params, query: { wait = DEFAULT_WAIT_SECONDS } }) {
      const run = await caller.run('run.read', params.run);
      const result = await whileCallerWaits(wait * 1000, request, (signal) => run.result({ signal }));
      if (result) return result;
      const status = await run.status();
      return status.closedAt ? run.result() : Response.json(status, { status: 202 });
    },
  }),
  route({
    id: 'streamRunEvents',
    method: 'GET',
    path: '/runs/{run}/events',
    summary: "Follow a run's events",
    query: z.strictObject({
      after: cursor.describe('Starts after the event with this cursor.'),
      children: z.boolean().optional().describe("Includes every event of the run's descendants."),
    }),
    headers: z.object({ 'Last-Event-ID': cursor.describe('Takes the place of "after".') }),
    replies: {
      200: { description: "Server-sent events up to run_end. An event's id is its cursor.", events: schemas.RunEvent },
      204: { description: 'The run has closed and no event is left. This stops an EventSource from reconnecting.' },
    },
    errors: ['run_not_found'],
    async handle({ caller, request, settings, params, query, headers }) {
      const run = await caller.run('run.read', params.run);
      const options = { after: headers['Last-Event-ID'] ?? query.after, children: query.children };
      if (await shouldYield(run, options)) return new Response(null, { status: 204 });
      return eventStream((signal) => toFrames(run.events({ ...options, signal })), {
        request,
        keepAliveMs: settings.keepAliveMs,
        onFailure: (error) => `event: problem\n${dataFrame(settings.explain(error, request))}`,
      });
    },
  }),
  messageRoute('steer', 'steer', 'Add a message before the next model request'),
  messageRoute('followUp', 'follow-up', 'Add a message for when the run would otherwise finish'),
  route({
    id: 'abortRun',
    method: 'POST',
    path: '/runs/{run}/abort',
    summary: 'Abort a run',
    body: schemas.AbortRequest,
    replies: { 202: { description: 'No new effect starts, and the result will be aborted.', json: schemas.RunStatus } },
    errors: ['run_not_found', 'run_closed'],
    async handle({ caller, params, body }) {
      const run = await caller.run('run.abort', params.run);
      await run.abort(body);
      return run.status();
    },
  }),
];

async function shouldYield(run: RunHandle, options: { after?: number; children?: boolean }): Promise<boolean> {
  if (!options.after || !(await run.status()).closedAt) return false;
  for await (const _ of run.events(options)) return false;
  return true;
}

async function* toFrames(events: AsyncIterable<RunEvent>): AsyncGenerator<string> {
  for await (const event of events) yield `id: ${event.cursor}\n${dataFrame(event)}`;
}
