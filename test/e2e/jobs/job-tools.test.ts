import { beforeAll, describe, expect, test, vi } from 'vitest';
import { z } from 'zod';
import { defineAgent, defineTool, RetryableError } from '../../../src/index.js';
import { gate } from '../../../src/testing/index.js';
import { storeKinds } from '../../support/stores.js';
import { callsThenEchoes, eventsOf, expectWellFormed, startWorld, untilStatus } from '../../support/world.js';
import { jobOutcomes, warningsOf } from './job-outcomes.js';

/** The service that does the jobs. */
const remote = {};
const [start, poll, cancel] = ['start', 'poll', 'cancel'].map(
  (name) =>
    (...args) =>
      remote[name](...args),
);
const inputSchema = z.object({});
const tools = {
  polled: defineTool({ inputSchema, job: { start, poll, cancel } }),
  hooked: defineTool({ inputSchema, job: { start, cancel } }),
  repeatable: defineTool({ inputSchema, idempotent: true, job: { start, cancel } }),
  brief: defineTool({ inputSchema, job: { start, poll, cancel, timeout: '1s' } }),
  gated: defineTool({ inputSchema, needsApproval: true, execute: () => 'ran' }),
};
const agents = (model) => [
  defineAgent({ name: 'a', model, tools, hooks: { beforeRun: (event) => remote.beforeRun?.(event) } }),
  defineAgent({ name: 'sourced', model, toolSources: [{ tools: async () => tools, close: async () => {} }] }),
];
const worlds = {};
beforeAll(async () => {
  for (const kind of storeKinds) worlds[kind] = await startWorld({ kind, agents, shared: true });
});

function begin(calls, { world = worlds.sqlite, agent = 'a', ...service } = {}) {
  const { start = () => ({ id: 7 }), poll = () => ({ done: false }), beforeRun } = service;
  Object.assign(remote, { start: vi.fn(start), poll: vi.fn(poll), cancel: vi.fn(), beforeRun });
  world.server.respond = callsThenEchoes(...[calls].flat());
  return world.reins.start({ agent, input: 'Go.' });
}
async function waiting(calls, options) {
  const run = await begin(calls, options);
  await untilStatus(run, 'awaiting_job');
  return run;
}
const token = () => remote.start.mock.calls[0][1].jobToken;
const cancelled = () => remote.cancel.mock.calls.map(([handle]) => handle);
const textOf = async (run) => (await run.result()).text;
const down = () => Promise.reject(new Error('The service is down.'));

describe('polling', () => {
  test.each([
    [{ done: true, result: { rows: 3 } }, '{"rows":3}', 'done'],
    [{ done: true, result: 'built', error: undefined }, 'built', 'done'],
    [{ done: true, error: 'No space left.' }, 'No space left.', 'failed'],
  ])('survives errors, and gives the model %j', async (answer, text, outcome) => {
    const answers = [down, () => ({ done: false }), down];
    const run = await begin('polled', { poll: () => answers.shift()?.() ?? answer });
    expect(await textOf(run)).toBe(text);
    expect(await jobOutcomes(run)).toEqual([outcome]);
    expect(remote.poll.mock.calls.map(([handle]) => handle)).toEqual(Array(4).fill({ id: 7 }));
    expect([remote.start.mock.calls.length, cancelled()]).toEqual([1, []]);
    expectWellFormed(await eventsOf(run));
  });

  test('backs off, adds nothing to history and holds no slot', async () => {
    const timing = { jobPollInterval: 100, maxJobPollInterval: 300 };
    const world = await startWorld({ agents, timing, temporal: { maxConcurrentActivityTaskExecutions: 1 } });
    const times = [];
    const run = await waiting('polled', { world, poll: () => times.push(Date.now()) && { done: false } });
    const historyAfter = async (polls) => {
      await expect.poll(() => times.length).toBeGreaterThanOrEqual(polls);
      return (await world.history(run)).events.length;
    };
    const length = await historyAfter(2);
    expect(await historyAfter(Math.max(times.length + 2, 5))).toBe(length);
    for (const [index, least] of [100, 150, 225, 300].entries()) {
      expect(times[index + 1] - times[index]).toBeGreaterThanOrEqual(least - 1);
    }

    world.server.respond = () => 'Served.';
    expect(await textOf(await world.reins.start({ agent: 'a', input: 'Go.' }))).toBe('Served.');
    expect((await run.status()).status).toBe('awaiting_job');
  });

  test('a job tool from a tool source is polled and cancelled too', async () => {
    const run = await waiting('polled', { agent: 'sourced' });
    await expect.poll(() => remote.poll).toHaveBeenCalled();
    await run.abort();
    expect([await warningsOf(run), cancelled()]).toEqual([[], [{ id: 7 }]]);
  });
});

