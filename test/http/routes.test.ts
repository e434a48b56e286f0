import { describe, expect, onTestFinished, test } from 'vitest';
import { connect, errorCodes } from '../../src/client/index.js';
import { httpStatusOf, openApiDocument } from '../../src/http/index.js';
import { eventStream } from '../../src/http/sse.js';
import { gate } from '../../src/testing/index.js';
import { eventsOf, untilStatus } from '../support/world.js';
import { apiOf, everyone, framesOf, operations, readUntil, refusal, startHttpWorld, violations } from './support.js';

const world = await startHttpWorld();
const api = apiOf(world.reins);

async function start(input, status, more) {
  const { body } = await api.post('/runs', { agent: 'support', input, ...more });
  const run = world.reins.run(body.id);
  await untilStatus(run, status);
  return run;
}

describe('runs', () => {
  test('gives one run for one Idempotency-Key, and a 409 for another request with it', async () => {
    const post = (input) => api.post('/runs', { agent: 'support', input }, { 'Idempotency-Key': 'req-1' });
    const [first, second] = await Promise.all([post('héllo 世界'), post('héllo 世界')]);
    expect(first.status).toBe(202);
    expect(second.body.id).toBe(first.body.id);
    expect(await post('other')).toMatchObject(refusal(409, 'idempotency_conflict'));
    const colleague = apiOf(world.reins, { authorize: () => ({ ...everyone(), actor: 'kim' }) });
    const theirs = await colleague.post(
      '/runs',
      { agent: 'support', input: 'héllo 世界' },
      { 'Idempotency-Key': 'req-1' },
    );
    expect(theirs.body.id).toBe(first.body.id);
    expect(await api.get(`/runs/${first.body.id}/result`)).toMatchObject({
      status: 200,
      body: { status: 'completed', text: 'You said: héllo 世界' },
    });
    expect((await api.get(`/runs/${first.body.id}/result?wait=0`)).status).toBe(200);
  });

  test('answers 503 when Temporal does not confirm the start', async () => {
    const missing = await connect({ ...world.options, namespace: 'missing', store: `${world.options.store}2` });
    onTestFinished(() => missing.close());
    const errors = [];
    const response = await apiOf(missing, { onError: (error) => errors.push(error.code) }).post('/runs', {
      agent: 'support',
      input: 'hi',
    });
    expect(response).toMatchObject(refusal(503, 'admission_unconfirmed', 'idempotencyKey'));
    expect(errors).toEqual(['admission_unconfirmed']);
  });

  test('gives the status, as a 202, when the wait for a result is over', async () => {
    const run = await start('call pay', 'awaiting_approval');
    expect(await api.get(`/runs/${run.id}/result?wait=0.01`)).toMatchObject({
      status: 202,
      body: { status: 'awaiting_approval', approvals: [{ id: 'a1' }] },
    });
    await run.abort();
  });

  test("gives a failed run's result as a 200", async () => {
    const run = await start('hi', 'failed', { agent: 'nobody' });
    expect(await api.get(`/runs/${run.id}/result`)).toMatchObject({ status: 200, body: { status: 'failed' } });
  });

  test('delivers a steer and a follow-up', async () => {
    const run = await start('call pay', 'awaiting_approval');
    expect((await api.post(`/runs/${run.id}/follow-up`, { input: 'last' })).body.kind).toBe('followUp');
    expect((await api.post(`/runs/${run.id}/steer`, { input: 'first' })).body.kind).toBe('steer');
    await run.deny('a1');
    await run.result();
    const said = (await eventsOf(run)).filter(({ type }) => type === 'message');
    expect(said.map(({ text }) => text)).toEqual(['call pay', 'first', 'last']);
  });

  test("aborts in the actor's name, and then refuses with a 409", async () => {
    const run = await start('call pay', 'awaiting_approval');
    expect((await api.post(`/runs/${run.id}/abort`, { reason: 'enough' })).status).toBe(202);
    const { body: frames } = await api.get(`/runs/${run.id}/events`);
    expect(frames.find(({ data }) => data.type === 'abort').data).toMatchObject({ by: 'ada', reason: 'enough' });
    expect(await api.post(`/runs/${run.id}/abort`)).toMatchObject(refusal(409, 'run_closed'));
    expect(await api.post(`/runs/${run.id}/steer`, { input: 'x' })).toMatchObject(refusal(409, 'run_closed'));
  });

  test('filters lists by labels and pages them', async () => {
    const labels = { 'a]b': 'x&y' };
    const ids = [(await start('1', 'completed', { labels })).id, (await start('2', 'completed', { labels })).id];
    const query = `/runs?limit=1&${new URLSearchParams({ 'labels[a]b]': 'x&y' })}`;
    const first = (await api.get(query)).body;
    const second = (await api.get(`${query}&after=${first.next}`)).body;
    expect([...second.items, ...first.items].map(({ id }) => id)).toEqual(ids);
    expect(second.next).toBeUndefined();
  });
});

