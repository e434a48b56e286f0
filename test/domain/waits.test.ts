import { expect, test } from 'vitest';
import { createRun } from '../../src/domain/admission.js';
import { requestApproval } from '../../src/domain/approvals.js';
import { intendJob, recordHandle } from '../../src/domain/jobs.js';
import { expireWait } from '../../src/domain/waits/kinds.js';
import { parkedOf } from '../../src/domain/waits/parking.js';
import { parkForRetry } from '../../src/domain/waits/retry.js';
import { MemoryStore } from './memory-store.js';

const parkers = {
  approval: (draft, run) => requestApproval(draft, run, { callId: 'call', tool: 'pay', expiresInMs: 100, notify: {} }),
  job: (draft, run) => recordHandle(draft, run, intendJob(draft, run, 'call', { expiresAt: draft.now + 100 }).id, 'h'),
  retry: (draft, run) => parkForRetry(draft, run, 1, 100, 'Busy.'),
};

test.each(
  [
    ['approval', 'call', ['approval_closed']],
    ['job', 'call', ['job_end']],
    ['retry', 'step', []],
  ].flatMap((row) => ['with its kind', 'by release 0.1'].map((how) => [row[0], how, ...row.slice(1)])),
)('a wait for a %s that was stored %s expires at its time, in its own way', (kind, how, key, events) => {
  const store = new MemoryStore();
  store.apply((draft) => {
    const run = createRun(draft, 0, { id: 'run', tenant: 'default', thread: 'thread', request: { agent: 'a' } });
    parkers[kind](draft, run);
    if (how === 'by release 0.1') run.state.waits = parkedOf(run);
  });
  const expireAfter = (ms) => {
    store.now += ms;
    const { added } = store.apply((draft) => expireWait(draft, draft.run('run'), key)).changes;
    return [Object.keys(store.run('run').state.waits), (added.events ?? []).map(({ type }) => type)];
  };
  expect(expireAfter(99)).toEqual([[key], []]);
  expect(expireAfter(1)).toEqual([[], events]);
  expect(store.run('run').state).toMatchObject({ approvals: 0, jobs: 0, resumes: 1 });
  expect(store.run('run').state.retry).toBeUndefined();
});
