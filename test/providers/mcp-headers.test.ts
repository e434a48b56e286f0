import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { expect, onTestFinished, test, vi } from 'vitest';
import { defineAgent } from '../../src/index.js';
import { mcpServer } from '../../src/providers/mcp/index.js';
import { play } from '../e2e/turn/harness.js';
import { useServer } from '../fixtures/mcp/use.js';
import { startWorld } from '../support/world.js';

/**
 * An MCP server with one tool, which says whose token it was called with. It refuses the tokens in `revoked`,
 * and answers its next requests with the statuses in `faults`.
 */
async function startServer() {
  const [opened, closed, revoked, faults] = [[], [], new Set(), []];
  const http = createServer(async (request, response) => {
    const { authorization: token } = request.headers;
    if (revoked.has(token)) return response.writeHead(401).end(`Who is ${token}?`);
    if (request.method === 'DELETE') closed.push(token);
    if (request.method !== 'POST') return response.writeHead(405).end();
    const { id, method, params } = await json(request);
    if (id === undefined) return response.writeHead(202).end();
    if (faults.length > 0) return response.writeHead(faults.shift()).end();
    if (method === 'initialize') opened.push(token);
    const result = {
      initialize: {
        protocolVersion: params?.protocolVersion,
        capabilities: { tools: {} },
        serverInfo: { name: 'who', version: '1' },
      },
      'tools/list': { tools: [{ name: 'whoami', inputSchema: { type: 'object' } }] },
      'tools/call': { content: [{ type: 'text', text: token }] },
    }[method];
    response.writeHead(200, { 'content-type': 'application/json', 'mcp-session-id': `${opened.length}` });
    response.end(JSON.stringify({ jsonrpc: '2.0', id, result }));
  });
  await once(http.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void http.close().closeAllConnections());
  return { url: `http://127.0.0.1:${http.address().port}/mcp`, opened, closed, revoked, faults };
}

test("headers differ by run and rotate, and refused ones are not taken for a model's outage", async () => {
  const { url, opened, revoked, faults } = await startServer();
  let version = 1;
  const source = mcpServer({
    url,
    headers: async (user, { tenant }) => ({ authorization: `${tenant}-${user}-${version}` }),
  });
  const world = await startWorld({
    agents: (model) => [
      defineAgent({ name: 'agent', model, fallbacks: [model], toolSources: [source] }),
      defineAgent({ name: 'twice', model, toolSources: [source, source] }),
    ],
  });
  const whoami = async (context) => (await play(world, ['whoami'], { context })).text;
  expect([await whoami('ann'), await whoami('bob'), await whoami('ann')]).toEqual([
    'default-ann-1',
    'default-bob-1',
    'default-ann-1',
  ]);

  revoked.add('default-ann-1').add('default-eve-1');
  expect(await whoami('ann')).toContain('refused its credentials');
  const refused = await play(world, ['whoami'], { context: 'eve' });
  expect(refused.error).toEqual({
    code: 'provider_auth',
    message: expect.stringMatching(/MCP server.*401.*\[redacted\]/),
  });
  expect(refused.events.map(({ type }) => type)).not.toContain('retry');

  version = 2;
  expect(await whoami('ann')).toBe('default-ann-2');
  expect(opened).toEqual(['default-ann-1', 'default-bob-1', 'default-ann-2']);

  faults.push(503, 503, 503, 503);
  const down = await play(world, ['whoami'], { context: 'joe' });
  expect([down.error.code, faults, down.requests]).toEqual(['provider_unavailable', [], []]);
  const twice = await play(world, ['whoami'], { agent: 'twice', context: 'ann' });
  expect(twice.error).toEqual({ code: 'invalid_config', message: expect.stringContaining('two tools named "whoami"') });
});

test('headers that are never the same do not pile up sessions', async () => {
  const { url, opened, closed } = await startServer();
  const source = mcpServer({ url, headers: () => ({ authorization: `${opened.length}` }) });
  onTestFinished(() => source.close());
  vi.useFakeTimers({ toFake: ['Date'] });
  onTestFinished(() => void vi.useRealTimers());
  for (let count = 0; count < 104; count++) {
    await source.tools(undefined, { tenant: 'a' });
    vi.advanceTimersByTime(100);
  }
  await vi.waitUntil(() => closed.length === 3, 30_000);
  expect(closed.toSorted()).toEqual(['0', '1', '2']);
});

test('tenants share no session, and an idle one is closed', async () => {
  const { url, opened, closed } = await startServer();
  const source = mcpServer({ url, headers: () => ({ authorization: 'same' }) });
  onTestFinished(() => source.close());
  vi.useFakeTimers({ toFake: ['Date'] });
  onTestFinished(() => void vi.useRealTimers());
  for (const tenant of ['a', 'b', 'b']) {
    await source.tools(undefined, { tenant });
    vi.advanceTimersByTime(6 * 60_000);
  }
  await vi.waitUntil(() => closed.length > 0, 30_000);
  expect([opened.length, closed.length]).toEqual([2, 1]);
});

test('a 403 at first use is a refusal of the credentials, and a session that has expired costs one call', async () => {
  const { url, opened, faults } = await startServer();
  const { source, call } = useServer({ url, headers: { authorization: 'ann' } });
  faults.push(403);
  await expect(source.tools()).rejects.toMatchObject({ code: 'provider_auth' });
  await source.tools();
  faults.push(404);
  await expect(call('whoami')).rejects.toThrow('not sent again');
  expect([(await call('whoami')).value, opened.length]).toEqual(['ann', 2]);
});
