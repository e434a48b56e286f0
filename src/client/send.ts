import { ReinsError } from '../protocol/errors.js';
import { type Input, toMessages } from '../protocol/messages.js';
import { runRequestSchema } from '../protocol/request.js';
import { quote } from '../protocol/text.js';
import type { PageMessage } from '../protocol/ui.js';
import { lastRequestOf } from '../store/threads.js';
import type { SendOptions, ThreadOperationOptions } from './options.js';
import type { Scope } from './scope.js';
import { startRun } from './start.js';

/**
 * Returns the id of the run that will answer.
 *
 * @param ui What a chat page has of the message besides.
 */
export async function sendMessage(
  scope: Scope,
  thread: string,
  input: Input,
  options: SendOptions,
  ui?: PageMessage,
): Promise<string> {
  const { idempotencyKey, whenBusy, ...rest } = options;
  const steers = whenBusy === 'steer';
  if (steers && options.startAt !== undefined) {
    throw new ReinsError('invalid_input', 'A steer reaches the active run at once, so it takes no "startAt".');
  }
  const asked = await withLastAgent(scope, thread, { ...rest, input, thread, whenBusy: steers ? undefined : whenBusy });
  const { input: parsed, ...request } = scope.parse(runRequestSchema, asked, 'The request');
  const messages = toMessages(parsed).map((message) => (ui ? { ...message, ui } : message));
  const given = {
    ...request,
    input: parsed,
    ...(options.agent === undefined && { agent: null, context: rest.context }),
  };
  return startRun(scope, { kind: 'agent', thread, idempotencyKey, request, messages, given, steers });
}

/** Without an agent, fills in the agent and the context of the thread's latest run. */
export async function withLastAgent<Options extends Pick<ThreadOperationOptions, 'agent' | 'context'>>(
  { store, tenant }: Scope,
  thread: string,
  options: Options,
): Promise<Options> {
  if (options.agent !== undefined) return options;
  const last = await lastRequestOf(store.db, tenant, thread);
  if (last) return { ...options, agent: last.agent, context: options.context ?? last.context };
  throw new ReinsError('invalid_input', `Thread ${quote(thread)} has had no run, so name the agent.`);
}
