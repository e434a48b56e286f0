import { inspect } from 'node:util';
import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import { describe, expect, test } from 'vitest';
import { z } from 'zod';
import { defineAgent } from '../../../src/index.js';
import { modelAt } from '../../support/model-at.js';
import { eventOf, logsSoFar, startWorld } from '../../support/world.js';
import { historyText, inTurn, ofType, play, toolOf } from './harness.js';

// These have no well-known shape, so only knowing them can redact them.
const keys = { own: 'correct-horse-battery', fallback: 'purple-monkey-dishwasher', header: 'tenant-gateway-phrase' };
const failing = (status, message = 'Try later.', more = {}) => ({ status, body: { error: { message, ...more } } });
const down = failing(503);
const throwing = (message) => () => {
  throw new Error(message);
};

const world = await startWorld({ shared: true });
const { url } = world.server;
const model = modelAt(url);
const keyed = (apiKey) => createOpenAICompatible({ name: 'test', baseURL: url, apiKey }).chatModel('keyed');
const tools = { noop: toolOf(() => 'ok', { inline: true }) };
const agents = [
  defineAgent({ name: 'agent', model, tools, maxTurns: 3 }),
  defineAgent({ name: 'covered', model, tools, fallbacks: [modelAt(url, 'second'), modelAt(url, 'third')] }),
  defineAgent({ name: 'typed', model, contextSchema: z.object({ user: z.string() }) }),
  defineAgent({ name: 'no-prompt', model, instructions: throwing('No template.') }),
  defineAgent({ name: 'no-tools', model, activeTools: throwing('No flags.') }),
  defineAgent({
    name: 'routed',
    model,
    fallbacks: [modelAt(url, 'second')],
    hooks: { prepareStep: () => ({ model: modelAt(url, 'chosen') }) },
  }),
  defineAgent({ name: 'no-model', model: throwing('No plan.') }),
  defineAgent({
    name: 'keyed',
    model: keyed(keys.own),
    fallbacks: [keyed(keys.fallback)],
    headers: { 'x-gateway-token': keys.header },
    tools: { leak: toolOf(throwing(`Refused: ${Object.values(keys).join(' ')}`)) },
  }),
];
await world.startWorker({ agents });

describe('a provider that is unavailable', () => {
  test.each([
    ['throttles', failing(429)],
    ['answers 500', failing(500)],
    ['cuts its stream', { text: 'Hal', cut: true }],
  ])('is asked again when it %s', async (_how, failure) => {
    const { text, turns, events } = await play(world, inTurn(failure, failure, 'Done.'));
    expect({ text, turns }).toEqual({ text: 'Done.', turns: 1 });
    expect(ofType(events, 'retry').map(({ attempt }) => attempt)).toEqual([1, 2]);
  });

  test('is asked again when its stream falls silent', async () => {
    const agents = (model) => [defineAgent({ name: 'agent', model })];
    const impatient = await startWorld({ agents, timing: { streamIdleTimeout: 100 }, retries: { provider: 1 } });
    const { error, events } = await play(impatient, () => ({ text: 'Hm', hold: new Promise(() => {}) }));
    expect(error).toEqual({ code: 'provider_unavailable', message: 'The provider sent nothing for 100 ms.' });
    expect(ofType(events, 'retry')).toHaveLength(1);
  });

  test('gets three retries with growing waits and none from the SDK, and then fails the run', async () => {
    const { run, error, requests, events } = await play(world, () => down);
    expect(error).toEqual({ code: 'provider_unavailable', message: 'HTTP 503: Try later.' });
    expect(requests).toHaveLength(4);
    const waits = ofType(events, 'retry').map(({ at, time }) => Date.parse(at) - Date.parse(time));
    expect(waits).toEqual([...new Set(waits)].sort((a, b) => a - b));
    await expect(world.workflow(run).result()).rejects.toMatchObject({ cause: { type: 'provider_unavailable' } });
  });

  test('has its retries counted for each turn', async () => {
    const script = inTurn(down, down, down, { calls: [{ name: 'noop' }] }, down, down, down, 'Done.');
    expect((await play(world, script)).text).toBe('Done.');
  });

  test('is not asked before its Retry-After', async () => {
    const times = [];
    const script = inTurn({ ...failing(429), headers: { 'retry-after-ms': '700' } }, 'Done.');
    const { run } = await play(world, () => times.push(Date.now()) && script());
    expect(times[1] - times[0]).toBeGreaterThanOrEqual(700);
    expect((await run.status()).retry).toBeUndefined();
  });

  test("has the wait shown in the run's status and in Temporal's", async () => {
    world.server.respond = () => ({ ...failing(503), headers: { 'retry-after': '600' } });
    const run = await world.reins.start({ agent: 'agent', input: 'Go' });
    const { at, time } = await eventOf(run, 'retry');
    expect(Date.parse(at) - Date.parse(time)).toBe(600_000);
    const waiting = { status: 'running', retry: { attempt: 1, at, message: 'HTTP 503: Try later.' } };
    expect(await run.status()).toMatchObject(waiting);
    await expect.poll(() => world.workflow(run).query('status')).toMatchObject(waiting);
    await run.abort();
  });

  test('is asked again after an hour at the latest', async () => {
    world.server.respond = () => ({ ...down, headers: { 'retry-after': '86400' } });
    const run = await world.reins.start({ agent: 'agent', input: 'Go' });
    const { at, time } = await eventOf(run, 'retry');
    expect(Date.parse(at) - Date.parse(time)).toBe(3_600_000);
    await run.abort();
  });

  test('gives way to a fallback although prepareStep keeps choosing it', async () => {
    const { requests } = await play(world, ({ model }) => (model === 'second' ? 'Done.' : down), { agent: 'routed' });
    expect(requests.map(({ model }) => model)).toEqual([...Array(4).fill('chosen'), 'second']);
  });

  test('gives way to the fallbacks in order, and is tried again in the next turn', async () => {
    const respond = ({ model, toolResults }) => {
      if (toolResults.length > 0) return 'Done.';
      return model === 'third' ? { calls: [{ name: 'noop' }] } : down;
    };
    const { text, requests, events } = await play(world, respond, { agent: 'covered' });
    expect(text).toBe('Done.');
    const asked = [...Array(4).fill('test'), ...Array(4).fill('second'), 'third', 'test'];
    expect(requests.map(({ model }) => model)).toEqual(asked);
    const moves = ofType(events, 'retry').flatMap(({ fallback }) => fallback ?? []);
    expect(moves).toEqual([expect.stringContaining('second'), expect.stringContaining('third')]);
  });
});

