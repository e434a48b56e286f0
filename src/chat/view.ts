import type { ChatRequestOptions, CreateUIMessage, UIMessage } from 'ai';
import type { ChatPage, Fork } from '../protocol/chat.js';
import type { ChatMessage } from '../protocol/ui.js';
import type { ChatError } from './errors.js';
import { OpenRequests } from './requests.js';
import type { Outbox, Unsent } from './unsent.js';

export type NewMessage<Message extends UIMessage> = CreateUIMessage<Message> & {
  text?: never;
  files?: never;
  messageId?: string;
};

/** What React's `useChat` returns, or the `Chat` of any of the AI SDK's frameworks. */
export interface FollowedChat<Message extends UIMessage> {
  messages: Message[];
  setMessages?(update: (messages: Message[]) => Message[]): void;
  sendMessage(message?: NewMessage<Message>, options?: ChatRequestOptions): Promise<void>;
  resumeStream(): Promise<void>;
  clearError(): void;
}

export interface ChatLinkState<Message = ChatMessage> {
  isLoaded: boolean;
  isOnline: boolean;
  /** The run that `stop()` aborts, and the id of its answer. */
  run?: { id: string; messageId: string };
  /** The tool calls for which the server has no decision or result yet, whatever their parts say. */
  awaited: string[];
  hasOlder: boolean;
  forks: Fork[];
  /** Those that are no edits are also the last of the chat's messages. */
  unsent: Unsent<Message>[];
  /** Why the chat cannot be read, or why the user's last action failed, unless that is among `unsent`. */
  error?: ChatError;
}

/** What the page shows: the messages in its chat client, and the state beside them. */
export class ChatView<Message extends UIMessage> {
  chat?: FollowedChat<Message>;
  state: ChatLinkState<Message> = {
    isLoaded: false,
    isOnline: true,
    awaited: [],
    hasOlder: false,
    forks: [],
    unsent: [],
  };
  /** The end of the chat as it was last read, and the pages before it. */
  page?: ChatPage<Message>;
  older: { messages: Message[]; next?: string } = { messages: [] };
  readonly requests = new OpenRequests();
  readonly listeners = new Set<() => void>();

  constructor(readonly outbox: Outbox<Message>) {}

  /** The messages as the server last gave them. */
  get known(): Message[] {
    return [...this.older.messages, ...(this.page?.messages ?? [])];
  }

  take(page: ChatPage<Message>): void {
    // One that begins elsewhere is of another branch.
    if (!this.page || page.next !== this.page.next) this.older = { messages: [], next: page.next };
    this.page = page;
    this.outbox.compareWith(this.known, { isIdle: page.run === undefined, isWhole: this.older.next === undefined });
  }

  /** @param streamed The answer of which the page keeps its own copy, since the store lacks the words of its open turn. */
  showKnown(streamed?: string): void {
    const unsent = this.outbox.unsent.flatMap(({ message, isEdit }) => (isEdit ? [] : message));
    this.update((own) => {
      const copy = own.findLast(({ id }) => id === streamed);
      return [...this.known.map((message) => (copy && message.id === streamed ? copy : message)), ...unsent];
    });
  }

  /** Returns the chat's messages. Those that React's `useChat` has returned may be of an earlier render. */
  update(change: (messages: Message[]) => Message[] = (same) => same): Message[] {
    const { chat } = this;
    let messages: Message[] = [];
    const noting = (own: Message[]) => {
      messages = change(own);
      return messages;
    };
    if (chat?.setMessages) chat.setMessages(noting);
    else if (chat) chat.messages = noting(chat.messages);
    return messages;
  }

  /** Those that are still waiting to be sent. */
  takeApprovalsBack(): void {
    if (this.requests.calls.length > 0) this.update((messages) => this.requests.undo(messages, true));
  }

  goOffline(): void {
    this.takeApprovalsBack();
    this.set({ isOnline: false });
  }

  set(changes: Partial<ChatLinkState<Message>> = {}): void {
    const state = { ...this.state, awaited: this.requests.calls, unsent: this.outbox.unsent, ...changes };
    const summaryOf = ({ unsent, error, ...rest }: typeof state) =>
      JSON.stringify([rest, error?.code, unsent.map((it) => [it.message.id, it.error.code])]);
    if (summaryOf(state) === summaryOf(this.state)) return;
    this.state = state;
    for (const listener of this.listeners) listener();
  }
}
