import { describe, expect, test } from 'vitest';
import { gate } from '../../../src/testing/index.js';
import { storeKindsOfPass } from '../../support/stores.js';
import { eventOf, untilStatus } from '../../support/world.js';
import { closedAs, createHeldRun, ended, marked, STOPS, startStoppingWorld } from './held-run.js';

const worlds = {};
for (const kind of storeKindsOfPass) {
  // This worker never hears of a client's abort, so whatever is let go after it meets only the marker in the store.
  worlds[kind] = await startStoppingWorld({ kind, shared: true, worker: { listen: false, pollInterval: '1h' } });
}

const outcomesOf = (events) => events.map(({ outcome }) => outcome);

describe.each(storeKindsOfPass)('a worker that has not heard of the abort yet (%s)', (kind) => {
  const world = worlds[kind];

  /** Aborts a run that is held at a gate, and lets it go on. Returns what happened from then on. */
  async function overtake(heldRun, run, held) {
    await held.reached;
    const before = heldRun.log.length;
    await run.abort();
    held.open();
    return { ...(await ended(run)), later: heldRun.log.slice(before) };
  }

  test('drops a final answer, and counts its usage', async () => {
    const heldRun = createHeldRun(world);
    const held = gate();
    const run = await heldRun.start([() => ({ text: 'All done.', usage: { input: 7, output: 3 }, hold: held.wait() })]);
    await eventOf(run, 'text_delta');
    const { result, later } = await overtake(heldRun, run, held);
    expect(result).toMatchObject({ status: 'aborted', usage: { inputTokens: 7, outputTokens: 3 } });
    expect(later).toEqual(['drop sandbox']);
    expect((await heldRun.thread.messages()).map(({ role }) => role)).toEqual(['user']);
  });

  test.each([
    ['beforeRun', 'default'],
    ['prepareStep', 'default'],
    ['beforeTool', 'default'],
    ['beforeTool', 'inline'],
    ['afterTool', 'inline'],
  ])('starts no request, hook or tool after %s returns (%s tools)', async (hook, mode) => {
    const heldRun = createHeldRun(world, mode);
    const held = heldRun.hold(hook);
    const run = await heldRun.start([heldRun.calls('work', 'work')], { agent: 'inOrder' });
    const { result, later } = await overtake(heldRun, run, held);
    expect(result.status).toBe('aborted');
    expect(later).toEqual(['drop sandbox']);
  });

  test.each([
    ['the answer', undefined],
    ["a hook's follow-up", { followUp: 'One more thing.' }],
  ])('does not go on with %s once beforeRunEnd returns', async (_, choice) => {
    const heldRun = createHeldRun(world);
    const held = heldRun.hold('beforeRunEnd', { result: choice });
    const { result, later } = await overtake(heldRun, await heldRun.start(), held);
    expect(result).toMatchObject({ status: 'aborted', turns: 1 });
    expect(later).toEqual(['drop sandbox']);
  });

  test.each([
    ['compaction', 'beforeCompaction', (thread) => thread.compact()],
    ['navigation', 'beforeNavigation', (thread, entry) => thread.navigate(entry, { summarize: true })],
  ])("drops a hook's summary, leaves the tip, and ends the %s before the run", async (what, hook, start) => {
    const heldRun = createHeldRun(world);
    await (await heldRun.start([heldRun.calls('look')])).result();
    const entries = await heldRun.thread.entries();
    const held = heldRun.hold(hook, { result: { summary: 'Too late.' } });
    const { result, events } = await overtake(heldRun, await start(heldRun.thread, entries.items[0].id), held);
    expect(result).toMatchObject({ status: 'aborted', text: '' });
    expect(await heldRun.thread.entries()).toEqual(entries);
    expect(events.slice(-3)).toMatchObject([
      { type: 'abort' },
      { type: `${what}_end`, outcome: 'stopped' },
      { type: 'run_end' },
    ]);
  });

  describe.each([
    ["a tool's job", 'polledJob'],
    ['a deferred request', 'transfer_to_batch'],
  ])('with %s', (_, call) => {
    test('cancels it once when the submission returns', async () => {
      const heldRun = createHeldRun(world);
      const held = heldRun.hold('submit');
      const { result, later, ofType } = await overtake(heldRun, await heldRun.start([heldRun.calls(call)]), held);
      expect(result).toMatchObject({ status: 'aborted', warnings: [] });
      expect(later).toEqual(['cancel', 'drop sandbox']);
      expect(outcomesOf(ofType('job_end'))).toEqual(['cancelled']);
    });

    test('stays aborted when a poll comes back with the answer after the cancel', async () => {
      const heldRun = createHeldRun(world);
      const done = { done: true, result: 'late', state: 'failed', message: 'late', retryable: true };
      const [poll, cleanup] = [heldRun.hold('poll', { result: done }), heldRun.hold('drop sandbox')];
      const run = await heldRun.start([heldRun.calls(call)]);
      await poll.reached;
      await run.abort();
      await cleanup.reached;
      poll.open();
      cleanup.open();
      const { result, ofType, events } = await ended(run);
      expect(result.status).toBe('aborted');
      expect(outcomesOf(ofType('job_end'))).toEqual(['cancelled']);
      expect([heldRun.count('submit'), heldRun.count('cancel')]).toEqual([1, 1]);
      expect(JSON.stringify(events)).not.toContain('late');
    });
  });
});

