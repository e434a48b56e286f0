export type { Fork } from '../protocol/chat.js';
export type { ChatMessage } from '../protocol/ui.js';
export { ChatError } from './errors.js';
export { type ChatLink, linkChat } from './link.js';
export type { LinkOptions } from './server.js';
export type { Unsent } from './unsent.js';
export type { ChatLinkState, FollowedChat } from './view.js';
