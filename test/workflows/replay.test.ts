import { readdirSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { scenarios } from '../../scripts/fixtures/scenarios.js';
import { replayHistories } from '../../src/testing/index.js';
import * as definitions from '../../src/workflows/definitions.js';

const recorded = readdirSync('test/histories').map((name) => {
  const text = readFileSync(`test/histories/${name}`, 'utf8');
  return { name, text, history: JSON.parse(text) };
});

test('every scenario and every workflow type has a recorded history', () => {
  const names = recorded.map(({ name }) => name);
  expect(names).toEqual(expect.arrayContaining(Object.keys(scenarios).map((name) => `${name}.1.json`)));
  const types = recorded.map(
    ({ history }) => history.events[0].workflowExecutionStartedEventAttributes.workflowType.name,
  );
  expect(new Set(types)).toEqual(new Set(Object.keys(definitions)));
});

test('every recorded history replays', async () => {
  expect(await replayHistories(recorded)).toEqual({ replayed: recorded.length, failures: [] });
});

test('a changed workflow is caught, in just the histories that the change affects', async () => {
  const workflowModules = [fileURLToPath(new URL('../fixtures/pause-before-tools.ts', import.meta.url))];
  const { failures } = await replayHistories(recorded, { interceptors: { workflowModules } });
  const affected = recorded.filter(({ text }) => text.includes('"reinsTool"')).map(({ name }) => name);
  expect(affected.length).toBeGreaterThan(0);
  expect(failures.map(({ name }) => name)).toEqual(affected);
  expect(failures[0].message).toMatch(/nondeterminism/i);
});
