import { describe, expect, test } from 'vitest';
import { defineAgent } from '../../../src/index.js';
import { storeKindsOfPass } from '../../support/stores.js';
import { eventOf, untilStatus } from '../../support/world.js';
import { finish, ofType, toolThat } from '../teams/script.js';
import { calls, startScriptedWorld, taskResultsIn, untilWaitingFor } from '../waits/scripted-runs.js';

const NO_CREDIT = {
  status: 429,
  body: { error: { message: 'You exceeded your current quota.', code: 'insufficient_quota' } },
};
const untilHeld = (run, by = run) => untilWaitingFor(run, `pause:run:${by.id}`);
const allowance = { tokens: 1 };

const telling =
  (pauseOn, hooks) =>
  ({ scriptOf }) => ({
    pauseOn,
    hooks: {
      onRunPaused: ({ error }, ctx) => void scriptOf(ctx).notified.push([ctx.runId, error.code]),
      ...hooks?.(scriptOf),
    },
  });
const variants = {
  patient: telling(['provider_quota', 'budget_exceeded', 'max_turns']),
  short: { pauseOn: ['max_turns'], maxTurns: 1 },
  metered: { pauseOn: ['budget_exceeded'], budget: () => ({ ...allowance }) },
  checking: telling(['hook_failed'], (scriptOf) => ({
    beforeRun({ resumed }, ctx) {
      if (resumed === scriptOf(ctx).gateAt('late').arrivals > 0 && !scriptOf(ctx).log.includes('repaired'))
        throw new Error('No sandbox.');
    },
  })),
  forgiving: { pauseOn: ['provider_rejected', 'provider_unavailable', 'price_unknown'] },
  broken: { pauseOn: ['agent_error'], instructions: () => Promise.reject(new Error('No template.')) },
  hasty: { approvalTimeout: 700 },
  single: { concurrency: { limit: 1 } },
  preparing: ({ scriptOf }) => ({
    hooks: { beforeRun: ({ resumed }, ctx) => resumed && scriptOf(ctx).log.push('beforeRun') },
  }),
  nudging: ({ scriptOf }) => ({
    hooks: {
      async beforeRunEnd(_, ctx) {
        const held = scriptOf(ctx).gateAt('end');
        await held.wait();
        return held.arrivals === 1 ? { followUp: 'Run the tests.' } : undefined;
      },
    },
  }),
  crowded: ({ scriptOf }) => ({
    ...{ pauseOn: ['context_overflow'], compaction: { keepTokens: 1 } },
    hooks: { beforeCompaction: (_, ctx) => (scriptOf(ctx).log.push('asked') === 1 ? { decline: true } : undefined) },
  }),
};
const moreTools = (scriptOf) => {
  const logged = (name, more) => toolThat((_, ctx) => scriptOf(ctx).log.push(name), more);
  return { pay: logged('pay', { needsApproval: true }), quick: logged('quick', { inline: true }) };
};

