import { afterAll, beforeAll, describe, expect, onTestFailed, test } from 'vitest';
import { z } from 'zod';
import { defineAgent, defineTool } from '../../src/index.js';
import { gate } from '../../src/testing/index.js';
import { ANSWER, findLlamaServer, startLlamaServer, WINDOW } from '../support/llama-server.js';
import { modelAt } from '../support/model-at.js';
import { eventOf, eventsOf, expectWellFormed, startWorld } from '../support/world.js';

const program = await findLlamaServer();

const PIXEL = 'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==';
const COLOURS = ['red', 'green'];

describe.runIf(program)('a real llama-server', () => {
  const held = gate();
  const painted = [];
  let llama: Awaited<ReturnType<typeof startLlamaServer>>;
  let world: Awaited<ReturnType<typeof startWorld>>;

  afterAll(() => llama?.stop());
  beforeAll(async () => {
    llama = await startLlamaServer(program);
    const model = modelAt(`${llama.url}/v1`);
    const inputSchema = z.object({ colour: z.enum(COLOURS) });
    const painter = (name, execute) =>
      defineAgent({
        name,
        model,
        tools: { paint: defineTool({ inputSchema, execute }) },
        // If the grammar ever lets the model ramble, the test fails instead of hanging.
        maxOutputTokens: 500,
        // Only a thread's first request has to call the tool.
        prepareStep: ({ messages }) => (messages.length === 1 ? { toolChoice: 'required' } : {}),
      });
    const agents = () => [
      defineAgent({ name: 'plain', model }),
      defineAgent({ name: 'endless', model, providerOptions: { test: { ignore_eos: true } } }),
      painter('painter', (input) => void painted.push(input)),
      painter('stuck', (_, ctx) => held.wait(ctx.abortSignal)),
    ];
    world = await startWorld({ shared: true, agents });
  });

  const start = (agent, thread, input) => world.reins.start({ agent, thread, input });
  const ofType = (events, wanted) => events.filter(({ type }) => type === wanted);

  async function expectAnswer(run) {
    const { status, text, error } = await run.result();
    expect({ status, text, error }).toEqual({ status: 'completed', text: ANSWER });
    const events = await eventsOf(run);
    expectWellFormed(events);
    return events;
  }

  test('streams an answer, and counts its tokens', async () => {
    const run = await start('plain', 'streamed', 'Hello');
    const deltas = ofType(await expectAnswer(run), 'text_delta');
    expect(deltas.map(({ text }) => text).join('')).toBe(ANSWER);
    // A token for each byte, and one for each mark of a start or an end.
    const inputTokens = '[user]\nHello[assistant]\n'.length + 2;
    expect((await run.result()).usage).toMatchObject({ inputTokens, outputTokens: ANSWER.length + 1 });
  });

  test('makes the call that its grammar forces, and then answers', async () => {
    const events = await expectAnswer(await start('painter', 'called', 'Paint it'));
    expect(painted).toEqual([{ colour: expect.toBeOneOf(COLOURS) }]);
    expect(ofType(events, 'tool_end')).toMatchObject([{ tool: 'paint', outcome: 'ok' }]);
  });

  test('answers after an overflow of its window is compacted', async () => {
    // Each message fits, and the two together do not. The agent knows no window, so only the server can say so.
    await expectAnswer(await start('plain', 'overflowed', 'a'.repeat(WINDOW * 0.75)));
    const events = await expectAnswer(await start('plain', 'overflowed', 'b'.repeat(WINDOW * 0.5)));
    expect(ofType(events, 'compaction_start')).toMatchObject([{ reason: 'overflow' }]);
    expect(ofType(events, 'compaction_end')).toMatchObject([{ outcome: 'completed' }]);
  });

  test('stops generating at an abort, and answers the next message', async () => {
    const run = await start('endless', 'interrupted', 'Go on for ever');
    // If this test fails early, the answer must not keep the server's only slot from the others.
    onTestFailed(() => run.abort().catch(() => {}));
    await eventOf(run, 'text_delta');
    expect(await llama.isBusy()).toBe(true);
    await run.abort();
    expect((await run.result()).status).toBe('aborted');
    await expect.poll(llama.isBusy).toBe(false);
    await expectAnswer(await start('plain', 'interrupted', 'Hello'));
  });

  test('answers the next message after an abort during a tool', async () => {
    const run = await start('stuck', 'abandoned', 'Paint it');
    await eventOf(run, 'tool_start');
    await held.reached;
    await run.abort();
    expect((await run.result()).status).toBe('aborted');
    await expectAnswer(await start('stuck', 'abandoned', 'Hello'));
  });

  test('rejects an image, and answers the next message', async () => {
    const content = [
      { type: 'text', text: 'What is this?' },
      { type: 'file', mediaType: 'image/png', data: PIXEL },
    ];
    const run = await start('plain', 'shown', [{ role: 'user', content }]);
    const error = { code: 'provider_rejected', message: expect.stringContaining('image input is not supported') };
    expect(await run.result()).toMatchObject({ status: 'failed', error });
    await expectAnswer(await start('plain', 'shown', 'Hello'));
  });
});
