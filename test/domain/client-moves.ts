import assert from 'node:assert';
import { admitRun, steerActiveRun } from '../../src/domain/admission.js';
import { decideApproval } from '../../src/domain/decisions.js';
import { addPause, findPause, liftPause, workInFlight } from '../../src/domain/emergency-stop.js';
import { withdrawItem } from '../../src/domain/inbox.js';
import { answerJob } from '../../src/domain/jobs.js';
import { confirmRun } from '../../src/domain/opening.js';
import { pauseRun, resumeRun } from '../../src/domain/pausing.js';
import { answerQuestion } from '../../src/domain/questions.js';
import { changeResource, stopIfResourcesClosed } from '../../src/domain/resources.js';
import { admitRetry } from '../../src/domain/retrying.js';
import { sendToRun, sendToThread } from '../../src/domain/sending.js';
import { applySignal } from '../../src/domain/signals.js';
import { abortRun } from '../../src/domain/stop.js';
import { ensureThread } from '../../src/domain/transcript.js';
import { defaultLimits } from '../../src/protocol/limits.js';
import { toMessages } from '../../src/protocol/messages.js';

const tenant = 'default';

/** A message's text is unique, so that it can be found in the transcript. */
const newMessage = (sim) => toMessages(sim.store.newId('text'));

export function start(sim) {
  const request = {
    agent: 'a',
    whenBusy: sim.pick(['queue', 'queue', 'queue', 'reject', 'interrupt']),
    locks: sim.pick([[], [], ['x'], ['x', 'y']]),
    whenClosed: sim.pick([undefined, undefined, 'continue']),
    deadline: sim.pick([undefined, undefined, undefined, 200]),
    budget: sim.pick([undefined, undefined, undefined, { tokens: 20 }, { tokens: 30, key: 'shared' }]),
  };
  const thread = sim.pick(['one', 'two']);
  const id = sim.store.newId('run');
  const admission = { id, kind: 'agent', tenant, thread, taskQueue: 'q', request, messages: newMessage(sim) };
  const steers = sim.roll(5) === 0;
  const admit = (draft) => (steers && steerActiveRun(draft, admission, defaultLimits)) || admitRun(draft, 0, admission);
  const admitted = sim.ask(admit, 'thread_busy', 'resource_closed');
  // Otherwise the client dies here, and the worker confirms the run.
  if (admitted?.id && sim.roll(4) > 0) sim.commit((draft) => confirmRun(draft, draft.run(id), 'first'));
}

function signal(sim, run, name, payload) {
  const sent = { name, payload: { json: JSON.stringify(payload) }, key: sim.store.newId('signal') };
  sim.write(run.id, (draft, current) => applySignal(draft, current, sent, defaultLimits));
}

function send(sim, run) {
  const item = { id: sim.store.newId('item'), kind: sim.pick(['steer', 'followUp']), messages: newMessage(sim) };
  if (sim.roll(4) === 0) return signal(sim, run, item.kind, item.messages[0].content);
  const accepted = sim.ask((draft) => sendToRun(draft, draft.run(run.id), item, defaultLimits), 'run_closed');
  assert.equal(Boolean(accepted), !run.ending);
}

function enqueue(sim) {
  const kind = sim.pick(['steer', 'followUp', 'write', 'nextRun']);
  const item = { id: sim.store.newId('item'), tenant, threadId: 'one', kind, messages: newMessage(sim) };
  sim.commit((draft) => {
    ensureThread(draft, { tenant, id: 'one', mutex: 0 });
    sendToThread(draft, item, defaultLimits);
  });
}

function withdraw(sim, { id, threadId, status }) {
  const answer = sim.commit((draft) => withdrawItem(draft, tenant, threadId, id));
  assert.equal(answer, ['delivered', 'returned'].includes(status) ? 'already_consumed' : 'cancelled');
}

function decideOn(sim, { rootId, number, status }) {
  const id = `a${number}`;
  const [verdict, more] = sim.pick([
    ['approved', {}],
    ['approved', { input: { edited: true } }],
    ['approved', { remember: true }],
    ['denied', { reason: 'No.' }],
  ]);
  if (sim.roll(4) === 0) return signal(sim, { id: rootId }, verdict === 'denied' ? 'deny' : 'approve', { id, ...more });
  const outcome = sim.commit((draft) => decideApproval(draft, draft.run(rootId), verdict, { id, ...more }));
  if (status !== 'pending') assert.equal(outcome.code, 'approval_closed');
}

