import { randomUUID } from 'node:crypto';
import fc from 'fast-check';
import { describe, expect, onTestFinished, test } from 'vitest';
import { admitRun } from '../../src/domain/admission.js';
import { closeRunIfClear } from '../../src/domain/closing.js';
import { addItem, queuedItems, withdrawItem } from '../../src/domain/inbox.js';
import { confirmRun } from '../../src/domain/opening.js';
import { recordAnswer } from '../../src/domain/requests.js';
import { sendToRun } from '../../src/domain/sending.js';
import { recheckWaits, stopRun } from '../../src/domain/stop.js';
import { beginFirstTurn, beginNextTurn, completeUnlessAsked } from '../../src/domain/turns.js';
import { defaultLimits } from '../../src/protocol/limits.js';
import { textOf, toMessages } from '../../src/protocol/messages.js';
import { readContext } from '../../src/store/entries.js';
import { readResult } from '../../src/store/reads.js';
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
  const rules = { inbox, maxTurns: 4 };
  const told = { accepted: [], withdrawn: [], consumed: [], returned: [] };
  const runs = [];
  const open = [];
  /** `note` runs while the mutex is still held, so that notes are in the order of the commits. */
  const onThread = (transition, note = () => {}) =>
    store.transaction(async (work) => {
      await note(await work.applyToThread(tenant, threadId, transition), work.db);
    });
  const recent = (list, back) => list.at(-1 - (back % list.length));
  const newItem = (kind) => {
    const id = randomUUID();
    return { id, kind, messages: toMessages(id) };
  };

  const play = {
    start() {
      const id = randomUUID();
      const admission = { id, kind: 'agent', tenant, thread: threadId, taskQueue: 'q', request: { agent: 'a' } };
      return onThread(
        (draft, mutex) => confirmRun(draft, admitRun(draft, mutex, admission), 'execution'),
        () => [runs.push(id), open.push(id)],
      );
    },
    send({ kind, which }) {
      const [sentTo, item] = [recent(runs, which % 2), newItem(kind)];
      return onThread(
        (draft) => sendToRun(draft, draft.run(sentTo), item, defaultLimits),
        (sent) => told.accepted.push({ ...sent, sentTo }),
      ).catch((error) => expect(error.code).toBe('run_closed'));
    },
    enqueue({ kind }) {
      const item = { ...newItem(kind), tenant, threadId };
      return onThread(
        (draft) => addItem(draft, item, defaultLimits),
        (added) => told.accepted.push(added),
      );
    },
    withdraw({ which }) {
      const id = recent(told.accepted, which)?.id ?? 'none';
      return onThread(
        (draft) => withdrawItem(draft, tenant, threadId, id),
        (answer) => {
          expect(answer === 'not_found').toBe(id === 'none');
          if (answer === 'cancelled' && !told.withdrawn.includes(id)) told.withdrawn.push(id);
          if (answer === 'already_consumed') told.consumed.push(id);
        },
      );
    },
    step: ({ moment }) =>
      store.withRun(open[0] ?? runs[0], (draft, run) => {
        recheckWaits(draft, run);
        if (run.ending || run.state.fence === undefined) return;
        if (run.state.turn === 0) return beginFirstTurn(draft, run, rules, []);
        recordAnswer(draft, run, rules, { content: [], calls: [], origin: {} });
        if (moment === 'finish') completeUnlessAsked(draft, run, rules, { text: '' });
        else beginNextTurn(draft, run, rules);
      }),
    stop: ({ status, which }) =>
      store.withRun(recent(runs, which % 3), (draft, run) => stopRun(draft, run, { status })),
    async settle() {
      for (const id of [...open]) {
        const close = (draft) => closeRunIfClear(draft, draft.run(id)) && draft.run(id);
        await onThread(close, async (closed, db) => {
          if (!closed) return;
          told.returned.push(
            (await readResult({ database: store.database, db }, closed)).returned.map((item) => item.id),
          );
          open.splice(open.indexOf(id), 1);
        });
      }
    },
  };
  const queued = () => store.read((draft) => queuedItems(draft, tenant, threadId).map(({ id }) => id));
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
