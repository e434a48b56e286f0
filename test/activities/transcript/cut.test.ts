import fc from 'fast-check';
import { expect, test } from 'vitest';
import { cutContext } from '../../../src/activities/transcript/cut.js';
import { translateEdited } from '../../../src/activities/transcript/edited-messages.js';
import { requestMessages } from '../../../src/activities/transcript/request-messages.js';
import { NEUTRAL } from '../../../src/providers/model/translate/dialect.js';

const reader = { id: 'claude', name: 'claude', dialect: NEUTRAL };
const requestOf = (context) =>
  requestMessages(context, { reader, prompt: 'now' }, { omitted: new Set(), resultBytes: 1000 });

const filler = fc.nat(60).map((length) => 'x'.repeat(length + 1));
const message = (role, content, origin) => ({ kind: 'message', message: { role, content }, origin });
const result = (toolCallId, value) => ({
  type: 'tool-result',
  toolCallId,
  toolName: 't',
  output: { type: 'text', value },
});
const call = (toolCallId, more) => ({ type: 'tool-call', toolCallId, toolName: 't', input: {}, ...more });

const turn = fc
  .record({
    prompt: fc.constantFrom('now', 'earlier'),
    thinks: fc.boolean(),
    text: fc.option(fc.oneof(filler, fc.constant('\n'))),
    // Providers repeat ids from one turn to the next.
    ids: fc.uniqueArray(fc.constantFrom('c1', 'c2', 'c3', 'c1_2')),
    value: filler,
    search: fc.option(fc.uuid(), { freq: 2 }),
  })
  .map(({ prompt, thinks, text, ids, value, search }) => {
    const content = [
      thinks && { type: 'reasoning', text: 'Hm.', providerOptions: { anthropic: { signature: prompt } } },
      search && result(search, value),
      text && { type: 'text', text },
      ...ids.map((id) => call(id)),
    ];
    return [
      search &&
        message('assistant', [call(search, { providerExecuted: true })], { prompt, maker: reader.id, paused: true }),
      message('assistant', content.filter(Boolean), { prompt, maker: reader.id }),
      ids.length > 0 &&
        message(
          'tool',
          ids.map((id) => result(id, value)),
        ),
    ].filter(Boolean);
  });

const aside = fc.oneof(
  filler.map((text) => [message('user', text)]),
  fc.constantFrom([{ kind: 'partial', text: 'Cut sh' }], [{ kind: 'branch_summary', summary: 'Elsewhere.' }]),
);
const numbered = (bodies) =>
  [message('user', 'Start'), ...bodies].map((body, index) => ({ ...body, depth: index + 1 }));
const whole = fc
  .array(fc.oneof({ arbitrary: turn, weight: 2 }, aside), { maxLength: 8 })
  .map((it) => numbered(it.flat()));

/** A fork or a navigation can end a branch at any entry, and go on from there. */
const branched = fc
  .tuple(whole, fc.nat(20), whole)
  .map(([first, at, rest]) => numbered([...first.slice(1, at), ...rest].map((it) => structuredClone(it))))
  .filter((entries) => {
    const searches = partsOf(entries.flatMap((it) => it.message ?? [])).filter((part) => part.providerExecuted);
    return new Set(searches.map(({ toolCallId }) => toolCallId)).size === searches.length;
  });

const partsOf = (messages) => messages.flatMap(({ content }) => (typeof content === 'string' ? [] : content));
const idsOf = (parts, type) => parts.filter((part) => part.type === type).map(({ toolCallId }) => toolCallId);

/** Each different cut of a context, as the context that its compaction leaves. */
function everyCut(context) {
  const floors = new Set(Array.from({ length: 80 }, (_, step) => cutContext(context, step * 6).floor));
  const compaction = { kind: 'compaction', summary: 'So far.', depth: context.at(-1).depth + 1 };
  return [...floors].map((floor) => [...context.filter(({ depth }) => depth >= floor), compaction]);
}

function expectSound(messages) {
  expect(messages[0].role).toBe('user');
  const parts = partsOf(messages);
  expect(idsOf(parts, 'tool-result').sort()).toEqual(idsOf(parts, 'tool-call').sort());
  expect(JSON.stringify(parts)).not.toContain('"signature":"earlier"');
}

test('no cut parts a call from its result', () => {
  const property = fc.property(whole, (context) => {
    for (const cut of everyCut(context)) {
      const parts = partsOf(cut.flatMap((entry) => entry.message ?? []));
      expect(idsOf(parts, 'tool-result').sort()).toEqual(idsOf(parts, 'tool-call').sort());
    }
  });
  fc.assert(property, { seed: 5, numRuns: 100 });
});

test('every cut of any branch pairs each call with a result, also where ids repeat and answers pause', () => {
  const property = fc.property(branched, (context) => {
    for (const cut of everyCut([...context, { ...message('user', 'Next'), depth: context.length + 1 }]))
      expectSound(requestOf(cut));
  });
  fc.assert(property, { seed: 5, numRuns: 100 });
});

test('any branch is sound uncut, and so is any part of it that a hook keeps', () => {
  const property = fc.property(branched, fc.nat(20), (context, from) => {
    const messages = requestOf([...context, message('user', 'Next')]);
    expectSound(messages);
    const edited = [messages[0], ...messages.slice(from + 1)];
    expectSound(translateEdited(edited, [], { reader }, { omitted: new Set(), resultBytes: 1000 }));
  });
  fc.assert(property, { seed: 5, numRuns: 200 });
});
