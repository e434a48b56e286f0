import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { moveCall, nextCallStages } from '../../src/domain/calls.js';
import { enterPhase, nextPhases } from '../../src/domain/phases.js';
import { waitKinds } from '../../src/domain/waits/kinds.js';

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

const page = readFileSync('docs/architecture.md', 'utf8');
/** The names in the first column of the table that has this heading there. */
const namesUnder = (heading) =>
  page
    .split(new RegExp(`^\\| ${heading} .*\\n`, 'm'))[1]
    .split('\n\n')[0]
    .split('\n')
    .flatMap((row) => row.split('|')[1].match(/(?<=`)\w+(?=`)/g) ?? [])
    .sort();

test('the architecture lists every kind of wait, every workflow and every folder', () => {
  expect(namesUnder('Kind')).toEqual(Object.keys(waitKinds).sort());
  const exported = readFileSync('src/workflows/definitions.ts', 'utf8').match(/(?<=export \{ ).*(?= \})/g);
  expect(namesUnder('Type')).toEqual(exported.flatMap((names) => names.split(', ')).sort());
  expect(namesUnder('Folder')).toEqual(readdirSync('src').filter((name) => !name.includes('.')));
});

test('every file that the architecture names exists', () => {
  const named = page.match(/(?<=`)[\w/-]+\.ts(?=`)/g);
  expect(named.filter((name) => !existsSync(`src/${name}`) && !existsSync(`src/domain/${name}`))).toEqual([]);
});

test('Biome refuses every import that goes against the arrows', () => {
  const store = ['store', 'domain'];
  const client = ['client', 'temporal', ...store];
  const activities = ['agent', 'providers', 'temporal', ...store];
  const allowed = {
    ...{ protocol: [], domain: [], workflows: [], agent: [], providers: [], store, temporal: store, activities },
    ...{ worker: ['activities', ...activities], client, dev: ['worker', 'temporal'], http: client },
  };
  const { overrides } = JSON.parse(readFileSync('biome.json', 'utf8'));
  for (const [folder, below] of Object.entries(allowed)) {
    const { linter } = overrides.find(({ includes }) => includes[0] === `src/${folder}/**`);
    const refused = linter.rules.style.noRestrictedImports.options.patterns.flatMap(({ group }) => group);
    const others = namesUnder('Folder').filter((name) => ![folder, 'protocol', ...below].includes(name));
    const patterns = others.flatMap((name) => [`../${name}/**`, `../../${name}/**`]);
    expect(refused, folder).toEqual(expect.arrayContaining(patterns));
  }
});
