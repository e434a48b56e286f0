import { execFileSync, fork } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { acpProcess } from '../../../src/providers/acp/index.js';
import { ProcessGroup } from '../../../src/providers/acp/process-group.js';
import { UpdateTranslator } from '../../../src/providers/acp/updates.js';
import { ACP_AGENT, eventually, isRunning, processLog, scratchDir } from '../../fixtures/acp/observe.js';

function setUp({ env = {}, ...options } = {}) {
  const dir = scratchDir();
  const log = processLog(join(dir, 'log'));
  const updates = [];
  const asked = [];
  const host = {
    runId: 'run',
    context: { dir, token: 't-1' },
    onUpdate: (update) => updates.push(update),
    requestPermission: (request) => new Promise((answer) => asked.push({ request, answer })),
  };
  const driver = acpProcess({
    command: process.execPath,
    args: [ACP_AGENT],
    cwd: (context) => context.dir,
    env: ({ token }) => ({ ACP_LOG: log.file, TOKEN: token, ...env }),
    ...options,
  });
  return {
    dir,
    log,
    updates,
    asked,
    target: join(dir, 'out'),
    question: () => eventually(() => asked[0] ?? Promise.reject(new Error('Nothing was asked'))),
    hanging: () => eventually(() => expect(updates).toContainEqual({ kind: 'text', text: 'hanging' })),
    async open(signal = new AbortController().signal) {
      const session = await driver.open(host, signal);
      onTestFinished(() => session.close());
      return session;
    },
  };
}

const childrenOf = (pid) =>
  execFileSync('ps', ['-A', '-o', 'ppid=,pid=,args='], { encoding: 'utf8' })
    .split('\n')
    .map((line) => line.trim().split(/\s+/))
    .filter(([parent, , command]) => Number(parent) === pid && command !== 'ps' && !command.includes('esbuild'))
    .map(([, child]) => Number(child));

describe('a session', () => {
  it('streams text and thoughts, and takes several prompts in one process', async () => {
    const { open, updates, log } = setUp();
    const session = await open();
    expect(await session.prompt('think hard\nhello "é" $HOME')).toEqual({ stopReason: 'end_turn' });
    await session.prompt('again');
    expect(updates).toEqual([
      { kind: 'reasoning', text: 'hard' },
      { kind: 'text', text: 'echo: hello "é" $HOME' },
      { kind: 'text', text: 'echo: again' },
    ]);
    expect(log.of('start')).toHaveLength(1);
  });

  it('gives the process only the listed environment, and no file system or terminal', async () => {
    const { open, updates, log, dir } = setUp({ env: { UNSET: undefined } });
    await (await open()).prompt('env\ncwd');
    const { __CF_USER_TEXT_ENCODING: _addedByMacOs, ...env } = JSON.parse(updates[0].text);
    expect(env).toEqual({ ACP_LOG: log.file, TOKEN: 't-1' });
    expect(updates[1].text).toBe(dir);
    expect(log.of('initialize')[0].capabilities).toMatchObject({
      fs: { readTextFile: false, writeTextFile: false },
      terminal: false,
    });
  });

  it('by default gives the process no environment at all', async () => {
    const updates = [];
    const driver = acpProcess({ command: process.execPath, args: [ACP_AGENT] });
    const session = await driver.open({ onUpdate: (it) => updates.push(it) }, new AbortController().signal);
    onTestFinished(() => session.close());
    await session.prompt('env');
    expect(Object.keys(JSON.parse(updates[0].text)).filter((name) => !name.startsWith('__CF'))).toEqual([]);
  });

  it("by default has the worker's directory, a minute to start and two seconds to stop, and goes by its own PATH", async () => {
    const [start, timeout] = [vi.spyOn(ProcessGroup, 'start'), vi.spyOn(AbortSignal, 'timeout')];
    onTestFinished(() => void vi.restoreAllMocks());
    const dir = scratchDir();
    symlinkSync(process.execPath, join(dir, 'own-node'));
    const { open, updates } = setUp({ command: 'own-node', cwd: undefined, env: { PATH: dir } });
    await (await open()).prompt('cwd');
    expect([updates[0].text, start.mock.calls[0][0].killAfterMs]).toEqual([process.cwd(), 2000]);
    expect(timeout).toHaveBeenCalledWith(60_000);
  });

  it('reports the error that the agent answers with', async () => {
    const session = await setUp().open();
    await expect(session.prompt('fail')).rejects.toThrow('answered with an error: Quota used up');
  });

  it('ends every tool call once, and shows what is known of one that has no input', () => {
    const updates = [];
    const translator = new UpdateTranslator((update) => updates.push(update));
    translator.accept({ sessionUpdate: 'tool_call', toolCallId: 'a', title: 'Edit', locations: [{ path: '/x' }] });
    translator.accept({ sessionUpdate: 'tool_call_update', toolCallId: 'a', title: null, status: 'in_progress' });
    const done = { toolCallId: 'b', title: 'Sum', status: 'completed', rawInput: [1, -1], rawOutput: 0 };
    translator.accept({ sessionUpdate: 'tool_call', ...done });
    translator.accept({ sessionUpdate: 'tool_call_update', ...done });
    translator.finish();
    expect(updates).toEqual([
      { kind: 'tool_start', id: 'a', tool: 'Edit', input: { title: 'Edit', locations: [{ path: '/x' }] } },
      { kind: 'tool_start', id: 'b', tool: 'Sum', input: [1, -1] },
      { kind: 'tool_end', id: 'b', isError: false, output: 0 },
    ]);
  });
});

