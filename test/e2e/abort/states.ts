import { expect } from 'vitest';
import { eventOf, untilStatus } from '../../support/world.js';
import { never } from './scene.js';

const THROTTLED = { status: 429, headers: { 'retry-after': '3600' } };
const OVERFLOW = {
  status: 400,
  body: { error: { message: "This model's maximum context length is 100 tokens.", code: 'context_length_exceeded' } },
};
const STREAMING = { text: 'Let me', hold: never };

/** Starts a run that has one ordinary turn, in the scene's tool mode, before these replies. */
const after = (scene, replies, options) => scene.start([scene.calls('look'), ...replies], options);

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

async function passed(scene, point, times, starting) {
  const run = await starting;
  await expect.poll(() => scene.count(point)).toBe(times);
  return run;
}

/** Gives the thread a finished run, and starts an operation on it. */
async function operation(scene, replies, start) {
  await (await after(scene, [])).result();
  scene.log.length = 0;
  scene.replies.push(...replies);
  return start(scene.thread, (await scene.thread.entries()).items[0].id);
}

const toBatch = (scene) => after(scene, [scene.calls('transfer_to_batch')]);

/**
 * Every state that a run can be stopped in. `reach` resolves with a run that stays in it. The rest says what stopping
 * has to deal with there: `cleanups` (one for each run that began; default 1), `jobs`, `approvals`, `children`, an open
 * `stream`, and the `outcomes` of the calls that were open, innermost first.
 */
export const STATES = {
  'not yet picked up': { noWorker: true, cleanups: 0, reach: (scene) => after(scene, []) },
  'queued for a lock': {
    cleanups: 0,
    async reach(scene) {
      const elsewhere = { thread: `${scene.id}-holder` };
      scene.holder = await parked('awaiting_approval', scene.start([scene.calls('pay')], elsewhere));
      const run = await scene.start();
      await expect.poll(() => scene.world.workflow(run).query('status')).toMatchObject({ status: 'queued' });
      return run;
    },
  },
  opening: { reach: (scene) => heldAt(scene.hold('beforeRun'), scene.start()) },
  'between turns': { reach: (scene) => heldAt(scene.hold('stopWhen'), after(scene, [], { agent: 'pausing' })) },
  'preparing a request': {
    reach: (scene) => heldAt(scene.hold('prepareStep', { when: ({ turn }) => turn === 2 }), after(scene, [])),
  },
  streaming: { stream: true, reach: (scene) => until('text_delta', after(scene, [STREAMING])) },
  'waiting to retry a request': { reach: (scene) => until('retry', after(scene, [THROTTLED])) },
  'vetting its calls': {
    outcomes: ['cancelled', 'cancelled'],
    reach: (scene) => heldAt(scene.hold('beforeTool'), scene.start([scene.calls('work', 'work')])),
  },
  'in parallel tools': {
    outcomes: ['error', 'error'],
    reach(scene) {
      scene.hold('work', { heeds: true });
      return passed(scene, 'work', 2, after(scene, [scene.calls('work', 'work')]));
    },
  },
  'in the first of two tools in order': {
    outcomes: ['error', 'cancelled'],
    reach: (scene) =>
      heldAt(scene.hold('work', { heeds: true }), after(scene, [scene.calls('work', 'work')], { agent: 'inOrder' })),
  },
  'waiting to retry a tool': {
    outcomes: ['unknown'],
    async reach(scene) {
      const run = await passed(scene, 'busy', 1, after(scene, [scene.calls('busy')]));
      const stages = scene.world.store.db.selectFrom('calls').select('stage').where('runId', '=', run.id);
      await expect.poll(() => stages.execute()).toContainEqual({ stage: 'ready' });
      return run;
    },
  },
  'awaiting approval': {
    approvals: 2,
    outcomes: ['cancelled', 'cancelled'],
    reach: (scene) => parked('awaiting_approval', after(scene, [scene.calls('pay', 'pay')])),
  },
  "submitting a tool's job": {
    jobs: 1,
    outcomes: ['cancelled'],
    reach: (scene) => heldAt(scene.hold('submit'), after(scene, [scene.calls('polledJob')])),
  },
  "awaiting a tool's job": {
    jobs: 1,
    outcomes: ['cancelled'],
    reach: (scene) => parked('awaiting_job', after(scene, [scene.calls('outsideJob')])),
  },
  "polling a tool's job": {
    jobs: 1,
    outcomes: ['cancelled'],
    reach: (scene) => heldAt(scene.hold('poll', { heeds: true }), after(scene, [scene.calls('polledJob')])),
  },
  'submitting a deferred request': { jobs: 1, reach: (scene) => heldAt(scene.hold('submit'), toBatch(scene)) },
  'awaiting a deferred request': { jobs: 1, reach: (scene) => passed(scene, 'poll', 1, toBatch(scene)) },
  'polling a deferred request': {
    jobs: 1,
    reach: (scene) => heldAt(scene.hold('poll', { heeds: true }), toBatch(scene)),
  },
  'in a child that streams': {
    children: 1,
    cleanups: 2,
    stream: true,
    outcomes: ['cancelled'],
    reach: (scene) => until('text_delta', after(scene, [scene.calls('child'), STREAMING])),
  },
  "in a grandchild's tool": {
    children: 2,
    cleanups: 3,
    outcomes: ['error', 'cancelled', 'cancelled'],
    reach: (scene) =>
      heldAt(
        scene.hold('work', { heeds: true }),
        scene.start([scene.calls('child'), scene.calls('child'), scene.calls('work')]),
      ),
  },
  'in a child awaiting approval and a job': {
    children: 1,
    cleanups: 2,
    approvals: 1,
    jobs: 1,
    outcomes: ['cancelled', 'cancelled', 'cancelled'],
    reach: (scene) => passed(scene, 'poll', 1, after(scene, [scene.calls('child'), scene.calls('pay', 'polledJob')])),
  },
  'deciding on a summary': { reach: (scene) => heldAt(scene.hold('beforeCompaction'), after(scene, [OVERFLOW])) },
  'making a summary': {
    stream: true,
    reach: (scene) => passed(scene, 'request', 3, after(scene, [OVERFLOW, STREAMING])),
  },
  'retrying a summary': { reach: (scene) => until('retry', after(scene, [OVERFLOW, THROTTLED])) },
  'compacting on request': {
    operation: true,
    stream: true,
    reach: (scene) =>
      passed(
        scene,
        'request',
        1,
        operation(scene, [STREAMING], (thread) => thread.compact()),
      ),
  },
  'about to navigate': {
    operation: true,
    reach: (scene) =>
      heldAt(
        scene.hold('beforeNavigation'),
        operation(scene, [], (thread, entry) => thread.navigate(entry)),
      ),
  },
  'about to finish': { reach: (scene) => heldAt(scene.hold('beforeRunEnd'), after(scene, [])) },
};
