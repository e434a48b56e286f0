import { expect, test } from 'vitest';
import { checkTranscript } from './transcript-check.js';

const user = { role: 'user', content: 'hi' };
const calls = (...ids) => ({
  role: 'assistant',
  content: null,
  tool_calls: ids.map((id) => ({ id, function: { name: 'look', arguments: '{}' } })),
});
const result = (id, content = 'ok') => ({ role: 'tool', tool_call_id: id, content });

test('accepts results in any order, and a message that is only an image', () => {
  const image = { role: 'user', content: [{ type: 'image_url' }] };
  expect(checkTranscript([image, calls('a', 'b'), result('b'), result('a'), user])).toEqual([]);
});

test.each([
  ['a call without a result', [user, calls('a', 'b'), result('a')], '"b" has no result'],
  ['a message between a call and its result', [user, calls('a'), user, result('a')], '"a" has no result'],
  ['two results for one call', [user, calls('a'), result('a'), result('a')], 'message 3 (tool) answers "a"'],
  ['a result without a call', [user, result('a')], 'not an open tool call'],
  ['an empty call id', [user, calls(''), result('')], 'without an id'],
  ['an id used twice in a message', [user, calls('a', 'a'), result('a')], '"a" again'],
  ['an id used in two turns', [user, calls('a'), result('a'), calls('a'), result('a')], '"a" again'],
  ['an empty assistant message', [user, calls(), user], 'message 1 (assistant) is empty'],
  ['a blank user message', [{ role: 'user', content: [{ type: 'text', text: ' ' }] }], 'is empty'],
  ['an empty result', [user, calls('a'), result('a', '')], 'message 2 (tool) is empty'],
  ['an assistant message at the end', [user, { role: 'assistant', content: 'so' }], 'last message is assistant'],
  ['no messages', [], 'last message is missing'],
])('refuses %s', (_, messages, problem) => {
  expect(checkTranscript(messages)).toContainEqual(expect.stringContaining(problem));
});
