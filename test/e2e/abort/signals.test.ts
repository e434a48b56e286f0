import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { RawValue } from '@temporalio/common';
import { describe, expect, inject, test } from 'vitest';
import { operatorOf } from '../../fixtures/operator.js';
import { userTexts } from '../../support/model-server.js';
import { eventOf, untilStatus } from '../../support/world.js';
import { createHeldRun, ended, startStoppingWorld } from './held-run.js';

const world = await startStoppingWorld({ shared: true });

const payload = (data, encoding = 'json/plain') =>
  RawValue.fromPayload({ metadata: encoding ? { encoding: Buffer.from(encoding) } : {}, data: Buffer.from(data) });

/** Sends a signal as it is typed: a string is the text of a JSON payload. */
const type = (workflow, name, ...typed) =>
  workflow.signal(name, ...typed.map((it) => (typeof it === 'string' ? payload(it) : it)));

const detailsOf = async (workflow) => (await workflow.query('__temporal_workflow_metadata')).currentDetails;

async function parked(...calls) {
  const heldRun = createHeldRun(world);
  const run = await heldRun.start([heldRun.calls(...calls)]);
  await untilStatus(run, 'awaiting_approval');
  return { heldRun, run, workflow: world.workflow(run) };
}

describe('a signal typed by hand', () => {
  test.each([
    ['no payload', [], {}],
    ['an empty one', [''], {}],
    ['null', ['null'], {}],
    ["another SDK's nothing", [payload('', 'binary/null')], {}],
    ['text', ['"Wrong order"'], { reason: 'Wrong order' }],
    ['an object', ['{"reason": "Wrong order", "by": "ops"}'], { reason: 'Wrong order', by: 'ops' }],
  ])('aborts with %s', async (_, typed, { reason, by }) => {
    const { run, workflow } = await parked('pay');
    await type(workflow, 'abort', ...typed);
    const { result, ofType } = await ended(run);
    expect(result).toMatchObject({ status: 'aborted', reason, warnings: [] });
    expect(ofType('abort')[0].by).toBe(by);
    expect((await workflow.result()).reason).toBe(reason);
  });

  test('steers, follows up, approves and denies, as text or as an object', async () => {
    const { heldRun, run, workflow } = await parked('pay', 'pay', 'pay', 'pay');
    await type(workflow, 'steer', '"one"');
    await type(workflow, 'followUp', '"three"');
    await type(workflow, 'steer', '{"text": "two"}');
    await type(workflow, 'steer', '{"text": "two"}');
    await type(workflow, 'followUp', '{"text": "four"}');
    await type(workflow, 'deny', '"a1"');
    await type(workflow, 'deny', '{"id": "a2", "reason": "Too much.", "by": "ops"}');
    await type(workflow, 'approve', '"a3"');
    await type(workflow, 'approve', '{"id": "a4", "input": {}, "remember": true, "by": "ops"}');
    const { result, ofType } = await ended(run);
    expect(result).toMatchObject({ status: 'completed', warnings: [] });
    expect(ofType('approval_closed').map(({ approval }) => approval)).toMatchObject([
      { id: 'a1', status: 'denied' },
      { id: 'a2', status: 'denied', reason: 'Too much.', by: 'ops' },
      { id: 'a3', status: 'approved' },
      { id: 'a4', status: 'approved', remember: true, by: 'ops' },
    ]);
    expect(heldRun.count('pay')).toBe(2);
    expect(userTexts(heldRun.requests[1]).slice(1)).toEqual(['one', 'two', 'two']);
    expect(userTexts(heldRun.requests[2]).slice(4)).toEqual(['three', 'four']);
  });

  test('counts before any worker has picked the run up, and a wrong one does no harm there', async () => {
    const idle = await startStoppingWorld({ worker: false });
    const [steered, aborted] = [createHeldRun(idle), createHeldRun(idle)];
    const startByHand = ({ id }) =>
      idle.temporal.workflow.start('agentRun', {
        workflowId: id,
        taskQueue: idle.options.taskQueue,
        args: [{ agent: 'main', input: 'Hello.', context: { heldRun: id } }],
      });
    const workflows = [await startByHand(steered), await startByHand(aborted)];
    for (const workflow of workflows) {
      await type(workflow, 'abort', 'not JSON');
      await type(workflow, 'unheard-of', 'not JSON');
      await type(workflow, 'steer', '"one"');
      await type(workflow, 'steer', '{"text": "two"}');
      await type(workflow, 'followUp', '"three"');
    }
    await type(workflows[1], 'abort');
    await idle.startWorker();
    await Promise.all(workflows.map((workflow) => workflow.result()));

    const warnings = [{ code: 'signal_refused' }];
    expect(await idle.reins.run(steered.id).result()).toMatchObject({ status: 'completed', warnings });
    expect(userTexts(steered.requests[0])).toEqual(['Hello.', 'one', 'two', 'three']);
    const returned = [{ text: 'one' }, { text: 'two' }, { text: 'three' }];
    expect(await idle.reins.run(aborted.id).result()).toMatchObject({ status: 'aborted', returned, warnings });
    expect(aborted.log).toEqual([]);
  });

  test('that waits for a worker is stored name by name: a denial before an approval, a resume before a pause', async () => {
    const own = await startStoppingWorld();
    const heldRun = createHeldRun(own);
    const run = await heldRun.start([heldRun.calls('pay')]);
    await untilStatus(run, 'awaiting_approval');
    await own.workers[0].shutdown();
    // A Reset gives the run an execution that no worker has picked up.
    await operatorOf(own).reset(run, 'first');
    await type(own.workflow(run), 'pause');
    await type(own.workflow(run), 'resume');
    await type(own.workflow(run), 'approve', '"a1"');
    await type(own.workflow(run), 'deny', '"a1"');
    await own.startWorker();
    await eventOf(run, 'paused');
    expect((await eventOf(run, 'approval_closed')).approval.status).toBe('denied');
    await type(own.workflow(run), 'steer', '7');
    await eventOf(run, ({ message }) => message?.includes('"steer"'));
    expect((await run.status()).status).toBe('paused');
  });

  test('is refused by Temporal above its own limit of 2 MB', async () => {
    const { run, workflow } = await parked('pay');
    const cause = { details: expect.stringContaining('size exceeds limit') };
    await expect(workflow.signal('steer', 'x'.repeat(2 ** 21))).rejects.toMatchObject({ cause });
    await run.abort();
  });

  test('works from the temporal command, and so does the status query', async () => {
    const { run } = await parked('pay', 'pay');
    const where = ['--address', inject('temporalAddress'), '--workflow-id', run.id];
    const temporal = (...args) => promisify(execFile)(inject('temporalCli'), ['workflow', ...args, ...where]);
    await temporal('signal', '--name', 'deny', '--input', '"a1"');
    await temporal('signal', '--name', 'steer', '--input', '{"text": "Use store credit"}');
    await expect.poll(async () => (await world.workflow(run).query('status')).approvals).toHaveLength(1);
    const { stdout } = await temporal('query', '--name', 'status', '--output', 'json');
    expect(JSON.parse(stdout).queryResult).toMatchObject([{ status: 'awaiting_approval', approvals: [{ id: 'a2' }] }]);
    await temporal('signal', '--name', 'abort');
    expect(await run.result()).toMatchObject({ status: 'aborted', returned: [{ text: 'Use store credit' }] });
  });
});

