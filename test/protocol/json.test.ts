import fc from 'fast-check';
import { expect, test } from 'vitest';
import { toJson } from '../../src/protocol/json.js';
import { defaultLimits } from '../../src/protocol/limits.js';

const seeded = { seed: 7, numRuns: 300 };
const convert = (value, limits) => toJson(value, 'The value', { ...defaultLimits, ...limits });
const units = fc.string({ unit: fc.constantFrom('a', '\0', '"', '\n', 'é', '\uD83D', '\uDE00') });
const anything = fc.anything({
  key: fc.oneof(units, fc.constantFrom('__proto__', 'toJSON')),
  values: [units, fc.double(), fc.boolean(), fc.constantFrom(null, undefined, Symbol('s'), () => 1)],
  ...{ withBigInt: true, withDate: true, withMap: true, withSet: true, withTypedArray: true, withSparseArray: true },
  withNullPrototype: true,
});

test('makes well-formed JSON of anything, and changes nothing the second time', () => {
  const property = fc.property(anything, (value) => {
    const text = JSON.stringify(convert(value));
    expect(text).not.toMatch(/\\ud[89a-f]/);
    expect(JSON.stringify(convert(JSON.parse(text)))).toBe(text);
  });
  fc.assert(property, seeded);
});

test('leaves JSON as it is, and measures it to the byte', () => {
  const property = fc.property(fc.jsonValue({ stringUnit: 'binary' }), (value) => {
    const text = JSON.stringify(value);
    const contentBytes = Buffer.byteLength(text);
    expect(JSON.stringify(convert(value, { contentBytes }))).toBe(text);
    expect(() => convert(value, { contentBytes: contentBytes - 1 })).toThrow('limits.contentBytes');
  });
  fc.assert(property, seeded);
});

test('keeps what JSON.stringify would lose', () => {
  const shared = { id: 1 };
  const value = [new Map([['a', 1n]]), new Set([Number.NaN]), Buffer.from('hi'), Float32Array.of(0.5), shared, shared];
  expect(convert(value)).toEqual([{ a: '1' }, ['NaN'], 'aGk=', [0.5], shared, shared]);
  expect(
    convert(
      new Map([
        [[1], 'a'],
        [shared, 'b'],
      ]),
    ),
  ).toEqual({ '[1]': 'a', '{"id":1}': 'b' });
  expect(convert(new RangeError('Too far.'))).toEqual({ name: 'RangeError', message: 'Too far.' });
  expect(convert(Object.assign(new Error('No.'), { code: 7 }))).toEqual({ name: 'Error', message: 'No.', code: 7 });
  expect(convert([Infinity, Uint8Array.of(104, 105).buffer])).toEqual(['Infinity', 'aGk=']);
  expect(convert({ gone: undefined, also() {} })).toStrictEqual({});
});

test('refuses a value that would expand without bound', () => {
  let doubled = [];
  for (let level = 0; level < 100; level++) doubled = [doubled, doubled];
  const endless = () => ({ toJSON: endless });
  expect(() => convert(doubled, { contentBytes: 10_000 })).toThrow('limits.contentBytes');
  expect(() => convert(Array(2 ** 31))).toThrow('limits.contentBytes');
  expect(() => convert(endless())).toThrow('limits.jsonDepth');
});
