import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo, Socket } from 'node:net';
import { json } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { anthropicApi } from './apis/anthropic.js';
import { chatApi } from './apis/chat.js';
import { geminiApi } from './apis/gemini.js';
import { responsesApi } from './apis/responses.js';
import { modelAt } from './model-at.js';
import { type ChatMessage, checkTranscript, textOf } from './transcript-check.js';

export { type ChatMessage, checkTranscript, modelAt, textOf };

export interface ModelRequest {
  /** As it came. */
  body: Record<string, unknown>;
  headers: IncomingMessage['headers'];
  /** Whose rules it was held to: see `vendorModel`. */
  vendor: string;
  model: string;
  /** In the form of Chat Completions, whichever API was called. */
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
  /** The time from one of them to the next. By default they all go in one packet. */
  gapMs?: number;
  /** It is signed or encrypted as the vendor does it, and checked when it comes back. */
  reasoning?: string;
  /** What the model says before it searches, or as commentary. Not in Chat Completions. */
  aside?: string;
  /** The provider runs a tool of its own first, and the text cites this URL. Not in Chat Completions. */
  searched?: string;
  /** A PNG in base64, after the text. Only from Gemini. */
  drawn?: string;
  calls?: { name: string; input?: unknown; rawInput?: string; id?: string }[];
  usage?: { input: number; output: number };
  /** In OpenAI's spelling: `stop`, `tool_calls`, `length`, `content_filter`. */
  finishReason?: string;
  /** Fields of the vendor's own: `usage`, `service_tier`, and for Anthropic `container` and whole `blocks`. */
  own?: Record<string, unknown>;
  /** Awaited after the text, before the calls and the finish. */
  hold?: Promise<unknown>;
  /** Destroys the socket after the text, and after `hold`. With `'politely'`, it ends the response there. */
  cut?: boolean | 'politely';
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
  /** The base URL of an OpenAI-compatible server, ending in `/v1`. */
  url: string;
  respond: Respond;
  /** In tokens. A larger request gets the vendor's overflow error and does not reach `respond`. */
  contextWindow?: number;
  /** Whether the compatible server's chat template makes user and assistant take turns. The first release does not. */
  alternates: boolean;
  /** Every request, refused ones included. */
  requests: ModelRequest[];
  /** What was wrong with refused requests, and whatever `respond` threw. */
  violations: string[];
  model(id?: string): ReturnType<typeof modelAt>;
  close(): Promise<void>;
}

const APIS = [chatApi, responsesApi, anthropicApi, geminiApi];
const TOKENS_PER_FILE = 800;

/** Starts a server on a free loopback port that speaks each vendor's API, and refuses what that vendor refuses. */
export async function startModelServer(
  respond: Respond,
  options: { contextWindow?: number } = {},
): Promise<ModelServer> {
  const closings = new WeakMap<Socket, Promise<void>>();
  // Idle connections stay open: closing one races with a client that is about to reuse it.
  const http = createServer({ keepAliveTimeout: 0, noDelay: true }, (incoming, response) => {
    const api = APIS.find(({ route }) => incoming.method === 'POST' && route.test(incoming.url));
    if (!api) return sendFailure(response, chatApi, { status: 404 }, `No route for ${incoming.method} ${incoming.url}`);
    serve(api, incoming, response).catch((error) => {
      if (incoming.socket.destroyed) return;
      if (response.headersSent) return response.destroy();
      server.violations.push(String(error));
      sendFailure(response, api, { status: 400 }, String(error));
    });
  });
  http.on('connection', (socket) => closings.set(socket, new Promise((done) => socket.once('close', () => done()))));

  async function serve(api, incoming: IncomingMessage, response: ServerResponse) {
    const { headers, url } = incoming;
    const vendor = /^\/(?!v1)(\w+)\//.exec(url)?.[1] ?? 'compatible';
    const call = { body: await json(incoming), headers, url, vendor, alternates: server.alternates };
    const request = toRequest(api, call, server.requests.length, closings.get(incoming.socket));
    server.requests.push(request);
    const problems = api.check(call).map((problem) => `request ${request.index}: ${problem}`);
    server.violations.push(...problems);
    if (problems.length > 0) return sendFailure(response, api, { status: 400 }, problems.join('; '));

    const input = inputTokens(request);
    const window = server.contextWindow ?? Number.POSITIVE_INFINITY;
    if (input > window) return sendFailure(response, api, { status: 400 }, api.overflow(window, input));

    const reply = await server.respond(request);
    const answer = typeof reply === 'string' ? { text: reply } : reply;
    if ('status' in answer) return sendFailure(response, api, answer, `Status ${answer.status}`);
    await sendAnswer(response, api, call, completed(answer, input));
  }

  await once(http.listen(0, '127.0.0.1'), 'listening');
  const server: ModelServer = {
    url: `http://127.0.0.1:${(http.address() as AddressInfo).port}/v1`,
    respond,
    contextWindow: options.contextWindow,
    alternates: true,
    requests: [],
    violations: [],
    model: (id) => modelAt(server.url, id),
    close: () => new Promise((done) => http.close(() => done()).closeAllConnections()),
  };
  return server;
}

