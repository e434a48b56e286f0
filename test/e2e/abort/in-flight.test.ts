import { once } from 'node:events';
import { describe, expect, test } from 'vitest';
import { storeKinds } from '../../support/stores.js';
import { eventOf, untilStatus } from '../../support/world.js';
import { createHeldRun, ended, never, STOPS, startStoppingWorld } from './held-run.js';

const patient = await startStoppingWorld({ shared: true });
const impatient = await startStoppingWorld({ shared: true, timing: { abortGrace: 200, jobCancelTimeout: '1s' } });

const fired = (signal) => signal.aborted || once(signal, 'abort');

describe.each(['default', 'inline'])('a running tool (%s)', (mode) => {
  test('is awaited: its real result is kept through afterTool, and only then come cleanups and unlocking', async () => {
    const heldRun = createHeldRun(patient, mode);
    const tool = heldRun.hold('work', { result: 'charged card 4242' });
    heldRun.on('afterTool', (ctx, { result }) => {
      ctx.abortSignal.throwIfAborted();
      return { result: result.replace('4242', '****') };
    });
    const run = await heldRun.start([heldRun.calls('work')]);
    await tool.reached;
    const waiter = await heldRun.start([], { thread: `${heldRun.id}-waiter` });
    const before = heldRun.log.length;
    await run.abort();
    await fired(tool.ctx.abortSignal);
    await expect.poll(() => patient.workflow(run).query('status')).toMatchObject({ status: 'stopping' });
    expect(await waiter.status()).toMatchObject({
      status: 'queued',
      waitingFor: [expect.stringContaining(heldRun.id)],
    });
    expect(heldRun.log.slice(before)).toEqual([]);

    tool.open();
    const { result, ofType } = await ended(run);
    expect(result.status).toBe('aborted');
    expect(ofType('tool_end')).toMatchObject([{ outcome: 'ok', output: { value: 'charged card ****' } }]);
    await waiter.result();
    expect(heldRun.log.slice(before, before + 3)).toEqual(['afterTool', 'drop sandbox', 'beforeRun']);
    await (await heldRun.start()).result();
    expect(JSON.stringify(heldRun.requests.at(-1).messages)).toContain('charged card ****');
  });

  test('is given up on after the grace time: its outcome is unknown, and only its late cleanup counts', async () => {
    const heldRun = createHeldRun(impatient, mode);
    const tool = heldRun.hold('work', { result: 'late' });
    const run = await heldRun.start([heldRun.calls('work')]);
    await tool.reached;
    await tool.ctx.progress('2 of 3 sent');
    await run.abort();
    const first = await ended(run);
    expect(first.result.status).toBe('aborted');
    expect(first.ofType('tool_end')).toMatchObject([
      { outcome: 'unknown', output: { value: expect.stringContaining('2 of 3 sent') } },
    ]);

    tool.open();
    await tool.ctx.progress('3 of 3 sent');
    await tool.ctx.onCleanup('drop', 'late');
    expect(heldRun.log.slice(-2)).toEqual(['drop sandbox', 'drop late']);
    expect((await ended(run)).events).toEqual(first.events);
  });
});

test('withholds a kept result whose afterTool hook does not finish', async () => {
  const heldRun = createHeldRun(impatient);
  heldRun.on('work', () => 'secret');
  const hook = heldRun.hold('afterTool');
  const run = await heldRun.start([heldRun.calls('work')]);
  await hook.reached;
  await run.abort();
  const { ofType } = await ended(run);
  expect(ofType('tool_end')).toMatchObject([{ output: { value: expect.stringContaining('withheld') } }]);
});

test('keeps partial text, marks it aborted, and leaves it out of later requests', async () => {
  const heldRun = createHeldRun(patient);
  const run = await heldRun.start([{ reasoning: 'Hm.', chunks: ['I will ', 'refund'], hold: never }]);
  await eventOf(run, (event) => event.type === 'text_delta' && event.text.endsWith('refund'));
  await run.abort();
  expect(await run.result()).toMatchObject({ status: 'aborted', text: 'I will refund' });
  expect(await patient.workflow(run).result()).toMatchObject({ status: 'aborted', text: 'I will refund' });
  const { items } = await heldRun.thread.entries();
  expect(items.at(-1)).toMatchObject({ kind: 'partial', text: 'I will refund', aborted: true });
  expect(JSON.stringify(items)).not.toContain('Hm.');
  expect((await eventOf(run, 'reasoning_delta')).text).toBe('Hm.');
  expect((await run.result()).usage.totalTokens).toBe(0);
  await (await heldRun.start()).result();
  expect(JSON.stringify(heldRun.requests.at(-1).messages)).not.toContain('I will');
});

