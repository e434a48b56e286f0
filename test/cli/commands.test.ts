import { existsSync, readFileSync } from 'node:fs';
import { userInfo } from 'node:os';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { freshStore } from '../support/stores.js';
import { tempFolder } from '../support/temp.js';
import { eventOf, eventsOf, startWorld, untilStatus } from '../support/world.js';
import { obey, payingAgents } from './agents.js';
import { cli, fileWith, flagsOf, REINS, startCli, startProcess } from './harness.js';

const world = await startWorld({ shared: true, agents: payingAgents([]), respond: obey });

const reins = (...args) => cli([...flagsOf(world), ...args]);
const lines = ({ stdout }) => stdout.trim().split('\n');

async function finished(input, options) {
  const run = await world.reins.start({ agent: 'boss', input, ...options });
  await run.result();
  return run;
}

async function parked(input = 'pay ann', options = {}) {
  const run = await world.reins.start({ agent: 'boss', input, ...options });
  await untilStatus(run, 'awaiting_approval');
  return run;
}

test('ls filters and pages, and shows no other tenant', async () => {
  const labels = { suite: 'ls' };
  const [older, newer] = [await finished('hi', { labels, thread: 'a\u202eb' }), await parked('pay ann', { labels })];
  const first = await reins('ls', '--label=suite=ls', '-n1');
  expect(lines(first)).toEqual([
    expect.stringMatching(/^RUN +STATUS +AGENT +TURNS +STARTED +THREAD$/),
    expect.stringMatching(`^${newer.id}  awaiting_approval  boss +1 +\\d+[sm] ago +-$`),
  ]);
  const second = await reins('ls', '--label=suite=ls', '--after', /--after (\S+)/.exec(first.stderr)[1]);
  expect(lines(second)[1]).toMatch(new RegExp(`^${older.id} .* a\\\\u202eb$`));
  expect((await reins('ls', '--label=suite=ls', '--status=completed', '--json')).json.items).toMatchObject([
    { id: older.id },
  ]);
  expect(await reins('ls', '--tenant=other')).toMatchObject({ code: 0, stdout: '', stderr: 'No runs.\n' });
  expect((await reins('show', older.id, '--tenant=other')).code).toBe(3);
});

test('ls filters by agent, thread, parent and day', async () => {
  const run = await finished('kid hi', { thread: 'family' });
  const listed = async (...args) => (await reins('ls', '--json', ...args)).json.items;
  expect(await listed('--thread=family', '--agent=boss', '--from=2020-01-01')).toMatchObject([{ id: run.id }]);
  expect(await listed('--parent', run.id)).toMatchObject([{ agent: 'kid' }]);
  for (const filter of ['--agent=kid', '--to=2020-01-01', '--from=2999-01-01'])
    expect(await listed('--thread=family', filter), filter).toEqual([]);
});

test('approve --remember covers the other calls of the tool, and takes a reason', async () => {
  const run = await parked('pay ann bob');
  expect((await reins('approve', run.id, 'a1', '--remember', '--reason=Known')).stdout).toMatch(
    /rest of the run .*: Known/,
  );
  expect((await reins('logs', run.id, '--follow')).code).toBe(0);
  expect((await run.result()).text).toBe('paid ann | paid bob');
});

test('retry filters by status, agent and label', async () => {
  const run = await parked('pay ann', { labels: { suite: 'retry' } });
  await reins('abort', run.id, '--wait');
  const due = async (...args) =>
    (await reins('retry', '--dry-run', '--json', '--label=suite=retry', ...args)).json.items;
  expect(await due('--status=aborted', '--agent=boss')).toEqual([{ id: run.id }]);
  expect([await due(), await due('--status=aborted', '--agent=kid')]).toEqual([[], []]);
});

test('a refusal exits 3 for what is missing, and 4 for a conflict', async () => {
  const run = await parked('pay ann', { thread: 'taken' });
  for (const [line, code] of [
    ['thread fork taken --at=nothing', 3],
    [`answer ${run.id} q1 yes`, 3],
    ['thread fork taken --id=taken', 4],
    ['run boss hi --thread=taken --when-busy=reject', 4],
  ])
    expect((await reins(...line.split(' '))).code, line).toBe(code);
});

