import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import { describe, expect, test } from 'vitest';
import { connect } from '../../../src/client/index.js';
import { gate } from '../../../src/testing/index.js';
import { storeKindsOfPass } from '../../support/stores.js';
import { callsThenEchoes, eventOf, eventsOf, startWorld } from '../../support/world.js';
import { named, toolThat } from '../teams/script.js';
import { busiestWindow, expectCompleted, resultsOf, ticketsIn, untilWaiting } from './support.js';

const WINDOW = 600;
const times = (count, make) => Promise.all(Array.from({ length: count }, (_, index) => make(index)));
const tooMany = (seconds) => ({ status: 429, headers: seconds ? { 'retry-after': `${seconds}` } : {} });

describe.each(storeKindsOfPass)('rate limits on %s', (kind) => {
  test('agents and a tool that share a name share the requests of each window, on two workers', async () => {
    const log = [];
    const rateLimit = { name: 'api', requests: 4, window: WINDOW };
    const tools = { call: toolThat(() => log.push({ at: Date.now() }), { rateLimit }) };
    const respond = (request) => log.push({ at: Date.now() }) && callsThenEchoes('call')(request);
    const agents = (model) => ['a', 'b'].map((name) => named(name, model, { rateLimit, tools }));
    const world = await startWorld({ kind, agents, respond });
    await world.startWorker();
    await expectCompleted(...(await times(6, (index) => world.reins.start({ agent: 'ab'[index % 2], input: 'Go.' }))));
    expect(log).toHaveLength(18);
    expect(busiestWindow(log, WINDOW)).toBeLessThanOrEqual(4);
    expect(await ticketsIn(world)).toEqual([]);
  });

  test('tokens are reserved by an estimate, and corrected by what was used, even past the limit', async () => {
    const held = gate();
    const agents = (model) => [named('a', model, { maxOutputTokens: 600, rateLimit: { tokens: 1000, window: '1h' } })];
    const respond = ({ index }) => ({
      text: 'Done.',
      hold: held.wait(),
      usage: { input: 10, output: [10, 1500][index] },
    });
    const world = await startWorld({ kind, agents, respond });
    const start = () => world.reins.start({ agent: 'a', input: 'Go.' });
    const first = await start();
    await held.reached;
    const second = await start();
    await untilWaiting(second, 'rate:agent:a');
    expect((await second.status()).status).toBe('queued');
    held.open();
    await expectCompleted(first, second);
    await untilWaiting(await start(), 'rate:agent:a');
    const used = await world.store.db.selectFrom('rateUse').selectAll().execute();
    const sum = (field) => used.reduce((total, row) => total + row[field], 0);
    expect([sum('requests'), sum('tokens')]).toEqual([2, 1530]);
  });

  test('a request that could never fit fails at once, says why, and leaves the thread usable', async () => {
    const world = await startWorld({
      kind,
      agents: (model) => [named('a', model, { rateLimit: { tokens: 1000, window: 50 } })],
    });
    const send = (input) => world.reins.thread('t').send(input, { agent: 'a' });
    const { error } = await (await send('Long. '.repeat(1000))).result();
    expect(error).toEqual({
      code: 'too_large',
      message: expect.stringMatching(
        /about 15\d\d tokens, and could never fit the 1000 tokens of the rateLimit of agent "a"/,
      ),
    });
    expect(world.server.requests).toEqual([]);
    await expectCompleted(await send('Short.'));
  });

  test('a thread that outgrows the tokens of the limit is summarised, within the limit', async () => {
    const log = [];
    const respond = ({ system, messages }) => {
      log.push({ at: Date.now(), amount: JSON.stringify(messages).length / 4 });
      return system.startsWith('You summarise') ? 'So far.' : 'Noted.';
    };
    const world = await startWorld({
      kind,
      respond,
      agents: (model) => [named('a', model, { rateLimit: { tokens: 2000, window: 100 } })],
    });
    for (let sent = 0; sent < 5; sent++) {
      await expectCompleted(await world.reins.thread('t').send('Long. '.repeat(400), { agent: 'a' }));
    }
    expect(log.length).toBeGreaterThan(5);
    expect(busiestWindow(log, 100)).toBeLessThanOrEqual(2000);
  });

  test('a worker of another task queue does not grant by numbers that a deploy has lowered', async () => {
    const agentsWith = (tokens) => (model) => [
      named('a', model, { maxOutputTokens: 400, rateLimit: { tokens, window: '1h' } }),
    ];
    const respond = () => ({ text: 'Done.', usage: { input: 1, output: 999 } });
    const world = await startWorld({ kind, respond, agents: agentsWith(1000) });
    await expectCompleted(await world.reins.start({ agent: 'a', input: 'Go.' }));
    for (const run of await times(2, () => world.reins.start({ agent: 'a', input: 'Go.' })))
      await untilWaiting(run, 'rate:agent:a');
    await world.workers[0].shutdown();
    await world.store.transaction(({ db }) => db.deleteFrom('rateUse').execute());

    const taskQueue = `${world.options.taskQueue}-other`;
    await world.startWorker({ taskQueue, agents: [named('b', world.server.model(), { concurrency: { limit: 1 } })] });
    const elsewhere = await connect({ ...world.options, taskQueue });
    await expectCompleted(await elsewhere.start({ agent: 'b', input: 'Go.' })).finally(() => elsewhere.close());
    expect((await ticketsIn(world)).map(({ stage }) => stage)).toEqual(['waiting', 'waiting']);
    await world.startWorker({ agents: agentsWith(500)(world.server.model()) });
    await expect.poll(() => ticketsIn(world)).toMatchObject([{ stage: 'waiting' }]);
  });

  test('a budget that was used up during the wait is not spent past', async () => {
    const budget = { key: 'k', tokens: 10 };
    const held = gate();
    const agents = (model) => [named('a', model, { budget, maxOutputTokens: 600, rateLimit: { tokens: 1000 } })];
    const world = await startWorld({ kind, agents, respond: () => ({ text: 'Done.', hold: held.wait() }) });
    await world.reins.start({ agent: 'a', input: 'Go.' });
    await held.reached;
    const second = await world.reins.start({ agent: 'a', input: 'Go.' });
    await untilWaiting(second, 'rate:agent:a');
    held.open();
    expect((await second.result()).error.code).toBe('budget_exceeded');
    expect(world.server.requests).toHaveLength(1);
  });
});

