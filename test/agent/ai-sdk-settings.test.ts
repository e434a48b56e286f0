import { setTimeout as sleep } from 'node:timers/promises';
import { isStepCount, Output, ToolLoopAgent, tool } from 'ai';
import { beforeEach, expect, test } from 'vitest';
import { z } from 'zod';
import { defineAgent } from '../../src/index.js';
import { scriptedModel } from '../../src/testing/index.js';
import { inTurn, play } from '../e2e/turn/harness.js';
import { callsThenEchoes, eventOf, logsSoFar, startWorld } from '../support/world.js';

let ran = [];
let seen = [];
beforeEach(() => {
  [ran, seen] = [[], []];
});
const toolOf = (execute, more) => tool({ inputSchema: z.object({}), execute, ...more });
const noting = (name, more) => toolOf(() => ran.push(name) && name, more);
const tools = { wipe: noting('wipe'), look: noting('look'), ask: noting('ask') };
const sourceOf = (offered) => ({ tools: async () => offered, close: async () => {} });
const call = (name) => ({ calls: [{ name }] });

let flags = ['pay'];
const hello = { role: 'user', content: 'Hello' };
const sampling = {
  ...{ temperature: 0.5, topP: 0.9, topK: 4, maxOutputTokens: 99, presencePenalty: 0.1, frequencyPenalty: 0.2 },
  ...{ stopSequences: ['END'], seed: 7, reasoning: 'low' },
};

const settings = {
  sampled: sampling,
  prepared: { prepareCall: (call) => ({ ...call, activeTools: [] }) },
  handing: { activeTools: ['look'], handoffs: [defineAgent({ name: 'other', model: scriptedModel([]) })] },
  both: {
    instructions: 'Be brief.',
    prepareStep: ({ stepNumber, toolsContext }) =>
      stepNumber === 0
        ? { instructions: toolsContext.look, messages: [hello], toolOrder: ['look'], runtimeContext: {} }
        : undefined,
    hooks: { prepareStep: ({ messages }) => void seen.push(messages[0].content) },
  },
  choice: { output: Output.choice({ options: ['yes', 'no'] }) },
  json: { output: Output.json() },
  flagged: { tools: { pay: noting('pay', { needsApproval: true }) }, activeTools: () => flags },
  listed: { activeTools: ['look'], toolSources: [sourceOf({ remote: noting('remote') })] },
  chosen: {
    activeTools: (context, run) => {
      seen.push(run);
      return context.tools;
    },
  },
  narrowed: {
    activeTools: ['look', 'ask'],
    hooks: { prepareStep: (event) => seen.push(event.tools) && { activeTools: ['look', 'wipe'] } },
  },
  indirect: { experimental_toolCallers: { wipe: [], look: ['AI_SDK_DIRECT_TOOL_CALL'] } },
  stepped: {
    instructions: 'Be brief.',
    temperature: 0.5,
    activeTools: ['look', 'ask'],
    toolOrder: ['look'],
    stopWhen: isStepCount(5),
    prepareStep: (step) => {
      const { stepNumber, steps, instructions, initialMessages, responseMessages, messages } = step;
      const roles = [initialMessages, responseMessages, messages].map((list) => list.map(({ role }) => role));
      const results = steps.map(({ toolResults }) => toolResults.map(({ output }) => output));
      seen.push({ stepNumber, instructions, roles, results });
      if (stepNumber === 1) return { activeTools: ['wipe', 'ask', 'look'], temperature: 0, toolChoice: 'required' };
      if (stepNumber === 2) return { activeTools: ['ask'], system: 'Sum up.', messages: messages.slice(0, 1) };
    },
  },
  merged: {
    providerOptions: { test: { kept: 1, nested: { a: 1 } } },
    prepareStep: ({ runtimeContext }) => ({ providerOptions: { test: { nested: runtimeContext } } }),
  },
  misspelt: { prepareStep: () => ({ activeTool: ['look'] }) },
  sourced: { toolSources: [sourceOf({ remote: noting('remote', { needApproval: true }) })] },
  overriding: {
    tools: { pay: noting('pay', { needsApproval: true }) },
    toolSources: [sourceOf({ remote: noting('remote', { needsApproval: true }) })],
    toolApproval: () => undefined,
  },
  oneByOne: {
    toolCallConcurrency: 1,
    tools: { slow: toolOf(() => sleep(200).then(() => ran.push('slow'))), look: tools.look },
  },
  timed: {
    timeout: { toolMs: 30, tools: { otherMs: 40 } },
    tools: Object.fromEntries(
      Object.entries({ one: {}, other: {}, own: { timeout: 50 } }).map(([name, more]) => [
        name,
        toolOf((_, { abortSignal }) => sleep(60_000, 0, { signal: abortSignal }), more),
      ]),
    ),
  },
  object: { output: Output.object({ schema: z.object({ score: z.number() }) }) },
  array: { output: Output.array({ element: z.number() }) },
  text: { output: Output.text() },
};
const world = await startWorld({
  shared: true,
  agents: (model) => Object.entries(settings).map(([name, it]) => defineAgent({ name, model, tools, ...it })),
});
const atStart = logsSoFar().map(({ message }) => message);