test('approvals are listed, shown, edited, denied and recorded with who decided', async () => {
  const run = await parked('pay ann bob');
  expect(lines(await reins('approvals', '--run', run.id))[2]).toMatch(/ a2 +boss +pay .* {"to":"bob"}$/);
  expect((await reins('show', run.id)).stdout).toContain('Approval a1: boss asks to run pay\n  {\n    "to": "ann"');

  const approved = await reins('approve', run.id, 'a1', '--input', `@${fileWith('{"to": "Юля"}')}`);
  expect(approved.stdout).toBe(`a1 (pay) approved with the arguments {"to":"Юля"} by ${userInfo().username}\n`);
  const denied = await reins('deny', run.id, 'a2', '--reason=Not Bob', '--actor=kim', '--json');
  expect(denied.json).toMatchObject({ status: 'denied', by: 'kim', reason: 'Not Bob' });
  const { text } = await run.result();
  expect(text).toMatch(/paid Юля \| .*Not Bob$/);
  expect((await reins('show', run.id)).stdout).toMatch(/Status +completed\n.*\npaid Юля/s);
  expect((await reins('show', run.id, '--json')).json).toMatchObject({ status: 'completed', result: { text } });

  const late = await reins('deny', run.id, 'a1', '--json');
  expect([late.code, late.stdout, JSON.parse(late.stderr).error.code]).toEqual([4, '', 'approval_closed']);
  expect((await reins('approve', run.id, 'a9')).code).toBe(3);
});

test('a steer is queued, and an abort hands it back', async () => {
  const run = await parked();
  await reins('steer', run.id, 'Use credit', '--key', 'once');
  await reins('steer', run.id, 'Use credit', '--key', 'once');
  await reins('steer', run.id, '--follow-up', '--file', fileWith('Then report\n'));
  expect((await reins('abort', run.id, '--wait', '--reason=Enough')).stdout).toBe(`Run ${run.id} is aborted.\n`);
  expect(await run.result()).toMatchObject({
    reason: 'Enough',
    returned: [
      { kind: 'steer', text: 'Use credit' },
      { kind: 'followUp', text: 'Then report' },
    ],
  });
  expect((await reins('abort', run.id)).code).toBe(4);
});

describe('logs', () => {
  test('prints what an open run or its child has so far, and returns', async () => {
    const run = await parked('kid pay ann');
    const { runId: child } = await eventOf(run, 'approval_requested');
    const own = await reins('logs', run.id);
    expect(own.stdout).toMatch(/input: kid pay ann\n.*→ kid .*\n.*a1 \(pay\) awaits approval/);
    expect((await reins('logs', run.id, '--children')).stdout).toContain('  kid: → pay {"to":"ann"}');
    const events = lines(await reins('logs', child, '--json')).map((line) => JSON.parse(line));
    expect(new Set(events.map(({ runId }) => runId))).toEqual(new Set([child]));
  });

  test('--follow prints each event after a cursor, and exits as the run did', async () => {
    const run = await parked();
    const following = startCli([...flagsOf(world), 'logs', run.id, '--follow', '--json', '--after=2']);
    await following.shows('approval_requested');
    await run.abort();
    expect((await following.done).code).toBe(6);
    expect(lines(following).map((line) => JSON.parse(line))).toEqual(await eventsOf(run, { after: 2 }));
  });

  test('--follow ends quietly when its pipe closes, and the run goes on', async () => {
    const run = await parked();
    const following = startProcess([...REINS, ...flagsOf(world), 'logs', run.id, '--follow']);
    following.child.stdout.destroy();
    expect([await following.exited, following.stderr]).toEqual([141, '']);
    expect((await run.status()).status).toBe('awaiting_approval');
  });
});

test('a thread is imported from a file', async () => {
  const messages = [{ id: 'u', role: 'user', parts: [{ type: 'text', text: 'Hi' }] }];
  const file = fileWith(`\uFEFF${JSON.stringify(messages)}\r\n`);
  expect((await reins('thread', 'import', 'moved', file)).stdout).toBe('Imported 1 message into thread moved.\n');
  expect(await world.reins.thread('moved').uiMessages()).toEqual(messages);
  expect((await reins('thread', 'import', 'moved', file)).stderr).toContain('Import into a new thread');
});