describe('decisions and jobs', () => {
  test('approves once, with edited arguments and the actor', async () => {
    const run = await start('call pay', 'awaiting_approval');
    expect((await api.get(`/approvals?runId=${run.id}`)).body.items).toMatchObject([{ id: 'a1', tool: 'pay' }]);
    const at = `/runs/${run.id}/approvals`;
    expect((await api.post(`${at}/a1/approve`, { input: { cents: 5 } })).body).toMatchObject({ by: 'ada' });
    expect(await api.post(`${at}/a1/deny`)).toMatchObject(refusal(409, 'approval_closed', 'ada'));
    expect(await api.post(`${at}/a2/deny`)).toMatchObject(refusal(404, 'approval_not_found'));
    await run.result();
    expect(world.paidBy(run.id)).toEqual([{ cents: 5 }]);
  });

  test('gives the model the reason of a denial', async () => {
    const run = await start('call pay', 'awaiting_approval');
    await api.post(`/runs/${run.id}/approvals/a1/deny`, { reason: 'Too much.' });
    expect((await run.result()).text).toContain('Too much.');
  });

  test.each([
    ['complete', { result: { url: 'film' } }],
    ['fail', { message: 'no film' }],
  ])('can %s a job, twice', async (verb, body) => {
    const run = await start('call render', 'awaiting_job');
    const post = () => api.post(`/jobs/${world.tokens.get(run.id)}/${verb}`, body);
    expect((await post()).body).toEqual({ runId: run.id, duplicate: false });
    expect((await post()).body.duplicate).toBe(true);
    expect((await run.result()).text).toContain('film');
    await api.get(`/runs/${run.id}/events`);
  });
});

test.each(['ticket/7?x#y', '100%25 %', '票 7'])('sends to and reads the thread %s', async (id) => {
  const path = `/threads/${encodeURIComponent(id)}/messages`;
  expect(await api.get(path)).toMatchObject(refusal(404, 'thread_not_found'));
  const send = () =>
    api.post(path, { agent: 'support', input: 'hi', whenBusy: 'steer' }, { 'Idempotency-Key': encodeURI(id) });
  const { body } = await send();
  await world.reins.run(body.id).result();
  expect((await send()).body.id).toBe(body.id);
  expect((await api.get(path)).body.messages.map(({ role }) => role)).toEqual(['user', 'assistant']);
  expect((await api.get('/threads?limit=1')).body.items[0].id).toBe(id);
});

