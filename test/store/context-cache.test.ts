import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { appendEntries, ensureThread, moveTip } from '../../src/domain/transcript.js';
import { findEntry, readContext } from '../../src/store/entries.js';
import { Store } from '../../src/store/store.js';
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
    const run = { id, tenant: 'default', threadId: id, state: {} };
    const [ids, kept] = [[], []];
    await store.apply((draft) => ensureThread(draft, { tenant: run.tenant, id, mutex: 0 }));
    for (const { action, n, reads } of steps) {
      const target = await findEntry(store.db, run.tenant, ids[n % ids.length] ?? '');
      const added = await store.apply((draft) => {
        const tip = draft.snapshot.fact('tip', run.tenant, id);
        const message = { kind: 'message', message: { role: 'user', content: `${ids.length}` } };
        if (action === 'append' || !tip) return appendEntries(draft, run, Array(1 + (n % 2)).fill(message));
        if (action === 'move') return moveTip(draft, run, target);
        const floor = Math.min(tip.floor + n, tip.depth + 1);
        return action === 'compact' && appendEntries(draft, run, [{ kind: 'compaction', summary: 'So far.' }], floor);
      });
      if (added) ids.push(added);
      if (!reads) continue;
      // Holding on to it keeps it in the cache.
      kept.push(await store.contexts.read(store.db, run));
      expect(kept.at(-1)).toEqual(await readContext(store.db, run));
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 60 });
});
