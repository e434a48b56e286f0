import { randomUUID } from 'node:crypto';
import pg from 'pg';
import { describe, expect, onTestFinished, test } from 'vitest';
import { connect } from '../../../src/client/index.js';
import { claimCall } from '../../../src/domain/claims.js';
import { defineAgent } from '../../../src/index.js';
import { pausesMutex } from '../../../src/store/mutexes.js';
import { gate } from '../../../src/testing/index.js';
import { done } from '../../fixtures/job-agents.js';
import { query } from '../../support/postgres.js';
import { storeKindsOfPass } from '../../support/stores.js';
import { eventOf, startWorld, untilStatus } from '../../support/world.js';
import { finish, ofType } from '../teams/script.js';
import { entriesOf, isSummary, padded, threadWith } from '../threads/thread-history.js';
import { calls, startScriptedWorld, untilWaitingFor } from '../waits/scripted-runs.js';

const variants = {
  forgetful: { compaction: { keepTokens: 1 } },
  single: { concurrency: { limit: 1, per: 'tenant' } },
  preparing: ({ scriptOf }) => ({ hooks: { prepareStep: (_, ctx) => scriptOf(ctx).gateAt('prepare').wait() } }),
};
const streaming = (_, script) => ({ text: 'So', hold: script.gateAt('answer').wait() });

