import { z } from 'zod';
import type { OperationOptions } from '../../client/options.js';
import { readUiMessages } from '../../client/ui-messages.js';
import { derivedId } from '../../domain/ids.js';
import { runNotFound } from '../../domain/run.js';
import { type Duration, toMs } from '../../protocol/duration.js';
import { type ErrorCode, ReinsError } from '../../protocol/errors.js';
import type { RunError } from '../../protocol/run.js';
import { findEntry } from '../../store/entries.js';
import { latestRunOn, openRunsOn } from '../../store/runs.js';
import type { Caller, Identity, StartFacts } from '../authorize.js';
import { checkFiles } from '../files.js';
import { getApproval } from '../lookups.js';
import { type Call, route, whileCallerWaits } from '../route.js';
import { createRouter, type Handler, type HandlerOptions } from '../router.js';
import { streamAnswer } from './stream.js';
import { cannotRewrite, chatBodySchema, readSubmission, type Submission } from './submission.js';

const STOP_WAIT_MS = 10_000;

/** How a message is run. The browser has no say in it. */
export interface ChatRun extends Pick<OperationOptions, 'labels' | 'budget'> {
  agent: string;
  context?: unknown;
  locks?: string[];
  deadline?: Duration;
  /** What a message does while the chat has an open run. Default `reject`. */
  whenBusy?: 'reject' | 'interrupt';
}

export interface ChatRequest<Who extends Identity = Identity> {
  request: Request;
  /** What `authorize` returned. */
  identity: Who;
  /** The chat's id. */
  thread: string;
  /** The fields that the page added to the request. They are the browser's word, so check them. */
  body: Record<string, unknown>;
}

export interface ChatHandlerOptions<Who extends Identity = Identity> extends HandlerOptions<Who> {
  run: ChatRun | ((chat: ChatRequest<Who>) => ChatRun | Promise<ChatRun>);
  /** For how long after its end a run is still replayed to a page that resumes. Default 1 minute. */
  resumeWindow?: Duration;
  /** What the page is told of a failed run. Default: its code, and not its message. */
  errorText?(error: RunError): string;
}

/**
 * The server side of the AI SDK's `useChat`, as a fetch handler. A chat is a thread, and each message starts a run.
 * `basePath` defaults to `/api/chat`, as `useChat` does.
 *
 * @example const handler = createChatHandler({ reins, authorize, run: { agent: 'support' } });
 */
export function createChatHandler<Who extends Identity>(options: ChatHandlerOptions<Who>): Handler {
  const { run, basePath = '/api/chat', errorText = ({ code }) => `The run failed (${code}).` } = options;
  if (typeof run !== 'function' && typeof run?.agent !== 'string') {
    throw new ReinsError('invalid_config', 'A chat handler needs "run": { agent }, or a function that returns it.');
  }
  const resumeWindowMs = toMs(options.resumeWindow ?? '1m', 'resumeWindow');

  const routes = [
    route({
      id: 'submit',
      method: 'POST',
      path: '',
      summary: 'Send a message or decisions, and stream the answer',
      body: chatBodySchema,
      replies: { 200: { description: 'A UI message stream.' } },
      async handle(call) {
        const { caller, request } = call;
        const { id: thread, messages, messageId, trigger, ...body } = call.body;
        const submission = readSubmission(caller.scope, call.body);
        await caller.thread(thread);
        if (submission.kind === 'decisions') {
          await decide(caller, thread, submission);
          return streamAnswer(call, { runId: submission.runId, afterApproval: submission.lastSeen, errorText });
        }
        const identity = caller.identity as Who;
        const how = typeof run === 'function' ? await run({ request, identity, thread, body }) : run;
        return streamAnswer(call, { runId: await send(call, thread, submission, how), errorText });
      },
    }),
    route({
      id: 'resume',
      method: 'GET',
      path: '/{thread}/stream',
      summary: 'Stream the current answer from its beginning',
      replies: { 200: { description: 'A UI message stream.' }, 204: { description: 'The chat is idle.' } },
      async handle(call) {
        const thread = await call.caller.thread(call.params.thread);
        const runId = await runToResume(call.caller, thread.id, resumeWindowMs);
        return runId ? streamAnswer(call, { runId, errorText }) : new Response(null, { status: 204 });
      },
    }),
    route({
      id: 'messages',
      method: 'GET',
      path: '/{thread}/messages',
      summary: 'Read the stored messages',
      replies: { 200: { description: 'UI messages.' } },
      handle: async ({ caller, params }) => readUiMessages(caller.scope, (await caller.thread(params.thread)).id),
    }),
    route({
      id: 'stop',
      method: 'POST',
      path: '/{thread}/stop',
      summary: "Abort the chat's open runs",
      body: z.strictObject({}),
      replies: { 200: { description: 'The ids of the runs.' } },
      handle: async (call) => ({ stopped: await stop(call, call.params.thread) }),
    }),
  ];
  return createRouter(routes, { ...options, basePath });
}

