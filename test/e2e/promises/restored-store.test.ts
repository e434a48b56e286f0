import { exec } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { ApplicationFailure, defaultPayloadConverter } from '@temporalio/common';
import { sql } from 'kysely';
import { beforeAll, describe, expect, inject, onTestFinished, test } from 'vitest';
import { connect } from '../../../src/client/index.js';
import { gate } from '../../../src/testing/index.js';
import { cli, flagsOf } from '../../cli/harness.js';
import { startGatedWorld } from '../../fixtures/gated-world.js';
import { afterFile } from '../../support/after-file.js';
import { dumpAndRestore } from '../../support/postgres.js';
import { storeKindsOfPass } from '../../support/stores.js';
import { tempFolder } from '../../support/temp.js';
import { approvalOf, callsThenEchoes, eventOf, eventsOf, expectWellFormed, startWorld } from '../../support/world.js';
import { byAgent, named, task, toolThat } from '../teams/script.js';

const [kind] = storeKindsOfPass;
let world: Awaited<ReturnType<typeof startGatedWorld>>;
let restored: Awaited<ReturnType<typeof connect>>;
let restoredStore: string;
const runs = {};

const resultOf = (name) => restored.run(runs[name].id).result();
const rolledBack = { status: 'failed', error: { code: 'store_mismatch', message: expect.stringContaining('restore') } };

async function backUp({ store, options }) {
  const backup = join(tempFolder(), 'backup.db');
  if (kind === 'postgres') return dumpAndRestore(options.store, backup);
  await sql`vacuum into ${backup}`.execute(store.db);
  return backup;
}

// Each run is taken to a point, the store is copied, most runs go further, and the copy takes the store's place.
beforeAll(async () => {
  world = await startGatedWorld({ kind, shared: true });
  runs.still = await world.parked('pay');
  runs.approved = await world.parked('rent pay pay', { locks: ['order'] });
  runs.aborted = await world.parked('pay pay');
  runs.woken = await world.parked('pay pay');
  runs.reset = await world.parked('pay pay');
  runs.resetLate = await world.parked('pay pay');
  runs.hidden = await world.parked('pay pay');
  runs.forgetful = await world.parked('pay rent render', { budget: { key: 'month', tokens: 1e6 } });
  runs.stopped = await world.parked('pay');
  runs.finished = await world.parked('rent pay');
  runs.working = await world.start('hold pay');
  runs.parent = await world.parked('clerk:pay pay');
  await runs.working.tool.reached;
  for (const name of ['still', 'stopped']) await world.untilIdle(runs[name]);

  restoredStore = await backUp(world);

  for (const name of ['approved', 'aborted', 'parent', 'woken', 'reset', 'resetLate', 'hidden'])
    await runs[name].approve('a1').then(() => approvalOf(runs[name], 'a2'));
  await runs.finished.approve('a1').then(() => world.workflow(runs.finished).result());
  await runs.forgetful.approve('a1').then(() => eventOf(runs.forgetful, 'job_start'));
  runs.working.tool.open();
  await approvalOf(runs.working, 'a1');
  runs.later = await world.parked('rent pay', { locks: ['late'] });
  for (const run of Object.values(runs)) await world.untilIdle(run);

  await world.workers[0].shutdown();
  await runs.stopped.abort();
  await world.reset(runs.resetLate, 'last');
  await world.workflow(runs.resetLate).signal('wake');
  restored = await connect({ ...world.options, store: restoredStore });
  afterFile(() => restored.close());
  // A client that is started too early writes to a run before any worker has looked at it.
  const revisionIn = async (store) => (await store.findRun(runs.hidden.id)).revision;
  for (let gap = (await revisionIn(world.store)) - (await revisionIn(restored.scope.store)); gap > 0; gap -= 2) {
    await restored.run(runs.hidden.id).pause();
    await restored.run(runs.hidden.id).resume();
  }
  await world.startWorker({ store: restoredStore, timing: { abortGrace: 100 } });
});

test('a run that has not moved since the backup goes on', async () => {
  await restored.run(runs.still.id).approve('a1');
  expect(await resultOf('still')).toMatchObject({ status: 'completed', text: 'paid' });
});

test('a second approval of what has been paid pays nothing: the run fails, cleans up and unlocks', async () => {
  const run = restored.run(runs.approved.id);
  await run.approve('a1');
  expect(await run.result()).toMatchObject(rolledBack);
  expect(runs.approved.log).toEqual(['pay', 'giveBack failed']);
  expect((await restored.resource('order').status()).holder).toBeUndefined();
  const events = await eventsOf(run);
  expectWellFormed(events);
  // The next run on the thread must not be told that the payment never happened.
  expect(events.findLast(({ type }) => type === 'tool_end').outcome).toBe('unknown');
  const flags = flagsOf({ options: { ...world.options, store: restoredStore } });
  const { items } = (await cli(['retry', '--error=store_mismatch', '--dry-run', '--json', ...flags])).json;
  expect(items.find(({ id }) => id === run.id).refusal).toMatchObject({
    code: 'retry_refused',
    message: expect.stringContaining('lost some of what it did'),
  });
});

