import { randomUUID } from 'node:crypto';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { createRun } from '../../src/domain/admission.js';
import { requestApproval } from '../../src/domain/approvals.js';
import { decideApproval } from '../../src/domain/decisions.js';
import { addItem, queuedItems } from '../../src/domain/inbox.js';
import { confirmRun } from '../../src/domain/opening.js';
import { changeResource, describeResource } from '../../src/domain/resources.js';
import { abortRun } from '../../src/domain/stop.js';
import { defaultLimits } from '../../src/protocol/limits.js';
import { loadAll } from '../../src/store/load.js';
import { StoreSnapshot } from '../../src/store/snapshot.js';
import { Store } from '../../src/store/store.js';
import { freshStore, storeKinds } from '../support/stores.js';

const tenant = 'default';

describe.each(storeKinds)('a transition on %s', (kind) => {
  let store: Store;
  beforeAll(async () => {
    store = await Store.open({ store: await freshStore(kind) }, 'default');
  });
  afterAll(() => store.close());

  function newRun(draft, id, more = {}) {
    const run = createRun(draft, 0, {
      id,
      kind: 'agent',
      tenant,
      thread: id,
      taskQueue: 'q',
      request: { agent: 'a' },
      ...more,
    });
    run.state.phase = { name: 'tools' };
    return run;
  }

  /** A root with `width` sub-agents, each with `width` of its own that wait for an approval. */
  async function treeOf(width, expiresInMs) {
    const id = randomUUID();
    await store.apply((draft) => {
      const root = newRun(draft, id);
      for (let n = 0; n < width * width; n++) {
        const parent =
          n % width ? draft.run(`${id}/${n - (n % width)}`) : newRun(draft, `${id}/${n}`, { parent: root });
        const leaf = newRun(draft, `${id}/leaf/${n}`, { parent });
        requestApproval(draft, leaf, { callId: `${leaf.id}/call`, tool: 'pay', input: {}, notify: {}, expiresInMs });
      }
    });
    return id;
  }

  test.each([
    ['a remembered approval', (draft, run) => decideApproval(draft, run, 'approved', { id: 'a1', remember: true })],
    ['an expiry', (draft, run) => decideApproval(draft, run, 'approved', { id: 'a1' }), -1],
    ['an abort', (draft, run) => abortRun(draft, run, {})],
  ])('is tried no more often for many sub-agents than for few: %s', async (_, transition, expiresInMs) => {
    const triesWith = async (width) => {
      const id = await treeOf(width, expiresInMs);
      let tries = 0;
      await store.withRun(id, (draft, run) => ++tries && transition(draft, run));
      expect((await store.findRun(id)).state.approvals).toBe(0);
      return tries;
    };
    expect(await triesWith(6)).toBe(await triesWith(2));
  });

  test('reads resources again once it has their mutex', async () => {
    const key = randomUUID();
    const blockMeanwhile = () =>
      store.apply((draft) => changeResource(draft, tenant, key, { blocked: { reason: 'Hold.' } }));
    await store.apply((draft) => changeResource(draft, tenant, key, { closedAs: 'done' }));
    const lock = { queries: [], read: () => {} };
    const load = async (loads) => {
      if (loads.includes(lock)) await blockMeanwhile();
      return loadAll(store.database, store.db, loads);
    };
    const { result } = await new StoreSnapshot({ db: store.db, load, lock: () => lock }).decide({}, (draft) => {
      if (describeResource(draft, tenant, key).closed) draft.snapshot.lockResources(tenant);
      return describeResource(draft, tenant, key);
    });
    expect(result.blocked).toEqual({ reason: 'Hold.' });
  });

  test('keeps nothing of a try that lacked rows, and throws only what it throws with all of them', async () => {
    const id = randomUUID();
    await store.apply((draft) => confirmRun(draft, newRun(draft, id), 'first'));
    const { cursor } = await store.findRun(id);
    await store.apply((draft) =>
      draft.emit(draft.run(id), { type: 'reset', turn: queuedItems(draft, tenant, id).length }),
    );
    expect((await store.findRun(id)).cursor).toBe(cursor + 1);
    await expect(store.apply((draft) => draft.run('nobody'))).rejects.toMatchObject({ code: 'run_not_found' });
  });

  test('counts the inbox with its own changes', async () => {
    const threadId = randomUUID();
    const add = (draft, id) =>
      addItem(
        draft,
        { id: threadId + id, tenant, threadId, kind: 'steer', messages: [] },
        { ...defaultLimits, queuedItems: 2 },
      );
    await expect(store.apply((draft) => ['a', 'b', 'c'].map((id) => add(draft, id)))).rejects.toMatchObject({
      code: 'too_large',
    });
    expect(await store.apply((draft) => ['a', 'b'].map((id) => add(draft, id).position))).toEqual([1, 2]);
    await store.apply((draft) => {
      const first = draft.find('inbox', { id: `${threadId}a` });
      if (first) draft.records('inbox').remove(first);
      add(draft, 'a');
    });
    const queued = await store.read((draft) => queuedItems(draft, tenant, threadId));
    expect(queued.map(({ id }) => id.at(-1))).toEqual(['b', 'a']);
  });
});
