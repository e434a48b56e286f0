import { defaultPayloadConverter } from '@temporalio/common';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { askUser } from '../../../src/agent/tools/index.js';
import { defineExternalAgent } from '../../../src/index.js';
import { previewOf } from '../../../src/protocol/preview.js';
import { gate } from '../../../src/testing/index.js';
import { operatorOf } from '../../fixtures/operator.js';
import { callsThenEchoes, eventOf, startWorld } from '../../support/world.js';
import { byAgent, named, toolThat } from '../teams/script.js';
import { detailsOf } from './shown.js';

const held = gate();
const tools = {
  pay: toolThat(() => 'Paid.', { inputSchema: z.looseObject({}), needsApproval: true }),
  askUser: askUser(),
  later: toolThat((_, ctx) => held.wait(ctx.abortSignal), { background: true }),
  quick: toolThat(() => 'Done.', { inline: true }),
};
const open = async (host) => ({
  async prompt() {
    host.onUpdate({ kind: 'text', text: 'Its own words.' });
    await host.requestPermission({ tool: 'write', input: {} });
    return { stopReason: 'end_turn' };
  },
  close: async () => {},
});
function agents(model) {
  const clerk = named('clerk', model, { tools });
  const toolApproval = { pay: { type: 'user-approval', reason: 'n'.repeat(1000) } };
  return [
    clerk,
    named('triage', model, { handoffs: [clerk] }),
    named('noted', model, { tools, toolApproval }),
    defineExternalAgent({ name: 'external', driver: { open } }),
  ];
}
const world = await startWorld({ agents, shared: true });

function start(respond, request) {
  world.server.respond = respond;
  return world.reins.start({ agent: 'clerk', input: 'Go.', ...request });
}
async function shown(run, text, on = world) {
  await expect.poll(() => detailsOf(on, run)).toMatch(text);
  return detailsOf(on, run);
}
async function closedAs(run) {
  await world
    .workflow(run)
    .result()
    .catch(() => {});
  const { status, searchAttributes } = await world.workflow(run).describe();
  return [status.name, ...searchAttributes.ReinsStatus];
}

test('ReinsAgent is the active agent, and a terminated execution keeps its last status', async () => {
  const run = await start(
    byAgent({ triage: { calls: [{ name: 'transfer_to_clerk' }] }, clerk: { calls: [{ name: 'pay' }] } }),
    { agent: 'triage' },
  );
  await shown(run, 'Approval a1');
  expect((await world.workflow(run).describe()).searchAttributes.ReinsAgent).toEqual(['clerk']);
  await world.workflow(run).terminate();
  expect(await closedAs(run)).toEqual(['TERMINATED', 'awaiting_approval']);
});

test('a run that fails is Failed and failed', async () => {
  expect(await closedAs(await start(() => ({ status: 401 })))).toEqual(['FAILED', 'failed']);
});

test('a cancelled one is Canceled and aborted, and its details have the first five messages that were not delivered', async () => {
  const run = await start(callsThenEchoes('pay'));
  await shown(run, 'Approval a1');
  for (const text of '123456') await world.workflow(run).signal('steer', text);
  await expect.poll(() => world.reins.thread(run.id).inbox()).toHaveLength(6);
  await world.workflow(run).cancel();
  expect(await closedAs(run)).toEqual(['CANCELLED', 'aborted']);
  expect(await detailsOf(world, run)).toMatch(/Never delivered\*\*: `1`, `2`, `3`, `4`, `5`$/);
});

test('the details have the state, a task, a pause, a lock and a retry', async () => {
  const locks = [crypto.randomUUID()];
  const usage = { input: 70, output: 7 };
  const run = await start(() => ({ calls: [{ name: 'later' }, { name: 'pay' }], usage }), { thread: 'ticket', locks });
  await shown(
    run,
    /^\*\*awaiting approval\*\*: agent `clerk`, turn 1, thread `ticket`\s+70 tokens in, 7 out.*In the background: t1 `later`/s,
  );
  await world.workflow(run).signal('pause', 'Odd.');
  await shown(run, /\*\*Paused\*\* at .*`Odd\.`/);
  await shown(await start(() => 'Done.', { locks }), `Waiting for \`resource:${locks[0]}\``);
  await shown(await start(() => ({ status: 503, headers: { 'retry-after': '600' } })), /Retry 1 at /);
});

test('they have the first five questions', async () => {
  const run = await start(callsThenEchoes(...Array(6).fill({ name: 'askUser', input: { question: 'Where?' } })));
  expect((await shown(run, 'More questions are pending')).match(/\*\*Question q\d/g)).toHaveLength(5);
});

test("an approval has 300 characters of its note, 200 of the model's words, and its arguments unmasked", async () => {
  const calls = [{ name: 'pay', input: { password: 'hunter2' } }];
  const details = await shown(
    await start(() => ({ text: 's'.repeat(1000), calls }), { agent: 'noted' }),
    'Approval a1',
  );
  for (const text of [`\`${'n'.repeat(299)}…\``, `\`${'s'.repeat(199)}…\``, '{"password":"hunter2"}'])
    expect(details).toContain(text);
});

test('nested objects give way before any name beside them', () => {
  const nested = Object.fromEntries(Array.from({ length: 500 }, (_, n) => [`f${n}`, n]));
  expect(previewOf({ nested, cents: 1 }, { length: 300, most: 2000 })).toEqual({ nested: '{…}', cents: 1 });
});

test("an external agent's approval does not have its words", async () => {
  const run = await start(undefined, { agent: 'external' });
  expect(await shown(run, 'Approval a1')).not.toContain('Its own words');
  await run.abort();
});

test("during inline turns the heartbeat has the current turn, and a run that continues as new reads the console's address again", async () => {
  const third = gate();
  // By turn and not by request, since a stall that outlasts the heartbeat timeout has a request made again.
  const respond = ({ messages }) => {
    const turn = messages.filter(({ role }) => role === 'assistant').length + 1;
    return { calls: [{ name: turn < 3 ? 'quick' : 'pay' }], hold: turn === 3 ? third.wait() : undefined };
  };
  const own = await startWorld({ agents, respond, timing: { heartbeatTimeout: '2s' }, rolloverEvents: 1 });
  const run = await own.reins.start({ agent: 'clerk', input: 'Go.' });
  const heartbeat = async () => {
    const payload = (await own.workflow(run).describe()).raw.pendingActivities[0]?.heartbeatDetails?.payloads[0];
    return payload && defaultPayloadConverter.fromPayload(payload);
  };
  await expect.poll(heartbeat).toMatchObject({ turn: 3 });
  expect(await detailsOf(own, run)).not.toContain('turn 3');
  third.open();
  await eventOf(run, 'approval_requested');
  await shown(run, /To read it.*Approval a1/s, own);
  await operatorOf(own).untilIdle(run);
  await own.workers[0].shutdown();
  await own.startWorker({ consoleUrl: 'https://ops.test' });
  await run.approve('a1');
  await shown(run, /Open in the console.*Approval a2/s, own);
});
