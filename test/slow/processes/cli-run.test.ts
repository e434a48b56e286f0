import { spawnSync } from 'node:child_process';
import { stripVTControlCharacters } from 'node:util';
import { beforeEach, describe, expect, test } from 'vitest';
import { shellWord } from '../../../src/protocol/text.js';
import { gate } from '../../../src/testing/index.js';
import { obey, payingAgents } from '../../cli/agents.js';
import { fileWith, flagsOf, REINS, startCli, startProcess } from '../../cli/harness.js';
import { startWorld } from '../../support/world.js';

const paid = [];
const world = await startWorld({ shared: true, agents: payingAgents(paid) });
beforeEach(() => {
  paid.length = 0;
  world.server.respond = obey;
});

const start = (args, options) => startCli([...flagsOf(world), 'run', ...args], options);
const run = (args, options) => start(args, options).done;
const runOf = ({ screen }) => world.reins.run(/run_\w+/.exec(screen)[0]);
const terminal = true;

test('the answer goes to stdout and the tool calls to stderr', async () => {
  const context = `@${fileWith('\ufeff{"name": "Zoë"}\r\n')}`;
  const { code, stdout, stderr } = await run(['boss', '--context', context], { stdin: 'whoami\r\n' });
  expect({ code, stdout }).toEqual({ code: 0, stdout: '{"name":"Zoë"}\n' });
  expect(stderr).toMatch(/^Run run_\w+\n→ whoami {}\n← whoami: {"name":"Zoë"}\nRun completed · 2 requests/);
});

test('a key gives the same run again, with its thread, labels and locks', async () => {
  const args = ['boss', 'hi', '--json', '--thread=t1', '--key=k1', '--label=team=a=b', '--lock=x', '--lock=y'];
  const first = await run(args);
  expect(first.json).toMatchObject({ status: 'completed', text: 'You said: hi', thread: 't1' });
  expect((await run(args)).json).toEqual(first.json);
  expect((await world.reins.run(first.json.id).status()).labels).toEqual({ team: 'a=b' });
  for (const key of ['x', 'y']) expect((await world.reins.resource(key).status()).fence).toBeGreaterThan(0);
  expect((await run(['boss', 'another', '--key=k1'])).code).toBe(4);
});

test('a run goes on when its pipe closes, and the same key joins it again', async () => {
  const args = ['boss', 'pay ann', '--approvals=wait', '--key=k2'];
  const first = start(args);
  await first.shows('To approve');
  first.io.stdout.destroy(Object.assign(new Error('write EPIPE'), { code: 'EPIPE' }));
  expect((await first.done).code).toBe(141);
  const second = start(args);
  await second.shows('To approve');
  await runOf(first).approve('a1');
  expect(await second.done).toMatchObject({ code: 0, stdout: 'paid ann\n' });
});

test('a failed run exits 1 and says why', async () => {
  const unknown = await run(['bos', 'hi']);
  expect(unknown).toMatchObject({ code: 1, stderr: expect.stringContaining('Registered: boss') });
  const late = await run(['boss', 'pay ann', '--approvals=wait', '--deadline=200ms', '--json']);
  expect(late).toMatchObject({ code: 1, json: { error: { code: 'deadline_exceeded' } } });
});

test('--detach prints the id and leaves the run to itself', async () => {
  const { stdout } = await run(['boss', 'hi', '--detach']);
  expect(await world.reins.run(stdout.trim()).result()).toMatchObject({ text: 'You said: hi' });
});

describe('text of an attempt that is retried', () => {
  function cutOnce(hold) {
    const answers = [{ text: 'First try', hold, cut: true }, 'Second try'];
    world.server.respond = () => answers.shift();
  }

  test('is streamed to a terminal, and marked as withdrawn', async () => {
    const held = gate();
    cutOnce(held.wait());
    const command = start(['boss', 'hi'], { terminal });
    await command.shows('First try');
    held.open();
    const screen = stripVTControlCharacters((await command.done).screen);
    expect(screen).toMatch(/First try\n.*is withdrawn\.\n(.*\n)?Second try\n/s);
  });

  test('never reaches a pipe', async () => {
    const held = gate();
    cutOnce(held.wait());
    const command = start(['boss', 'hi']);
    await command.shows('run_');
    for await (const event of runOf(command).events()) if (event.type === 'text_delta') held.open();
    expect((await command.done).stdout).toBe('Second try\n');
  });
});

test('neither a model nor a tool can drive the terminal', async () => {
  const chunks = ['a\x1b', '[2J\x9b', '\u202eb\r'];
  world.server.respond = ({ toolResults }) => (toolResults.length ? { chunks } : { calls: [{ name: 'whoami' }] });
  const args = ['boss', 'hi', '--context', JSON.stringify('\x1b]0;title\x07')];
  const { stdout, stderr } = await run(args);
  expect(stdout).toBe('a\\u001b[2J\\u009b\\u202eb\\u000d\n');
  expect(stderr).toContain('← whoami: \\u001b]0;title\\u0007\n');
  const asJson = await run([...args, '--json']);
  expect(asJson.stdout).toMatch(/^[ -~]+\n$/);
  expect(asJson.json.text).toBe(chunks.join(''));
});

