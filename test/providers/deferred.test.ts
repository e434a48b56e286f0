import { inspect } from 'node:util';
import { wrapLanguageModel } from 'ai';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { anthropicBatch, openaiBackground } from '../../src/providers/deferred/index.js';
import { ProviderError } from '../../src/providers/model/provider-error.js';
import { kinds, reasoningReply, setUp } from './deferred-fixtures.js';
import { failureOf, models, nextRequest, requestTo } from './fixtures.js';

afterEach(() => vi.unstubAllEnvs());

describe.each(Object.keys(kinds))('%s', (kind) => {
  test('is pending until the job ends, then gives the same answer to every poll', async () => {
    const { server, submit, poll } = await setUp(kind);
    const handle = await submit();
    expect(handle).toEqual({ id: server.jobs[0].id });
    for (let i = 0; i < 3; i++) expect(await poll(handle)).toEqual({ state: 'pending' });
    server.finish(server.jobs[0], reasoningReply);

    const result = await poll(handle);
    expect(result.response).toMatchObject({
      text: 'Looking.',
      finishReason: 'tool-calls',
      calls: [{ name: 'weather', input: { city: 'Oslo' } }],
      usage: { requests: 1, inputTokens: 100, cacheReadTokens: 20, outputTokens: 10, totalTokens: 110 },
    });
    expect(await poll(handle)).toEqual(result);
    expect(server.jobs).toHaveLength(1);
  });

  test('an answer that ran out of tokens is still an answer', async () => {
    const { endWith } = await setUp(kind);
    const { response } = await endWith({ type: 'answered', reply: { text: 'Half', cutOff: true } });
    expect(response).toMatchObject({ text: 'Half', finishReason: 'length' });
  });

  test.each([
    [{ type: 'failed', fault: 'server', message: 'It broke.' }, 'unavailable', 'It broke.'],
    [{ type: 'failed', fault: 'request', message: 'Bad image.' }, 'rejected', 'Bad image.'],
    [{ type: 'failed', fault: 'request', message: 'prompt is too long' }, 'overflow', 'too long'],
    [{ type: 'cancelled' }, 'rejected', 'cancelled'],
  ])('a job that ends with %j is %s', async (outcome, errorKind, words) => {
    const { endWith } = await setUp(kind);
    const message = expect.stringContaining(words);
    expect(await endWith(outcome)).toEqual({
      state: 'failed',
      kind: errorKind,
      mayBlameContent: (outcome.fault === 'request' && errorKind === 'rejected') || undefined,
      retryable: errorKind === 'unavailable',
      message,
    });
  });

  test('a job that the provider does not know has failed, and needs no cancelling', async () => {
    const { poll, cancel } = await setUp(kind);
    expect(await poll({ id: 'gone' })).toMatchObject({ state: 'failed', retryable: false });
    await expect(cancel({ id: 'gone' })).resolves.toBeUndefined();
  });

  test('cancels a running job, and succeeds for one that has ended', async () => {
    const { server, submit, cancel } = await setUp(kind);
    const [running, finished] = [await submit(), await submit()];
    server.finish(server.jobs[1], { text: 'Done.' });
    for (const handle of [running, running, finished]) await cancel(handle);
    expect(server.jobs.map(({ outcome }) => outcome.type)).toEqual(['cancelled', 'answered']);
  });

  test.each([400, 500])('a cancel that fails with %i while the job runs is an error', async (status) => {
    const { server, submit, cancel } = await setUp(kind);
    const handle = await submit();
    server.fail('cancel', status);
    await expect(cancel(handle)).rejects.toBeInstanceOf(ProviderError);
  });

  test.each([503, 'cut'])('does not repeat a submission that fails with %s', async (fault) => {
    const { server, submit } = await setUp(kind);
    server.fail('submit', fault);
    expect(await failureOf(submit())).toMatchObject({ name: 'ProviderError', kind: 'unavailable' });
    expect(server.operations.filter((operation) => operation === 'submit')).toHaveLength(1);
  });

  test('a failed poll throws, and an aborted one rejects with the reason', async () => {
    const { server, submit, poll } = await setUp(kind);
    const handle = await submit();
    server.fail('poll', 500);
    expect((await failureOf(poll(handle))).kind).toBe('unavailable');

    const held = server.hold('poll');
    const controller = new AbortController();
    const outcome = failureOf(poll(handle, controller.signal));
    await held.reached;
    controller.abort('stop');
    expect(await outcome).toBe('stop');
  });

  test('a wrong key shows neither in the error nor in the adapter', async () => {
    const { adapter, submit } = await setUp(kind, { apiKey: async () => 'not-the-right-one' });
    const error = await failureOf(submit());
    expect(error).toMatchObject({ kind: 'auth', message: 'HTTP 401: Incorrect API key provided: [redacted].' });
    expect(inspect([error, adapter], { depth: 9 })).not.toContain('not-the-right-one');
  });

  test("reads the vendor's environment variables, and names the one that is missing", async () => {
    const { server, submit } = await setUp(kind, { apiKey: undefined, baseURL: undefined });
    const vendor = kind.startsWith('openai') ? 'OPENAI' : 'ANTHROPIC';
    vi.stubEnv(`${vendor}_BASE_URL`, `${server.baseURL}/`);
    vi.stubEnv(`${vendor}_API_KEY`, undefined);
    await expect(submit()).rejects.toThrow(`${vendor}_API_KEY`);
    vi.stubEnv(`${vendor}_API_KEY`, server.apiKey);
    expect(await submit()).toEqual({ id: server.jobs[0].id });
  });

  test('refuses a model for another server, or one behind middleware, and sends nothing', async () => {
    const { server, request, submit } = await setUp(kind);
    await expect(submit(requestTo(kinds[kind].model(`${server.baseURL}/other`)))).rejects.toThrow('same "baseURL"');
    const wrapped = wrapLanguageModel({ model: request.model, middleware: {} });
    await expect(submit(requestTo(wrapped))).rejects.toThrow('without middleware');
    expect(server.operations).toEqual([]);
  });
});

