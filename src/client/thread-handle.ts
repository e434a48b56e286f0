import { z } from 'zod';
import { randomId } from '../domain/ids.js';
import { queuedItems, toItem, withdrawItem } from '../domain/inbox.js';
import { sendToThread } from '../domain/sending.js';
import { ensureThread } from '../domain/transcript.js';
import type { ModelMessage, UIMessage } from '../protocol/ai-types.js';
import type { Entry } from '../protocol/entries.js';
import { type Input, inputSchema, notesSchema, toMessages } from '../protocol/messages.js';
import { keySchema } from '../protocol/parse.js';
import {
  type EntryQuery,
  entryQuerySchema,
  type PageQuery,
  type ThreadInfo,
  uiQuerySchema,
} from '../protocol/queries.js';
import { compactRequestSchema, type InboxKind, inboxKindSchema, navigateRequestSchema } from '../protocol/request.js';
import type { InboxItem, Page, Withdrawal } from '../protocol/run.js';
import type { ChatMessage } from '../protocol/ui.js';
import { readBranch } from '../store/entries.js';
import { listEntries, toThreadInfo } from '../store/lists.js';
import { BRANCHES, excludeOlderReleases } from '../store/migrate.js';
import { findThread, forkThread, getThread } from '../store/threads.js';
import { deleteThread } from './delete-thread.js';
import type { CompactOptions, NavigateOptions, SendOptions } from './options.js';
import { RunHandle } from './run-handle.js';
import type { Scope } from './scope.js';
import { sendMessage, withLastAgent } from './send.js';
import { type Start, startRun } from './start.js';
import { type ImportOptions, importMessages } from './ui/import.js';
import { readUiMessages } from './ui/messages.js';
import { getNamedEntry } from './ui/page-ids.js';
import type { UiOptions } from './ui/parts.js';

const forkSchema = z.strictObject({ id: keySchema.optional(), at: keySchema.optional() });

/** One conversation: a tree of entries, a tip and an inbox. It comes into being with its first run or item. */
export class ThreadHandle {
  constructor(
    private readonly scope: Scope,
    readonly id: string,
  ) {}

