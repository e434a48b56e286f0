// A provider that streams 50 tokens a second. Each token is its own number, so that a reader can check their order.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { answer } from '../workers/shared.js';
import { now } from './clock.js';

const TOKEN_MS = 20;
/** Shorter than a token's time, so that the streams do not all speak at the same moment. */
const TICK_MS = 5;

const chunk = (delta, finish_reason) =>
  `data: ${JSON.stringify({ choices: [{ index: 0, delta, finish_reason }] })}\n\n`;

let streams = [];
let timer;

const server = createServer({ noDelay: true, keepAliveTimeout: 0 }, async (request, response) => {
  const { messages } = await json(request);
  response.writeHead(200, { 'content-type': 'text/event-stream' }).write(chunk({ role: 'assistant' }));
  streams.push({ prompt: messages.at(-1).content, response, sentAt: [] });
});
await once(server.listen({ port: 0, host: '127.0.0.1', backlog: 1024 }), 'listening');

/** A late tick sends all that is due, so a busy machine does not lower the load. */
function sendUpTo(count, { response, sentAt }) {
  let text = '';
  while (sentAt.length < count) text += chunk({ content: `${sentAt.push(now()) - 1} ` });
  if (text) response.write(text);
}

answer({
  url: () => `http://127.0.0.1:${server.address().port}/v1`,
  opened: () => streams.length,
  /** Streams are silent until now, so that opening many does not compete with their tokens. */
  begin() {
    const began = now();
    timer = setInterval(() => {
      const due = (now() - began) / TOKEN_MS;
      for (const [index, stream] of streams.entries()) sendUpTo(due - index / streams.length, stream);
    }, TICK_MS);
  },
  /** Ends all streams at the same length. Returns that, and for each prompt the moments at which its tokens left. */
  end() {
    clearInterval(timer);
    const ended = streams;
    streams = [];
    const tokens = Math.max(...ended.map(({ sentAt }) => sentAt.length));
    for (const stream of ended) {
      sendUpTo(tokens, stream);
      stream.response.end(`${chunk({}, 'stop')}data: [DONE]\n\n`);
    }
    return { tokens, sentAt: Object.fromEntries(ended.map(({ prompt, sentAt }) => [prompt, sentAt])) };
  },
});
