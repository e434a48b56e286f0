import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { dirname } from 'node:path';
import { promisify } from 'node:util';
import { historyToJSON } from '@temporalio/common/proto-utils';
import { expect, inject, test } from 'vitest';
import { options } from '../fixtures/cli/encoded.js';
import { listen } from '../http/support.js';
import { tempFolder } from '../support/temp.js';
import { eventOf, startWorld } from '../support/world.js';
import { obey, payingAgents } from './agents.js';
import { cli, fileWith, flagsOf, inProject } from './harness.js';

const paid = [];
const world = await startWorld({ shared: true, agents: payingAgents(paid), respond: obey });
const run = await world.reins.start({ agent: 'boss', input: 'pay ann' });
await eventOf(run, 'approval_requested');
await run.approve('a1');
await world.workflow(run).result();
const show = ['workflow', 'show', '--address', world.options.address, '--workflow-id', run.id, '--output', 'json'];
const { stdout: exported } = await promisify(execFile)(inject('temporalCli'), show);

const replay = (...args) => cli([...flagsOf(world), 'replay', ...args]);

test("replays the task queue's open runs, also one that no worker has taken", async () => {
  const { taskQueue } = world.options;
  const open = await world.reins.start({ agent: 'boss', input: 'pay bob' });
  await eventOf(open, 'approval_requested');
  const untaken = {
    taskQueue: `${taskQueue}-idle`,
    workflowId: `idle-${run.id}`,
    args: [{ agent: 'boss', input: 'hi' }],
  };
  await world.temporal.workflow.start('agentRun', untaken);
  const query = `WorkflowId IN ('${run.id}', '${open.id}', '${untaken.workflowId}')`;
  await expect.poll(async () => (await world.temporal.workflow.count(query)).count).toBe(3);
  await expect
    .poll(async () => (await world.temporal.workflow.count(`${query} AND ExecutionStatus = 'Running'`)).count)
    .toBe(2);
  expect(await replay()).toMatchObject({ code: 0, stdout: 'Replayed 1 history: none failed.\n' });
  expect((await replay('--query', query, '--json')).json).toEqual({ replayed: 3, failures: [] });
  const store = `${tempFolder()}/none.db`;
  expect((await replay('--query', query, '--limit=1', '--store', store, '--json')).json.replayed).toBe(1);
  expect([paid, existsSync(store)]).toEqual([['ann'], false]);
});

test('replays a history of more than 4 MiB', async () => {
  const large = await world.temporal.workflow.start('agentRun', {
    taskQueue: `${world.options.taskQueue}-idle`,
    workflowId: `large-${run.id}`,
    args: [{ agent: 'boss', input: 'hi' }],
  });
  for (let sent = 0; sent < 9; sent++) await large.signal('wake', 'x'.repeat(500_000));
  const query = `WorkflowId = '${large.workflowId}'`;
  await expect.poll(async () => (await world.temporal.workflow.count(query)).count).toBe(1);
  expect((await replay('--query', query, '--json')).json).toEqual({ replayed: 1, failures: [] });
});

test("replays files from the temporal CLI and the UI's API, and names the one that does not match", async () => {
  const api = `${inject('temporalUiUrl')}/api/v1/namespaces/default/workflows/${run.id}/history`;
  const { history } = await (await fetch(api)).json();
  const fromPowerShell = fileWith(Buffer.from(`\ufeff${exported.replaceAll('\n', '\r\n')}`, 'utf16le'), 'run.json');
  const changed = fileWith(exported.replaceAll('"reinsStep"', '"somethingElse"'));
  // Files need no server, so one that is not Temporal will do.
  const address = new URL((await listen((_, response) => response.end())).url).host;
  const files = [dirname(fromPowerShell), changed, fileWith(JSON.stringify(history))];
  const { code, json } = await replay('--json', '--address', address, ...files);
  expect(code).toBe(1);
  expect(json).toEqual({
    replayed: 3,
    failures: [{ name: changed, message: expect.stringMatching(/nondeterminism/) }],
  });
});

test('does not pass when there was nothing to replay', async () => {
  expect((await replay('--query', "WorkflowId = 'none'")).code).toBe(3);
  expect(await replay(tempFolder())).toMatchObject({ code: 3, stderr: expect.stringContaining('nothing was checked') });
});

test('says what is wrong with a query or a file', async () => {
  const decoded = JSON.parse(exported);
  decoded.events[0].workflowExecutionStartedEventAttributes.input.payloads = [{ agent: 'boss' }];
  for (const [args, message] of [
    [['--query', 'Nonsense ='], 'refused the query'],
    [[fileWith('{"events": []}')], 'is not a workflow history'],
    [[fileWith(exported.slice(0, 100))], 'is not JSON'],
    [[fileWith(JSON.stringify(decoded))], 'download it as "Encoded"'],
  ]) {
    expect(await replay(...args)).toMatchObject({ code: 2, stderr: expect.stringContaining(message) });
  }
});

test("decodes payloads with the codec in an agents file's options", async () => {
  const file = inProject('test/fixtures/cli/encoded.ts');
  const encoded = await startWorld({ agents: payingAgents([]), respond: obey, ...options });
  const its = await encoded.reins.start({ agent: 'boss', input: 'hi' });
  await encoded.workflow(its).result();
  const history = fileWith(historyToJSON(await encoded.history(its)));
  expect((await replay(history)).code).toBe(1);
  expect((await replay(history, '--agents', file)).code).toBe(0);
  expect((await cli([...flagsOf(encoded), 'sweep', '--json', '--agents', file])).json).toMatchObject({ checked: 0 });
});
