import { AbstractChat, DefaultChatTransport, lastAssistantMessageIsCompleteWithApprovalResponses } from 'ai';
import { expect } from 'vitest';
import { createChatHandler, toNodeListener } from '../../src/http/index.js';
import { everyone, listen } from './support.js';

class Chat extends AbstractChat {}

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

  async function open(sendAutomaticallyWhen = lastAssistantMessageIsCompleteWithApprovalResponses) {
    const state = {
      status: 'ready',
      messages: await stored(),
      pushMessage: (message) => state.messages.push(structuredClone(message)),
      popMessage: () => state.messages.pop(),
      replaceMessage: (index, message) => state.messages.splice(index, 1, structuredClone(message)),
      snapshot: structuredClone,
    };
    return new Chat({ id, state, transport: new DefaultChatTransport({ api }), sendAutomaticallyWhen });
  }
  return { id, api, server, stored, post, open };
}

/** What a page would show: one line for each part. */
export function shown(messages) {
  const line = (part) => {
    if (part.type === 'steering-message') return `steer: ${part.parts[0].text}`;
    if (part.type === 'reasoning') return `thinks: ${part.text}`;
    if (!part.toolCallId) return part.text ?? part.url;
    return [part.type, part.state, JSON.stringify(part.output)].filter(Boolean).join(' ');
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
