import { z } from 'zod';
import { endOfBranch } from '../../client/ui/branches.js';
import { RetryChains } from '../../client/ui/exchanges.js';
import { type Run, runNotFound } from '../../domain/run.js';
import { toMs } from '../../protocol/duration.js';
import { type ErrorCode, ReinsError } from '../../protocol/errors.js';
import { keySchema } from '../../protocol/parse.js';
import { latestRunOn, openRunsOn } from '../../store/runs.js';
import type { Caller, Identity } from '../authorize.js';
import { type Call, route, whileCallerWaits } from '../route.js';
import { createRouter, type Handler } from '../router.js';
import { decide, ignoring } from './decisions.js';
import { Sender, STOPPED } from './messages.js';
import type { ChatHandlerOptions } from './options.js';
import { pageQuerySchema, readPage } from './page.js';
import { streamAnswer } from './stream.js';
import { chatBodySchema, notASubmission, readSubmission } from './submission.js';

const STOP_WAIT_MS = 10_000;

/**
 * The server side of the AI SDK's `useChat`, as a fetch handler. A chat is a thread, and each message starts a run.
 * `basePath` defaults to `/api/chat`, as `useChat` does.
 *
 * @example const handler = createChatHandler({ reins, authorize, run: { agent: 'support' } });
 */
export function createChatHandler<Who extends Identity>(options: ChatHandlerOptions<Who>): Handler {
  const { run, basePath = '/api/chat', branches = false, toolResults, progress, messageMetadata } = options;
  if (typeof run !== 'function' && typeof run?.agent !== 'string') {
    throw new ReinsError('invalid_config', 'A chat handler needs "run": { agent }, or a function that returns it.');
  }
  if (toolResults !== undefined && toolResults !== 'model' && toolResults !== 'raw') {
    throw new ReinsError('invalid_config', 'toolResults must be "model" or "raw".');
  }
  const resumeWindowMs = toMs(options.resumeWindow ?? '1m', 'resumeWindow');
  const { errorText = ({ code }) => `The run failed (${code}).` } = options;
  const look = { toolResults, progress, messageMetadata, errorText };

  async function senderFor(
    call: Pick<Call, 'caller' | 'request' | 'settings'>,
    thread: string,
    body: Record<string, unknown>,
  ) {
    const identity = call.caller.identity as Who;
    const how = typeof run === 'function' ? await run({ request: call.request, identity, thread, body }) : run;
    return new Sender(call, thread, how, branches === true);
  }

  const routes = [
    route({
      id: 'submit',
      method: 'POST',
      path: '',
      summary: 'Send a message, decisions or results, and stream the answer',
      // With `replay`, the response is the whole answer of the run that has the chat, which may be an earlier message's.
      query: z.object({ replay: z.boolean().optional() }),
      body: chatBodySchema,
      replies: { 200: { description: 'A UI message stream.' } },
      async handle(call) {
        const { caller, query } = call;
        const { id: thread, messages, messageId, trigger, ...body } = call.body;
        const submission = readSubmission(caller.scope, call.body);
        await caller.thread(thread);
        if (submission.kind === 'message') {
          const runId = await (await senderFor(call, thread, body)).send(submission).catch(inPlainWords);
          const active = await activeRunOn(caller, thread);
          const runs = await chainOn(caller, thread, (query.replay && active) || runId);
          const isBehind = !query.replay && active !== undefined && active !== runId;
          return streamAnswer(
            call,
            { runs, isBehind, isNew: runs.at(-1)?.id === runId, sentTo: query.replay ? runId : undefined },
            look,
          );
        }
        const isDecided = submission.decisions.length + submission.results.length > 0;
        let runs = await chainOn(caller, thread, submission.id).catch((error: unknown) => {
          throw !isDecided && error instanceof ReinsError && error.code === 'run_not_found' ? notASubmission() : error;
        });
        if (isDecided) await decide(caller, runs, submission);
        else {
          const runId = await (await senderFor(call, thread, body)).goOn(runs).catch(inPlainWords);
          runs = await chainOn(caller, thread, runId);
        }
        return streamAnswer(call, { runs, seen: query.replay ? undefined : submission }, look);
      },
    }),
    route({
      id: 'resume',
      method: 'GET',
      path: '/{thread}/stream',
      summary: 'Stream the current answer from its beginning',
      query: z.object({ run: keySchema.optional() }),
      replies: { 200: { description: 'A UI message stream.' }, 204: { description: 'The chat is idle.' } },
      async handle(call) {
        const { caller, params, query } = call;
        await caller.thread(params.thread);
        const runId = query.run ?? (await runToResume(caller, params.thread, resumeWindowMs));
        const runs = runId ? (await new RetryChains(caller.scope).load([runId])).of(runId) : [];
        return runs[0]?.threadId === params.thread
          ? streamAnswer(call, { runs }, look)
          : new Response(null, { status: 204 });
      },
    }),
    route({
      id: 'messages',
      method: 'GET',
      path: '/{thread}/messages',
      summary: 'Read the stored messages',
      replies: { 200: { description: 'UI messages.' } },
      handle: async ({ caller, params }) => (await caller.thread(params.thread)).uiMessages(look),
    }),
    route({
      id: 'page',
      method: 'GET',
      path: '/{thread}/page',
      summary: 'Read the end of the chat, or an earlier page',
      query: pageQuerySchema,
      replies: { 200: { description: 'A page.' }, 204: { description: 'The chat is still at this version.' } },
      async handle({ caller, params, query }) {
        await caller.thread(params.thread);
        const page = await readPage(caller.scope, params.thread, query, { ...look, branches });
        return page ?? new Response(null, { status: 204 });
      },
    }),
    route({
      id: 'branch',
      method: 'POST',
      path: '/{thread}/branch',
      summary: 'Switch to another branch',
      body: z.looseObject({ branch: keySchema }),
      replies: { 200: { description: 'The chat is on that branch.' } },
      async handle(call) {
        const { thread } = call.params;
        const { branch, ...body } = call.body;
        await call.caller.thread(thread);
        const sender = await senderFor(call, thread, body);
        await sender.permitBranching();
        await sender.navigate(await endOfBranch(call.caller.scope, thread, branch)).catch(inPlainWords);
        return {};
      },
    }),
    route({
      id: 'stop',
      method: 'POST',
      path: '/{thread}/stop',
      summary: "Abort one of the chat's runs, or all that are open",
      body: z.strictObject({ run: keySchema.optional() }),
      replies: { 200: { description: 'The ids of the runs.' } },
      handle: async (call) => ({ stopped: await stop(call, call.params.thread, call.body.run) }),
    }),
  ];
  return createRouter(routes, { ...options, basePath });
}

