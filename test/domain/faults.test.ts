import { expect, test } from 'vitest';
import { claimCall, leaveCallToJob, releaseClaim } from '../../src/domain/claims.js';
import { beginRetry, endRetry } from '../../src/domain/faults.js';
import { recordLostCall, verdictOnCall } from '../../src/domain/lost-calls.js';

const newRun = () => ({ state: { turn: 1, phase: { name: 'requesting' } } });
const retry = (epoch) => ({ key: 'step', epoch });

/** Begins a repeat as a worker would, and says whether it ran alone. */
function begin(run, epoch) {
  const verdict = beginRetry(run, retry(epoch), false);
  return verdict === 'alone' ? `alone, ${beginRetry(run, retry(epoch), true)}` : verdict;
}

test('work that never ends has to run alone twice before it is guilty', () => {
  const run = newRun();
  expect([2, 3, 4, 5, 6].map((epoch) => begin(run, epoch))).toEqual(['go', 'go', 'alone, go', 'alone, go', 'guilty']);
});

test('a crash does not count against work that was waiting for its turn', () => {
  const run = newRun();
  expect([2, 3, 4, 5, 6, 7, 8].map((epoch) => beginRetry(run, retry(epoch), false)).at(-1)).toBe('alone');
});

function claimedCall(run, turn) {
  run.state.waits ??= {};
  const call = { id: 'call', tool: 'build', turn, stage: 'ready', epoch: 0, attempts: 0, detail: {} };
  const draft = { now: 0, find: () => call, run: () => run, snapshot: { fact: () => [] }, lineage: () => [] };
  const claim = () => {
    const claimant = { epoch: call.epoch + 1, seen: { ...call } };
    claimCall(draft, run, claimant, 1);
    return claimant;
  };
  return { call, draft, claim, claimant: claim() };
}

test("a tool's own retries are not counted as crashes", () => {
  const run = { ...newRun(), spec: {} };
  let { call, draft, claim, claimant } = claimedCall(run, 1);
  for (let retries = 0; retries < 3; retries++) {
    releaseClaim(draft, claimant);
    claimant = claim();
  }
  recordLostCall(run, call);
  expect(verdictOnCall(run, { ...call, stage: 'ready' })).toBe('go');
});

test('a job that starts well clears its tool of the crashes before', () => {
  const run = { ...newRun(), spec: {} };
  for (const turn of [1, 2, 3]) recordLostCall(run, claimedCall(run, turn).call);
  const { call, draft, claimant } = claimedCall(run, 4);
  expect(verdictOnCall(run, call)).toBe('alone');
  leaveCallToJob(draft, claimant);
  expect(verdictOnCall(run, call)).toBe('go');
});

test.each([
  ['ends in order', (run, epoch) => endRetry(run, retry(epoch), false)],
  ['was only taken for dead', (run, epoch) => endRetry(run, retry(epoch - 1), false)],
  ['moves the run on', (run) => run.state.turn++],
])('work that %s is never suspected', (_, after) => {
  const run = newRun();
  for (let epoch = 2; epoch < 10; epoch++) {
    expect(begin(run, epoch)).toBe('go');
    after(run, epoch);
  }
});
