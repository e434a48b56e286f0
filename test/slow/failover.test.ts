import { ApplicationFailure } from '@temporalio/common';
import { beforeAll, describe, expect, inject, test, vi } from 'vitest';
import { gate } from '../../src/testing/index.js';
import { byAgent, named, task, toolThat } from '../e2e/teams/script.js';
import { startGatedWorld } from '../fixtures/gated-world.js';
import { operatorOf } from '../fixtures/operator.js';
import { startCluster } from '../support/postgres-cluster.js';
import { callsThenEchoes, eventOf, eventsOf, expectWellFormed, startWorld, untilStatus } from '../support/world.js';

vi.setConfig({ testTimeout: 60_000 });

const rolledBack = { status: 'failed', error: { code: 'store_mismatch' } };
const until = (condition) => vi.waitUntil(condition, { timeout: 30_000, interval: 20 });
const untilAsked = (run, id) =>
  eventOf(run, ({ type, approval }) => type === 'approval_requested' && approval.id === id);

// Unlike a restore, a failover stops no worker and no client. They go on with all that they have seen.
describe.runIf(inject('postgresUrl'))('after a failover to a replica that was behind', () => {
  let world: Awaited<ReturnType<typeof startGatedWorld>>;
  const [runs, waiting] = [{}, {}];

  beforeAll(async () => {
    const cluster = await startCluster();
    const [call, answer] = [gate(), gate()];
    let holdsCalls = false;
    const holdCalls = ({ info }) => ({
      inbound: {
        async execute(input, next) {
          if (holdsCalls && info.activityType === 'reinsTool') await call.wait();
          return next(input);
        },
      },
    });
    world = await startGatedWorld({
      shared: true,
      store: cluster.url,
      // No heartbeat tells Temporal what a worker knows.
      timing: { abortGrace: 100, heartbeatTimeout: '1h' },
      temporal: { interceptors: { activity: [holdCalls] } },
    });
    const { respond } = world.server;
    world.server.respond = (request) =>
      request.lastUser === 'pay hello' && request.toolResults.length > 0
        ? { text: 'Streaming.', hold: answer.wait() }
        : respond(request);

    runs.still = await world.parked('pay');
    runs.paid = await world.parked('rent pay pay', { locks: ['order'] });
    runs.finished = await world.parked('rent pay');
    runs.streaming = await world.parked('pay hello');
    runs.inline = await world.parked('pay holdInline');
    runs.claimedBefore = await world.start('hold');
    runs.cleaning = await world.start('rentSlowly hold', { locks: ['room'] });
    for (const name of ['claimedBefore', 'cleaning']) await runs[name].tool.reached;
    for (const name of ['still', 'paid', 'finished', 'streaming', 'inline']) await world.untilIdle(runs[name]);
    holdsCalls = true;
    runs.claimedAfter = await world.start('hold');
    await call.reached;

    await cluster.cutOffReplica();

    call.open();
    for (const name of ['paid', 'finished', 'streaming', 'inline']) await runs[name].approve('a1');
    waiting.cursor = (await untilAsked(runs.paid, 'a2')).cursor;
    await world.workflow(runs.finished).result();
    await eventOf(runs.streaming, 'text_delta');
    for (const name of ['inline', 'claimedAfter']) await runs[name].tool.reached;
    runs.cleaning.tool.open();
    await runs.cleaning.cleanup.reached;
    runs.later = await world.parked('pay');
    for (const name of ['paid', 'later']) await world.untilIdle(runs[name]);
    waiting.result = runs.later.result().catch((error) => error);
    waiting.reader = runs.paid.events()[Symbol.asyncIterator]();
    while ((await waiting.reader.next()).value.approval?.id !== 'a2');

    await cluster.failOver();

    answer.open();
    runs.cleaning.cleanup.open();
    for (const name of ['inline', 'claimedBefore', 'claimedAfter']) runs[name].tool.open();
  });

  test('a run that has only waited goes on', async () => {
    await runs.still.approve('a1');
    expect(await runs.still.result()).toMatchObject({ status: 'completed', text: 'paid' });
  });

  test('so does one whose tool was at work all the while', async () => {
    expect(await runs.claimedBefore.result()).toMatchObject({ status: 'completed', text: 'held' });
    expect(runs.claimedBefore.log).toEqual(['hold']);
  });

  test.each([
    ['in a tool whose claim alone was lost', 'claimedAfter', ['hold']],
    ['in an inline tool', 'inline', ['pay', 'hold']],
    ['in an answer', 'streaming', ['pay']],
  ])('a run that was %s fails, and repeats nothing', async (_, name, log) => {
    expect([await runs[name].result(), runs[name].log]).toMatchObject([rolledBack, log]);
    expectWellFormed(await eventsOf(runs[name]));
  });

  test('a second approval pays nothing: the run fails, cleans up and unlocks, and its reader hears of it', async () => {
    await runs.paid.approve('a1');
    expect(await runs.paid.result()).toMatchObject(rolledBack);
    expect(runs.paid.log).toEqual(['pay', 'giveBack failed']);
    expect((await world.reins.resource('order').status()).holder).toBeUndefined();
    let last = null;
    for await (const event of waiting.reader) last = event;
    expect(last).toMatchObject({ type: 'run_end' });
    expect(last.cursor).toBeLessThanOrEqual(waiting.cursor);
    expect(await eventsOf(runs.paid, { after: waiting.cursor })).toEqual([]);
  });

  test('a run that was in its cleanup goes through its settling again, and unlocks', async () => {
    await expect.poll(() => runs.cleaning.status()).toMatchObject({ status: 'failed' });
    expect((await world.reins.resource('room').status()).holder).toBeUndefined();
    expectWellFormed(await eventsOf(runs.cleaning));
  });

  test('whoever waits for a run that the replica never had is told so', async () => {
    expect(await waiting.result).toMatchObject({ code: 'run_not_found' });
  });

  test('a sweep closes a run that had ended', async () => {
    await expect.poll(() => world.sweep().then(() => runs.finished.status())).toMatchObject({ status: 'orphaned' });
    expect(runs.finished.log).toEqual(['pay', 'giveBack completed', 'giveBack orphaned']);
  });
});

