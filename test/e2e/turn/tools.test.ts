import { activityInfo } from '@temporalio/activity';
import { dynamicTool, jsonSchema, tool } from 'ai';
import { describe, expect, test, vi } from 'vitest';
import { z } from 'zod';
import { defineAgent, RetryableError } from '../../../src/index.js';
import { gate } from '../../../src/testing/index.js';
import { callsThenEchoes, eventOf, startWorld } from '../../support/world.js';
import { ofType, play, toolOf } from './harness.js';

/** What the tools `any`, `safe` and their like do in the current test. */
const body = vi.fn();
const order = z.object({ id: z.string(), cents: z.number().int().default(100) });
const taskQueue = `tools-${crypto.randomUUID()}`;

/** A Standard Schema that is not zod's. */
const standardSchema = {
  '~standard': {
    version: 1,
    vendor: 'own',
    validate: (value) => (value.n > 0 ? { value } : { issues: [{ message: 'must be positive', path: ['n'] }] }),
    jsonSchema: { input: () => ({ type: 'object', properties: { n: { type: 'number' } } }) },
  },
};

function agents(model) {
  const tools = (inline) => ({
    any: toolOf(body, { inline, inputSchema: z.looseObject({}) }),
    safe: toolOf(body, { inline, idempotent: true }),
    hasty: toolOf(body, { inline, timeout: 50 }),
    refund: toolOf(body, { inline, inputSchema: order }),
    remote: toolOf(body, { inline, taskQueue }),
    sdk: tool({ inputSchema: order, execute: body }),
    dynamic: dynamicTool({ description: 'Found at run time.', inputSchema: order, execute: body }),
    standard: toolOf(body, { inputSchema: standardSchema }),
    json: tool({
      inputSchema: jsonSchema({ type: 'object', properties: { count: { type: 'integer' } }, required: ['count'] }),
      execute: body,
    }),
  });
  return [
    defineAgent({ name: 'agent', model, tools: tools(false) }),
    defineAgent({ name: 'inline', model, tools: tools(true) }),
    defineAgent({ name: 'agent-in-order', model, tools: tools(false), toolExecution: 'sequential' }),
    defineAgent({ name: 'inline-in-order', model, tools: tools(true), toolExecution: 'sequential' }),
  ];
}
const world = await startWorld({ agents, shared: true, retries: { tool: 2 } });
const does = (implementation) => body.mockReset().mockImplementation(implementation);
const numbered = (...numbers) => numbers.map((n) => ({ name: 'any', input: { n } }));