const WRONG = [
  ['approve', [], /invalid_input: .*id: /],
  ['deny', ['{"reason": "No."}'], /invalid_input: .*id: /],
  ['approve', ['"a9"'], /approval_not_found/],
  ['approve', ['{"id": "a1", "inptu": {}}'], /invalid_input: .*inptu/],
  ['approve', ['["a1"]'], /invalid_input: .*array/],
  ['steer', ['7'], /invalid_input: .*number/],
  ['followUp', ['" "'], /invalid_input: .*empty/],
  ['abort', ['{"reason": 5}'], /invalid_input: .*reason: /],
  ['approve', ['a1'], /not JSON/],
  ['abort', [payload([0xff, 0xfe, 0])], /not JSON/],
  ['abort', [payload('stop', 'binary/plain')], /json\/plain/],
  ['steer', [payload('{}', 'json/protobuf')], /json\/plain/],
  ['deny', [payload('"a1"', null)], /json\/plain/],
  ['approve', ['"a1"', '"a1"'], /one value/],
  ['abort', Array(100).fill('not JSON'), /one value/],
  ['steer', [`${'['.repeat(10_000)}${']'.repeat(10_000)}`], /too_large: .*200 levels/],
  ['approve', [`{"id": "a1", "input": ${'{"a":'.repeat(10_000)}1${'}'.repeat(10_001)}`], /too_large: .*200 levels/],
];

