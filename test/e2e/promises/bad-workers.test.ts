import { ApplicationFailure, Context } from '@temporalio/activity';
import { expect, test } from 'vitest';
import { gate } from '../../../src/testing/index.js';
import { callsThenEchoes, eventOf, startWorld } from '../../support/world.js';
import { byAgent, finish, named, ofType, task, toolThat } from '../teams/script.js';

test('an unexpected exception shows in the status, and the fifth fails the run', async () => {
  const last = gate();
  let attempts = 0;
  const beforeRun = () => (++attempts === 5 ? last.wait() : undefined);
  const world = await startWorld({ agents: (model) => [named('agent', model, { hooks: { beforeRun } })] });
  const thread = world.reins.thread('broken');
  await thread.enqueue('write', 'A note.');
  // No input leads to an unexpected exception, so a stored item is damaged instead.
  await world.store.transaction(({ db }) => db.updateTable('inbox').set({ messages: '[null]' }).execute());
  const run = await thread.send('Go.', { agent: 'agent' });
  await last.reached;
  expect((await run.status()).retry).toMatchObject({ attempt: 4, message: expect.stringContaining('null') });
  last.open();
  expect((await run.result()).error).toEqual({ code: 'internal_error', message: expect.stringContaining('null') });
  expect([attempts, (await run.status()).retry]).toEqual([5, undefined]);
});

test('a worker that was taken for dead cannot fail the run when its beforeRun throws late', async () => {
  const [stale, running, staleEnded] = [gate(), gate(), gate()];
  const beforeRun = async ({ resumed }) => {
    if (!resumed || Context.current().info.attempt > 1) return;
    await stale.wait();
    throw new Error('The session has expired.');
  };
  const pay = toolThat(() => running.wait().then(() => 'paid'), { needsApproval: true });
  // The first attempt at the tool goes silent, as on a frozen worker, and so is never told that it was replaced.
  const silence = (context) => {
    if (context.info.activityType !== 'reinsTool' || context.info.attempt > 1) return {};
    Object.defineProperty(context, 'heartbeat', { value: () => {} });
    Object.defineProperty(context, 'cancellationSignal', { value: new AbortController().signal });
    return { inbound: { execute: (input, next) => next(input).finally(() => staleEnded.open()) } };
  };
  const world = await startWorld({
    agents: (model) => [named('agent', model, { tools: { pay }, hooks: { beforeRun } })],
    respond: callsThenEchoes('pay'),
    timing: { heartbeatTimeout: '1s' },
    temporal: { interceptors: { activity: [silence] } },
  });
  const run = await world.reins.start({ agent: 'agent', input: 'Go.' });
  await eventOf(run, 'approval_requested');
  await run.approve('a1');
  await running.reached;
  stale.open();
  await staleEnded.wait();
  running.open();
  expect(await run.result()).toMatchObject({ status: 'completed', text: 'paid' });
});

test("a worker without the run's first agent leaves a steer to one that has its input guardrails", async () => {
  const held = gate();
  const world = await startWorld({
    respond: byAgent({
      triage: { calls: [{ name: 'transfer_to_billing' }] },
      billing: ({ toolResults, lastUser }) => (toolResults.includes('paid') ? lastUser : { calls: [{ name: 'pay' }] }),
    }),
    timing: { deployGrace: '1m' },
  });
  const model = world.server.model();
  const billing = named('billing', model, { tools: { pay: toolThat(() => 'paid', { needsApproval: true }) } });
  const input = [({ text }) => (text.includes('FORBIDDEN') ? { tripped: 'No.' } : undefined)];
  const agents = [named('triage', model, { handoffs: [billing], guardrails: { input } })];
  const first = await world.startWorker({ agents });
  const run = await world.reins.start({ agent: 'triage', input: 'Go.' });
  await eventOf(run, 'approval_requested');
  await first.shutdown();

  const execute = (given, next) =>
    next(given).catch((error) => {
      if (error.message.includes('the agent that the run started with')) held.open();
      throw error;
    });
  await world.startWorker({
    agents: [billing],
    temporal: { interceptors: { activity: [() => ({ inbound: { execute } })] } },
  });
  await run.steer('FORBIDDEN');
  await run.approve('a1');
  await Promise.race([held.wait(), run.result()]);
  await world.startWorker({ agents });
  expect(await run.result()).toMatchObject({ text: 'Go.', warnings: [{ code: 'guardrail_tripped' }] });
});

test('in a rolling deploy, an old worker passes on what only the new one has', async () => {
  const plan = [
    { name: 'rent' },
    { name: 'vetted' },
    { name: 'render' },
    task('helper'),
    { name: 'transfer_to_billing' },
  ];
  const triage = ({ messages }) => ({ calls: [plan[messages.filter(({ role }) => role === 'tool').length]] });
  const world = await startWorld({
    respond: byAgent({ triage, helper: 'Helped.', billing: 'Billed.' }),
    timing: { deployGrace: '1m' },
  });
  const model = world.server.model();

  // The old worker gets each activity before the new one may have it. It makes no request, which it could.
  const seenByOld = new Set();
  const idOf = ({ workflowExecution, activityId }) => `${workflowExecution.workflowId} ${activityId}`;
  const leave = () => ApplicationFailure.create({ category: 'BENIGN', nextRetryDelay: 10 });
  const taking = (mayTake) => ({
    interceptors: {
      activity: [
        ({ info }) => ({
          inbound: { execute: async (input, next) => ((await mayTake(info)) ? next(input) : Promise.reject(leave())) },
        }),
      ],
    },
  });
  const wouldAsk = async ({ activityType, workflowExecution }) => {
    const run = await world.store.findRun(workflowExecution.workflowId);
    return activityType === 'reinsStep' && run.agent === 'triage' && run.state.turn < plan.length;
  };
  await world.startWorker({
    agents: [named('triage', model)],
    temporal: taking(async (info) => seenByOld.add(idOf(info)) && !(await wouldAsk(info))),
  });
  const [returned, told] = [[], []];
  const tools = {
    rent: toolThat((_, ctx) => ctx.onCleanup('giveBack')),
    vetted: toolThat(() => 'ran', { needsApproval: () => true, approvalTimeout: 1 }),
    render: toolThat(undefined, {
      job: { start: () => 1, poll: () => ({ done: true, result: 'whole' }), cancel() {} },
      toModelOutput: () => ({ type: 'text', value: 'shaped' }),
    }),
    helper: named('helper', model).asTool(),
  };
  const cleanups = { giveBack: (_, { runId }) => returned.push(runId) };
  await world.startWorker({
    agents: [
      named('triage', model, {
        tools,
        cleanups,
        hooks: { onApprovalClosed: () => void told.push('closed') },
        handoffs: [named('billing', model)],
      }),
    ],
    temporal: taking((info) => seenByOld.has(idOf(info))),
  });

  const result = await finish(await world.reins.start({ agent: 'triage', input: 'Go.' }));
  expect(result).toMatchObject({ status: 'completed', text: 'Billed.', warnings: [] });
  expect(ofType(result.events, 'tool_end').map(({ outcome }) => outcome)).toEqual(['ok', 'denied', 'ok', 'ok', 'ok']);
  expect(ofType(result.events, 'tool_end')[2].output.value).toBe('shaped');
  await expect.poll(() => told).toEqual(['closed']);
  expect(returned).toEqual([result.id]);
});
