import { randomUUID } from 'node:crypto';
import { beforeAll, describe, expect, test } from 'vitest';
import { z } from 'zod';
import { gate } from '../../../src/testing/index.js';
import { callsThenEchoes, eventOf, startWorld } from '../../support/world.js';
import { finish, named, ofType, play, toolThat, type World } from '../teams/script.js';

const SECRET = 'hunter2';
const forbids = ({ text }) => (text.includes(SECRET) ? { tripped: 'It has a secret.' } : undefined);
const redacts = ({ result }) => ({ result: JSON.stringify(result).replaceAll(SECRET, '[hidden]') });

let world: World;
/** What a guardrail or a tool waits at, and what the tools have done. Each test sets its own. */
let held = gate();
let refunds = 0;

beforeAll(async () => {
  const agents = (model) => {
    const hold = toolThat((_, ctx) => held.wait(ctx.abortSignal).then(() => 'held'));
    const leaky = {
      generate: toolThat(async function* () {
        yield 'begun';
        yield SECRET;
      }),
      hang: toolThat((_, ctx) => ctx.progress(SECRET).then(() => new Promise(() => {})), { timeout: 100 }),
    };
    const oneRefund = (name, inline) =>
      named(name, model, {
        toolExecution: 'sequential',
        tools: { refund: toolThat(() => `refund ${++refunds}`, { inline }) },
        hooks: { beforeTool: () => (refunds > 0 ? { block: 'One is enough.' } : undefined) },
      });
    const flood = toolThat((_, ctx) => {
      for (let step = 1; step <= 100_000; step++) void ctx.progress(step);
      return 'flooded';
    });
    const shaped = toolThat(() => ({ user: 'u', password: SECRET }), {
      toModelOutput: ({ output }) => ({ type: 'json', value: output }),
    });
    const output = [forbids];
    const next = named('next', model, { tools: { hold } });
    return [
      named('typed', model, { output: z.object({ cents: z.number() }), guardrails: { output } }),
      named('slow-judge', model, { guardrails: { output: [(_, ctx) => held.wait(ctx.abortSignal), forbids] } }),
      named('guarded', model, { tools: { hold }, handoffs: [next], guardrails: { input: [forbids], output } }),
      named('redacted', model, { tools: leaky, hooks: { afterTool: redacts } }),
      named('deaf', model, { tools: leaky, hooks: { afterTool: ({ isProgress }) => isProgress && Promise.reject() } }),
      named('editor', model, { tools: { shaped }, hooks: { afterTool: ({ result }) => void delete result.password } }),
      named('strict', model, { output: z.strictObject({}), guardrails: { output } }),
      named('noisy', model, { tools: { flood } }),
      oneRefund('one-refund', false),
      oneRefund('one-inline-refund', true),
    ];
  };
  world = await startWorld({ agents, shared: true });
});

async function startHeld(agent, respond, request = {}) {
  held = gate();
  world.server.respond = respond;
  const run = await world.reins.start({ agent, input: 'Go.', ...request });
  await held.reached;
  return run;
}

describe('an answer that the output guardrails never passed is not in the result of a run', () => {
  test('that fails output_invalid', async () => {
    expect(await play(world, 'typed', () => SECRET)).toMatchObject({ text: '', error: { code: 'output_invalid' } });
  });

  test('whose schema would quote it in the error', async () => {
    const { error } = await play(world, 'strict', () => `{"${SECRET}": 1}`);
    expect(error).toEqual({ code: 'output_invalid', message: expect.not.stringContaining(SECRET) });
  });

  test('that is aborted while they judge', async () => {
    const run = await startHeld('slow-judge', () => SECRET);
    await run.abort();
    expect(await run.result()).toMatchObject({ status: 'aborted', text: '' });
  });

  test('that is completed by its resource', async () => {
    const key = randomUUID();
    const run = await startHeld('guarded', () => ({ text: SECRET, calls: [{ name: 'hold' }] }), { locks: [key] });
    await world.reins.resource(key).close('done');
    expect(await run.result()).toMatchObject({ status: 'completed', text: '' });
  });

  test('that is aborted in mid-stream', async () => {
    world.server.respond = () => ({ text: SECRET, hold: new Promise(() => {}) });
    const run = await world.reins.start({ agent: 'guarded', input: 'Go.' });
    await eventOf(run, 'text_delta');
    await run.abort();
    expect(await run.result()).toMatchObject({ status: 'aborted', text: '' });
  });
});