describe('events', () => {
  test('resumes from Last-Event-ID with no gap or repeat, and a disconnect does not abort the run', async () => {
    const held = gate();
    const text = 'one\n\nid: 999\ndata: {}\n\n';
    world.scripts.set('stream', () => ({ text, hold: held.wait() }));
    const run = await start('stream', 'running');
    const response = await api.send('GET', `/runs/${run.id}/events`);
    const reader = response.body.getReader();
    const before = framesOf(await readUntil(reader, 'text_delta'));
    await reader.cancel();
    held.open();

    const after = (await api.get(`/runs/${run.id}/events?after=0`, { 'Last-Event-ID': before.at(-1).id })).body;
    expect([...before, ...after].map(({ data }) => data)).toEqual(await eventsOf(run));
    expect(await run.result()).toMatchObject({ status: 'completed', text });
    expect((await api.get(`/runs/${run.id}/events`, { 'Last-Event-ID': after.at(-1).id })).status).toBe(204);
  });

  test("includes a sub-agent's events on request, and authorizes a sub-agent's stream once, as its root", async () => {
    const run = await start('call clerk', 'awaiting_approval', { labels: { of: 'root' } });
    const [child] = (await api.get(`/runs?parentId=${run.id}`)).body.items;
    const seen = [];
    // It is asked once, with the root's facts, and not again for what comes later.
    const once = apiOf(world.reins, {
      authorize: () => ({ ...everyone(), allow: (action) => seen.push(action) === 1 }),
    });
    const stream = await once.send('GET', `/runs/${child.id}/events`);
    await run.approve('a1');
    expect(framesOf(await stream.text()).at(-1).data).toMatchObject({ type: 'run_end', runId: child.id });
    expect(seen).toMatchObject([{ run: child.id, agent: 'support', thread: run.id, labels: { of: 'root' } }]);
    const starts = async (query) =>
      (await api.get(`/runs/${run.id}/events${query}`)).body.filter(({ data }) => data.type === 'run_start').length;
    expect([await starts(''), await starts('?children=true')]).toEqual([1, 2]);
  });

  test('keeps a silent stream alive, and ends it with a problem when the client closes', async () => {
    const run = await start('call pay', 'awaiting_approval');
    const reins = await connect({ ...world.options, client: world.temporal });
    const errors = [];
    const own = apiOf(reins, { keepAlive: 10, onError: (error) => errors.push(error) });
    const reader = (await own.send('GET', `/runs/${run.id}/events`)).body.getReader();
    await readUntil(reader, 'approval_requested');
    await readUntil(reader, ': keep-alive');
    await reins.close();
    await readUntil(reader, 'event: problem');
    expect((await reader.read()).done).toBe(true);
    expect(errors).toHaveLength(1);
    await run.abort();
  });

  test.each(['cancel', 'signal'])('produces only what is read, and releases the source on a %s', async (how) => {
    let produced = 0;
    let isReleased = false;
    async function* source() {
      try {
        while (produced < 1000) yield `data: ${++produced}\n\n`;
      } finally {
        isReleased = true;
      }
    }
    const controller = new AbortController();
    const request = new Request('http://localhost', { signal: controller.signal });
    const reader = eventStream(source, { request, keepAliveMs: 60_000 }).body.getReader();
    await readUntil(reader, 'data: 3');
    await new Promise(setImmediate);
    expect(produced).toBe(3);
    if (how === 'cancel') await reader.cancel();
    else controller.abort();
    await expect.poll(() => isReleased && request.url).toBeTruthy();
  });
});

describe('the OpenAPI document', () => {
  test('is served, with its base path and with references that resolve', async () => {
    const response = await apiOf(world.reins, { basePath: '/v1/' }).send('GET', '/v1/openapi.json');
    const document = await response.json();
    expect(document).toEqual(openApiDocument({ basePath: '/v1' }));
    expect(document.servers).toEqual([{ url: '/v1' }]);
    const names = [...JSON.stringify(document).matchAll(/"\$ref":"([^"]+)"/g)].map(([, ref]) => ref.split('/').at(-1));
    expect([...new Set(names)].sort()).toEqual(Object.keys(document.components.schemas).sort());
  });

  test('refuses what the handler refuses', () => {
    const { requestBody, responses } = operations.find(({ operationId }) => operationId === 'startRun');
    const { schema } = requestBody.content['application/json'];
    expect(violations(schema, { agent: 'a', input: 'hi' })).toEqual([]);
    expect(violations(schema, { agent: 'a', input: 'hi', tenant: 'b' })).not.toEqual([]);
    expect(violations(responses[202].content['application/json'].schema, { id: 'run' })).not.toEqual([]);
  });

  test('has an error status for every code', () => {
    expect(errorCodes.filter((code) => !(httpStatusOf[code] >= 400))).toEqual([]);
  });
});
