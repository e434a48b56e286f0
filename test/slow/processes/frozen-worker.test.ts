import { beforeAll, describe, expect, test } from 'vitest';
import { holdWorker, modes } from '../../e2e/crashes/held-worker.js';
import { storeKinds } from '../../support/stores.js';
import { eventsOf } from '../../support/world.js';

// The stores wait side by side: a frozen worker's open polls swallow a workflow task, which takes 10 s to time out.
describe.concurrent.each(storeKinds)('a frozen worker that wakes after another has finished, on %s', (kind) => {
  let held = {};
  let before = new Map();

  const snapshot = async ({ id }) => {
    const { reins, store } = held.world;
    const run = reins.run(id);
    const result = await run.result();
    return {
      result,
      events: await eventsOf(run),
      cursor: (await run.status()).cursor,
      messages: await reins.thread(result.thread).messages(),
      calls: await store.db.selectFrom('calls').selectAll().where('runId', '=', id).orderBy('id').execute(),
      locks: await store.db.selectFrom('locks').selectAll().execute(),
    };
  };

  beforeAll(async () => {
    held = await holdWorker(['pay', 'sync', 'stream'], { kind });
    const { first, runs, stream, world } = held;
    // A process that freezes inside a SQLite transaction stops every writer, so this one is made to freeze outside.
    await world.store.transaction(async () => first.signal('SIGSTOP'));
    await held.takeOver();
    before = new Map(await Promise.all(runs.map(async (run) => [run, await snapshot(run)])));

    stream.open();
    for (const run of runs) first.open(`held ${run.id}`);
    first.signal('SIGCONT');
    for (const mode of modes) await first.reported(`released ${held.cases[`${mode} pay`].run.id}`);
    // It exits only when each of its activities has done all that it was going to do.
    first.signal('SIGTERM');
    expect(await first.exited, first.output).toEqual({ code: 0, signal: null });
  });

  describe.each(modes)('%s tools', (mode) => {
    test.each([
      ['pay', /outcome is unknown/],
      ['sync', new RegExp(`^synced by ${process.pid} `)],
      ['stream', /^Fresh$/],
    ])('changes nothing of a run that it held in %s', async (script, text) => {
      const { run, requests } = held.cases[`${mode} ${script}`];
      expect(before.get(run).result.text).toMatch(text);
      expect(await snapshot(run)).toEqual(before.get(run));
      expect(requests()).toHaveLength(2);
    });

    test('still runs a cleanup that it registers late', () => {
      expect(held.cases[`${mode} pay`].reportsOf('released')).toEqual(['hold-1']);
    });
  });
});
