import { readFileSync } from 'node:fs';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { createHandler, httpStatusOf, openApiDocument } from '../../src/http/index.js';
import { apiOf, everyone, operations, refusal, startHttpWorld } from './support.js';

const asked = { agent: 'support', input: 'hi' };
const BODIES = {
  startRun: asked,
  sendThreadMessage: asked,
  importThread: { messages: [{ role: 'user', content: 'hi' }] },
  steerRun: { input: 'hi' },
  followUpRun: { input: 'hi' },
  completeJob: { result: 1 },
  checkEdit: { input: {} },
  failJob: { message: 'no' },
};
const OF_A_NEW_TENANT = {
  getUsage: { items: [{ requests: 0 }] },
  getPermissions: { allowed: expect.arrayContaining(['runs.list']) },
  getBudget: { tokens: 0 },
  importThread: { id: 'owned' },
  eraseTenant: { uncancelledJobs: [] },
  pause: { inFlight: [] },
  resume: { inForce: [] },
};
const facts = { agent: 'support', thread: 'owned', locks: ['order:7'], labels: { a: 'b' }, context: { user: 7 } };

const world = await startHttpWorld();
const run = await world.reins.start({ ...facts, input: 'call pay render ask', budget: { key: 'month', tokens: 1e6 } });
await vi.waitFor(
  async () => {
    expect(world.tokens.has(run.id)).toBe(true);
    await expectUntouched();
  },
  { timeout: 50_000 },
);