test('a tool outside activeTools is not offered, and does not run if the model calls it all the same', async () => {
  const { requests, results } = await play(world, ['wipe', 'remote', 'look'], { agent: 'listed' });
  expect(requests[0].tools).toEqual(['look']);
  expect(results).toEqual([expect.stringContaining('no tool "wipe"'), expect.stringContaining('no tool'), 'look']);
  expect(ran).toEqual(['look']);
});

test('activeTools may be a function of the run', async () => {
  const { run } = await play(world, ['wipe', 'ask'], { agent: 'chosen', thread: 't1', context: { tools: ['ask'] } });
  expect(ran).toEqual(['ask']);
  expect(seen[0]).toEqual({ tenant: 'default', runId: run.id, thread: 't1' });
});

test('an activeTools function that returns no list fails the run, rather than switch all tools on', async () => {
  const { error, requests } = await play(world, ['wipe'], { agent: 'chosen', context: {} });
  expect(error).toMatchObject({ code: 'agent_error', message: expect.stringContaining('array of tool names') });
  expect(requests).toEqual([]);
});

test('a tool that is switched off while its call awaits approval does not run', async () => {
  world.server.respond = callsThenEchoes('pay');
  const run = await world.reins.start({ agent: 'flagged', input: 'Go' });
  await eventOf(run, 'approval_requested');
  flags = [];
  await run.approve('a1');
  expect((await run.result()).text).toContain('switched off');
  expect(ran).toEqual([]);
});

test('the prepareStep hook sees only the active tools, and cannot switch another on', async () => {
  await play(world, ['wipe', 'ask', 'look'], { agent: 'narrowed' });
  expect(seen[0]).toEqual(['look', 'ask']);
  expect(ran).toEqual(['look']);
});

test('a tool that the model may not call directly does not run', async () => {
  await play(world, ['wipe', 'look'], { agent: 'indirect' });
  expect(ran).toEqual(['look']);
});

test("prepareStep is told, asks and runs the same as under the AI SDK's own agent", async () => {
  const script = () => inTurn(call('look'), call('wipe'), call('wipe'), 'Done.');
  const observed = (requests) => ({
    ran,
    seen: seen.slice(0, 3),
    requests: requests.slice(0, 3).map(({ tools, system, messages, body }) => {
      return { tools, system, messages: messages.length, temperature: body.temperature, choice: body.tool_choice };
    }),
  });
  const first = world.server.requests.length;
  world.server.respond = script();
  const theirs = new ToolLoopAgent({ model: world.server.model(), tools, ...settings.stepped });
  await (await theirs.stream({ prompt: 'Go' })).consumeStream();
  const expected = observed(world.server.requests.slice(first));
  expect(expected.ran).toEqual(['look', 'wipe']);

  [ran, seen] = [[], []];
  expect(observed((await play(world, script(), { agent: 'stepped' })).requests)).toEqual(expected);
});