// A tree has one revision, which any write in it raises: a sibling's, a task's or a client's.
describe.runIf(inject('postgresUrl'))('when other writes have made up for the revisions that a failover lost', () => {
  let world: Awaited<ReturnType<typeof startWorld>>;
  const runs = {};
  const paid = [];
  const paymentsOf = (name) => paid.filter((it) => it === name).length;

  beforeAll(async () => {
    const cluster = await startCluster();
    // What waits at `lost` goes on when the replica has been cut off, and what waits at `later` after the failover.
    const [lost, later] = [gate(), gate()].map((it) => Object.assign(it, { names: new Set() }));
    const waitAt = (held, name) => held.names.add(name) && held.wait();
    const untilAt = (held, ...names) => until(() => names.every((name) => held.names.has(name)));
    const after =
      (held, reply) =>
      ({ system }) =>
        waitAt(held, system).then(() => reply);
    const calls = (...names) => ({ calls: names.map((name) => ({ name })) });
    const inTurns =
      (...replies) =>
      (request) =>
        replies[request.messages.filter(({ role }) => role === 'assistant').length]?.(request) ?? 'Done.';
    const scripts = {
      parent: callsThenEchoes(task('child')),
      child: inTurns(after(lost, calls('pay')), after(later, 'Paid.')),
      nextTurn: inTurns(
        () => calls('payLater'),
        () => calls('gated'),
      ),
      sameTurn: inTurns(after(lost, calls('pay', 'gated'))),
      betweenSteps: inTurns(after(lost, calls('pay'))),
      rolledOver: inTurns(after(lost, calls('pay'))),
      inline: inTurns(after(lost, calls('payInline'))),
      taskHeard: inTurns(() => calls('payBehind'), after(later, 'Waiting.')),
      taskUnheard: inTurns(() => calls('payBehind'), after(later, 'Waiting.')),
      taskUnclaimed: inTurns(() => calls('payBehind'), after(later, 'Waiting.')),
      steered: inTurns(() => calls('gated')),
      aborted: inTurns(
        () => calls('rent'),
        () => calls('gated'),
      ),
    };
    const pay = (_, { context }) => paid.push(context) && 'Paid.';
    const tools = {
      pay: toolThat(pay),
      payInline: toolThat(pay, { inline: true }),
      payLater: toolThat(pay, { needsApproval: true }),
      payBehind: toolThat((_, ctx) => waitAt(lost, ctx.context).then(() => pay(_, ctx)), { background: true }),
      gated: toolThat(() => 'Passed.', { needsApproval: true }),
      rent: toolThat((_, ctx) => ctx.onCleanup('giveBack')),
    };
    /** The activity of each run that comes after its payment, and is held until after the failover. */
    const heldAfterPaying = {
      betweenSteps: 'reinsStep',
      inline: 'reinsStep',
      rolledOver: 'reinsStep',
      taskUnheard: 'reinsRefresh',
    };
    const hold = ({ info: { workflowExecution, activityType, attempt } }) => ({
      inbound: {
        async execute(input, next) {
          const { task } = input.args[1] ?? {};
          const name = Object.keys(runs).find((it) => runs[it].id === (task?.runId ?? workflowExecution.workflowId));
          if (task && name === 'taskUnclaimed') await waitAt(lost, name);
          if (heldAfterPaying[name] !== activityType) return next(input);
          if (paymentsOf(name) > 0) await waitAt(later, name);
          // A step's second attempt ends after its inline calls, and does not begin the next turn.
          else if (name === 'inline' && attempt === 1)
            throw ApplicationFailure.create({ category: 'BENIGN', nextRetryDelay: 10 });
          return next(input);
        },
      },
    });
    async function startRuns(names, options) {
      const own = await startWorld({ shared: true, store: cluster.url, respond: byAgent(scripts) });
      for (const agent of names)
        runs[agent] = await own.reins.start({ agent, input: 'Go.', context: agent, locks: [agent] });
      const agentOf = (name, more) =>
        named(name, own.server.model(), {
          tools: { ...tools, ...more },
          cleanups: { giveBack: () => waitAt(later, name) },
        });
      const child = agentOf('child').asTool();
      await own.startWorker({
        agents: names.map((name) => agentOf(name, { child })),
        timing: { abortGrace: 100, heartbeatTimeout: '5s' },
        temporal: { interceptors: { activity: [hold] } },
        ...options,
      });
      return own;
    }
    world = await startRuns(Object.keys(scripts).filter((name) => !['child', 'rolledOver'].includes(name)));
    await startRuns(['rolledOver'], { rolloverEvents: 10 });
    const { untilIdle } = operatorOf(world);
    const tasks = ['taskHeard', 'taskUnheard', 'taskUnclaimed'];
    await untilAt(lost, 'child', 'sameTurn', 'betweenSteps', 'rolledOver', 'inline', ...tasks);
    await untilAt(later, ...tasks);
    later.names.clear();
    for (const name of ['nextTurn', 'steered', 'aborted']) await untilAsked(runs[name], 'a1');

    await cluster.cutOffReplica();

    lost.open();
    await runs.nextTurn.approve('a1');
    await runs.steered.steer('Lost.');
    await runs.aborted.abort();
    await Promise.all([untilAsked(runs.nextTurn, 'a2'), untilAsked(runs.sameTurn, 'a1')]);
    await untilAt(later, 'child', 'aborted', ...Object.keys(heldAfterPaying));
    await until(() => paymentsOf('sameTurn') > 0);
    for (const name of ['taskHeard', 'taskUnclaimed'])
      await until(
        async () => paymentsOf(name) > 0 && !(await world.workflow(runs[name]).query('status')).tasks?.length,
      );
    for (const name of ['nextTurn', 'sameTurn', 'steered']) await untilIdle(runs[name]);

    expect(
      (await world.history(runs.rolledOver)).events[0].workflowExecutionStartedEventAttributes.continuedExecutionRunId,
    ).not.toBe('');

    await cluster.failOver('update reins.runs set revision = revision + 1000');

    for (const name of ['nextTurn', 'sameTurn', 'steered']) await world.workflow(runs[name]).signal('wake');
    later.open();
  });

  test.each([
    ['a sub-agent that was in its next request', 'parent'],
    ['a run that was parked a turn later', 'nextTurn'],
    ['a run that was parked beside a call that the store has never heard of', 'sameTurn'],
    ['a run that was between its call and its next step', 'betweenSteps'],
    ['a run whose last step ran an inline call', 'inline'],
    ['a task whose claim was lost with its end', 'taskUnclaimed'],
    ['a run that has rolled over since its call', 'rolledOver'],
  ])('%s does not pay again', async (_, name) => {
    await expect.poll(() => runs[name].status()).toMatchObject({ status: 'failed' });
    expect([await runs[name].result(), paymentsOf(name)]).toMatchObject([rolledBack, 1]);
  });

  test.each([
    ['had heard of it', 'taskHeard'],
    ['had yet to hear of it', 'taskUnheard'],
  ])('a task whose end was lost has an unknown outcome, and its run goes on, if that %s', async (_, name) => {
    await untilStatus(runs[name], 'completed');
    expect([(await eventOf(runs[name], 'task_end')).outcome, paymentsOf(name)]).toEqual(['unknown', 1]);
  });

  test('a run whose abort was lost during its cleanup ends, and unlocks', async () => {
    await expect.poll(() => runs.aborted.status()).toMatchObject({ status: 'failed' });
    expect([await runs.aborted.result(), await world.reins.resource('aborted').status()]).toMatchObject([
      rolledBack,
      { holder: undefined },
    ]);
  });

  test('a steer can be lost unnoticed', async () => {
    await runs.steered.approve('a1');
    const { status, thread } = await runs.steered.result();
    expect(status).toBe('completed');
    expect(JSON.stringify(await world.reins.thread(thread).messages())).not.toContain('Lost.');
  });
});
