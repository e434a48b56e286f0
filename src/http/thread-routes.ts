import { importMessages } from '../client/ui/import.js';
import { ReinsError } from '../protocol/errors.js';
import type { Input } from '../protocol/messages.js';
import { pageQuerySchema } from '../protocol/queries.js';
import { checkFiles } from './files.js';
import { route } from './route.js';
import { permitStart, starting } from './run-routes.js';
import { schemas } from './schemas.js';

export const threadRoutes = [
  route({
    id: 'listThreads',
    method: 'GET',
    path: '/threads',
    summary: 'List threads, newest first',
    query: pageQuerySchema,
    replies: { 200: { description: 'A page of threads.', json: schemas.ThreadPage } },
    async handle({ caller, query }) {
      await caller.permit({ type: 'threads.list', query });
      return caller.reins.threads.list(query);
    },
  }),
  route({
    id: 'getThreadMessages',
    method: 'GET',
    path: '/threads/{thread}/messages',
    summary: "Read a thread's messages",
    replies: { 200: { description: 'The current branch, as AI SDK model messages.', json: schemas.Messages } },
    errors: ['thread_not_found'],
    async handle({ caller, params }) {
      const thread = await caller.thread(params.thread);
      await thread.info();
      return { messages: await thread.messages() };
    },
  }),
  route({
    id: 'importThread',
    method: 'POST',
    path: '/threads/{thread}/import',
    summary: 'Begin a thread with a conversation, as UI messages or model messages',
    body: schemas.ImportRequest,
    replies: { 200: { description: 'The thread.', json: schemas.ThreadInfo } },
    errors: ['thread_exists'],
    async handle({ caller, params: { thread }, body, settings }) {
      if (!settings.allowImport) throw new ReinsError('forbidden', 'The handler was made without `allowImport`.');
      await caller.permit({ type: 'thread.import', thread });
      await importMessages(caller.scope, thread, body.messages, {}, (said) => checkFiles(said, settings.allowFileUrl));
      return caller.reins.thread(thread).info();
    },
  }),
  route({
    ...starting,
    id: 'sendThreadMessage',
    path: '/threads/{thread}/messages',
    summary: 'Send a message, and get the run that will answer it',
    // The agent is required: one inherited from the thread's last run would bring a context that `allow` never saw.
    body: schemas.SendRequest,
    async handle(call) {
      const { caller, params, headers } = call;
      await permitStart(call, { ...call.body, thread: params.thread });
      const { input, ...rest } = call.body;
      const options = { ...rest, idempotencyKey: headers['Idempotency-Key'] };
      return (await caller.reins.thread(params.thread).send(input as Input, options)).status();
    },
  }),
];
