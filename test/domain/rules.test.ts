import { beforeEach, expect, test } from 'vitest';
import { createRun } from '../../src/domain/admission.js';
import { requestApproval } from '../../src/domain/approvals.js';
import { openBatch } from '../../src/domain/calls.js';
import { claimCall, recordResult } from '../../src/domain/claims.js';
import { closeRunIfClear } from '../../src/domain/closing.js';
import { checkEdit, decideApproval } from '../../src/domain/decisions.js';
import { takeOverDoubt } from '../../src/domain/doubts.js';
import { endJob, getJob, intendJob, recordCancel } from '../../src/domain/jobs.js';
import { charge } from '../../src/domain/limits/rates.js';
import { passLimits } from '../../src/domain/limits/tickets.js';
import { claimMemo } from '../../src/domain/memos.js';
import { confirmRun, openExecution } from '../../src/domain/opening.js';
import { pauseRun, resumeRun } from '../../src/domain/pausing.js';
import { recordFailure, recordTurnFailure } from '../../src/domain/requests.js';
import { endIfRolledBack } from '../../src/domain/restore.js';
import { admitRetry } from '../../src/domain/retrying.js';
import { sendToRun } from '../../src/domain/sending.js';
import { applySignal } from '../../src/domain/signals.js';
import { describeRun } from '../../src/domain/status.js';
import { abortRun, failRun } from '../../src/domain/stop.js';
import { beginFirstTurn } from '../../src/domain/turns.js';
import { parkForChild } from '../../src/domain/waits/child.js';
import { defaultLimits } from '../../src/protocol/limits.js';
import { MemoryStore } from './memory-store.js';

let store: MemoryStore;
beforeEach(() => {
  store = new MemoryStore();
});

const HOUR = 3_600_000;
const messages = [{ role: 'user', content: 'Go.' }];
const write = (id, transition) => store.apply((draft) => transition(draft, draft.run(id))).result;
const statusOf = (id) => write(id, describeRun);

/** Admits a run, as a client does. */
function admit(id, { thread = id, parent, ...request } = {}) {
  store.apply((draft) => {
    const where = { tenant: 'default', thread, parent: parent && draft.run(parent) };
    confirmRun(draft, createRun(draft, 0, { id, kind: 'agent', ...where, request: { agent: 'a', ...request } }), id);
  });
}

const open = (id) =>
  write(id, (draft, run) => openExecution(draft, run, { firstExecution: id, execution: id, agent: {} }));

/** Takes a run as far as its first request. */
function begin(id, { pauseOn, ...request } = {}) {
  admit(id, request);
  open(id);
  write(id, (draft, run) => beginFirstTurn(draft, run, { maxTurns: 9, inbox: {}, pauseOn }, messages));
}

const ask = (id, tool = 'pay') =>
  write(id, (draft, run) => requestApproval(draft, run, { callId: draft.newId('call'), tool, notify: {} }));

const failRequest = (id, failure, rules) =>
  write(id, (draft, run) =>
    recordFailure(
      draft,
      run,
      { retries: 1, backoff: () => 1, fallbacks: [], ...rules },
      { message: 'No.', ...failure },
    ),
  );

test.each([
  ['the same agent and context as a run that has begun', begin, {}, 'stopping'],
  ['another context', begin, { context: 1 }, 'running'],
  ['another agent', begin, { agent: 'b' }, 'running'],
  ['the same two as a run that has not begun', admit, {}, 'queued'],
])('an interrupt aborts at once only if its agent and context are known to be valid: %s', (_, start, more, status) => {
  start('first');
  admit('second', { thread: 'first', whenBusy: 'interrupt', ...more });
  expect(statusOf('first').status).toBe(status);
  open('second');
  expect(statusOf('first').status).toBe('stopping');
});

test("a client's steer needs no signal, and so no Temporal", () => {
  begin('run');
  write('run', (draft, run) => sendToRun(draft, run, { id: 'item', kind: 'steer', messages }, defaultLimits));
  expect([store.tables.inbox.length, store.tables.outbox]).toEqual([1, []]);
});

