import assert from 'node:assert';
import { spend } from '../../src/domain/budgets.js';
import { denied } from '../../src/domain/call-answers.js';
import { batchOf, isAnsweredInBatch } from '../../src/domain/calls.js';
import { recordVerdicts } from '../../src/domain/decisions.js';
import { abandonSubmission, recordHandle } from '../../src/domain/jobs.js';
import {
  deferRequest,
  mayCompactAgain,
  recordAnswer,
  recordFilteredAnswer,
  recordTurnFailure,
} from '../../src/domain/requests.js';
import { finalAnswerIn, pickUpTranscript } from '../../src/domain/retrying.js';
import { admitStepWrite, beginStep, positionOf } from '../../src/domain/steps.js';
import { completeSummary, continueSummary, declineSummary } from '../../src/domain/summaries.js';
import { emitDeltas } from '../../src/domain/turn-events.js';
import {
  beginFirstTurn,
  beginNextTurn,
  completeUnlessAsked,
  endBatch,
  takeUpAfterPause,
} from '../../src/domain/turns.js';
import { expireWait } from '../../src/domain/waits/kinds.js';
import { toMessages } from '../../src/protocol/messages.js';
import { noUsage } from '../../src/protocol/usage.js';
import { MAX_TURNS } from './guarantees.js';

const rules = {
  pauseOn: { codes: ['provider_auth'], notify: 'a' },
  maxTurns: MAX_TURNS,
  inbox: { steer: 'one-at-a-time' },
  isExternal: false,
};
const retryRules = { retries: 1, backoff: () => 50, fallbacks: ['other'] };
const TOOLS = [
  ...['question', 'user question', 'sleep', 'wait', 'cancel'],
  ...['unsafe task', 'unsafe task', 'idempotent task', 'gated task', 'job task', 'question task'],
  'unsafe',
  'unsafe',
  'idempotent',
  'reconciled',
  'reconciled',
  'asked',
  'handoff',
  'gated',
  'gated',
  'gated too',
  'blocked',
  'job',
  'job',
  'child',
  'child task',
];

function begin(sim, run, epoch = sim.nextEpoch()) {
  const begun = sim.write(run.id, (draft, current) => beginStep(draft, current, epoch));
  if (begun !== 'begun' && begun !== 'parked') return;
  sim.guarantees.stepBegan(run.id, epoch);
  if (begun === 'begun') sim.steps.push({ epoch, run: sim.store.run(run.id) });
}

function answer(sim, run) {
  const calls = Array.from({ length: sim.pick([0, 1, 1, 2, 3]) }, () => {
    const id = sim.store.newId('call');
    const name = sim.pick(run.spec.depth < 2 ? TOOLS : TOOLS.slice(0, -2));
    const tool = run.state.tasks && sim.roll(2) === 0 ? sim.pick(['wait', 'cancel']) : name;
    return {
      id,
      tool,
      detail: { agent: 'a', transcriptId: id, input: {}, handoff: tool === 'handoff' ? 'b' : undefined },
    };
  });
  const content = [
    { type: 'text', text: 'Answer.' },
    ...calls.map(({ id }) => ({ type: 'tool-call', toolCallId: id })),
  ];
  const needsVetting = calls.some(({ tool }) => tool.startsWith('gated') || tool === 'blocked');
  return (draft, current) => {
    spend(draft, current, { ...noUsage, requests: 1, totalTokens: 10 }, 'm');
    recordAnswer(draft, current, rules, { content, calls, needsVetting, origin: { agent: 'a' }, model: 'm' });
  };
}

