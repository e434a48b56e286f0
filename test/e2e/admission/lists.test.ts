import { beforeAll, describe, expect, test } from 'vitest';
import { ensureThread } from '../../../src/domain/transcript.js';
import { refusal, startGatedWorld, unique } from '../../fixtures/gated-world.js';
import { storeKindsOfPass } from '../../support/stores.js';

describe.each(storeKindsOfPass)('lists on %s', (kind) => {
  const odd = `%_'" OR 1=1 -- ü`;
  const ids = {};
  let world: Awaited<ReturnType<typeof startGatedWorld>>;
  beforeAll(async () => {
    world = await startGatedWorld({ kind, shared: true });
    const run = async (name, input, request) => {
      const started = await world.start(input, request);
      await started.result();
      ids[name] = started.id;
    };
    await run('first', 'hello', { thread: 't', labels: { team: 'a', env: 'prod' } });
    await run('failed', 'hello', { agent: 'nobody', thread: 't', labels: { team: 'a', env: 'test' } });
    await run('parent', 'clerk:hello', { labels: { team: 'b', env: 'prod', [odd]: odd } });
    ids.parked = (await world.parked('pay', { labels: { team: 'a', env: 'prod' } })).id;
  });

  async function pagesOf(list, query) {
    const pages = [await list(query)];
    while (pages.at(-1).next) pages.push(await list({ ...query, after: pages.at(-1).next }));
    return pages.map(({ items }) => items.map(({ id }) => id));
  }

  test.each([
    [{}, ['parked', 'parent', 'failed', 'first']],
    [{ status: 'failed' }, ['failed']],
    [{ thread: 't' }, ['failed', 'first']],
    [{ agent: 'clerk' }, []],
    [{ labels: { team: 'a' } }, ['parked', 'failed', 'first']],
    [{ labels: { team: 'a', env: 'prod' } }, ['parked', 'first']],
    [{ labels: { env: 'prod' }, status: 'awaiting_approval' }, ['parked']],
    [{ labels: { [odd]: odd } }, ['parent']],
    [{ labels: { team: '%' } }, []],
  ])('lists the runs that match %j, newest first and page by page', async (query, names) => {
    const pages = await pagesOf(world.reins.runs.list, { ...query, limit: 1 });
    expect(pages).toEqual(names.length > 0 ? names.map((name) => [ids[name]]) : [[]]);
  });

  test('lists children under their parent, and not their threads', async () => {
    expect((await world.reins.runs.list({ parentId: ids.parent })).items).toMatchObject([{ agent: 'clerk' }]);
    expect(await pagesOf(world.reins.threads.list, { limit: 2 })).toEqual([[ids.parked, ids.parent], ['t']]);
  });

  test('gives 50 items a page, unless it is asked for up to 1,000', async () => {
    const reins = world.reins.as({ tenant: unique() });
    await world.store.apply((draft) => {
      for (let n = 0; n < 51; n++) ensureThread(draft, { tenant: reins.tenant, id: `t${n}`, mutex: 0 });
    });
    const pages = [await reins.threads.list(), await reins.threads.list({ limit: 1000 })];
    expect(pages.map(({ items }) => items.length)).toEqual([50, 51]);
  });

  test('neither skips nor repeats runs of the same millisecond, or when a new one comes between pages', async () => {
    const reins = world.reins.as({ tenant: unique() });
    const start = () => world.start('hello', { labels: { a: 'b' } }, reins);
    const runs = await Promise.all([start(), start(), start()]);
    await world.store.transaction(async ({ db }) => {
      for (const table of ['runs', 'labels']) {
        await db.updateTable(table).set({ createdAt: 1 }).where('tenant', '=', reins.tenant).execute();
      }
    });
    const queries = [{ limit: 2 }, { limit: 2, labels: { a: 'b' } }];
    const firsts = await Promise.all(queries.map((query) => reins.runs.list(query)));
    await start();
    for (const [n, { items, next }] of firsts.entries()) {
      const rest = await pagesOf(reins.runs.list, { ...queries[n], after: next });
      expect([...items.map(({ id }) => id), ...rest.flat()].sort()).toEqual(runs.map(({ id }) => id).sort());
    }
  });

  test.each([
    [{ after: 'nonsense' }, '"after"'],
    [{ limit: 0 }, 'limit'],
    [{ limit: 1001 }, 'limit'],
    [{ status: 'unconfirmed' }, 'status'],
    [{ label: {} }, 'label'],
  ])('refuses the query %j', async (query, cause) => {
    await expect(world.reins.runs.list(query)).rejects.toMatchObject(refusal('invalid_input', cause));
  });
});
