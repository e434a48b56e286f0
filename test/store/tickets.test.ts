import { expect, onTestFinished, test } from 'vitest';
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