test('a thread is shown, forked, compacted and deleted', async () => {
  await finished('one \x1b[2J', { thread: 'talk' });
  await finished('two', { thread: 'talk' });
  expect((await reins('thread', 'show', 'talk')).stdout).toMatch(/\nuser {2}\S+\n {2}one \\u001b\[2J\n\nassistant/);
  const { entries } = (await reins('thread', 'show', 'talk', '--json')).json;
  expect((await reins('thread', 'fork', 'talk', '--id=side', '--at', entries[1].id)).stdout).toBe('side\n');
  expect((await reins('thread', 'ls')).stdout).toMatch(/^side +boss/m);

  const compacted = await reins('thread', 'compact', 'talk', '--json');
  expect(await world.reins.run(compacted.json.id).status()).toMatchObject({ kind: 'compaction', status: 'completed' });

  expect(await reins('thread', 'delete', 'talk')).toMatchObject({ code: 2, stderr: expect.stringContaining('--yes') });
  const asking = startCli([...flagsOf(world), 'thread', 'delete', 'talk'], { terminal: true });
  await asking.shows('for good?');
  asking.type('\r');
  expect((await asking.done).code).toBe(1);
  expect((await reins('thread', 'delete', 'talk', '--yes')).code).toBe(0);
  expect((await reins('thread', 'show', 'talk')).code).toBe(3);
  expect(await world.reins.thread('side').messages()).toHaveLength(2);
});

test('a resource is blocked, unblocked, closed and reopened', async () => {
  const resource = async (...args) => (await reins('resource', ...args, '--json')).json;
  const run = await parked('pay ann', { locks: ['issue:7'] });
  expect((await reins('resource', 'status', 'issue:7')).stdout).toMatch(new RegExp(`Holder +${run.id}`));
  expect(await resource('block', 'issue:7', '--reason=Audit')).toMatchObject({ blocked: { reason: 'Audit' } });
  expect(await resource('unblock', 'issue:7')).not.toHaveProperty('blocked');
  expect(await resource('close', 'issue:7', 'cancelled')).toMatchObject({ closed: 'cancelled' });
  expect((await run.result()).status).toBe('aborted');
  expect((await reins('run', 'boss', 'hi', '--lock=issue:7')).code).toBe(4);
  expect(await resource('reopen', 'issue:7')).not.toHaveProperty('closed');
});

test('sweep recovers a terminated run, and does not wait where there is no worker', async () => {
  const run = await parked();
  await world.workflow(run).terminate();
  expect((await reins('sweep', '--json')).json.recovered).toEqual([run.id]);
  expect((await reins('logs', run.id, '--follow')).code).toBe(1);
  expect(await reins('sweep', '--task-queue=nobody')).toMatchObject({
    code: 5,
    stderr: expect.stringMatching(/No worker/),
  });
});

test('serve takes its token from a file, and stops on a signal', async () => {
  const run = await finished('hi');
  const serving = startCli([
    ...flagsOf(world),
    'serve',
    '--port=0',
    '--json',
    '--token-file',
    fileWith('\ufeffs3cret\r\n'),
  ]);
  await serving.shows('\n');
  const url = `${JSON.parse(serving.stdout).url}/runs/${run.id}`;
  expect((await fetch(url)).status).toBe(401);
  const answer = await fetch(url, { headers: { authorization: 'Bearer s3cret' } });
  expect(await answer.json()).toMatchObject({ status: 'completed' });
  serving.signal();
  expect((await serving.done).code).toBe(0);
  expect(serving.screen).not.toContain('s3cret');
});

test('a second signal ends a service at once', async () => {
  const exit = vi.spyOn(process, 'exit').mockImplementation(() => {});
  onTestFinished(() => exit.mockRestore());
  const serving = startCli([...flagsOf(world), 'serve', '--port=0']);
  await serving.shows('Serving');
  serving.signal();
  expect(exit).not.toHaveBeenCalled();
  serving.signal();
  expect(exit).toHaveBeenCalledWith(130);
  await serving.done;
});

test.each(['run boss hi --detach', 'serve --port=0', 'console --port=0'])(
  '%s creates a store only if it is named',
  async (line) => {
    const home = process.cwd();
    process.chdir(tempFolder());
    vi.stubEnv('REINS_STORE', '');
    onTestFinished(() => {
      process.chdir(home);
      vi.unstubAllEnvs();
    });
    const args = [...line.split(' '), `--address=${world.options.address}`, '--task-queue=nobody'];
    expect(await cli(args)).toMatchObject({ code: 5, stderr: expect.stringContaining('.reins/reins.db') });
    const named = startCli([...args, '--store=named.db']);
    await named.shows('\n');
    named.signal();
    expect([(await named.done).code, existsSync('named.db'), existsSync('.reins')]).toEqual([0, true, false]);
  },
);

test('the key service may come from REINS_KEY_SERVICE', async () => {
  vi.stubEnv('REINS_KEY_SERVICE', fileWith('export const other = 1;', 'keys.mjs'));
  onTestFinished(() => void vi.unstubAllEnvs());
  expect((await reins('ls')).stderr).toContain('keys.mjs" exports no `encryptionKeys`');
});

test("the help has every command and option of the manual's table, and the default ports", async () => {
  const help = async (...command) => (await cli([...command, '--help'])).stdout.replace(/\s+/g, ' ');
  const [, table] = readFileSync('docs/cli.md', 'utf8').split('## Global options')[0].split('| Command');
  const listed = [];
  for (const [, first, does] of table.matchAll(/^\| (`.*?) +\| (.*)\|$/gm)) {
    const names = [...first.matchAll(/`([\w-]+)(?: (\w+))?/g)];
    const [, group, member] = names[0];
    const commands = member
      ? [member, ...names.slice(1).map(([, name]) => name)].map((name) => [group, name])
      : names.map(([, name]) => [name]);
    const helps = await Promise.all(commands.map((command) => help(...command)));
    for (const [index, command] of commands.entries())
      expect(helps[index]).toContain(`Usage: reins ${command.join(' ')} `);
    for (const [option] of does.matchAll(/--[\w-]+/g)) expect(helps.join(), first).toContain(`${option} `);
    listed.push(...commands.map(([name]) => name));
  }
  const all = [...(await cli(['--help'])).stdout.matchAll(/^ {2}([a-z][\w-]*) /gm)].map(([, name]) => name);
  expect([...new Set([...listed, 'help'])].sort()).toEqual(all.sort());
  expect(await help('dev')).toMatch(/--port .*?default: 7233.*--ui-port .*?default: 8233/);
  expect(await help('serve')).toContain('default: 8787');
  expect(await help('console')).toContain('default: 8234');
});

test.each(['ls', 'approvals', 'show r', 'logs r', 'abort r', 'thread show t', 'resource status k'])(
  '%s does not create a store',
  async (line) => {
    const store = await freshStore('sqlite');
    const { code, stderr } = await reins(...line.split(' '), '--store', store);
    expect([code, existsSync(store)]).toEqual([5, false]);
    expect(stderr).toContain(`There is no store at ${store}`);
  },
);

test.each([
  [['lss'], 'Did you mean ls?'],
  [['\x1b[2J'], "'\\u001b[2J'"],
  [['ls', '--limit=many'], 'Give a whole number from 1 to 1000'],
  [['ls', '--status=done'], 'awaiting_approval'],
  [['ls', '--tenant='], 'must not be empty'],
  [['run', 'boss', 'hi', '--label=team'], 'name=value'],
  [['run', 'boss', 'hi', '--deadline=soon'], 'a duration such as'],
  [['run', 'boss'], 'no text in the prompt'],
  [['serve', '--token=s3cret'], 'unknown option'],
  [[], 'Usage: reins'],
])('%j exits 2 and says what is wrong', async (args, message) => {
  expect(await reins(...args)).toMatchObject({ code: 2, stdout: '', stderr: expect.stringContaining(message) });
});