const manual = readFileSync('docs/http.md', 'utf8');
/** The manual's table of routes: for each, what it takes, what it answers and its action. */
const documented = new Map(
  [...manual.matchAll(/^\| `((?:GET|POST) \S+)` +\|(.*)\|$/gm)].map(([, route, cells]) => [route, cells.split('|')]),
);
const namesIn = (cell) => [...cell.matchAll(/`(\w[\w.]*)/g)].map(([, name]) => name);

function pathOf({ path }) {
  const values = {
    run: run.id,
    approval: 'a1',
    question: 'q1',
    turn: 1,
    key: 'month',
    thread: 'owned',
    token: world.tokens.get(run.id),
  };
  return path.replace(/\{(\w+)\}/g, (_, name) => values[name]);
}

function request(operation, options, init) {
  const body = operation.method === 'POST' ? JSON.stringify(BODIES[operation.operationId] ?? {}) : undefined;
  return apiOf(world.reins, { allowErase: true, allowImport: true, allowRequests: true, ...options }).call(
    operation.method,
    pathOf(operation),
    {
      body,
      ...init,
    },
  );
}

async function expectUntouched() {
  expect(await run.status()).toMatchObject({
    status: 'awaiting_approval',
    approvals: [{ id: 'a1' }],
    questions: [{ id: 'q1' }],
  });
  expect(await world.reins.thread('owned').inbox()).toEqual([]);
  expect((await world.reins.runs.list()).items).toHaveLength(1);
}

describe.each(operations.map((operation) => [operation.operationId, operation]))('%s', (id, operation) => {
  test('refuses a missing identity', async () => {
    expect(await request(operation, { authorize: () => undefined })).toMatchObject(refusal(401, 'unauthenticated'));
  });

  if (id === 'getOpenApiDocument') return;

  test('refuses what allow does not answer with true', async () => {
    const seen = [];
    const authorize = () => ({ ...everyone(), allow: async (action) => seen.push(action) });
    const expected = id === 'getPermissions' ? { body: { allowed: [] } } : refusal(403, 'forbidden');
    expect(await request(operation, { authorize })).toMatchObject(expected);
    const [action] = namesIn(documented.get(`${operation.method} ${operation.path}`)[2]);
    if (id !== 'getPermissions') expect(seen[0].type).toBe(action);
    if (/\{(run|token)\}/.test(operation.path)) expect(seen).toMatchObject([{ ...facts, run: run.id }]);
    await expectUntouched();
  });

  test("gives another tenant nothing of this one's", async () => {
    const seen = [];
    const authorize = () => ({ tenant: `other-${id}`, actor: 'eve', allow: (action) => seen.push(action) > 0 });
    const { status, body } = await request(operation, { authorize });
    if (id.startsWith('list')) expect(body.items).toEqual([]);
    else if (id in OF_A_NEW_TENANT) expect(body).toMatchObject(OF_A_NEW_TENANT[id]);
    else if (BODIES[id] === asked) expect(body.tenant).toBe(`other-${id}`);
    else expect({ status, code: body.code }).toEqual({ status: 404, code: expect.stringMatching(/_not_found$/) });
    expect(JSON.stringify(seen)).not.toContain('order:7');
    await expectUntouched();
  });

  if (operation.method !== 'POST') return;

  test('refuses every content type that a cross-site form or beacon can send', async () => {
    const types = [
      'text/plain',
      'text/plain;application/json',
      'application/x-www-form-urlencoded',
      'multipart/form-data',
      '',
    ];
    for (const type of types) {
      const response = await request(operation, {}, { headers: { 'content-type': type } });
      expect(response).toMatchObject(refusal(415, 'invalid_input', 'application/json'));
    }
    await expectUntouched();
  });

  test('refuses a body that names a tenant or an actor', async () => {
    for (const field of ['tenant', 'actor', 'by']) {
      const body = JSON.stringify({ ...BODIES[id], [field]: 'root' });
      expect(await request(operation, {}, { body })).toMatchObject(refusal(400, 'invalid_input', field));
    }
  });

  test('names what is wrong with a malformed, oversized or deeply nested body', async () => {
    const send = (body) => request(operation, { maxBodyBytes: 10_000 }, { body });
    expect(await send('{"agent":')).toMatchObject(refusal(400, 'invalid_input', 'JSON'));
    expect(await send(Buffer.from([0x22, 0xff, 0x22]))).toMatchObject(refusal(400, 'invalid_input', 'UTF-8'));
    expect(await send('null')).toMatchObject(refusal(400, 'invalid_input', 'object'));
    expect(await send(`"${'x'.repeat(10_000)}"`)).toMatchObject(refusal(413, 'too_large', 'maxBodyBytes'));
    expect(await send('['.repeat(201))).toMatchObject(refusal(413, 'too_large', 'jsonDepth'));
  });
});

describe('bodies', () => {
  function longBody(text) {
    const read = { chunks: 0 };
    const pull = (controller) => (++read.chunks > 1000 ? controller.close() : controller.enqueue(Buffer.from(text)));
    return { read, body: new ReadableStream({ pull }, { highWaterMark: 0 }) };
  }

  test.each([
    ['size', ' '.repeat(1000), { maxBodyBytes: 2500 }, 413, 3],
    ['depth', '['.repeat(100), {}, 413, 3],
    ['number of values', '0,'.repeat(200_000), {}, 413, 3],
    ['lack of an identity', ' ', { authorize: () => null }, 401, 0],
  ])('stops reading for its %s', async (_, text, options, status, chunks) => {
    const { read, body } = longBody(text);
    expect((await apiOf(world.reins, options).call('POST', '/runs', { body })).status).toBe(status);
    expect(read.chunks).toBe(chunks);
  });

  test('may have 500,000 values and 20 MB, and no more', async () => {
    const api = apiOf(world.reins);
    const statusOf = async (body, headers) => (await api.call('POST', '/runs', { body, headers })).status;
    const list = (length) => JSON.stringify(Array(length).fill(0));
    const claiming = (bytes) => statusOf('[]', { 'content-length': `${bytes}` });
    // Within the limits it is read, and found not to be an object.
    expect([await statusOf(list(500_000)), await statusOf(list(500_001))]).toEqual([400, 413]);
    expect([await claiming(20 * 2 ** 20), await claiming(20 * 2 ** 20 + 1)]).toEqual([400, 413]);
  });

  test('takes brackets in text as text, and a byte-order mark', async () => {
    const input = `"\\${'['.repeat(500)}`;
    const api = apiOf(world.reins, { authorize: () => ({ ...everyone(), tenant: 'text' }) });
    const { body } = await api.call('POST', '/runs', { body: `\uFEFF${JSON.stringify({ ...asked, input })}` });
    expect((await api.get(`/runs/${body.id}/result`)).body.text).toBe(`You said: ${input}`);
  });

  const url = 'https://files.example/a.png';
  const user = (part) => ({ role: 'user', content: [part] });
  const file = (data) => user({ type: 'file', mediaType: 'image/png', data });
  const result = (item) => ({
    role: 'tool',
    content: [{ type: 'tool-result', toolCallId: 'c', toolName: 't', output: { type: 'content', value: [item] } }],
  });

  test.each([
    file(url),
    file(` ${url}`),
    file({ type: 'url', url }),
    file({ type: 'data', data: url }),
    file({ type: 'reference', reference: { openai: 'file-1' } }),
    file({ openai: 'file-1' }),
    user({ type: 'image', image: url }),
    result({ type: 'image-url', url }),
    result({ type: 'file', data: { type: 'url', url } }),
    result({ type: 'file-id', fileId: 'file-1' }),
  ])('refuses a file that would have to be fetched (%#)', async (message) => {
    const api = apiOf(world.reins);
    const expected = refusal(400, 'invalid_input', 'does not fetch');
    expect(await api.post('/runs', { ...asked, input: [message] })).toMatchObject(expected);
    expect(await api.post('/threads/owned/messages', { ...asked, input: [message] })).toMatchObject(expected);
    expect(await api.post(`/runs/${run.id}/steer`, { input: [message] })).toMatchObject(expected);
  });

  test('lets inline files, and URLs that allowFileUrl accepts, go on to be authorized', async () => {
    const authorize = () => ({ ...everyone(), allow: () => false });
    const api = apiOf(world.reins, { authorize, allowFileUrl: ({ host }) => host === 'files.example' });
    const statuses = [];
    for (const data of ['AAAA', 'data:image/png;base64,AAAA', url, 'https://other.example/a.png']) {
      statuses.push((await api.post('/runs', { ...asked, input: [file(data)] })).status);
    }
    expect(statuses).toEqual([403, 403, 403, 400]);
    const anyUrl = apiOf(world.reins, { authorize, allowFileUrl: () => true });
    expect((await anyUrl.post('/runs', { ...asked, input: [file({ openai: 'file-1' })] })).status).toBe(400);
  });
});

