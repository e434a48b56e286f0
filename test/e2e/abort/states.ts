import { expect } from 'vitest';
import { eventOf, untilStatus } from '../../support/world.js';
import { never } from './held-run.js';

const OVERLOADED = { status: 503, headers: { 'retry-after': '3600' } };
const THROTTLED = { ...OVERLOADED, status: 429 };
const OVERFLOW = {
  status: 400,
  body: { error: { message: "This model's maximum context length is 100 tokens.", code: 'context_length_exceeded' } },
};
const STREAMING = { text: 'Let me', hold: never };

/** Starts a run that has one ordinary turn, in the held run's tool mode, before these replies. */
const after = (heldRun, replies, options) => heldRun.start([heldRun.calls('look'), ...replies], options);

async function heldAt(held, starting) {
  const run = await starting;
  await held.reached;
  return run;
}

async function until(match, starting) {
  const run = await starting;
  await eventOf(run, match, { children: true });
  return run;
}

async function parked(status, starting) {
  const run = await starting;
  await untilStatus(run, status);
  return run;
}

async function waiting(limit, starting) {
  const run = await starting;
  await expect.poll(async () => (await run.status()).waitingFor?.join()).toContain(limit);
  return run;
}

/** Starts a run beside the held one, which shares only its limits and its model. */
const beside = (heldRun, replies, agent) => heldRun.start(replies, { agent, thread: `${heldRun.id}-other`, locks: [] });

async function passed(heldRun, point, times, starting) {
  const run = await starting;
  await expect.poll(() => heldRun.count(point)).toBe(times);
  return run;
}

/** Gives the thread a finished run, and starts an operation on it. */
async function operation(heldRun, replies, start) {
  await (await after(heldRun, [])).result();
  heldRun.log.length = 0;
  heldRun.replies.push(...replies);
  return start(heldRun.thread, (await heldRun.thread.entries()).items[0].id);
}

const toBatch = (heldRun) => after(heldRun, [heldRun.calls('transfer_to_batch')]);

/**
 * Every state that a run can be stopped in. `reach` resolves with a run that stays in it. The rest says what stopping
 * has to deal with there: `cleanups` (one for each run that began; default 1), `jobs`, `approvals`, `questions`,
 * `children`, an open `stream`, and the `outcomes` of the calls that were open, innermost first. A run that
 * `wakesOnMessage` is sent none.
 */
