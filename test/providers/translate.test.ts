import { expect, test } from 'vitest';
import { arrange } from '../../src/providers/model/translate/arrange.js';
import { dialectOf } from '../../src/providers/model/translate/dialect.js';
import { readerOf } from '../../src/providers/model/translate/reader.js';
import { translate } from '../../src/providers/model/translate/translate.js';
import { models } from './fixtures.js';
import { fileOf } from './sample-files.js';

/** What a model is sent of messages that it has not written. */
function sentTo(provider, modelId, ...messages) {
  const reader = { id: provider, name: provider, dialect: dialectOf({ provider, modelId }) };
  const transcript = messages.map((message, key) => ({ message, key: `${key}`, isOwn: false }));
  const how = { reader, omitted: new Set(), resultBytes: 300, lastAnswer: 'keep' };
  return arrange(translate(transcript, how), reader.dialect);
}

const user = (content = 'Go.') => ({ role: 'user', content });
const answer = (...content) => ({ role: 'assistant', content });
const text = (words) => ({ type: 'text', text: words });
const ids = { toolCallId: 'an id', toolName: 'look' };
const call = { type: 'tool-call', ...ids, input: {} };
const resultOf = (output) => ({ type: 'tool-result', ...ids, output });
const exchange = (output = { type: 'text', value: 'Seen.' }) => [
  user(),
  answer(call),
  { role: 'tool', content: [resultOf(output)] },
];

test("an answer is a model's own only at the same address", async () => {
  const idAt = async (port) => (await readerOf(models.anthropic(`http://127.0.0.1:${port}/v1`))).id;
  expect(await idAt(1)).toBe(await idAt(1));
  expect(await idAt(2)).not.toBe(await idAt(1));
});

test("of another model's provider data, only the marks for caching stay", () => {
  const cacheControl = { type: 'ephemeral' };
  const marked = { ...text('So.'), providerOptions: { anthropic: { cacheControl }, openai: { itemId: 'msg_1' } } };
  const [, { content }] = sentTo('gateway', 'any', user(), answer({ type: 'reasoning', text: 'Hm.' }, marked));
  expect(content).toEqual([{ ...text('So.'), providerOptions: { anthropic: { cacheControl } } }]);
});

test('what another provider ran is told as text, of at most 4,000 characters each', () => {
  const long = { type: 'text', value: 'x'.repeat(9000) };
  const ran = answer({ ...call, input: long, providerExecuted: true }, resultOf(long));
  const [, { content }] = sentTo('gateway', 'any', user(), ran);
  expect(content[0].text.match(/\{.*(?=\])/g).map(({ length }) => length)).toEqual([4000, 4000]);
});

test.each([
  ['openai/gpt-5', /^[\da-z]{9}$/, ['tool-call'], 'user assistant tool user user'],
  ['mistral/mistral-large', /^[\da-z]{9}$/, ['tool-call'], 'user assistant tool assistant user'],
  ['google/gemma-3', /^[\da-z]{9}$/, ['tool-call'], 'user assistant tool assistant user'],
  ['deepseek/deepseek-v3', /^[\da-z]{9}$/, ['reasoning', 'tool-call'], 'user assistant tool user user'],
  ['moonshotai/kimi-k2', /^functions\.look:0$/, ['reasoning', 'tool-call'], 'user assistant tool user user'],
])("%s keeps its family's rules behind a gateway", (modelId, id, parts, roles) => {
  const sent = sentTo('gateway', modelId, ...exchange(), user(), user());
  expect(sent[1].content.at(-1).toolCallId).toMatch(id);
  expect(sent[1].content.map(({ type }) => type)).toEqual(parts);
  expect(sent.map(({ role }) => role).join(' ')).toBe(roles);
});

test.each([
  ['openai.responses', ['text', 'text']],
  ['openai.chat', ['text', 'text']],
  ['mistral.chat', ['text', 'text']],
  ['anthropic.messages', ['file', 'text']],
])('%s gets a plain text file and a CSV file as %j', (provider, types) => {
  const [{ content }] = sentTo(provider, 'any', user(['text', 'csv'].map(fileOf)));
  expect(content.map(({ type }) => type)).toEqual(types);
  expect(content[1].text).toContain('Oslo,yes');
});

test('a text file in a result is clipped like any result', () => {
  const file = { ...fileOf('text'), data: { type: 'text', text: 'x'.repeat(1000) } };
  const sent = sentTo('anthropic.messages', 'any', ...exchange({ type: 'content', value: [file] }));
  expect(sent[2].content[0].output.value).toEqual([text(expect.stringMatching(/\nx{1,300}\n\[Clipped/))]);
});

test('a file that another provider keeps becomes a note', () => {
  const kept = { ...fileOf('pdf'), data: { type: 'reference', reference: { openai: 'file-1' } } };
  expect(sentTo('openai.responses', 'any', user([kept]))[0].content).toEqual([kept]);
  const [{ content }] = sentTo('anthropic.messages', 'any', user([kept]));
  expect(content).toEqual([text(expect.stringContaining('kept by another provider'))]);
});
