import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { moveCall, nextCallStages } from '../../src/domain/calls.js';
import { enterPhase, nextPhases } from '../../src/domain/phases.js';

const sources = readdirSync('src', { recursive: true })
  .filter((path) => path.endsWith('.ts'))
  .map((path) => ({ path, text: readFileSync(`src/${path}`, 'utf8') }));
const filesWith = (pattern) => sources.filter(({ text }) => pattern.test(text)).map(({ path }) => path);
const foldersWith = (pattern) => [...new Set(filesWith(pattern).map((path) => path.split('/')[0]))];

test('only the store has SQL', () => {
  expect(foldersWith(/\b(selectFrom|insertInto|updateTable|deleteFrom)\(|from 'kysely'/)).toEqual(['store']);
});

test('only the domain changes records', () => {
  expect(foldersWith(/\b(enterPhase|moveCall|dropWaits)\(|draft\.(records|added|update)\(/)).toEqual(['domain']);
});

test('the domain awaits nothing, and does not read the clock', () => {
  expect(foldersWith(/\b(await|async) \w|Date\.now\(/)).not.toContain('domain');
});

test.each([
  ['phases', nextPhases],
  ['calls', nextCallStages],
])('the diagram of %s has the moves that the rules allow', (name, table) => {
  const [diagram] = readFileSync('docs/architecture.md', 'utf8').split(`%% ${name}`)[1].split('```');
  const drawn = [...diagram.matchAll(/(\w+) --> (\w+)/g)].map(([, from, to]) => `${from} ${to}`);
  const allowed = Object.entries(table).flatMap(([from, next]) =>
    next.filter((to) => to !== from).map((to) => `${from} ${to}`),
  );
  expect(drawn.sort()).toEqual(allowed.sort());
});

test('a move that the tables lack is refused', () => {
  expect(() => moveCall({ stage: 'gated' }, 'claimed')).toThrow('A call cannot go from "gated" to "claimed".');
  expect(() => enterPhase({ state: { phase: { name: 'tools' } } }, { name: 'requesting' })).toThrow('cannot go');
});