type Of<Kind> = Extract<Submission, { kind: Kind }>;

const ignoring = (code: ErrorCode) => (error: unknown) => {
  if (!(error instanceof ReinsError && error.code === code)) throw error;
};

async function send({ caller, settings }: Call, thread: string, { id, input }: Of<'message'>, how: ChatRun) {
  const { store, tenant } = caller.scope;
  const options = { ...how, whenBusy: how.whenBusy ?? 'reject' };
  checkFiles(input, settings.allowFileUrl);
  await caller.permitStart({ ...options, thread, input: input as StartFacts['input'] });
  // A stored message has its entry's id, and one that this page sent has the id that its key was made from.
  if (await findEntry(store.db, tenant, id)) throw cannotRewrite();
  const idempotencyKey = derivedId('chat', thread, id);
  try {
    return (await caller.reins.start({ ...options, thread, input, idempotencyKey })).id;
  } catch (error) {
    throw error instanceof ReinsError && error.code === 'idempotency_conflict' ? cannotRewrite() : error;
  }
}

/** A request that has closed meanwhile is passed over: the stream then shows the decision that stands. */
async function decide(caller: Caller, thread: string, { runId, decisions, lastSeen }: Of<'decisions'>): Promise<void> {
  const { scope } = caller;
  if ((await scope.getRun(runId)).threadId !== thread) throw runNotFound(runId);
  await getApproval(scope, runId, lastSeen);
  const facts = await caller.factsOf(runId);
  const due = [];
  for (const decision of decisions) {
    const approval = await getApproval(scope, runId, decision.id);
    if (approval.status !== 'pending') continue;
    await caller.permit({ type: decision.approved ? 'approval.approve' : 'approval.deny', ...facts, approval });
    due.push(decision);
  }
  const run = caller.reins.run(runId);
  for (const { id, approved, reason } of due) {
    await run[approved ? 'approve' : 'deny'](id, { reason }).catch(ignoring('approval_closed'));
  }
}

/** A run may end between a page's reading the messages and its resuming, so one that has just closed counts too. */
async function runToResume({ scope }: Caller, thread: string, windowMs: number): Promise<string | undefined> {
  const open = await openRunsOn(scope.store.db, scope.tenant, thread);
  const active = open.find(({ kind, status }) => kind === 'agent' && status !== 'stopping');
  const run = active ?? (await latestRunOn(scope.store.db, scope.tenant, thread));
  return run?.kind === 'agent' && (run.closedAt === null || Date.now() - run.closedAt < windowMs) ? run.id : undefined;
}

/** Waits a while for the runs to close, so that the page's next message finds the thread free. */
async function stop({ caller, request }: Call, thread: string): Promise<string[]> {
  await caller.thread(thread);
  const open = await openRunsOn(caller.scope.store.db, caller.scope.tenant, thread);
  // Newest first, or aborting one would let the next begin.
  const runs = await Promise.all(open.reverse().map(({ id }) => caller.run('run.abort', id)));
  for (const run of runs) await run.abort('Stopped from the chat.').catch(ignoring('run_closed'));
  await whileCallerWaits(STOP_WAIT_MS, request, (signal) => Promise.all(runs.map((run) => run.result({ signal }))));
  return runs.map(({ id }) => id);
}