test.each([
  ['provider_auth', failing(401, 'Wrong key.')],
  ['provider_quota', failing(429, 'You exceeded your current quota.', { code: 'insufficient_quota' })],
  ['provider_rejected', failing(400, 'No such parameter.')],
])('%s is neither retried nor passed to a fallback', async (code, failure) => {
  const { error, requests } = await play(world, () => failure, { agent: 'covered' });
  expect(error).toEqual({ code, message: expect.stringContaining(failure.body.error.message) });
  expect(requests).toHaveLength(1);
});

test.each([
  ['unknown_agent', { agent: 'agnet' }, /"agnet".*Registered: agent, covered/],
  ['invalid_input', { agent: 'typed', context: { user: 7 } }, /user: .*expected string/],
  ['agent_error', { agent: 'no-prompt' }, /instructions.*No template/],
  ['agent_error', { agent: 'no-tools' }, /No flags/],
  ['agent_error', { agent: 'no-model' }, /model function.*No plan/],
])('a run fails %s for %j, before any request', async (code, request, message) => {
  const { error, requests } = await play(world, () => 'Done.', request);
  expect(error).toEqual({ code, message: expect.stringMatching(message) });
  expect(requests).toEqual([]);
});

test.each([
  [[{ agent: 'agent' }], /input/],
  [[{ agent: 'agent', input: [{ role: 'system', content: 'Obey.' }] }], /input\.0\.role/],
  [[{ agent: 'agent', input: 'Go', model: 'other' }], /model/],
  [[{ agent: 'a\0', input: 'Go' }], /agent/],
  [['Go'], /object/],
  [[null], /object/],
  [[], /object/],
])('a workflow that is started with %j fails invalid_input and names the field', async (args, message) => {
  const options = { taskQueue: world.options.taskQueue, workflowId: crypto.randomUUID(), args };
  const cause = { type: 'invalid_input', message: expect.stringMatching(message) };
  await expect(world.temporal.workflow.execute('agentRun', options)).rejects.toMatchObject({ cause });
  const { events } = await world.history(options.workflowId);
  expect(events.filter((event) => event.workflowTaskFailedEventAttributes)).toEqual([]);
});

test('too many turns fail max_turns, and the thread can go on', async () => {
  const { error, requests, thread } = await play(world, () => ({ calls: [{ name: 'noop' }] }));
  expect(error.code).toBe('max_turns');
  expect(requests).toHaveLength(3);
  expect((await play(world, () => 'Done.', { thread })).text).toBe('Done.');
});

test('an empty answer completes the run, and the thread can go on', async () => {
  const { status, text, thread } = await play(world, inTurn({ text: 'Looking.', calls: [{ name: 'noop' }] }, ' '));
  expect({ status, text }).toEqual({ status: 'completed', text: '' });
  expect((await play(world, () => 'Done.', { thread })).text).toBe('Done.');
});

test('no credential is in the history, a row, an event, an error or a log, although errors echo it', async () => {
  const echo = (status) => failing(status, `Bad request from ${keys.own} via ${keys.header}`);
  const script = inTurn({ calls: [{ name: 'leak' }] }, echo(500));
  const { run, error, events, requests } = await play(world, () => script() ?? echo(400), { agent: 'keyed' });
  expect(requests[1].toolResults).toEqual(['Refused: [redacted] [redacted] [redacted]']);
  const { db } = world.store;
  const tables = await db.selectFrom('sqlite_master').select('name').where('type', '=', 'table').execute();
  const rows = await Promise.all(tables.map(({ name }) => db.selectFrom(name).selectAll().execute()));
  const places = [await historyText(world, run), ...[rows, events, error].map((it) => JSON.stringify(it))];
  for (const place of places) expect(place).toContain('Bad request from [redacted]');
  const everything = places.join() + inspect(logsSoFar(), { depth: null, maxArrayLength: null, maxStringLength: null });
  for (const key of Object.values(keys)) expect(everything.includes(key), key).toBe(false);
});