describe.each(['agent', 'inline'])('the tools of %s', (agent) => {
  test('run in parallel, and their results enter the transcript in call order', async () => {
    const slow = gate();
    does(async ({ n }) => {
      if (n === 1) await slow.wait();
      return `result ${n}`;
    });
    world.server.respond = callsThenEchoes(...numbered(1, 2));
    const run = await world.reins.start({ agent, input: 'Go' });
    expect((await eventOf(run, 'tool_end')).output.value).toBe('result 2');
    slow.open();
    expect((await run.result()).text).toBe('result 1 | result 2');
  });

  test('run one after another if the agent says so, also after one has failed', async () => {
    const log = [];
    does(async ({ n }, ctx) => {
      log.push(`start ${n}`);
      for (let step = 0; step < 5; step++) await ctx.progress(step);
      log.push(`end ${n}`);
      if (n === 1) throw new Error('No.');
      return n;
    });
    const { results } = await play(world, numbered(1, 2, 3), { agent: `${agent}-in-order` });
    expect(log).toEqual(['start 1', 'end 1', 'start 2', 'end 2', 'start 3', 'end 3']);
    expect(results).toEqual(['No.', '2', '3']);
  });

  test('never run on arguments that did not validate, and the model is told what to fix', async () => {
    does(() => 'ran');
    const calls = [
      { name: 'refnud' },
      { name: 'no such/tool' },
      { name: 'constructor' },
      { name: 'refund', input: { id: 7 } },
      { name: 'json', input: { count: 'three' } },
      { name: 'any', rawInput: '{"id": seven}' },
      { name: 'any', rawInput: '[1]' },
      { name: 'any', rawInput: '{"id": "sev' },
    ];
    const respond = ({ toolResults }) => (toolResults.length > 0 ? 'Sorry.' : { calls, finishReason: 'length' });
    const { status, results, ends } = await play(world, respond, { agent });
    expect(status).toBe('completed');
    const told = [
      /no tool "refnud".*refund/,
      /no tool "no such\/tool"/,
      /no tool "constructor"/,
      /id: .*expected string/,
      /count: .*integer/,
      /not valid JSON/,
      /not a JSON object/,
      /cut off/,
    ];
    expect(results).toEqual(told.map((pattern) => expect.stringMatching(pattern)));
    expect(ends.map(({ outcome }) => outcome)).toEqual(calls.map(() => 'error'));
    expect(body).not.toHaveBeenCalled();
  });

  test('may throw anything, and the run goes on', async () => {
    const thrown = [new Error('Card declined.'), 'text', { code: 7 }, undefined, new Error(' ')];
    does(({ n }) => Promise.reject(thrown[n]));
    const { results } = await play(world, numbered(...thrown.keys()), { agent });
    expect(results).toEqual(['Card declined.', 'text', '{"code":7}', 'undefined', 'The tool failed.']);
  });

  test('are told of their timeout, and not waited for', async () => {
    does(() => new Promise(() => {}));
    const { text } = await play(world, ['hasty'], { agent });
    expect(text).toMatch(/timed out after 50 ms.*outcome is unknown/);
    expect(body.mock.calls.map(([, ctx]) => ctx.abortSignal.reason.name)).toEqual(['TimeoutError']);
  });

  test("get ids of their own where the provider's are empty or repeated", async () => {
    does(({ n }) => n);
    const calls = ['', '', 'same', 'same'].map((id, n) => ({ id, name: 'any', input: { n } }));
    const respond = ({ messages }) => (messages.length < 10 ? { calls } : 'Done.');
    const { status, results } = await play(world, respond, { agent });
    expect({ status, results }).toEqual({ status: 'completed', results: ['0', '1', '2', '3'] });
    expect(new Set(body.mock.calls.map(([, ctx]) => ctx.toolCallId)).size).toBe(8);
  });

  test('run again after a RetryableError, with the same id, if they are idempotent', async () => {
    does(() => 'synced').mockRejectedValueOnce(new RetryableError('Busy.'));
    const { text, ends } = await play(world, ['safe'], { agent });
    expect(text).toBe('synced');
    expect(body.mock.calls.map(([, ctx]) => ctx.toolCallId)).toEqual([ends[0].toolCallId, ends[0].toolCallId]);
  });

  test.each([
    ['safe', new RetryableError('Busy.'), 3],
    ['safe', new Error('Busy.'), 1],
    ['any', new RetryableError('Busy.'), 1],
  ])('%s that keeps throwing %s runs %i times', async (name, error, times) => {
    does(() => Promise.reject(error));
    expect((await play(world, [name], { agent })).text).toBe('Busy.');
    expect(body).toHaveBeenCalledTimes(times);
  });

  test('share one result of ctx.once(), also when they ask at the same time', async () => {
    const computing = gate();
    const compute = vi.fn(() => computing.wait().then(() => ({ sandbox: crypto.randomUUID() })));
    let asked = 0;
    does(async (_input, ctx) => {
      const result = ctx.once('sandbox', compute);
      await ctx.progress('asked');
      if (++asked === 3) computing.open();
      return result;
    });
    const { results } = await play(world, numbered(1, 2, 3), { agent });
    expect(compute).toHaveBeenCalledOnce();
    expect(results).toEqual(Array(3).fill(JSON.stringify(await compute.mock.results[0].value)));
  });
});

test('ctx.once() stores no failure, and nothing for another run', async () => {
  const compute = vi.fn(() => compute.mock.calls.length).mockRejectedValueOnce(new Error('No capacity.'));
  does((_input, ctx) => ctx.once('sandbox', compute));
  const results = async () => (await play(world, numbered(1, 2, 3), { agent: 'agent-in-order' })).results;
  expect(await results()).toEqual(['No capacity.', '2', '2']);
  expect(await results()).toEqual(['3', '3', '3']);
});

