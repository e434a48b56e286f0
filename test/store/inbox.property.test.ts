import { randomUUID } from 'node:crypto';
import fc from 'fast-check';
import { describe, expect, onTestFinished, test } from 'vitest';
import { beginTurn, dueItems } from '../../src/activities/step/boundary.js';
import { finishUnlessAsked } from '../../src/activities/step/conclude.js';
import { defaultLimits } from '../../src/protocol/limits.js';
import { textOf, toMessages } from '../../src/protocol/messages.js';
import { admit, confirm } from '../../src/store/admission.js';
import { closeRun, seal } from '../../src/store/closing.js';
import { readContext } from '../../src/store/entries.js';
import { addItem, inboxOf, sendToRun, withdrawItem } from '../../src/store/inbox.js';
import { takeLocks } from '../../src/store/locks.js';
import { readResult } from '../../src/store/reads.js';
import { stopRun } from '../../src/store/stop.js';
import { Store } from '../../src/store/store.js';
import { freshStore, storeKinds } from '../support/stores.js';

const tenant = 'default';
const which = fc.nat(5);
const action = (name, fields = {}) => fc.record({ name: fc.constant(name), ...fields });
const actions = fc.oneof(
  { weight: 4, arbitrary: action('send', { kind: fc.constantFrom('steer', 'followUp'), which }) },
  { weight: 4, arbitrary: action('enqueue', { kind: fc.constantFrom('steer', 'followUp', 'write', 'nextRun') }) },
  { weight: 2, arbitrary: action('withdraw', { which }) },
  { weight: 4, arbitrary: action('step', { moment: fc.constantFrom('boundary', 'finish') }) },
  { weight: 1, arbitrary: action('stop', { status: fc.constantFrom('aborted', 'failed', 'orphaned'), which }) },
  { weight: 2, arbitrary: action('start') },
  { weight: 2, arbitrary: action('settle') },
);
const mode = fc.constantFrom('all', 'one-at-a-time');

/** Plays clients and workers on one thread, with the store's own code, and notes what callers were told. */
function threadOn(store, inbox) {
  const threadId = randomUUID();
  const agent = { inbox, maxTurns: 4 };
  const step = { agent, services: { agents: { get: () => agent, find: () => agent } } };
  const told = { accepted: [], withdrawn: [], consumed: [], returned: [] };
  const runs = [];
  const open = [];
  const onThread = (work) => store.withThread(tenant, threadId, work);
  const recent = (list, back) => list.at(-1 - (back % list.length));
  const newItem = (kind) => {
    const id = randomUUID();
    return { id, kind, messages: toMessages(id) };
  };

  const play = {
    start: () =>
      onThread(async (tx, mutex) => {
        const id = randomUUID();
        const admission = { id, kind: 'agent', tenant, thread: threadId, taskQueue: 'q', request: { agent: 'a' } };
        await confirm(tx, await admit(tx, mutex, admission), 'execution');
        runs.push(id);
        open.push(id);
      }),
    send: ({ kind, which }) =>
      store
        .withRun(recent(runs, which % 2), async (tx, run) => {
          const item = await sendToRun(tx, run, newItem(kind), defaultLimits);
          told.accepted.push({ ...item, sentTo: run.id });
        })
        .catch((error) => expect(error.code).toBe('run_closed')),
    enqueue: ({ kind }) =>
      onThread(async (tx) => {
        told.accepted.push(await addItem(tx, { ...newItem(kind), tenant, threadId }, defaultLimits));
      }),
    withdraw: ({ which }) =>
      onThread(async (tx) => {
        const id = recent(told.accepted, which)?.id ?? 'none';
        const answer = await withdrawItem(tx, tenant, threadId, id);
        expect(answer === 'not_found').toBe(id === 'none');
        if (answer === 'cancelled' && !told.withdrawn.includes(id)) told.withdrawn.push(id);
        if (answer === 'already_consumed') told.consumed.push(id);
      }),
    step: ({ moment }) =>
      store.withRun(open[0] ?? runs[0], async (tx, run) => {
        await takeLocks(tx, run);
        if (run.ending || run.state.fence === undefined) return;
        const now = run.state.turn === 0 ? 'start' : moment;
        if (now === 'finish') await finishUnlessAsked(step, tx, run, { text: '' });
        else await beginTurn(step, tx, run, await dueItems(step, tx, run, now));
      }),
    stop: ({ status, which }) => store.withRun(recent(runs, which % 3), (tx, run) => stopRun(tx, run, { status })),
    async settle() {
      for (const id of [...open]) {
        await store.withRun(id, async (tx, run) => {
          if (!run.ending || run.closedAt !== null) return;
          await seal(tx, run);
          await closeRun(tx, run);
          told.returned.push((await readResult(tx.db, run)).returned.map((item) => item.id));
          open.splice(open.indexOf(id), 1);
        });
      }
    },
  };
  const queued = async () =>
    (await inboxOf(store.db, tenant, threadId, 'queued').select('id').orderBy('position').execute()).map(
      ({ id }) => id,
    );
  const delivered = async () =>
    (await readContext(store.db, { tenant, threadId })).map(({ message, runId }) => ({ id: textOf([message]), runId }));
  return { play, told, runs, queued, delivered };
}