test('locks go by arrival, whatever the priority', () => {
  admit('holder', { locks: ['a'] });
  admit('low', { locks: ['a'], priority: 5 });
  admit('high', { locks: ['a'], priority: 1 });
  write('holder', (draft, run) => failRun(draft, run, { code: 'max_turns' }) ?? closeRunIfClear(draft, run));
  for (const id of ['high', 'low']) open(id);
  expect(['low', 'high'].map((id) => statusOf(id).status)).toEqual(['running', 'queued']);
});

test('a run that waits for a sub-agent is running', () => {
  begin('root');
  begin('child', { parent: 'root' });
  write('root', (draft, run) => parkForChild(draft, run, 'call', 'child'));
  expect(store.run('root')).toMatchObject({ status: 'running', state: { waits: { call: { kind: 'child' } } } });
});

test('"remember" covers the same agent anywhere in the tree, and no other agent', () => {
  begin('root');
  begin('twin', { parent: 'root' });
  begin('other', { parent: 'root', agent: 'b' });
  expect(['root', 'twin', 'other'].map((id) => ask(id).id)).toEqual(['a1', 'a2', 'a3']);
  write('root', (draft, run) => decideApproval(draft, run, 'approved', { id: 'a1', remember: true }));
  expect(statusOf('root').approvals).toMatchObject([{ id: 'a3', agent: 'b' }]);
});

test('an edit cannot be checked where the request has no schema', () => {
  begin('run');
  ask('run');
  expect(checkEdit(store.tables.approvals[0], { cents: 'all' })).toBeUndefined();
});

test('Retry-After is honoured for up to an hour', () => {
  begin('run');
  failRequest('run', { kind: 'unavailable', retryAfterMs: 5 * HOUR });
  expect(Date.parse(statusOf('run').retry.at)).toBe(store.now + HOUR);
});

test('a run that a provider has paused begins again with its first model', () => {
  begin('run', { pauseOn: { codes: ['provider_unavailable'] } });
  const fail = () => failRequest('run', { kind: 'unavailable' }, { retries: 0, fallbacks: ['second'] });
  fail();
  expect(store.run('run').state.attempt.model).toBe(1);
  fail();
  expect([statusOf('run').pause.error.code, store.run('run').state.attempt]).toEqual([
    'provider_unavailable',
    undefined,
  ]);
});

test('a search for a refused part is stored with the open turn, and ends with the run', () => {
  begin('run');
  const search = { message: 'No.', certain: [], named: [], guessed: ['part'], provoking: [] };
  write('run', (draft, run) => recordTurnFailure(draft, run, {}, { kind: 'rejected' }, { search }));
  expect(store.run('run').state.openTurn.search).toEqual(search);
  write('run', (draft, run) => abortRun(draft, run, {}) ?? closeRunIfClear(draft, run));
  expect([statusOf('run').status, store.run('run').state.openTurn]).toEqual(['aborted', undefined]);
});

test('a pause by hand says when it came, and calls no hook', () => {
  begin('run', { pauseOn: { codes: [], notify: 'a' } });
  write('run', (draft, run) => pauseRun(draft, run, {}));
  expect(Date.parse(statusOf('run').pause.at)).toBe(store.now);
  expect(store.tables.outbox.map(({ body }) => body)).toEqual([{ signal: 'wake', runId: 'run' }]);
});

test('a resume signal gives its budget and its turns to that run, and not to a sub-agent', () => {
  begin('root');
  begin('child', { parent: 'root' });
  write('child', (draft, run) => pauseRun(draft, run, {}));
  const terms = { budget: { usd: 5 }, maxTurns: 20 };
  const signal = { name: 'resume', key: '1', payload: { json: JSON.stringify(terms) } };
  write('root', (draft, run) => applySignal(draft, run, signal, defaultLimits));
  expect(store.run('root').state).toMatchObject(terms);
  expect([statusOf('child').status, store.run('child').state.maxTurns]).toEqual(['running', undefined]);
});

test('a run that comes back from a pause queues for a limit by its first arrival', () => {
  begin('run');
  write('run', (draft, run) => pauseRun(draft, run, {}));
  store.now += HOUR;
  write('run', (draft, run) => resumeRun(draft, run, {}));
  const { arrivedAt } = write('run', (draft, run) => {
    passLimits(draft, run, 'step', [{ kind: 'place', name: 'one' }]);
    return draft.records('tickets').all[0];
  });
  expect(arrivedAt).toBe(store.run('run').createdAt);
});

