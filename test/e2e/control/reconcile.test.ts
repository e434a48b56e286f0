import { readFileSync } from 'node:fs';
import { describe, expect, inject, onTestFinished, test, vi } from 'vitest';
import { z } from 'zod';
import { defineTool } from '../../../src/index.js';
import { query } from '../../support/postgres.js';
import { freshStore, storeKindsOfPass } from '../../support/stores.js';
import { finish, toolThat } from '../teams/script.js';
import { calls, startScriptedWorld, taskResultsIn, untilAsked } from '../waits/scripted-runs.js';

const LEASE_MS = 2000;
const REMOTE = `remote-${crypto.randomUUID()}`;

/** A `reconcile` that never answers. Its time limit is the timer that was set last, which it fires at once. */
function runOutOfTime() {
  const [fire, ms] = vi.mocked(setTimeout).mock.lastCall;
  if (ms !== 30_000) return { done: true, result: `It had ${ms} ms.` };
  fire();
  return new Promise(() => {});
}

const FINDINGS = {
  done: () => ({ done: true, result: 'SECRET charge' }),
  undone: () => ({ done: false }),
  unclear: () => undefined,
  throws: () => Promise.reject(new Error('The bank is away.')),
};

/** Each tool hangs in its first `hangs` attempts, and its `reconcile` says what its arguments tell it to. */
function moreTools(scriptOf) {
  const inputSchema = z.object({
    finds: z.string().default('unclear'),
    hangs: z.number().default(1),
    isDeaf: z.boolean().optional(),
  });
  async function execute({ hangs, isDeaf }, ctx) {
    const script = scriptOf(ctx);
    script.log.push(`attempt ${ctx.attempt}`);
    script.tokens.push({ id: ctx.toolCallId, at: Date.now(), jobToken: ctx.jobToken });
    if (ctx.attempt <= hangs) await script.gateAt('hung').wait(isDeaf ? undefined : ctx.abortSignal);
    return 'paid';
  }
  function reconcile({ finds }, ctx) {
    scriptOf(ctx).log.push(`reconcile ${ctx.attempt}`);
    scriptOf(ctx).tokens.push({ id: ctx.toolCallId, at: Date.now(), jobToken: ctx.jobToken });
    return FINDINGS[finds.split(' ')[ctx.attempt - 1] ?? finds]();
  }
  const tool = (more) => defineTool({ inputSchema, execute, reconcile, timeout: 50, ...more });
  const job = (timeout) => ({
    ...{ execute: undefined, timeout: undefined },
    job: {
      timeout,
      start: execute,
      poll: (handle) => ({ done: true, result: `result of ${handle}` }),
      cancel: (handle, ctx) => scriptOf(ctx).log.push(`cancel ${handle}`),
    },
  });
  return {
    pay: tool(),
    inlinePay: tool({ inline: true }),
    asking: tool({ onUnknown: 'ask' }),
    hurried: tool({ onUnknown: 'ask', approvalTimeout: 50 }),
    onlyAsking: tool({ onUnknown: 'ask', reconcile: undefined }),
    long: tool({ timeout: undefined }),
    longTask: tool({ timeout: undefined, background: true }),
    build: tool(job(500)),
    remote: tool({ timeout: undefined, taskQueue: REMOTE }),
    silent: tool({ reconcile: runOutOfTime }),
    safe: tool({ idempotent: true }),
    slowToTell: tool({
      timeout: undefined,
      reconcile: (_, ctx) => scriptOf(ctx).gateAt('reconcile').wait().then(FINDINGS.done),
    }),
    askingBuild: tool({ ...job(500), onUnknown: 'ask' }),
    hurriedBuild: tool({ ...job(500), onUnknown: 'ask', approvalTimeout: 50 }),
    longBuild: tool(job('1h')),
  };
}

const variants = {
  redacting: { hooks: { afterTool: ({ result }) => ({ result: `${result}`.replace('SECRET', '…') }) } },
};