describe.each(storeKinds)('%s', (kind) => {
  test('every accepted item is delivered, returned, withdrawn or queued exactly once, in order', async () => {
    const store = await Store.open({ store: await freshStore(kind) }, 'default');
    onTestFinished(() => store.close());
    const seen = { delivered: 0, returned: 0, withdrawn: 0, queued: 0 };
    const script = fc.array(fc.array(actions, { minLength: 1, maxLength: 3 }), { minLength: 8, maxLength: 20 });

    const check = async (inbox, rounds) => {
      const thread = threadOn(store, inbox);
      const { play, told } = thread;
      await play.start();
      // The actions of a round race one another.
      for (const round of rounds) await Promise.all(round.map((it) => play[it.name](it)));
      await play.settle();

      const entries = await thread.delivered();
      const delivered = entries.map(({ id }) => id);
      const queued = await thread.queued();
      const fates = { delivered, returned: told.returned.flat(), withdrawn: told.withdrawn, queued };
      const sent = told.accepted.map(({ id }) => id);
      expect(Object.values(fates).flat().sort()).toEqual([...sent].sort());
      expect([...delivered, ...fates.returned]).toEqual(expect.arrayContaining(told.consumed));

      // Items can overtake those of another kind, or those kept for another run.
      const lanes = new Map();
      for (const { id, kind, sentTo } of told.accepted) lanes.set(id, `${kind} ${sentTo}`);
      const inLanes = [...new Set(lanes.values())].map((lane) => delivered.filter((id) => lanes.get(id) === lane));
      for (const ids of [...inLanes, ...told.returned, queued])
        expect(ids).toEqual(sent.filter((id) => ids.includes(id)));

      for (const { id, kind, sentTo } of told.accepted) {
        if (fates.returned.includes(id)) expect(['steer', 'followUp']).toContain(kind);
        if (!sentTo || told.withdrawn.includes(id)) continue;
        const { status } = (await store.findRun(sentTo)).ending ?? {};
        const takenBy = entries.find((entry) => entry.id === id)?.runId;
        if (status === 'completed') expect(takenBy).toBe(sentTo);
        if (status === 'aborted') expect(takenBy === sentTo || fates.returned.includes(id)).toBe(true);
        if (!status) expect(takenBy === sentTo || queued.includes(id)).toBe(true);
      }
      for (const fate of Object.keys(seen)) seen[fate] += fates[fate].length;
    };
    const property = fc.asyncProperty(fc.record({ steer: mode, followUp: mode }), script, check);
    await fc.assert(property, { seed: 7, numRuns: kind === 'sqlite' ? 25 : 10 });
    for (const count of Object.values(seen)) expect(count).toBeGreaterThan(0);
  });
});
