import { DefaultChatTransport, type UIMessage } from 'ai';
import type { ChatPage } from '../protocol/chat.js';
import { ChatError } from './errors.js';

type Given<Value> = Value | (() => Value | Promise<Value>);

export interface LinkOptions {
  /** The chat's id, which is its thread's. */
  id: string;
  /** Where the chat handler is mounted. Default `/api/chat`. */
  api?: string;
  headers?: Given<Record<string, string>>;
  /** Fields for the handler's `run` function. */
  body?: Given<object>;
  credentials?: RequestCredentials;
  fetch?: typeof fetch;
  /** How often a visible page asks whether the chat has changed. Default 2,000. */
  pollMs?: number;
  /** How long a connection may be silent before it counts as cut. Keep it above the handler's `keepAlive`. Default 45,000. */
  silenceMs?: number;
  /** How many exchanges to load at a time. Default 25. */
  pageSize?: number;
  /** Where messages that were not sent outlast a reload. Default: `sessionStorage`. */
  storage?: Pick<Storage, 'getItem' | 'setItem' | 'removeItem'> | null;
}

const resolved = async <Value extends object>(given: Given<Value> | undefined) =>
  typeof given === 'function' ? given() : given;

/** The chat handler's routes, for one chat. Whatever goes wrong is a `ChatError`, or the abort of the caller's signal. */
export class ChatServer<Message extends UIMessage> {
  readonly #api: string;

  constructor(private readonly options: LinkOptions) {
    this.#api = (options.api ?? '/api/chat').replace(/\/$/, '');
  }

  #url(route: string, query: Record<string, string | number | undefined> = {}): string {
    const given = Object.entries(query).flatMap(([name, value]) => (value === undefined ? [] : [[name, `${value}`]]));
    return `${this.#api}/${encodeURIComponent(this.options.id)}/${route}?${new URLSearchParams(given)}`;
  }

  /** Nothing if the chat is still at `version`. */
  async page(query: { version?: string; since?: string; after?: string }): Promise<ChatPage<Message> | undefined> {
    const { status, text } = await this.#request(this.#url('page', { ...query, limit: this.options.pageSize }));
    return status === 204 ? undefined : JSON.parse(text);
  }

  async stop(run: string): Promise<void> {
    await this.#post('stop', { run });
  }

  async switchTo(branch: string): Promise<void> {
    await this.#post('branch', { ...(await resolved(this.options.body)), branch });
  }

  /** The AI SDK's own transport, for the routes that stream. */
  transport({ replay, run }: { replay?: boolean; run?: string }): DefaultChatTransport<Message> {
    const { headers, body, credentials } = this.options;
    return new DefaultChatTransport({
      ...{ headers, body, credentials, fetch: this.#fetch },
      api: replay ? `${this.#api}?replay=true` : this.#api,
      prepareReconnectToStreamRequest: () => ({ api: this.#url('stream', { run }) }),
    });
  }

  async #post(route: string, body: object): Promise<void> {
    const headers = { 'content-type': 'application/json' };
    await this.#request(this.#url(route), { method: 'POST', headers, body: JSON.stringify(body) });
  }

  async #request(url: string, init: RequestInit = {}): Promise<{ status: number; text: string }> {
    const headers = { ...(await resolved(this.options.headers)), ...init.headers };
    const response = await this.#fetch(url, { ...init, headers, credentials: this.options.credentials });
    // Chromium rejects with an error of its own, not with the one that ended the body's stream.
    const text = await response.text().catch((error: unknown) => {
      throw new ChatError('offline', String(error));
    });
    return { status: response.status, text };
  }

  /** A connection can go silent without ending, as when a laptop changes networks. */
  readonly #fetch: typeof fetch = async (url, init) => {
    const { fetch: send = fetch, silenceMs = 45_000 } = this.options;
    const cut = new AbortController();
    const signal = init?.signal ? AbortSignal.any([init.signal, cut.signal]) : cut.signal;
    async function inTime<Value>(work: Promise<Value>, ms: number): Promise<Value> {
      const timer = setTimeout(() => cut.abort(), ms);
      try {
        return await work;
      } catch (error) {
        throw init?.signal?.aborted ? error : new ChatError('offline', String(error));
      } finally {
        clearTimeout(timer);
      }
    }
    // An upload shows no progress, so it gets longer: a millisecond for each ten bytes.
    const uploadMs = typeof init?.body === 'string' ? init.body.length / 10 : 0;
    const response = await inTime(send(url, { ...init, signal }), silenceMs + uploadMs);
    const reader = response.status === 204 ? undefined : response.body?.getReader();
    const body =
      reader &&
      new ReadableStream({
        async pull(controller) {
          const { done, value } = await inTime(reader.read(), silenceMs);
          if (done) controller.close();
          else controller.enqueue(value);
        },
        cancel: () => reader.cancel().catch(() => {}),
      });
    const watched = new Response(body, { status: response.status, headers: response.headers });
    if (!response.ok) throw await ChatError.of(watched);
    return watched;
  };
}