test.each(['openaiBackground', 'openaiBatch', 'anthropicBatch'])(
  '%s sends back what reasoning it can, unchanged',
  async (kind) => {
    const { server, request, submit, endWith } = await setUp(kind);
    const { response } = await endWith({ type: 'answered', reply: reasoningReply });
    await submit(nextRequest(request, response));
    const body = JSON.stringify(server.jobs[1].body);
    // OpenAI stores a background response, and has no encrypted reasoning for a stored one.
    expect(/"(signature|encrypted_content)":"sig=="/.test(body)).toBe(!server.jobs[1].body.background);
    expect(body).not.toContain('item_reference');
  },
);

describe.each(['openaiBatch', 'openaiBatch (chat)', 'anthropicBatch'])('%s', (kind) => {
  test('an expired batch can be submitted again', async () => {
    const { endWith } = await setUp(kind);
    expect(await endWith({ type: 'expired' })).toMatchObject({ state: 'failed', retryable: true });
  });

  test.each(['expired', 'cancelled'])('keeps an answer that was ready when the batch %s', async (type) => {
    const { endWith } = await setUp(kind);
    expect((await endWith({ type, reply: { text: 'In time.' } })).response.text).toBe('In time.');
  });

  test('a failed download of the result loses nothing', async () => {
    const { server, endWith, poll } = await setUp(kind);
    server.fail('results', 'cut');
    await expect(endWith({ type: 'answered', reply: { text: 'Kept.' } })).rejects.toBeInstanceOf(ProviderError);
    expect((await poll({ id: server.jobs[0].id })).response.text).toBe('Kept.');
  });
});

test.each([
  ['token_limit_exceeded', true],
  ['model_not_found', false],
])('an OpenAI batch that fails validation with %s is retryable: %s', async (code, retryable) => {
  const { endWith } = await setUp('openaiBatch');
  expect(await endWith({ type: 'invalid', code, message: 'No.' })).toMatchObject({ retryable, message: 'No.' });
});

test('an OpenAI batch leaves only its result behind, and every file expires', async () => {
  const { server, submit, cancel, endWith } = await setUp('openaiBatch');
  const lifetimes = () => [...server.files.values()].map(({ expiresAfterSeconds }) => expiresAfterSeconds / 86_400);
  server.fail('submit', 400);
  await failureOf(submit());
  expect(lifetimes()).toEqual([]);
  const handle = await submit();
  expect(lifetimes()).toEqual([2]);
  await cancel(handle);
  expect(lifetimes()).toEqual([]);
  await endWith({ type: 'answered', reply: { text: 'Done.' } });
  expect(lifetimes()).toEqual([7]);
});

test('background mode refuses a Chat model', async () => {
  const { server } = await setUp('openaiBackground');
  const submission = openaiBackground(server.options).submit(requestTo(models.chat(server.baseURL)), { jobId: 'j' });
  await expect(submission).rejects.toMatchObject({ kind: 'rejected' });
});

test("an Anthropic batch carries the betas of the model and the adapter, and the request's headers", async () => {
  const { server } = await setUp('anthropicBatch');
  const model = models.anthropic(server.baseURL, { headers: { 'anthropic-beta': 'of-model' } });
  const adapter = anthropicBatch({ ...server.options, headers: { 'Anthropic-Beta': 'of-adapter' } });
  await adapter.submit(requestTo(model, { settings: { headers: { 'x-trace': '7' } } }), { jobId: 'j' });
  expect(server.jobs[0].headers['x-trace']).toBe('7');
  expect(server.jobs[0].headers['anthropic-beta']).toMatch(/of-adapter.*of-model/);
});

test.each([
  ['openaiBackground', 'https://api.openai.com/v1'],
  ['openaiBatch', 'https://api.openai.com/v1'],
  ['anthropicBatch', 'https://api.anthropic.com/v1'],
])("%s sends its own key and headers through its fetch, to the vendor's address by default", async (kind, vendor) => {
  for (const name of ['OPENAI_BASE_URL', 'ANTHROPIC_BASE_URL']) vi.stubEnv(name, undefined);
  const asked = [];
  const toServer = (url, init) => asked.push(url) && fetch(server.baseURL + new URL(url).pathname.slice(3), init);
  const { server, submit } = await setUp(kind, { baseURL: undefined, fetch: toServer, headers: { 'x-project': 'p' } });
  await submit(requestTo(kinds[kind].model(vendor, { headers: { 'x-project': "the model's" } })));
  expect(asked.at(-1)).toContain(`${vendor}/`);
  expect(server.jobs[0].headers['x-project']).toBe('p');
  expect(JSON.stringify(server.jobs[0].headers)).toContain(server.apiKey);
});
