import { convertArrayToReadableStream, MockLanguageModelV4 } from 'ai/test';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { defineTool } from '../../../src/index.js';
import { gate } from '../../../src/testing/index.js';
import { eventOf, eventsOf, untilStatus } from '../../support/world.js';
import { calls, startScriptedWorld } from '../waits/scripted-runs.js';
import { ofType } from './harness.js';

const PART = { type: 'data-chart', data: [1] };
const PICTURE = { mediaType: 'image/png', data: { type: 'data', data: 'iVBORw0KGgo=' } };
const SEARCH = { toolCallId: 's', toolName: 'search', providerExecuted: true };
const RICH_ANSWER = [
  { type: 'reasoning-file', ...PICTURE },
  { type: 'tool-call', ...SEARCH, input: '{}' },
  { type: 'tool-result', ...SEARCH, result: 'Found.' },
  { type: 'source', sourceType: 'url', id: 'a', url: 'https://example.com/' },
  { type: 'file', ...PICTURE },
  ...['One.', 'Two.'].map((delta) => ({ type: 'text-delta', id: delta, delta })),
  { type: 'finish', finishReason: { unified: 'stop' }, usage: { inputTokens: {}, outputTokens: {} } },
];
const world = await startScriptedWorld({
  shared: true,
  moreTools: () => ({ chart: defineTool({ inputSchema: z.object({}), execute: (_, ctx) => ctx.emit(PART) }) }),
  variants: {
    typed: { output: z.object({ cents: z.number() }) },
    looping: { loopGuard: { repeats: 2 } },
    rich: {
      model: new MockLanguageModelV4({ doStream: async () => ({ stream: convertArrayToReadableStream(RICH_ANSWER) }) }),
    },
  },
});
const kindsOf = async (run) => ofType(await eventsOf(run), 'message').map(({ kind }) => kind);

test('events name their run, their entries and their calls, and have the first 100,000 characters of a message', async () => {
  const run = await world.start([calls('chart', ['helper', { input: 'Help.' }])], {
    input: 'x'.repeat(100_001),
    thread: 'fields',
  });
  const events = await eventsOf(run, { children: true });
  const own = events.filter(({ runId }) => runId === run.id);
  const { items: entries } = await world.reins.thread('fields').entries();
  expect(ofType(events, 'run_start')).toMatchObject([
    { agent: 'lead', thread: 'fields' },
    { agent: 'helper', parentId: run.id },
  ]);
  expect(ofType(own, 'message')).toMatchObject([{ kind: 'input', entries: [entries[0].id] }]);
  expect(ofType(own, 'message')[0].text).toHaveLength(100_000);
  expect(ofType(own, 'turn_start')).toMatchObject([1, 2].map((turn) => ({ turn, agent: 'lead' })));
  expect(ofType(own, 'turn_end')[0]).toMatchObject({ turn: 1, entry: entries[1].id, usage: { requests: 1 } });
  expect(ofType(own, 'tool_data')).toMatchObject([{ toolCallId: ofType(own, 'tool_start')[0].toolCallId, part: PART }]);
  expect(own.at(-1)).toMatchObject({ status: 'completed', usage: (await run.result()).usage });

  const thread = world.reins.thread('fields');
  expect(await eventOf(await thread.compact(), 'compaction_start')).toMatchObject({ reason: 'manual' });
  for (const entry of [entries[0].id, null])
    expect(await eventOf(await thread.navigate(entry), 'navigation_start')).toMatchObject({ entry: entry ?? '' });
});

test('a message says whether it is a repair or a notice', async () => {
  const typed = await world.start(['Five.', '{"cents": 5}'], { agent: 'typed' });
  const looping = await world.start([calls('echo'), calls('echo')], { agent: 'looping' });
  expect([await kindsOf(typed), await kindsOf(looping)]).toEqual([
    ['input', 'repair'],
    ['input', 'notice'],
  ]);
});

test("an answer's other parts have events, and its second text is a new part", async () => {
  const events = await eventsOf(await world.start([], { agent: 'rich' }));
  const types = ofType(events, 'part_delta').map(({ part }) => part.type);
  expect(types).toEqual(['reasoning-file', 'provider-call', 'provider-result', 'source', 'file']);
  expect(ofType(events, 'text_delta').map(({ isNewPart }) => isNewPart)).toEqual([undefined, true]);
});

test('a task, its job, a pause, an abort and a retry say what they are about', async () => {
  const jobStart = gate();
  const cancel = { ...calls(['cancel_task', { id: 't1' }]), hold: jobStart.wait() };
  const run = await world.start([calls('jobTask'), cancel, calls('anything')]);
  const { jobId } = await eventOf(run, 'job_start');
  jobStart.open();
  await untilStatus(run, 'awaiting_answer');
  await run.pause({ by: 'ada', reason: 'Wait.' });
  await run.resume({ by: 'kim', reason: 'Go.' });
  const item = await run.steer('Too late.');
  await run.abort({ by: 'ada', reason: 'Enough.' });
  const events = await eventsOf(run);
  const [{ toolCallId }] = ofType(events, 'tool_start');
  const task = { taskId: 't1', toolCallId, tool: 'jobTask' };
  expect(Object.fromEntries(events.map((event) => [event.type, event]))).toMatchObject({
    task_start: task,
    job_start: { toolCallId },
    task_cancel: { taskId: 't1' },
    job_end: { jobId, outcome: 'cancelled' },
    task_end: { ...task, outcome: 'cancelled' },
    paused: { by: 'ada', reason: 'Wait.' },
    resumed: { by: 'kim', reason: 'Go.' },
    abort: { by: 'ada', reason: 'Enough.', returned: [{ id: item.id }] },
    run_end: { status: 'aborted', reason: 'Enough.' },
  });
  expect(await eventOf(await run.retry(), 'run_start')).toMatchObject({ retryOf: run.id });
});

test('a result lists the first hundred warnings', async () => {
  const run = await world.start([calls('anything')]);
  await untilStatus(run, 'awaiting_answer');
  await world.store.withRun(run.id, (draft, it) => {
    for (let n = 1; n <= 101; n++) draft.emit(it, { type: 'warning', code: 'hook_failed', message: `${n}` });
  });
  await run.abort();
  const { warnings } = await run.result();
  expect([warnings.length, warnings.at(-1).message]).toEqual([100, '100']);
});
