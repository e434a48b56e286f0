import { sql } from 'kysely';
import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { recordInternalError } from '../../../src/domain/faults.js';
import { startGatedWorld } from '../../fixtures/gated-world.js';
import { eventOf, startWorld } from '../../support/world.js';
import { named } from '../teams/script.js';

let world: Awaited<ReturnType<typeof startGatedWorld>>;
beforeAll(async () => {
  world = await startGatedWorld({ shared: true });
});

/** No input leads to an unexpected exception, so the store is made to throw one. Returns what repairs it. */
async function breakWrites(what, { store } = world) {
  const run = (statement) => store.transaction(({ db }) => sql.raw(statement).execute(db));
  await run(`create trigger broken before ${what} begin select raise(abort, 'a bug'); end`);
  const repair = () => run('drop trigger if exists broken');
  onTestFinished(repair);
  return repair;
}

test('an unexpected exception in opening a run fails it', async () => {
  await breakWrites(`update on runs when new.state like '%"execution"%'`);
  const { error } = await (await world.start('note')).result();
  expect(error).toEqual({ code: 'internal_error', message: expect.stringContaining('a bug') });
});

test('a signal that meets an unexpected exception is refused, and holds up no abort', async () => {
  const run = await world.parked('pay');
  await breakWrites('insert on inbox');
  await world.workflow(run).signal('steer', 'Hello.');
  await world.workflow(run).signal('abort');
  expect((await eventOf(run, 'warning')).message).toMatch(/"steer": internal_error.*a bug/);
  expect((await run.result()).status).toBe('aborted');
});

test('unexpected exceptions while a run waits do not add up if it recovers between them', async () => {
  const run = await world.parked('pay');
  for (let errors = 0; errors < 6; errors++) {
    await world.store.withRun(run.id, (draft, it) =>
      recordInternalError(draft, it, { key: 'refresh', epoch: errors }, 'a bug'),
    );
    await world.workflow(run).signal('wake');
    await expect.poll(async () => (await run.status()).retry).toBeUndefined();
  }
  await run.approve('a1');
  expect((await run.result()).status).toBe('completed');
});

test('an unexpected exception in storing tokens fails the run, and is not paid for without end', async () => {
  const own = await startWorld({ agents: (model) => [named('agent', model)] });
  own.server.respond = () => ({ text: 'Hello', hold: new Promise(() => {}) });
  await breakWrites("insert on events when new.type = 'text_delta'", own);
  const { error } = await (await own.reins.start({ agent: 'agent', input: 'Go.' })).result();
  expect([error.code, own.server.requests.length]).toEqual(['internal_error', 5]);
});

test.each([
  ['pay', []],
  ['rent pay', ['giveBack aborted']],
])('an unexpected exception in settling %j shows in the status, until it is repaired', async (plan, log) => {
  const run = await world.parked(plan);
  const repair = await breakWrites('update on runs when new.closed_at is not null');
  await run.abort();
  await expect.poll(() => run.status()).toMatchObject({ status: 'stopping', retry: { message: 'a bug' } });
  await repair();
  expect([(await run.result()).status, run.log]).toEqual(['aborted', log]);
});