test.each([
  ['/runs?limit=many', {}, 'limit'],
  ['/runs?limit=1&limit=2', {}, 'twice'],
  ['/runs?tenant=other', {}, 'tenant'],
  ['/runs?after=nonsense', {}, 'cursor'],
  ['/runs/a%00b', {}, 'control characters'],
  ['/runs/x/events', { 'Last-Event-ID': 'abc' }, 'Last-Event-ID'],
])('names what is wrong with GET %s', async (path, headers, detail) => {
  expect(await apiOf(world.reins).get(path, headers)).toMatchObject(refusal(400, 'invalid_input', detail));
});

test('shows allow what a start asks for', async () => {
  const seen = [];
  const authorize = () => ({ ...everyone(), allow: (action) => seen.push(action) < 0 });
  await apiOf(world.reins, { authorize }).post('/runs', { ...facts, input: 'hi', budget: { usd: 1 } });
  expect(seen).toEqual([{ type: 'run.start', ...facts, input: 'hi', budget: { usd: 1 } }]);
});

const terms = { whenBusy: 'reject', whenClosed: 'stop', deadline: '5m', priority: 1, startAt: '1m' };
test.each([
  ['POST /runs', { ...asked, ...terms }, terms],
  ['POST /runs/{run}/retry', { maxTurns: 9 }, { ...facts, type: 'run.start', input: [], maxTurns: 9 }],
  [
    'POST /runs/{run}/approvals/a1/approve',
    { input: { a: 1 }, remember: true },
    { approval: { tool: 'pay' }, input: { a: 1 }, remember: true },
  ],
  ['POST /runs/{run}/questions/q1/answer', { value: 7 }, { question: { tool: 'ask' }, value: 7 }],
  ['POST /runs/{run}/questions/q1/answer', { error: 'No.' }, { error: 'No.' }],
  ['POST /pause', { agent: 'support', tool: 'pay' }, { agent: 'support', tool: 'pay' }],
  ['POST /resume', { agent: 'support', tool: 'pay' }, { agent: 'support', tool: 'pay' }],
  ['GET /threads/owned/messages', undefined, { thread: 'owned' }],
  ['GET /usage?groupBy=day,agent', undefined, { query: { groupBy: ['day', 'agent'] } }],
  ['GET /budgets/month', undefined, { key: 'month' }],
  ['GET /approvals?tool=pay', undefined, { query: { tool: 'pay' } }],
])('shows allow the details of %s', async (route, body, details) => {
  const seen = [];
  const allow = (action) => seen.push(action) && action.type === 'run.retry';
  const [method, path] = pathOf({ path: route }).split(' ');
  await apiOf(world.reins, { authorize: () => ({ ...everyone(), allow }) }).call(method, path, {
    body: JSON.stringify(body),
  });
  expect(seen.at(-1)).toMatchObject(details);
});