test("the manual's command that wakes every run ends one that had got further", async () => {
  const [command] = /temporal workflow signal .*\n.*/.exec(readFileSync('docs/deploying.md', 'utf8'));
  const { address, taskQueue } = world.options;
  const ofOne = command
    .replace('temporal', inject('temporalCli'))
    .replace('"reins"', `"${taskQueue}" and WorkflowId = "${runs.woken.id}"`);
  await expect.poll(async () => (await world.temporal.workflow.count(`WorkflowId = "${runs.woken.id}"`)).count).toBe(1);
  await promisify(exec)(`${ofOne} --address ${address} --yes`);
  expect(await resultOf('woken')).toMatchObject(rolledBack);
});

test('a fence number from after the backup is given out again', async () => {
  await (await restored.start({ agent: 'desk', input: 'hello', locks: ['late'] })).result();
  for (const reins of [world.reins, restored]) expect((await reins.resource('late').status()).fence).toBe(1);
});

test('a cleanup, a job and spending from after the backup are lost', async () => {
  await world.workflow(runs.forgetful).signal('wake');
  expect(await resultOf('forgetful')).toMatchObject(rolledBack);
  expect(runs.forgetful.log).toEqual(['pay']);
  const [spent, remembered] = await Promise.all([world.reins, restored].map((reins) => reins.budgets.get('month')));
  expect(remembered.tokens).toBeLessThan(spent.tokens);
});

test('an abort from after the backup holds if Temporal has it and no worker had seen it', async () => {
  expect((await resultOf('stopped')).status).toBe('aborted');
});

test("a client's writes to a run do not hide that it has lost a turn", async () => {
  expect([await resultOf('hidden'), runs.hidden.log]).toMatchObject([rolledBack, ['pay']]);
});

test('a Reset to before the backup makes a workflow forget how far its run had got, and it pays again', async () => {
  await world.reset(runs.reset, 'first');
  const run = restored.run(runs.reset.id);
  expect(runs.reset.log).toEqual(['pay']);
  await run.approve('a1');
  await approvalOf(run, 'a2');
  expect(runs.reset.log).toEqual(['pay', 'pay']);
});

test('a Reset to its last workflow task does not, even if a wake-up comes together with the last result', async () => {
  expect(await resultOf('resetLate')).toMatchObject(rolledBack);
});

test('an abort ends the run and its workflow', async () => {
  await restored.run(runs.aborted.id).abort();
  expect((await resultOf('aborted')).status).toBe('aborted');
  expect((await world.workflow(runs.aborted).result()).status).toBe('aborted');
});

test('a tool that ran after the backup is not run again, though no step has reported since', async () => {
  const [first, second] = [gate(), []];
  const tools = { first: toolThat(() => first.wait()), second: toolThat(() => second.push('ran')) };
  const stepping = gate();
  // Holds the step after the batch back, as a worker that is being stopped would.
  const holdLastStep = ({ info }) => ({
    inbound: {
      execute: (input, next) =>
        info.activityType === 'reinsStep' && second.length > 0
          ? stepping.wait().then(() => Promise.reject(new Error('Stopped.')))
          : next(input),
    },
  });
  const own = await startWorld({ kind, respond: callsThenEchoes('first', 'second'), timing: { abortGrace: 100 } });
  const agents = [named('agent', own.server.model(), { tools, toolExecution: 'sequential' })];
  const before = await own.startWorker({ agents, temporal: { interceptors: { activity: [holdLastStep] } } });
  const { id } = await own.reins.start({ agent: 'agent', input: 'Go.' });
  await first.reached;
  const backup = await backUp(own);
  first.open();
  await stepping.reached;
  stepping.open();
  await before.shutdown();

  await own.startWorker({ agents, store: backup });
  await expect(own.workflow(id).result()).rejects.toMatchObject({ cause: { type: 'store_mismatch' } });
  expect(second).toEqual(['ran']);
});

async function beginShutdown(worker) {
  const stopped = worker.shutdown();
  await expect.poll(() => worker.temporal.getState()).not.toBe('RUNNING');
  return { stopped };
}

/**
 * Restores to just before two calls, whose worker stopped while it ran the first. The second then goes first on the
 * restored store. Returns the outcome, and how often the first ran. A worker that `isLost` reports nothing of its call.
 */
