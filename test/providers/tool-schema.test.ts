import { Validator } from '@cfworker/json-schema';
import { expect, test } from 'vitest';
import { toAcceptedSchema } from '../../src/providers/model/translate/tool-schema.js';
import { checkOpenaiTool } from '../support/apis/rules.js';

const text = { type: 'string' };
const having = (name) => ({
  type: 'object',
  properties: { [name]: text },
  required: [name],
  additionalProperties: false,
});

test.each([
  ['nothing at all', {}, { a: 1 }],
  ['an open object inside', { type: 'object', properties: { map: { type: 'object' } } }, { map: { a: 1 } }],
  ['a union', { oneOf: [having('a'), having('b')] }, { b: 'x' }],
  ['a union of required fields', { ...having('a'), anyOf: [{ required: ['a'] }, { required: ['b'] }] }, { a: 'x' }],
  ['an intersection', { allOf: [{ properties: { a: text } }, { properties: { b: text } }] }, { a: 'x', b: 'y' }],
  ['a reference', { $ref: '#/$defs/a~1b', $defs: { 'a/b': having('a') } }, { a: 'x' }],
  ['a union that has itself', { anyOf: [{ $ref: '#' }, having('a')] }, { a: 'x' }],
  [
    'a reference into its union',
    { anyOf: [having('a'), { properties: { b: { $ref: '#/anyOf/0' } } }] },
    { b: { a: 'x' } },
  ],
  [
    'lists',
    { properties: { any: { type: 'array' }, pair: { type: 'array', items: [text, text] } } },
    { any: [1], pair: ['x', 'y'] },
  ],
  ['a field named like a keyword', { properties: { required: text, anyOf: text } }, { required: 'x' }],
])('a schema with %s is accepted, and still allows what it did', (_, schema, input) => {
  const before = structuredClone(schema);
  const sent = toAcceptedSchema(schema);
  expect(checkOpenaiTool('tool', sent)).toEqual([]);
  expect(new Validator(structuredClone(sent), '2020-12').validate(input).errors).toEqual([]);
  expect(schema).toEqual(before);
});

test('a schema that needs nothing is sent as it is', () => {
  const schema = { ...having('a'), $defs: { b: having('b') } };
  expect(toAcceptedSchema(schema)).toBe(schema);
});
