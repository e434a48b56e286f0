import { describe, expect, test } from 'vitest';
import { beginRetry } from '../../../src/domain/faults.js';
import { gate } from '../../../src/testing/index.js';
import { untilStatus } from '../../support/world.js';
import { closedAs, createHeldRun, ended, never, STOPS, startStoppingWorld } from './held-run.js';

const world = await startStoppingWorld({ shared: true });

describe('a deadline', () => {
  const EXCEEDED = { status: 'failed', error: { code: 'deadline_exceeded' }, returned: [] };

  /** Lets a run stand still until its deadline. One that had not got there by then is run again with twice the time. */
  async function expireIn(arrange, deadline = 1000) {
    const heldRun = createHeldRun(world);
    const { replies, isThere } = arrange(heldRun);
    const run = await heldRun.start(replies, { deadline });
    const end = await ended(run);
    expect(end.result).toMatchObject(EXCEEDED);
    return isThere(end.ofType) ? { heldRun, run, ...end } : expireIn(arrange, deadline * 2);
  }

  test('closes a stream, keeps its text, and fails the workflow with its code', async () => {
    const { heldRun, run, result } = await expireIn(() => ({
      replies: [{ text: 'Let me', hold: never }],
      isThere: (ofType) => ofType('text_delta').length > 0,
    }));
    await heldRun.requests[0].closed;
    expect(result.text).toBe('Let me');
    await expect(world.workflow(run).result()).rejects.toMatchObject({ cause: { type: 'deadline_exceeded' } });
  });

  test('stops a tool, an approval, a job and a child the way that an abort does', async () => {
    const { heldRun, ofType } = await expireIn((heldRun) => {
      heldRun.hold('work', { heeds: true });
      return {
        replies: [heldRun.calls('work', 'pay', 'polledJob', 'child'), { status: 503 }],
        isThere: (ofType) => heldRun.count('work') && heldRun.count('poll') && ofType('retry').length > 0,
      };
    }, 1500);
    expect(ofType('tool_end').map(({ outcome }) => outcome)).toEqual(['error', 'cancelled', 'cancelled', 'cancelled']);
    expect(ofType('approval_closed')).toMatchObject([{ approval: { status: 'cancelled' } }]);
    expect(ofType('run_end')).toMatchObject([{ status: 'aborted' }, { status: 'failed' }]);
    expect([heldRun.count('cancel'), heldRun.count('drop sandbox')]).toEqual([1, 2]);
    expect((await (await heldRun.start()).result()).status).toBe('completed');
  });

  test('counts the wait for a lock, leaves the holder alone, and keeps the inbox', async () => {
    const heldRun = createHeldRun(world);
    const holder = await heldRun.start([heldRun.calls('pay')], { thread: `${heldRun.id}-holder` });
    await untilStatus(holder, 'awaiting_approval');
    await heldRun.thread.enqueue('steer', 'steer');
    expect((await ended(await heldRun.start([], { deadline: '300ms' }))).result).toMatchObject({
      ...EXCEEDED,
      turns: 0,
    });
    expect(await heldRun.thread.inbox()).toMatchObject([{ text: 'steer' }]);
    await holder.approve('a1');
    expect((await holder.result()).status).toBe('completed');
  });

  test.each([new Date(0), '0001-01-01T00:00:00Z'])(
    'that is past at the start lets nothing begin (%s)',
    async (deadline) => {
      const heldRun = createHeldRun(world);
      expect((await ended(await heldRun.start([], { deadline }))).result).toMatchObject(EXCEEDED);
      expect(heldRun.log).toEqual([]);
    },
  );

  test('needs its zone', async () => {
    const starting = createHeldRun(world).start([], { deadline: '2999-01-01T00:00:00' });
    await expect(starting).rejects.toMatchObject({ code: 'invalid_input', message: expect.stringContaining('zone') });
  });

  test('that is past at the start interrupts nobody', async () => {
    const heldRun = createHeldRun(world);
    const active = await heldRun.start([heldRun.calls('pay')]);
    await untilStatus(active, 'awaiting_approval');
    const late = await heldRun.start([], { deadline: new Date(0), whenBusy: 'interrupt' });
    expect(await late.result()).toMatchObject(EXCEEDED);
    expect((await active.status()).status).toBe('awaiting_approval');
    await active.abort();
    await active.result();
  });

  test.each(['1h', '9999-12-31T23:59:59Z'])('that is not reached holds nothing up (%s)', async (deadline) => {
    const run = await createHeldRun(world).start([], { deadline });
    expect((await run.result()).status).toBe('completed');
    expect(await closedAs(world, run)).toBe('COMPLETED');
  });
});

