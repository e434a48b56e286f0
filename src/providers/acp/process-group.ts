import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import type { Readable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { stripVTControlCharacters } from 'node:util';
import { waitAtMost } from '../../protocol/timers.js';
import { type Supervisor, startSupervisor } from './supervisor.js';

const STDERR_TAIL_CHARS = 2_000;
/** How long to go on reading after the leader's exit, since a descendant may hold its pipes open for ever. */
const DRAIN_MS = 250;
const POLL_MS = 25;

export interface ProcessOptions {
  command: string;
  args: string[];
  cwd: string;
  /** The whole environment. */
  env: Record<string, string | undefined>;
  /** The time between SIGTERM and SIGKILL. */
  killAfterMs: number;
}

/** A child process and its descendants. They outlive neither that child nor this process. */
export class ProcessGroup {
  /** Resolves when the leader is gone and its output is closed, with a phrase such as `exited with code 1`. */
  readonly exit: Promise<string>;
  private stderr = '';
  private ending?: Promise<void>;

  static async start(options: ProcessOptions): Promise<ProcessGroup> {
    const { command, args, cwd, env, killAfterMs } = options;
    const supervisor = await startSupervisor();
    try {
      const child = spawn(command, args, { cwd, env, detached: true });
      if (child.pid === undefined) throw (await once(child, 'error'))[0];
      supervisor.watch(child.pid, killAfterMs);
      return new ProcessGroup(child, child.pid, supervisor, killAfterMs);
    } catch (cause) {
      await supervisor.dismiss();
      throw new Error(whyNotStarted(cause, options), { cause });
    }
  }

  private constructor(
    private readonly child: ChildProcessWithoutNullStreams,
    private readonly id: number,
    private readonly supervisor: Supervisor,
    private readonly killAfterMs: number,
  ) {
    // A broken pipe is reported by `write` and by the end of the output.
    for (const pipe of [child.stdin, child.stdout, child.stderr]) pipe.on('error', () => {});
    child.stderr.setEncoding('utf8').on('data', (text: string) => {
      this.stderr = (this.stderr + text).slice(-STDERR_TAIL_CHARS);
    });
    const drained = new Promise((resolve) => child.once('close', resolve));
    this.exit = once(child, 'exit').then(async ([code, signal]) => {
      void this.end();
      await waitAtMost(DRAIN_MS, drained);
      child.stdout.destroy();
      child.stderr.destroy();
      return signal ? `was killed by ${signal}` : `exited with code ${code}`;
    });
  }

  get output(): Readable {
    return this.child.stdout;
  }

  write(data: string | Uint8Array): Promise<void> {
    return new Promise((resolve, reject) => {
      this.child.stdin.write(data, (error) => (error ? reject(error) : resolve()));
    });
  }

  /** Closes the leader's input and gives it up to `ms` to leave by itself. */
  async hangUp(ms: number): Promise<void> {
    this.child.stdin.end();
    await waitAtMost(ms, this.exit);
  }

  /** Appends the end of what the processes wrote to stderr, if anything. */
  withStderr(message: string): string {
    const tail = stripVTControlCharacters(this.stderr)
      .replace(/[^\P{Cc}\n\t]|\p{Cs}/gu, '')
      .trim();
    return tail ? `${message} Its stderr ended with:\n${tail}` : message;
  }

  /** Sends SIGTERM, then SIGKILL. Resolves when no process is left, and never rejects. */
  end(): Promise<void> {
    this.ending ??= this.terminate();
    return this.ending;
  }

  private async terminate(): Promise<void> {
    const deadline = performance.now() + this.killAfterMs;
    signalGroup(this.id, 'SIGTERM');
    while (hasLiveMember(this.id) && performance.now() < deadline) await sleep(POLL_MS);
    while (signalGroup(this.id, 'SIGKILL') && hasLiveMember(this.id)) await sleep(POLL_MS);
    await Promise.all([this.exit, this.supervisor.dismiss()]);
  }
}

function signalGroup(id: number, signal: NodeJS.Signals | 0): boolean {
  try {
    return process.kill(-id, signal);
  } catch {
    return false;
  }
}

/** Zombies accept signals, and in a container without an init process nobody reaps them. They don't count. */
function hasLiveMember(id: number): boolean {
  if (!signalGroup(id, 0)) return false;
  if (!existsSync('/proc/self/stat')) return true;
  return readdirSync('/proc').some((pid) => {
    if (!/^\d+$/.test(pid)) return false;
    try {
      const stat = readFileSync(`/proc/${pid}/stat`, 'latin1');
      const [state, , group] = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
      return Number(group) === id && state !== 'Z';
    } catch {
      return false;
    }
  });
}

function whyNotStarted(cause: unknown, { command, cwd }: ProcessOptions): string {
  if (!existsSync(cwd)) return `Its working directory ${JSON.stringify(cwd)} does not exist.`;
  const { code, message } = cause as NodeJS.ErrnoException;
  if (code !== 'ENOENT') return `${message}.`;
  return `The command ${JSON.stringify(command)} was not found. Give its full path, or a PATH in "env" that has it.`;
}
