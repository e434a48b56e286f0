import { afterAll, beforeAll, beforeEach, describe, expect, test } from 'vitest';
import { z } from 'zod';
import { defineAgent, defineTool } from '../../../src/index.js';
import { kinds } from '../../providers/deferred-fixtures.js';
import { eventsOf, expectWellFormed, startWorld, untilStatus } from '../../support/world.js';
import { jobOutcomes, warningsOf } from './job-outcomes.js';

const ADAPTERS = ['openaiBackground', 'openaiBatch', 'anthropicBatch'];
const weather = defineTool({ inputSchema: z.object({ city: z.string() }), execute: ({ city }) => `Sunny in ${city}` });
const answered = (text) => ({ type: 'answered', reply: { text } });
const servers = {};
let world = null;

beforeAll(async () => {
  for (const name of ADAPTERS) servers[name] = await new kinds[name].Server().start();
  const gone = await new kinds.openaiBackground.Server().start();
  await gone.close();
  const agentOn = (name, server, more) => {
    const model = kinds[name].model(server.baseURL);
    const price = { input: 1000, output: 1000 };
    const prices = { [model.modelId]: price, test: price };
    return defineAgent({
      name,
      model,
      prices,
      deferred: kinds[name].create(server.options),
      tools: { weather },
      ...more,
    });
  };
  const agents = (streaming) => [
    ...ADAPTERS.flatMap((name) => [
      agentOn(name, servers[name], { compaction: { model: streaming, keepTokens: 10 } }),
      agentOn(name, servers[name], { name: `${name}-with-fallback`, fallbacks: [streaming] }),
    ]),
    agentOn('openaiBackground', gone, { name: 'unreachable' }),
  ];
  world = await startWorld({ agents, retries: { provider: 1 }, respond: () => 'Streamed.', shared: true });
});
afterAll(() => Promise.all(Object.values(servers).map((server) => server.close())));

/** The server's next jobs end in these ways, and any after them keep running. Returns the list of those jobs. */
function script(server, ...outcomes) {
  const jobs = [];
  server.onJob = (job) => outcomes[jobs.push(job) - 1];
  return jobs;
}

