import { beforeAll, describe, expect, test } from 'vitest';
import { startGatedWorld, unique } from '../../fixtures/gated-world.js';
import { storeKindsOfPass } from '../../support/stores.js';
import { eventOf, eventsOf, untilStatus } from '../../support/world.js';

const codeOf = (call) =>
  call().then(
    () => 'allowed',
    (error) => error.code,
  );
const codesOf = async (calls) =>
  Object.fromEntries(await Promise.all(Object.entries(calls).map(async ([name, call]) => [name, await codeOf(call)])));
const methodsOf = (handle) =>
  Object.getOwnPropertyNames(Object.getPrototypeOf(handle)).filter((it) => it !== 'constructor');

describe.each(storeKindsOfPass)('tenants on %s', (kind) => {
  let world: Awaited<ReturnType<typeof startGatedWorld>>;
  beforeAll(async () => {
    world = await startGatedWorld({ kind, shared: true });
  });
  const tenants = () => [unique(), unique()].map((tenant) => world.reins.as({ tenant }));

  test("answers every method of another tenant's run as if there were no such run", async () => {
    const [ours, theirs] = tenants();
    const run = await world.parked('note pay', {}, ours);
    const { toolCallId } = await eventOf(run, 'tool_end');
    const before = await run.status();

    const handle = theirs.run(run.id);
    const args = {
      steer: 'x',
      followUp: 'x',
      approve: 'a1',
      deny: 'a1',
      answer: 'q1',
      toolResult: toolCallId,
      request: 1,
    };
    for (const method of methodsOf(handle)) {
      const call = async () => (method === 'events' ? eventsOf(handle) : handle[method](args[method]));
      expect(await codeOf(call), method).toBe('run_not_found');
    }
    expect(await run.status()).toEqual(before);
    const own = await world.start('hello', {}, theirs);
    await expect(own.toolResult(toolCallId)).rejects.toMatchObject({ code: 'tool_call_not_found' });
  });

  test("neither shows nor changes another tenant's thread of the same name", async () => {
    const [ours, theirs] = tenants();
    const run = await world.parked('pay', { thread: 't' }, ours);
    const item = await ours.thread('t').enqueue('nextRun', 'later');
    const read = () => Promise.all([ours.thread('t').entries(), ours.thread('t').inbox(), run.status()]);
    const before = await read();
    const entry = before[0].items[0].id;

    const thread = theirs.thread('t');
    expect(await Promise.all([thread.messages(), thread.entries({ all: true }), thread.inbox()])).toEqual([
      [],
      { items: [] },
      [],
    ]);
    expect(await thread.withdraw(item.id)).toBe('not_found');
    expect(
      await codesOf({
        info: () => thread.info(),
        fork: () => thread.fork(),
        compact: () => thread.compact({ agent: 'desk' }),
        navigate: () => thread.navigate(entry, { agent: 'desk' }),
        send: () => thread.send('hello'),
      }),
    ).toEqual({
      info: 'thread_not_found',
      fork: 'thread_not_found',
      compact: 'thread_not_found',
      navigate: 'thread_not_found',
      send: 'invalid_input',
    });

    await thread.enqueue('steer', 'hello');
    for (const whenBusy of ['steer', 'interrupt', 'reject']) {
      expect((await (await thread.send('hello', { agent: 'desk', whenBusy })).result()).status).toBe('completed');
    }
    expect(await codesOf({ fork: () => thread.fork({ at: entry }), navigate: () => thread.navigate(entry) })).toEqual({
      fork: 'entry_not_found',
      navigate: 'entry_not_found',
    });
    await thread.delete();
    expect(await read()).toEqual(before);
  });

  test("lists nothing of another tenant's", async () => {
    const [ours, theirs] = tenants();
    const run = await world.parked('clerk:pay', { thread: 't', labels: { a: 'b' } }, ours);
    const filters = [{}, { thread: 't' }, { labels: { a: 'b' } }, { parentId: run.id }, { agent: 'desk' }];
    const counts = async (reins) => {
      const others = [reins.threads.list(), reins.approvals.list(), reins.approvals.list({ runId: run.id })];
      const pages = await Promise.all([...filters.map((it) => reins.runs.list(it)), ...others]);
      return pages.map(({ items }) => items.length);
    };
    expect(await counts(ours)).toEqual(Array(8).fill(1));
    expect(await counts(theirs)).toEqual(Array(8).fill(0));
  });

  test('keeps keys, locks and resources of the same name apart', async () => {
    const [ours, theirs] = tenants();
    const same = { idempotencyKey: 'k', thread: 't', locks: ['a'] };
    const [run, other] = await Promise.all([world.parked('pay', same, ours), world.parked('note pay', same, theirs)]);
    expect(other.id).not.toBe(run.id);

    await theirs.resource('a').block();
    await theirs.resource('a').close('cancelled');
    expect((await other.result()).status).toBe('aborted');
    await ours.resource('a').reopen();
    await ours.resource('a').unblock();
    expect(await ours.resource('a').status()).toEqual({ key: 'a', fence: 1, holder: run.id, waiters: [] });
    expect(await theirs.resource('a').status()).toMatchObject({ closed: 'cancelled', blocked: {} });
    expect((await run.status()).status).toBe('awaiting_approval');
  });

  test("does not finish another tenant's job, even with its token", async () => {
    const [ours, theirs] = tenants();
    const run = await world.start('render', {}, ours);
    await untilStatus(run, 'awaiting_job');
    const { token } = await world.store.db
      .selectFrom('jobs')
      .select('token')
      .where('runId', '=', run.id)
      .executeTakeFirst();
    await expect(theirs.jobs.complete(token, 'theirs')).rejects.toMatchObject({ code: 'job_not_found' });
    await expect(theirs.jobs.fail(token, 'theirs')).rejects.toMatchObject({ code: 'job_not_found' });
    await ours.jobs.complete(token, 'ours');
    expect((await run.result()).text).toBe('ours');
  });
});
