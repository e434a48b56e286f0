import { ApplicationFailure } from '@temporalio/common';
import { afterAll, beforeAll, describe, expect, inject, test, vi } from 'vitest';
import { gate } from '../../src/testing/index.js';
import { byAgent, named, task, toolThat } from '../e2e/teams/script.js';
import { calls } from '../e2e/waits/scripted-runs.js';
import { operatorOf } from '../fixtures/operator.js';
import { startCluster } from '../support/postgres-cluster.js';
import { approvalOf, callsThenEchoes, eventOf, startWorld, until, untilStatus } from '../support/world.js';

vi.setConfig({ testTimeout: 60_000 });

const rolledBack = { status: 'failed', error: { code: 'store_mismatch' } };

// A tree has one revision, which any write in it raises: a sibling's, a task's or a client's.
describe.runIf(inject('postgresUrl'))('when other writes have made up for the revisions that a failover lost', () => {
  let world: Awaited<ReturnType<typeof startWorld>>;
  const runs = {};
  const paid = [];
  const paymentsOf = (name) => paid.filter((it) => it === name).length;
  // What waits at `lost` goes on when the replica has been cut off, and what waits at `later` after the failover.
  const [lost, later] = [gate(), gate()].map((it) => Object.assign(it, { names: new Set() }));

  // If the setup fails, the workers cannot stop until their held activities go on.
  afterAll(() => {
    lost.open();
    later.open();
  });

  beforeAll(async () => {
    const cluster = await startCluster();
    const waitAt = (held, name) => held.names.add(name) && held.wait();
    const untilAt = (held, ...names) => until(() => names.every((name) => held.names.has(name)));
    const after =
      (held, reply) =>
      ({ system }) =>
        waitAt(held, system).then(() => reply);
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
      taskAnswer: inTurns(after(lost, calls('payBehind'))),
      vetted: inTurns(() => calls('pay', 'vetted')),
      replanned: inTurns(() => calls('pay', 'gated')),
      unreported: inTurns(() => calls('pay')),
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
      vetted: toolThat(() => 'Passed.', { needsApproval: () => true }),
      rent: toolThat((_, ctx) => ctx.onCleanup('giveBack')),
    };
    const heldBeforeClaim = ['vetted', 'replanned', 'unreported'];
    /** The activity of each run that comes after its payment, and is held until after the failover. */
    const heldAfterPaying = {
      ...Object.fromEntries(['betweenSteps', 'inline', 'rolledOver', 'unreported'].map((name) => [name, 'reinsStep'])),
      taskUnheard: 'reinsRefresh',
    };
    const again = () => ApplicationFailure.create({ category: 'BENIGN', nextRetryDelay: 10 });
    const hold = ({ info: { workflowExecution, activityType, attempt } }) => ({
      inbound: {
        async execute(input, next) {
          const { task } = input.args[1] ?? {};
          const name = Object.keys(runs).find((it) => runs[it].id === (task?.runId ?? workflowExecution.workflowId));
          const [isStep, isTool] = [activityType === 'reinsStep', activityType === 'reinsTool'];
          if (isTool && (heldBeforeClaim.includes(name) || (task && name === 'taskUnclaimed')))
            await waitAt(lost, name);
          if (heldAfterPaying[name] === activityType && paymentsOf(name) > 0) await waitAt(later, name);
          if (isStep && name === 'taskAnswer' && input.args[0].turn) await waitAt(later, name);
          // A step's second attempt ends after its inline calls, and does not begin the next turn.
          if (isStep && name === 'inline' && attempt === 1 && paymentsOf(name) === 0) throw again();
          const paidBefore = paymentsOf(name);
          const result = await next(input);
          if (isTool && name === 'unreported' && paymentsOf(name) > paidBefore) throw again();
          return result;
        },
      },
    });
    async function startRuns(names, options) {
      const own = await startWorld({ shared: true, store: cluster.url, respond: byAgent(scripts) });
      for (const agent of names)
        runs[agent] = await own.reins.start({ agent, input: 'Go.', context: agent, locks: [agent] });
      const agentOf = (name, more) =>
        named(name, own.server.model(), {
          toolExecution: name === 'vetted' ? 'sequential' : 'parallel',
          tools: { ...tools, ...more },
          cleanups: { giveBack: () => waitAt(later, name) },
        });
      const child = agentOf('child').asTool();
      await own.startWorker({
        agents: names.map((name) => agentOf(name, { child })),
        timing: { abortGrace: 100, heartbeatTimeout: '10s' },
        temporal: { interceptors: { activity: [hold] } },
        ...options,
      });
      return own;
    }
    world = await startRuns(
      Object.keys(scripts).filter((name) => !['child', 'rolledOver', 'replanned'].includes(name)),
    );
    await startRuns(['rolledOver', 'replanned'], { rolloverEvents: 10 });
    const { untilIdle } = operatorOf(world);
    const parked = ['nextTurn', 'sameTurn', 'steered', 'vetted', 'replanned'];
    const tasks = ['taskHeard', 'taskUnheard', 'taskUnclaimed'];
    await untilAt(
      lost,
      'child',
      'sameTurn',
      'betweenSteps',
      'rolledOver',
      'inline',
      'taskAnswer',
      ...tasks,
      ...heldBeforeClaim,
    );
    await untilAt(later, ...tasks);
    later.names.clear();
    for (const name of ['nextTurn', 'steered', 'aborted']) await approvalOf(runs[name], 'a1');

    await cluster.cutOffReplica();

    lost.open();
    await runs.nextTurn.approve('a1');
    await runs.steered.steer('Lost.');
    await runs.aborted.abort();
    await Promise.all([approvalOf(runs.nextTurn, 'a2'), approvalOf(runs.sameTurn, 'a1')]);
    await untilAt(later, 'child', 'aborted', 'taskAnswer', ...Object.keys(heldAfterPaying));
    await until(() => ['sameTurn', 'replanned'].every(paymentsOf));
    await Promise.all([approvalOf(runs.vetted, 'a1'), eventOf(runs.taskAnswer, 'task_end')]);
    // Each new execution plans the batch again, without the call that has finished.
    const executionOf = async (run) => (await world.workflow(run).describe()).runId;
    for (let rollovers = 0; rollovers < 3; rollovers++) {
      await untilIdle(runs.replanned);
      const before = await executionOf(runs.replanned);
      await world.workflow(runs.replanned).signal('wake');
      await until(async () => (await executionOf(runs.replanned)) !== before);
    }
    for (const name of ['taskHeard', 'taskUnclaimed'])
      await until(
        async () => paymentsOf(name) > 0 && !(await world.workflow(runs[name]).query('status')).tasks?.length,
      );
    for (const name of parked) await untilIdle(runs[name]);

    expect(
      (await world.history(runs.rolledOver)).events[0].workflowExecutionStartedEventAttributes.continuedExecutionRunId,
    ).not.toBe('');
    expect(
      (await world.history(runs.unreported)).events.findLast((it) => it.activityTaskStartedEventAttributes)
        .activityTaskStartedEventAttributes.attempt,
    ).toBeGreaterThan(1);

    await cluster.failOver('update reins.runs set revision = revision + 1000');

    for (const name of parked) await world.workflow(runs[name]).signal('wake');
    later.open();
  });

  test.each([
    ['a sub-agent that was in its next request', 'parent'],
    ['a run that was parked a turn later', 'nextTurn'],
    ['a run that was parked beside a call that the store has never heard of', 'sameTurn'],
    ['a run that was between its call and its next step', 'betweenSteps'],
    ['a run whose last step ran an inline call', 'inline'],
    ['a run whose finished call was reported by a second attempt', 'unreported'],
    ['a run that has planned its batch again', 'replanned'],
    ['a sequential batch that was parked at a later call', 'vetted'],
    ['a task that was lost with its answer', 'taskAnswer'],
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
