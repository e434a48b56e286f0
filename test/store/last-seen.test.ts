import { expect, test } from 'vitest';
import { LastSeen } from '../../src/store/last-seen.js';

test.each([
  ['a', ['a']],
  [['a'], ['a']],
  [
    ['a', 'unseen', 'b'],
    ['a', 'b'],
  ],
  ['unseen', []],
])('the calls that were last seen stand in for a query of %j', (id, ids) => {
  const lastSeen = new LastSeen();
  lastSeen.noteAll({ runs: [], calls: [{ id: 'a' }, { id: 'b' }] });
  expect(lastSeen.standInFor({ table: 'calls', where: { id } }).map((call) => call.id)).toEqual(ids);
});
