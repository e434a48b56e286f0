import { hasToolCall, isLoopFinished, isStepCount, jsonSchema, tool } from 'ai';
import { beforeAll, describe, expect, test } from 'vitest';
import { z } from 'zod';
import { gate } from '../../../src/testing/index.js';
import { callsThenEchoes, startWorld } from '../../support/world.js';
import { byAgent, finish, named, ofType, play, toolThat, type World } from './script.js';

const seen = [];
let world: World;
beforeAll(async () => {
  const agents = (model) => {
    const tools = { search: toolThat(() => 'nothing'), done: toolThat(() => ({ ok: true })) };
    const stops = (name, stopWhen, more) => named(name, model, { tools, stopWhen, maxTurns: 8, ...more });
    const output = z.object({ cents: z.int(), currency: z.string().default('USD') });
    const twoSteps = stops('two-steps', isStepCount(2));
    const forbids = ({ text }) => (text.includes('secret') ? { tripped: 'It has a secret.' } : undefined);
    const breaks = ({ text }) => (text.includes('break') ? Promise.reject(new Error('No verdict.')) : seen.push(text));
    return [
      twoSteps,
      stops('until-done', [isLoopFinished(), hasToolCall('done')], { guardrails: { output: [forbids] } }),
      stops('frugal', ({ steps }) => seen.push(steps) && steps.reduce((sum, it) => sum + it.usage.inputTokens, 0) > 15),
      stops('faulty', () => Promise.reject(new Error('Oops.'))),
      stops('typed-stop', hasToolCall('done'), { output }),
      named('front', model, { tools, handoffs: [twoSteps] }),
      named('typed', model, { output }),
      named('looking', model, {
        guardrails: { input: [({ messages }) => void seen.push(messages), ({ text }) => void seen.push(text)] },
      }),
      named('json-schema', model, { output: jsonSchema({ type: 'object', required: ['cents'] }) }),
      named('guarded', model, { guardrails: { input: [forbids, breaks], output: [forbids, breaks] } }),
      named('personal', model, {
        contextSchema: z.object({ user: z.string(), tier: z.string().default('free') }),
        instructions: ({ user, tier }) => `${user} is ${tier}`,
        tools: {
          own: toolThat((_, { context }) => context.tier),
          sdk: tool({ inputSchema: z.object({}), execute: (_, { context }) => context.user }),
        },
      }),
    ];
  };
  world = await startWorld({ agents, shared: true });
});

const calls = (name, text) => ({ text, calls: [{ name }], usage: { input: 10, output: 1 } });
const inOrder =
  (...replies) =>
  () =>
    replies.shift();

describe('stopWhen', () => {
  test('isStepCount completes the run once the last calls have their results', async () => {
    const result = await play(world, 'two-steps', () => calls('search', 'Looking.'));
    expect(result).toMatchObject({ status: 'completed', text: 'Looking.', turns: 2 });
    expect((await world.reins.thread(result.thread).messages()).at(-1).role).toBe('tool');
  });

  test('hasToolCall completes it, among other conditions', async () => {
    const result = await play(world, 'until-done', inOrder(calls('search'), calls('done', 'Bye.')));
    expect(result).toMatchObject({ status: 'completed', text: 'Bye.', turns: 2 });
  });

  test('a condition of your own sees the calls, results and usage of each step', async () => {
    expect(await play(world, 'frugal', inOrder(calls('search', 'Hm.'), calls('done')))).toMatchObject({ turns: 2 });
    expect(seen.at(-1)).toMatchObject([
      {
        stepNumber: 0,
        text: 'Hm.',
        finishReason: 'tool-calls',
        content: [{ type: 'text' }, { type: 'tool-call' }],
        toolCalls: [{ toolName: 'search' }],
        toolResults: [{ output: 'nothing' }],
      },
      {
        stepNumber: 1,
        usage: { inputTokens: 10 },
        toolResults: [{ toolName: 'done', input: {}, output: { ok: true } }],
      },
    ]);
  });

  test('counts steps from a handoff', async () => {
    const front = inOrder(calls('search'), calls('transfer_to_two-steps'));
    const result = await play(world, 'front', byAgent({ front, 'two-steps': calls('search') }));
    expect(result).toMatchObject({ status: 'completed', turns: 4 });
  });

  test.each([
    ['followUp', calls('search')],
    ['steer', { text: 'An answer.' }],
  ])('counts afresh for a %s that keeps the run going', async (kind, second) => {
    const held = gate();
    const replies = [() => calls('search'), () => ({ ...second, hold: held.wait() })];
    world.server.respond = () => replies.shift()?.() ?? calls('search');
    const run = await world.reins.start({ agent: 'two-steps', input: 'Go.' });
    await held.reached;
    await run[kind]('More.');
    held.open();
    expect(await finish(run)).toMatchObject({ status: 'completed', turns: 4 });
  });

  test('a steer that comes as a condition holds keeps the run going, and starts the count again', async () => {
    const thread = world.reins.thread(crypto.randomUUID());
    let turns = 0;
    const respond = async () => {
      if (++turns === 2) await thread.enqueue('steer', 'More.');
      return calls('search');
    };
    const result = await play(world, 'frugal', respond, { thread: thread.id });
    expect([result.status, result.turns, seen.at(-1).length]).toEqual(['completed', 4, 2]);
  });

  test('does not get round the output schema or the guardrails', async () => {
    const typed = await play(world, 'typed-stop', inOrder(calls('done'), '{"cents": 5}'));
    expect(typed).toMatchObject({ status: 'completed', output: { cents: 5 } });
    expect((await play(world, 'until-done', () => calls('done', 'A secret.'))).error.code).toBe('guardrail_tripped');
  });

  test('a condition that throws fails the run', async () => {
    const { error } = await play(world, 'faulty', () => calls('search'));
    expect(error).toMatchObject({ code: 'agent_error', message: expect.stringContaining('Oops.') });
  });
});

