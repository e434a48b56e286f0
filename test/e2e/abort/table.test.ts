import { expect, test } from 'vitest';
import { isSecondPass, storeKinds } from '../../support/stores.js';
import { closedAs, createHeldRun, ended, marked, STOPS, startStoppingWorld } from './held-run.js';
import { STATES } from './states.js';

const worlds = {};
for (const kind of storeKinds) worlds[kind] = await startStoppingWorld({ kind, shared: true });

// Each state meets every way of stopping, both tool modes and both stores. The pairings shift from row to row. The
// first pass takes one case of each row, and the second takes the rest.
const stops = Object.keys(STOPS);
const cases = Object.keys(STATES).flatMap((state, row) =>
  stops
    .map((stop, column) => [
      state,
      stop,
      ['default', 'inline'][(row + column) % 2],
      storeKinds[((row >> 1) + ((column + 1) >> 1)) % storeKinds.length],
    ])
    .filter((_, column) => (column === row % stops.length) !== isSecondPass),
);

const texts = (items) => items.map(({ text }) => text);

test.each(cases)('stops a run that is %s, by %s (%s tools, %s)', async (name, stop, mode, kind) => {
  const { reach, noWorker, timing, operation, stream, wakesOnMessage, ...open } = STATES[name];
  const takesMessages = !operation && !wakesOnMessage;
  const { cleanups = 1, jobs = 0, approvals = 0, questions = 0, children = 0, outcomes = [] } = open;
  const world = noWorker || timing ? await startStoppingWorld({ kind, timing, worker: !noWorker && {} }) : worlds[kind];
  const heldRun = createHeldRun(world, mode);
  const run = await reach(heldRun);

  const { thread } = heldRun;
  if (takesMessages) {
    await run.steer('steer');
    await run.followUp('follow-up');
  }
  await thread.enqueue('write', 'write');
  await thread.enqueue('nextRun', 'next');
  const before = { log: heldRun.log.length, entries: await thread.entries() };

  await STOPS[stop](world, run);
  if (noWorker) await world.startWorker();
  const marker = await marked(run);
  // What was held comes back after the marker. Tools and polls are left to their abort signal.
  heldRun.release(['work', 'poll']);
  const { result, events, ofType } = await ended(run);

  // One result for each run of the tree, and the workflows close to match.
  const reason = stop === 'a cancel request' ? 'The workflow was asked to cancel.' : 'Enough.';
  expect(result).toMatchObject({ status: 'aborted', reason, error: undefined, warnings: [] });
  expect(ofType('run_end').map(({ status }) => status)).toEqual(Array(children + 1).fill('aborted'));
  expect(ofType('abort')).toHaveLength(children + 1);
  expect(await closedAs(world, run)).toBe(stop === 'a cancel request' ? 'CANCELLED' : 'COMPLETED');
  for (const { runId } of ofType('run_start').slice(1)) {
    expect(await closedAs(world, runId)).toMatch(/^(CANCELLED|COMPLETED)$/);
  }
  if (stream) await heldRun.requests.at(-1).closed;

  // After the marker, only what belongs to stopping: each job is cancelled once, and then each cleanup runs once.
  const stopping = heldRun.log.slice(before.log).filter((point) => point !== 'afterTool');
  expect(stopping).toEqual([...Array(jobs).fill('cancel'), ...Array(cleanups).fill('drop sandbox')]);
  const later = events.filter(({ cursor }) => cursor > marker.cursor);
  const begins = ({ type, kind }) =>
    /_start$|_requested$|_asked$/.test(type) || (type === 'message' && kind !== 'task');
  expect(later.filter(begins)).toEqual([]);
  expect(later.filter(({ type }) => /^(tool|task)_end$/.test(type)).map(({ outcome }) => outcome)).toEqual(outcomes);
  expect(ofType('job_end').map(({ outcome }) => outcome)).toEqual(Array(jobs).fill('cancelled'));
  expect(ofType('approval_closed').map(({ approval }) => approval.status)).toEqual(Array(approvals).fill('cancelled'));
  expect(ofType('question_closed').map(({ question }) => question.status)).toEqual(Array(questions).fill('cancelled'));
  expect(await run.status()).toMatchObject({ approvals: [], questions: [] });
  for (const { toolCallId } of ofType('task_start')) {
    expect(await closedAs(world, `reins-task-${toolCallId}`)).toBe('COMPLETED');
  }
  const entries = await thread.entries();
  expect(entries.items.filter((entry) => /compaction|summary/.test(entry.kind))).toEqual([]);
  if (operation) expect(entries).toEqual(before.entries);

  // Steers and follow-ups come back, and the rest of the inbox stays.
  expect(texts(result.returned)).toEqual(takesMessages ? ['steer', 'follow-up'] : []);
  expect(marker.returned).toEqual(result.returned);
  expect(texts(await thread.inbox())).toEqual(['write', 'next']);

  // The thread and the lock are free, and a strict provider accepts the transcript.
  heldRun.release();
  heldRun.replies.length = 0;
  if (heldRun.holder) await heldRun.holder.approve('a1');
  await (heldRun.holder ?? heldRun.other)?.result();
  await heldRun.makeRoom?.();
  expect(await world.store.db.selectFrom('tickets').selectAll().where('runId', '=', run.id).execute()).toEqual([]);
  const next = await heldRun.start([], { input: 'Go on.', whenBusy: 'reject' });
  expect(await next.result()).toMatchObject({ status: 'completed', text: 'Done.' });
  expect(world.server.violations).toEqual([]);
  expect(JSON.stringify(heldRun.requests.at(-1).messages)).not.toMatch(/steer|follow-up|Let me/);
});
