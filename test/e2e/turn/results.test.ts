import { describe, expect, test } from 'vitest';
import { z } from 'zod';
import { defineAgent } from '../../../src/index.js';
import { storeKindsOfPass } from '../../support/stores.js';
import { startWorld } from '../../support/world.js';
import { play, toolOf } from './harness.js';

const nested = (depth) => JSON.parse(`${'['.repeat(depth)}${']'.repeat(depth)}`);
const circular = { name: 'loop' };
circular.self = circular;
const unreadable = {
  get total() {
    throw new Error('Session closed.');
  },
};

/** What a tool returns, and what the model then sees. */
const returned = {
  undefined: [undefined, 'null'],
  'empty text': ['', '""'],
  'a BigInt': [{ id: 2n ** 64n }, '{"id":"18446744073709551616"}'],
  'a cycle': [circular, '{"name":"loop","self":"[Circular]"}'],
  NUL: ['a\0b', 'a\0b'],
  'NUL in a key': [{ 'a\0': '\0' }, '{"a\\u0000":"\\u0000"}'],
  'lone surrogates': [{ '\uD800': 'a\uDC00 😀' }, '{"\uFFFD":"a\uFFFD 😀"}'],
  'a function': [() => {}, 'null'],
  'JSON at the depth limit': [nested(200), JSON.stringify(nested(200))],
  'JSON past the depth limit': [nested(201), expect.stringMatching(/^The tool ran.*too_large.*200 levels/)],
  'more than 20 MB': ['x'.repeat(21 * 2 ** 20), expect.stringMatching(/^The tool ran.*too_large.*contentBytes/)],
  'a getter that throws': [unreadable, expect.stringMatching(/^The tool ran.*Session closed/)],
};

const refused = expect.stringMatching(/^The tool ran.*toModelOutput/);
/** What `toModelOutput` returns, and what the model then sees. */
const converted = {
  text: [{ type: 'text', value: 'Three rows.' }, 'Three rows.'],
  'blank text': [{ type: 'text', value: '' }, '""'],
  'JSON without a value': [{ type: 'json', value: undefined }, 'null'],
  'JSON with a date': [{ type: 'json', value: [new Date(0)] }, '["1970-01-01T00:00:00.000Z"]'],
  'no content': [{ type: 'content', value: [] }, '""'],
  'malformed content': [{ type: 'content', value: [{ type: 'file' }] }, refused],
  'a bare string': ['Three rows.', refused],
  nothing: [undefined, refused],
};

describe.each(storeKindsOfPass)('on %s', async (kind) => {
  const ran = [];
  const inputSchema = z.object({ name: z.string() });
  const huge = { text: '😀'.repeat(750_000) };
  const tools = {
    give: toolOf(({ name }) => ran.push(name) && returned[name][0], { inputSchema, idempotent: true, inline: true }),
    convert: toolOf(() => ({ rows: 3 }), { inputSchema, toModelOutput: ({ input }) => converted[input.name][0] }),
    huge: toolOf(() => ran.push('huge') && huge, { idempotent: true }),
  };
  const agents = (model) => [defineAgent({ name: 'agent', model, tools })];
  const world = await startWorld({ kind, agents, shared: true });

  async function seenOf(tool, cases) {
    const names = Object.keys(cases);
    const played = await play(world, [...names.map((name) => ({ name: tool, input: { name } }))]);
    expect(played.status).toBe('completed');
    expect(names.map((name, index) => [name, played.results[index]])).toEqual(names.map((it) => [it, cases[it][1]]));
    return played;
  }

  test('whatever a tool returns reaches the model in a form that it accepts, and the tool runs once', async () => {
    await seenOf('give', returned);
    expect(ran.splice(0).sort()).toEqual(Object.keys(returned).sort());
  });

  test('toModelOutput decides what the model sees, cannot break the thread, and leaves the stored result', async () => {
    const { run, ends } = await seenOf('convert', converted);
    const { toolCallId } = ends.find(({ output }) => output.value === 'Three rows.');
    expect((await run.toolResult(toolCallId)).value).toEqual({ rows: 3 });
  });

  test('the model sees 100 KB of a 3 MB result and is told so, and the store keeps it whole', async () => {
    const { run, results, ends } = await play(world, ['huge']);
    expect(Buffer.byteLength(results[0])).toBeLessThanOrEqual(100 * 1024);
    expect(results[0]).toMatch(/^\{"text":"(?:😀){25000,}\n\[Clipped: .* 3000011 bytes/);
    expect((await run.toolResult(ends[0].toolCallId)).value).toEqual(huge);
    expect(ran.splice(0)).toEqual(['huge']);
  });
});
