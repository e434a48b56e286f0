import { expect, test } from 'vitest';
import { previewOf, roomForNames } from '../../src/protocol/preview.js';

const fields = (count, value) => Object.fromEntries(Array.from({ length: count }, (_, n) => [`field_${n}`, value]));
const nested = (depth, inside) => (depth === 0 ? inside : { a: nested(depth - 1, inside) });
const room = { length: 300, most: 2000 };

test.each([[null], [7], ['text'], [{ memo: 'm'.repeat(250), list: [1, { a: true }] }]])(
  'what fits is left as it is: %#',
  (value) => expect(previewOf(value, room)).toEqual(value),
);

test('a long value is clipped, and hides no other', () => {
  const preview = previewOf({ memo: 'm'.repeat(420), cents: 990000 }, room);
  expect(preview).toEqual({ memo: `${'m'.repeat(199)}…`, cents: 990000 });
});

test('every name of many arguments is kept', () => {
  const value = { ...fields(60, 'v'.repeat(500)), cents: 990000 };
  expect(Object.keys(previewOf(value, room))).toEqual(Object.keys(value));
  expect(previewOf(value, room).cents).toBe(990000);
});

test('short values are not clipped for the sake of room that there is', () => {
  const value = fields(15, 'DE89370400440532013000');
  expect(previewOf(value, room)).toEqual(value);
});

test('nested names are kept, however deep', () => {
  const preview = previewOf(nested(12, { memo: 'm'.repeat(420), cents: 990000 }), room);
  expect(preview).toEqual(nested(12, { memo: expect.stringMatching(/^m+…$/), cents: 990000 }));
  const transfer = { ...fields(30, 'v'.repeat(100)), to: { bank: { cents: 990000 } } };
  expect(previewOf({ transfer }, room).transfer.to).toEqual({ bank: { cents: 990000 } });
});

test('a list keeps all of its items while there is room', () => {
  const payments = [...Array(10).fill({ to: 'a supplier', cents: 100 }), { to: 'another', cents: 990000 }];
  expect(previewOf({ payments }, room)).toEqual({ payments });
});

test("a list's items take no room from the values beside it, nor from another call's names", () => {
  const value = { to: 'billing-department@example.com', ids: Array(60).fill('i'.repeat(36)) };
  expect(previewOf(value, room).to).toBe(value.to);
  expect(roomForNames({ ids: Array(490).fill(123) })).toBeLessThan(100);
});

test('values are shortened before a list loses an item', () => {
  const rows = [...Array(5).fill({ a: 1 }), { admin: true }];
  expect(previewOf({ ...fields(50, 'v'.repeat(60)), rows }, room).rows).toEqual(rows);
});

test('masks do not make a preview longer than its most', () => {
  const preview = previewOf({ headers: Array(55).fill('a') }, { length: 120, most: 240, mask: () => '[redacted]' });
  expect(JSON.stringify(preview).length).toBeLessThanOrEqual(240);
});

test('a long list says how many items it leaves out', () => {
  const { items, cents } = previewOf({ items: Array(1000).fill(1), cents: 1 }, room);
  expect([items.length, items.at(-1), cents]).toEqual([21, '… 980 more', 1]);
});

test('long names that begin alike stay apart', () => {
  const name = 'n'.repeat(1000);
  expect(Object.values(previewOf({ [`${name}a`]: 1, [`${name}b`]: 2 }, room))).toEqual([1, 2]);
});

test('names that do not fit are counted', () => {
  const preview = previewOf(fields(5000, 1), room);
  const kept = Object.keys(preview).length - 1;
  expect(kept).toBeGreaterThan(100);
  expect(preview['…']).toBe(`${5000 - kept} more`);
});

test.each([
  ['text', 't'.repeat(100_000)],
  ['escapes', fields(100, '\u0000'.repeat(100))],
  ['escaped names', Object.fromEntries(Array.from({ length: 50 }, (_, n) => [`${'\u0000'.repeat(50)}${n}`, 1]))],
  ['names', fields(5000, fields(20, 1))],
  ['lists', Array(100).fill(Array(100).fill(fields(5, 'v')))],
])('no preview is longer than its most: %s', (_, value) => {
  for (const most of [120, 240, 2000]) {
    expect(JSON.stringify(previewOf(value, { length: 120, most })).length).toBeLessThanOrEqual(most);
  }
});

test('a text is masked before it is clipped, and by its name', () => {
  const mask = (text, names) => (names.includes('password') ? '*' : text.replaceAll('secret'.repeat(50), '*'));
  const value = { a: `key ${'secret'.repeat(50)}`, password: ['p'] };
  expect(previewOf(value, { ...room, mask })).toEqual({ a: 'key *', password: ['*'] });
  expect(previewOf({ password: 'p' }, { ...room, mask })).toEqual({ password: '*' });
});

test('no character is cut in half, and __proto__ is a name like any other', () => {
  const preview = previewOf(JSON.parse(`{"__proto__": "${'😀'.repeat(300)}"}`), room);
  expect(JSON.stringify(preview)).toMatch(/^\{"__proto__":"(😀)+…"\}$/u);
});
