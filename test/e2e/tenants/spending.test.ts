import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { cli, flagsOf } from '../../cli/harness.js';
import { apiOf, everyone, refusal } from '../../http/support.js';
import { storeKindsOfPass } from '../../support/stores.js';
import { callsThenEchoes, eventOf, startWorld, untilStatus } from '../../support/world.js';
import { byAgent, named, task, toolThat } from '../teams/script.js';
import { expectCompleted } from './support.js';

const DAY_MS = 86_400_000;
const usage = { input: 100, output: 10 };

describe.each(storeKindsOfPass)("a tenant's own models and budget, on %s", (kind) => {
  test('the model, its fallback and the summary all go out under the key of the tenant', async () => {
    const world = await startWorld({
      kind,
      respond: ({ model }) => (model === 'main' ? { status: 503 } : 'Done.'),
      retries: { provider: 0 },
    });
    const told = [];
    const own = (id) => (context, run) => {
      told.push({ context, ...run });
      return createOpenAICompatible({ name: 'test', baseURL: world.server.url, apiKey: `key-of-${run.tenant}` })(id);
    };
    const options = {
      fallbacks: async (...given) => [own('spare')(...given)],
      compaction: { model: own('small'), keepTokens: 1 },
    };
    await world.startWorker({ agents: [named('a', own('main'), options)] });
    const thread = world.reins.as({ tenant: 'acme' }).thread('t');
    const run = await thread.send('Go.', { agent: 'a', context: { plan: 'gold' } });
    await expectCompleted(run);
    await expectCompleted(await thread.compact());
    expect(world.server.requests.map(({ model, headers }) => `${model} ${headers.authorization}`)).toEqual(
      ['main', 'spare', 'small'].map((id) => `${id} Bearer key-of-acme`),
    );
    expect(told[0]).toEqual({ context: { plan: 'gold' }, tenant: 'acme', runId: run.id, thread: 't' });
  });

  test('thread.send() and a compaction stop at a used-up budget, and another tenant goes on', async () => {
    const budget = (_, { tenant }) => (tenant === 'free' ? null : { key: 'month', tokens: 200 });
    const agents = (model) => [named('a', model, { budget, compaction: { keepTokens: 1 } })];
    const world = await startWorld({ kind, agents, respond: () => ({ text: 'Done.', usage }) });
    const acme = world.reins.as({ tenant: 'acme' });
    await expectCompleted(await acme.start({ agent: 'a', input: 'Go.', thread: 't' }));
    await expectCompleted(await acme.thread('t').send('More.'));
    for (const run of [await acme.thread('t').send('More.'), await acme.thread('t').compact()]) {
      expect((await run.result()).error).toMatchObject({ code: 'budget_exceeded' });
    }
    for (const tenant of ['other', 'free'])
      await expectCompleted(await world.reins.as({ tenant }).start({ agent: 'a', input: 'Go.' }));
    expect(await acme.budgets.get('month')).toEqual({ tokens: 220, usd: 0 });
    expect(await world.reins.as({ tenant: 'free' }).budgets.get('month')).toEqual({ tokens: 0, usd: 0 });
  });

  test('the model function is called for each request, and the budget function once', async () => {
    const called = [];
    const agents = (model) => [
      named('a', () => called.push('model') && model, {
        tools: { work: toolThat(() => 'Worked.') },
        budget: () => called.push('budget') && { tokens: 1e6 },
      }),
    ];
    const respond = (request) => called.push('request') && callsThenEchoes('work')(request);
    const world = await startWorld({ kind, agents, respond });
    await expectCompleted(await world.reins.start({ agent: 'a', input: 'Go.' }));
    expect(called.join(' ')).toMatch(/^budget( model)+ request( model)+ request$/);
  });

  test('erasing can be repeated, names what was owed, keeps budget totals, and starts fences afresh', async () => {
    const job = { start: () => 1, cancel: () => Promise.reject(new Error('Down.')) };
    const agents = (model) => [named('a', model, { tools: { build: toolThat(undefined, { job }) } })];
    const respond = () => ({ calls: [{ name: 'build' }], usage });
    const { reins, store, options, workflow } = await startWorld({
      kind,
      agents,
      respond,
      timing: { jobCancelTimeout: 50 },
    });
    const request = {
      agent: 'a',
      input: 'Go.',
      // Every test has the same Temporal server, which remembers the key's workflow.
      idempotencyKey: crypto.randomUUID(),
      locks: ['r'],
      budget: { key: 'month', tokens: 1e6 },
    };
    const run = await reins.start(request);
    const { jobId } = await eventOf(run, 'job_start');
    await expect.poll(() => run.status()).toMatchObject({ status: 'awaiting_job' });
    await run.abort();
    await workflow(run).result();
    const detail = { agent: 'a', name: 'drop', data: null };
    const owed = {
      tenant: 'default',
      id: 'c',
      runId: run.id,
      position: 1,
      taskQueue: options.taskQueue,
      detail,
      retryAt: 0,
    };
    await store.apply((draft) => draft.records('cleanups').add(owed));

    await expect(reins.eraseTenant({ signal: AbortSignal.abort() })).rejects.toThrow();
    expect(await reins.eraseTenant()).toEqual({ uncancelledJobs: [jobId], skippedCleanups: 1 });
    expect(await reins.eraseTenant()).toEqual({ uncancelledJobs: [], skippedCleanups: 0 });
    expect(await reins.budgets.get('month')).toMatchObject({ tokens: 110 });
    // Temporal still has the key's workflow.
    await expect(reins.start(request)).rejects.toMatchObject({ code: 'run_id_reused' });
    await eventOf(await reins.start({ ...request, idempotencyKey: undefined }), 'job_start');
    expect((await reins.resource('r').status()).fence).toBe(1);
  });

  test('after an interruption, an erasure names only what the threads that were left owed', async () => {
    const job = { start: () => 1, cancel: () => Promise.reject(new Error('Down.')) };
    const { reins, store, options, workflow } = await startWorld({
      kind,
      agents: (model) => [named('a', model, { tools: { build: toolThat(undefined, { job }) } })],
      respond: callsThenEchoes('build'),
      timing: { jobCancelTimeout: 50 },
    });
    const jobOf = {};
    for (const thread of ['one', 'two']) {
      const run = await reins.start({ agent: 'a', input: 'Go.', thread });
      jobOf[thread] = (await eventOf(run, 'job_start')).jobId;
      await untilStatus(run, 'awaiting_job');
      await run.abort();
      await workflow(run).result();
      const owed = { tenant: 'default', id: thread, runId: run.id, position: 1, taskQueue: options.taskQueue };
      const detail = { agent: 'a', name: 'drop', data: null };
      await store.apply((draft) => draft.records('cleanups').add({ ...owed, detail, retryAt: 0 }));
    }

    const stop = new AbortController();
    const threads = () => store.db.selectFrom('threads').select('id').execute();
    const erasing = reins.scope.store;
    const transaction = erasing.transaction.bind(erasing);
    vi.spyOn(erasing, 'transaction').mockImplementation((...given) =>
      transaction(...given).finally(async () => (await threads()).length === 1 && stop.abort()),
    );
    await expect(reins.eraseTenant({ signal: stop.signal })).rejects.toThrow();
    const [left] = await threads();
    expect(await reins.eraseTenant()).toEqual({ uncancelledJobs: [jobOf[left.id]], skippedCleanups: 1 });
  });

  test('a request counts on the day that it ends, also after an erasure that was interrupted midway', async () => {
    const now = Date.now;
    let ahead = 0;
    const clock = vi.spyOn(Date, 'now').mockImplementation(() => now() + ahead);
    onTestFinished(() => clock.mockRestore());
    const respond = () => {
      ahead = DAY_MS;
      return 'Done.';
    };
    const { reins, store } = await startWorld({ kind, agents: (model) => [named('a', model)], respond });
    const today = new Date(now()).toISOString().slice(0, 10);
    for (const thread of ['one', 'two']) await expectCompleted(await reins.start({ agent: 'a', input: 'Go.', thread }));

    const stop = new AbortController();
    const erasing = reins.scope.store;
    const transaction = erasing.transaction.bind(erasing);
    vi.spyOn(erasing, 'transaction').mockImplementationOnce((work) => transaction(work).finally(() => stop.abort()));
    const threads = () => store.db.selectFrom('threads').select('id').execute();
    await expect(reins.eraseTenant({ signal: stop.signal })).rejects.toThrow();
    expect(await threads()).toHaveLength(1);
    await reins.eraseTenant();
    expect([await threads(), (await reins.runs.list()).items]).toEqual([[], []]);
    expect(await reins.usage({ to: today })).toMatchObject([{ requests: 0 }]);
    expect(await reins.usage()).toMatchObject([{ requests: 2 }]);
  });

  test.each([
    [{ budget: () => undefined }, /budget function of agent "a".*or null for none/],
    [{ budget: () => ({ usd: -1 }) }, /budget function of agent "a"/],
    [{ fallbacks: () => 'gpt-5' }, /fallbacks function of agent "a".*array of models/],
  ])('a function that gives nonsense fails the run: %#', async (more, message) => {
    const world = await startWorld({
      kind,
      agents: (model) => [named('a', model, more)],
      respond: () => ({ status: 503 }),
    });
    const { error } = await (await world.reins.start({ agent: 'a', input: 'Go.' })).result();
    expect(error).toEqual({ code: 'agent_error', message: expect.stringMatching(message) });
  });
});