describe('permission', () => {
  it.each([
    ['approved', ' allow_always,allow_once', 'allow_once'],
    ['denied', ' allow_once,reject_always,reject_once', 'reject_once'],
    ['cancelled', ' allow_once,reject_once', 'cancelled'],
    ['denied', ' allow_once,reject_always', 'reject_always'],
    ['denied', ' allow_once', 'cancelled'],
  ])('answers a request that is %s (options:%s) with %s', async (decision, kinds, choice) => {
    const { open, question, log, target, updates } = setUp();
    const answered = (await open()).prompt(`write out${kinds}`);
    const { request, answer } = await question();
    expect(request).toMatchObject({ id: 'call-1', tool: 'write_file', input: { path: 'out' } });
    expect(existsSync(target)).toBe(false);
    answer(decision);
    await answered;
    const allowed = decision === 'approved';
    expect(log.of('permission')).toMatchObject([{ choice }]);
    expect(existsSync(target)).toBe(allowed);
    expect(updates.slice(0, 2)).toEqual([
      { kind: 'tool_start', id: 'call-1', tool: 'write_file', input: { path: 'out' } },
      { kind: 'tool_end', id: 'call-1', isError: !allowed, output: allowed ? 'written' : 'not written' },
    ]);
  });

  it('refuses a call that can only be allowed for ever, and says why', async () => {
    const { open, asked, log, updates } = setUp();
    await (await open()).prompt('write out allow_always,reject_once');
    expect(asked).toEqual([]);
    expect(log.of('permission')).toMatchObject([{ choice: 'reject_once' }]);
    expect(updates[1]).toMatchObject({ isError: true, output: expect.stringContaining('only once') });
  });
});

describe('close', () => {
  it('cancels by the protocol before it signals, and leaves not even the supervisor', async () => {
    const { open, log, hanging } = setUp();
    const before = childrenOf(process.pid);
    const session = await open();
    const answered = session.prompt('hang');
    await hanging();
    expect(childrenOf(process.pid)).toHaveLength(before.length + 2);
    await session.close();
    expect(await answered).toEqual({ stopReason: 'cancelled' });
    expect(log.all().slice(-2)).toMatchObject([{ event: 'cancel' }, { event: 'sigterm' }]);
    expect(childrenOf(process.pid)).toEqual(before);
  });

  it('kills a group that ignores cancel and SIGTERM before any caller resumes', async () => {
    const { open, log, hanging } = setUp({ killAfterMs: 100 });
    const session = await open();
    const answered = session.prompt('spawn\nstubborn');
    await hanging();
    expect(log.survivors()).toHaveLength(2);
    await Promise.race([session.close(), session.close()]);
    expect(log.survivors()).toEqual([]);
    expect(await answered).toEqual({ stopReason: 'cancelled' });
  });

  it('does not end a descendant that has left the group', async () => {
    const { open, log } = setUp({ killAfterMs: 100 });
    const session = await open();
    await session.prompt('spawn setsid');
    const { pid } = log.of('grandchild')[0];
    onTestFinished(() => void process.kill(pid, 'SIGKILL'));
    await session.close();
    expect(log.survivors()).toEqual([pid]);
  });

  it('cancels a pending permission, and ignores an approval that comes after', async () => {
    const { open, log, question, target } = setUp();
    const session = await open();
    const answered = session.prompt('write out');
    const { answer } = await question();
    const closed = session.close();
    answer('approved');
    await closed;
    expect(await answered).toEqual({ stopReason: 'cancelled' });
    expect(log.of('permission')).toMatchObject([{ choice: 'cancelled' }]);
    expect(existsSync(target)).toBe(false);
  });
});

