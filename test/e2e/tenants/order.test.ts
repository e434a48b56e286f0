import { WorkflowClient } from '@temporalio/client';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { Dispatcher } from '../../../src/activities/runtime/dispatcher.js';
import { connect } from '../../../src/client/index.js';
import { gate } from '../../../src/testing/index.js';
import { storeKindsOfPass } from '../../support/stores.js';
import { callsThenEchoes, eventOf, startWorld, untilStatus } from '../../support/world.js';
import { byAgent, named, task, toolThat } from '../teams/script.js';
import { expectCompleted, untilWaiting } from './support.js';

describe.each(storeKindsOfPass)('order on %s', (kind) => {
  /** Queues the runs behind one of the noisy tenant's, and returns the order in which the model then hears of them. */
  async function served(queued) {
    const held = gate();
    const agents = (model) => [named('a', model, { concurrency: { limit: 1 } })];
    const world = await startWorld({ kind, agents, respond: () => ({ text: 'Done.', hold: held.wait() }) });
    const start = (input, priority) =>
      world.reins.as({ tenant: input.split(' ')[0] }).start({ agent: 'a', input, priority });
    const runs = [await start('noisy 0')];
    await held.reached;
    for (const [input, priority] of queued) runs.push(await start(input, priority));
    for (const run of runs.slice(1)) await untilWaiting(run, 'concurrency:agent:a');
    held.open();
    await expectCompleted(...runs);
    return world.server.requests.slice(1).map(({ lastUser }) => lastUser);
  }

  test("a quiet tenant's run goes before a noisy tenant's backlog", async () => {
    const backlog = Array.from({ length: 11 }, (_, index) => `noisy ${index + 1}`);
    expect(await served([...backlog, 'quiet 1'].map((input) => [input]))).toEqual(['quiet 1', ...backlog]);
  });

  test('a sweep asks Temporal about no run that only waits for a limit, and still finds one that is dead', async () => {
    const agents = (model) => [named('a', model, { rateLimit: { requests: 1, window: '1h' } })];
    const world = await startWorld({ kind, agents });
    const start = (more) => world.reins.start({ agent: 'a', input: 'Go.', ...more });
    await expectCompleted(await start());
    const [waiting, dead, locking] = [await start(), await start(), await start({ locks: ['r'] })];
    for (const run of [waiting, dead, locking]) await untilWaiting(run, 'rate:agent:a');
    await world.workflow(dead).terminate();
    const running = `TaskQueue = '${world.options.taskQueue}' and ExecutionStatus = 'Running'`;
    await expect.poll(async () => (await world.temporal.workflow.count(running)).count).toBe(2);

    const asked = vi.spyOn(WorkflowClient.prototype, 'getHandle');
    onTestFinished(() => asked.mockRestore());
    expect(await world.sweep()).toMatchObject({ checked: 3, recovered: [dead.id] });
    expect(asked.mock.calls.flat()).toContain(locking.id);
    expect(asked.mock.calls.flat()).not.toContain(waiting.id);
  });

  test("another task queue's worker neither lifts a limit of the same name, nor passes over work that has other limits too", async () => {
    const [gates, order] = [{ first: gate(), roomy: gate() }, []];
    const respond = ({ lastUser }) =>
      order.push(lastUser) === 1 ? { status: 401 } : { text: 'Done.', hold: gates[lastUser]?.wait() };
    const own = { concurrency: { name: 'gpu', limit: 1 }, rateLimit: { requests: 1000 }, pauseOn: ['provider_auth'] };
    const world = await startWorld({ kind, respond, agents: (model) => [named('a', model, own)] });
    // A run that comes back to its request needs its place and the rate at once.
    const urgent = await world.reins.start({ agent: 'a', input: 'urgent', priority: 1 });
    await untilStatus(urgent, 'paused');
    const first = await world.reins.start({ agent: 'a', input: 'first' });
    await gates.first.reached;
    const passes = vi.spyOn(Dispatcher.prototype, 'consider');
    onTestFinished(() => passes.mockRestore());
    await urgent.resume();
    await untilWaiting(urgent, 'concurrency:agent:gpu', 'rate:agent:a');
    // From here on only the other queue's worker grants tickets.
    await passes.mock.contexts[0].close();

    const taskQueue = `${world.options.taskQueue}-other`;
    const agents = [named('b', world.server.model(), { concurrency: { name: 'gpu', limit: 2 } })];
    await world.startWorker({ taskQueue, agents });
    const elsewhere = await connect({ ...world.options, taskQueue });
    onTestFinished(() => elsewhere.close());
    const roomy = await elsewhere.start({ agent: 'b', input: 'roomy', priority: 5 });
    await gates.roomy.reached;
    expect(order).toEqual(['urgent', 'first', 'roomy']);
    for (const held of Object.values(gates)) held.open();
    await expectCompleted(first, roomy, urgent);
  });

  test('priority comes first, then tenants in turn, then arrival', async () => {
    const queued = [['noisy low', 5], ['noisy 1'], ['noisy 2'], ['other 1'], ['other 2'], ['noisy urgent', 1]];
    expect(await served(queued)).toEqual(['noisy urgent', 'other 1', 'noisy 1', 'other 2', 'noisy 2', 'noisy low']);
  });

  test('a delayed run blocks nothing until its time, and its deadline counts from then', async () => {
    const log = [];
    const world = await startWorld({
      kind,
      agents: (model) => [named('a', model)],
      respond: () => log.push(Date.now()) && 'Done.',
    });
    const request = { agent: 'a', thread: 't', locks: ['r'], whenBusy: 'reject' };
    const startAt = new Date(Date.now() + 3_600_000);
    const distant = await world.reins.start({ ...request, input: 'Later.', startAt, deadline: '1m' });
    expect(await distant.status()).toMatchObject({ status: 'queued', waitingFor: [`start:${startAt.toISOString()}`] });
    await expectCompleted(await world.reins.start({ ...request, input: 'Now.' }));
    expect((await world.store.findRun(distant.id)).spec.deadline).toBe(startAt.getTime() + 60_000);

    const soon = Date.now() + 500;
    await expectCompleted(await world.reins.start({ ...request, input: 'Soon.', startAt: new Date(soon) }));
    expect(log[1]).toBeGreaterThanOrEqual(soon);
    await distant.abort();
    expect(await distant.result()).toMatchObject({ status: 'aborted', undeliveredInput: [{ content: 'Later.' }] });
  });

  test.each([
    ['queue', 'queued', 'awaiting_approval'],
    ['reject', 'failed', 'awaiting_approval'],
    ['interrupt', 'completed', 'aborted'],
  ])('whenBusy "%s" applies when the time has come', async (whenBusy, own, others) => {
    const tools = { pay: toolThat(() => 'paid', { needsApproval: true }) };
    const respond = (request) => (request.lastUser === 'Pay.' ? callsThenEchoes('pay')(request) : 'Done.');
    const world = await startWorld({ kind, agents: (model) => [named('a', model, { tools })], respond });
    const busy = await world.reins.start({ agent: 'a', input: 'Pay.', thread: 't' });
    await untilStatus(busy, 'awaiting_approval');
    const delayed = await world.reins.start({ agent: 'a', input: 'Go.', thread: 't', whenBusy, startAt: 300 });
    if (own === 'queued') await untilWaiting(delayed, 'thread:t');
    await untilStatus(delayed, own);
    await untilStatus(busy, others);
    if (own !== 'queued') return;
    await busy.approve('a1');
    await expectCompleted(delayed);
  });
});