describe('an approval', () => {
  test.each([[[]], [['--json']]])('is denied with no terminal, and that is said (%j)', async (flags) => {
    const { code, stderr } = await run(['boss', 'pay ann', ...flags], { stdin: 'y\n' });
    expect({ code, paid }).toEqual({ code: 0, paid: [] });
    expect(stderr).toMatch(/a1 \(pay\).*no terminal to ask at/);
  });

  test('is not asked for with --approvals deny, nor if stdin or stderr is no terminal', async () => {
    expect((await run(['boss', 'pay ann', '--approvals=deny'], { terminal })).stdout).toContain('denies every request');
    for (const piped of ['stdin', 'stderr'])
      expect((await run(['boss', 'pay ann'], { terminal, piped })).stdout, piped).toContain('no terminal to ask at');
  });

  test('shows all that will run, as a hook has changed it', async () => {
    const long = `${'x'.repeat(300)}\u202e\u200bend`;
    const command = start(['boss', `pay alias ${long}`], { terminal });
    await command.shows('Run pay (a1)?');
    expect(command.screen).toContain('"to": "resolved"');
    command.type('y\r');
    await command.shows('Run pay (a2)?');
    expect(command.screen).toContain(`"to": "${'x'.repeat(300)}\\u202e\\u200bend"`);
    command.type('yes, but not that\r');
    await command.shows('y runs it once');
    await expect.poll(() => command.screen.split('Run pay (a2)?').length).toBe(3);
    command.type('no, too long\r');
    expect((await command.done).stdout).toMatch(/^paid resolved \| .*too long\n$/);
    expect(paid).toEqual(['resolved']);
  });

  test('of a sub-agent is asked at the root, and "always" covers the rest', async () => {
    const command = start(['boss', 'kid pay ann bob'], { terminal });
    await command.shows('Run pay (a1)?');
    expect(command.screen).toContain('kid asks to run pay');
    command.type('a\r');
    expect(await command.done).toMatchObject({ code: 0, stdout: 'paid ann | paid bob\n' });
    expect(command.screen).not.toContain('(a2)?');
  });

  test('that is answered elsewhere is withdrawn, and its answer does not go to the next', async () => {
    const command = start(['boss', 'pay ann bob'], { terminal });
    await command.shows('Run pay (a1)?');
    command.io.stderr.on(
      'data',
      (text) => text.includes('closed elsewhere') && setImmediate(() => command.type('y\r')),
    );
    await runOf(command).approve('a1', { by: 'kim' });
    await command.shows('Run pay (a2)?');
    command.type('n\r');
    expect((await command.done).screen).toContain('a1 (pay) approved by kim');
    expect(paid).toEqual(['ann']);
  });

  test('is left to others with --approvals wait, and an abort from there exits 6', async () => {
    const command = start(['boss', 'pay ann', '--approvals=wait']);
    await command.shows('To approve: reins approve run_');
    await runOf(command).abort();
    expect((await command.done).code).toBe(6);
  });

  const hasScript = spawnSync('script', ['--version'], { encoding: 'utf8' }).stdout?.includes('util-linux');
  test.skipIf(!hasScript && !process.env.CI)(
    'is asked at a real terminal, which takes no keys from before',
    async () => {
      const line = [...REINS, ...flagsOf(world), 'run', 'boss', 'pay ann bob'].map(shellWord).join(' ');
      const pty = startProcess(['script', '--quiet', '--return', '--command', `exec ${line}`, '/dev/null']);
      pty.child.stdin.write('n\rn');
      await pty.shows('Run pay (a1)?');
      pty.child.stdin.write('y\r');
      await pty.shows('Run pay (a2)?');
      await expect.poll(() => paid).toEqual(['ann']);
      pty.child.stdin.write('\x03');
      expect(await pty.exited).toBe(130);
      expect(await runOf(pty).result()).toMatchObject({ status: 'aborted' });
      expect(paid).toEqual(['ann']);
    },
  );
});

test('Ctrl-C aborts the run, in a process that has loaded neither the worker nor the AI SDK', async () => {
  const held = gate();
  world.server.respond = () => ({ text: 'Thinking', hold: held.wait() });
  const guard = new URL('../../fixtures/cli/client-only.mjs', import.meta.url).href;
  const command = startProcess([...REINS.toSpliced(3, 0, '--import', guard), ...flagsOf(world), 'run', 'boss', 'hi']);
  await Promise.all([held.reached, command.shows('Run run_')]);
  command.ctrlC();
  expect(await command.exited, command.stderr).toBe(130);
  expect(await runOf(command).result()).toMatchObject({ status: 'aborted', reason: 'Interrupted at the terminal.' });
});

test('a run goes on when the command is killed', async () => {
  const held = gate();
  world.server.respond = () => ({ text: 'Done.', hold: held.wait() });
  const command = startProcess([...REINS, ...flagsOf(world), 'run', 'boss', 'hi']);
  await Promise.all([held.reached, command.shows('Run run_')]);
  command.child.kill('SIGKILL');
  await command.exited;
  held.open();
  expect(await runOf(command).result()).toMatchObject({ status: 'completed', text: 'Done.' });
});

test('with no worker, a second Ctrl-C leaves, and the abort stands', async () => {
  const command = start(['boss', 'hi', `--task-queue=${crypto.randomUUID()}`]);
  await command.shows('Run run_');
  command.signal();
  command.signal();
  expect((await command.done).code).toBe(130);
  expect(['stopping', 'aborted']).toContain((await runOf(command).status()).status);
});
