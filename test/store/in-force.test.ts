import { expect, onTestFinished, test } from 'vitest';
import { listLimits } from '../../src/store/in-force.js';
import { Store } from '../../src/store/store.js';
import { freshStore } from '../support/stores.js';

test('the list of limits stops at 200', async () => {
  const store = await Store.open({ store: await freshStore('sqlite') }, 'default');
  onTestFinished(() => store.close());
  const tickets = Array.from({ length: 201 }, (_, n) => `tool:${n}`).map((id) => ({
    ...{ tenant: 'default', id, runId: id, taskQueue: 'reins', waitKey: id, lane: id, priority: 3, arrivedAt: 0 },
    stage: 'held',
    detail: JSON.stringify({ needs: [{ kind: 'place', limit: id, name: id, holder: id, most: 1 }] }),
  }));
  await store.transaction(({ db }) => db.insertInto('tickets').values(tickets).execute());
  expect(await listLimits(store.db, 'default')).toHaveLength(200);
});
