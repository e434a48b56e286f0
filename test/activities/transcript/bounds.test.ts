import { expect, test } from 'vitest';
import { floorFor } from '../../../src/activities/transcript/compaction-plan.js';
import { contextSize } from '../../../src/activities/transcript/cut.js';
import { guessesAmong, leftovers, provocations, surplusFiles } from '../../../src/activities/transcript/guesses.js';
import { nextRetest } from '../../../src/activities/transcript/omissions.js';
import { noticeOf } from '../../../src/domain/standing-effects.js';
import { mayCompactAtThreshold } from '../../../src/domain/summaries.js';

const times = (length, make) => Array.from({ length }, (_, index) => make(index));

/** A long thread of every kind of part, whose last run has gone unanswered. */
const suspects = times(3000, (index) => {
  const kind = ['text', 'file', 'private'][index % 3];
  const isNew = index >= 2800;
  const entry = {
    kind: 'message',
    message: {},
    runId: isNew ? 'last' : 'first',
    origin: index === 2799 ? {} : undefined,
  };
  return { key: `${index}`, kind, file: kind === 'file' ? {} : undefined, isNew, isAnswered: index < 2900, entry };
});

test('a search has under 70 guesses after a refusal, five after another error and three after a filter', () => {
  const searches = [guessesAmong(suspects), leftovers(suspects, 'now'), provocations(suspects, ['last'], 'now')];
  expect(searches.map(({ length }) => length)).toEqual([67, 5, 3]);
});

test('a turn makes at most six requests with doubted parts back', () => {
  let trial = { omissions: { parts: [], doubted: [] }, returned: times(100, String), count: 0 };
  let requests = 0;
  for (; trial.returned; requests++) trial = nextRetest(trial);
  expect(requests).toBe(6);
});

test("a request that is too large loses its largest files first, and the run's own last", () => {
  const file = (key, size, runId) => ({
    key,
    file: { base64: 'A'.repeat(size) },
    entry: { kind: 'message', message: { role: 'user' }, runId },
  });
  const files = [file('small', 1, 'old'), file('large', 2, 'old'), file('own', 3, 'now')];
  expect(surplusFiles(files, 'largest', 'now')).toEqual([['large'], ['large', 'small'], ['large', 'small', 'own']]);
});

/** An entry of 1,000 tokens, with its `[user] `. */
const entryAt = (index) => ({
  kind: 'message',
  message: { role: 'user', content: 'x'.repeat(3993) },
  depth: index + 1,
});

test.each([
  [100, undefined, 20],
  [100, 12_000, 3],
  [10, undefined, 5],
])('of %i thousand tokens, with a window of %s, a compaction keeps %i thousand', (length, window, kept) => {
  expect(length + 1 - floorFor(times(length, entryAt), { window, overhead: 0 })).toBe(kept);
});

test("a context's size is the provider's last count, and four bytes a token for what came after", () => {
  expect(contextSize([{ ...entryAt(0), origin: { tokens: 77 } }, entryAt(1)], 0).total).toBe(1077);
});

test('the nine turns after a failed compaction do not try again', () => {
  const mayCompactIn = (turn) => mayCompactAtThreshold({ state: { turn, compactionFailedIn: 1 } });
  expect([10, 11].map(mayCompactIn)).toEqual([false, true]);
});

test('a notice of effects lists 100, approved and recent ones first, and counts the rest', () => {
  const effects = times(103, (index) => ({ tool: 'pay', text: `call ${index}`, wasApproved: index === 0 }));
  const lines = noticeOf(effects).message.content.match(/^- .*/gm);
  expect(lines).toEqual(['- call 0', ...times(99, (index) => `- call ${index + 4}`), '- 3 more calls of "pay"']);
});
