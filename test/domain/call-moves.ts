import { isInDoubt, outcomeUnknown } from '../../src/domain/call-answers.js';
import { finishCall } from '../../src/domain/calls.js';
import {
  childForCall,
  claimCall,
  isLeasedToAnother,
  jobForCall,
  leaveCallToJob,
  mayAttempt,
  recordProgress,
  recordResult,
  releaseClaim,
  renewClaim,
} from '../../src/domain/claims.js';
import { addCleanup } from '../../src/domain/cleanups.js';
import {
  askAboutOutcome,
  leaveInDoubt,
  recordFinding,
  recordPersonsFinding,
  takeOverDoubt,
} from '../../src/domain/doubts.js';
import { abandonSubmission, getJob, recordHandle } from '../../src/domain/jobs.js';
import { askQuestion, questionOf } from '../../src/domain/questions.js';
import { cancelTask } from '../../src/domain/task-cancel.js';
import { detachCall } from '../../src/domain/tasks.js';
import { parkForChild } from '../../src/domain/waits/child.js';
import { expireWait } from '../../src/domain/waits/kinds.js';
import { beginSleep } from '../../src/domain/waits/sleep.js';
import { waitForTasks } from '../../src/domain/waits/task.js';

const LEASE_MS = 40;

const asking = { schema: { type: 'string' }, notify: { requested: 'a', closed: 'a' } };

/** What follows a claim in the same transition, for the tools that have no effect of their own. */
const DECIDED = {
  question: (draft, run, call) => askQuestion(draft, run, call, { ...asking, expiresInMs: 150 }),
  'user question': (draft, run, call) => askQuestion(draft, run, call, { ...asking, isForUser: true }),
  sleep: (draft, run, call) => beginSleep(draft, run, call, { seconds: 0.1 }, 1000),
  wait: (draft, run, call) => waitForTasks(draft, run, call, call.position % 2 ? ['t1'] : []),
  cancel: (draft, run, call) => finishCall(draft, run, call, cancelTask(draft, run, 't1')),
};

const kindOf = ({ tool }) => tool.replace(/ task$/, '');

const resultOf = ({ epoch }) => ({ outcome: 'ok', output: { type: 'json', value: { epoch } } });
const end = (sim, attempt) => sim.callAttempts.splice(sim.callAttempts.indexOf(attempt), 1);

function finish(sim, attempt, answer) {
  const isFinished = sim.write(attempt.seen.runId, (draft, run) => recordResult(draft, run, attempt, answer));
  if (!isFinished) sim.note('stale result');
  end(sim, attempt);
}

function follow(sim, attempt) {
  const { id, runId, detail } = attempt.seen;
  const isOver = sim.write(runId, (draft, run) => {
    if (!detail.childId && !detail.jobId) {
      expireWait(draft, run, id);
      return questionOf(draft, run, attempt.seen)?.status === 'answered';
    }
    if (detail.childId) {
      if (!run.ending) parkForChild(draft, run, id, detail.childId);
      return draft.run(detail.childId).closedAt !== null;
    }
    abandonSubmission(draft, run, detail.jobId, 'unknown');
    expireWait(draft, run, id);
    const isRunning = getJob(draft, detail.jobId).stage === 'running';
    if (isRunning) leaveCallToJob(draft, attempt);
    return !isRunning;
  });
  const question = sim.tables.questions.findLast(({ callId }) => callId === id);
  if (isOver && question?.detail.value?.runAgain) {
    sim.write(runId, (draft) => recordPersonsFinding(draft, attempt, question, 'run_again'));
    sim.note('run again');
    end(sim, attempt);
  } else if (isOver) finish(sim, attempt, { outcome: 'ok', output: { type: 'text', value: 'collected' } });
  else end(sim, attempt);
}

/** One step of looking into an earlier attempt. The outside system tells the truth, and then refuses that attempt. */
function lookInto(sim, attempt) {
  const { runId, id, tool } = attempt.seen;
  const goOnWith = (call) =>
    call?.id ? Object.assign(attempt, { seen: call, hasTakenOver: true }) : end(sim, attempt);
  if (!attempt.hasTakenOver) return goOnWith(sim.write(runId, (draft, run) => takeOverDoubt(draft, run, attempt)));
  if (tool === 'asked') {
    sim.write(runId, (draft, run) => askAboutOutcome(draft, run, attempt, { notify: {}, expiresInMs: 300 }));
    return end(sim, attempt);
  }
  const verdict = sim.guarantees.barAttempts(id, attempt.seen.attempts) ? 'done' : 'not_done';
  const noted = sim.write(runId, (draft) => recordFinding(draft, attempt, verdict));
  sim.note(`found ${verdict}`);
  if (noted && verdict === 'done') finish(sim, attempt, { outcome: 'ok', output: { type: 'text', value: 'found' } });
  else goOnWith(noted);
}