function answer(sim, { rootId, number, status, detail }) {
  const fitting = detail.note ? [{ runAgain: true }, { result: 'It did.' }] : ['yes', 'yes'];
  const given = {
    id: `q${number}`,
    ...sim.pick([...fitting.map((value) => ({ value })), { value: 7 }, { error: 'No.' }]),
  };
  if (sim.roll(4) === 0) return signal(sim, { id: rootId }, 'answer', given);
  const outcome = sim.commit((draft) => answerQuestion(draft, draft.run(rootId), given));
  if (status !== 'pending') assert.equal(outcome.code, 'question_closed');
}

function abort(sim, run) {
  if (sim.roll(3) === 0) return signal(sim, run, 'abort', 'Stop.');
  const isAccepted = sim.ask((draft) => abortRun(draft, draft.run(run.id), {}) ?? true, 'run_closed');
  if (isAccepted) assert.equal(sim.store.run(run.id).ending.status, 'aborted');
}

function pause(sim, run) {
  if (sim.roll(3) === 0) signal(sim, run, 'pause', 'Wait.');
  else sim.ask((draft) => pauseRun(draft, draft.run(run.id), {}), 'run_closed');
}

function resume(sim, run) {
  const terms = sim.pick([{}, {}, { budget: { tokens: 1000 } }]);
  if (sim.roll(3) === 0) signal(sim, run, 'resume', terms);
  else sim.ask((draft) => resumeRun(draft, draft.run(run.id), terms), 'run_closed');
}

function stopInEmergency(sim) {
  const scope = sim.pick([{}, { agent: 'a' }, { agent: 'b' }, { tool: 'unsafe' }, { agent: 'a', tool: 'job' }]);
  const ids = sim.openRuns.map(({ id }) => id);
  sim.commit(
    (draft) => findPause(draft, tenant, scope) ?? addPause(draft, tenant, scope, workInFlight(draft, ids, scope)),
  );
}

function lift(sim, { agent, toolName }) {
  const held = sim.openRuns.filter(({ status }) => status === 'paused').map(({ id }) => id);
  sim.commit((draft) => liftPause(draft, tenant, { agent: agent ?? undefined, tool: toolName ?? undefined }, held));
}

function retry(sim, { id }) {
  const refusals = ['retry_refused', 'thread_busy', 'resource_closed'];
  const again = sim.ask((draft) => admitRetry(draft, draft.run(id), {}), ...refusals);
  if (!again) return;
  sim.note('retried');
  if (sim.roll(4) > 0) sim.commit((draft) => confirmRun(draft, draft.run(again.id), 'first'));
}

function changeX(sim) {
  const change = sim.pick([
    { closedAs: 'done' },
    { closedAs: null },
    { blocked: { reason: 'Hold.' } },
    { blocked: null },
  ]);
  const queue = sim.commit((draft) => changeResource(draft, tenant, 'x', change));
  if (change.closedAs) for (const id of queue) sim.commit((draft) => stopIfResourcesClosed(draft, draft.run(id)));
}

export function clientMoves(sim) {
  const { approvals, questions, jobs, inbox } = sim.tables;
  const runs = sim.tables.runs.filter((run) => run.status !== 'unconfirmed');
  const onOneOf = (items, weight, move) => [items.length > 0 ? weight : 0, () => move(sim, sim.pick(items))];
  const pending = approvals.filter(({ status }) => status === 'pending');
  const complete = (_sim, { id, runId }) =>
    sim.ask((draft) => answerJob(draft, draft.run(runId), id, { result: 'done' }), 'job_closed');
  return [
    [sim.openRuns.length === 0 ? 60 : 2, () => start(sim)],
    [2, () => enqueue(sim)],
    [1, () => changeX(sim)],
    onOneOf(runs, 4, send),
    onOneOf(runs, 2, abort),
    onOneOf(runs, 1, pause),
    onOneOf(
      runs.filter(({ state }) => state.pause),
      8,
      resume,
    ),
    onOneOf(
      runs.filter(({ closedAt }) => closedAt !== null),
      15,
      retry,
    ),
    [1, () => stopInEmergency(sim)],
    onOneOf(
      sim.tables.pauses.filter(({ liftedAt }) => liftedAt === null),
      8,
      lift,
    ),
    onOneOf(inbox, 1, withdraw),
    onOneOf(pending, 14, decideOn),
    onOneOf(approvals, 2, decideOn),
    onOneOf(questions, 8, answer),
    onOneOf(jobs, 5, complete),
  ];
}
