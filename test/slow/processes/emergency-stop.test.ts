import { expect, onTestFinished, test } from 'vitest';
import { startPostgresProxy } from '../../support/postgres-proxy.js';
import { freshStore, storeKinds } from '../../support/stores.js';
import { startWorkerProcess } from '../../support/worker-process.js';
import { startWorld } from '../../support/world.js';

const FIXTURE = new URL('../../fixtures/busy-agents.ts', import.meta.url);
const RUNS = 12;

test.runIf(storeKinds.includes('postgres'))(
  "across three busy workers nothing is claimed once pause() has returned, and the receipt matches the tools' log",
  async () => {
    // The workers are further from the store than the operator, so their claims are long in the making.
    const store = await freshStore('postgres');
    const link = await startPostgresProxy(store);
    onTestFinished(() => link.close());
    let isOver = false;
    const respond = ({ lastUser }) =>
      isOver ? 'Done.' : { calls: [{ name: lastUser.split(' ')[0] }, { name: lastUser.split(' ')[0] }] };
    const { reins, server, ...world } = await startWorld({ store, respond });
    const options = { store: link.url, timing: { heartbeatTimeout: '20s' } };
    const workers = await Promise.all([1, 2, 3].map(() => startWorkerProcess({ ...world, server }, FIXTURE, options)));
    link.latencyMs = 15;
    const logged = (name) =>
      workers.flatMap(({ reports }) => reports.filter((it) => it.name === name).map(({ value }) => value));
    const inputs = Array.from({ length: RUNS }, (_, index) => `${index % 2 ? 'plain' : 'inline'} ${index}`);
    const runs = await Promise.all(inputs.map((input) => reins.start({ agent: 'a', input })));
    const claimed = async () =>
      (await world.store.db.selectFrom('calls').select('id').where('attempts', '>', 0).execute()).length;
    const held = async () =>
      (await Promise.all(runs.map((run) => run.status()))).every(({ status }) => status === 'paused');

    let caught = 0;
    for (let round = 0; round < 8; round++) {
      const before = logged('start').length;
      await expect.poll(() => logged('start').length).toBeGreaterThan(before + 2 * RUNS + round);
      const calledAt = Date.now();
      const { id } = await reins.pause();
      const [returnedAt, requestsThen, claimsThen] = [Date.now(), server.requests.length, await claimed()];
      await expect.poll(held).toBe(true);
      await expect.poll(async () => (await reins.pauses.get(id)).inFlight.every(({ outcome }) => outcome)).toBe(true);
      await expect.poll(() => logged('end').length).toBe(await claimed());
      expect(await claimed()).toBe(claimsThen);

      const { inFlight } = await reins.pauses.get(id);
      const calls = new Map(inFlight.flatMap((it) => (it.kind === 'call' ? [[it.toolCallId, it.outcome]] : [])));
      const ends = logged('end');
      for (const { id, outcome } of ends.filter(({ at }) => at > returnedAt)) expect(calls.get(id)).toBe(outcome);
      for (const [id, outcome] of calls) expect(ends.find((it) => it.id === id)).toMatchObject({ outcome });
      for (const { id } of logged('start').filter(({ at }) => at > calledAt))
        expect(ends.some((it) => it.id === id)).toBe(true);
      const sentLater = server.requests.slice(requestsThen).map(({ lastUser }) => runs[inputs.indexOf(lastUser)].id);
      const answered = inFlight.flatMap(({ kind, runId, outcome }) =>
        kind === 'request' && outcome === 'ok' ? runId : [],
      );
      expect(answered).toEqual(expect.arrayContaining(sentLater));
      expect(new Set(sentLater).size).toBe(sentLater.length);
      caught += calls.size;
      await reins.resume();
    }
    isOver = true;
    for (const run of runs) expect((await run.result()).status).toBe('completed');
    expect(caught).toBeGreaterThan(0);
    expect(workers.map(({ reports }) => reports.some(({ name }) => name === 'start'))).toEqual([true, true, true]);
    expect(new Set(logged('start').map(({ id }) => id)).size).toBe(logged('start').length);
  },
);
