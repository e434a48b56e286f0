import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { beforeAll, expect, inject, onTestFinished, test } from 'vitest';
import { refusal, startGatedWorld, unique } from '../../fixtures/gated-world.js';
import { eventOf, eventsOf } from '../../support/world.js';

let world: Awaited<ReturnType<typeof startGatedWorld>>;
beforeAll(async () => {
  world = await startGatedWorld({ shared: true });
});

const startByHand = (workflowId, request) =>
  world.temporal.workflow.start('agentRun', { workflowId, taskQueue: world.options.taskQueue, args: [request] });
const failureOf = (workflow) => workflow.result().catch((error) => error.cause);

test('runs, takes a decision and gives a result through the temporal CLI alone', async () => {
  const id = unique();
  const cli = async (...args) => {
    const where = ['--address', world.options.address, '--workflow-id', id, '--output', 'json'];
    return (await promisify(execFile)(inject('temporalCli'), ['workflow', ...args, ...where])).stdout;
  };
  const request = { agent: 'desk', input: 'pay', tenant: 'acme', thread: 't', locks: ['a'], labels: { via: 'cli' } };
  await cli('start', '--type', 'agentRun', '--task-queue', world.options.taskQueue, '--input', JSON.stringify(request));
  const acme = world.reins.as({ tenant: 'acme' });
  await eventOf(acme.run(id), 'approval_requested');
  expect((await acme.resource('a').status()).holder).toBe(id);
  await cli('signal', '--name', 'approve', '--input', '"a1"');

  expect(JSON.parse(await cli('result')).result).toMatchObject({ id, status: 'completed', text: 'paid' });
  expect((await acme.runs.list({ labels: { via: 'cli' } })).items).toMatchObject([{ id, thread: 't' }]);
});

test('makes a run of each firing of a Schedule', async () => {
  const labels = { schedule: unique() };
  const schedule = await world.temporal.schedule.create({
    scheduleId: unique(),
    spec: { intervals: [{ every: '1s' }] },
    state: { remainingActions: 2 },
    action: {
      type: 'startWorkflow',
      workflowType: 'agentRun',
      taskQueue: world.options.taskQueue,
      args: [{ agent: 'desk', input: 'note', context: labels.schedule, labels }],
    },
  });
  onTestFinished(() => schedule.delete());

  await expect.poll(async () => (await world.reins.runs.list({ labels, status: 'completed' })).items).toHaveLength(2);
  expect(world.caseOf(labels.schedule).log).toEqual(['note', 'note']);
});

test('fails a request with an unknown field, naming it', async () => {
  const id = unique();
  const workflow = await startByHand(id, { agent: 'desk', input: 'note', context: id, taskQueue: 'admin' });
  expect((await world.reins.run(id).result()).error).toMatchObject(refusal('invalid_input', 'taskQueue'));
  expect((await failureOf(workflow)).type).toBe('invalid_input');
  expect(world.caseOf(id).log).toEqual([]);
});

test.each(['default', 'acme'])("fails a workflow of tenant %s that reuses a closed run's id", async (tenant) => {
  const old = await world.start('note');
  await world.workflow(old).result();
  const read = () => Promise.all([old.result(), old.status(), eventsOf(old), world.reins.thread(old.id).messages()]);
  const before = await read();

  const context = unique();
  const workflow = await startByHand(old.id, { agent: 'desk', input: 'note', context, tenant });
  expect((await failureOf(workflow)).type).toBe('run_id_reused');
  expect(await read()).toEqual(before);
  expect(world.caseOf(context).log).toEqual([]);
});

test('still recovers a terminated run whose id a new workflow has reused', async () => {
  const old = await world.parked('pay');
  await world.workflow(old).terminate();
  expect((await failureOf(await startByHand(old.id, { agent: 'desk', input: 'note' }))).type).toBe('run_id_reused');
  await world.sweep();
  expect((await old.result()).status).toBe('orphaned');
});