describe.each(storeKindsOfPass)('whichever is first in the store wins (%s)', (kind) => {
  const world = worlds[kind];

  test('a run whose answer was first completes, and refuses the abort', async () => {
    const heldRun = createHeldRun(world);
    const cleanup = heldRun.hold('drop sandbox');
    const run = await heldRun.start();
    await cleanup.reached;
    await expect(run.abort()).rejects.toMatchObject({ code: 'run_closed' });
    await STOPS['the signal'](world, run);
    await STOPS['a cancel request'](world, run);
    cleanup.open();
    const { result, ofType } = await ended(run);
    expect(result).toMatchObject({ status: 'completed', text: 'Done.' });
    expect(ofType('abort')).toEqual([]);
    expect(await closedAs(world, run)).toBe('COMPLETED');
  });

  test('a job that finished first keeps its result, through afterTool, and is not cancelled', async () => {
    const heldRun = createHeldRun(world);
    const submit = heldRun.hold('submit');
    heldRun.on('afterTool', (_ctx, { result }) => ({ result: `${result}, checked` }));
    const run = await heldRun.start([heldRun.calls('outsideJob')]);
    await submit.reached;
    await world.reins.jobs.complete(submit.ctx.jobToken, 'rendered');
    await run.abort();
    submit.open();
    const { result, ofType } = await ended(run);
    expect(result.status).toBe('aborted');
    expect(ofType('tool_end')).toMatchObject([{ outcome: 'ok', output: { value: 'rendered, checked' } }]);
    expect(heldRun.count('cancel')).toBe(0);
  });

  test('repeats of any kind change nothing, and a closed run refuses one without touching its successor', async () => {
    const heldRun = createHeldRun(world);
    const cleanup = heldRun.hold('drop sandbox');
    const run = await heldRun.start([heldRun.calls('pay')]);
    await untilStatus(run, 'awaiting_approval');
    await run.steer('steer');
    await world.reins.as({ actor: 'ops' }).run(run.id).abort('First.');
    await cleanup.reached;
    await Promise.all([run.abort('Second.'), run.abort(), STOPS['the signal'](world, run)]);
    await expect(run.steer('late')).rejects.toMatchObject({ code: 'run_closed' });
    expect(await marked(run)).toMatchObject({ reason: 'First.', by: 'ops', returned: [{ text: 'steer' }] });
    cleanup.open();
    const { result, ofType } = await ended(run);
    expect(result).toMatchObject({ reason: 'First.', returned: [{ text: 'steer' }], warnings: [] });
    expect([ofType('abort').length, heldRun.count('drop sandbox')]).toEqual([1, 1]);

    const next = await heldRun.start([heldRun.calls('pay')]);
    await untilStatus(next, 'awaiting_approval');
    await expect(run.abort()).rejects.toMatchObject({ code: 'run_closed' });
    await next.approve('a1');
    expect(await next.result()).toMatchObject({ status: 'completed', returned: [] });
    expect(await run.result()).toEqual(result);
  });
});
