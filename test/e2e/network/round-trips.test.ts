import { afterAll, beforeEach, describe, expect, inject, onTestFinished, test, vi } from 'vitest';
import { connect } from '../../../src/client/index.js';
import { Store } from '../../../src/store/store.js';
import { startPostgresProxy } from '../../support/postgres-proxy.js';
import { freshStore } from '../../support/stores.js';
import { eventOf, startWorld } from '../../support/world.js';
import { callsAsOftenAsAsked, networkAgents, textOf } from './network-world.js';

async function startBehindProxies() {
  const store = await freshStore('postgres');
  const world = await startWorld({ store, shared: true, respond: callsAsOftenAsAsked });
  const [worker, client] = [await startPostgresProxy(store), await startPostgresProxy(store)];
  const { agents, streams } = networkAgents(world.server.model());
  const running = await world.startWorker({ store: worker.url, agents, timing: { lockCheckInterval: '1h' } });
  const reins = await connect({ ...world.options, store: client.url });
  afterAll(async () => {
    await Promise.all([running.shutdown(), reins.close()]);
    await Promise.all([worker.close(), client.close()]);
  });
  return { world, worker, client, reins, streams };
}

describe.runIf(inject('postgresUrl'))('round trips to the store', async () => {
  const { world, worker, client, reins, streams } = inject('postgresUrl') ? await startBehindProxies() : {};

  // A step that is held up before its request looks once more whether the run has stopped. Here time stands still.
  beforeEach(() => {
    const clock = vi.spyOn(performance, 'now').mockReturnValue(performance.now());
    return () => clock.mockRestore();
  });

  /** The fewest of several tries, since a process also polls now and then, and opens connections. */
  async function cost(work, of = (proxy) => proxy.roundTrips, tries = 3) {
    const costs = [];
    while (costs.length < tries) {
      const before = of(worker) + of(client);
      await work();
      costs.push(of(worker) + of(client) - before);
    }
    return Math.min(...costs);
  }
  const ofClient = (proxy) => (proxy === client ? proxy.roundTrips : 0);
  const play = (agent, calls) => async () => {
    const run = await reins.start({ agent, input: `${calls}` });
    expect(await run.result()).toMatchObject({ text: 'Done.', turns: calls + 1 });
    await world.workflow(run).result();
  };
  const perTurn = async (agent, of) => ((await cost(play(agent, 11), of)) - (await cost(play(agent, 1), of))) / 10;

  test.each([
    ['default', 12],
    ['inline', 6],
  ])('a turn of agent %s takes at most %i', async (agent, most) => {
    expect(await perTurn(agent)).toBeLessThanOrEqual(most);
  });

  test('a transaction takes two', async () => {
    const store = await Store.open({ store: client.url }, 'default');
    onTestFinished(() => store.close());
    const run = await world.reins.start({ agent: 'default', input: '0' });
    await world.workflow(run).result();
    const write = () => store.withRun(run.id, (_draft, { state }) => state.resumes++);
    expect(await cost(write, ofClient)).toBe(2);
  });

  test('a run with one answer takes at most 20, and start() 8', async () => {
    expect(await cost(play('default', 0), undefined, 8)).toBeLessThanOrEqual(20);
    const start = () => reins.start({ agent: 'default', input: '0' });
    expect(await cost(start, ofClient)).toBeLessThanOrEqual(8);
  });

  test('a token of each of 30 streams is written and read in fewer than ten', async () => {
    const runs = await Promise.all(Array.from({ length: 30 }, () => reins.start({ agent: 'talker', input: 'Talk.' })));
    const reading = Promise.all(runs.map((run) => textOf(run)));
    await streams.untilOpen(30);
    let said = '';
    const sayOne = async () => {
      const token = `${said.length} `;
      said += token;
      streams.say(token);
      await Promise.all(runs.map(({ id }) => eventOf(world.reins.run(id), ({ text }) => text === token)));
    };
    await sayOne();
    expect(await cost(sayOne)).toBeLessThan(10);
    streams.end();
    expect(await reading).toEqual(runs.map(() => [said]));
  });
});
