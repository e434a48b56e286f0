import { beforeAll, describe, expect, inject, test, vi } from 'vitest';
import { gate } from '../../src/testing/index.js';
import { startGatedWorld } from '../fixtures/gated-world.js';
import { startCluster } from '../support/postgres-cluster.js';
import { approvalOf, eventOf, eventsOf, expectWellFormed } from '../support/world.js';

vi.setConfig({ testTimeout: 60_000 });

const rolledBack = { status: 'failed', error: { code: 'store_mismatch' } };

// Unlike a restore, a failover stops no worker and no client. They go on with all that they have seen.
describe.runIf(inject('postgresUrl'))('after a failover to a replica that was behind', () => {
  let world: Awaited<ReturnType<typeof startGatedWorld>>;
  const [runs, waiting] = [{}, {}];

  beforeAll(async () => {
    const cluster = await startCluster();
    const [call, answer] = [gate(), gate()];
    let holdsCalls = false;
    const holdCalls = ({ info }) => ({
      inbound: {
        async execute(input, next) {
          if (holdsCalls && info.activityType === 'reinsTool') await call.wait();
          return next(input);
        },
      },
    });
    world = await startGatedWorld({
      shared: true,
      store: cluster.url,
      // No heartbeat tells Temporal what a worker knows.
      timing: { abortGrace: 100, heartbeatTimeout: '1h' },
      temporal: { interceptors: { activity: [holdCalls] } },
    });
    const { respond } = world.server;
    world.server.respond = (request) =>
      request.lastUser === 'pay hello' && request.toolResults.length > 0
        ? { text: 'Streaming.', hold: answer.wait() }
        : respond(request);

    runs.still = await world.parked('pay');
    runs.paid = await world.parked('rent pay pay', { locks: ['order'] });
    runs.finished = await world.parked('rent pay');
    runs.streaming = await world.parked('pay hello');
    runs.inline = await world.parked('pay holdInline');
    runs.claimedBefore = await world.start('hold');
    runs.cleaning = await world.start('rentSlowly hold', { locks: ['room'] });
    for (const name of ['claimedBefore', 'cleaning']) await runs[name].tool.reached;
    for (const name of ['still', 'paid', 'finished', 'streaming', 'inline']) await world.untilIdle(runs[name]);
    holdsCalls = true;
    runs.claimedAfter = await world.start('hold');
    await call.reached;

    await cluster.cutOffReplica();

    call.open();
    for (const name of ['paid', 'finished', 'streaming', 'inline']) await runs[name].approve('a1');
    waiting.cursor = (await approvalOf(runs.paid, 'a2')).cursor;
    await world.workflow(runs.finished).result();
    await eventOf(runs.streaming, 'text_delta');
    for (const name of ['inline', 'claimedAfter']) await runs[name].tool.reached;
    runs.cleaning.tool.open();
    await runs.cleaning.cleanup.reached;
    runs.later = await world.parked('pay');
    for (const name of ['paid', 'later']) await world.untilIdle(runs[name]);
    waiting.result = runs.later.result().catch((error) => error);
    waiting.reader = runs.paid.events()[Symbol.asyncIterator]();
    while ((await waiting.reader.next()).value.approval?.id !== 'a2');

    await cluster.failOver();

    answer.open();
    runs.cleaning.cleanup.open();
    for (const name of ['inline', 'claimedBefore', 'claimedAfter']) runs[name].tool.open();
  });

  test('a run that has only waited goes on', async () => {
    await runs.still.approve('a1');
    expect(await runs.still.result()).toMatchObject({ status: 'completed', text: 'paid' });
  });

  test('so does one whose tool was at work all the while', async () => {
    expect(await runs.claimedBefore.result()).toMatchObject({ status: 'completed', text: 'held' });
    expect(runs.claimedBefore.log).toEqual(['hold']);
  });

  test.each([
    ['in a tool whose claim alone was lost', 'claimedAfter', ['hold']],
    ['in an inline tool', 'inline', ['pay', 'hold']],
    ['in an answer', 'streaming', ['pay']],
  ])('a run that was %s fails, and repeats nothing', async (_, name, log) => {
    expect([await runs[name].result(), runs[name].log]).toMatchObject([rolledBack, log]);
    expectWellFormed(await eventsOf(runs[name]));
  });

  test('a second approval pays nothing: the run fails, cleans up and unlocks, and its reader hears of it', async () => {
    await runs.paid.approve('a1');
    expect(await runs.paid.result()).toMatchObject(rolledBack);
    expect(runs.paid.log).toEqual(['pay', 'giveBack failed']);
    expect((await world.reins.resource('order').status()).holder).toBeUndefined();
    let last = null;
    for await (const event of waiting.reader) last = event;
    expect(last).toMatchObject({ type: 'run_end' });
    expect(last.cursor).toBeLessThanOrEqual(waiting.cursor);
    expect(await eventsOf(runs.paid, { after: waiting.cursor })).toEqual([]);
  });

  test('a run that was in its cleanup goes through its settling again, and unlocks', async () => {
    await expect.poll(() => runs.cleaning.status()).toMatchObject({ status: 'failed' });
    expect((await world.reins.resource('room').status()).holder).toBeUndefined();
    expectWellFormed(await eventsOf(runs.cleaning));
  });

  test('whoever waits for a run that the replica never had is told so', async () => {
    expect(await waiting.result).toMatchObject({ code: 'run_not_found' });
  });

  test('a sweep closes a run that had ended', async () => {
    await expect.poll(() => world.sweep().then(() => runs.finished.status())).toMatchObject({ status: 'orphaned' });
    expect(runs.finished.log).toEqual(['pay', 'giveBack completed', 'giveBack orphaned']);
  });
});
