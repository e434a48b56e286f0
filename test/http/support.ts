import { once } from 'node:events';
import { createServer } from 'node:http';
import { Validator } from '@cfworker/json-schema';
import { expect, onTestFinished } from 'vitest';
import { z } from 'zod';
import { createHandler, openApiDocument } from '../../src/http/index.js';
import { defineAgent, defineTool } from '../../src/index.js';
import { callsThenEchoes, startWorld } from '../support/world.js';

/** A world whose model answers by the last user message: a script that a test has put in `scripts`, or calls by name. */
export async function startHttpWorld({
  moreTools = () => ({}),
  hooks = undefined,
  guardrails = undefined,
  ...options
} = {}) {
  const scripts = new Map();
  const paid = [];
  const tokens = new Map();
  const gates = new Map();
  const inputSchema = z.looseObject({});
  const pay = defineTool({
    inputSchema,
    needsApproval: true,
    execute: (input, { runId }) => paid.push({ runId, input }) && 'paid',
  });
  const tools = {
    pay,
    look: defineTool({ inputSchema, execute: () => ({ found: 1 }) }),
    slow: defineTool({ inputSchema, execute: async (_, ctx) => gates.get('slow').wait(ctx.abortSignal) ?? 'late' }),
    ask: defineTool({ inputSchema }),
    render: defineTool({
      inputSchema,
      job: { start: (_, { runId, jobToken }) => tokens.set(runId, jobToken) && {}, cancel: () => {} },
    }),
    ...moreTools(gates),
  };
  const world = await startWorld({
    shared: true,
    agents: (model) => {
      const clerk = defineAgent({ name: 'clerk', model, tools: { pay, ...moreTools(gates) } });
      return [
        defineAgent({ name: 'support', model, tools: { ...tools, clerk: clerk.asTool() }, hooks, guardrails }),
        defineAgent({ name: 'orderly', model, tools, toolExecution: 'sequential' }),
      ];
    },
    respond: (request) => {
      // A request joins a notice, and a message that had no answer, to the next.
      const lastUser = request.lastUser.split('\n\n').at(-1);
      if (scripts.has(lastUser)) return scripts.get(lastUser)(request);
      if (!lastUser.startsWith('call ')) return `You said: ${lastUser}`;
      const calls = lastUser.split(' ').slice(1);
      return callsThenEchoes(...calls.map((name) => ({ name, input: name === 'clerk' ? { input: 'call pay' } : {} })))(
        request,
      );
    },
    ...options,
  });
  const paidBy = (runId) => paid.filter((it) => it.runId === runId).map((it) => it.input);
  return { ...world, scripts, paidBy, tokens, gates };
}

export const everyone = () => ({ tenant: 'default', actor: 'ada', allow: () => true });

const document = JSON.parse(JSON.stringify(openApiDocument()));

export const operations = Object.entries(document.paths).flatMap(([path, methods]) =>
  Object.entries(methods).map(([method, operation]) => ({ ...operation, path, method: method.toUpperCase() })),
);

export function violations(schema, value) {
  return new Validator({ ...schema, components: document.components }, '2020-12').validate(value).errors;
}

/** A client of a new handler. Every response that it gets is checked against the OpenAPI document. */
export function apiOf(reins, options = {}) {
  const handler = createHandler({ reins, authorize: everyone, ...options });
  const send = (method, path, { body, headers, signal } = {}) => {
    const init = { method, body, signal, duplex: 'half', headers: { 'content-type': 'application/json', ...headers } };
    return handler(new Request(`http://localhost${path}`, init));
  };
  async function call(method, path, init) {
    const response = await send(method, path, init);
    const { pathname } = new URL(path, 'http://localhost');
    const matches = (it) => new RegExp(`^${it.path.replace(/\{\w+\}/g, '[^/]+')}$`).test(pathname);
    const documented = operations.find((it) => it.method === method && matches(it)).responses[response.status];
    const text = await response.text();
    expect(documented, `${method} ${path} gave ${response.status}: ${text}`).toBeDefined();
    if (!documented.content) return { status: response.status, body: text };
    const type = response.headers.get('content-type');
    const body = type === 'text/event-stream' ? framesOf(text) : JSON.parse(text);
    for (const value of type === 'text/event-stream' ? body.map(({ data }) => data) : [body]) {
      expect(violations(documented.content[type].schema, value), text).toEqual([]);
    }
    return { status: response.status, body };
  }
  return {
    send,
    call,
    get: (path, headers) => call('GET', path, { headers }),
    post: (path, body, headers) => call('POST', path, { body: JSON.stringify(body), headers }),
  };
}

export function framesOf(text) {
  const frames = [...text.matchAll(/^id: (\d+)\ndata: (.*?)\n\n/gms)];
  return frames.map(([, id, data]) => ({ id, data: JSON.parse(data) }));
}

export const refusal = (status, code, detail = '') => ({
  status,
  body: { status, code, detail: expect.stringContaining(detail) },
});

/** Listens on a free loopback port until the test ends. */
export async function listen(listener) {
  const server = createServer(listener);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => new Promise((done) => server.close(done).closeAllConnections()));
  return { server, url: `http://127.0.0.1:${server.address().port}` };
}

/** Reads on until the text has come, and returns all that was read. */
export async function readUntil(reader, wanted) {
  const decoder = new TextDecoder();
  let text = '';
  while (!text.includes(wanted)) {
    const { done, value } = await reader.read();
    if (done) throw new Error(`The stream ended without ${wanted}: ${text}`);
    text += decoder.decode(value, { stream: true });
  }
  return text;
}