export const STATES = {
  'not yet picked up': { noWorker: true, cleanups: 0, reach: (heldRun) => after(heldRun, []) },
  'queued for a lock': {
    cleanups: 0,
    async reach(heldRun) {
      const elsewhere = { thread: `${heldRun.id}-holder` };
      heldRun.holder = await parked('awaiting_approval', heldRun.start([heldRun.calls('pay')], elsewhere));
      const run = await heldRun.start();
      await expect.poll(() => heldRun.world.workflow(run).query('status')).toMatchObject({ status: 'queued' });
      return run;
    },
  },
  'waiting for its time to start': {
    cleanups: 0,
    reach: (heldRun) => waiting('start:', heldRun.start([], { startAt: '1h' })),
  },
  'queued for a place': {
    cleanups: 0,
    async reach(heldRun) {
      heldRun.other = await heldAt(heldRun.hold('work'), beside(heldRun, [heldRun.calls('work')], 'single'));
      return waiting('concurrency:agent', heldRun.start([], { agent: 'single' }));
    },
  },
  'waiting for a rate limit': { reach: (heldRun) => waiting('rate:', after(heldRun, [], { agent: 'metered' })) },
  'held back by a provider that throttles': {
    async reach(heldRun) {
      const refused = await until('retry', beside(heldRun, [THROTTLED], 'main'));
      await refused.abort();
      await refused.result();
      const run = await waiting('throttle:', heldRun.start());
      heldRun.makeRoom = () => heldRun.world.store.transaction(({ db }) => db.deleteFrom('throttles').execute());
      return run;
    },
  },
  "waiting for a tool's place": {
    outcomes: ['error', 'cancelled'],
    reach: (heldRun) =>
      heldAt(
        heldRun.hold('work', { heeds: true }),
        waiting('concurrency:tool', after(heldRun, [heldRun.calls('single', 'single')])),
      ),
  },
  opening: { reach: (heldRun) => heldAt(heldRun.hold('beforeRun'), heldRun.start()) },
  'between turns': { reach: (heldRun) => heldAt(heldRun.hold('stopWhen'), after(heldRun, [], { agent: 'pausing' })) },
  'preparing a request': {
    reach: (heldRun) => heldAt(heldRun.hold('prepareStep', { when: ({ turn }) => turn === 2 }), after(heldRun, [])),
  },
  streaming: { stream: true, reach: (heldRun) => until('text_delta', after(heldRun, [STREAMING])) },
  'waiting to retry a request': { reach: (heldRun) => until('retry', after(heldRun, [OVERLOADED])) },
  'vetting its calls': {
    outcomes: ['cancelled', 'cancelled'],
    reach: (heldRun) => heldAt(heldRun.hold('beforeTool'), heldRun.start([heldRun.calls('work', 'work')])),
  },
  'in parallel tools': {
    outcomes: ['error', 'error'],
    reach(heldRun) {
      heldRun.hold('work', { heeds: true });
      return passed(heldRun, 'work', 2, after(heldRun, [heldRun.calls('work', 'work')]));
    },
  },
  'in the first of two tools in order': {
    outcomes: ['error', 'cancelled'],
    reach: (heldRun) =>
      heldAt(
        heldRun.hold('work', { heeds: true }),
        after(heldRun, [heldRun.calls('work', 'work')], { agent: 'inOrder' }),
      ),
  },
  'waiting to retry a tool': {
    outcomes: ['unknown'],
    async reach(heldRun) {
      const run = await passed(heldRun, 'busy', 1, after(heldRun, [heldRun.calls('busy')]));
      const stages = heldRun.world.store.db.selectFrom('calls').select('stage').where('runId', '=', run.id);
      await expect.poll(() => stages.execute()).toContainEqual({ stage: 'ready' });
      return run;
    },
  },
  'paused before it begins': {
    cleanups: 0,
    async reach(heldRun) {
      await heldRun.world.reins.pause({ agent: 'single' });
      heldRun.makeRoom = () => heldRun.world.reins.resume({ agent: 'single' });
      return waiting('pause:agent:single', heldRun.start([], { agent: 'single' }));
    },
  },
  'paused between turns': {
    async reach(heldRun) {
      const run = await heldAt(heldRun.hold('look'), after(heldRun, []));
      await run.pause();
      heldRun.release();
      return waiting('pause:run', run);
    },
  },
  'paused for an error': {
    reach: (heldRun) => parked('paused', after(heldRun, [{ status: 401 }], { agent: 'patient' })),
  },
  "paused at a child's call": {
    ...{ children: 1, cleanups: 2, outcomes: ['cancelled', 'cancelled'] },
    async reach(heldRun) {
      const reply = heldRun.calls('work');
      const scope = { tool: reply.calls[0].name };
      await heldRun.world.reins.pause(scope);
      heldRun.makeRoom = () => heldRun.world.reins.resume(scope);
      return parked('paused', after(heldRun, [heldRun.calls('child'), reply]));
    },
  },
  'asking what came of a call': {
    // The question comes only once the lease is over.
    ...{ questions: 1, outcomes: ['unknown'], timing: { heartbeatTimeout: '2s' } },
    reach: (heldRun) => parked('awaiting_answer', after(heldRun, [heldRun.calls('doubtful')])),
  },
  'awaiting approval': {
    approvals: 2,
    outcomes: ['cancelled', 'cancelled'],
    reach: (heldRun) => parked('awaiting_approval', after(heldRun, [heldRun.calls('pay', 'pay')])),
  },
  'awaiting answers': {
    questions: 1,
    outcomes: ['cancelled'],
    reach: (heldRun) => parked('awaiting_answer', after(heldRun, [heldRun.calls('question')])),
  },
  'asking its user, in a child': {
    ...{ wakesOnMessage: true, children: 1, cleanups: 2, questions: 1 },
    outcomes: ['cancelled', 'cancelled'],
    reach: (heldRun) => parked('awaiting_answer', after(heldRun, [heldRun.calls('child'), heldRun.calls('askUser')])),
  },
  sleeping: {
    wakesOnMessage: true,
    outcomes: ['cancelled'],
    reach: (heldRun) => parked('sleeping', after(heldRun, [heldRun.calls('sleep')])),
  },
  'streaming beside a task': {
    stream: true,
    outcomes: ['error'],
    reach: (heldRun) =>
      heldAt(
        heldRun.hold('work', { heeds: true }),
        until('text_delta', after(heldRun, [heldRun.calls('task'), STREAMING])),
      ),
  },
  'in a call that waits for a task': {
    wakesOnMessage: true,
    outcomes: ['cancelled', 'error'],
    reach: (heldRun) =>
      heldAt(
        heldRun.hold('work', { heeds: true }),
        waiting('task:', after(heldRun, [heldRun.calls('task'), heldRun.calls('wait_for_tasks')])),
      ),
  },
  'done but for a job in the background': {
    wakesOnMessage: true,
    jobs: 1,
    outcomes: ['cancelled'],
    reach: (heldRun) => parked('awaiting_job', waiting('task:', after(heldRun, [heldRun.calls('jobTask')]))),
  },
  'done but for a child in the background': {
    ...{ wakesOnMessage: true, children: 1, cleanups: 2, questions: 1 },
    outcomes: ['cancelled', 'cancelled'],
    reach(heldRun) {
      const either = ({ lastUser }) => (lastUser === 'Help.' ? heldRun.calls('question') : 'Done.');
      return parked('awaiting_answer', waiting('task:', after(heldRun, [heldRun.calls('childTask'), either, either])));
    },
  },
  "submitting a tool's job": {
    jobs: 1,
    outcomes: ['cancelled'],
    reach: (heldRun) => heldAt(heldRun.hold('submit'), after(heldRun, [heldRun.calls('polledJob')])),
  },
  "awaiting a tool's job": {
    jobs: 1,
    outcomes: ['cancelled'],
    reach: (heldRun) => parked('awaiting_job', after(heldRun, [heldRun.calls('outsideJob')])),
  },
  "polling a tool's job": {
    jobs: 1,
    outcomes: ['cancelled'],
    reach: (heldRun) => heldAt(heldRun.hold('poll', { heeds: true }), after(heldRun, [heldRun.calls('polledJob')])),
  },
  'submitting a deferred request': { jobs: 1, reach: (heldRun) => heldAt(heldRun.hold('submit'), toBatch(heldRun)) },
  'awaiting a deferred request': { jobs: 1, reach: (heldRun) => passed(heldRun, 'poll', 1, toBatch(heldRun)) },
  'polling a deferred request': {
    jobs: 1,
    reach: (heldRun) => heldAt(heldRun.hold('poll', { heeds: true }), toBatch(heldRun)),
  },
  'in a child that streams': {
    children: 1,
    cleanups: 2,
    stream: true,
    outcomes: ['cancelled'],
    reach: (heldRun) => until('text_delta', after(heldRun, [heldRun.calls('child'), STREAMING])),
  },
  "in a grandchild's tool": {
    children: 2,
    cleanups: 3,
    outcomes: ['error', 'cancelled', 'cancelled'],
    reach: (heldRun) =>
      heldAt(
        heldRun.hold('work', { heeds: true }),
        heldRun.start([heldRun.calls('child'), heldRun.calls('child'), heldRun.calls('work')]),
      ),
  },
  'in a child awaiting approval and a job': {
    children: 1,
    cleanups: 2,
    approvals: 1,
    jobs: 1,
    outcomes: ['cancelled', 'cancelled', 'cancelled'],
    reach: (heldRun) =>
      passed(heldRun, 'poll', 1, after(heldRun, [heldRun.calls('child'), heldRun.calls('pay', 'polledJob')])),
  },
  'deciding on a summary': { reach: (heldRun) => heldAt(heldRun.hold('beforeCompaction'), after(heldRun, [OVERFLOW])) },
  'making a summary': {
    stream: true,
    reach: (heldRun) => passed(heldRun, 'request', 3, after(heldRun, [OVERFLOW, STREAMING])),
  },
  'retrying a summary': { reach: (heldRun) => until('retry', after(heldRun, [OVERFLOW, OVERLOADED])) },
  'compacting on request': {
    operation: true,
    stream: true,
    reach: (heldRun) =>
      passed(
        heldRun,
        'request',
        1,
        operation(heldRun, [STREAMING], (thread) => thread.compact()),
      ),
  },
  'about to navigate': {
    operation: true,
    reach: (heldRun) =>
      heldAt(
        heldRun.hold('beforeNavigation'),
        operation(heldRun, [], (thread, entry) => thread.navigate(entry)),
      ),
  },
  'about to finish': { reach: (heldRun) => heldAt(heldRun.hold('beforeRunEnd'), after(heldRun, [])) },
};
