import type { UIMessage } from './ai-types.js';

// What the chat handler and the helper in the browser say to each other, beyond the AI SDK's protocol.

/** A place in a chat at which branches part. */
export interface Fork {
  /** The first message of the current branch there. Absent if that has none yet. */
  messageId?: string;
  /** Oldest first, each with the start of its first message. */
  branches: { id: string; text: string; createdAt: string; isCurrent: boolean }[];
}

/** The end of a chat, or an earlier page of it. */
export interface ChatPage<Message = UIMessage> {
  /** Changes whenever the chat does. */
  version: string;
  messages: Message[];
  /** Pass this as `after` for the messages before these. */
  next?: string;
  /** The run that has the chat, or is next. With `isWaiting`, it has asked a person something. */
  run?: { id: string; messageId: string; isWaiting: boolean };
  forks: Fork[];
}

/** As `since`, asks for the whole of a chat. */
export const CHAT_START = 'start';
