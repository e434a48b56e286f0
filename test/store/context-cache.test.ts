import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { appendEntries, moveTip, readContext, tipOf } from '../../src/store/entries.js';
import { Store } from '../../src/store/store.js';
import { ensureThread } from '../../src/store/threads.js';
import { freshStore } from '../support/stores.js';

test('a cached context is the stored one, after any appends, compactions and moves of the tip', async () => {
  const store = await Store.open({ store: await freshStore('sqlite') }, 'default');
  onTestFinished(() => store.close());
  const step = fc.record({
    action: fc.constantFrom('append', 'append', 'compact', 'move', 'none'),
    n: fc.nat(9),
    reads: fc.boolean(),
  });

  const property = fc.asyncProperty(fc.array(step, { maxLength: 15, size: 'max' }), async (steps) => {
    const id = crypto.randomUUID();
    const run = { id, tenant: 'default', threadId: id };
    const [ids, kept] = [[], []];
    await store.transaction((tx) => ensureThread(tx, { tenant: run.tenant, id, mutex: 0 }));
    for (const { action, n, reads } of steps) {
      await store.transaction(async (tx) => {
        const tip = await tipOf(tx.db, run);
        const message = { kind: 'message', message: { role: 'user', content: `${ids.length}` } };
        if (action === 'append' || !tip) ids.push(await appendEntries(tx, run, Array(1 + (n % 2)).fill(message)));
        else if (action === 'move') await moveTip(tx, run, ids[n % ids.length]);
        else if (action === 'compact') {
          const floor = Math.min(tip.floor + n, tip.depth + 1);
          ids.push(await appendEntries(tx, run, [{ kind: 'compaction', summary: 'So far.' }], floor));
        }
      });
      if (!reads) continue;
      // Holding on to it keeps it in the cache.
      kept.push(await store.contexts.read(store.db, run));
      expect(kept.at(-1)).toEqual(await readContext(store.db, run));
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 60 });
});
