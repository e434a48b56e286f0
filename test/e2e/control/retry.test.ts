import { randomUUID } from 'node:crypto';
import { hasToolCall } from 'ai';
import { describe, expect, test } from 'vitest';
import { admitRetry } from '../../../src/domain/retrying.js';
import { storeKindsOfPass } from '../../support/stores.js';
import { eventOf, untilStatus } from '../../support/world.js';
import { finish, ofType, toolThat } from '../teams/script.js';
import { calls, startScriptedWorld, untilWaitingFor } from '../waits/scripted-runs.js';

const NO_KEY = { status: 401 };
const refused = (why) => ({ code: 'retry_refused', message: expect.stringContaining(why) });

const ending =
  (more) =>
  ({ scriptOf }) => ({
    ...more,
    hooks: { beforeRunEnd: (_, ctx) => scriptOf(ctx).gateAt('end').wait(ctx.abortSignal) },
  });
const variants = {
  short: { maxTurns: 1 },
  handing: ({ helper }) => ({ handoffs: [helper] }),
  ending: ending(),
  stopping: ending({ stopWhen: hasToolCall('echo') }),
  opening: ({ scriptOf }) => ({ hooks: { beforeRun: (_, ctx) => scriptOf(ctx).gateAt('open').wait(ctx.abortSignal) } }),
  nudging: ({ scriptOf }) => ({
    hooks: {
      async beforeRunEnd(_, ctx) {
        const times = scriptOf(ctx).log.push('end');
        if (times <= 2) await scriptOf(ctx).gateAt(`end ${times}`).wait(ctx.abortSignal);
        return times === 2 ? { followUp: 'Run the tests.' } : undefined;
      },
    },
  }),
  blind: { cleanups: { drop() {} } },
  signingIn: { cleanups: { drop: (_, ctx) => ctx.once('read', () => '') } },
  reading: {
    cleanups: { drop: (data, ctx) => data === null && ctx.once('read', () => '') },
    hooks: { beforeRun: (_, ctx) => ctx.onCleanup('drop') },
  },
};
const moreTools = (scriptOf) => ({
  setUp: toolThat(async (_, ctx) => {
    const make = (key) => () => scriptOf(ctx).log.push(key) && `${key} ${randomUUID()}`;
    await ctx.once('ticket', make('ticket'));
    scriptOf(ctx).tokens.push(await ctx.once('named', make('named')));
    await ctx.once('inside', async () => (await ctx.onCleanup('drop', 1)) ?? make('inside')());
  }),
  pair: toolThat(async (_, ctx) => {
    for (const key of ['a', 'b'])
      await ctx.once(key, () => ctx.onCleanup('drop').then(() => void scriptOf(ctx).log.push(key)));
  }),
  byUrl: toolThat(async (_, ctx) => {
    const id = await ctx.once('box', () => scriptOf(ctx).log.push('box') && randomUUID());
    await ctx.onCleanup('drop', { url: `boxes/${id}` });
  }),
  lookUp: toolThat(async (_, ctx) => {
    const box = () => ctx.once('box', () => void scriptOf(ctx).log.push('box'));
    await box();
    await Promise.all([box(), ctx.onCleanup('drop')]);
  }),
  boot: toolThat(async (_, ctx) => {
    const { log, gateAt } = scriptOf(ctx);
    const box = ctx.once('box', () => log.push('box') && gateAt('boot').wait()).then(() => log.push('booted'));
    await Promise.race([box, gateAt('never').wait(ctx.abortSignal)]);
  }),
  announce: toolThat((_, ctx) => ctx.onCleanup('drop', { id: scriptOf(ctx).tokens.at(-1) })),
  plain: toolThat((_, ctx) => ctx.once('read', () => scriptOf(ctx).log.push('read'))),
});