test('a wrong signal is reported in the status, the events and the details, and the next one works', async () => {
  const { heldRun, run, workflow } = await parked('pay');
  for (const [signal, typed, message] of WRONG) {
    const { cursor } = await run.status();
    await type(workflow, signal, ...typed);
    await expect.poll(async () => (await workflow.query('status')).cursor).toBe(cursor + 1);
    const status = await run.status();
    expect(status).toMatchObject({
      status: 'awaiting_approval',
      lastRefusedSignal: { signal, message: expect.stringMatching(message) },
    });
    const details = await detailsOf(workflow);
    expect(details).toContain(`**Refused signal** \`${signal}\``);
    expect(details).toMatch(message);
  }
  await type(workflow, 'wake', 'not JSON');
  await type(workflow, 'approve', '"a1"');
  const { result, ofType } = await ended(run);
  expect(result.status).toBe('completed');
  expect(ofType('warning')).toMatchObject(
    WRONG.map(([, , message]) => ({ code: 'signal_refused', message: expect.stringMatching(message) })),
  );
  expect([heldRun.count('pay'), heldRun.count('request')]).toEqual([1, 2]);
});

test('an approval that came too early stays refused when a Reset applies it again', async () => {
  const heldRun = createHeldRun(world);
  const opening = heldRun.hold('beforeRun');
  const run = await heldRun.start([heldRun.calls('pay')]);
  const workflow = world.workflow(run);
  await opening.reached;
  await type(workflow, 'approve', '"a1"');
  await eventOf(run, 'warning');
  opening.open();
  await untilStatus(run, 'awaiting_approval');

  const { events } = await world.history(run);
  await world.temporal.workflowService.resetWorkflowExecution({
    namespace: world.options.namespace,
    workflowExecution: { workflowId: run.id },
    workflowTaskFinishEventId: events.find((event) => event.workflowTaskCompletedEventAttributes).eventId,
    requestId: heldRun.id,
  });
  await type(workflow, 'abort');
  const { result, ofType } = await ended(run);
  expect(ofType('approval_closed')).toMatchObject([{ approval: { status: 'cancelled' } }]);
  expect(result.warnings).toHaveLength(1);
});

test('the status query answers as run.status() does, with previews, while the run waits and after it has closed', async () => {
  const { run, workflow } = await parked('pay');
  const status = await run.status();
  const approvals = status.approvals.map((it) => ({ ...it, request: `${it.request.slice(0, 199)}…` }));
  await expect.poll(() => workflow.query('status')).toEqual({ ...status, approvals });
  await run.abort();
  await workflow.result();
  expect(await workflow.query('status')).toEqual(await run.status());
});

test('the status query has at most ten approvals and ten questions', async () => {
  const { run, workflow } = await parked(...Array(11).fill('pay'), ...Array(11).fill('question'));
  const counts = ({ approvals, questions }) => [approvals.length, questions.length];
  await expect.poll(async () => counts(await run.status())).toEqual([11, 11]);
  const { cursor } = await run.status();
  await expect.poll(() => workflow.query('status')).toMatchObject({ cursor });
  expect(counts(await workflow.query('status'))).toEqual([10, 10]);
  await run.abort();
});