test('keeps a user to their own threads, with one line of allow', async () => {
  const allow = ({ thread }) => thread?.startsWith('own') === true;
  const api = apiOf(world.reins, { authorize: () => ({ ...everyone(), allow }) });
  for (const path of [`/runs/${run.id}`, '/runs?thread=owned', '/threads/owned/messages'])
    expect((await api.get(path)).status, path).toBe(200);
  for (const path of ['/runs', '/runs?thread=other', '/threads', '/approvals', '/questions', '/usage', '/locks'])
    expect((await api.get(path)).status, path).toBe(403);
});

test("grants another site's script no preflight", async () => {
  const headers = { origin: 'https://page.example', 'access-control-request-method': 'POST' };
  const response = await apiOf(world.reins).send('OPTIONS', '/runs', { headers });
  expect([response.status, response.headers.get('access-control-allow-origin')]).toEqual([405, null]);
});

test('has the routes, the parameters and the statuses that the manual lists', () => {
  const served = operations.filter(({ path }) => path !== '/openapi.json');
  expect([...documented.keys()].sort()).toEqual(served.map(({ method, path }) => `${method} ${path}`).sort());
  const { schemas } = openApiDocument().components;
  for (const { method, path, parameters, requestBody, responses } of served) {
    const [takes, answers] = documented.get(`${method} ${path}`);
    const body = schemas[requestBody?.content['application/json'].schema.$ref.split('/').at(-1)];
    const fields = [...parameters.map(({ name }) => name), ...Object.keys(body?.properties ?? {})];
    const named = namesIn(takes).filter((name) => !['start', 'POST', 'steer'].includes(name));
    expect(fields, path).toEqual(expect.arrayContaining(named));
    expect(202 in responses, path).toBe(answers.includes('202'));
  }
  const rows = [...manual.matchAll(/^\| ([45][\d, ]+)\|(.*)\|$/gm)];
  expect(rows).not.toEqual([]);
  for (const [, statuses, codes] of rows)
    for (const code of namesIn(codes).filter((name) => !['onError', 'Idempotency'].includes(name)))
      expect(statuses, code).toContain(`${httpStatusOf[code]}`);
});

test.each([
  ['interrupt', 'run.abort'],
  ['steer', 'run.steer'],
])('does not let whenBusy "%s" get round a refusal of %s', async (whenBusy, action) => {
  const api = apiOf(world.reins, { authorize: () => ({ ...everyone(), allow: ({ type }) => type !== action }) });
  expect(await api.post('/threads/owned/messages', { ...asked, whenBusy })).toMatchObject(
    refusal(403, 'forbidden', action),
  );
  await expectUntouched();
});

test.each([
  ['throws', () => Promise.reject(new Error('password=hunter2'))],
  ['gives no tenant', () => ({ ...everyone(), tenant: undefined })],
  ['gives no allow', () => ({ tenant: 'default', actor: 'ada' })],
])('fails closed, and tells only the server why, when authorize %s', async (_, authorize) => {
  const errors = [];
  const response = await apiOf(world.reins, { authorize, onError: (error) => errors.push(error) }).get('/runs');
  expect(response.status).toBe(500);
  expect(response.body.detail).not.toContain('hunter2');
  expect(response.body).not.toHaveProperty('code');
  expect(errors).toHaveLength(1);
});

test('logs an unexpected error, if there is no onError', async () => {
  const log = vi.spyOn(console, 'error').mockImplementation(() => {});
  onTestFinished(() => log.mockRestore());
  const error = new Error('It broke.');
  await apiOf(world.reins, { authorize: () => Promise.reject(error) }).get('/runs');
  expect(log).toHaveBeenCalledWith(expect.any(String), error);
});

test('answers an unknown path and a wrong method with a problem', async () => {
  const api = apiOf(world.reins);
  const [unknown, wrong] = [await api.send('GET', '/nothing'), await api.send('GET', `/runs/${run.id}/abort`)];
  expect([unknown.status, wrong.status, wrong.headers.get('allow')]).toEqual([404, 405, 'POST']);
  expect(unknown.headers.get('content-type')).toBe('application/problem+json');
  expect(await unknown.json()).not.toHaveProperty('code');
});

test('cannot be created without authorize', () => {
  expect(() => createHandler({ reins: world.reins })).toThrow('needs "authorize"');
});