describe.each(storeKindsOfPass)('retrying a run on %s', async (kind) => {
  const world = await startScriptedWorld({ kind, shared: true, variants, moreTools });
  async function failed(replies, request) {
    const run = await world.start(replies, request);
    expect((await finish(run)).status).toBe('failed');
    return run;
  }
  async function abortedAt(name, replies, request) {
    const run = await world.start(replies, request);
    await run.gateAt(name).reached;
    await run.abort();
    await finish(run);
    run.gateAt(name).open();
    return run;
  }

  test('it sends the request that failed, repeats nothing, keeps what the run was started with, and two at once give one', async () => {
    const request = {
      labels: { team: 'a' },
      locks: [randomUUID()],
      budget: { tokens: 1e6, key: randomUUID() },
      priority: 2,
    };
    const run = await failed([calls(['lines', { size: 1 }]), NO_KEY, calls('work')], request);
    const [again, same] = await Promise.all([run.retry(), run.retry()]);
    await run.gateAt('work').reached;
    expect(same.id).toBe(again.id);
    expect(await again.status()).toMatchObject({ retryOf: run.id, thread: run.id, labels: { team: 'a' } });
    expect(await world.reins.resource(request.locks[0]).status()).toMatchObject({ holder: again.id });
    run.gateAt('work').open();
    const { status, usage, events } = await finish(again);
    expect([status, ofType(events, 'message')]).toEqual(['completed', []]);
    expect(run.requests[2].messages).toEqual(run.requests[1].messages);
    expect((await again.effects()).map(({ tool }) => tool)).toEqual(['work']);
    expect((await world.reins.budgets.get(request.budget.key)).tokens).toBe(
      usage.totalTokens + (await run.result()).usage.totalTokens,
    );
    expect((await run.retry()).id).toBe(again.id);
    expect((await world.reins.runs.list({ thread: run.id })).items).toHaveLength(2);
  });

  test('a retry can be retried, with new turns, a new budget and a new deadline', async () => {
    const run = await failed([calls('echo'), calls('echo'), calls('work')], { agent: 'short', deadline: '1h' });
    const second = await run.retry({ maxTurns: 5, budget: { tokens: 1 } });
    expect(await finish(second)).toMatchObject({ error: { code: 'budget_exceeded' }, turns: 1 });
    const third = await second.retry({ budget: { tokens: 1e6 }, deadline: 1500 });
    expect(await finish(third)).toMatchObject({ error: { code: 'deadline_exceeded' } });
    run.gateAt('work').open();
    expect(await finish(await third.retry())).toMatchObject({ status: 'completed' });
    expect(run.requests).toHaveLength(4);
  });

  test('the input and the messages that were never delivered are, once', async () => {
    const run = await world.start([], { agent: 'opening' });
    await run.gateAt('open').reached;
    await run.steer('And this.');
    await run.abort();
    expect(await finish(run)).toMatchObject({
      undeliveredInput: [{ content: 'Go.' }],
      returned: [{ text: 'And this.' }],
    });
    run.gateAt('open').open();
    await finish(await run.retry());
    expect(
      (await world.reins.thread(run.id).messages()).flatMap(({ role, content }) => (role === 'user' ? content : [])),
    ).toEqual(['Go.', 'And this.']);
  });

  test('a follow-up still waits for the answer', async () => {
    const run = await world.start([calls('work'), calls('echo')]);
    await run.gateAt('work').reached;
    await run.followUp('Then this.');
    await world.workflow(run).terminate();
    await world.sweep();
    expect((await run.result()).status).toBe('orphaned');
    await finish(await run.retry());
    expect(run.requests.map(({ lastUser }) => lastUser)).toEqual(['Go.', 'Go.', 'Go.', 'Then this.']);
  });

  test.each([
    ['an answer', 'ending', ['The answer.']],
    ['a turn at which stopWhen held', 'stopping', [{ text: 'The answer.', ...calls('echo') }]],
  ])('%s is not asked for again', async (_, agent, replies) => {
    const run = await abortedAt('end', replies, { agent });
    expect(await finish(await run.retry())).toMatchObject({ status: 'completed', text: 'The answer.', turns: 0 });
    expect(run.requests).toHaveLength(1);
  });

  test('it keeps the active agent, even of a handoff that the stop overtook', async () => {
    const before = await failed([calls('transfer_to_helper')], { agent: 'handing', helper: [NO_KEY] });
    const during = await world.start([calls('work', 'transfer_to_helper')], { agent: 'handing' });
    await eventOf(during, 'tool_end');
    await during.abort();
    expect((await finish(during)).agent).toBe('handing');
    for (const run of [before, during]) {
      expect(await finish(await run.retry())).toMatchObject({ status: 'completed', agent: 'helper' });
      expect(run.requests).toHaveLength(1);
    }
  });

  test.each([
    ['those that a cleanup was for', 'reading', ['inside', 'named', 'read']],
    ['all, if a cleanup was for none in particular', 'tidy', ['inside', 'named', 'read', 'ticket']],
  ])('values of once() are carried over, except %s', async (_, agent, again) => {
    const all = calls('setUp', 'plain');
    const run = await failed([all, calls('announce'), NO_KEY, all], { agent });
    run.log.length = 0;
    await finish(await run.retry());
    expect(run.log.filter((line) => line !== 'cleanup').sort()).toEqual(again);
  });

  test.each([
    ['that were being looked up as a cleanup was registered', 'blind', 'lookUp', ['box', 'read']],
    ['that each registered the same cleanup', 'signingIn', 'pair', ['a', 'b', 'read']],
    ["that a cleanup's data names in its own way, though it reads another", 'signingIn', 'byUrl', ['box', 'read']],
  ])('values %s are made again', async (_, agent, tool, again) => {
    const all = calls(tool, 'plain');
    const run = await failed([all, NO_KEY, all], { agent });
    run.log.length = 0;
    await finish(await run.retry());
    expect(run.log.filter((line) => line !== 'cleanup').sort()).toEqual(again);
  });

  test.each([
    ['made again, if the run had cleanups', 'tidy', 2],
    ['kept, if it had none', 'blind', 1],
  ])('a value that was stored after its run had closed is %s', async (_, agent, times) => {
    const run = await world.start([calls('boot'), calls('boot')], { agent });
    await run.gateAt('boot').reached;
    await run.abort();
    await run.result();
    run.gateAt('boot').open();
    await expect.poll(() => run.log).toContain('booted');
    await finish(await run.retry());
    expect(run.log.filter((line) => line === 'box')).toHaveLength(times);
  });

  test('a retry that was held with a follow-up before its first turn can be retried in turn', async () => {
    const run = await world.start([], { agent: 'nudging' });
    await run.gateAt('end 1').reached;
    await run.abort();
    await run.result();
    const second = await run.retry();
    await run.gateAt('end 2').reached;
    await second.pause();
    run.gateAt('end 2').open();
    await untilWaitingFor(second, `pause:run:${second.id}`);
    await second.abort();
    await second.result();
    expect((await (await second.retry()).result()).status).toBe('completed');
    expect(run.requests.map(({ lastUser }) => lastUser).slice(1)).toEqual(['Run the tests.']);
  });

  test('a run that was to begin later is retried for then', async () => {
    const run = await world.start([], { startAt: '1h' });
    const { waitingFor } = await run.status();
    await run.abort();
    await run.result();
    expect(await (await run.retry()).status()).toMatchObject({ status: 'queued', waitingFor });
  });

  test.each([
    ['has moved the thread on', true],
    ['has only kept it busy', false],
  ])(
    'a retry that was refused late, since another run %s, takes nothing from that and loses nothing',
    async (_, hasMoved) => {
      const run = await world.start([calls('work')]);
      await run.gateAt('work').reached;
      await run.steer('And this.');
      await run.abort();
      await run.result();
      // As a retry() that ends in admission_unconfirmed leaves it.
      const { id } = await world.store.withRun(run.id, (draft, old) => admitRetry(draft, old, {}));
      const other = await world.start([], { agent: hasMoved ? 'lead' : 'opening', thread: run.id });
      await (hasMoved ? other.result() : other.gateAt('open').reached);
      await expect(run.retry()).rejects.toMatchObject({ code: hasMoved ? 'retry_refused' : 'thread_busy' });
      if (!hasMoved) await other.abort();
      await Promise.all([other.result(), world.reins.run(id).result()]);
      const again = world.reins.run(id).retry();
      if (hasMoved) return expect(again).rejects.toMatchObject(refused('has moved on'));
      await finish(await again);
      expect(run.requests.at(-1).lastUser).toBe('And this.');
    },
  );

  test('it is refused, with the reason', async () => {
    const open = await world.start([calls(['helper', { input: 'Help.' }]), calls('work')], { helper: [NO_KEY] });
    await open.gateAt('work').reached;
    await expect(open.retry()).rejects.toMatchObject(refused('has not ended'));
    await expect(world.reins.run((await open.effects())[0].childId).retry()).rejects.toMatchObject(
      refused(`root, "${open.id}"`),
    );
    open.gateAt('work').open();
    await open.result();
    await expect(open.retry()).rejects.toMatchObject(refused('has completed'));

    const run = await failed([NO_KEY, calls('anything')], { locks: [randomUUID()] });
    const thread = world.reins.thread(run.id);
    await expect(world.reins.as({ tenant: 'other' }).run(run.id).retry()).rejects.toMatchObject({
      code: 'run_not_found',
    });
    await expect(run.retry({ maxTurns: 0 })).rejects.toMatchObject({ code: 'invalid_input' });
    const next = await thread.send('Something else.');
    await untilStatus(next, 'awaiting_answer');
    await expect(run.retry()).rejects.toMatchObject(refused('has moved on'));
    await thread.delete();
    await expect(next.retry()).rejects.toMatchObject(refused('was deleted'));
  });

  test('a refusal for a busy thread or a closed resource does not use the retry up', async () => {
    const resource = world.reins.resource(randomUUID());
    const run = await failed([NO_KEY], { locks: [resource.key] });
    const other = await world.start([], { agent: 'opening', thread: run.id });
    await expect(run.retry()).rejects.toMatchObject({ code: 'thread_busy' });
    await other.abort();
    await other.result();
    await resource.close('done');
    await expect(run.retry()).rejects.toMatchObject({ code: 'resource_closed' });
    await resource.reopen();
    expect((await finish(await run.retry())).status).toBe('completed');
  });
});