describe.each(storeKindsOfPass)("a provider's throttling on %s", (kind) => {
  const start = (world, more) => world.reins.start({ agent: 'a', input: 'Go.', ...more });

  test('six runs all finish against a limit of one request at a time, with an accurate Retry-After', async () => {
    let freeAt = 0;
    const respond = () => {
      if (Date.now() < freeAt) return tooMany((freeAt - Date.now()) / 1000);
      freeAt = Date.now() + 300;
      return 'Done.';
    };
    const world = await startWorld({ kind, agents: (model) => [named('a', model)], respond });
    await expectCompleted(...(await times(6, () => start(world))));
  });

  test('a 429 holds back the other runs with that credential, on another worker too, and no others', async () => {
    const underWay = gate();
    const replies = [() => underWay.wait().then(() => 'Done.'), () => tooMany(3600)];
    const world = await startWorld({ kind, respond: ({ index }) => replies[index]?.() ?? 'Done.' });
    const model = ({ key, id = 'test' }) =>
      createOpenAICompatible({ name: 'test', baseURL: world.server.url, apiKey: key })(id);
    const agents = [named('a', model)];
    const first = await world.startWorker({ agents });
    const early = await start(world, { context: { key: 'one' } });
    await underWay.reached;
    await eventOf(await start(world, { context: { key: 'one' } }), 'retry');
    // A request that is on its way already is not called back, and its answer lifts nothing.
    underWay.open();
    await expectCompleted(early);
    await first.shutdown();
    await world.startWorker({ agents });

    const held = await world.reins.as({ tenant: 'other' }).start({ agent: 'a', input: 'Go.', context: { key: 'one' } });
    await untilWaiting(held, 'throttle:test.chat/test');
    const timers = async () => (await world.history(held)).events.filter((it) => it.timerStartedEventAttributes);
    await expect.poll(timers).toHaveLength(1);
    await expectCompleted(
      await start(world, { context: { key: 'two' } }),
      await start(world, { context: { key: 'one', id: 'small' } }),
    );
    expect(world.server.requests).toHaveLength(4);
  });

  test('the runs come back one, then two, then four', async () => {
    const log = [];
    const respond = ({ index }) => (index === 0 ? tooMany(3600) : log.push(Date.now()) && 'Done.');
    const world = await startWorld({ kind, agents: (model) => [named('a', model)], respond });
    await eventOf(await start(world), 'retry');
    const runs = await times(8, () => start(world));
    for (const run of runs) await untilWaiting(run, 'throttle:test.chat/test');
    // The hour is moved, and so is each step of the ramp.
    const stepMs = 3_600_000;
    const reachStep = async (step) => {
      const until = Date.now() - step * stepMs;
      await world.store.transaction(({ db }) =>
        db
          .updateTable('throttles')
          .set({ until, stepMs, endsAt: until + 12 * stepMs })
          .execute(),
      );
    };
    for (const [step, total] of [1, 3, 7].entries()) {
      await reachStep(step);
      await expect
        .poll(async () => [log.length, (await ticketsIn(world)).map(({ stage }) => stage)])
        .toEqual([total, Array(8 - total).fill('waiting')]);
    }
  });

  test("a 429 does not wake the runs that wait for the agent's own limit", async () => {
    const held = gate();
    const agents = (model) => [named('a', model, { maxOutputTokens: 600, rateLimit: { tokens: 1000, window: '1h' } })];
    const world = await startWorld({ kind, agents, respond: () => held.wait().then(() => tooMany(3600)) });
    const first = await start(world);
    await held.reached;
    const second = await start(world);
    await untilWaiting(second, 'rate:agent:a');
    const [waiting] = await ticketsIn(world);
    held.open();
    await eventOf(first, 'retry');
    // A run that comes later is parked only after a pass that has seen the room.
    await untilWaiting(await start(world), 'rate:agent:a', 'throttle:test.chat/test');
    expect(await ticketsIn(world)).toContainEqual(waiting);
  });

  test('a run waits out more 429s than it has retries, unless retries.provider is set', async () => {
    const respond = ({ index }) => (index < 6 ? tooMany() : 'Done.');
    const agents = (model) => [named('a', model)];
    const patient = await start(await startWorld({ kind, agents, respond, timing: { retryDelay: 2 } }));
    await expectCompleted(patient);
    expect((await eventsOf(patient)).filter(({ type }) => type === 'retry').map(({ attempt }) => attempt)).toEqual([
      1, 2, 3, 4, 5, 6,
    ]);
    const counted = await start(await startWorld({ kind, agents, respond, retries: { provider: 3 } }));
    expect((await counted.result()).error.code).toBe('provider_unavailable');
  });

  test('it gives up after an hour', async () => {
    const world = await startWorld({ kind, agents: (model) => [named('a', model)], respond: () => tooMany(0.05) });
    const run = await start(world);
    await eventOf(run, ({ attempt }) => attempt === 2);
    await world.store.withRun(run.id, (_draft, { state }) => {
      state.attempt.throttledSince -= 3_600_000;
    });
    await world.store.transaction(({ db }) => db.updateTable('throttles').set({ since: 0 }).execute());
    expect((await run.result()).error).toMatchObject({
      code: 'provider_unavailable',
      message: expect.stringMatching(/429|rate limit/),
    });
  });

  test('a run that is held back goes on to its fallback once its retries would have been used up', async () => {
    const world = await startWorld({
      kind,
      respond: ({ model }) => (model === 'test' ? tooMany(3600) : 'By the fallback.'),
    });
    const { model } = world.server;
    await world.startWorker({ agents: [named('a', model()), named('b', model(), { fallbacks: [model('spare')] })] });
    await eventOf(await start(world), 'retry');
    expect(await resultsOf([await start(world, { agent: 'b' })])).toMatchObject([{ text: 'By the fallback.' }]);
    expect(world.server.requests.map((request) => request.model)).toEqual(['test', 'spare']);
    expect(await ticketsIn(world)).toEqual([]);
  });

  test("a request that is larger than the provider's whole limit is not waited for", async () => {
    const body = {
      error: { message: 'Request too large for gpt-5 on tokens per min (TPM): Limit 30000, Requested 45000.' },
    };
    const world = await startWorld({
      kind,
      agents: (model) => [named('a', model)],
      respond: () => ({ status: 429, body }),
    });
    expect((await (await start(world)).result()).error.message).toContain('Request too large');
    expect(await world.store.db.selectFrom('throttles').selectAll().execute()).toEqual([]);
  });
});