function claim(sim, attempt) {
  const { seen } = attempt;
  if (seen.stage === 'waiting') return follow(sim, attempt);
  if (['reconciled', 'asked'].includes(seen.tool) && isInDoubt(seen)) return lookInto(sim, attempt);
  if (seen.detail.isCancelled || !mayAttempt(seen, { idempotent: kindOf(seen) === 'idempotent', retries: 2 })) {
    sim.guarantees.tookForDead(seen, attempt.lookedAt);
    return seen.detail.jobId ? follow(sim, attempt) : finish(sim, attempt, outcomeUnknown(seen, 'Lost.'));
  }
  if (seen.tool.endsWith(' task') && !seen.detail.task) {
    sim.write(seen.runId, (draft, run) => detachCall(draft, run, attempt));
    return end(sim, attempt);
  }
  const kind = kindOf(seen);
  const claimed = sim.write(seen.runId, (draft, run) => {
    const call = claimCall(draft, run, attempt, LEASE_MS);
    if (typeof call === 'string') return call;
    if (call.stage === 'claimed') DECIDED[kind]?.(draft, run, call);
    if (kind === 'job') jobForCall(draft, run, call, { agent: 'a', tool: 'job', expiresAt: draft.now + 150 });
    if (kind === 'child') childForCall(draft, run, call, 'a', 'Help.');
    return call;
  });
  if (typeof claimed === 'string') {
    sim.note(`claim ${claimed}`);
    return end(sim, attempt);
  }
  if (kind in DECIDED) return end(sim, attempt);
  sim.guarantees.effectBegan(claimed, attempt.epoch);
  Object.assign(attempt, { seen: claimed, isClaimed: true });
  if (kind === 'child') end(sim, attempt);
}

function work(sim, attempt) {
  const { runId, detail } = attempt.seen;
  const tool = kindOf(attempt.seen);
  const id = sim.store.newId('report');
  const record = () => {
    if (tool === 'reconciled' && !sim.guarantees.reachOutside(attempt.seen)) {
      return finish(sim, attempt, { outcome: 'error', output: { type: 'error-text', value: 'Refused as stale.' } });
    }
    if (tool !== 'job') return finish(sim, attempt, resultOf(attempt));
    if (sim.tables.jobs.find((job) => job.id === detail.jobId).stage === 'unknown') sim.note('late handle');
    sim.write(runId, (draft, run) => {
      leaveCallToJob(draft, attempt);
      recordHandle(draft, run, detail.jobId, 'handle');
    });
    end(sim, attempt);
  };
  const giveBack = () => [sim.write(runId, (draft) => releaseClaim(draft, attempt)), end(sim, attempt)];
  sim.play([
    [6, record],
    [tool === 'idempotent' ? 3 : 0, giveBack],
    // It times out, and what it has sent may or may not have arrived, or may yet.
    [
      ['reconciled', 'asked'].includes(tool) ? 12 : 0,
      () => {
        if (tool === 'reconciled' && sim.roll(2)) sim.guarantees.reachOutside(attempt.seen);
        sim.write(runId, (draft) => leaveInDoubt(draft, attempt, 'Timed out.', true));
        end(sim, attempt);
      },
    ],
    [1, () => sim.write(runId, (draft) => renewClaim(draft, attempt, LEASE_MS))],
    [1, () => sim.write(runId, (draft, run) => recordProgress(draft, run, attempt, id, 'half'))],
    [1, () => sim.write(runId, (draft, run) => addCleanup(draft, run, { agent: 'a', name: 'drop', data: id }))],
  ]);
}

export function callMoves(sim) {
  const looks = sim.tables.calls.flatMap((call) => {
    const { id, runId, stage } = call;
    if (stage === 'gated') return [[2, () => sim.write(runId, (draft, run) => expireWait(draft, run, id))]];
    if (stage === 'finished' || stage === 'proposed' || isLeasedToAnother(call, Infinity, sim.store.now)) return [];
    const isDue = !sim.callAttempts.some(({ seen }) => seen.id === id) && stage !== 'waiting';
    return [
      [isDue ? 30 : 6, () => sim.callAttempts.push({ epoch: sim.nextEpoch(), seen: call, lookedAt: sim.store.now })],
    ];
  });
  // Some attempts are slow, as on a frozen worker.
  const weightOf = ({ epoch, isClaimed }) => (isClaimed && epoch % 3 === 0 ? 2 : 25);
  return [...looks, ...sim.callAttempts.map((it) => [weightOf(it), () => (it.isClaimed ? work : claim)(sim, it)])];
}