describe.each(storeKindsOfPass)('usage on %s', async (kind) => {
  const prices = { big: { input: 1000, output: 10_000 } };
  const answering = (script) => (request) => {
    const reply = script(request);
    return { ...(typeof reply === 'string' ? { text: reply } : reply), usage };
  };
  const respond = answering(byAgent({ lead: callsThenEchoes(task('helper')), helper: 'Helped.' }));
  const world = await startWorld({ kind, shared: true, respond, retention: { runs: 1 } });
  const helper = named('helper', world.server.model('small'));
  await world.startWorker({
    agents: [named('lead', world.server.model('big'), { prices, tools: { helper: helper.asTool() } }), helper],
  });
  const reins = world.reins.as({ tenant: 'acme' });
  const HOSTILE = '=cmd|"calc";@x,‮y';
  const before = new Date();
  const runs = [
    await reins.start({ agent: 'lead', input: 'Go.', thread: 't', labels: { team: 'sales' } }),
    await reins.start({ agent: 'helper', input: 'Go.', labels: { team: HOSTILE } }),
    await reins.start({ agent: 'helper', input: 'Go.' }),
    await world.reins.start({ agent: 'helper', input: 'Go.' }),
  ];
  await Promise.all(runs.map((run) => run.result()));
  const run = (...args) => cli([...args, ...flagsOf(world)]);

  test('runs are listed by date', async () => {
    const count = async (query) => (await reins.runs.list(query)).items.length;
    const day = before.toISOString().slice(0, 10);
    expect([await count({ from: before }), await count({ to: before }), await count({ to: '2020-01-01' })]).toEqual([
      3, 0, 0,
    ]);
    expect(await count({ from: day, to: new Date().toISOString().slice(0, 10), labels: { team: 'sales' } })).toBe(1);
    expect((await run('ls', '--tenant=acme', '--json', `--from=${day}`)).json.items).toHaveLength(3);
    await expect(count({ from: 'yesterday' })).rejects.toThrow('from: must be a day');
    await expect(count({ from: '2026-02-30' })).rejects.toThrow('from: must be a day');
    await expect(count({ from: '2026-02-01', to: '2026-01-01' })).rejects.toThrow('which is after "to"');
  });

  test('it adds up by agent and model, and outlasts deletion and retention', async () => {
    await reins.thread('t').delete();
    await world.sweep();
    expect((await reins.runs.list()).items).toEqual([]);
    expect(await reins.usage()).toMatchObject([
      { requests: 5, inputTokens: 500, totalTokens: 550, costUsd: 0.4, unpricedRequests: 3 },
    ]);
    expect(await reins.usage({ groupBy: ['agent', 'model'] })).toMatchObject([
      { agent: 'helper', model: 'test.chat/small', requests: 3, costUsd: 0 },
      { agent: 'lead', model: 'test.chat/big', requests: 2, costUsd: 0.4 },
    ]);
  });

  test("by label, a sub-agent counts under its root's, and runs without the label have a row", async () => {
    expect((await reins.usage({ groupBy: ['label:team'] })).map(({ label, requests }) => [label, requests])).toEqual([
      [HOSTILE, 1],
      ['sales', 3],
      [null, 1],
    ]);
  });

  test('by day, within a period', async () => {
    const rows = await reins.usage({ groupBy: ['day'], from: before, to: new Date(Date.now() + 1) });
    expect(rows[0].day).toBe(before.toISOString().slice(0, 10));
    expect(await reins.usage({ from: new Date(Date.now() + DAY_MS) })).toMatchObject([{ requests: 0, costUsd: 0 }]);
    expect(await reins.usage({ groupBy: ['day'], to: new Date(before.getTime() - DAY_MS) })).toEqual([]);
    // A time stands for its whole day, unless `to` is midnight.
    const [{ day, requests }] = rows;
    const firstDayIn = async (period) => (await reins.usage({ groupBy: ['day'], ...period }))[0];
    for (const period of [{ from: `${day}T23:59:59.999Z` }, { to: `${day}T00:00:00.001Z` }, { to: day }])
      expect(await firstDayIn(period)).toMatchObject({ day, requests });
    expect(await firstDayIn({ to: `${day}T00:00:00Z` })).toBeUndefined();
    await expect(reins.usage({ groupBy: ['week'] })).rejects.toThrow('must be "day", "agent", "model" or "label:"');
    await expect(reins.usage({ groupBy: ['label:a', 'label:b'] })).rejects.toThrow('only one label');
  });

  test('the CLI prints a table, JSON, or CSV in which a label stays text', async () => {
    const grouped = ['usage', '--tenant=acme', '--group-by=label:team,agent'];
    expect((await run(...grouped)).stdout).toMatch(
      /^LABEL:team +AGENT +REQUESTS +INPUT +OUTPUT +COST\n.*\\u202ey +helper +1 +100 +10 +cost unknown\n/,
    );
    expect((await run(...grouped, '--json')).json).toEqual(await reins.usage({ groupBy: ['label:team', 'agent'] }));
    const [header, first] = (await run(...grouped, '--csv')).stdout.split('\n');
    expect(header).toMatch(/^"label:team","agent","requests",.*"costUsd","unpricedRequests"$/);
    expect(first).toBe(`"'=cmd|""calc"";'@x,\\u202ey","helper",1,100,10,110,0,0,0,0,1`);
    expect((await run('usage', '--all-tenants', '--json')).json).toMatchObject([
      { tenant: 'acme' },
      { tenant: 'default', requests: 1 },
    ]);
    expect(await run('usage', '--group-by=day,week')).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('must be "day"'),
    });
    expect((await run('usage', '--csv', '--group-by=label:a\\,b,day')).stdout).toMatch(/^"label:a,b","day",/);
    expect((await run('budget', 'unused')).stdout).toBe('0 tokens, $0.0000\n');
  });

  test('HTTP gives the same, to whom it is allowed', async () => {
    const api = apiOf(world.reins, { authorize: () => ({ ...everyone(), tenant: 'acme' }) });
    const { body } = await api.get('/usage?groupBy=day,label:team');
    expect(body.items).toEqual(await reins.usage({ groupBy: ['day', 'label:team'] }));
    expect(await api.get('/budgets/unused')).toEqual({ status: 200, body: { tokens: 0, usd: 0 } });
    const strict = apiOf(world.reins, {
      authorize: () => ({ ...everyone(), allow: ({ type }) => type === 'run.read' }),
    });
    expect(await strict.get('/usage')).toMatchObject(refusal(403, 'forbidden', 'usage.read'));
    expect(await strict.get('/budgets/k')).toMatchObject(refusal(403, 'forbidden', 'budget.read'));
  });
});
