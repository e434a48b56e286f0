// The AI SDK's chat client without a framework. In React, `useChat` takes the place of `Chat` and `state`.
import { AbstractChat, type ChatState, DefaultChatTransport, getToolName, isToolUIPart, type UIMessage } from 'ai';

type Message = UIMessage<{ status: string }>;
class Chat extends AbstractChat<Message> {}

const id = location.hash.slice(1) || crypto.randomUUID();
history.replaceState(null, '', `#${id}`);
const api = `/api/chat/${encodeURIComponent(id)}`;

const find = <Found extends HTMLElement>(selector: string) => document.querySelector(selector) as Found;
const input = find<HTMLInputElement>('input');

const stored = await fetch(`${api}/messages`);
const plain: ChatState<Message> = {
  status: stored.ok ? 'ready' : 'error',
  error: stored.ok ? undefined : new Error(await stored.text()),
  messages: stored.ok ? await stored.json() : [],
  snapshot: (value) => structuredClone(value),
  pushMessage(message) {
    state.messages = [...state.messages, message];
  },
  popMessage() {
    state.messages = state.messages.slice(0, -1);
  },
  replaceMessage(index, message) {
    state.messages = state.messages.with(index, state.snapshot(message));
  },
};
const state = new Proxy(plain, {
  set(target, key, value) {
    queueMicrotask(render);
    return Reflect.set(target, key, value);
  },
});

const chat = new Chat({
  id,
  state,
  transport: new DefaultChatTransport({
    // The server has the transcript, and reads only the last message.
    prepareSendMessagesRequest: ({ id, messages, trigger }) => ({
      body: { id, trigger, messages: messages.slice(-1) },
    }),
  }),
  sendAutomaticallyWhen: ({ messages }) => {
    const states = (messages.at(-1)?.parts ?? []).filter(isToolUIPart).map((part) => part.state);
    return states.includes('approval-responded') && !states.includes('approval-requested');
  },
});

/** `append` makes a text node of a string, so nothing that a model or a user wrote becomes markup. */
function element(tag: string, className: string, ...children: (Node | string)[]): HTMLElement {
  const node = Object.assign(document.createElement(tag), { className });
  node.append(...children);
  return node;
}

// A resumed stream rebuilds the last message, and would wipe out a decision made meanwhile.
let hasResumed = false;
const isBusy = () => !hasResumed || chat.status === 'submitted' || chat.status === 'streaming';

function button(label: string, onclick: () => unknown): HTMLElement {
  return Object.assign(element('button', '', label), { onclick, disabled: isBusy() });
}

function renderPart(part: Message['parts'][number]): HTMLElement[] {
  if (part.type === 'text' || part.type === 'reasoning') return [element('p', part.type, part.text)];
  if (!isToolUIPart(part)) return [];
  const card = element('div', 'tool', element('code', '', `${getToolName(part)} ${JSON.stringify(part.input)}`));
  if (part.state === 'approval-requested') {
    const decide = (approved: boolean) => () => chat.addToolApprovalResponse({ id: part.approval.id, approved });
    card.append(element('div', 'row', button('Approve', decide(true)), button('Deny', decide(false))));
  } else {
    const words: Record<string, string> = { 'output-available': 'Done', 'output-denied': 'Did not run' };
    card.append(element('p', 'note', part.errorText ?? words[part.state] ?? 'Running…'));
  }
  return [card];
}

function render(): void {
  const articles = chat.messages.map(({ role, parts, metadata }) => {
    const stopped = metadata?.status === 'aborted' ? [element('p', 'note', 'Stopped')] : [];
    return element('article', role, ...parts.flatMap(renderPart), ...stopped);
  });
  find('main').replaceChildren(...articles);
  find('main').lastElementChild?.scrollIntoView();
  find('[role=alert]').textContent = chat.error ? describe(chat.error) : '';

  // A run can be stopped once its answer has begun.
  const status = chat.lastMessage?.metadata?.status;
  const isOpen = status !== undefined && !['completed', 'failed', 'aborted', 'orphaned'].includes(status);
  find<HTMLButtonElement>('#stop').disabled = !isOpen;
  find<HTMLButtonElement>('#send').disabled = isOpen || isBusy();
}

/** The message of a refused request is its problem document. */
function describe({ message }: Error): string {
  try {
    return JSON.parse(message).detail ?? message;
  } catch {
    return message;
  }
}

find('form').onsubmit = (event) => {
  event.preventDefault();
  if (input.value.trim()) void chat.sendMessage({ text: input.value });
  input.value = '';
};

find('#stop').onclick = async () => {
  await fetch(`${api}/stop`, { method: 'POST', headers: { 'content-type': 'application/json' } });
  // A run that was waiting for approval has no open stream to tell of its end.
  if (chat.status === 'ready' || chat.status === 'error') await chat.resumeStream();
};

render();
await chat.resumeStream();
hasResumed = true;
render();
