import { z } from 'zod';
import type { Scope } from '../../client/scope.js';
import { listForks } from '../../client/ui/branches.js';
import { RetryChains } from '../../client/ui/exchanges.js';
import { readUiMessages } from '../../client/ui/messages.js';
import type { UiOptions } from '../../client/ui/parts.js';
import { hashOf } from '../../domain/ids.js';
import type { ChatPage } from '../../protocol/chat.js';
import { keySchema } from '../../protocol/parse.js';
import { uiQuerySchema } from '../../protocol/queries.js';
import { latestRunOn, openRunsOn } from '../../store/runs.js';
import { findThread } from '../../store/threads.js';

export const pageQuerySchema = z.object({
  ...uiQuerySchema.shape,
  since: keySchema.optional(),
  version: keySchema.optional(),
});

/** Nothing if the chat is still at the query's version. Pages ask often, so finding that out reads no content. */
export async function readPage(
  scope: Scope,
  threadId: string,
  { version: known, ...query }: z.output<typeof pageQuerySchema>,
  options: UiOptions & { branches: boolean },
): Promise<ChatPage | undefined> {
  const { store, tenant } = scope;
  // The version is read first, so that a change in between makes the page ask again.
  const [thread, latest, open] = await Promise.all([
    findThread(store.db, tenant, threadId),
    latestRunOn(store.db, tenant, threadId),
    openRunsOn(store.db, tenant, threadId),
  ]);
  const inbox = open.length > 0 && (await store.read((draft) => draft.snapshot.fact('inboxSize', tenant, threadId)));
  // A page follows a running run by its stream, and need not read the chat again for each word.
  const runs = [latest ?? [], open]
    .flat()
    .map(({ id, status, revision }) => [id, status, status !== 'running' && revision]);
  const version = hashOf(thread?.tip, thread?.updatedAt, runs, inbox);
  if (version === known) return undefined;

  const { items: messages, next } = await readUiMessages(
    scope,
    threadId,
    { ...query, withEmptyAnswers: true },
    options,
  );
  if (query.after) return { version, messages, next, forks: [] };
  const id = open.find(({ kind }) => kind === 'agent')?.id;
  const chain = id ? (await new RetryChains(scope).load([id])).of(id) : [];
  const [first, last] = [chain[0], chain.at(-1)];
  const isWaiting = Boolean(last?.state.approvals || last?.state.questions);
  const run = first && last && { id: last.id, messageId: first.id, isWaiting };
  return { version, messages, next, run, forks: options.branches ? await listForks(scope, threadId) : [] };
}
