import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo, Socket } from 'node:net';
import { json } from 'node:stream/consumers';
import { modelAt } from './model-at.js';
import { type ChatMessage, checkTranscript, textOf } from './transcript-check.js';

export { type ChatMessage, checkTranscript, modelAt, textOf };

export interface ChatBody extends Record<string, unknown> {
  model: string;
  messages: ChatMessage[];
  tools?: { function: { name: string } }[];
  stream?: boolean;
  stream_options?: { include_usage?: boolean };
}

export interface ModelRequest {
  body: ChatBody;
  model: string;
  messages: ChatMessage[];
  /** The names of the tools on offer. */
  tools: string[];
  system: string;
  lastUser: string;
  /** The texts of the tool messages that end the transcript. */
  toolResults: string[];
  /** This request's place in `requests`. */
  index: number;
  /** Resolves when the connection closes. After a finished answer it is kept alive, so that may be much later. */
  closed: Promise<void>;
}

export interface ModelAnswer {
  text?: string;
  /** The text as separate deltas, in place of `text`. */
  chunks?: string[];
  reasoning?: string;
  calls?: { name: string; input?: unknown; rawInput?: string; id?: string }[];
  usage?: { input: number; output: number };
  /** In OpenAI's spelling: `stop`, `tool_calls`, `length`, `content_filter`. */
  finishReason?: string;
  /** Awaited after the text, before the calls and the finish. */
  hold?: Promise<unknown>;
  /** Destroys the socket after the text, and after `hold`. */
  cut?: boolean;
}

export interface ModelFailure {
  status: number;
  /** A string is sent as it is, anything else as JSON. */
  body?: unknown;
  headers?: Record<string, string>;
}

export type ModelReply = string | ModelAnswer | ModelFailure;
export type Respond = (request: ModelRequest) => ModelReply | Promise<ModelReply>;

export interface ModelServer {
  /** The base URL, ending in `/v1`. */
  url: string;
  respond: Respond;
  /** In tokens. A larger request gets OpenAI's overflow error and does not reach `respond`. */
  contextWindow?: number;
  /** Every request, refused ones included. */
  requests: ModelRequest[];
  /** What was wrong with refused transcripts, and whatever `respond` threw. */
  violations: string[];
  model(id?: string): ReturnType<typeof modelAt>;
  close(): Promise<void>;
}

/** Starts a strict OpenAI Chat Completions server on a free loopback port. */
export async function startModelServer(
  respond: Respond,
  options: { contextWindow?: number } = {},
): Promise<ModelServer> {
  const closings = new WeakMap<Socket, Promise<void>>();
  // Idle connections stay open: closing one races with a client that is about to reuse it.
  const http = createServer({ keepAliveTimeout: 0, noDelay: true }, (incoming, response) => {
    serve(incoming, response).catch((error) => {
      if (incoming.socket.destroyed) return;
      if (response.headersSent) response.destroy();
      else sendFailure(response, refuse([String(error)]));
    });
  });
  http.on('connection', (socket) => closings.set(socket, new Promise((done) => socket.once('close', () => done()))));

  async function serve(incoming: IncomingMessage, response: ServerResponse) {
    if (incoming.method !== 'POST' || incoming.url !== '/v1/chat/completions') {
      return sendFailure(response, failure(404, `No route for ${incoming.method} ${incoming.url}`));
    }
    const closed = closings.get(incoming.socket) as Promise<void>;
    const request = toRequest((await json(incoming)) as ChatBody, server.requests.length, closed);
    server.requests.push(request);
    const problems = checkTranscript(request.messages).map((problem) => `request ${request.index}: ${problem}`);
    if (problems.length > 0) return sendFailure(response, refuse(problems));

    const input = tokens(JSON.stringify([request.messages, request.body.tools ?? []]));
    const window = server.contextWindow ?? Number.POSITIVE_INFINITY;
    if (input > window) return sendFailure(response, overflow(window, input));

    const reply = await server.respond(request);
    const answer = typeof reply === 'string' ? { text: reply } : reply;
    if ('status' in answer) return sendFailure(response, answer);
    await sendAnswer(response, request, answer, input);
  }

  function refuse(problems: string[]) {
    server.violations.push(...problems);
    return failure(400, problems.join('; '));
  }

  await once(http.listen(0, '127.0.0.1'), 'listening');
  const server: ModelServer = {
    url: `http://127.0.0.1:${(http.address() as AddressInfo).port}/v1`,
    respond,
    contextWindow: options.contextWindow,
    requests: [],
    violations: [],
    model: (id) => modelAt(server.url, id),
    close: () => new Promise((done) => http.close(() => done()).closeAllConnections()),
  };
  return server;
}