describe('timeouts and other exits', () => {
  test('a job that times out is cancelled, the model is told, and a late result is refused', async () => {
    const run = await begin('brief');
    expect(await textOf(run)).toContain('timed out and was cancelled');
    expect([await jobOutcomes(run), cancelled()]).toEqual([['expired'], [{ id: 7 }]]);
    await expect(worlds.sqlite.reins.jobs.complete(token(), 'late')).rejects.toMatchObject({ code: 'job_closed' });
  });

  test('a job whose tool sets no timeout has 25 hours', async () => {
    const before = Date.now();
    const run = await waiting('hooked');
    const { db } = worlds.sqlite.store;
    const { detail } = await db.selectFrom('jobs').selectAll().where('runId', '=', run.id).executeTakeFirstOrThrow();
    const begun = detail.expiresAt - 25 * 3_600_000;
    expect([begun >= before, begun <= Date.now()]).toEqual([true, true]);
  });

  test('a job that finished unseen before its timeout keeps its result', async () => {
    const world = await startWorld({ agents, timing: { jobPollInterval: '1h', maxJobPollInterval: '1h' } });
    const doneAt = Date.now() + 1000;
    const run = await begin('brief', { world, poll: () => ({ done: Date.now() >= doneAt, result: 'built' }) });
    expect([await textOf(run), cancelled()]).toEqual(['built', []]);
  });

  test('a run that fails has its open job cancelled', async () => {
    const run = await begin(['hooked', 'gated'], { beforeRun: ({ resumed }) => resumed && down() });
    await expect.poll(() => remote.start).toHaveBeenCalled();
    await run.approve('a1');
    expect((await run.result()).error.code).toBe('hook_failed');
    expect([await jobOutcomes(run), cancelled()]).toEqual([['cancelled'], [{ id: 7 }]]);
  });

  test('a start that throws is an error result, and its token takes no result', async () => {
    const run = await begin('hooked', { start: down });
    expect(await textOf(run)).toBe('The service is down.');
    expect([await jobOutcomes(run), await warningsOf(run), cancelled()]).toEqual([['failed'], [], []]);
    await expect(worlds.sqlite.reins.jobs.complete(token(), 'late')).rejects.toMatchObject({ code: 'job_closed' });
  });

  test('an idempotent start is repeated with the same token', async () => {
    const errors = [new RetryableError('Busy.')];
    const run = await waiting('repeatable', { start: () => (errors[0] ? Promise.reject(errors.pop()) : 7) });
    expect(remote.start.mock.calls.map(([, ctx]) => ctx.jobToken)).toEqual([token(), token()]);
    await worlds.sqlite.reins.jobs.complete(token(), 'built');
    expect([await textOf(run), await jobOutcomes(run)]).toEqual(['built', ['done']]);
  });
});

describe.each(storeKinds)('completion from outside, on %s', (kind) => {
  const jobs = () => worlds[kind].reins.jobs;

  test('the first of several stands, and the others are duplicates', async () => {
    const run = await waiting('hooked', { world: worlds[kind] });
    const results = ['one', 'two', 'three'];
    const receipts = await Promise.all(results.map((result) => jobs().complete(token(), result)));
    expect(results.filter((_, index) => !receipts[index].duplicate)).toEqual([await textOf(run)]);
    expect(await jobs().fail(token(), 'Too late.')).toEqual({ runId: run.id, duplicate: true });
    expect([await jobOutcomes(run), cancelled()]).toEqual([['done'], []]);
  });

  test('it ends a job that is also polled, and "fail" gives the model the error', async () => {
    const run = await waiting('polled', { world: worlds[kind] });
    await jobs().fail(token(), 'No space left.');
    expect([await textOf(run), await jobOutcomes(run)]).toEqual(['No space left.', ['failed']]);
  });

  test.each([
    ['returns', () => 7],
    ['throws', down],
  ])('it counts when it comes before start %s', async (_, end) => {
    const starting = gate();
    const run = await begin('hooked', { world: worlds[kind], start: () => starting.wait().then(end) });
    await starting.reached;
    expect(await jobs().complete(token(), 'early')).toEqual({ runId: run.id, duplicate: false });
    starting.open();
    expect([await textOf(run), await warningsOf(run), cancelled()]).toEqual(['early', [], []]);
  });

  test('it is refused for a wrong token, for another tenant and after a cancel', async () => {
    const run = await waiting('hooked', { world: worlds[kind] });
    const stranger = worlds[kind].reins.as({ tenant: 'other' }).jobs;
    await expect(stranger.complete(token(), 1)).rejects.toMatchObject({ code: 'job_not_found' });
    await expect(jobs().complete('wrong', 1)).rejects.toMatchObject({ code: 'job_not_found' });
    await expect(jobs().complete(undefined, 1)).rejects.toMatchObject({ code: 'invalid_input' });
    await expect(jobs().fail(token(), '')).rejects.toMatchObject({ code: 'invalid_input' });
    await run.abort();
    await run.result();
    await expect(jobs().complete(token(), 1)).rejects.toMatchObject({ code: 'job_closed' });
    expect(cancelled()).toEqual([{ id: 7 }]);
  });
});