describe.each(storeKindsOfPass)('a call in doubt on %s', async (kind) => {
  const timing = { heartbeatTimeout: LEASE_MS, abortGrace: 500 };
  const world = await startScriptedWorld({ kind, shared: true, variants, moreTools, timing, retries: { tool: 1 } });
  /** With so short a lease, a busy machine may make the first request again. */
  function start(tool, input, more) {
    const reply = ({ messages }) => (messages.some(({ role }) => role === 'tool') ? 'Done.' : calls([tool, input]));
    return world.start(Array(5).fill(reply), more);
  }
  async function ended(run) {
    const { status, warnings } = await finish(run);
    const [{ outcome, attempts, findings }] = await run.effects();
    const [told] = run.requests.flatMap(({ toolResults }) => toolResults);
    return {
      status,
      outcome,
      attempts,
      told,
      log: run.log,
      found: findings.map(({ verdict }) => verdict),
      warnings: warnings.map(({ code }) => code),
    };
  }
  /** Each case waits out a lease, so they are played at once. */
  const playAll = (cases) =>
    Promise.all(cases.map(async ([tool, input]) => ended(await start(tool, input, { agent: 'redacting' }))));

  test('after a timeout, reconcile decides: its result, another attempt, or unknown', async () => {
    const unknown = {
      outcome: 'unknown',
      found: ['unknown'],
      log: ['attempt 1', 'reconcile 1'],
      told: expect.stringMatching(/timed out.*unknown/),
    };
    const repeated = {
      outcome: 'ok',
      told: 'paid',
      attempts: 2,
      found: ['not_done'],
      log: ['attempt 1', 'reconcile 1', 'attempt 2'],
    };
    const timers = vi.spyOn(globalThis, 'setTimeout');
    onTestFinished(() => timers.mockRestore());
    const cases = [
      ['silent', {}, { outcome: 'unknown', warnings: ['hook_failed'] }],
      [
        'pay',
        { finds: 'done' },
        { outcome: 'ok', told: '… charge', found: ['done'], log: ['attempt 1', 'reconcile 1'] },
      ],
      ['pay', { finds: 'undone' }, repeated],
      ['inlinePay', { finds: 'undone' }, repeated],
      [
        'asking',
        { finds: 'undone', hangs: 9 },
        { outcome: 'error', attempts: 2, told: expect.stringContaining('did not take effect') },
      ],
      ['pay', { finds: 'unclear' }, { ...unknown, warnings: [] }],
      ['pay', { finds: 'throws' }, { ...unknown, warnings: ['hook_failed'] }],
      ['safe', { finds: 'throws undone', hangs: 9 }, { outcome: 'unknown', found: ['unknown', 'not_done'] }],
      ['pay', { hangs: 0 }, { outcome: 'ok', found: [], log: ['attempt 1'] }],
      ['hurried', {}, { outcome: 'unknown', told: expect.stringMatching(/Nobody answered in time.*unknown/) }],
    ];
    expect(await playAll(cases)).toMatchObject(cases.map((it) => it[2]));
  });

  test("it is asked only once the attempt's lease is over, and every attempt has the same id", async () => {
    const run = await start('pay', { finds: 'undone' });
    await run.gateAt('hung').reached;
    const [{ toolCallId: id }] = await run.effects();
    const { leasedUntil } = await world.store.read((draft) => draft.find('calls', { id }).detail);
    await finish(run);
    expect(run.tokens.map((it) => it.id)).toEqual([id, id, id]);
    expect(run.tokens[1].at).toBeGreaterThanOrEqual(leasedUntil);
  });

  test("a job's handle is found, or its start is repeated with the same token, and neither is a possible orphan", async () => {
    const runs = await Promise.all(['done', 'undone', 'unclear'].map((finds) => start('build', { finds })));
    expect(await Promise.all(runs.map(ended))).toMatchObject([
      { told: 'result of SECRET charge', warnings: [], log: ['attempt 1', 'reconcile 1'] },
      { told: 'result of paid', warnings: [], attempts: 2 },
      { outcome: 'unknown', warnings: ['possible_orphan'] },
    ]);
    expect(runs[1].tokens.map(({ jobToken }) => jobToken)).toEqual(Array(3).fill(expect.stringMatching(/^[\w-]{32}$/)));
    expect(new Set(runs[1].tokens.map(({ jobToken }) => jobToken)).size).toBe(1);
  });

  test('a person gives the result, has the call run again, or does not know either', async () => {
    const runs = await Promise.all([
      start('asking', {}, { agent: 'notifying' }),
      start('onlyAsking', { hangs: 2 }),
      start('asking'),
      start('askingBuild'),
    ]);
    for (const run of runs) await untilAsked(run, 'q1');
    expect((await runs[0].status()).questions).toMatchObject([
      { tool: 'asking', note: expect.stringMatching(/timed out.*runAgain/) },
    ]);
    expect((await world.reins.questions.list({ runId: runs[0].id })).items).toMatchObject([{ id: 'q1' }]);
    await expect.poll(() => runs[0].notified).toContain('asked q1 pending');
    await expect(runs[0].answer('q1', 'yes')).rejects.toMatchObject({ code: 'invalid_input' });
    await runs[0].answer('q1', { result: 'By hand.' }, { by: 'ada' });
    await runs[1].answer('q1', { runAgain: true });
    await runs[2].answer('q1', undefined, { error: 'No idea.' });
    await runs[3].answer('q1', { result: 'Built.' });
    await untilAsked(runs[1], 'q2');
    await runs[1].answer('q2', { runAgain: true });
    expect(await Promise.all(runs.map(ended))).toMatchObject([
      { outcome: 'ok', told: 'By hand.', attempts: 1, found: ['unknown', 'done'] },
      { outcome: 'ok', told: 'paid', attempts: 3, found: ['run_again', 'run_again'] },
      { outcome: 'unknown', told: expect.stringContaining('No idea.'), attempts: 1 },
      { outcome: 'ok', told: 'Built.', warnings: ['possible_orphan'] },
    ]);
    expect((await runs[0].effects())[0].findings[1]).toEqual({
      attempt: 1,
      verdict: 'done',
      question: 'q1',
      by: 'ada',
    });
  });

  test("a job's late handle or result takes the place of a person's answer, and one that comes after the question is cancelled", async () => {
    const runs = await Promise.all(['askingBuild', 'askingBuild'].map((tool) => start(tool, { isDeaf: true })));
    const expired = await world.start([calls(['hurriedBuild', { isDeaf: true }]), calls('anything')]);
    for (const run of runs) await untilAsked(run, 'q1');
    runs[0].gateAt('hung').open();
    await world.reins.jobs.complete(runs[1].tokens[0].jobToken, 'By webhook.');
    expect(await Promise.all(runs.map(ended))).toMatchObject([
      { told: 'result of paid', warnings: [] },
      { told: 'By webhook.', warnings: [] },
    ]);
    await untilAsked(expired, 'q2');
    expired.gateAt('hung').open();
    await expect.poll(() => expired.log).toContain('cancel paid');
  });

  test('reconcile is not asked about an attempt of code that lacked it', async () => {
    const run = await start('pay', { finds: 'undone' });
    await run.gateAt('hung').reached;
    const [{ toolCallId: id }] = await run.effects();
    await world.store.withRun(run.id, (draft) => delete draft.find('calls', { id }).detail.reconciles);
    expect(await ended(run)).toMatchObject({ outcome: 'unknown', log: ['attempt 1'] });
  });

  test('a run that is aborted finds out what its call did, runs nothing again, and cancels a job that it finds', async () => {
    const aborted = async ([tool, finds]) => {
      const run = await start(tool, { finds });
      await run.gateAt('hung').reached;
      await run.abort();
      return ended(run);
    };
    await world.startWorker({ taskQueue: REMOTE });
    const asked = ['attempt 1', 'reconcile 1'];
    const cases = [
      ['long', 'done', { outcome: 'ok', log: asked }],
      ['long', 'undone', { outcome: 'cancelled', log: asked }],
      ['long', 'unclear', { outcome: 'unknown', log: asked }],
      ['remote', 'done', { outcome: 'unknown', log: ['attempt 1'] }],
      ['longBuild', 'done', { outcome: 'cancelled', log: [...asked, 'cancel SECRET charge'], warnings: [] }],
      ['longBuild', 'undone', { outcome: 'cancelled', log: asked, warnings: [] }],
    ];
    expect(await Promise.all(cases.map(aborted))).toMatchObject(cases.map((it) => ({ status: 'aborted', ...it[2] })));
  });

  test('and it keeps its locks until it has found out', async () => {
    const resource = world.reins.resource(crypto.randomUUID());
    const run = await start('slowToTell', {}, { locks: [resource.key] });
    await run.gateAt('hung').reached;
    await run.abort();
    await run.gateAt('reconcile').reached;
    expect((await resource.status()).holder).toBe(run.id);
    run.gateAt('reconcile').open();
    expect(await ended(run)).toMatchObject({ status: 'aborted', outcome: 'ok' });
    expect((await resource.status()).holder).toBeUndefined();
  });

  test('so does a task that is cancelled', async () => {
    const cancel = (_, script) => ({ ...calls(['cancel_task', { id: 't1' }]), hold: script.gateAt('hung').reached });
    const runs = await Promise.all(
      ['done', 'undone'].map((finds) => world.start([calls(['longTask', { finds }]), cancel])),
    );
    await Promise.all(runs.map(finish));
    expect(runs.map(({ requests }) => taskResultsIn(requests.at(-1)))).toEqual([
      ['t1 ok: SECRET charge'],
      ['t1 cancelled: The task was cancelled. It did not take effect.'],
    ]);
  });

  test('a pause holds the second attempt', async () => {
    const run = await start('pay', { finds: 'undone' });
    await run.gateAt('hung').reached;
    await run.pause();
    await expect.poll(async () => (await run.status()).waitingFor).toHaveLength(1);
    expect(run.log).toEqual(['attempt 1', 'reconcile 1']);
    await run.resume();
    expect(await ended(run)).toMatchObject({ outcome: 'ok', attempts: 2, found: ['not_done'] });
  });
});

test.each([
  [{ reconcile: true }, 'a function for reconcile'],
  [{ onUnknown: 'retry' }, '"tell-model" or "ask"'],
  [{ execute: undefined, onUnknown: 'ask' }, 'neither execute nor job'],
])('a tool with %j is refused', (options, problem) => {
  expect(() => toolThat(() => 1, options)).toThrow(problem);
});

test.runIf(inject('postgresUrl'))(
  "the guide's SQL finds an attempt that was applied, and bars one that was not",
  async () => {
    const url = await freshStore('postgres');
    const [execute, bar, look] = readFileSync('docs/recovery.md', 'utf8').match(/^(insert|select) .*;$/gm);
    await query(url, 'create table attempts (call_id text, attempt int, applied bool, unique (call_id, attempt))');
    const run = (statement, attempt) => query(url, statement, ['call', attempt]);
    const reconcile = (attempt) => run(bar, attempt).then(() => run(look, attempt));
    expect(await reconcile(1)).toEqual([{ applied: false }]);
    await expect(run(execute, 1)).rejects.toThrow('duplicate key');
    await run(execute, 2);
    expect(await reconcile(2)).toEqual([{ applied: true }]);
  },
);
