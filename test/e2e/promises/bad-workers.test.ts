import { Context } from '@temporalio/activity';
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
  const freeze = ({ info }) => {
    if (info.activityType !== 'reinsTool' || info.attempt > 1) return {};
    const execute = (input, next) => next(input).finally(() => staleEnded.open());
    return { inbound: { execute }, outbound: {} };
  };
  const silence = (context) => {
    if (context.info.activityType === 'reinsTool' && context.info.attempt === 1) {
      Object.defineProperty(context, 'heartbeat', { value: () => {} });
      Object.defineProperty(context, 'cancellationSignal', { value: new AbortController().signal });
    }
    return freeze(context);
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

test('in a rolling deploy, an old worker passes on what only the new one has', async () => {
  const plan = [{ name: 'rent' }, { name: 'vetted' }, task('helper'), { name: 'transfer_to_billing' }];
  const triage = ({ messages, tools }) => {
    const next = plan[messages.filter(({ role }) => role === 'tool').length];
    return tools.includes('rent') ? { calls: [next] } : { status: 500 };
  };
  const world = await startWorld({
    agents: (model) => [named('triage', model)],
    respond: byAgent({ triage, helper: 'Helped.', billing: 'Billed.' }),
    timing: { deployGrace: '1m', maxRetryDelay: 10 },
    retries: { provider: 1000 },
  });
  const model = world.server.model();
  const returned = [];
  const tools = {
    rent: toolThat((_, ctx) => ctx.onCleanup('giveBack')),
    vetted: toolThat(() => 'ran', { needsApproval: () => false }),
    helper: named('helper', model).asTool(),
  };
  const cleanups = { giveBack: (_, { runId }) => returned.push(runId) };
  // The old worker is handed every activity first.
  const afterTheOld = ({ info }) => ({
    inbound: {
      execute: (input, next) => (info.attempt > 1 || info.isLocal ? next(input) : Promise.reject(new Error('Later.'))),
    },
  });
  await world.startWorker({
    agents: [named('triage', model, { tools, cleanups, handoffs: [named('billing', model)] })],
    temporal: { interceptors: { activity: [afterTheOld] } },
  });

  const runs = await Promise.all([1, 2, 3].map(() => world.reins.start({ agent: 'triage', input: 'Go.' })));
  for (const result of await Promise.all(runs.map(finish))) {
    expect(result).toMatchObject({ status: 'completed', text: 'Billed.', warnings: [] });
    expect(ofType(result.events, 'tool_end').map(({ outcome }) => outcome)).toEqual(['ok', 'ok', 'ok', 'ok']);
  }
  expect(returned.sort()).toEqual(runs.map(({ id }) => id).sort());
});
