import { expect, test } from 'vitest';
import { consoleLink, webAddress } from '../../src/protocol/links.js';

test.each(['https://ops.test/agents', 'https://ops.test/agents/'])('%s has pages for runs and approvals', (base) => {
  expect(consoleLink(base, { runId: 'run_1' })).toBe('https://ops.test/agents/#/runs/run_1');
  expect(consoleLink(base, { runId: 'run_1', id: 'a1' })).toBe('https://ops.test/agents/#/inbox/run_1/a1');
});

test.each(['a/b?c#d', 'x) ![](y', '` <b> "\' \\ *\n', '100% é😀'])('the id %j stays one part of the link', (runId) => {
  const [, part] = consoleLink('https://ops.test', { runId }).split('/#/runs/');
  expect(part).toMatch(/^[\w%.~-]+$/);
  expect(decodeURIComponent(part)).toBe(runId);
});

test('half of a character in an id does not throw', () => {
  expect(consoleLink('https://ops.test', { runId: '\uD800' })).toBe('https://ops.test/#/runs/%EF%BF%BD');
});

test.each([
  [undefined, undefined],
  ['http://localhost:3000/', 'http://localhost:3000'],
  ['HTTPS://Ops.test/a (b)/', 'https://ops.test/a%20%28b%29'],
  ['https://ops).test', 'https://ops%29.test'],
  ['http://[::1]:3000/?', 'http://[::1]:3000'],
])('the address %j is taken as %j', (given, taken) => {
  expect(webAddress(given, 'consoleUrl')).toBe(taken);
});

test.each([
  '',
  'ops.test',
  'localhost:3000',
  '/agents',
  'javascript:alert(1)',
  'https://me:hunter2@ops.test',
  'https://ops.test/?token=hunter2',
  'https://ops.test/#/runs',
])('the address %j is refused, without being quoted', (given) => {
  const message = 'consoleUrl must be an http or https address without a password, a query or a fragment.';
  expect(() => webAddress(given, 'consoleUrl')).toThrow(expect.objectContaining({ code: 'invalid_config', message }));
});
