import { inspect } from 'node:util';
import { wrapLanguageModel } from 'ai';
import { MockLanguageModelV4 } from 'ai/test';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { ProviderError } from '../../src/providers/model/provider-error.js';
import { streamModel } from '../../src/providers/model/stream-model.js';
import { StreamServer } from '../support/vendor-servers/index.js';
import { apiKey, chatChunk, claude, failureOf, firstWord, models, requestTo, started } from './fixtures.js';

afterEach(() => {
  vi.useRealTimers();
  vi.restoreAllMocks();
  vi.unstubAllEnvs();
});

async function serve(name, script, providerOptions = {}) {
  const server = await started(new StreamServer());
  server.script(script);
  return { server, request: requestTo(models[name](server.baseURL, providerOptions)) };
}

async function failure(name, script, providerOptions = {}) {
  const { server, request } = await serve(name, script, providerOptions);
  const error = await failureOf(streamModel(request));
  expect(error).toBeInstanceOf(ProviderError);
  expect(server.requests).toHaveLength(1);
  return error;
}

const refusal = (status, error) => ({ status, body: { type: 'error', error: { type: 'error', ...error } } });

const errorEvent = {
  chat: { error: { message: 'It broke.', type: 'server_error' } },
  compatible: { error: { message: 'It broke.', type: 'server_error' } },
  responses: {
    type: 'error',
    sequence_number: 3,
    error: { type: 'server_error', code: 'server_error', message: 'It broke.' },
  },
  anthropic: { type: 'error', error: { type: 'overloaded_error', message: 'It broke.' } },
};

describe.each(Object.keys(models))('%s', (name) => {
  const events = firstWord[name];

  test.each([
    ['a cut connection', { events, ending: 'cut' }, 'unavailable'],
    ['a stream that ends early', { events }, 'unavailable'],
    ['an empty stream', { events: [] }, 'unavailable'],
    ["a proxy's error page", { status: 502, body: '<h1>Bad gateway</h1>' }, 'unavailable'],
    ['overload', refusal(529, { message: 'Overloaded' }), 'unavailable'],
    ['exhausted credit', refusal(429, { message: 'No.', code: 'insufficient_quota' }), 'quota'],
    ['an unknown model', refusal(404, { message: 'No such model.' }), 'rejected'],
    ['an overflow', refusal(400, { message: 'prompt is too long: 9 tokens > 8 maximum' }), 'overflow'],
    ['an overflow in another format', { status: 400, body: { message: 'Input is too long.' } }, 'overflow'],
  ])('classifies %s', async (_, script, kind) => {
    expect((await failure(name, script)).kind).toBe(kind);
  });

  test('an error event in mid-stream is unavailable, closes the connection and prints nothing', async () => {
    const spies = [vi.spyOn(console, 'error'), vi.spyOn(console, 'warn'), vi.spyOn(process, 'emitWarning')];
    const { server, request } = await serve(name, { events: [...events, errorEvent[name]], ending: 'hang' });
    const error = await failureOf(streamModel(request));
    expect(error).toMatchObject({ kind: 'unavailable', message: expect.stringContaining('It broke.') });
    await server.until(() => server.requests[0].closed);
    for (const spy of spies) expect(spy).not.toHaveBeenCalled();
  });

  test('an error holds neither the key that was given in code nor the prompt', async () => {
    const apiKey = `only-in-code-for-${name}`;
    const error = await failure(name, refusal(401, { message: `Who is ${apiKey}?` }), { apiKey });
    expect(error).toMatchObject({ kind: 'auth', message: 'HTTP 401: Who is [redacted]?' });
    expect(inspect(error, { depth: 9, showHidden: true })).not.toMatch(/only-in-code|Hello/);
  });

  test.each(['before the headers', 'in mid-stream'])('an abort %s closes the connection', async (when) => {
    const { server, request } = await serve(name, { ending: 'hang', ...(when === 'in mid-stream' && { events }) });
    const controller = new AbortController();
    const reason = new Error('Stop.');
    const abort = () => controller.abort(reason);
    const outcome = failureOf(streamModel(request, { abortSignal: controller.signal, onDelta: abort }));
    await server.until(() => server.requests[0]);
    if (when === 'before the headers') abort();
    expect(await outcome).toBe(reason);
    await server.until(() => server.requests[0].closed);
  });

  test('silence is unavailable, and closes the connection', async () => {
    const { server, request } = await serve(name, { events, ending: 'hang' });
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
    const onDelta = () => queueMicrotask(() => vi.advanceTimersByTime(5000));
    const error = await failureOf(streamModel(request, { idleTimeoutMs: 5000, onDelta }));
    expect(error).toMatchObject({ kind: 'unavailable', message: 'The provider sent nothing for 5000 ms.' });
    await server.until(() => server.requests[0].closed);
  });
});