describe('loss', () => {
  it('rejects with the exit code and a short, clean tail of stderr, for later prompts too', async () => {
    const session = await setUp().open();
    const { message } = await session.prompt('crash 3').catch((error) => error);
    expect(message).toMatch(/exited with code 3\. Its stderr ended with:\n[^$]*\nout of cheese$/);
    const written = `${'noise '.repeat(2_000)}\n\x1b[31mout of cheese\x1b[0m\0\n`;
    const noise = written.slice(-2_000).split('\n')[0].trimStart();
    expect(message.split('ended with:\n')[1]).toBe(`${noise}\nout of cheese`);
    await expect(session.prompt('hello')).rejects.toThrow('exited with code 3');
  });

  it('rejects while a permission is pending and a grandchild still holds the pipes', async () => {
    const { open, log, question, target } = setUp({ killAfterMs: 600_000 });
    const answered = (await open()).prompt('spawn\nwrite out');
    const { answer } = await question();
    const grandchild = log.of('grandchild')[0].pid;
    onTestFinished(() => void process.kill(grandchild, 'SIGKILL'));
    process.kill(log.of('start')[0].pid, 'SIGKILL');
    await expect(answered).rejects.toThrow('was killed by SIGKILL');
    answer('approved');
    expect(log.survivors()).toEqual([grandchild]);
    expect(existsSync(target)).toBe(false);
  });

  it.each([
    ['dies', 'spawn\ncrash 1', 'exited with code 1'],
    ['closes its output', 'mute', 'broke its connection'],
  ])('ends the group without being asked when the agent %s', async (_, prompt, message) => {
    const { open, log } = setUp({ killAfterMs: 100 });
    await expect((await open()).prompt(prompt)).rejects.toThrow(message);
    await eventually(() => expect(log.survivors()).toEqual([]));
  });

  it("leaves no process when the worker's whole group is killed", async () => {
    const { log, target } = setUp();
    const driver = new URL('../../../src/providers/acp/index.ts', import.meta.url).href;
    const worker = fork(
      new URL('../../fixtures/acp/worker.mjs', import.meta.url),
      [driver, ACP_AGENT, log.file, `spawn\nwrite ${target}`],
      { execArgv: ['--import', 'tsx'], detached: true },
    );
    onTestFinished(() => void worker.kill('SIGKILL'));
    await once(worker, 'message');
    const family = [...new Set([...childrenOf(worker.pid), ...log.survivors()])];
    expect(family).toHaveLength(3);
    process.kill(-worker.pid, 'SIGKILL');
    await eventually(() => expect(family.filter(isRunning)).toEqual([]));
    expect(existsSync(target)).toBe(false);
  });
});

describe('open', () => {
  it.each([
    [{ command: 'no-such-agent' }, 'The command "no-such-agent" was not found'],
    [{ cwd: '/no/such/dir' }, 'working directory "/no/such/dir" does not exist'],
    [{ cwd: (context) => context.missing }, /invalid options:[^$]*cwd/],
    [{ env: { ACP_START: 'crash' } }, /could not start.*exited with code 2[^$]*out of cheese/],
    [{ env: { ACP_VERSION: '2' } }, 'It speaks version 2 of ACP, and Reins speaks version 1'],
    [{ env: { ACP_START: 'hang' }, startTimeoutMs: 100 }, 'opened no session within 100 ms'],
  ])('names the cause and leaves no process with %j', async (options, message) => {
    const before = childrenOf(process.pid);
    await expect(setUp(options).open()).rejects.toThrow(message);
    // An earlier test's process may still have been on its way out.
    expect(childrenOf(process.pid).filter((pid) => !before.includes(pid))).toEqual([]);
  });

  it('leaves no process when it is aborted during the handshake', async () => {
    const { open, log } = setUp({ env: { ACP_START: 'hang' } });
    const abort = new AbortController();
    const opening = open(abort.signal);
    await log.first('initialize');
    abort.abort(new Error('stopped'));
    await expect(opening).rejects.toThrow('stopped');
    expect(log.survivors()).toEqual([]);
  });

  it('checks its options when the agent is defined', () => {
    expect(() => acpProcess({ command: '' })).toThrow('at command');
    expect(() => acpProcess({ command: 'a', environment: {} })).toThrow('"environment"');
    expect(() => acpProcess({ command: 'a', killAfterMs: -1 })).toThrow('at killAfterMs');
    expect(() => acpProcess({ command: 'a', env: process.env })).not.toThrow();
  });
});
