import type { UIMessage } from 'ai';
import { ChatError } from './errors.js';
import type { LinkOptions } from './server.js';

/** A message that the server does not have. */
export interface Unsent<Message = UIMessage> {
  message: Message;
  error: ChatError;
  /** It was to replace the message with its id, which the chat shows in its place. */
  isEdit: boolean;
  /** The fields that were sent with it. */
  body?: object;
}

const sameParts = (a: UIMessage, b: UIMessage) => {
  const said = ({ parts }: UIMessage) => parts.map((part) => ('text' in part ? part.text : 'url' in part && part.url));
  return JSON.stringify(said(a)) === JSON.stringify(said(b));
};

const hasBegun = (answer: UIMessage | undefined) =>
  answer?.role === 'assistant' &&
  (answer.parts.length > 0 || !['queued', 'running'].includes(Object(answer.metadata).status));

interface Item<Message> extends Unsent<Message> {
  stage: 'sending' | 'accepted' | 'unsent';
  /** The id of a message that came before it. */
  after?: string;
}

/** The user's messages, from their sending until the server is seen to have them. */
export class Outbox<Message extends UIMessage> {
  /** One that is `sending` or `accepted` has the error that it gets if it turns out to be lost. */
  readonly #items = new Map<string, Item<Message>>();
  readonly #key: string;

  constructor(private readonly options: LinkOptions) {
    this.#key = `reins-unsent ${options.api ?? ''} ${options.id}`;
  }

  get unsent(): Unsent<Message>[] {
    return [...this.#items.values()].flatMap(({ stage, after, ...item }) => (stage === 'unsent' ? item : []));
  }

  /** Some that were accepted have not been seen in the chat yet. */
  get hasUnseen(): boolean {
    return [...this.#items.values()].some(({ stage }) => stage === 'accepted');
  }

  /** @param known The chat as the server last gave it. */
  sending(message: Message, body: object | undefined, known: Message[]): void {
    const stored = known.find(({ id }) => id === message.id);
    if (stored && sameParts(stored, message)) return;
    const item = { message, body, isEdit: stored !== undefined, error: new ChatError('offline') };
    const after = known.slice(0, stored && known.indexOf(stored)).findLast(({ role }) => role === 'user')?.id;
    this.#items.set(message.id, { ...item, after, stage: 'sending' });
    this.#save();
  }

  /** Returns whether the message is one of these. */
  settle(id: string, error?: ChatError): boolean {
    const item = this.#items.get(id);
    if (item?.stage !== 'sending') return false;
    Object.assign(
      item,
      error ? { stage: 'unsent', error } : { stage: 'accepted', error: new ChatError('not_delivered') },
    );
    this.#save();
    return true;
  }

  remove(id: string): void {
    if (this.#items.delete(id)) this.#save();
  }

  /** A request that seemed to fail may have arrived. A steer that was accepted is handed back if its run is stopped. */
  compareWith(known: Message[], { isIdle, isWhole }: { isIdle: boolean; isWhole: boolean }): void {
    for (const [id, item] of this.#items) {
      const isSteer = known.some(({ parts }) =>
        parts.some((part) => part.type === 'steering-message' && part.id === id),
      );
      const place = known.findIndex((it) => it.id === id && (!item.isEdit || sameParts(it, item.message)));
      const isSafe = place >= 0 && (isIdle || hasBegun(known[place + 1]));
      // Otherwise it may be on a page that has not been loaded.
      const wouldShow = isWhole || known.some((it) => it.id === item.after);
      if (isSteer || isSafe) this.#items.delete(id);
      else if (place >= 0 && item.stage === 'unsent')
        Object.assign(item, { stage: 'accepted', error: new ChatError('not_delivered') });
      else if (item.stage === 'accepted' && isIdle && wouldShow) item.stage = 'unsent';
    }
    this.#save();
  }

  // Storage may be absent, full or forbidden. The messages are then kept for as long as the page is.

  load(): void {
    try {
      for (const { code, stage, ...item } of JSON.parse(this.#storage?.getItem(this.#key) ?? '[]')) {
        if (this.#items.has(item.message.id)) continue;
        this.#items.set(item.message.id, {
          ...item,
          error: new ChatError(code),
          stage: stage === 'accepted' ? stage : 'unsent',
        });
      }
    } catch {}
  }

  #save(): void {
    const stored = [...this.#items.values()].map(({ error, ...item }) => ({ ...item, code: error.code }));
    try {
      if (stored.length > 0) this.#storage?.setItem(this.#key, JSON.stringify(stored));
      else this.#storage?.removeItem(this.#key);
    } catch {}
  }

  get #storage() {
    return this.options.storage === undefined ? globalThis.sessionStorage : this.options.storage;
  }
}