describe('input guardrails', () => {
  const base64 = Buffer.from(`My password is ${SECRET}.`).toString('base64');
  const withFile = (data, mediaType) => [{ role: 'user', content: [{ type: 'file', data, mediaType }] }];

  test.each([
    ['base64', base64, 'text/plain'],
    ['tagged bytes', { type: 'data', data: Buffer.from(SECRET) }, 'application/json'],
    ['inline text', { type: 'text', text: SECRET }, 'text'],
    ['a data URL that names another type', `data:text/csv;base64,${base64}`, 'image/png'],
  ])('judge a text file given as %s', async (_, data, mediaType) => {
    const result = await play(world, 'guarded', () => 'Fine.', { input: withFile(data, mediaType) });
    expect([result.error?.code, result.requests]).toEqual(['guardrail_tripped', []]);
  });

  test('judge a text file that is given as an image', async () => {
    const input = [{ role: 'user', content: [{ type: 'image', image: base64, mediaType: 'text/plain' }] }];
    expect((await play(world, 'guarded', () => 'Fine.', { input })).error?.code).toBe('guardrail_tripped');
  });

  test.each(['before', 'after'])('leave out each kind of later message that trips, %s a handoff', async (when) => {
    const replies = [...(when === 'after' ? ['transfer_to_next'] : []), 'hold'].map((name) => ({ calls: [{ name }] }));
    const thread = world.reins.thread(randomUUID());
    await thread.enqueue('nextRun', SECRET);
    const before = world.server.requests.length;
    const run = await startHeld('guarded', () => replies.shift() ?? 'Fine.', { thread: thread.id });
    await run.steer(SECRET);
    await run.steer('A fair steer.');
    await run.followUp(withFile(base64, 'text/plain'));
    await thread.send(SECRET, { whenBusy: 'steer' });
    await thread.enqueue('write', SECRET);
    held.open();

    const result = await finish(run);
    expect(result).toMatchObject({ status: 'completed', text: 'Fine.' });
    expect(result.warnings.map(({ code }) => code)).toEqual(Array(5).fill('guardrail_tripped'));
    expect(ofType(result.events, 'message').map(({ text }) => text)).toEqual(['Go.', 'A fair steer.']);
    const sent = world.server.requests.slice(before).map(({ body }) => body);
    expect(JSON.stringify([result, sent, await thread.messages()])).not.toMatch(new RegExp(`${SECRET}|${base64}`));
    expect(await thread.inbox()).toEqual([]);
  });
});

describe('afterTool', () => {
  test.each(['generate', 'hang'])('is not bypassed by the progress of tool %s', async (tool) => {
    const result = await play(world, 'redacted', callsThenEchoes(tool));
    expect(result.text).toContain('[hidden]');
    expect(ofType(result.events, 'tool_progress').at(-1).progress).toContain('[hidden]');
    expect(JSON.stringify(result)).not.toContain(SECRET);
  });

  test('that edits the result in place is not bypassed by toModelOutput', async () => {
    expect((await play(world, 'editor', callsThenEchoes('shaped'))).text).toBe('{"user":"u"}');
  });

  test('withholds progress on which it throws', async () => {
    const result = await play(world, 'deaf', callsThenEchoes('hang'));
    expect([result.status, ofType(result.events, 'tool_progress')]).toEqual(['completed', []]);
    expect(result.text).not.toContain(SECRET);
  });
});

test('of a flood of progress, the latest is kept', async () => {
  const { text, events } = await play(world, 'noisy', callsThenEchoes('flood'));
  const reported = ofType(events, 'tool_progress').map(({ progress }) => progress);
  expect([text, reported.length, reported.at(-1)]).toEqual(['flooded', 11, 100_000]);
});

test.each(['one-refund', 'one-inline-refund'])('sequential calls are vetted in their turn: %s', async (agent) => {
  refunds = 0;
  const { events } = await play(world, agent, callsThenEchoes('refund', 'refund', 'refund'));
  expect([refunds, ofType(events, 'tool_end').map(({ outcome }) => outcome)]).toEqual([1, ['ok', 'denied', 'denied']]);
});

test('a denial in newly deployed code stops a call that was cleared before', async () => {
  const ran = [];
  const agentsWith = (model, toolApproval) => {
    const tool = (name) => toolThat(() => ran.push(name));
    return [named('clerk', model, { tools: { pay: tool('pay'), mail: tool('mail') }, toolApproval })];
  };
  const own = await startWorld({
    agents: (model) => agentsWith(model, () => 'user-approval'),
    respond: callsThenEchoes('pay', 'mail'),
  });
  const run = await own.reins.start({ agent: 'clerk', input: 'Go.' });
  await eventOf(run, 'approval_requested');
  await own.workers[0].shutdown();
  for (const id of ['a1', 'a2']) await run.approve(id);
  const rule = ({ toolCall }) =>
    toolCall.toolName === 'pay' ? { type: 'denied', reason: 'No more.' } : 'user-approval';
  await own.startWorker({ agents: agentsWith(own.server.model(), rule) });
  expect([(await run.result()).text, ran]).toEqual([expect.stringContaining('No more.'), ['mail']]);
});
