import { beforeAll, expect, test } from 'vitest';
import { defineAgent } from '../../../src/index.js';
import { gate } from '../../../src/testing/index.js';
import { startWorld } from '../../support/world.js';
import { parked, pay, payTool } from './payments.js';

const HOOKS = ['onApprovalRequested', 'onApprovalClosed', 'onRunEnd'];
let listener = null;
const hooks = Object.fromEntries(HOOKS.map((hook) => [hook, (subject, ctx) => listener(hook, subject, ctx)]));
const agents = (model) => [defineAgent({ name: 'clerk', model, tools: { pay: payTool([]) }, hooks })];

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
});