describe('an output schema', () => {
  test('is sent to the provider, and gives a parsed result after up to two repairs', async () => {
    const result = await play(world, 'typed', inOrder('Five.', '{"cents": "5"}', '```json\n{"cents": 5}\n```'));
    expect(result).toMatchObject({ status: 'completed', output: { cents: 5, currency: 'USD' }, turns: 3 });
    expect(result.requests[0].body.response_format.json_schema.schema.properties).toHaveProperty('cents');
    expect(result.requests[1].lastUser).toContain('not JSON');
    expect(result.requests[2].lastUser).toMatch(/cents: .*expected number/);
    expect(await world.workflow(result.id).result()).toMatchObject({ output: { cents: 5 } });
  });

  test.each(['typed', 'json-schema'])('fails the run when the second repair does not fit: %s', async (agent) => {
    const { error, output, requests } = await play(world, agent, () => '{}');
    expect(error).toMatchObject({ code: 'output_invalid', message: expect.stringContaining('cents') });
    expect({ output, requests: requests.length }).toEqual({ output: undefined, requests: 3 });
  });
});

describe('guardrails', () => {
  const faults = [
    ['A secret.', 'It has a secret.'],
    ['A break.', 'No verdict.'],
  ];

  test('let through whatever they do not trip on', async () => {
    expect(await play(world, 'guarded', () => 'Fine.')).toMatchObject({ status: 'completed', text: 'Fine.' });
    expect(seen.slice(-2)).toEqual(['Go.', 'Fine.']);
  });

  test('run in order, find an image in the messages, and do not judge an import', async () => {
    const image = { type: 'file', mediaType: 'image/png', data: 'iVBORw0KGgo=' };
    const thread = world.reins.thread(crypto.randomUUID());
    await thread.import([{ role: 'user', content: 'Imported.' }]);
    seen.length = 0;
    const input = [{ role: 'user', content: [{ type: 'text', text: 'See.' }, image] }];
    await play(world, 'looking', () => 'Fine.', { thread: thread.id, input });
    expect(seen).toEqual([input, 'See.']);
  });

  test.each(faults)('keep the input %j from the model and the transcript', async (input, why) => {
    const { error, requests, thread, events } = await play(world, 'guarded', () => 'Fine.', { input });
    expect(error).toMatchObject({ code: 'guardrail_tripped', message: expect.stringContaining(why) });
    expect([...requests, ...ofType(events, 'message'), ...(await world.reins.thread(thread).messages())]).toEqual([]);
  });

  test.each(faults)('keep the answer %j from the result', async (answer, why) => {
    const result = await play(world, 'guarded', () => answer);
    expect(result).toMatchObject({
      text: '',
      error: { code: 'guardrail_tripped', message: expect.stringContaining(why) },
    });
  });
});

describe('a context schema', () => {
  test('gives the parsed context to instructions and to tools of both kinds', async () => {
    const { text, requests } = await play(world, 'personal', callsThenEchoes('own', 'sdk'), {
      context: { user: 'ada' },
    });
    expect([requests[0].system, text]).toEqual(['ada is free', 'free | ada']);
  });

  test('fails a run whose context does not fit, naming the field, before any request', async () => {
    const { error, requests } = await play(world, 'personal', () => 'Hi.', { context: { user: 7 } });
    expect(error).toMatchObject({ code: 'invalid_input', message: expect.stringContaining('user:') });
    expect(requests).toEqual([]);
  });
});
