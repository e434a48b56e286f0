import {
  AbstractChat,
  DefaultChatTransport,
  lastAssistantMessageIsCompleteWithApprovalResponses,
  validateUIMessages,
} from 'ai';
import { expect, onTestFinished } from 'vitest';
import { linkChat } from '../../src/chat/index.js';
import { createChatHandler, toNodeListener } from '../../src/http/index.js';
import { everyone, listen } from './support.js';

class Chat extends AbstractChat {}

/** The AI SDK's own client, without a framework. */
export function chatClient({ messages = [], ...options }) {
  const state = {
    status: 'ready',
    messages,
    pushMessage: (message) => state.messages.push(structuredClone(message)),
    popMessage: () => state.messages.pop(),
    replaceMessage: (index, message) => state.messages.splice(index, 1, structuredClone(message)),
    snapshot: structuredClone,
  };
  return new Chat({ ...options, state });
}

/** Serves a new chat. `open()` is a page load: the AI SDK's own client, with the stored messages. */
export async function serveChat(reins, options = {}) {
  const handler = createChatHandler({ reins, authorize: everyone, run: { agent: 'support' }, ...options });
  const { server, url } = await listen(toNodeListener(handler));
  const api = `${url}/api/chat`;
  const id = crypto.randomUUID();
  const stored = async () => (await fetch(`${api}/${id}/messages`)).json();
  const post = (path, body) =>
    fetch(`${api}${path}`, {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify(body),
    });

  async function open(sendAutomaticallyWhen = lastAssistantMessageIsCompleteWithApprovalResponses, more = {}) {
    const transport = new DefaultChatTransport({ api });
    return chatClient({ id, messages: await stored(), transport, sendAutomaticallyWhen, ...more });
  }

  /** A page load with `linkChat`. While `net.isDown`, its requests fail. `net.requests` has their paths, and `net.intercept` may answer one. */
  async function openLinked({ callbacks = {}, ...options } = {}) {
    const net = { isDown: false, losesReplies: false, requests: [] };
    const send = async (url, init) => {
      if (net.isDown) throw new TypeError('Failed to fetch');
      net.requests.push(url.slice(api.length));
      const other = await net.intercept?.(url.slice(api.length), init);
      if (other) return other;
      const response = await fetch(url, init);
      if (!net.losesReplies) return response;
      await response.body?.cancel();
      throw new TypeError('Failed to fetch');
    };
    const link = linkChat({ id, api, pollMs: 30, fetch: send, ...options });
    const chat = chatClient({ ...link.options, ...callbacks });
    const leave = link.follow(chat);
    onTestFinished(leave);
    await expect.poll(() => link.getState().isLoaded).toBe(true);
    return { chat, link, net, leave };
  }
  const page = async (query = '') => (await fetch(`${api}/${id}/page${query}`)).json();
  return { id, api, server, stored, page, post, open, openLinked };
}

/** What a page would show: one line for each part. */
export function shown(messages) {
  const line = (part) => {
    if (part.type === 'steering-message') return `steer: ${part.parts[0].text}`;
    if (part.type === 'reasoning') return `thinks: ${part.text}`;
    if (part.type.startsWith('data-')) return `${part.type} ${JSON.stringify(part.data)}`;
    if (!part.toolCallId) return part.text ?? part.url;
    return [part.type, part.preliminary ? 'so far' : part.state, JSON.stringify(part.output)].filter(Boolean).join(' ');
  };
  return messages.flatMap(({ role, parts }) =>
    parts.filter(({ type }) => type !== 'step-start').map((part) => `${role === 'user' ? '> ' : ''}${line(part)}`),
  );
}

export const untilShown = (chat, lines) => expect.poll(() => shown(chat.messages)).toEqual(lines);

export async function untilReady(chat, lines) {
  await expect.poll(() => [chat.status, chat.error, ...shown(chat.messages)]).toEqual(['ready', undefined, ...lines]);
}

/** Answers the first open request, as a click would. */
export function answer(chat, approved, reason) {
  const { approval } = chat.lastMessage.parts.find(({ state }) => state === 'approval-requested');
  return chat.addToolApprovalResponse({ id: approval.id, approved, reason });
}

export const said = (text, role = 'user') => ({ id: crypto.randomUUID(), role, parts: [{ type: 'text', text }] });
export const problemOf = (chat) => JSON.parse(chat.error.message);
export const allowing = (allow) => ({ authorize: () => ({ ...everyone(), allow }) });

/** Answers the first call that the page has to give a result. */
export function giveResult(chat, output) {
  const parts = chat.messages.flatMap((message) => message.parts);
  const { type, toolCallId } = parts.findLast(({ state }) => state === 'input-available');
  return chat.addToolOutput({ tool: type.slice('tool-'.length), toolCallId, output });
}

/** Messages as JSON, without what only a stream has: the ids of reasoning, and the step of a turn that failed. */
export function comparable(messages) {
  const filled = (parts) => (parts.at(-1)?.type === 'step-start' ? parts.slice(0, -1) : parts);
  const plain = (part) => (part.type === 'reasoning' ? { ...part, id: undefined } : part);
  const withoutNull = (key, value) => (key === 'error' && value === null ? undefined : value);
  return JSON.parse(
    JSON.stringify(
      messages.map((it) => ({ ...it, parts: filled(it.parts).map(plain) })),
      withoutNull,
    ),
  );
}

/** A reload gives the very messages that the page has, and the AI SDK finds them valid. */
export async function expectSameAfterReload(site, chat) {
  const messages = await site.stored();
  await validateUIMessages({ messages: messages.filter(({ parts }) => parts.length > 0) });
  expect(comparable(messages)).toEqual(comparable(chat.messages));
}

/** Replies with each in turn, and with the last from then on. */
export const inTurn =
  (...replies) =>
  (request) => {
    const reply = replies.length > 1 ? replies.shift() : replies[0];
    return typeof reply === 'function' ? reply(request) : reply;
  };

export const REFUSED = { status: 401, body: { error: { message: 'No.' } } };