async function restoreAfterFirstCall({ isLost, isInline, timing, tool, beforeStop }) {
  const [running, ran] = [gate(), []];
  let backup: Promise<string>;
  const backUpFirst = ({ info }) => ({
    inbound: {
      async execute(input, next) {
        if (info.activityType !== 'reinsTool') return next(input);
        backup ??= backUp(own);
        const result = await backup.then(() => next(input));
        if (isLost) throw ApplicationFailure.create({ category: 'BENIGN', nextRetryDelay: 10 });
        return result;
      },
    },
  });
  const own = await startWorld({
    kind,
    respond: callsThenEchoes('first', 'second'),
    timing: { abortGrace: 100, shutdownGrace: '1m', ...timing },
  });
  async function pay(_, { toolCallId, abortSignal }) {
    ran.push(toolCallId);
    await running.wait(abortSignal);
  }
  const tools = { first: toolThat(pay, { ...tool, inline: isInline }), second: toolThat(pay, tool) };
  const agents = [named('agent', own.server.model(), { tools })];
  // With one slot it has no open poll, which could swallow the next attempt as the worker stops.
  const oneSlot = { maxConcurrentActivityTaskExecutions: 1 };
  const before = await own.startWorker({ agents, temporal: { ...oneSlot, interceptors: { activity: [backUpFirst] } } });
  const { id } = await own.reins.start({ agent: 'agent', input: 'Go.' });
  await running.reached;
  onTestFinished(() => running.open());
  await beforeStop?.(own, id);
  const { stopped } = await beginShutdown(before);
  // Without time to finish, the tool is cut short.
  if (!timing?.shutdownGrace) running.open();
  await stopped;
  running.open();

  await own.startWorker({ agents, store: await backup, temporal: oneSlot });
  const outcome = await own
    .workflow(id)
    .result()
    .catch(({ cause }) => ({ status: cause.type }));
  return [outcome.status, ran.filter((it) => it === ran[0]).length];
}

const later = () => ApplicationFailure.create({ category: 'BENIGN', nextRetryDelay: 200 });

/**
 * Restores to just before the activity of the inline call `pay`, which then ran. A background task writes to the restored
 * store before the next step. Returns the outcome, and how often `pay` ran.
 */
async function restoreBehindTask({ batches = ['busy', 'plain pay'], toolExecution, needsApproval, stepAttempt = 1 }) {
  const [paying, written] = [gate(), gate()];
  let [paid, backup] = [0];
  const own = await startWorld({
    kind,
    respond: ({ index }) => (batches[index] ? { calls: batches[index].split(' ').map((name) => ({ name })) } : 'Done.'),
    timing: { abortGrace: 100, shutdownGrace: '1m' },
  });
  async function busy(_, ctx) {
    for (let writes = 0; writes < 30; writes++) await ctx.progress(writes);
    written.open();
  }
  const tools = {
    busy: toolThat(busy, { background: true }),
    plain: toolThat(() => 1),
    pay: toolThat(() => paying.wait().then(() => ++paid), { inline: true, needsApproval }),
  };
  const agents = [named('agent', own.server.model(), { tools, toolExecution })];
  const run = await own.reins.start({ agent: 'agent', input: 'Go.' });
  const around = (execute) => ({
    interceptors: { activity: [({ info }) => ({ inbound: { execute: (...args) => execute(info, ...args) } })] },
  });

  const others = new Set(batches.join(' ').match(/busy|plain/g));
  async function backUpBeforePay({ activityType, workflowExecution }, input, next) {
    if (activityType !== 'reinsTool') return next(input);
    if (workflowExecution.workflowId !== run.id) throw later();
    const { tool, stage } = await own.store.read((draft) => draft.find('calls', { id: input.args[0] }));
    if (tool !== 'pay' || stage === 'gated') return next(input).finally(() => others.delete(tool));
    if (others.size > 0) throw later();
    backup ??= await backUp(own);
    return next(input);
  }
  // With its one slot taken by the payment, it has no open poll that could take the next step.
  const oneSlot = { maxConcurrentActivityTaskExecutions: 1 };
  const before = await own.startWorker({ agents, temporal: { ...oneSlot, ...around(backUpBeforePay) } });
  if (needsApproval) await approvalOf(run, 'a1').then(() => run.approve('a1'));
  await paying.reached;
  const { stopped } = await beginShutdown(before);
  paying.open();
  await stopped;

  async function taskFirst(info, input, next) {
    if (info.workflowExecution.workflowId === run.id) await written.wait();
    if (info.activityType === 'reinsStep' && info.attempt < stepAttempt) throw later();
    return next(input);
  }
  await own.startWorker({ agents, store: backup, temporal: around(taskFirst) });
  const outcome = await own
    .workflow(run)
    .result()
    .catch(({ cause }) => ({ status: cause.type }));
  return [outcome.status, paid];
}

