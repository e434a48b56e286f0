import { beforeAll, expect, test, vi } from 'vitest';
import { defineAgent } from '../../../src/index.js';
import { done } from '../../fixtures/job-agents.js';
import { models } from '../../providers/fixtures.js';
import { logsSoFar, startWorld, untilStatus } from '../../support/world.js';
import { jobOutcomes, warningsOf } from './job-outcomes.js';

const deferred = { priceFactor: 0.25 };
let chosen = null;
const agents = (model) => [
  defineAgent({
    name: 'queued',
    model,
    deferred,
    prices: { [model.modelId]: { input: 1, output: 1 }, dear: { input: 100, output: 100 } },
    hooks: { prepareStep: () => ({ model: chosen }) },
  }),
];
let world = null;
beforeAll(async () => {
  world = await startWorld({ agents, shared: true, timing: { jobPollInterval: '1h', maxJobPollInterval: 20 } });
});

function start({ submit = () => ({ id: 7 }), poll = () => done('Done.'), model, on = world } = {}) {
  Object.assign(deferred, { submit: vi.fn(submit), poll: vi.fn(poll), cancel: vi.fn() });
  chosen = model;
  return on.reins.start({ agent: 'queued', input: 'Hello' });
}

test('an adapter is given the request and then its handle, and its price factor counts', async () => {
  const run = await start({ poll: () => done('Done.', { inputTokens: 1e6 }) });
  expect(await run.result()).toMatchObject({ text: 'Done.', usage: { costUsd: 0.25, outputTokens: 0 } });
  expect(deferred.submit.mock.calls).toMatchObject([
    [{ messages: [{ content: 'Hello' }] }, { jobId: expect.any(String) }],
  ]);
  expect(deferred.poll.mock.calls[0][0]).toEqual({ id: 7 });
  expect(deferred.cancel).not.toHaveBeenCalled();
});

test('run.request() has what was submitted, while the job is open and after it', async () => {
  const run = await start({ poll: () => ({ state: 'pending' }), model: world.server.model('dear') });
  await untilStatus(run, 'awaiting_job');
  const first = await run.request(1);
  await run.steer('Shorter.');
  deferred.poll.mockImplementation(() => done('Done.'));
  await run.result();

  const submitted = deferred.submit.mock.calls.map(([{ messages }]) => ({ model: 'test.chat/dear', messages }));
  expect([first, await run.request(2)]).toMatchObject(JSON.parse(JSON.stringify(submitted)));
  expect(await run.request(1)).toEqual(first);
});

test('no wait between polls is longer than maxJobPollInterval, and a failed poll is logged', async () => {
  const failures = [new Error('The queue is down.')];
  const run = await start({ poll: () => (failures[0] ? Promise.reject(failures.pop()) : done('Done.')) });
  expect((await run.result()).text).toBe('Done.');
  expect(logsSoFar().filter(({ level, meta }) => level === 'WARN' && meta.reinsRunId === run.id)).toMatchObject([
    { message: 'A poll failed: The queue is down.' },
  ]);
});

test('a run that waits for its job holds no slot: a worker with one serves another run meanwhile', async () => {
  const on = await startWorld({ agents, temporal: { maxConcurrentActivityTaskExecutions: 1 } });
  let submitted = 0;
  const service = { on, submit: () => ++submitted, poll: (id) => (id > 1 ? done('Done.') : { state: 'pending' }) };
  const waiting = await start(service);
  await expect.poll(() => deferred.poll).toHaveBeenCalled();
  await untilStatus(await start(service), 'completed');
  expect((await waiting.status()).status).toBe('awaiting_job');
});

test('a steer waits for the job, and goes with the next', async () => {
  const run = await start({ poll: () => ({ state: 'pending' }) });
  await untilStatus(run, 'awaiting_job');
  await run.steer('Shorter.');
  deferred.poll.mockImplementation(() => done('Done.'));
  await run.result();
  expect(deferred.submit.mock.calls.map(([{ messages }]) => messages.at(-1).content)).toEqual(['Hello', 'Shorter.']);
});

test('an answer is priced as the model that prepareStep chose', async () => {
  const run = await start({ poll: () => done('Done.', { inputTokens: 1e6 }), model: world.server.model('dear') });
  expect((await run.result()).usage.costUsd).toBe(25);
});

test("another provider's model from prepareStep is refused before anything is submitted", async () => {
  const run = await start({ model: models.anthropic(world.server.url) });
  expect((await run.result()).error).toMatchObject({
    code: 'invalid_config',
    message: expect.stringContaining('prepareStep'),
  });
  expect(deferred.submit).not.toHaveBeenCalled();
});

test.each([
  ['poll', undefined],
  ['state', { state: 'finished' }],
  ['response.content', { state: 'done', response: { text: 'Done.' } }],
  ['usage.inputTokens', done('Done.', { inputTokens: Number.NaN })],
])('an unreadable %s fails the run, and the job is cancelled', async (field, answer) => {
  const { error } = await (await start({ poll: () => answer })).result();
  expect(error).toEqual({ code: 'provider_rejected', message: expect.stringContaining(field) });
  expect(deferred.cancel).toHaveBeenCalledTimes(1);
});

test('a submission that outlasts streamIdleTimeout is a possible orphan, and is made again', async () => {
  const on = await startWorld({ agents, timing: { streamIdleTimeout: '2s', abortGrace: 50 } });
  let submitted = 0;
  const run = await start({ on, submit: () => (submitted++ === 0 ? new Promise(() => {}) : 7) });
  expect((await run.result()).text).toBe('Done.');
  expect([await jobOutcomes(run), await warningsOf(run)]).toEqual([['unknown', 'done'], ['possible_orphan']]);
});

test('a submission without a handle is a possible orphan, and is neither polled nor repeated', async () => {
  const run = await start({ submit: () => undefined });
  expect((await run.result()).error.message).toContain('returned no handle');
  expect(await warningsOf(run)).toEqual(['possible_orphan']);
  expect([deferred.submit.mock.calls.length, deferred.poll.mock.calls.length]).toEqual([1, 0]);
});

test('a job that outlasts jobTimeout is cancelled and submitted again', async () => {
  const on = await startWorld({ agents, timing: { jobTimeout: 1500 }, retries: { provider: 1 } });
  let submitted = 0;
  const run = await start({
    on,
    submit: () => ++submitted,
    poll: (id) => (id > 1 ? done('Done.') : { state: 'pending' }),
  });
  expect(await jobOutcomes(run)).toEqual(['expired', 'done']);
  expect(deferred.cancel.mock.calls.map(([handle]) => handle)).toEqual([1]);
});
