import { randomBytes } from 'node:crypto';
import { defaultPayloadConverter } from '@temporalio/common';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { gate } from '../../../src/testing/index.js';
import { callsThenEchoes, eventOf, startWorld, untilStatus } from '../../support/world.js';
import { named, toolThat } from '../teams/script.js';
import { canariesIn } from '../tenants/canary.js';
import { rawHistoryOf } from '../tenants/support.js';
import { detailsOf, endedIn, reportsOf } from './shown.js';

let held = gate();
const tokens = [];
const inputSchema = z.looseObject({});
const tool = (execute, more) => toolThat(execute, { inputSchema, ...more });
const throws = ({ why = 'No route to the ledger.' }) => Promise.reject(new Error(why));
const tools = {
  read: tool(() => 'x'.repeat(4096)),
  echo: tool((input) => input),
  ledger: tool(throws),
  quick: tool(({ n }) => (n === 1 ? throws({}) : `Got ${n}.`), { inline: true }),
  pay: tool(({ cents }) => `Paid ${cents}.`, { needsApproval: true }),
  banned: tool(() => 'Never.'),
  ask: tool(undefined),
  build: tool(undefined, { job: { start: (_, ctx) => tokens.push(ctx.jobToken), cancel() {} } }),
  later: tool(() => 'Found.', { background: true }),
  hold: tool((_, ctx) => held.wait(ctx.abortSignal)),
};
const toolApproval = { banned: { type: 'denied', reason: 'Not here.' } };
const hooks = { afterTool: ({ result }) => (result?.pin ? { result: 'Hidden.' } : undefined) };
const agents = (model) => [
  named('clerk', model, { tools, toolApproval, maxTurns: 51 }),
  named('plain', model, { tools: { quick: tools.quick, read: tools.read }, maxTurns: 51 }),
  named('hooked', model, { tools: { card: tool(() => ({ pin: 1234 })) }, hooks }),
  named('noted', model, { tools, toolApproval: { pay: { type: 'user-approval', reason: 'CANARY_note' } } }),
];
const world = await startWorld({ agents, shared: true });

function start(respond, agent = 'clerk') {
  world.server.respond = respond;
  return world.reins.start({ agent, input: 'Go.' });
}

/** One call in each of so many turns. */
function inTurns(turns, callOf) {
  let n = 0;
  return () => (n < turns ? { calls: [callOf(++n)] } : 'Done.');
}

test('a tool that keeps throwing is seen with its arguments and its error, each time', async () => {
  const run = await start(inTurns(3, (n) => ({ name: 'ledger', input: { n } })));
  const result = expect.stringContaining('No route to the ledger.');
  expect(await endedIn(world, run)).toEqual(
    [1, 2, 3].map((n) => ({ tool: 'ledger', input: { n }, outcome: 'error', result })),
  );
});

test('inline turns list the calls that went wrong and the latest, and count the rest', async () => {
  const run = await start(
    inTurns(12, (n) => ({ name: 'quick', input: { n } })),
    'plain',
  );
  const [{ ended, moreEnded }, ...others] = await reportsOf(world, run);
  expect([ended.map(({ input }) => input.n), moreEnded, others]).toEqual([[1, 6, 7, 8, 9, 10, 11, 12], 4, []]);
  expect([ended[0].outcome, ended[7].result]).toEqual(['error', 'Got 12.']);
});

test('a result has 60 characters, or 200 if the call went wrong', async () => {
  const run = await start(callsThenEchoes('read', { name: 'ledger', input: { why: 'w'.repeat(1000) } }));
  const lengths = (await endedIn(world, run)).map(({ tool, result }) => [tool, result.length]);
  expect(Object.fromEntries(lengths)).toEqual({ read: 60, ledger: 200 });
});

test('a call is reported by its Tool activity, an inline or banned one by the Model, and a stopped one as the run settles', async () => {
  const names = ['read', 'quick', 'banned', 'pay'];
  const run = await start(inTurns(4, (n) => ({ name: names[n - 1] })));
  await untilStatus(run, 'awaiting_approval');
  await run.abort();
  await world.workflow(run).result();
  const { events } = await world.history(run);
  const read = (payloads) => payloads?.payloads?.[0] && defaultPayloadConverter.fromPayload(payloads.payloads[0]);
  const reporters = events.flatMap(
    ({ activityTaskCompletedEventAttributes: done, markerRecordedEventAttributes: marker }) => {
      const by = done
        ? events[Number(done.scheduledEventId) - 1].activityTaskScheduledEventAttributes.activityType.name
        : read(marker?.details.data)?.activity_type;
      return read(done?.result ?? marker?.details.result)?.ended?.map(({ tool }) => `${tool} ${by}`) ?? [];
    },
  );
  expect(reporters).toEqual(['read reinsTool', 'quick reinsStep', 'banned reinsStep', 'pay reinsSettleQuickly']);
});

test('a job is reported when it ends', async () => {
  const run = await start(callsThenEchoes({ name: 'build', input: { ref: 'main' } }));
  await expect.poll(() => tokens).toHaveLength(1);
  await world.reins.jobs.complete(tokens.pop(), 'Built.');
  expect(await endedIn(world, run)).toEqual([
    { tool: 'build', input: { ref: 'main' }, outcome: 'ok', result: 'Built.' },
  ]);
});