describe("when another call's writes to the restored store come first", () => {
  test('a sub-agent that has finished does not run again', async () => {
    const collected = gate();
    let [paid, backup] = [0];
    const own = await startWorld({
      kind,
      respond: byAgent({ agent: callsThenEchoes(task('clerk'), 'busy'), clerk: callsThenEchoes('pay') }),
      timing: { abortGrace: 100 },
    });
    const clerk = named('clerk', own.server.model(), { tools: { pay: toolThat(() => ++paid) } });
    const busy = toolThat(async (_, ctx) => {
      for (let writes = 0; writes < 30; writes++) await ctx.progress(writes);
    });
    const agents = [named('agent', own.server.model(), { tools: { clerk: clerk.asTool(), busy } })];
    const leaveBusyForLater = ({ info }) => ({
      inbound: {
        async execute(input, next) {
          if (info.activityType !== 'reinsTool' || info.workflowExecution.workflowId !== id) return next(input);
          backup ??= backUp(own);
          await backup;
          const { tool } = await own.store.read((draft) => draft.find('calls', { id: input.args[0] }));
          if (tool === 'busy') throw later();
          const result = await next(input);
          if (result.next === 'finished') collected.open();
          return result;
        },
      },
    });
    const { id } = await own.reins.start({ agent: 'agent', input: 'Go.' });
    const before = await own.startWorker({ agents, temporal: { interceptors: { activity: [leaveBusyForLater] } } });
    await collected.wait();
    await before.shutdown();
    await own.startWorker({ agents, store: await backup });
    await expect(own.workflow(id).result()).rejects.toMatchObject({ cause: { type: 'store_mismatch' } });
    expect(paid).toBe(1);
  });

  test.each([false, true])('nor does a tool that has finished (inline: %s)', async (isInline) => {
    expect(await restoreAfterFirstCall({ isInline })).toEqual(['store_mismatch', 1]);
  });

  test.each([
    ['in a sequential batch', { toolExecution: 'sequential' }],
    ["in the task's own batch", { batches: ['busy plain pay'] }],
    ['after an approval', { batches: ['busy', 'pay'], needsApproval: true }],
    ['and a repeated step finds open', { stepAttempt: 2 }],
  ])('nor does an inline call that the workflow ran %s', async (_, how) => {
    expect(await restoreBehindTask(how)).toEqual(['store_mismatch', 1]);
  });

  test('nor does one that a shutdown has left in doubt', async () => {
    const cutShort = { timing: { shutdownGrace: 1 }, tool: { onUnknown: 'ask' } };
    expect(await restoreAfterFirstCall(cutShort)).toEqual(['store_mismatch', 1]);
  });

  test('nor one that began before the last heartbeat of a lost worker', async () => {
    async function beforeStop(own, id) {
      const heartbeats = async () =>
        (await own.workflow(id).describe()).raw.pendingActivities
          .flatMap(({ heartbeatDetails }) => heartbeatDetails?.payloads ?? [])
          .map((payload) => defaultPayloadConverter.fromPayload(payload));
      await expect.poll(heartbeats).toMatchObject([{ claim: { attempts: 1 } }]);
    }
    expect(await restoreAfterFirstCall({ isLost: true, beforeStop })).toEqual(['store_mismatch', 1]);
  });

  test('one that began after it runs again', async () => {
    expect(await restoreAfterFirstCall({ isLost: true, timing: { heartbeatTimeout: '1h' } })).toEqual(['completed', 2]);
  });
});

test('a sweep ends the others: ahead of the store, closed since, or unknown to it', async () => {
  // Temporal's list of running workflows lags a little.
  const sweep = () => world.sweep().then(() => world.workflow(runs.later).describe());
  await expect.poll(async () => (await sweep()).status.name, { interval: 500 }).toBe('FAILED');
  expect(await resultOf('working')).toMatchObject(rolledBack);
  expect(await resultOf('parent')).toMatchObject(rolledBack);
  expect((await resultOf('finished')).status).toBe('orphaned');
  await expect(world.workflow(runs.later).result()).rejects.toMatchObject({
    cause: { cause: { type: 'run_not_found' } },
  });
  expect([runs.working.log, runs.parent.log, runs.later.log]).toEqual([['hold'], ['pay'], []]);
  expect(runs.finished.log).toEqual(['pay', 'giveBack completed', 'giveBack orphaned']);
});
