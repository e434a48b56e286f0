import { beforeEach, expect, test } from 'vitest';
import { defineExternalAgent } from '../../../src/index.js';
import { type Gate, gate } from '../../../src/testing/index.js';
import { callsThenEchoes, eventOf, startWorld } from '../../support/world.js';
import { finish, named, play, task } from './script.js';

let log: string[];
let held: Gate;
beforeEach(() => {
  [log, held] = [[], gate()];
});

/** An agent in this process, which logs its prompts. The protocol and the processes are tested in test/slow. */
const driver = {
  open: async ({ onUpdate, requestPermission }) => ({
    async prompt(text) {
      log.push(text);
      if (text === 'Hold.') await held.wait();
      if (text === 'Ask.') await requestPermission({ tool: 'write', input: {} });
      onUpdate({ kind: 'text', text: 'Said.' });
      return { stopReason: text === 'Refuse.' ? 'refusal' : 'end_turn' };
    },
    close: async () => void log.push('closed'),
  }),
};

const coder = defineExternalAgent({ name: 'coder', description: 'Writes code.', driver, maxTurns: 1 });
const tidy = defineExternalAgent({
  ...{ name: 'tidy', driver, cleanups: { drop: () => log.push('cleanup') } },
  hooks: { beforeRun: (_, ctx) => ctx.onCleanup('drop'), onRunEnd: ({ status }) => log.push(status) },
});
const heard = [];
const hear = ({ tool, status }) => heard.push(`${tool} ${status}`);
const asking = defineExternalAgent({
  ...{ name: 'asking', driver, inbox: { followUp: 'one-at-a-time' } },
  hooks: { onApprovalRequested: ({ tool }) => hear({ tool, status: 'requested' }), onApprovalClosed: hear },
});
const gated = coder.asTool({ description: 'Ask first.', needsApproval: true, approvalTimeout: 1 });
const world = await startWorld({
  shared: true,
  agents: (model) => [coder, tidy, asking, named('lead', model, { tools: { coder: coder.asTool(), gated } })],
});
const start = (input, more) => world.reins.start({ agent: 'coder', input, ...more });
const isBlocked = async (key) => Boolean((await world.reins.resource(key).status()).blocked);

test("an external agent gets only the text of its own run's messages, and spends nothing that Reins knows of", async () => {
  const { thread } = await finish(await start('First.'));
  const content = [
    { type: 'text', text: 'Second.' },
    { type: 'file', mediaType: 'text/plain', data: btoa('A note.') },
  ];
  const run = await start([{ role: 'user', content }], { thread, budget: { tokens: 1 } });
  expect(await finish(run)).toMatchObject({ text: 'Said.', usage: { totalTokens: 0, costUsd: 0 } });
  expect(log).toEqual(['First.', 'closed', 'Second.', 'closed']);
  await expect(run.request(1)).rejects.toMatchObject({ code: 'request_not_found' });
});

test('one that refuses fails content_filtered, is asked once, and blocks nothing', async () => {
  const { error } = await finish(await start('Refuse.', { locks: ['refused'] }));
  expect([error.code, log, await isBlocked('refused')]).toEqual(['content_filtered', ['Refuse.', 'closed'], false]);
});

test('maxTurns counts its prompts', async () => {
  const run = await start('Hold.');
  await held.reached;
  await run.followUp('More.');
  held.open();
  expect([(await finish(run)).error.code, log]).toEqual(['max_turns', ['Hold.', 'closed']]);
});

test('it keeps its activity while it waits for an approval, of which both hooks hear', async () => {
  const run = await start('Ask.', { agent: 'asking' });
  await expect.poll(() => heard).toContain('write requested');
  const { pendingActivities } = (await world.workflow(run).describe()).raw;
  expect(pendingActivities.map((it) => it.toJSON().state)).toEqual(['PENDING_ACTIVITY_STATE_STARTED']);
  await run.approve('a1');
  await finish(run);
  await expect.poll(() => heard).toContain('write approved');
});

test('its inbox option gives it follow-ups one at a time', async () => {
  const run = await start('Hold.', { agent: 'asking' });
  await held.reached;
  for (const text of ['One.', 'Two.']) await run.followUp(text);
  held.open();
  await finish(run);
  expect(log).toEqual(['Hold.', 'One.', 'Two.', 'closed']);
});

test('a deadline ends it in order', async () => {
  // On a slow machine a short deadline can pass before there is a prompt.
  for (let deadline = 400; !log.includes('Hold.'); deadline *= 2) {
    expect((await finish(await start('Hold.', { deadline, locks: ['late'] }))).error.code).toBe('deadline_exceeded');
  }
  expect([log.at(-1), await isBlocked('late')]).toEqual(['closed', false]);
});

test('its cleanups run once it has ended, and then onRunEnd', async () => {
  await finish(await start('Go.', { agent: 'tidy' }));
  await expect.poll(() => log).toEqual(['Go.', 'closed', 'cleanup', 'completed']);
});

test('asTool() takes a description and an approvalTimeout', async () => {
  const { requests, events } = await play(world, 'lead', callsThenEchoes(task('gated')));
  expect(requests[0].body.tools.map((it) => it.function.description)).toEqual(['Writes code.', 'Ask first.']);
  expect(events.find(({ type }) => type === 'approval_closed').approval.status).toBe('expired');
});

test('a sub-agent that is aborted gives an error result, and its parent goes on', async () => {
  world.server.respond = callsThenEchoes(task('coder', 'Hold.'));
  const run = await start('Go.', { agent: 'lead' });
  await held.reached;
  const { runId } = await eventOf(run, ({ type, agent }) => type === 'run_start' && agent === 'coder', {
    children: true,
  });
  await world.reins.run(runId).abort();
  expect(await finish(run)).toMatchObject({ status: 'completed', text: expect.stringContaining('aborted') });
  expect(await eventOf(run, 'tool_end')).toMatchObject({ outcome: 'error' });
});
