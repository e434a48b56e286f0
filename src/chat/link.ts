import type { ChatTransport, UIMessage } from 'ai';
import { CHAT_START, type ChatPage } from '../protocol/chat.js';
import type { ChatMessage } from '../protocol/ui.js';
import { ChatError } from './errors.js';
import { Repeater } from './repeater.js';
import type { AnswerResponse } from './response.js';
import { ChatServer, type LinkOptions } from './server.js';
import { LinkTransport } from './transport.js';
import { Outbox } from './unsent.js';
import { type ChatLinkState, ChatView, type FollowedChat, type NewMessage } from './view.js';

/**
 * Connects the AI SDK's chat client to `createChatHandler()`.
 *
 * @example
 * const link = useMemo(() => linkChat({ id }), [id]);
 * const chat = useChat(link.options);
 * useEffect(() => link.follow(chat), [link]);
 */
export function linkChat<Message extends UIMessage = ChatMessage>(options: LinkOptions): ChatLink<Message> {
  return new ChatLink(options);
}

/** Keeps a chat client's messages the same as the server's. Only the answer that is being streamed is the page's own. */
export class ChatLink<Message extends UIMessage = ChatMessage> {
  /** For `useChat` or `new Chat()`. Add callbacks of your own beside them. */
  readonly options: {
    id: string;
    transport: ChatTransport<Message>;
    sendAutomaticallyWhen(chat: { messages: Message[] }): boolean;
  };
  readonly #server: ChatServer<Message>;
  readonly #view: ChatView<Message>;
  readonly #transport: LinkTransport<Message>;

  readonly #syncs: Repeater;
  /** The version that the page shows. Unset once it may show something else. */
  #version?: string;
  #couldNotRead = false;
  #overdue?: AnswerResponse;