test('an answer may take longer than the idle timeout while it keeps coming', async () => {
  const { server, request } = await serve('chat', { events: firstWord.chat, ending: 'hang' });
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  let deltas = 0;
  const onDelta = () => {
    vi.advanceTimersByTime(600);
    server.requests[0].send(++deltas < 4 ? chatChunk({ content: '.' }) : chatChunk({}, 'stop'));
    if (deltas === 4) server.requests[0].end();
  };
  expect((await streamModel(request, { idleTimeoutMs: 1000, onDelta })).text).toBe('Well...');
});

test('pings alone keep a stream alive for three idle timeouts', async () => {
  const { server, request } = await serve('anthropic', { events: firstWord.anthropic, ending: 'hang' });
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  let pings = 0;
  const ping = () => {
    vi.advanceTimersByTime(900);
    server.requests[0].send({ type: 'ping' });
  };
  // Each ping is sent once the one before has been read.
  const watch = (part, controller) => {
    controller.enqueue(part);
    if (part.type === 'text-delta' || (part.rawValue?.type === 'ping' && ++pings < 10)) setImmediate(ping);
  };
  const wrapStream = async ({ doStream }) => ({
    stream: (await doStream()).stream.pipeThrough(new TransformStream({ transform: watch })),
  });
  const model = wrapLanguageModel({ model: request.model, middleware: { wrapStream } });
  const error = await failureOf(streamModel({ ...request, model }, { idleTimeoutMs: 1000 }));
  expect([error.kind, error.message, pings]).toEqual(['unavailable', 'The provider sent only pings for 3000 ms.', 3]);
});

test('a window that fills up during the answer is an overflow', async () => {
  const events = [...firstWord.anthropic, ...claude.stop('model_context_window_exceeded')];
  expect((await failure('anthropic', { events })).kind).toBe('overflow');
});

test('an overflow that is reported inside the stream is an overflow', async () => {
  const error = { type: 'invalid_request_error', code: 'context_length_exceeded', message: 'Too much.' };
  const events = [firstWord.responses[0], { type: 'error', sequence_number: 1, error }];
  expect((await failure('responses', { events })).kind).toBe('overflow');
});

test('a connection that drops before any response is unavailable', async () => {
  const { server, request } = await serve('chat', { ending: 'hang' });
  const outcome = failureOf(streamModel(request));
  await server.until(() => server.requests[0]);
  await server.close();
  expect((await outcome).kind).toBe('unavailable');
});

test('an aborted signal sends nothing, and a model that ignores its signal does not delay an abort', async () => {
  const controller = new AbortController();
  const doStream = vi.fn(() => new Promise(() => controller.abort('now')));
  const request = requestTo(new MockLanguageModelV4({ doStream }));
  expect(await failureOf(streamModel(request, { abortSignal: AbortSignal.abort('before') }))).toBe('before');
  expect(doStream).not.toHaveBeenCalled();
  expect(await failureOf(streamModel(request, { abortSignal: controller.signal }))).toBe('now');
});

test('a key that middleware hides is still kept out of an authentication error', async () => {
  const apiKey = '0a1b2c3d4e5f60718293a4b5';
  const { request } = await serve('chat', refusal(401, { message: `Who is ${apiKey}?` }), { apiKey });
  const model = wrapLanguageModel({ model: request.model, middleware: {} });
  expect((await failureOf(streamModel({ ...request, model }))).message).toBe('HTTP 401: Who is [redacted]?');
});

test('a key that a function has since replaced is still kept out of an authentication error', async () => {
  const old = '9f8e7d6c5b4a39281706f5e4';
  const { server, request } = await serve('chat', refusal(401, { message: `Who is ${old}?` }));
  request.model.config.headers = () => ({ authorization: `Bearer ${server.requests.length > 0 ? apiKey : old}` });
  expect((await failureOf(streamModel(request))).message).toBe('HTTP 401: Who is [redacted]?');
  expect(server.requests[0].headers.authorization).toBe(`Bearer ${old}`);
});

test('a request that cannot be sent is not retried, and the error says why', async () => {
  vi.stubEnv('OPENAI_API_KEY', undefined);
  const { server, request } = await serve('chat', {});
  const file = { type: 'file', mediaType: 'application/pdf', data: `${server.baseURL}/private.pdf` };
  const cases = [
    [{ settings: { maxOutputTokens: 0 } }, 'rejected', 'maxOutputTokens'],
    [{ settings: { providerOptions: { openai: { user: 7 } } } }, 'rejected', 'provider options'],
    [{ messages: [{ role: 'user', content: [file] }] }, 'rejected', '127.0.0.1'],
    [{ model: models.chat(server.baseURL, { apiKey: undefined }) }, 'auth', 'OPENAI_API_KEY'],
    [{ model: models.anthropic(server.baseURL, { apiKey: 'two\nlines' }) }, 'rejected', '[redacted] is an invalid'],
  ];
  for (const [change, kind, words] of cases) {
    const error = await failureOf(streamModel({ ...request, ...change }));
    expect(error).toMatchObject({ kind, message: expect.stringContaining(words) });
  }
  expect(server.requests).toEqual([]);
});
