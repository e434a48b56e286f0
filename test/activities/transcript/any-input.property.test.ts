import fc from 'fast-check';
import { expect, test } from 'vitest';
import { contextSize, cutContext, renderMessage } from '../../../src/activities/transcript/cut.js';
import { guessesAmong } from '../../../src/activities/transcript/guesses.js';
import { requestMessages } from '../../../src/activities/transcript/request-messages.js';
import { suspectsIn } from '../../../src/activities/transcript/suspects.js';
import { attachedTexts } from '../../../src/protocol/attachments.js';
import { defaultLimits } from '../../../src/protocol/limits.js';
import { notesSchema, textOf, toMessages } from '../../../src/protocol/messages.js';
import { parse } from '../../../src/protocol/parse.js';
import { arrange } from '../../../src/providers/model/translate/arrange.js';
import { dialectOf } from '../../../src/providers/model/translate/dialect.js';

const WORDS = [
  'text',
  'content',
  'url',
  'data',
  'json',
  'file',
  'tool-call',
  'tool-result',
  'execution-denied',
  'https://a.b',
];
const FIELDS = [
  'type',
  'value',
  'output',
  'data',
  'url',
  'text',
  'reason',
  'providerOptions',
  'providerExecuted',
  'input',
];

/** Any JSON, made of the names that mean something somewhere in a message. */
const { junk, fields } = fc.letrec((tie) => ({
  junk: fc.oneof(
    { maxDepth: 3 },
    fc.constantFrom(null, 0, true, '', ...WORDS),
    tie('fields'),
    fc.array(tie('junk'), { maxLength: 2 }),
  ),
  fields: fc.dictionary(fc.constantFrom(...FIELDS), tie('junk'), { maxKeys: 3 }),
}));
const withJunk = (shape) => fc.tuple(fields, fc.record(shape)).map(([more, own]) => ({ ...more, ...own }));
const one = (...values) => fc.constantFrom(...values);

const output = fc.oneof(
  withJunk({ type: one('text', 'error-text'), value: one('hi') }),
  withJunk({ type: one('json', 'error-json', 'execution-denied') }),
  withJunk({ type: one('content'), value: fc.array(withJunk({ type: one(...WORDS) }), { maxLength: 2 }) }),
);
const call = { toolCallId: one('a', 'b'), toolName: one('tool') };
const stray = fc.oneof(junk, withJunk({ type: one('content') }));
const text = fc.oneof(
  withJunk({ type: one('text'), text: one('hi') }),
  withJunk({ type: one('text'), text: one('hi'), output: stray }),
);
const file = withJunk({
  type: one('file'),
  data: fc.oneof(one('aGk=', 'data:,'), fields),
  mediaType: one('text/plain', ''),
});
const result = withJunk({ type: one('tool-result'), ...call, output });
const others = [
  withJunk({ type: one('reasoning'), text: one('') }),
  withJunk({ type: one('tool-call'), ...call, input: junk }),
];
const message = (role, ...parts) =>
  fc.record({ role: one(role), content: fc.array(fc.oneof(...parts), { minLength: 1, maxLength: 2 }) });
const messages = fc.array(
  fc.oneof(message('user', text, file), message('assistant', text, file, result, ...others), message('tool', result)),
  { minLength: 1, maxLength: 3 },
);

const readers = ['scripted', 'anthropic.messages', 'google.generative-ai', 'local.chat'].map((provider) => ({
  id: provider,
  name: provider,
  dialect: dialectOf({ provider, modelId: '' }),
}));

test('whatever the validator accepts can be read, measured, cut and made into a request', () => {
  let accepted = 0;
  const property = fc.property(messages, (given) => {
    if (!notesSchema.safeParse(given).success) return;
    accepted++;
    const stored = toMessages(parse(notesSchema, given, 'The input', defaultLimits));
    const context = stored.map((it, index) => ({ kind: 'message', message: it, depth: index + 1, floor: 1 }));
    expect(
      [textOf(stored), ...attachedTexts(stored), ...stored.map(renderMessage)].every((it) => typeof it === 'string'),
    ).toBe(true);
    expect(contextSize(context, 0).total).toBeGreaterThanOrEqual(0);
    expect(cutContext(context, 5).floor).toBeGreaterThan(0);
    for (const reader of readers) {
      const audience = { reader, runId: 'run', prompt: 'prompt' };
      const guesses = guessesAmong(suspectsIn(context, audience), 'file');
      for (const omitted of [new Set(), new Set(guesses[0]), new Set(guesses.at(-1))]) {
        const sent = arrange(requestMessages(context, audience, { omitted, resultBytes: 100 }), reader.dialect);
        expect(sent.at(-1)?.role).not.toBe('assistant');
      }
    }
  });
  fc.assert(property, { seed: 1, numRuns: 2000 });
  expect(accepted).toBeGreaterThan(500);
});
