import { expect, test } from 'vitest';
import { defineAgent } from '../../../src/index.js';
import externalAgents from '../../fixtures/acp/agents.js';
import { chatChunk, claude, models, started } from '../../providers/fixtures.js';
import { tempFolder } from '../../support/temp.js';
import { StreamServer } from '../../support/vendor-servers/index.js';
import { eventsOf, expectWellFormed, startWorld } from '../../support/world.js';

const LIMIT = 10_000;
/** Fewer characters than the limit, and more bytes. */
const pieces = Array(9).fill('€'.repeat(1000));

let model = models.chat('http://127.0.0.1');
const world = await startWorld({
  shared: true,
  limits: { contentBytes: LIMIT },
  agents: (other) => [defineAgent({ name: 'agent', model: () => model }), ...externalAgents({ model: other })],
});

async function expectCut(run) {
  expect(await run.result()).toMatchObject({
    status: 'failed',
    error: { code: 'too_large', message: expect.stringContaining(`${LIMIT} bytes (limits.contentBytes)`) },
  });
  const events = await eventsOf(run);
  expectWellFormed(events);
  const streamed = events.flatMap(({ type, text }) => (type.endsWith('_delta') ? text : []));
  expect(Buffer.byteLength(streamed.join(''))).toBeLessThanOrEqual(LIMIT);
}

const call = (index) => ({ type: 'tool_use', id: `call_${index}`, name: 'write', input: {} });
const open = (block, deltas) => [claude.start, claude.open(0, block), ...deltas.map((it) => claude.delta(0, it))];

test.each([
  ['text', 'chat', pieces.map((content) => chatChunk({ content }))],
  ['reasoning', 'compatible', pieces.map((reasoning_content) => chatChunk({ reasoning_content }))],
  ["a call's arguments", 'anthropic', open(call(0), pieces.map(claude.json))],
  [
    'whole calls',
    'anthropic',
    [claude.start, ...pieces.flatMap((text, index) => claude.block(index, { ...call(index), input: { text } }))],
  ],
  [
    'redacted reasoning',
    'anthropic',
    [claude.start, ...pieces.flatMap((data, index) => claude.block(index, { type: 'redacted_thinking', data }))],
  ],
])('an answer that never ends is cut once it has too much of %s', async (_what, provider, events) => {
  const server = await started(new StreamServer());
  server.script({ events, ending: 'hang' });
  model = models[provider](server.baseURL);
  await expectCut(await world.reins.start({ agent: 'agent', input: 'Go' }));
  expect(server.requests).toHaveLength(1);
  await expect.poll(() => server.requests[0].closed).toBe(true);
});

test('arguments that stream in count once', async () => {
  const server = await started(new StreamServer());
  const input = claude.json(JSON.stringify({ text: 'x'.repeat(0.9 * LIMIT) }));
  server.script(
    { events: [claude.start, ...claude.block(0, call(0), input), ...claude.stop('tool_use')] },
    { events: [claude.start, ...claude.stop('end_turn')] },
  );
  model = models.anthropic(server.baseURL);
  const run = await world.reins.start({ agent: 'agent', input: 'Go' });
  expect(await run.result()).toMatchObject({ status: 'completed', turns: 2 });
});

test.each(['agent_message_chunk', 'agent_thought_chunk'])(
  'an external agent that sends %s without end is stopped in order',
  async (kind) => {
    const dir = tempFolder();
    await expectCut(
      await world.reins.start({ agent: 'coder', input: `flood ${kind}`, context: { dir }, locks: [dir] }),
    );
    expect((await world.reins.resource(dir).status()).blocked).toBeFalsy();
  },
);
