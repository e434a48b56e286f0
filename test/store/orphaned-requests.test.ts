import { expect, onTestFinished, test } from 'vitest';
import { removeOrphanedRequests } from '../../src/store/retention.js';
import { Store } from '../../src/store/store.js';
import { freshStore } from '../support/stores.js';

test('the requests that an older release has left behind go by some 1,500 runs a pass', async () => {
  const store = await Store.open({ store: await freshStore('sqlite') }, 'default');
  onTestFinished(() => store.close());
  const uses = Array.from({ length: 2000 }, (_, run) =>
    ['setup', 'tools', 'instructions'].map((pieceId) => ({ tenant: 'default', runId: `run_${run}`, pieceId })),
  );
  await store.transaction(({ db }) => db.insertInto('pieceUses').values(uses.flat()).execute());
  const leftByPass = async () => {
    await removeOrphanedRequests(store);
    return (await store.db.selectFrom('pieceUses').select('runId').distinct().execute()).length;
  };
  expect([await leftByPass(), await leftByPass()]).toEqual([333, 0]);
});