test('calls that a rule, a client or a signal denies are reported once, and an edited one as it ran', async () => {
  const run = await start(callsThenEchoes('banned', ...[1, 2, 3].map((cents) => ({ name: 'pay', input: { cents } }))));
  await untilStatus(run, 'awaiting_approval');
  await run.deny('a1', { reason: 'Too little.' });
  await world.workflow(run).signal('deny', 'a2');
  await run.approve('a3', { input: { cents: 4 } });
  const ended = await endedIn(world, run);
  expect(ended.toSorted((a, b) => (a.input.cents ?? 0) - (b.input.cents ?? 0))).toMatchObject([
    { tool: 'banned', outcome: 'denied', result: expect.stringContaining('Not here.') },
    { input: { cents: 1 }, outcome: 'denied', result: expect.stringContaining('Too little.') },
    { input: { cents: 2 }, outcome: 'denied' },
    { input: { cents: 4 }, outcome: 'ok', result: expect.stringContaining('Paid 4.') },
  ]);
});

test("a background task is reported in its own workflow's history", async () => {
  const run = await start(inTurns(1, () => ({ name: 'later', input: { q: 'why' } })));
  expect(await endedIn(world, run)).toEqual([]);
  const { events } = await world.history(run);
  const [{ workflowId }] = events.flatMap((it) => it.startChildWorkflowExecutionInitiatedEventAttributes ?? []);
  expect(await endedIn(world, workflowId)).toEqual([
    { tool: 'later', input: { q: 'why' }, outcome: 'ok', result: 'Found.' },
  ]);
});

test.each([
  ['pay', 'approval_requested'],
  ['build', 'job_start'],
  ['hold', undefined],
])('a call to %s that an abort ends is reported once', async (name, event) => {
  held = gate();
  const run = await start(callsThenEchoes({ name, input: { cents: 1 } }));
  await (event ? eventOf(run, event) : held.reached);
  await world.workflow(run).signal('abort');
  const { outcome } = await eventOf(run, 'tool_end');
  expect(await endedIn(world, run)).toMatchObject([{ tool: name, input: { cents: 1 }, outcome }]);
});

test('a report has no credential, and nothing that afterTool has hidden', async () => {
  const input = { url: `https://x.test/?key=${'k'.repeat(200)}`, password: 'hunter2', key: 'a', auth: { x: 'b' } };
  const [report] = await endedIn(world, await start(callsThenEchoes({ name: 'ledger', input })));
  expect(report.input).toEqual({
    url: 'https://x.test/?key=[redacted]',
    password: '[redacted]',
    key: 'a',
    auth: { x: '[redacted]' },
  });
  expect(await endedIn(world, await start(callsThenEchoes('card'), 'hooked'))).toMatchObject([{ result: 'Hidden.' }]);
});

test("an approval's and a question's arguments are not masked", async () => {
  const keys = { pay: `sk-${'p'.repeat(30)}`, ask: `sk-${'q'.repeat(30)}` };
  const run = await start(
    callsThenEchoes(...Object.entries(keys).map(([name, token]) => ({ name, input: { token } }))),
  );
  for (const key of Object.values(keys)) await expect.poll(() => rawHistoryOf(world, run)).toContain(key);
  await run.abort();
});

test('a report stays small, whatever the name and the arguments that a model makes up', async () => {
  const input = Object.fromEntries(Array.from({ length: 500 }, (_, n) => [`${'n'.repeat(50)}${n}`, 'v'.repeat(50)]));
  const [report] = await endedIn(world, await start(inTurns(1, () => ({ name: 't'.repeat(64), input }))));
  expect(JSON.stringify(report).length).toBeLessThan(600);
});

test('50 turns with 4 KB arguments and results leave at most 3 KB of history a turn', async () => {
  const call = (n) => ({ name: 'read', input: { path: `src/${n}.ts`, text: 'y'.repeat(4096) } });
  const run = await start(inTurns(50, call), 'plain');
  expect(await endedIn(world, run)).toHaveLength(50);
  const { historySize } = await world.workflow(run).describe();
  expect(historySize / 50).toBeLessThanOrEqual(3000);
}, 240_000);

test.each([
  ['previews on', {}, 'argument edit input note reason said steer thrown tool'],
  ['previews: false', { previews: false }, ''],
  ['encryption', { encryptionKeys: [randomBytes(32).toString('base64')] }, ''],
])('what can be read in the history and the details with %s', async (_, options, readable) => {
  const input = { CANARY_argument: 'CANARY_argument' };
  const calls = [
    ...['pay', 'pay', 'echo', 'CANARY_tool', 'pay'].map((name) => ({ name, input })),
    { name: 'ledger', input: { why: 'CANARY_thrown' } },
  ];
  const own = await startWorld({ agents, respond: () => ({ text: 'CANARY_said', calls }), ...options });
  const run = await own.reins.start({ agent: 'noted', input: 'CANARY_input' });
  await untilStatus(run, 'awaiting_approval');
  await run.steer('CANARY_steer');
  await run.approve('a1', { input: { cents: 'CANARY_edit' } });
  await run.deny('a2', { reason: 'CANARY_reason' });
  await expect.poll(async () => (await rawHistoryOf(own, run)).match(/"outcome":/g)).toHaveLength(5);
  const details = await detailsOf(own, run);
  for (const text of ['Queued for the model', '**Approval a3**: `pay`', 'To read it']) expect(details).toContain(text);
  await run.abort();
  expect((await own.workflow(run).result()).neverDelivered).toHaveLength(1);
  const words = canariesIn(details + (await rawHistoryOf(own, run))).map((word) => word.slice('CANARY_'.length));
  expect(words.join(' ')).toBe(readable);
});