  constructor(options: LinkOptions) {
    this.#server = new ChatServer(options);
    this.#view = new ChatView(new Outbox(options));
    this.#syncs = new Repeater(() => this.#sync(), options.pollMs ?? 2000);
    const transport = new LinkTransport(this.#server, this.#view, (isUrgent) => {
      this.#version = undefined;
      if (isUrgent) void this.#syncs.now();
    });
    this.#transport = transport;
    this.options = {
      id: options.id,
      transport,
      sendAutomaticallyWhen: ({ messages }) =>
        !transport.response &&
        transport.opening.size === 0 &&
        this.#view.requests.undeliveredIn(messages) !== undefined,
    };
  }

  /** Loads the chat's messages and keeps them current, until the function that it returns is called. */
  follow(chat: FollowedChat<Message>): () => void {
    this.#view.chat = chat;
    this.#version = undefined;
    this.#view.outbox.load();
    this.#syncs.start();
    return () => {
      if (this.#view.chat !== chat) return;
      this.#view.chat = undefined;
      this.#syncs.stop();
      this.#transport.response?.close();
    };
  }

  /** The same object until something changes, as React's `useSyncExternalStore` needs it. */
  readonly getState = (): ChatLinkState<Message> => this.#view.state;

  readonly subscribe = (listener: () => void): (() => void) => {
    this.#view.listeners.add(listener);
    return () => void this.#view.listeners.delete(listener);
  };

  // These resolve whatever happens. A failure is in the state.

  /** Aborts the run that the page shows or, if it has just sent a message, that message's. */
  readonly stop = (): Promise<void> =>
    this.#act(async () => {
      const shown = this.#view.state.run?.id;
      const response = await this.#transport.sending;
      // A message that is queued or steers leaves the shown run going, and that is then the one that is meant.
      const run = response && response.runId !== shown ? (response.sentTo ?? response.runId) : shown;
      if (run) await this.#server.stop(run);
    });

  /** @param branch The `id` of one of a fork's branches. */
  readonly switchTo = (branch: string): Promise<void> => this.#act(() => this.#server.switchTo(branch));

  readonly loadOlder = (): Promise<void> => this.#act(() => this.#readOlder());

  /** Sends one of the `unsent` messages again. */
  readonly resend = async (id: string): Promise<void> => {
    const { chat, known, state } = this.#view;
    const item = state.unsent.find(({ message }) => message.id === id);
    if (!item || !chat) return;
    this.discard(id);
    const { message, body, error, isEdit } = item;
    const messageId = isEdit && known.some((it) => it.id === id) ? id : undefined;
    // The same id makes it safe to send one that may have arrived. The id of one that did is spent.
    const isSpent = isEdit || ['not_delivered', 'entry_not_found'].includes(error.code);
    const again = {
      parts: message.parts,
      metadata: message.metadata,
      ...(!isSpent && { id }),
      ...(messageId && { messageId }),
    };
    await chat.sendMessage(again as NewMessage<Message>, { body });
  };

  readonly discard = (id: string): void => {
    const view = this.#view;
    const item = view.state.unsent.find(({ message }) => message.id === id);
    if (!item) return;
    view.outbox.remove(id);
    if (!item.isEdit) view.update((messages) => messages.filter((message) => message.id !== id));
    view.chat?.clearError();
    view.set();
  };

  async #readOlder(): Promise<void> {
    const { older } = this.#view;
    const page = older.next && (await this.#server.page({ after: older.next }));
    if (!page || this.#view.older !== older) return;
    this.#view.older = { messages: [...page.messages, ...older.messages], next: page.next };
    this.#version = undefined;
  }

  async #act(work: () => Promise<void>): Promise<void> {
    this.#view.set({ error: undefined });
    await work().catch((error: unknown) => this.#view.set({ error: ChatError.from(error) }));
    await this.#syncs.now();
  }

  async #sync(): Promise<void> {
    const [view, transport, version] = [this.#view, this.#transport, this.#version];
    const [{ chat }, { changes }] = [view, transport];
    if (!chat || transport.opening.size > 0) return;
    const since = view.page && (view.page.next ?? CHAT_START);
    const page = await this.#server.page({ version, since }).catch(ChatError.from);
    if (chat !== view.chat || changes !== transport.changes) return;
    if (page instanceof ChatError) {
      this.#couldNotRead ||= page.code !== 'offline';
      // The chat's own copy of an open response would bring the approval back.
      if (page.mayPass && view.requests.undeliveredIn(view.update())) transport.response?.close();
      if (page.mayPass) view.takeApprovalsBack();
      return view.set(page.code === 'offline' ? { isOnline: false } : { isOnline: true, error: page });
    }
    // The chat's error was the connection's, or is of an answer that others have gone on from.
    if (!view.state.isOnline || (page && version !== undefined)) chat.clearError();
    view.set({ isOnline: true, ...(this.#couldNotRead && { error: undefined }) });
    this.#couldNotRead = false;
    if (page && !transport.response)
      view.requests.readStored(page.messages.find(({ id }) => id === page.run?.messageId));
    // The AI SDK sends nothing while a response is open, and does not try again.
    if (view.requests.calls.length > 0 && this.#view.requests.undeliveredIn(view.update())) void chat.sendMessage();
    else if (page) this.#show(page, chat);
  }

  #show(page: ChatPage<Message>, chat: FollowedChat<Message>): void {
    const [view, { response, streamedAt }, { run, version, forks }] = [this.#view, this.#transport, page];
    view.take(page);
    this.#version = version;
    // A stream ends a moment after its run. One that has not by the next poll has gone silent.
    const isOverdue = response && response.runId !== run?.id;
    if (isOverdue) this.#version = undefined;
    if (isOverdue && this.#overdue === response) response.close();
    this.#overdue = isOverdue ? response : undefined;

    const resumes = run && !response && (!run.isWaiting || this.#view.requests.needsStream) && version !== streamedAt;
    view.showKnown(resumes ? run.messageId : response?.messageId);
    const shown = response ? view.state.run : run && { id: run.id, messageId: run.messageId };
    view.set({ isLoaded: true, run: shown, hasOlder: view.older.next !== undefined, forks });
    if (resumes) void chat.resumeStream();
    // Only the pages back to its place can tell whether it was delivered.
    if (run || !view.outbox.hasUnseen || !view.older.next) return;
    this.#readOlder().then(this.#syncs.now, () => {
      // The next poll tries again.
      this.#version = undefined;
    });
  }
}