test("prepareStep gets the run's context, and its provider options are merged into the agent's", async () => {
  const { requests } = await play(world, () => 'Done.', { agent: 'merged', context: { b: 2 } });
  expect(requests[0].body).toMatchObject({ kept: 1, nested: { a: 1, b: 2 } });
});

test.each([
  ['what prepareStep returns', 'misspelt', 'activeTools'],
  ["a source's tool", 'sourced', 'needsApproval'],
])('a near miss in %s fails the run before any request', async (_, agent, meant) => {
  const { error, requests } = await play(world, ['remote'], { agent });
  expect(error).toMatchObject({ code: 'invalid_config', message: expect.stringContaining(`mean "${meant}"`) });
  expect(requests).toEqual([]);
});

test("a worker warns of a gate that toolApproval switches off: as it starts, and once for a source's tool", async () => {
  expect(atStart).toContainEqual(expect.stringMatching(/^Agent "overriding" .* needsApproval of: pay\./));
  await play(world, ['remote'], { agent: 'overriding' });
  expect(logsSoFar().filter(({ level, message }) => level === 'WARN' && message.includes('of: remote.'))).toHaveLength(
    1,
  );
});

test('a toolCallConcurrency of 1 runs calls in order', async () => {
  await play(world, ['slow', 'look'], { agent: 'oneByOne' });
  expect(ran).toEqual(['slow', 'look']);
});

test("the agent's timeouts for tools apply", async () => {
  const { results } = await play(world, ['one', 'other', 'own'], { agent: 'timed' });
  expect(results).toEqual([30, 40, 50].map((ms) => expect.stringContaining(`after ${ms} ms`)));
});

test("the AI SDK's outputs are asked for, repaired and parsed", async () => {
  const object = await play(world, inTurn('{"score":"high"}', '{"score":7}'), { agent: 'object' });
  expect(object.output).toEqual({ score: 7 });
  expect(JSON.stringify(object.requests[0].body.response_format)).toContain('score');
  expect(object.requests[1].lastUser).toContain('score: Invalid input');
  expect((await play(world, () => '{"elements":[1,2]}', { agent: 'array' })).output).toEqual([1, 2]);
  expect((await play(world, () => '{"result":"no"}', { agent: 'choice' })).output).toBe('no');
  expect((await play(world, () => '[{"any":1}]', { agent: 'json' })).output).toEqual([{ any: 1 }]);
  expect(await play(world, () => 'Plain.', { agent: 'text' })).toMatchObject({ status: 'completed', text: 'Plain.' });
});

test("the AI SDK's model settings go with the request", async () => {
  const { run } = await play(world, () => 'Done.', { agent: 'sampled' });
  expect((await run.request(1)).settings).toMatchObject(sampling);
});

test('activeTools switches a handoff off, and prepareCall switches nothing off', async () => {
  const { requests, agent } = await play(world, ['transfer_to_other'], { agent: 'handing' });
  expect([requests[0].tools, agent]).toEqual([['look'], 'handing']);
  await play(world, ['wipe'], { agent: 'prepared' });
  expect(ran).toEqual(['wipe']);
});

test('prepareStep runs before the hook, changes one step only, and is warned that it cannot change the context', async () => {
  const { requests } = await play(world, ['look'], { agent: 'both', context: 'Be kind.' });
  expect(seen).toEqual(['Hello', 'Go']);
  expect(requests).toMatchObject([
    { system: 'Be kind.', lastUser: 'Hello', tools: ['look', 'ask', 'wipe'] },
    { system: 'Be brief.', lastUser: 'Go' },
  ]);
  expect(logsSoFar().map(({ message }) => message)).toContainEqual(
    expect.stringMatching(/"both".*"runtimeContext", which Reins ignores/),
  );
});
