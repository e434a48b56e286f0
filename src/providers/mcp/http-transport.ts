import {
  isJSONRPCNotification,
  isJSONRPCRequest,
  isJSONRPCResponse,
  type JSONRPCMessage,
  StreamableHTTPClientTransport,
} from '@modelcontextprotocol/client';
import { waitAtMost } from '../../protocol/timers.js';
import type { HttpServer } from './options.js';

type SendOptions = Parameters<StreamableHTTPClientTransport['send']>[1];

/** The `data` of the error that stands in for an answer that will never come. */
export const STREAM_LOST = Symbol('stream lost');

const GOODBYE_MS = 1_000;

/** Fails a request whose stream ends without an answer. The MCP client would wait for its timeout. */
export class HttpTransport extends StreamableHTTPClientTransport {
  private readonly unanswered = new Map<unknown, AbortController>();

  constructor({ url, headers }: HttpServer) {
    super(new URL(url), { requestInit: { headers: typeof headers === 'function' ? undefined : headers } });
    // The client calls this before its own handler.
    this.onmessage = (message) => {
      if (isJSONRPCResponse(message)) this.unanswered.delete(message.id);
    };
  }

  override async send(message: JSONRPCMessage | JSONRPCMessage[], options?: SendOptions): Promise<void> {
    if (isJSONRPCNotification(message) && message.method === 'notifications/cancelled') {
      // A cancelled request is never answered, so its stream would stay open.
      this.unanswered.get(message.params?.requestId)?.abort();
    }
    if (!isJSONRPCRequest(message) || options?.onRequestStreamEnd) return super.send(message, options);

    const { id } = message;
    const stream = new AbortController();
    const requestSignal = options?.requestSignal ?? stream.signal;
    this.unanswered.set(id, stream);
    requestSignal.addEventListener('abort', () => this.unanswered.delete(id), { once: true });
    const onRequestStreamEnd = () => {
      if (!this.unanswered.has(id)) return;
      const error = { code: -32000, message: 'The stream ended without an answer', data: STREAM_LOST };
      this.onmessage?.({ jsonrpc: '2.0', id, error });
    };
    try {
      await super.send(message, { ...options, requestSignal, onRequestStreamEnd });
    } catch (error) {
      this.unanswered.delete(id);
      throw error;
    }
  }

  override async close(): Promise<void> {
    await waitAtMost(GOODBYE_MS, this.terminateSession());
    await super.close();
  }
}
