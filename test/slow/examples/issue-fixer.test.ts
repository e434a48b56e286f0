import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { issueFixer } from '../../../examples/issue-fixer/agent.js';
import { git } from '../../../examples/issue-fixer/sandbox.js';
import { processLog } from '../../fixtures/acp/observe.js';
import { tempFolder } from '../../support/temp.js';
import { callsThenEchoes, startWorld } from '../../support/world.js';
import { runEntry } from './run-entry.js';

const FIXED = 'export const sum = (a, b) => a + b;\n';

/** A repository with a bug, whose test logs where it runs. */
async function brokenProject() {
  const repository = tempFolder();
  const log = processLog(join(tempFolder(), 'log'));
  const check = `
    import assert from 'node:assert';
    import { appendFileSync } from 'node:fs';
    const entry = { event: 'build', pid: process.pid, cwd: process.cwd() };
    appendFileSync(${JSON.stringify(log.file)}, JSON.stringify(entry) + '\\n');
    assert.equal((await import('./sum.mjs')).sum(1, 2), 3);`;
  writeFileSync(join(repository, 'sum.test.mjs'), check);
  writeFileSync(join(repository, 'sum.mjs'), FIXED.replace('+', '-'));
  await git(repository, 'init');
  await git(repository, 'add', '.');
  await git(repository, 'commit', '--message', 'Add sum');
  return { repository, log };
}

const write = (content, path = 'sum.mjs') => ({ name: 'write', input: { path, content } });

test('the entry publishes a fix once CI passes, and removes its sandbox', async () => {
  const { repository, log } = await brokenProject();
  const turns = [
    { calls: [{ name: 'list' }, { name: 'read', input: { path: 'sum.mjs' } }, { name: 'test' }, { name: 'publish' }] },
    { calls: [write('', '.git/config'), write(FIXED), { name: 'test' }, { name: 'publish' }] },
    'It subtracted.',
  ];
  const world = await startWorld({ respond: ({ index }) => turns[index] });
  const printed = await runEntry(world, 'issue-fixer', { args: [repository, '7', 'sum() is wrong'] });
  expect(printed).toMatch(/publish: error\nwrite: error\nwrite: ok\ntest: ok\npublish: ok\ncompleted: It subtracted/);
  expect(world.server.requests[1].toolResults.join()).toMatch(/sum.test.mjs.*a - b.*"passed":false/s);
  expect(await git(repository, 'show', 'fix/7:sum.mjs')).toBe(FIXED);
  const [first, second] = log.of('build');
  expect(second.cwd).toBe(first.cwd);
  expect(existsSync(first.cwd)).toBe(false);
});

test('closing the issue cancels the build, removes the sandbox and turns away the run that waited', async () => {
  const { repository, log } = await brokenProject();
  const respond = callsThenEchoes(write('await new Promise((done) => setTimeout(done, 120_000));'), 'test');
  const { reins } = await startWorld({ respond, agents: (model) => [issueFixer(model)] });
  const request = { agent: 'fixer', input: 'Fix it.', context: { repository, issue: 7 }, locks: ['issue:7'] };
  const run = await reins.start(request);
  const { cwd } = await log.first('build');
  const second = await reins.start(request);
  expect(await reins.resource('issue:7').status()).toMatchObject({ holder: run.id, waiters: [second.id] });

  await reins.resource('issue:7').close('cancelled');
  expect(await run.result()).toMatchObject({ status: 'aborted', warnings: [] });
  expect(existsSync(cwd)).toBe(false);
  await expect.poll(log.survivors).toEqual([]);
  expect((await second.result()).error.code).toBe('resource_closed');
});
