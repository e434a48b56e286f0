import { expect, onTestFinished, test, vi } from 'vitest';
import { insert } from '../../src/store/writing.js';
import { startWorld } from '../support/world.js';
import { serveChat } from './chat-support.js';
import { apiOf, everyone, readUntil, refusal } from './support.js';

// It has no worker, so whatever waits for one waits as long as it may.
const world = await startWorld({ shared: true });
const api = apiOf(world.reins);
const start = (more, reins = world.reins) => reins.start({ agent: 'support', input: 'hi', ...more });

function spyOn(object, method) {
  const spy = vi.spyOn(object, method);
  onTestFinished(() => spy.mockRestore());
  return spy;
}

/** Does some work that sets a timer of just this length, and fires that at once. */
async function after(ms, work) {
  const { calls } = spyOn(globalThis, 'setTimeout').mock;
  let [isDone, fired] = [false, 0];
  const working = work().finally(() => {
    isDone = true;
  });
  const fire = () => {
    const due = calls.splice(0).filter(([, length]) => length === ms);
    for (const [callback] of due) callback();
    fired += due.length;
    return isDone;
  };
  const [result] = await Promise.all([working, expect.poll(fire).toBe(true)]);
  expect(fired, `timers of ${ms} ms`).toBeGreaterThan(0);
  return result;
}

test('a result is waited for 25 s, or as long as asked up to 300 s', async () => {
  const path = `/runs/${(await start()).id}/result`;
  expect((await after(25_000, () => api.get(path))).status).toBe(202);
  expect((await after(300_000, () => api.get(`${path}?wait=300`))).status).toBe(202);
  expect(await api.get(`${path}?wait=301`)).toMatchObject(refusal(400, 'invalid_input', 'wait'));
});

test('a stream that is silent for 15 s gets a comment', async () => {
  const reader = (await api.send('GET', `/runs/${(await start()).id}/events`)).body.getReader();
  await after(15_000, () => readUntil(reader, ': keep-alive'));
  await reader.cancel();
});

test('a page has at most 200 turns', async () => {
  const path = `/runs/${(await start()).id}/turns?limit=`;
  expect([(await api.get(`${path}200`)).status, (await api.get(`${path}201`)).status]).toEqual([200, 400]);
});

test("a chat's stop aborts all of its open runs, and waits 10 s for them to close", async () => {
  const site = await serveChat(world.reins);
  const runs = [await start({ thread: site.id }), await start({ thread: site.id })];
  const response = await after(10_000, () => site.post(`/${site.id}/stop`));
  expect(await response.json()).toEqual({ stopped: runs.map(({ id }) => id).reverse() });
  for (const run of runs) expect((await run.status()).status).toBe('stopping');
});

test("a chat's edit is refused, and its navigation aborted, if no worker takes that in 15 s", async () => {
  const site = await serveChat(world.reins, { branches: true, onError() {} });
  const saying = (text) => [{ id: 'm', role: 'user', parts: [{ type: 'text', text }] }];
  await world.reins.thread(site.id).import(saying('old'));
  const timeout = spyOn(AbortSignal, 'timeout').mockImplementation(() => AbortSignal.abort());
  const response = await site.post('', { id: site.id, messageId: 'm', messages: saying('new') });
  expect([response.status, timeout.mock.calls]).toEqual([503, [[15_000]]]);
  expect((await world.reins.runs.list({ thread: site.id })).items).toMatchObject([
    { kind: 'navigation', status: 'stopping' },
  ]);
});

test('budgets are those of the latest 500 runs, and budgets and locks stop at 200', async () => {
  const reins = world.reins.as({ tenant: 'busy' });
  const own = apiOf(world.reins, { authorize: () => ({ ...everyone(), tenant: 'busy' }) });
  const keysOf = async (path) => (await own.get(path)).body.items.map(({ key }) => key);
  const { id } = await start({ budget: { key: 'oldest', tokens: 1 } }, reins);
  const row = await world.store.db.selectFrom('runs').selectAll().where('id', '=', id).executeTakeFirst();
  let copies = 0;
  // Copies of its row stand in for later runs, which would take seconds to start.
  const addRuns = (length, budgetOf = () => undefined) => {
    const copy = (n) => ({
      ...row,
      id: `copy-${n}`,
      createdAt: row.createdAt + n,
      spec: { ...row.spec, budget: budgetOf(n) },
    });
    return world.store.transaction((work) =>
      work.write([
        insert(
          work,
          'runs',
          Array.from({ length }, () => copy(++copies)),
        ),
      ]),
    );
  };
  await addRuns(499);
  expect(await keysOf('/budgets')).toEqual(['oldest']);
  await addRuns(1);
  expect(await keysOf('/budgets')).toEqual([]);
  await addRuns(201, (n) => ({ key: `key-${n}`, tokens: 1 }));
  expect(await keysOf('/budgets')).toHaveLength(200);
  for (let n = 0; n < 201; n++) await reins.resource(`lock-${n}`).block('Audit');
  expect(await keysOf('/locks')).toHaveLength(200);
});
