import { activityInfo } from '@temporalio/activity';
import { beforeAll, expect, test } from 'vitest';
import { beginRetry } from '../../../src/domain/faults.js';
import { defineAgent } from '../../../src/index.js';
import { gate } from '../../../src/testing/index.js';
import { callsThenEchoes, eventOf, startWorld } from '../../support/world.js';
import { byAgent, named, task } from '../teams/script.js';
import { parked, pay, payTool } from './payments.js';

const HOOKS = ['onApprovalRequested', 'onApprovalClosed', 'onRunEnd'];
let listener = null;
const hooks = Object.fromEntries(HOOKS.map((hook) => [hook, (subject, ctx) => listener(hook, subject, ctx)]));
function agents(model) {
  const tools = { pay: payTool([]) };
  const { onApprovalRequested } = hooks;
  const helper = named('helper', model, { tools, hooks: { onApprovalRequested } });
  const tell = (hook) => (subject, ctx) => listener(`${hook} of the boss`, subject, ctx);
  const above = Object.fromEntries(HOOKS.slice(0, 2).map((hook) => [hook, tell(hook)]));
  return [
    defineAgent({ name: 'clerk', model, tools, hooks }),
    named('boss', model, { tools: { helper: helper.asTool() }, hooks: above }),
  ];
}

/** Notes the notifications for which `before` does not throw. */
function listen(before) {
  const heard = {};
  listener = async (hook, subject, ctx) => {
    await before?.(hook, ctx);
    heard[hook] = { subject, runId: ctx.runId };
  };
  return { heard, allHeard: () => expect.poll(() => Object.keys(heard).sort()).toEqual(HOOKS.toSorted()) };
}

let world = null;
beforeAll(async () => {
  world = await startWorld({ agents, shared: true });
});

test('the hooks are given the request, the decision and the result', async () => {
  const { heard, allHeard } = listen();
  const run = await parked(world, 'clerk', pay(1));
  const [pending] = (await run.status()).approvals;
  await expect.poll(() => heard.onApprovalRequested).toEqual({ subject: pending, runId: run.id });
  const denied = await run.deny('a1', { by: 'ops' });
  await allHeard();
  expect(heard.onApprovalClosed.subject).toEqual(denied);
  expect(heard.onRunEnd.subject).toEqual(await run.result());
});

test('a hook that throws changes nothing in the run, and is retried after it has closed', async () => {
  const failed = new Set();
  let isDown = true;
  const { allHeard } = listen((hook) => {
    if (!isDown) return;
    failed.add(hook);
    throw new Error('The pager is down.');
  });
  const run = await parked(world, 'clerk', pay(1));
  await run.approve('a1');
  expect(await run.result()).toMatchObject({ status: 'completed', text: 'paid 1', warnings: [] });
  await expect.poll(() => failed.size).toBe(3);
  isDown = false;
  await allHeard();
});

test('a hook has five minutes, and is retried with backoff for seven days', async () => {
  const infos = [];
  const { allHeard } = listen(() => infos.push(activityInfo()));
  await (await parked(world, 'clerk', pay(1))).abort();
  await allHeard();
  const { events } = await world.history(infos[0].workflowExecution.workflowId);
  const [asked] = events.flatMap((it) => it.activityTaskScheduledEventAttributes ?? []);
  const seconds = [asked.startToCloseTimeout, asked.scheduleToCloseTimeout].map((it) => Number(it.seconds));
  expect([infos[0].workflowType, ...seconds]).toEqual(['reinsNotify', 5 * 60, 7 * 86_400]);
  expect(asked.retryPolicy).toMatchObject({ backoffCoefficient: 2, maximumAttempts: 0 });
});

test('a hook that keeps killing its workers is given up', async () => {
  const tries = [];
  listen(async (hook, { runId }) => {
    if (hook !== 'onRunEnd') return;
    tries.push(activityInfo().workflowExecution.workflowId);
    await world.store.withRun(runId, (_, run) => {
      // As five attempts that never ended leave it.
      for (const epoch of [1, 2, 3, 4, 5]) beginRetry(run, { key: 'onRunEnd ', epoch }, true);
    });
    throw new Error('Lost.');
  });
  world.server.respond = () => 'Done.';
  await world.reins.start({ agent: 'clerk', input: 'Hello.' });
  await expect.poll(() => tries).toHaveLength(1);
  await expect(world.workflow(tries[0]).result()).rejects.toMatchObject({ cause: { cause: { type: 'crash_loop' } } });
  expect(tries).toHaveLength(1);
});

test("a sub-agent's request goes to the nearest agent that has the hook", async () => {
  const { heard } = listen();
  world.server.respond = byAgent({ boss: callsThenEchoes(task('helper')), helper: callsThenEchoes(pay(1)) });
  const run = await world.reins.start({ agent: 'boss', input: 'Pay.' });
  await eventOf(run, 'approval_requested', { children: true });
  await run.approve('a1');
  await run.result();
  await expect.poll(() => Object.keys(heard).sort()).toEqual(['onApprovalClosed of the boss', 'onApprovalRequested']);
});

test('a terminated run still reports its cancelled request and its end', async () => {
  const { heard, allHeard } = listen();
  const run = await parked(world, 'clerk', pay(1));
  await world.workflow(run).terminate();
  await world.sweep();
  await allHeard();
  expect([heard.onApprovalClosed.subject.status, heard.onRunEnd.subject.status]).toEqual(['cancelled', 'orphaned']);
});

test('the next worker delivers what was cut short, and what happened while none was up', async () => {
  const own = await startWorld({ agents });
  const hanging = gate();
  const { heard, allHeard } = listen((_, ctx) => hanging.wait(ctx.abortSignal));
  const run = await parked(own, 'clerk', pay(1));
  await hanging.reached;
  await own.workers[0].shutdown();
  await run.approve('a1');
  hanging.open();
  expect(heard).toEqual({});
  await own.startWorker();
  await allHeard();
  expect(heard.onApprovalRequested.subject.status).toBe('approved');
});