describe.each(storeKindsOfPass)('the emergency stop on %s', async (kind) => {
  const world = await startScriptedWorld({ kind, shared: true, variants });
  function newTenant() {
    const reins = world.reins.as({ tenant: randomUUID(), actor: 'ada' });
    return { reins, start: (replies, more) => world.start(replies, { reins, ...more }) };
  }

  test('it holds runs that exist and that start later, and its receipt says how each thing in flight ended', async () => {
    const { reins, start } = newTenant();
    const runs = {
      working: await start([calls('work', ['work', { name: 'broken' }])]),
      answering: await start([streaming]),
      preparing: await start([], { agent: 'preparing' }),
      asking: await start([calls('anything')]),
      building: await start([calls('jobTask')]),
    };
    const { working, answering, preparing, asking, building } = runs;
    const gates = [
      working.gateAt('work'),
      working.gateAt('broken'),
      answering.gateAt('answer'),
      preparing.gateAt('prepare'),
    ];
    await Promise.all([...gates.map(({ reached }) => reached), untilStatus(asking, 'awaiting_answer')]);
    await untilStatus(building, 'awaiting_job');

    const receipt = await reins.pause({ reason: 'Odd refunds.' });
    const lines = async () => {
      const nameOf = (id) => Object.keys(runs).find((name) => runs[name].id === id);
      return (await reins.pauses.get(receipt.id)).inFlight
        .map((it) => `${nameOf(it.runId)} ${it.tool ?? it.kind} ${it.outcome ?? '…'}`)
        .sort();
    };
    expect(receipt).toMatchObject({ by: 'ada', reason: 'Odd refunds.', inFlight: { length: 5 } });
    expect(await lines()).toEqual([
      'answering request …',
      'building jobTask …',
      'preparing request …',
      'working work …',
      'working work …',
    ]);
    expect(await reins.pause()).toEqual(receipt);

    const late = await start([], { agent: 'tidy' });
    for (const held of gates) held.open();
    await asking.answer('q1', 1);
    await reins.jobs.complete(building.tokens[0], 'Built.');
    for (const run of [working, preparing, asking, building, late]) await untilWaitingFor(run, 'pause:tenant');
    expect((await answering.result()).status).toBe('completed');
    const ended = [
      'answering request ok',
      'building jobTask ok',
      'preparing request held',
      'working work error',
      'working work ok',
    ];
    expect(await lines()).toEqual(ended);
    expect([working, preparing, asking, late].map(({ requests }) => requests.length)).toEqual([1, 0, 1, 0]);
    expect((await finish(await newTenant().start([]))).status).toBe('completed');

    expect(await reins.as({ actor: 'bo' }).resume()).toMatchObject({
      lifted: { id: receipt.id, resumedBy: 'bo' },
      inForce: [],
    });
    for (const run of [working, preparing, asking, building, late])
      expect((await finish(run)).status).toBe('completed');
    expect([await lines(), await reins.pauses.list()]).toEqual([ended, []]);
    expect(ofType((await finish(late)).events, 'paused')).toMatchObject([{ pauseId: receipt.id }]);
    await expect(newTenant().reins.pauses.get(receipt.id)).rejects.toMatchObject({ code: 'pause_not_found' });
    await reins.thread(working.id).delete();
    expect(await lines()).toContain('working work erased');
  });

  test("a tool's pause holds only its calls, and is lifted only by its own scope", async () => {
    const { reins, start } = newTenant();
    const { id: pauseId } = await reins.pause({ tool: 'work' });
    await reins.pause({ agent: 'helper', tool: 'echo' });
    const run = await start([calls('work', 'echo')]);
    run.gateAt('work').open();
    await untilWaitingFor(run, 'pause:tool:work');
    await eventOf(run, 'tool_end');
    expect(await reins.resume()).toMatchObject({ lifted: undefined, inForce: [{ tool: 'work' }, { agent: 'helper' }] });
    await run.resume();
    expect([(await run.status()).status, run.log]).toEqual(['paused', []]);
    await reins.resume({ tool: 'work' });
    expect([(await finish(run)).status, run.log]).toEqual(['completed', ['work']]);
    const [{ toolCallId }] = await run.effects();
    for (const type of ['paused', 'resumed']) expect(await eventOf(run, type)).toMatchObject({ pauseId, toolCallId });
  });

  test("an agent's pause holds its sub-agents too, and a run that two pauses hold waits for both", async () => {
    const { reins, start } = newTenant();
    const helper = [(_, script) => ({ ...calls('echo'), hold: script.gateAt('answer').wait() })];
    const run = await start([calls(['helper', { input: 'Help.' }])], { helper });
    await run.gateAt('answer').reached;
    expect((await reins.pause({ agent: 'lead' })).inFlight).toMatchObject([{ kind: 'request', agent: 'helper' }]);
    await reins.pause({ tool: 'echo' });
    run.gateAt('answer').open();
    const child = reins.run((await run.effects())[0].childId);
    await untilWaitingFor(child, 'pause:agent:lead', 'pause:tool:echo');
    expect((await finish(await start([], { agent: 'tidy' }))).status).toBe('completed');
    await reins.resume({ agent: 'lead' });
    await untilWaitingFor(child, 'pause:tool:echo');
    expect((await run.status()).status).toBe('paused');
    await reins.resume({ tool: 'echo' });
    expect((await finish(run)).status).toBe('completed');
  });

  test('the runs come back within their limits', async () => {
    const { reins, start } = newTenant();
    await reins.pause();
    const runs = [await start([calls('work')], { agent: 'single' }), await start([calls('work')], { agent: 'single' })];
    for (const run of runs) await untilWaitingFor(run, 'pause:tenant');
    await reins.resume();
    const first = await Promise.race(runs.map((run) => run.gateAt('work').reached.then(() => run)));
    await untilWaitingFor(
      runs.find((run) => run !== first),
      'concurrency:agent:single',
    );
    for (const run of runs) run.gateAt('work').open();
    for (const run of runs) expect((await finish(run)).status).toBe('completed');
  });

  test('a name that nothing has is accepted and holds nothing, and no worker is needed', async () => {
    const { reins, start } = newTenant();
    const unserved = await connect({ ...world.options, taskQueue: randomUUID() });
    onTestFinished(() => unserved.close());
    for (const scope of [{ agent: 'nobody' }, { tool: 'nothing' }])
      await unserved.as({ tenant: reins.tenant }).pause(scope);
    expect(await reins.pauses.list()).toHaveLength(2);
    expect((await finish(await start([calls('echo')]))).status).toBe('completed');
  });

  test('a task that is held can be cancelled', async () => {
    const { reins, start } = newTenant();
    await reins.pause({ tool: 'task' });
    const cancel = (_, script) => ({ ...calls(['cancel_task', { id: 't1' }]), hold: script.gateAt('answer').wait() });
    const run = await start([calls('task'), cancel]);
    await untilStatus(run, 'paused');
    run.gateAt('answer').open();
    expect([(await finish(run)).status, run.log]).toEqual(['completed', []]);
  });

  test.runIf(kind === 'postgres')(
    'a claim that has been decided and not committed is waited for, and is in the receipt',
    async () => {
      const { reins, start } = newTenant();
      await reins.pause({ tool: 'work' });
      const run = await start([calls('work')]);
      await untilStatus(run, 'paused');
      // Lifted without a wake-up, so that this test's claim is the only one.
      await world.store.transaction(({ db }) => db.deleteFrom('pauses').where('tenant', '=', reins.tenant).execute());
      const [{ toolCallId: id }] = await run.effects();
      const uncommitted = gate();
      const claiming = world.store.transaction(async (work) => {
        const claimant = { epoch: 1, seen: { id, epoch: 0, attempts: 0 } };
        await work.applyToRun(run.id, (draft, own) => claimCall(draft, own, claimant, 1));
        await uncommitted.wait();
      });
      await uncommitted.reached;
      const pausing = reins.pause();
      const waiting = `select 1 from pg_locks where locktype = 'advisory' and not granted and database = (select oid from pg_database where datname = current_database())`;
      await Promise.race([pausing, expect.poll(() => query(world.options.store, waiting)).toHaveLength(1)]);
      uncommitted.open();
      await claiming;
      expect((await pausing).inFlight).toMatchObject([{ toolCallId: id }]);
    },
  );

  test.runIf(kind === 'postgres')(
    "a pause that is slow to be written keeps no connection from another tenant's run",
    async () => {
      const { reins, start } = newTenant();
      const runs = await Promise.all(Array.from({ length: 24 }, () => start([calls('work')])));
      await Promise.all(runs.map((run) => run.gateAt('work').reached));
      const operator = new pg.Client(world.options.store);
      await operator.connect();
      onTestFinished(() => operator.end());
      await operator.query('select pg_advisory_lock($1)', [pausesMutex(reins.tenant)]);
      for (const run of runs) run.gateAt('work').open();
      for (const run of runs) await eventOf(run, 'tool_end');
      expect((await finish(await newTenant().start([calls('echo')]))).status).toBe('completed');
      expect(runs.map(({ requests }) => requests.length)).toEqual(Array(24).fill(1));
      await operator.query('select pg_advisory_unlock_all()');
      for (const run of runs) expect((await run.result()).status).toBe('completed');
    },
  );

  test('a request that was sent and overflowed has ended with an error', async () => {
    const { reins, start } = newTenant();
    const overflow = {
      status: 400,
      body: { error: { message: 'The maximum context length is 9.', code: 'context_length_exceeded' } },
    };
    const late = (_, script) =>
      script
        .gateAt('answer')
        .wait()
        .then(() => overflow);
    const run = await start([calls('echo'), calls('echo'), late], { agent: 'forgetful' });
    await run.gateAt('answer').reached;
    const { id } = await reins.pause();
    run.gateAt('answer').open();
    await untilWaitingFor(run, 'pause:tenant');
    expect((await reins.pauses.get(id)).inFlight).toMatchObject([{ kind: 'request', outcome: 'error' }]);
  });

  /** Pauses while the first request for a summary is open, and then gives that request `reply`. */
  async function pauseDuringSummary(begin, reply) {
    const held = gate();
    const own = await startWorld({
      kind,
      agents: (model) => [defineAgent({ name: 'a', model, contextWindow: 4000, compaction: { keepTokens: 1 } })],
      respond: (request) => (isSummary(request) ? held.wait().then(() => reply) : 'Done.'),
    });
    const run = await begin(own);
    await held.reached;
    const { id, inFlight } = await own.reins.pause();
    expect(inFlight).toMatchObject([{ kind: 'request', runId: run.id }]);
    const outcomes = async () => (await own.reins.pauses.get(id)).inFlight.map(({ outcome }) => outcome);
    return { own, run, held, outcomes };
  }
  const compacting = async (own) => (await threadWith(own, 'a', padded('OLD', 100), 'New.')).compact();
  const navigating = async (own) => {
    const thread = await threadWith(own, 'a', 'Root.', 'Left.');
    return thread.navigate((await entriesOf(thread))[1].id, { summarize: true });
  };
  const nearingTheWindow = async (own) => (await threadWith(own, 'a', padded('OLD', 2000))).send(padded('NEW', 1800));

  test.each([
    ['a compaction that is answered', compacting, 'So far.', 'ok'],
    ['a compaction that fails', compacting, { status: 401 }, 'error'],
    ['a navigation that fails', navigating, { status: 401 }, 'error'],
    ['a compaction that fails, and that its run does without', nearingTheWindow, { status: 401 }, 'error'],
  ])('the receipt has the summary of %s', async (_, begin, reply, outcome) => {
    const { held, outcomes } = await pauseDuringSummary(begin, reply);
    held.open();
    await expect.poll(outcomes).not.toEqual([undefined]);
    expect(await outcomes()).toEqual([outcome]);
  });

  test('a summary that is aborted is cancelled', async () => {
    const { run, outcomes } = await pauseDuringSummary(compacting, 'So far.');
    await run.abort();
    await expect.poll(outcomes).toEqual(['cancelled']);
  });

  test('a summary in many pieces counts as one request, and its next piece is held', async () => {
    async function compactingMuch({ reins }) {
      const thread = reins.thread('long');
      const said = (role, text) => ({ id: role, role, parts: [{ type: 'text', text }] });
      await thread.import([said('user', padded('OLD', 8000)), said('assistant', 'Read.')]);
      return thread.compact({ agent: 'a' });
    }
    const { own, run, held, outcomes } = await pauseDuringSummary(compactingMuch, 'So far.');
    held.open();
    await expect.poll(outcomes).toEqual(['held']);
    expect(own.server.requests).toHaveLength(1);
    await own.reins.resume();
    expect([(await run.result()).status, own.server.requests.length > 1]).toEqual(['completed', true]);
  });

  test.each([['run_1'], [{ tool: 'pay, refund' }], [{ tools: 'pay' }], [{ agent: '' }]])(
    '%j is refused, and pauses nothing',
    async (scope) => {
      const { reins } = newTenant();
      await expect(reins.pause(scope)).rejects.toMatchObject({ code: 'invalid_input' });
      expect(await reins.pauses.list()).toEqual([]);
    },
  );
});

test('a deferred request that ends during a pause is collected, though its agent has a beforeRun hook', async () => {
  let answer = { state: 'pending' };
  const deferred = { submit: async () => 1, poll: async () => answer, cancel: async () => {} };
  const agents = (model) => [defineAgent({ name: 'a', model, deferred, hooks: { beforeRun() {} } })];
  const { reins } = await startWorld({ agents });
  const run = await reins.start({ agent: 'a', input: 'Go.' });
  await untilStatus(run, 'awaiting_job');
  const { id } = await reins.pause();
  answer = done('Done.');
  expect((await run.result()).text).toBe('Done.');
  expect((await reins.pauses.get(id)).inFlight).toMatchObject([{ kind: 'request', outcome: 'ok' }]);
});