test('keeps no text of an attempt that was withdrawn', async () => {
  const heldRun = createHeldRun(patient);
  const run = await heldRun.start([{ text: 'Cut off', cut: true }]);
  await eventOf(run, 'retry');
  await run.abort();
  expect(await run.result()).toMatchObject({ status: 'aborted', text: '' });
});

describe.each([
  ["a tool's job", 'polledJob'],
  ['a deferred request', 'transfer_to_batch'],
])('%s', (_, call) => {
  test.each([
    ['fails', () => Promise.reject(new Error('The provider is down.'))],
    ['hangs', () => never],
  ])('whose cancel %s changes nothing in the result, and is cancelled by the sweeper', async (_, cancel) => {
    const heldRun = createHeldRun(impatient);
    heldRun.on('cancel', cancel);
    const run = await heldRun.start([heldRun.calls(call)]);
    await untilStatus(run, 'awaiting_job');
    await run.abort();
    const { result } = await ended(run);
    expect(result).toMatchObject({ status: 'aborted', warnings: [{ code: 'job_cancel_failed' }] });
    expect(heldRun.log.slice(-2)).toEqual(['cancel', 'drop sandbox']);

    heldRun.release();
    expect(await impatient.sweep()).toMatchObject({ jobsCancelled: 1 });
    expect(await impatient.sweep()).toMatchObject({ jobsCancelled: 0 });
    expect(heldRun.count('cancel')).toBe(2);
    expect(await run.result()).toEqual(result);
  });

  test('whose handle comes after the run has closed is reported as a possible orphan, and still cancelled', async () => {
    const heldRun = createHeldRun(impatient);
    const submit = heldRun.hold('submit');
    const run = await heldRun.start([heldRun.calls(call)]);
    await submit.reached;
    await run.abort();
    expect((await ended(run)).result).toMatchObject({ status: 'aborted', warnings: [{ code: 'possible_orphan' }] });
    submit.open();
    await expect.poll(() => heldRun.count('cancel')).toBe(1);
  });
});

// On PostgreSQL with LISTEN, the worker is kept from polling, so that nothing else can carry the abort.
const HEARING = [
  ['sqlite', 'polling', {}],
  ['postgres', 'LISTEN', { pollInterval: '1h' }],
  ['postgres', 'polling', { listen: false }],
].filter(([kind]) => storeKinds.includes(kind));

const activitiesOnly = { name: 'activities-only', configureWorker: ({ workflowBundle, ...options }) => options };

test.each(HEARING)(
  "another worker closes the provider's connection and fires a tool's signal, with no heartbeat (%s, %s)",
  async (kind, _, hearing) => {
    const world = await startStoppingWorld({
      kind,
      worker: { temporal: { identity: 'one', enableNonLocalActivities: false } },
    });
    await world.startWorker({ ...hearing, temporal: { identity: 'other', plugins: [activitiesOnly] } });
    const [streams, works] = [createHeldRun(world), createHeldRun(world)];
    const tool = works.hold('work', { heeds: true });
    const runs = [await streams.start([{ text: 'Let me', hold: never }]), await works.start([works.calls('work')])];
    await Promise.all([eventOf(runs[0], 'text_delta'), tool.reached]);

    await STOPS['the signal'](world, runs[0]);
    await streams.requests[0].closed;
    await STOPS['a cancel request'](world, runs[1]);
    await fired(tool.ctx.abortSignal);

    for (const run of runs) {
      expect((await run.result()).status).toBe('aborted');
      const { events } = await world.history(run);
      const workersOf = (field) => new Set(events.flatMap((event) => event[field]?.identity?.split(' ')[0] ?? []));
      expect(workersOf('workflowTaskCompletedEventAttributes')).toEqual(new Set(['one']));
      expect(workersOf('activityTaskStartedEventAttributes')).toEqual(new Set(['other']));
    }
  },
);