describe("Temporal's priority and fairness keys", async () => {
  const agents = (model) => [named('a', model, { tools: { child: named('child', model).asTool() } })];
  const respond = byAgent({ a: callsThenEchoes(task('child')), child: 'Done.' });
  const world = await startWorld({ shared: true, agents, respond });
  const keysIn = async (id, kind) =>
    (await world.history(id)).events
      .flatMap((event) => event[`${kind}EventAttributes`] ?? [])
      .map(({ priority }) => [priority?.priorityKey || undefined, priority?.fairnessKey || undefined]);

  test('are on the workflow, its activities and its children', async () => {
    const run = await world.reins.as({ tenant: 'acme' }).start({ agent: 'a', input: 'Go.', priority: 1 });
    const { runId: child } = await eventOf(run, ({ parentId }) => parentId, { children: true });
    await expectCompleted(run);
    for (const id of [run.id, child]) {
      const keys = [...(await keysIn(id, 'workflowExecutionStarted')), ...(await keysIn(id, 'activityTaskScheduled'))];
      expect(new Set(keys.map(String))).toEqual(new Set(['1,acme']));
    }
  });

  test('are on the activities of a run that was started by hand', async () => {
    const args = [{ agent: 'a', input: 'Go.', tenant: 'acme', priority: 2, startAt: '10ms' }];
    await world.temporal.workflow
      .execute('agentRun', { ...world.options, workflowId: `by-hand-${crypto.randomUUID()}`, args })
      .then(async ({ id }) =>
        expect(new Set((await keysIn(id, 'activityTaskScheduled')).map(String))).toEqual(new Set(['2,acme'])),
      );
  });

  test("take a tenant's name that is too long for one, and are absent where there is no need", async () => {
    const long = await world.reins.as({ tenant: '😀'.repeat(100) }).start({ agent: 'a', input: 'Go.' });
    const plain = await world.reins.start({ agent: 'a', input: 'Go.' });
    await expectCompleted(long, plain);
    expect(await keysIn(plain.id, 'workflowExecutionStarted')).toEqual([[undefined, undefined]]);
  });

  test.each([
    [{ priority: 0 }, 'priority'],
    [{ priority: 1.5 }, 'priority'],
    [{ startAt: 'tomorrow' }, 'startAt: must be'],
  ])('%o is refused', async (more, message) => {
    await expect(world.reins.start({ agent: 'a', input: 'Go.', ...more })).rejects.toThrow(message);
  });
});
