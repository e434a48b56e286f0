import fc from 'fast-check';
import { expect, test } from 'vitest';
import { toAnswer } from '../../src/activities/tool/answer.js';
import { clipOutput } from '../../src/activities/tool/output.js';
import { defaultLimits } from '../../src/protocol/limits.js';

const image = { type: 'file', mediaType: 'image/png', data: { type: 'data', data: 'A'.repeat(2000) } };
const outputs = (value) => [
  { type: 'text', value },
  { type: 'error-text', value },
  { type: 'json', value: [value] },
  { type: 'error-json', value: [value] },
  { type: 'execution-denied', reason: value },
  { type: 'content', value: [{ type: 'text', text: value }, image] },
];
function textOf({ type, value, reason }) {
  if (type === 'content') return value[0].text;
  return type.endsWith('json') ? JSON.stringify(value) : (value ?? reason);
}

test('a clipped output fits, is a whole-character start of the original, and says so', () => {
  const texts = fc.string({ unit: fc.constantFrom('a', 'é', '語', '😀', '\uFEFF', '"'), maxLength: 600, size: 'max' });
  const property = fc.property(texts, fc.integer({ min: 200, max: 900 }), (text, bytes) => {
    for (const output of outputs(text)) {
      const clipped = clipOutput(output, bytes);
      expect(clipped === output).toBe(Buffer.byteLength(textOf(output)) <= bytes);
      if (clipped === output) continue;
      const [kept, notice] = textOf(clipped).split('\n');
      expect(Buffer.byteLength(textOf(clipped))).toBeLessThanOrEqual(bytes);
      expect(Buffer.byteLength(kept)).toBeGreaterThan(bytes - 204);
      expect(Buffer.from(textOf(output)).indexOf(kept)).toBe(0);
      expect(notice).toContain(`${Buffer.byteLength(textOf(output))} bytes`);
      expect(clipped.type.startsWith('error')).toBe(output.type.startsWith('error'));
      if (output.type === 'content') expect(clipped.value[1]).toBe(image);
    }
  });
  fc.assert(property, { seed: 7, numRuns: 200 });
});

test.each(['short', 'x'.repeat(5000)])(
  "a reviewer's edit is told within the limit, and is not stored (%#)",
  async (result) => {
    const call = { id: 'call_1', detail: { edited: true, input: { note: 'y'.repeat(300) } } };
    const limits = { ...defaultLimits, modelResultBytes: 1000 };
    const { output, value } = await toAnswer({ agent: { tools: new Map() }, call, limits }, { result });
    expect(output.value).toMatch(/^A reviewer changed the arguments/);
    expect(output.value.length).toBeLessThanOrEqual(1000);
    expect(value).toBe(result);
  },
);
