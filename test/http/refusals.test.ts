import { describe, expect, test, vi } from 'vitest';
import { createHandler } from '../../src/http/index.js';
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
  expect(errors).toHaveLength(1);
});

test('answers an unknown path and a wrong method with a problem', async () => {
  const api = apiOf(world.reins);
  const [unknown, wrong] = [await api.send('GET', '/nothing'), await api.send('GET', `/runs/${run.id}/abort`)];
  expect([unknown.status, wrong.status, wrong.headers.get('allow')]).toEqual([404, 405, 'POST']);
  expect(unknown.headers.get('content-type')).toBe('application/problem+json');
});

test('cannot be created without authorize', () => {
  expect(() => createHandler({ reins: world.reins })).toThrow('needs "authorize"');
});
