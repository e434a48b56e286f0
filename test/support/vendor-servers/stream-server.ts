import type { IncomingHttpHeaders, IncomingMessage, ServerResponse } from 'node:http';
import { anthropicApi } from '../apis/anthropic.js';
import { chatApi } from '../apis/chat.js';
import { responsesApi } from '../apis/responses.js';
import { LoopbackServer } from './loopback-server.js';

export interface Script {
  status?: number;
  headers?: Record<string, string>;
  /** A plain body, in place of events. */
  body?: string | object;
  events?: object[];
  /** What follows the events. With `hang` and no events, not even the headers are sent. Default `end`. */
  ending?: 'end' | 'cut' | 'hang';
}

export interface Exchange {
  body: unknown;
  headers: IncomingHttpHeaders;
  closed: boolean;
  send(event: object): void;
  end(): void;
}

/** Answers each request with the next script, word for word. It has the model server's rules, and acts the faults of the wire. */
export class StreamServer extends LoopbackServer {
  readonly requests: Exchange[] = [];
  private readonly scripts: Script[] = [];

  script(...scripts: Script[]): void {
    this.scripts.push(...scripts);
  }

  protected async handle(request: IncomingMessage, body: Buffer, response: ServerResponse): Promise<void> {
    const exchange: Exchange = {
      body: body.length > 0 ? JSON.parse(body.toString()) : undefined,
      headers: request.headers,
      closed: false,
      send: (event) => response.write(`data: ${JSON.stringify(event)}\n\n`),
      end: () => response.end(),
    };
    this.requests.push(exchange);
    const api = [chatApi, responsesApi, anthropicApi].find(({ route }) => route.test(request.url ?? ''));
    const problems = api?.check({ ...exchange, vendor: 'compatible', alternates: true, isSigned: false }) ?? [];
    this.refuse(problems);
    response.on('close', () => {
      exchange.closed = true;
      this.changed();
    });
    const script = this.scripts.shift();
    if (!script) throw new Error('No script is left.');
    const { status = 200, headers, events, ending = 'end' } = script;
    response.writeHead(status, { 'content-type': events ? 'text/event-stream' : 'application/json', ...headers });
    if (script.body) response.write(typeof script.body === 'string' ? script.body : JSON.stringify(script.body));
    for (const event of events ?? []) exchange.send(event);
    if (ending === 'end') response.end();
    if (ending === 'cut') response.write(':\n\n', () => response.destroy());
  }
}