/** What the user has said, with the messages that a request had to join taken apart again. */
export const userTexts = ({ messages }: Pick<ModelRequest, 'messages'>) =>
  messages.filter(({ role }) => role === 'user').flatMap((message) => textOf(message).split('\n\n'));

const tokens = (text: string) => Math.ceil(text.length / 4);

function inputTokens({ messages, body }: ModelRequest): number {
  let files = 0;
  const withoutFiles = (key, value) =>
    key === 'content' && Array.isArray(value) ? value.filter(({ type }) => type === 'text' || !++files) : value;
  return tokens(JSON.stringify([messages, body.tools ?? []], withoutFiles)) + files * TOKENS_PER_FILE;
}

function toRequest(api, call, index: number, closed: Promise<void>): ModelRequest {
  const { model, messages, tools } = api.read(call);
  const texts = (role: string) => messages.filter((message) => message.role === role).map(textOf);
  return {
    body: call.body,
    headers: call.headers,
    vendor: call.vendor,
    model,
    messages,
    tools,
    system: texts('system').join('\n'),
    lastUser: texts('user').at(-1) ?? '',
    toolResults: messages.slice(messages.findLastIndex((message) => message.role !== 'tool') + 1).map(textOf),
    index,
    closed,
  };
}

function sendFailure(response: ServerResponse, api, { status, headers, body }: ModelFailure, message: string) {
  response.writeHead(status, { 'content-type': 'application/json', ...headers });
  response.end(typeof body === 'string' ? body : JSON.stringify(body ?? api.error(status, message)));
}

/** The answer with its defaults filled in. */
function completed(answer: ModelAnswer, input: number) {
  const { reasoning = '', chunks = answer.text ? [answer.text] : [], own = {} } = answer;
  const calls = (answer.calls ?? []).map((call) => ({
    ...call,
    json: call.rawInput ?? JSON.stringify(call.input ?? {}),
  }));
  const written = reasoning + chunks.join('') + calls.map((call) => call.name + call.json).join('');
  const usage = answer.usage ?? { input, output: tokens(written) };
  const finishReason = answer.finishReason ?? (calls.length > 0 ? 'tool_calls' : 'stop');
  return { ...answer, reasoning, chunks, calls, usage, finishReason, own };
}

async function sendAnswer(response: ServerResponse, api, call, answer) {
  if (api.whole && !call.body.stream) {
    await answer.hold;
    if (answer.cut) return void response.destroy();
    return void response
      .writeHead(200, { 'content-type': 'application/json' })
      .end(JSON.stringify(api.whole(call, answer)));
  }
  const encode = (events) =>
    events.map((it) => `data: ${typeof it === 'string' ? it : JSON.stringify(it)}\n\n`).join('');
  const { opening, ending } = api.stream(call, answer);
  response.writeHead(200, { 'content-type': 'text/event-stream' });
  while (answer.gapMs && opening.length > 1) {
    response.write(encode(opening.splice(0, 1)));
    await sleep(answer.gapMs);
  }
  const sent = new Promise((done) => response.write(encode(opening), done));
  await answer.hold;
  if (answer.cut) return void sent.then(() => (answer.cut === 'politely' ? response.end() : response.destroy()));
  response.end(encode(ending));
}
