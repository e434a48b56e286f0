import { expect, test } from 'vitest';
import { calls, taskResultsIn } from '../../e2e/waits/scripted-runs.js';
import { startWorld } from '../../support/world.js';
import { runEntry } from './run-entry.js';

function respond(request) {
  const [region, , , , log, found] = request.messages
    .filter(({ role }) => role === 'tool')
    .map(({ content }) => content);
  const next = [
    ['askUser', { question: 'Which region?', choices: ['eu', 'us'] }],
    ['checkHosts', { region }],
    ['errorRate', { region }],
    ['sleep', { seconds: 1 }],
    ['logs', { region }],
    ['readResult', { id: /"(call_\w+)"/.exec(log)?.[1], search: 'error' }],
  ][request.index];
  if (next) return calls(next);
  const [checked] = taskResultsIn(request);
  return checked ? `${checked} ${/eu-\d ERROR [\w ]+/.exec(found)}` : 'The check is still running.';
}

test('the entry asks until the answer fits, checks in the background, sleeps, searches the log and reports', async () => {
  const printed = await runEntry(await startWorld({ respond }), 'on-call', { input: 'asia\neu\n' });
  expect(printed).toMatch(/Which region\?.*still open.*Which region\?.*checkHosts.*sleep.*Task t1 has ended: ok/s);
  expect(printed).toContain('completed: t1 ok: {"unhealthy":["eu-3"]} eu-3 ERROR connection pool exhausted');
});