  #get() {
    return getThread(this.scope.store.db, this.scope.tenant, this.id);
  }

  async info(): Promise<ThreadInfo> {
    return toThreadInfo(await this.#get());
  }

  /** Every message of the current branch, summarised ones included. Empty for a thread that does not exist yet. */
  async messages(): Promise<ModelMessage[]> {
    const { db } = this.scope.store;
    const tip = (await findThread(db, this.scope.tenant, this.id))?.tip;
    return (tip ? await readBranch(db, tip) : []).flatMap((entry) => (entry.kind === 'message' ? entry.message : []));
  }

  /** The current branch as the AI SDK's `useChat` shows it. Empty for a thread that does not exist yet. */
  async uiMessages(options: UiOptions = {}): Promise<ChatMessage[]> {
    return (await readUiMessages(this.scope, this.id, {}, options)).items;
  }

  /**
   * The last `limit` exchanges of `uiMessages()`, by default 25. An exchange is a message and its answer. Pass `next` as
   * `after` for those before them.
   */
  uiPage({ limit, after, ...options }: PageQuery & UiOptions = {}): Promise<Page<ChatMessage>> {
    return readUiMessages(this.scope, this.id, this.scope.parse(uiQuerySchema, { limit, after }, 'The query'), options);
  }

  /**
   * Begins the thread with a conversation from elsewhere, whole or not at all. No tool runs, and no guardrail judges it.
   * Throws `thread_exists` if the thread has messages or an open run.
   *
   * @example await reins.thread(chat.id).import(chat.messages);
   */
  async import(messages: readonly UIMessage[] | readonly ModelMessage[], options: ImportOptions = {}): Promise<void> {
    await importMessages(this.scope, this.id, messages, options);
  }

  /** The current branch, oldest first, with ids, summaries and partial answers. */
  async entries(query: EntryQuery = {}): Promise<Page<Entry>> {
    const parsed = this.scope.parse(entryQuerySchema, query, 'The query');
    const thread = await findThread(this.scope.store.db, this.scope.tenant, this.id);
    return thread ? listEntries(this.scope.store.db, thread, parsed) : { items: [] };
  }

  /** Sends a message, and returns the run that will answer it. */
  async send(input: Input, options: SendOptions = {}): Promise<RunHandle> {
    return new RunHandle(this.scope, await sendMessage(this.scope, this.id, input, options));
  }

  /** Queues an item for the active run or the next, and starts none. */
  async enqueue(kind: InboxKind, input: Input): Promise<InboxItem> {
    const { tenant, store, connected } = this.scope;
    this.scope.parse(inboxKindSchema, kind, 'The kind');
    const messages = toMessages(this.scope.parse(kind === 'write' ? notesSchema : inputSchema, input, 'The message'));
    const item = { id: randomId('item'), tenant, threadId: this.id, kind, messages };
    return store.withThread(tenant, this.id, (draft, mutex) => {
      ensureThread(draft, { tenant, id: this.id, mutex });
      return toItem(sendToThread(draft, item, connected.limits));
    });
  }

  /** The items that are still queued, in order. */
  async inbox(): Promise<InboxItem[]> {
    return this.scope.store.read((draft) => queuedItems(draft, this.scope.tenant, this.id).map(toItem));
  }

  async withdraw(itemId: string): Promise<Withdrawal> {
    const { tenant, store } = this.scope;
    const id = this.scope.key(itemId, 'The item id');
    return store.withThread(tenant, this.id, (draft) => withdrawItem(draft, tenant, this.id, id));
  }

  /** Has the older part of the context summarised. It is an operation like a run; its result's text is the summary. */
  async compact({ idempotencyKey, ...options }: CompactOptions = {}): Promise<RunHandle> {
    await this.#get();
    const { instructions, ...request } = this.scope.parse(
      compactRequestSchema,
      await withLastAgent(this.scope, this.id, options),
      'The request',
    );
    const start = { kind: 'compaction', request, extra: { summary: { instructions } } } as const;
    return this.#operate({ ...start, idempotencyKey, given: options });
  }

  /**
   * Moves the tip to an entry, or with `null` to before the first, so that the next run branches from there. It is an
   * operation like a run.
   */
  async navigate(entryId: string | null, { idempotencyKey, ...options }: NavigateOptions = {}): Promise<RunHandle> {
    const { store } = this.scope;
    const thread = await this.#get();
    const asked = await withLastAgent(this.scope, this.id, { ...options, entry: entryId });
    const { entry, summarize, instructions, tellEffects, ...request } = this.scope.parse(
      navigateRequestSchema,
      asked,
      'The request',
    );
    const target = entry === null ? null : (await getNamedEntry(store.db, thread, entry)).id;
    if (entry === null || tellEffects) await excludeOlderReleases(store.database, BRANCHES);
    const summary = { entry: target, summarize, instructions, tellEffects };
    return this.#operate({ kind: 'navigation', request, extra: { summary }, idempotencyKey, given: [entry, options] });
  }

  async #operate(start: Start): Promise<RunHandle> {
    const id = await startRun(this.scope, { ...start, thread: this.id, given: [this.id, start.given] });
    return new RunHandle(this.scope, id);
  }

  /** A new thread that shares this one's entries up to `at`, which defaults to the tip. The inbox stays here. */
  async fork(options: { id?: string; at?: string } = {}): Promise<ThreadHandle> {
    const { tenant, store } = this.scope;
    const { id = randomId('thread'), at } = this.scope.parse(forkSchema, options, 'The fork');
    const entry = at && (await getNamedEntry(store.db, await this.#get(), at)).id;
    await store.transaction(async (work) => {
      await work.lockThread(tenant, this.id);
      await forkThread(work.db, await getThread(work.db, tenant, this.id), id, entry);
    });
    return new ThreadHandle(this.scope, id);
  }

  /**
   * Aborts the thread's runs, waits for a worker to settle them, and erases what the thread, its runs and their children
   * hold, except entries that a fork shares. `signal` ends the waiting, with nothing erased.
   */
  delete({ signal }: { signal?: AbortSignal } = {}): Promise<void> {
    return deleteThread(this.scope, this.id, signal);
  }
}