describe.each(ADAPTERS)('%s', (agent) => {
  let server = null;
  beforeEach(() => {
    server = servers[agent];
  });
  const start = (options) => world.reins.start({ agent, input: 'What is the weather?', ...options });
  const isBatch = agent !== 'openaiBackground';

  test('a part that the provider refuses is left out of the next job', async () => {
    const thread = world.reins.thread(`refused-${agent}`);
    const image = { type: 'file', mediaType: 'image/png', data: 'iVBORw0KGgo=' };
    const refused = { type: 'failed', fault: 'request', message: 'Bad image.' };
    const jobs = script(server, refused, refused, refused, answered('Fine.'));
    const first = await (await thread.send([{ role: 'user', content: [image] }], { agent })).result();
    expect(first.error.message).toMatch(/Bad image.*in the input: a file \(image\/png\)/);
    expect(await (await thread.send('Never mind.')).result()).toMatchObject({
      text: 'Fine.',
      warnings: [{ code: 'part_omitted' }],
    });
    expect(jobs.map(({ body }) => JSON.stringify(body).includes(image.data))).toEqual([true, true, true, false]);
  });

  test('a run waits for each job, calls its tool, answers and pays the price of a job', async () => {
    const jobs = script(server, undefined, answered('It is sunny.'));
    const run = await start();
    await untilStatus(run, 'awaiting_job');
    server.fail('poll', 500);
    server.fail('poll', 'cut');
    server.fail('poll', 401);
    await server.until(() => jobs[0].polls > 2);
    server.finish(jobs[0], { calls: [{ name: 'weather', input: { city: 'Oslo' } }] });

    const result = await run.result();
    expect(result).toMatchObject({ status: 'completed', text: 'It is sunny.', turns: 2, warnings: [] });
    expect(result.usage).toMatchObject({ requests: 2, inputTokens: 200, outputTokens: 20 });
    expect(result.usage.costUsd).toBeCloseTo(isBatch ? 0.11 : 0.22);
    expect(JSON.stringify(jobs[1].body)).toContain('Sunny in Oslo');
    expect(jobs.map(({ cancels }) => cancels)).toEqual([0, 0]);
    const events = await eventsOf(run);
    expectWellFormed(events);
    expect(events.filter(({ type }) => type === 'text_delta')).toMatchObject([{ text: 'It is sunny.' }]);

    const { id, body, customId } = jobs[0];
    const mark = agent === 'anthropicBatch' ? customId : (server.batches.get(id) ?? body).metadata.reins_job;
    expect(mark).toBe(events.find(({ type }) => type === 'job_start').jobId);
    expect(events.find(({ type }) => type === 'job_start').toolCallId).toBeUndefined();
  });

  const broke = { type: 'failed', fault: 'server', message: 'It broke.' };
  const partly = (type) => ({ type, reply: { text: 'In time.' } });
  const failed = (code) => ({ status: 'failed', error: { code } });
  test.each([
    ["a server's fault is submitted again", [broke, answered('Again.')], { text: 'Again.' }],
    ['faults end with the retries', [broke, broke], failed('provider_unavailable')],
    ['a bad request is final', [{ ...broke, fault: 'request' }], failed('provider_rejected')],
    ["somebody else's cancel is final", [{ type: 'cancelled' }], failed('provider_rejected')],
    ...(isBatch
      ? [
          ['an expired job is submitted again', [{ type: 'expired' }, answered('Again.')], { text: 'Again.' }],
          ['an answer from before the expiry is used', [partly('expired')], { text: 'In time.' }],
          ['an answer from before a cancel is used', [partly('cancelled')], { text: 'In time.' }],
        ]
      : []),
  ])('%s', async (_, outcomes, expected) => {
    const jobs = script(server, ...outcomes);
    const run = await start();
    expect(await run.result()).toMatchObject({ ...expected, warnings: [] });
    expect(jobs).toHaveLength(outcomes.length);
    expectWellFormed(await eventsOf(run));
  });

  test('after the retries, a fallback model streams the answer, at the list price', async () => {
    script(server, broke, broke);
    const { text, usage } = await (await start({ agent: `${agent}-with-fallback` })).result();
    expect([text, usage.costUsd]).toEqual(['Streamed.', expect.closeTo(usage.totalTokens / 1000, 6)]);
  });

  test('an overflow compacts the thread once, and a second one fails the run', async () => {
    const overflow = { type: 'failed', fault: 'request', message: 'prompt is too long' };
    const jobs = script(server, answered('Noted.'), overflow, answered('Fits.'), overflow, overflow);
    const thread = world.reins.thread((await (await start({ input: 'Long story. '.repeat(200) })).result()).thread);
    expect((await (await thread.send('And then?')).result()).text).toBe('Fits.');
    expect(JSON.stringify(jobs[2].body)).toContain('Streamed.');
    expect(JSON.stringify(jobs[2].body)).not.toContain('Long story.');
    expect(await (await thread.send('More?')).result()).toMatchObject(failed('context_overflow'));
  });

  test('terminating the run has its job cancelled', async () => {
    const jobs = script(server);
    const run = await start();
    await untilStatus(run, 'awaiting_job');
    await world.workflow(run).terminate();
    await world.sweep();
    expect((await run.result()).status).toBe('orphaned');
    expect(jobs).toMatchObject([{ cancels: 1, outcome: { type: 'cancelled' } }]);
  });
});

test('a deadline has the open job cancelled, at each vendor', async () => {
  const check = async (agent) => {
    const jobs = script(servers[agent]);
    // On a slow machine a short deadline can pass before there is a job.
    for (let deadline = 1000; jobs.length === 0; deadline *= 2) {
      const run = await world.reins.start({ agent, input: 'Hello', deadline });
      expect((await run.result()).error.code).toBe('deadline_exceeded');
    }
    expect(jobs).toMatchObject([{ cancels: 1, outcome: { type: 'cancelled' } }]);
  };
  await Promise.all(ADAPTERS.map(check));
});

describe('a submission that fails', () => {
  test.each([
    ['openaiBackground', 'submit', 429, 'failed'],
    ['openaiBackground', 'submit', 503, 'failed'],
    ['anthropicBatch', 'submit', 529, 'failed'],
    ['openaiBatch', 'upload', 'cut', 'failed'],
    ['openaiBackground', 'submit', 500, 'unknown'],
    ['anthropicBatch', 'submit', 504, 'unknown'],
    ['openaiBatch', 'submit', 'cut', 'unknown'],
  ])('at %s, in its %s with %s, ends its job as %s and is repeated', async (agent, operation, fault, outcome) => {
    script(servers[agent], answered('Done.'), answered('Done.'));
    servers[agent].fail(operation, fault);
    const run = await world.reins.start({ agent, input: 'Hello' });
    expect(await jobOutcomes(run)).toEqual([outcome, 'done']);
    expect(await warningsOf(run)).toEqual(outcome === 'unknown' ? ['possible_orphan'] : []);
  });

  test('because nothing listens leaves no orphan', async () => {
    const run = await world.reins.start({ agent: 'unreachable', input: 'Hello' });
    expect(await run.result()).toMatchObject({ error: { code: 'provider_unavailable' }, warnings: [] });
  });
});
