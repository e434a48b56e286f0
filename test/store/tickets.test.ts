import { expect, onTestFinished, test } from 'vitest';
import { Dispatcher } from '../../src/activities/runtime/dispatcher.js';
import { KnownLimits, limitsOn } from '../../src/agent/limits.js';
import { planGrants } from '../../src/domain/limits/grants.js';
import { Store } from '../../src/store/store.js';
import { dispatchTickets } from '../../src/store/tickets.js';
import { freshStore, storeKinds } from '../support/stores.js';

test.each(storeKinds)('on %s, a look at limits reads the first few of each queue, however long it is', async (kind) => {
  const store = await Store.open({ store: await freshStore(kind) }, 'default');
  onTestFinished(() => store.close());
  const needs = [{ kind: 'place', limit: 'full', name: 'full', most: 0, holder: 'nobody' }];
  let arrivedAt = 0;
  async function readAfterQueueing(tenant, count) {
    await store.apply((draft) => {
      for (let left = count; left > 0; left--) {
        const id = `ticket ${++arrivedAt}`;
        draft.records('tickets').add({
          ...{ tenant, id, runId: id, taskQueue: 'queue', waitKey: 'step', stage: 'waiting', detail: { needs } },
          ...{ lane: tenant, priority: 3, arrivedAt, grantedAt: null, wokenAt: null },
        });
      }
    });
    let read = 0;
    await dispatchTickets(store, 4, (demand, now) => {
      read = demand.heads.length + demand.inUse.length;
      return planGrants(demand, now);
    });
    return read;
  }
  expect(await readAfterQueueing('acme', 5)).toBe(4);
  expect(await readAfterQueueing('acme', 200)).toBe(4);
  expect(await readAfterQueueing('globex', 5)).toBe(8);
});

test('a lowered limit holds for its own task queue, but one that shares only another limit grants by the old number', async () => {
  const store = await Store.open({ store: await freshStore('sqlite') }, 'default');
  onTestFinished(() => store.close());
  const shared = { concurrency: { name: 'shared', limit: 5 } };
  const withRate = (requests) => limitsOn('agent', 'a', { ...shared, rateLimit: { requests, window: '1h' } });
  // Before the deploy, one of two requests was made, and the second was asked for.
  const needs = withRate(2).map(({ name, terms }) => ({ ...terms, limit: name, name, holder: 'run', tokens: 0 }));
  const made = { name: 'rate:agent:a', expiresAt: Date.now() + 3_600_000, requests: 1, tokens: 0 };
  await store.transaction(({ db }) => db.insertInto('rateUse').values(made).execute());
  await store.apply((draft) =>
    draft.records('tickets').add({
      ...{ tenant: 'acme', id: 'ticket', runId: 'run', taskQueue: 'own', waitKey: 'step', stage: 'waiting' },
      ...{ detail: { needs }, lane: 'lane', priority: 3, arrivedAt: 1, grantedAt: null, wokenAt: null },
    }),
  );
  async function stageAfterPassOf(taskQueue, deployed) {
    const limits = new KnownLimits();
    for (const limit of deployed) limits.add(limit, 'an agent');
    const dispatcher = new Dispatcher(store, { taskQueue, limits, idleMs: 1000, warn: expect.fail });
    await dispatcher.consider('ticket');
    await dispatcher.close();
    return (await store.db.selectFrom('tickets').select('stage').executeTakeFirst()).stage;
  }
  expect(await stageAfterPassOf('own', withRate(1))).toBe('waiting');
  expect(await stageAfterPassOf('has both', withRate(1))).toBe('waiting');
  expect(await stageAfterPassOf('has neither', [])).toBe('waiting');
  expect(await stageAfterPassOf('has the shared one', limitsOn('agent', 'b', shared))).toBe('granted');
});