test.each(['sdk', 'dynamic'])('the AI SDK tool %s gets parsed input and the options that it expects', async (name) => {
  does(() => ({ ok: true }));
  const { text, ends } = await play(world, [{ name, input: { id: '7' } }], { context: { user: 'u1' } });
  expect(text).toBe('{"ok":true}');
  expect(body).toHaveBeenCalledExactlyOnceWith(
    { id: '7', cents: 100 },
    expect.objectContaining({
      toolCallId: ends[0].toolCallId,
      messages: [{ role: 'user', content: 'Go' }],
      abortSignal: expect.any(AbortSignal),
      context: { user: 'u1' },
    }),
  );
});

test('a jsonSchema() tool runs on arguments that fit', async () => {
  does(({ count }) => count + 1);
  expect((await play(world, [{ name: 'json', input: { count: 2 } }])).text).toBe('3');
});

test('what a generator yields is progress, and the last of it is its result', async () => {
  does(async function* () {
    yield* ['packing', 'shipped'];
  });
  const { text, events } = await play(world, [{ name: 'sdk', input: { id: '7' } }]);
  expect(ofType(events, 'tool_progress').map(({ progress }) => progress)).toEqual(['packing', 'shipped']);
  expect(text).toBe('shipped');
});

test('a generator that has timed out is closed at its next yield', async () => {
  const [slow, log] = [gate(), []];
  does(async function* () {
    try {
      yield await slow.wait();
      log.push('went on');
    } finally {
      log.push('closed');
    }
  });
  await play(world, ['hasty']);
  slow.open();
  await expect.poll(() => log).toContain('closed');
  expect(log).toEqual(['closed']);
});

test('a tool runs on the task queue that it names, even if it is inline', async () => {
  await world.startWorker({ taskQueue });
  does(() => activityInfo().taskQueue);
  const { results } = await play(world, ['remote', 'any'], { agent: 'inline' });
  expect(results).toEqual([taskQueue, world.options.taskQueue]);
});

test("an inline tool runs in the model's activity, and another in its own", async () => {
  does(() => activityInfo().activityType);
  expect((await play(world, ['any'], { agent: 'inline' })).text).toBe('reinsStep');
  expect((await play(world, ['any'])).text).toBe('reinsTool');
});

test('any Standard Schema validates the arguments', async () => {
  does(({ n }) => n);
  const { results } = await play(
    world,
    [1, 0].map((n) => ({ name: 'standard', input: { n } })),
  );
  expect(results).toEqual(['1', expect.stringMatching(/did not run.*must be positive/)]);
});

test('a tool is told whom its call is for', async () => {
  does((_input, { runId, thread, tenant, context }) => ({ runId, thread, tenant, context }));
  const acme = { ...world, reins: world.reins.as({ tenant: 'acme' }) };
  const { id, text } = await play(acme, ['any'], { thread: 'ticket', context: 7 });
  expect(JSON.parse(text)).toEqual({ runId: id, thread: 'ticket', tenant: 'acme', context: 7 });
});

test("a tool's error is redacted and cut to 4,000 characters, and its result is not", async () => {
  const text = `sk-${'a1'.repeat(10)} ${'x'.repeat(5000)}`;
  does(({ n }) => (n === 1 ? Promise.reject(new Error(text)) : text));
  const { results, thread } = await play(world, numbered(1, 2));
  const [error, result] = results;
  expect(JSON.stringify(await world.reins.thread(thread).messages())).toContain(text);
  expect([error.slice(0, 12), error.length, result]).toEqual(['[redacted] x', 4000, text]);
});

test('a run has 50 turns unless its agent says otherwise', async () => {
  does(() => 'ok');
  const { error, requests } = await play(world, () => ({ calls: [{ name: 'any' }] }), { agent: 'inline' });
  expect([error.code, requests.length]).toEqual(['max_turns', 50]);
});