describe.each(storeKindsOfPass)('pausing a run on %s', async (kind) => {
  const world = await startScriptedWorld({ kind, shared: true, variants, moreTools });

  test('what is in flight finishes, nothing starts, its lock and sandbox stay, and the next request has the steer', async () => {
    const run = await world.start([calls('work')], { agent: 'tidy', locks: ['desk'] });
    await run.gateAt('work').reached;
    await run.pause({ reason: 'Looks odd.', by: 'ada' });
    expect(await run.status()).toMatchObject({ status: 'paused', pause: { by: 'ada', reason: 'Looks odd.' } });
    run.gateAt('work').open();
    await untilHeld(run);
    await expect.poll(async () => (await world.workflow(run).describe()).raw.pendingActivities).toEqual([]);
    await run.steer('Careful now.');
    expect(await run.status()).toMatchObject({ turn: 1 });
    expect([run.requests.length, run.log]).toEqual([1, ['work']]);
    expect(await world.reins.resource('desk').status()).toMatchObject({ holder: run.id });
    expect((await world.reins.runs.list({ status: 'paused' })).items.map(({ id }) => id)).toContain(run.id);

    await run.resume({ by: 'bo' });
    const { status, events } = await finish(run);
    expect([status, run.requests.length, run.requests[1].lastUser]).toEqual(['completed', 2, 'Careful now.']);
    expect(events.filter(({ type }) => /paused|resumed/.test(type))).toMatchObject([{ by: 'ada' }, { by: 'bo' }]);
    await expect(run.pause()).rejects.toMatchObject({ code: 'run_closed' });
  });

  test.each(['echo', 'quick', 'helper'])(
    'the answer that is streaming is kept, and its call of %s waits',
    async (tool) => {
      const reply = (_, script) => ({ ...calls([tool, { input: 'Help.' }]), hold: script.gateAt('answer').wait() });
      const run = await world.start([reply]);
      await run.gateAt('answer').reached;
      await run.pause();
      run.gateAt('answer').open();
      await untilHeld(run);
      expect(await run.effects()).toMatchObject([{ tool, attempts: 0, outcome: undefined }]);
      await run.resume();
      expect(await finish(run)).toMatchObject({ status: 'completed', turns: 2 });
      expect(await run.effects()).toMatchObject([{ tool, attempts: 1, outcome: 'ok' }]);
    },
  );

  test('it takes a decision, and the approved call waits; signals do the same as the client', async () => {
    const run = await world.start([calls('pay')], { agent: 'preparing' });
    const workflow = world.workflow(run);
    await untilStatus(run, 'awaiting_approval');
    await workflow.signal('pause', 'Wait.');
    await workflow.signal('approve', 'a1');
    await untilHeld(run);
    expect(run.log).toEqual([]);
    expect(await workflow.query('status')).toMatchObject({ status: 'paused', pause: { reason: 'Wait.' } });
    await workflow.signal('resume', { maxTurns: 0 });
    await eventOf(run, ({ code }) => code === 'signal_refused');
    await workflow.signal('resume');
    expect([(await finish(run)).status, run.log]).toEqual(['completed', ['beforeRun', 'pay']]);
  });

  test('a final answer that is streaming completes it', async () => {
    const run = await world.start([(_, script) => ({ text: 'Done.', hold: script.gateAt('answer').wait() })]);
    await run.gateAt('answer').reached;
    await run.pause();
    run.gateAt('answer').open();
    expect(await finish(run)).toMatchObject({ status: 'completed', text: 'Done.' });
  });

  test("its approvals' expiries and its deadline keep running", async () => {
    const [asking, late] = [
      await world.start([calls('pay')], { agent: 'hasty' }),
      await world.start([calls('pay')], { deadline: 1000 }),
    ];
    const unlessClosed = (error) => expect(error.code).toBe('run_closed');
    await Promise.all(
      [late.pause(), eventOf(asking, 'approval_requested').then(() => asking.pause())].map((it) =>
        it.catch(unlessClosed),
      ),
    );
    expect((await eventOf(asking, 'approval_closed')).approval.status).toBe('expired');
    expect((await late.result()).error.code).toBe('deadline_exceeded');
    await asking.abort().catch(unlessClosed);
  });

  test('a follow-up that a hook asks for as the pause comes is not lost', async () => {
    const run = await world.start([], { agent: 'nudging' });
    await run.gateAt('end').reached;
    await run.pause();
    run.gateAt('end').open();
    await untilHeld(run);
    await run.resume();
    await finish(run);
    expect(run.requests.map(({ lastUser }) => lastUser)).toEqual(['Go.', 'Run the tests.']);
  });

  test('a Reset does not apply an old resume to a later pause', async () => {
    const run = await world.start([calls('pay')]);
    const workflow = world.workflow(run);
    await untilStatus(run, 'awaiting_approval');
    await workflow.signal('pause');
    await workflow.signal('resume');
    await eventOf(run, 'resumed');
    await run.pause('Again.');
    const { events } = await workflow.fetchHistory();
    await world.temporal.workflowService.resetWorkflowExecution({
      namespace: 'default',
      requestId: run.id,
      workflowExecution: { workflowId: run.id },
      workflowTaskFinishEventId: events.find((it) => it.workflowTaskCompletedEventAttributes).eventId,
    });
    // Signals are handled in order, so the old ones have been once this is.
    await workflow.signal('approve', 'a1');
    await untilHeld(run);
    expect(await run.status()).toMatchObject({ pause: { reason: 'Again.' } });
    await run.abort();
  });

  test('it holds its sub-agents and its tasks', async () => {
    const helper = [(_, script) => ({ ...calls('task'), hold: script.gateAt('answer').wait() })];
    const run = await world.start([calls(['helper', { input: 'Help.' }])], { helper });
    await run.gateAt('answer').reached;
    await run.pause();
    run.gateAt('answer').open();
    const child = world.reins.run((await run.effects())[0].childId);
    await expect.poll(async () => Object.keys((await world.store.findRun(child.id)).state.waits)).toHaveLength(2);
    await untilHeld(child, run);
    // Only the run that was paused can be resumed.
    await child.resume();
    expect([(await child.status()).status, run.log, run.helperRequests.length]).toEqual(['paused', [], 1]);
    run.gateAt('work').open();
    await run.resume();
    expect((await finish(run)).status).toBe('completed');
    expect(taskResultsIn(run.helperRequests.at(-1))).toEqual(['t1 ok: work done']);
  });

  test('it gives its place under a limit back, and queues for it again', async () => {
    const first = await world.start([calls('work')], { agent: 'single' });
    await first.gateAt('work').reached;
    const second = await world.start([calls('work')], { agent: 'single' });
    await first.pause();
    first.gateAt('work').open();
    await second.gateAt('work').reached;
    await first.resume();
    await untilWaitingFor(first, 'concurrency:agent:single');
    second.gateAt('work').open();
    expect((await finish(first)).status).toBe('completed');
  });

  describe('pauseOn', () => {
    test('no credit pauses the run and notifies, each time, and the same turn goes on with what was said meanwhile', async () => {
      const run = await world.start([calls('echo'), NO_CREDIT, NO_CREDIT], { agent: 'patient' });
      await expect.poll(() => run.notified).toEqual([[run.id, 'provider_quota']]);
      expect(await run.status()).toMatchObject({
        status: 'paused',
        error: undefined,
        pause: { error: { code: 'provider_quota' } },
      });
      await run.resume();
      await expect.poll(() => run.notified).toHaveLength(2);
      await run.steer('It is paid.');
      await run.resume();
      expect(await finish(run)).toMatchObject({ status: 'completed', turns: 2 });
      expect(run.requests.map(({ lastUser }) => lastUser)).toEqual(['Go.', 'Go.', 'Go.', 'It is paid.']);
    });

    test("a task's result that came during the pause is in the request of the same turn", async () => {
      const refusal = (_, script) => script.gateAt('work').reached.then(() => NO_CREDIT);
      const run = await world.start([calls('task'), refusal], { agent: 'patient' });
      await eventOf(run, 'paused');
      run.gateAt('work').open();
      await eventOf(run, 'task_end');
      await run.resume();
      const { status, turns, events } = await finish(run);
      expect([status, turns]).toEqual(['completed', 2]);
      expect(run.requests.map(taskResultsIn)).toEqual([[], [], ['t1 ok: work done']]);
      expect((await run.request(2)).messages.at(-1).content).toMatch(/^Background task t1 /);
      expect(
        events
          .map(({ type }) => type)
          .filter((type) => /^(turn_|message)/.test(type))
          .slice(-3),
      ).toEqual(['turn_start', 'message', 'turn_end']);
    });

    test.each([
      ['provider_rejected', [{ status: 400 }], {}],
      ['provider_unavailable', Array(4).fill({ status: 503 }), {}],
      ['price_unknown', [], { budget: { usd: 1 } }],
      ['agent_error', [], { agent: 'broken' }],
    ])('%s can pause a run', async (code, replies, request) => {
      const run = await world.start(replies, { agent: 'forgiving', ...request });
      expect((await eventOf(run, 'paused')).error.code).toBe(code);
      await run.abort();
    });

    test('an error that it does not list still fails the run', async () => {
      const run = await world.start([{ status: 401 }], { agent: 'patient' });
      expect(await finish(run)).toMatchObject({ status: 'failed', error: { code: 'provider_auth' } });
    });

    test("a sub-agent pauses by its root's list, shows there, and is resumed from there", async () => {
      const run = await world.start([calls(['helper', { input: 'Help.' }])], { agent: 'patient', helper: [NO_CREDIT] });
      await untilStatus(run, 'paused');
      const [{ childId }] = await run.effects();
      expect((await run.status()).waitingFor).toEqual([`run:${childId}`]);
      await expect.poll(() => run.notified).toEqual([[childId, 'provider_quota']]);
      await run.resume();
      expect([(await finish(run)).status, run.requests[1].toolResults]).toEqual(['completed', ['Done.']]);
    });

    test('a used-up budget pauses again until it is raised, and keeps its key', async () => {
      const run = await world.start([calls('echo')], { agent: 'patient', budget: { tokens: 1, key: 'month' } });
      await untilHeld(run);
      await run.resume();
      await expect.poll(() => run.notified).toHaveLength(2);
      expect(run.requests).toHaveLength(1);
      await run.resume({ budget: { tokens: 1e6 } });
      const { status, usage } = await finish(run);
      expect([status, (await world.reins.budgets.get('month')).tokens]).toEqual(['completed', usage.totalTokens]);
    });

    test("the agent's budget is asked for anew, also where a sub-agent has used it up", async () => {
      allowance.tokens = 1;
      const run = await world.start([calls(['helper', { input: 'Help.' }])], { agent: 'metered' });
      await expect.poll(async () => (await run.status()).pause?.error.code).toBe('budget_exceeded');
      allowance.tokens = 1e6;
      await run.resume();
      expect(ofType((await finish(run)).events, 'run_end').map(({ status }) => status)).toEqual([
        'completed',
        'completed',
      ]);
    });

    test('a compaction that was declined is asked for again', async () => {
      const overflow = {
        status: 400,
        body: { error: { message: 'The maximum context length is 9.', code: 'context_length_exceeded' } },
      };
      const run = await world.start([calls('echo'), calls('echo'), overflow, overflow], { agent: 'crowded' });
      await untilHeld(run);
      await run.resume();
      await expect.poll(() => run.log).toEqual(['asked', 'asked']);
      expect((await finish(run)).status).toBe('completed');
    });

    test('it can be given more turns', async () => {
      const run = await world.start([calls('echo')], { agent: 'short' });
      await untilHeld(run);
      await run.resume({ maxTurns: 2 });
      expect(await finish(run)).toMatchObject({ status: 'completed', text: 'Done.', turns: 2 });
    });

    test.each([
      ['as the run opens', false],
      ['before an approved call', true],
    ])('a beforeRun that throws %s is tried again', async (_, isLate) => {
      const run = await world.start([calls('pay')], { agent: 'checking', startAt: 200 });
      if (isLate) {
        void run.gateAt('late').wait();
        await untilStatus(run, 'awaiting_approval');
        await run.approve('a1');
      }
      await expect.poll(() => run.notified).toEqual([[run.id, 'hook_failed']]);
      expect(run.log).toEqual([]);
      run.log.push('repaired');
      await run.resume();
      if (!isLate) await untilStatus(run, 'awaiting_approval').then(() => run.approve('a1'));
      expect([(await finish(run)).status, run.log]).toEqual(['completed', ['repaired', 'pay']]);
    });

    test('an error that a run cannot go on from is refused', () => {
      const define = () => defineAgent({ name: 'a', model: world.server.model(), pauseOn: ['deadline_exceeded'] });
      expect(define).toThrow(/pauseOn of agent "a" is not valid[\s\S]*provider_quota/);
    });
  });
});