describe('cleanups', () => {
  /** Starts a run whose tool registers these cleanups, after the one from `beforeRun`, and then waits for approval. */
  async function withCleanups(heldRun, names, after = []) {
    heldRun.on('work', async (ctx) => {
      for (const name of names) await ctx.onCleanup('drop', name);
    });
    const run = await heldRun.start([heldRun.calls('work'), heldRun.calls('pay'), ...after]);
    await untilStatus(run, 'awaiting_approval');
    return run;
  }
  const dropped = (heldRun) => heldRun.log.filter((point) => point.startsWith('drop'));
  const terminate = async (run) => {
    await world.workflow(run).terminate();
    await world.sweep();
  };

  test.each([
    ['completed', (run) => run.approve('a1'), []],
    ['failed', (run) => run.approve('a1'), [{ status: 401 }]],
    ['aborted', (run) => run.abort(), []],
    ['orphaned', terminate, []],
  ])('run once each, latest first, with a signal of their own, when a run ends %s', async (status, end, after) => {
    const heldRun = createHeldRun(world);
    const seen = [];
    heldRun.on('drop hold', ({ outcome, abortSignal }) => seen.push({ outcome, aborted: abortSignal.aborted }));
    const run = await withCleanups(heldRun, ['hold', 'branch', 'hold'], after);
    await end(run);
    expect(await run.result()).toMatchObject({ status, warnings: [] });
    expect(dropped(heldRun)).toEqual(['drop branch', 'drop hold', 'drop sandbox']);
    expect(seen).toEqual([{ outcome: status, aborted: false }]);
  });

  test('that keep killing their workers are given up, and the rest go on', async () => {
    const heldRun = createHeldRun(world);
    heldRun.on('drop branch', ({ runId }) =>
      world.store.withRun(runId, (draft, run) => {
        const { id } = draft.select('cleanups', { runId }).find(({ detail }) => detail.data === 'hold');
        // As five attempts that never ended leave it.
        for (const epoch of [1, 2, 3, 4, 5]) beginRetry(run, { key: id, epoch }, true);
      }),
    );
    const run = await withCleanups(heldRun, ['hold', 'branch']);
    await run.approve('a1');
    const warnings = [{ code: 'cleanup_failed', message: expect.stringContaining('One worker after another') }];
    expect(await run.result()).toMatchObject({ status: 'completed', warnings });
    expect(dropped(heldRun)).toEqual(['drop branch', 'drop sandbox']);
  });

  test('go on through a cancel request, with the run shown as stopping and its lock held', async () => {
    const heldRun = createHeldRun(world);
    const cleanup = heldRun.hold('drop sandbox', { heeds: true });
    const run = await heldRun.start();
    await cleanup.reached;
    expect(await world.workflow(run).query('status')).toMatchObject({ status: 'stopping', turn: 1 });
    await STOPS['a cancel request'](world, run);
    const waiter = await heldRun.start([], { thread: `${heldRun.id}-waiter` });
    expect((await waiter.status()).waitingFor).toHaveLength(1);
    cleanup.open();
    expect(await run.result()).toMatchObject({ status: 'completed', warnings: [] });
    await waiter.result();
  });

  test('that throw or time out are reported, and change neither the result nor the others', async () => {
    const heldRun = createHeldRun(await startStoppingWorld({ timing: { cleanupTimeout: 200 } }));
    heldRun.on('drop hold', () => Promise.reject(new Error('The bank is closed.')));
    const hung = heldRun.hold('drop branch');
    const run = await withCleanups(heldRun, ['hold', 'branch']);
    await run.approve('a1');
    expect((await ended(run)).result).toMatchObject({
      status: 'completed',
      text: 'Done.',
      warnings: [
        { code: 'cleanup_failed', message: expect.stringContaining('timed out after 200 ms') },
        { code: 'cleanup_failed', message: expect.stringContaining('The bank is closed.') },
      ],
    });
    expect(hung.ctx.abortSignal.aborted).toBe(true);
    expect(dropped(heldRun)).toEqual(['drop branch', 'drop hold', 'drop sandbox']);
  });

  test('do not keep a worker from shutting down, and are run again by the next', async () => {
    const own = await startStoppingWorld();
    const heldRun = createHeldRun(own);
    const hung = heldRun.hold('drop sandbox');
    const run = await heldRun.start();
    await hung.reached;
    await own.workers[0].shutdown();
    heldRun.on('drop sandbox', () => {});
    await own.startWorker();
    expect(await run.result()).toMatchObject({ status: 'completed', warnings: [] });
    expect(heldRun.count('drop sandbox')).toBe(2);
  });

  test('find what ctx.once() stored, and a name that the agent lacks is refused', async () => {
    const heldRun = createHeldRun(world);
    heldRun.on('work', async (ctx) => {
      await ctx.once('sandbox', () => 'box-1');
      await ctx.onCleanup('constructor');
    });
    const found = [];
    heldRun.on('drop sandbox', async (ctx) => found.push(await ctx.once('sandbox', () => 'box-2')));
    await (await heldRun.start([heldRun.calls('work')])).result();
    expect(found).toEqual(['box-1']);
    expect(heldRun.requests[1].toolResults[0]).toContain('has no cleanup "constructor". It has: drop.');
  });
});

test('a tool that waits for ctx.once() does not take the computing over after an abort', async () => {
  const heldRun = createHeldRun(world);
  const creating = gate();
  heldRun.on('work', (ctx) => ctx.once('sandbox', () => creating.wait(ctx.abortSignal)));
  const run = await heldRun.start([heldRun.calls('work', 'work')]);
  await creating.reached;
  await expect.poll(() => heldRun.count('work')).toBe(2);
  await run.abort();
  await run.result();
  expect(creating.arrivals).toBe(1);
});
