import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import { sql } from 'kysely';
import { beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { z } from 'zod';
import { connect, rekey } from '../../src/client/index.js';
import { defineAgent, defineTool } from '../../src/index.js';
import { convertToLanguageModelPrompt } from '../../src/providers/model/sdk.js';
import { gate } from '../../src/testing/index.js';
import { toolThat } from '../e2e/teams/script.js';
import { dumpOf, newKey } from '../e2e/tenants/support.js';
import { inTurn } from '../e2e/turn/harness.js';
import { fileOf } from '../providers/sample-files.js';
import { storeKinds } from '../support/stores.js';
import { vendorModel } from '../support/vendor-models.js';
import { eventOf, startWorld } from '../support/world.js';

const TABLES = ['requests', 'pieces', 'pieceUses'];
const LOOK = { reasoning: 'Hm.', calls: [{ name: 'look' }] };
const OUTAGE = { status: 503, body: { error: { message: 'Later.' } } };
const tools = { look: toolThat(() => 'Found.', { description: 'Looks.' }) };
const plain = (value) => JSON.parse(JSON.stringify(value));
const rowsIn = ({ store }) => Promise.all(TABLES.map((table) => store.db.selectFrom(table).selectAll().execute()));
const reminder = { role: 'user', content: 'Be brief.' };
const remind = { prepareStep: ({ messages }) => ({ messages: [...messages, reminder] }) };

async function play(world, agent, replies, { reins = world.reins, ...request } = {}) {
  world.server.respond = inTurn(...replies);
  const run = await reins.start({ agent, input: 'Go.', ...request });
  expect((await run.result()).error).toBeUndefined();
  return run;
}

describe.each(storeKinds)('run.request() on %s', (kind) => {
  let world: Awaited<ReturnType<typeof startWorld>>;
  /** What the providers' packages were given. */
  const got = [];
  const watched = (model) => {
    const doStream = model.doStream.bind(model);
    return Object.assign(model, { doStream: (options) => got.push({ model, options }) && doStream(options) });
  };
  const secret = (name) => `SECRET${name}${kind}`;

  beforeAll(async () => {
    world = await startWorld({ kind, shared: true, retries: { provider: 1 } });
    const [claude, gpt, gemini] = ['anthropic', 'responses', 'google'].map((it) =>
      watched(vendorModel(world.server.url, it)),
    );
    const agent = (name, more) => defineAgent({ name, model: claude, instructions: 'Help.', tools, ...more });
    const expert = agent('expert', { model: gemini, instructions: 'Know.' });
    const counter = agent('counter', { model: gpt, output: z.object({ count: z.number() }), tools: {} });
    let tries = 0;
    await world.startWorker({
      agents: [
        agent('claude', { temperature: 0.5, promptCache: true, compaction: { keepTokens: 1 } }),
        agent('gpt', { model: gpt }),
        agent('reminded', { model: gpt, hooks: remind }),
        agent('hooked', {
          hooks: {
            prepareStep: ({ turn, messages }) =>
              turn === 2 ? { model: gpt, instructions: 'Hurry.', messages: messages.slice(0, 1), activeTools: [] } : {},
          },
        }),
        agent('shaky', { fallbacks: [gpt], hooks: { prepareStep: () => ({ instructions: `Try ${++tries}.` }) } }),
        agent('desk', { handoffs: [expert] }),
        counter,
        agent('leaky', {
          model: createOpenAICompatible({ name: 'local', baseURL: world.server.url, apiKey: secret('key') })('test'),
          instructions: `The key is ${secret('key')}, or ${secret('env')}.`,
          tools: {
            look: toolThat(() => ({ found: 'sk-TRANSCRIPT0123456789' }), {
              inputSchema: z.object({
                token: z
                  .string()
                  .describe(`Not ${secret('key')}`)
                  .optional(),
              }),
            }),
          },
          providerOptions: { other: { secretAccessKey: secret('aws'), servers: [{ authToken: secret('mcp') }] } },
          prepareStep: () => ({ headers: { 'x-team': secret('header'), authorization: `Bearer ${secret('late')}` } }),
          hooks: {
            prepareStep: ({ messages }) => {
              const call = { toolCallId: 'added', toolName: 'look' };
              const output = { type: 'json', value: { key: `sk-${secret('result')}0123` } };
              const providerOptions = { other: { apiKey: secret('option') } };
              return {
                messages: [
                  { role: 'user', content: `Use ${secret('key')} or ${secret('late')}.`, providerOptions },
                  { role: 'assistant', content: [{ type: 'tool-call', ...call, input: { token: secret('key') } }] },
                  { role: 'tool', content: [{ type: 'tool-result', ...call, output }] },
                  ...messages,
                ],
              };
            },
          },
        }),
      ],
    });
  });

  /** Plays a run. Each turn's request has to be the last that a provider was given in it. */
  async function expectAsSent(agent, replies, request = {}) {
    got.length = 0;
    const run = await play(world, agent, replies, request);
    const answered = got.filter((_, place) => replies[place] !== OUTAGE);
    const requests = [];
    for (const { model, options } of answered) {
      const { prompt, tools = [], abortSignal, includeRawChunks, ...settings } = options;
      const request = await run.request(requests.length + 1);
      const supportedUrls = await model.supportedUrls;
      expect(plain(await convertToLanguageModelPrompt({ prompt: request, supportedUrls }))).toEqual(plain(prompt));
      expect(request.model).toBe(`${model.provider}/${model.modelId}`);
      expect([request.tools, request.settings]).toEqual(plain([tools, settings]));
      requests.push(request);
    }
    expect(requests).toHaveLength((await run.status()).turn);
    return requests;
  }

  test('is what the model got in each turn, with files, and after translation for another provider', async () => {
    const files = ['large', 'pdf', 'csv'].map(fileOf);
    const input = [{ role: 'user', content: [{ type: 'text', text: 'See.' }, ...files] }];
    await expectAsSent('claude', [LOOK, LOOK, 'Done.'], { thread: 'mixed', input });
    await expectAsSent('gpt', [LOOK, 'Done.'], { thread: 'mixed' });
  });

  test('is what the model got after hooks changed the model, instructions, tools and messages', async () => {
    const [, second] = await expectAsSent('hooked', [LOOK, LOOK, LOOK, 'Done.']);
    expect(second).toMatchObject({ instructions: 'Hurry.', tools: [], messages: [{ content: 'Go.' }] });
    await expectAsSent('reminded', [LOOK, LOOK, LOOK, 'Done.']);
  });

  test('is the last try of a turn that was retried or fell back', async () => {
    const requests = await expectAsSent('shaky', [LOOK, OUTAGE, LOOK, OUTAGE, OUTAGE, LOOK, 'Done.']);
    expect(requests.map(({ instructions }) => instructions)).toEqual(['Try 1.', 'Try 3.', 'Try 6.', 'Try 7.']);
    expect(requests[2].model).toContain('gpt-5');
  });

  test('follows a handoff, and has the schema of a structured answer', async () => {
    const requests = await expectAsSent('desk', [{ calls: [{ name: 'transfer_to_expert' }] }, LOOK, 'Done.']);
    expect(requests.map(({ instructions }) => instructions)).toEqual(['Help.', 'Know.', 'Know.']);
    const [{ settings }] = await expectAsSent('counter', ['{"count":1}']);
    expect(settings.responseFormat.schema.required).toEqual(['count']);
  });

  test('has the summary after a compaction, and earlier requests stay as they were', async () => {
    const old = await play(world, 'claude', [LOOK, 'Old. '.repeat(200)], { thread: 'long' });
    const before = await old.request(2);
    await play(world, 'claude', ['Newer.'], { thread: 'long' });
    world.server.respond = () => 'The gist.';
    const compaction = await world.reins.thread('long').compact();
    await compaction.result();
    await expect(compaction.request(1)).rejects.toMatchObject({ code: 'request_not_found' });
    expect((await rowsIn(world))[0].map(({ runId }) => runId)).not.toContain(compaction.id);
    const [first] = await expectAsSent('claude', [LOOK, 'Done.'], { thread: 'long' });
    expect(JSON.stringify(first.messages[0])).toContain('The gist.');
    expect(await old.request(2)).toEqual(before);
  });

  test("a fork's requests outlast the thread that it was forked from", async () => {
    const source = await play(world, 'claude', [LOOK, 'Done.'], { thread: 'source' });
    const fork = await world.reins.thread('source').fork();
    const requests = await expectAsSent('gpt', [LOOK, 'Done.'], { thread: fork.id });
    await world.reins.thread('source').delete();
    const [{ id }] = (await world.reins.runs.list({ thread: fork.id })).items;
    expect(await world.reins.run(id).request(2)).toEqual(requests[1]);
    await expect(source.request(1)).rejects.toThrow('Its thread was deleted');
  });

  test('can be read while its answer streams, and after an abort before any answer', async () => {
    const [streaming, silent] = [gate(), gate()];
    world.server.respond = () => ({ text: 'So', hold: streaming.wait() });
    const first = await world.reins.start({ agent: 'claude', input: 'One.' });
    await eventOf(first, 'text_delta');
    expect((await first.request(1)).messages).toMatchObject([{ content: 'One.' }]);
    streaming.open();
    world.server.respond = () => silent.wait().then(() => 'Late.');
    const second = await world.reins.start({ agent: 'claude', input: 'Two.' });
    await silent.reached;
    await second.abort();
    await second.result();
    silent.open();
    expect((await second.request(1)).messages).toMatchObject([{ content: 'Two.' }]);
  });

  test('can be read when it has failed its run', async () => {
    world.server.respond = () => ({ status: 401 });
    const run = await world.reins.start({ agent: 'claude', input: 'One.' });
    expect((await run.result()).error.code).toBe('provider_auth');
    expect((await run.request(1)).messages).toMatchObject([{ content: 'One.' }]);
  });

  test('never has a credential, and the store gets none by it', async () => {
    vi.stubEnv('ACME_TOKEN', secret('env'));
    const run = await play(world, 'leaky', [LOOK, 'Done.']);
    expect(JSON.stringify(world.server.requests.at(-1).body)).toContain(secret('result'));
    const requests = [await run.request(1), await run.request(2)];
    expect(JSON.stringify(requests).match(/(SECRET|TRANSCRIPT)\w*/g)).toBeNull();
    expect((await dumpOf(world)).match(/SECRET\w*/g)).toBeNull();
    expect(requests[1].settings.headers).toMatchObject({ 'x-team': '[redacted]' });
    expect(requests[1].tools[0].inputSchema.properties.token.type).toBe('string');
  });

  test("says what is wrong with a turn, and is not another tenant's to read", async () => {
    const run = await play(world, 'claude', ['Done.']);
    for (const turn of [0, -1, 1.5, '1', undefined, Number.NaN])
      await expect(run.request(turn)).rejects.toMatchObject({ code: 'invalid_input', message: /turn/ });
    for (const turn of [2, 2 ** 40]) {
      const message = expect.stringContaining('It has had 1 turn.');
      await expect(run.request(turn)).rejects.toMatchObject({ code: 'request_not_found', message });
    }
    const foreign = world.reins.as({ tenant: 'other' }).run(run.id);
    await expect(foreign.request(1)).rejects.toMatchObject({ code: 'run_not_found' });
  });
});

describe.each(storeKinds)('stored requests on %s', (kind) => {
  const instructions = `INSTRUCTED ${'Be kind. '.repeat(2000)}`;
  const agents = (model) => [
    defineAgent({ name: 'a', model, instructions, tools }),
    defineAgent({ name: 'reminded', model, instructions, tools, hooks: remind }),
    defineAgent({
      ...{ name: 'rewriting', model, instructions, tools },
      hooks: {
        prepareStep: ({ messages }) => ({
          messages: [...messages.map((it) => ({ ...it, providerOptions: { any: { seen: true } } })), reminder],
        }),
      },
    }),
  ];
  const countIn = async (world, text) => JSON.stringify(await rowsIn(world)).split(text).length - 1;
  /** A hook rewrites this input, so a piece has it. */
  const privately = (thread, more) => ({ thread, input: `PRIVATE-${thread}`, ...more });

  test('instructions and tools are stored once, and a turn costs the same few bytes however late it comes', async () => {
    const world = await startWorld({ kind, agents });
    for (const agent of ['a', 'reminded', 'rewriting']) {
      const run = await play(world, agent, [...Array(12).fill(LOOK), 'Done.']);
      const [requests] = await rowsIn(world);
      const sizes = requests.filter((it) => it.runId === run.id).map(({ body }) => JSON.stringify(body).length);
      expect(sizes).toHaveLength(13);
      expect(Math.max(...sizes)).toBeLessThan(220);
    }
    expect([await countIn(world, 'INSTRUCTED'), await countIn(world, 'Looks.')]).toEqual([1, 1]);
  });

  test("keep the order of a schema's fields, although another agent has the same in another", async () => {
    const orders = { first: ['why', 'answer'], second: ['answer', 'why'] };
    const agentOf = (model, [name, fields]) => {
      const inputSchema = z.object(Object.fromEntries(fields.map((field) => [field, z.string().optional()])));
      return defineAgent({ name, model, tools: { say: defineTool({ inputSchema, execute: () => 'ok' }) } });
    };
    const world = await startWorld({ kind, agents: (model) => Object.entries(orders).map((it) => agentOf(model, it)) });
    for (const [agent, fields] of Object.entries(orders)) {
      const { tools } = await (await play(world, agent, ['Done.'])).request(1);
      expect(Object.keys(tools[0].inputSchema.properties)).toEqual(fields);
    }
  });

  test('deleting a thread or erasing a tenant removes them, and keeps what others share', async () => {
    const world = await startWorld({ kind, agents });
    const reins = world.reins.as({ tenant: 'other' });
    await play(world, 'rewriting', [LOOK, 'Done.'], privately('gone'));
    const kept = await play(world, 'rewriting', [LOOK, 'Done.'], privately('kept'));
    await play(world, 'rewriting', ['Done.'], privately('foreign', { reins }));
    const before = await kept.request(2);
    expect([await countIn(world, 'PRIVATE-gone'), await countIn(world, 'INSTRUCTED')]).toEqual([2, 2]);
    await world.reins.thread('gone').delete();
    await reins.eraseTenant();
    expect(JSON.stringify(await rowsIn(world))).not.toMatch(/PRIVATE-gone|PRIVATE-foreign|"other"/);
    expect(await kept.request(2)).toEqual(before);
    await world.reins.thread('kept').delete();
    expect(await rowsIn(world)).toEqual([[], [], []]);
  });

  test('retention removes them, and the sweeper those that the first release has left behind', async () => {
    const world = await startWorld({ kind, agents, retention: { runs: '1d' } });
    const runs = [];
    for (const thread of ['old', 'erased', 'pruned', 'kept'])
      runs.push(await play(world, 'rewriting', ['Done.'], privately(thread)));
    const [old, erased, pruned, kept] = runs;
    const before = await kept.request(1);
    await world.store.transaction(async ({ db }) => {
      await db.updateTable('runs').set({ closedAt: sql`1` }).where('id', '=', old.id).execute();
      await db.deleteFrom('runContents').where('runId', 'in', [erased.id, pruned.id]).execute();
      await db.deleteFrom('runs').where('id', '=', pruned.id).execute();
    });
    await world.sweep();
    expect(JSON.stringify(await rowsIn(world)).match(/PRIVATE-\w+/g)).toEqual(['PRIVATE-kept']);
    expect((await rowsIn(world))[0]).toMatchObject([{ runId: kept.id }]);
    expect(await kept.request(1)).toEqual(before);
  });

  test('rekey encrypts them, a worker with a key writes them encrypted, and rotation rewrites them', async () => {
    const world = await startWorld({ kind, agents });
    const first = await play(world, 'rewriting', [LOOK, 'Done.'], privately('first'));
    const before = await first.request(2);
    await world.workers[0].shutdown();
    const options = { ...world.options, encryptionKeys: newKey() };
    await rekey(options);
    await world.startWorker({ encryptionKeys: options.encryptionKeys });
    const reins = await connect(options);
    onTestFinished(() => reins.close());
    const second = await play(world, 'rewriting', [LOOK, 'Done.'], privately('second', { reins }));
    const dump = await dumpOf(world);
    expect(dump).not.toMatch(/INSTRUCTED|PRIVATE-|Looks\.|Be brief|shared\\?":/);
    await rekey({ ...options, rotateDataKeys: true });
    expect(await dumpOf(world)).not.toContain(dump.match(/enc1:\w{16}:/)[0]);
    expect(await reins.run(first.id).request(2)).toEqual(before);
    expect((await second.request(2)).instructions).toBe(instructions);
  });
});