/** What a step writes next, going by the run as it last saw it. */
function nextWrite(sim, run) {
  const { phase } = run.state;
  if (run.state.isBackFromPause) return (draft, it) => takeUpAfterPause(draft, it, rules);
  if (phase.goesOn) return (draft, it) => beginNextTurn(draft, it, rules);
  if (phase.name === 'opening' && sim.store.fact('input', run.id).length === 0) {
    const context = sim.tables.entries
      .filter(({ threadId }) => threadId === run.threadId)
      .map(({ id, body }) => ({ id, ...body }));
    return (draft, it) => pickUpTranscript(draft, it, rules, finalAnswerIn(context, run));
  }
  if (phase.name === 'opening' && run.id.endsWith('7')) {
    const pausing = { ...rules, pauseOn: { codes: ['budget_exceeded'] } };
    return (draft, it) => beginFirstTurn(draft, it, pausing, toMessages(`input of ${run.id}`));
  }
  if (phase.name === 'opening')
    return (draft, it) => beginFirstTurn(draft, it, rules, toMessages(`input of ${run.id}`));
  if (phase.name === 'answered') {
    if (sim.roll(8) === 0) return (draft, it) => beginNextTurn(draft, it, rules, [{ kind: 'repair', messages: [] }]);
    return (draft, it) => completeUnlessAsked(draft, it, rules, { text: 'Answer.' });
  }
  if (phase.job) {
    const { id } = phase.job;
    const isAnswered = sim.tables.jobs.find((job) => job.id === id).stage === 'done';
    const failed = { kind: 'unavailable', message: 'The job failed.' };
    return isAnswered
      ? answer(sim, run)
      : (draft, it) => {
          abandonSubmission(draft, it, id, 'unknown');
          expireWait(draft, it, 'step');
          if (!it.state.waits.step) recordTurnFailure(draft, it, retryRules, failed);
        };
  }
  if (phase.name === 'requesting') {
    const kind = sim.pick(['unavailable', 'unavailable', 'overflow', 'overflow', 'auth']);
    const search = sim.pick([undefined, { message: 'No.', tries: 1, named: [], omit: ['1.0'] }]);
    const remedy = (it) =>
      kind === 'overflow' && mayCompactAgain(it) ? { compaction: { floor: 1, words: 9 } } : { search };
    return sim.play([
      [10, () => answer(sim, run)],
      [
        1,
        () => (draft, it) =>
          deferRequest(draft, it, { origin: { prompt: '' }, offered: [] }, { modelId: 'm', timeoutMs: 100 }),
      ],
      [3, () => (draft, it) => emitDeltas(draft, it, [{ kind: 'text', text: 'Ans' }])],
      [2, () => (draft, it) => recordTurnFailure(draft, it, retryRules, { kind, message: 'It failed.' }, remedy(it))],
      [1, () => (draft, it) => recordFilteredAnswer(draft, it, 'm', 'Filtered.', search)],
    ]);
  }
  if (phase.name === 'summarising') {
    return sim.pick([
      (_draft, it) => continueSummary(it, phase, { offset: phase.offset + 1 }),
      (draft, it) => completeSummary(draft, it, { floor: 1 }, 'So far.'),
      (draft, it) => declineSummary(draft, it, phase),
    ]);
  }
  const calls = sim.store.apply((draft) => batchOf(draft, run)).result;
  if (calls.every(isAnsweredInBatch)) return (draft, it) => endBatch(draft, it, calls, rules);
  const approval = { notify: { requested: 'a', closed: 'a' }, expiresInMs: sim.pick([undefined, 100]) };
  const verdictOn = ({ tool }) =>
    ({
      gated: { approval },
      'gated too': { approval },
      'gated task': { approval },
      blocked: { answer: denied('No.') },
    })[tool];
  const verdicts = new Map(calls.map((call) => [call.id, { detail: call.detail, ...verdictOn(call) }]));
  return (draft, it) => recordVerdicts(draft, it, verdicts);
}

function goOn(sim, step) {
  const write = { id: sim.store.newId('write'), epoch: step.epoch, position: positionOf(step.run) };
  const transition = nextWrite(sim, step.run);
  const admission = sim.write(step.run.id, (draft, run) => {
    const admitted = admitStepWrite(run, write);
    if (admitted === 'admitted' && !run.ending) transition(draft, run);
    return admitted;
  });
  const isWritten = admission === 'admitted' || admission === 'repeated';
  if (sim.guarantees.isStaleStep(step.run.id, step.epoch)) {
    assert.ok(!isWritten, 'A step that was replaced writes nothing.');
    sim.note('stale step');
  }
  const hadJob = step.run.state.phase.job;
  if (isWritten) step.run = sim.store.run(step.run.id);
  const { job } = step.run.state.phase;
  // Unless the worker dies inside the submission.
  if (job && !hadJob && sim.roll(4) > 0) {
    sim.note('deferred request');
    sim.write(step.run.id, (draft, run) => recordHandle(draft, run, job.id, 'handle'));
    step.run = sim.store.run(step.run.id);
  }
  const isOver = !isWritten || step.run.ending || 'step' in step.run.state.waits || isAwaitingCalls(sim, step.run);
  if (isOver) sim.steps.splice(sim.steps.indexOf(step), 1);
}

function isAwaitingCalls(sim, run) {
  const calls = sim.tables.calls.filter(({ runId }) => runId === run.id);
  return !calls.some(({ stage }) => stage === 'proposed') && !calls.every(isAnsweredInBatch);
}

export function stepMoves(sim) {
  const begins = sim.openRuns.flatMap((run) => {
    if (run.state.execution === undefined || run.ending) return [];
    const isDue = !sim.steps.some((step) => step.run.id === run.id) && !isAwaitingCalls(sim, run);
    // Temporal also starts an attempt while another is at work, and one can arrive late.
    return [
      [isDue && !run.state.waits.step?.poll ? 30 : 2, () => begin(sim, run)],
      [run.epoch > 1 ? 1 : 0, () => begin(sim, run, run.epoch - 0.5)],
    ];
  });
  return [...begins, ...sim.steps.map((step) => [30, () => goOn(sim, step)])];
}