/** A page may show a refusal to its user, who has no use for ids and options. */
const PLAIN_WORDS: Partial<Record<ErrorCode, string>> = {
  thread_busy: 'The last answer is not finished. Wait for it or stop it, and try again.',
  retry_refused: 'This answer cannot be tried again. Send a new message.',
};

function inPlainWords(error: unknown): never {
  const words = error instanceof ReinsError && PLAIN_WORDS[error.code];
  throw words ? new ReinsError(error.code, words, { cause: error }) : error;
}

/** A run of this chat with its retries. Throws `run_not_found`. */
async function chainOn({ scope }: Caller, thread: string, runId: string): Promise<Run[]> {
  const runs = (await new RetryChains(scope).load([runId])).of(runId);
  if (runs[0]?.threadId !== thread) throw runNotFound(runId);
  return runs;
}

async function activeRunOn({ scope }: Caller, thread: string): Promise<string | undefined> {
  const open = await openRunsOn(scope.store.db, scope.tenant, thread);
  return open.find(({ kind, status }) => kind === 'agent' && status !== 'stopping')?.id;
}

/** A run may end between a page's reading the messages and its resuming, so one that has just closed counts too. */
async function runToResume(caller: Caller, thread: string, windowMs: number): Promise<string | undefined> {
  const active = await activeRunOn(caller, thread);
  const run = active ? undefined : await latestRunOn(caller.scope.store.db, caller.scope.tenant, thread);
  return run && (run.closedAt === null || Date.now() - run.closedAt < windowMs) ? run.id : active;
}

/** Waits a while for the runs to close, so that the page's next message finds the thread free. */
async function stop({ caller, request }: Call, thread: string, only?: string): Promise<string[]> {
  await caller.thread(thread);
  const open = await openRunsOn(caller.scope.store.db, caller.scope.tenant, thread);
  const meant = open.filter(({ id }) => only === undefined || id === only);
  // Newest first, or aborting one would let the next begin.
  const runs = await Promise.all(meant.reverse().map(({ id }) => caller.run('run.abort', id)));
  for (const run of runs) await run.abort(STOPPED).catch(ignoring('run_closed'));
  await whileCallerWaits(STOP_WAIT_MS, request, (signal) => Promise.all(runs.map((run) => run.result({ signal }))));
  return runs.map(({ id }) => id);
}