test('a request that has not been answered counts against its rate for 5 s more than the window', () => {
  const charges = charge({ now: 0, added: () => [] }, [{ name: 'rate', windowMs: 1000, tokens: 1 }]);
  expect(charges).toMatchObject([{ expiresAt: 6000 }]);
});

test("a retry keeps the request's terms, and a new budget keeps the old one's key", () => {
  const kept = { context: { user: 'ada' }, priority: 2, whenClosed: 'continue' };
  begin('run', { ...kept, budget: { usd: 1, key: 'month' } });
  write('run', (draft, run) => failRun(draft, run, { code: 'max_turns' }) ?? closeRunIfClear(draft, run));
  const { spec } = write('run', (draft, run) => admitRetry(draft, run, { budget: { usd: 9 } }));
  expect(spec).toMatchObject({ ...kept, budget: { usd: 9, key: 'month' } });
});

test('a run that the store was restored under is not retried', () => {
  begin('run');
  write(
    'run',
    (draft, run) => endIfRolledBack(draft, run, { revision: run.revision + 1 }) && closeRunIfClear(draft, run),
  );
  expect(() => write('run', (draft, run) => admitRetry(draft, run, {}))).toThrow('the store has lost');
});

test('a value of once() whose worker has died is computed again when its lease is over', () => {
  begin('run');
  const claimAfter = (ms) => {
    store.now += ms;
    return write('run', (draft, run) => claimMemo(draft, run, 'sandbox', 100)).state;
  };
  expect([0, 99, 1].map(claimAfter)).toEqual(['mine', 'taken', 'mine']);
});

test('a frozen worker cannot record its result once its doubt has been taken over', () => {
  begin('run');
  const [frozen, next] = [1, 2].map((epoch) => ({
    epoch,
    seen: { id: 'call', epoch: epoch - 1, attempts: epoch - 1 },
  }));
  write('run', (draft, run) => openBatch(draft, run, [{ id: 'call', tool: 'pay', detail: {} }], 'ready'));
  write('run', (draft, run) => claimCall(draft, run, frozen, 100));
  store.now += 100;
  write('run', (draft, run) => takeOverDoubt(draft, run, next));
  expect(write('run', (draft, run) => recordResult(draft, run, frozen, { outcome: 'ok' }))).toBe(false);
});

test("a tool's place is given away when another worker ends its call, though the first may only be frozen", () => {
  begin('run');
  const [frozen, next] = [1, 2].map((epoch) => ({
    epoch,
    seen: { id: 'call', epoch: epoch - 1, attempts: epoch - 1 },
  }));
  const needs = [{ kind: 'place', name: 'one', holder: 'call' }];
  write('run', (draft, run) => {
    openBatch(draft, run, [{ id: 'call', tool: 'pay', detail: {} }], 'ready');
    draft.find('tickets', { id: passLimits(draft, run, 'call', needs).ticket }).stage = 'granted';
  });
  write('run', (draft, run) => passLimits(draft, run, 'call', needs) && claimCall(draft, run, frozen, 100));
  expect(store.tables.tickets).toMatchObject([{ stage: 'held' }]);
  store.now += 100;
  write('run', (draft, run) => recordResult(draft, run, next, { outcome: 'unknown' }));
  expect(store.tables.tickets).toEqual([]);
});

test("a job's cancel is due again however often it has failed, and is warned of once", () => {
  begin('run');
  const { id } = write('run', (draft, run) => intendJob(draft, run, null, { agent: 'a' }));
  write('run', (draft, run) => endJob(draft, run, getJob(draft, id), 'cancelled'));
  for (let failures = 0; failures < 100; failures++)
    write('run', (draft, run) => recordCancel(draft, run, getJob(draft, id), 'Down.'));
  expect(store.tables.jobs).toMatchObject([{ stage: 'cancelling', retryAt: store.now + HOUR }]);
  expect(store.tables.events.filter(({ type }) => type === 'warning')).toHaveLength(1);
});
