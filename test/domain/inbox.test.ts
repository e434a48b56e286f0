import { expect, test } from 'vitest';
import { itemsToTake } from '../../src/domain/inbox.js';

const KINDS = { s: 'steer', f: 'followUp', w: 'write', n: 'nextRun' };
const one = 'one-at-a-time';

test.each([
  ['start', {}, 'n1 f1 s1 w1 s2 f2', 'n1 f1 s1 w1 s2 f2'],
  ['boundary', {}, 'n1 f1 s1 w1 s2 f2', 's1 w1 s2'],
  ['finish', {}, 'n1 f1 s1 w1 s2 f2', 's1 w1 s2'],
  ['finish', {}, 'n1 f1 w1 f2', 'f1 w1 f2'],
  ['start', { steer: one, followUp: one }, 'n1 n2 f1 s1 w1 s2 f2 w2', 'n1 n2 f1 s1 w1 w2'],
  ['boundary', { steer: one }, 's1 s2 w1', 's1 w1'],
  ['boundary', { followUp: one }, 's1 s2', 's1 s2'],
  ['finish', { followUp: one }, 'f1 f2', 'f1'],
  ['finish', { steer: one }, 'f1 f2', 'f1 f2'],
])('at %s with modes %j, of %s a run takes %s', (moment, modes, queued, taken) => {
  const items = queued.split(' ').map((name) => ({ name, kind: KINDS[name[0]] }));
  expect(itemsToTake(items, moment, modes).map(({ name }) => name)).toEqual(taken.split(' '));
});