const tokens = (text: string) => Math.ceil(text.length / 4);

function toRequest(body: ChatBody, index: number, closed: Promise<void>): ModelRequest {
  const { model, messages } = body;
  const texts = (role: string) => messages.filter((message) => message.role === role).map(textOf);
  return {
    body,
    model,
    messages,
    tools: body.tools?.map((tool) => tool.function.name) ?? [],
    system: texts('system').join('\n'),
    lastUser: texts('user').at(-1) ?? '',
    toolResults: messages.slice(messages.findLastIndex((message) => message.role !== 'tool') + 1).map(textOf),
    index,
    closed,
  };
}

function failure(status: number, message: string, code: string | null = null): ModelFailure {
  const type = status >= 500 ? 'server_error' : 'invalid_request_error';
  return { status, body: { error: { message, type, param: null, code } } };
}

function overflow(window: number, input: number): ModelFailure {
  const message =
    `This model's maximum context length is ${window} tokens. However, your messages resulted in ${input} tokens. ` +
    'Please reduce the length of the messages.';
  return failure(400, message, 'context_length_exceeded');
}

function sendFailure(response: ServerResponse, { status, headers, body }: ModelFailure) {
  response.writeHead(status, { 'content-type': 'application/json', ...headers });
  response.end(typeof body === 'string' ? body : JSON.stringify(body ?? failure(status, `Status ${status}`).body));
}

async function sendAnswer(response: ServerResponse, { body, model }: ModelRequest, answer: ModelAnswer, input: number) {
  const { reasoning = '', chunks = answer.text ? [answer.text] : [] } = answer;
  const text = chunks.join('');
  const calls = (answer.calls ?? []).map((call, index) => ({
    index,
    id: call.id ?? `call_${randomUUID().replaceAll('-', '').slice(0, 24)}`,
    type: 'function',
    function: { name: call.name, arguments: call.rawInput ?? JSON.stringify(call.input ?? {}) },
  }));
  const written = reasoning + text + calls.map((call) => call.function.name + call.function.arguments).join('');
  const used = answer.usage ?? { input, output: tokens(written) };
  const usage = { prompt_tokens: used.input, completion_tokens: used.output, total_tokens: used.input + used.output };
  const finish_reason = answer.finishReason ?? (calls.length > 0 ? 'tool_calls' : 'stop');
  const head = { id: `chatcmpl-${randomUUID()}`, created: Math.floor(Date.now() / 1000), model };

  if (!body.stream) {
    await answer.hold;
    if (answer.cut) return void response.destroy();
    const message = { role: 'assistant', content: text, reasoning_content: answer.reasoning, tool_calls: calls };
    const choices = [{ index: 0, message, finish_reason }];
    return void response
      .writeHead(200, { 'content-type': 'application/json' })
      .end(JSON.stringify({ ...head, object: 'chat.completion', choices, usage }));
  }

  const event = (data: object) => `data: ${JSON.stringify({ ...head, object: 'chat.completion.chunk', ...data })}\n\n`;
  const delta = (delta: object, finish_reason: string | null = null) =>
    event({ choices: [{ index: 0, delta, finish_reason }] });
  const opening = [
    delta({ role: 'assistant' }),
    reasoning && delta({ reasoning_content: reasoning }),
    ...chunks.map((content) => delta({ content })),
  ];
  response.writeHead(200, { 'content-type': 'text/event-stream' });
  const sent = new Promise((done) => response.write(opening.join(''), done));
  await answer.hold;
  if (answer.cut) return void sent.then(() => response.destroy());
  const ending = [
    ...calls.map((call) => delta({ tool_calls: [call] })),
    delta({}, finish_reason),
    body.stream_options?.include_usage ? event({ choices: [], usage }) : '',
    'data: [DONE]\n\n',
  ];
  response.end(ending.join(''));
}
