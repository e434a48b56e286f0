import { spawn } from 'node:child_process';
import { once } from 'node:events';

// A string, so that it runs the same from TypeScript source, from compiled output and from a bundle.
const PROGRAM = `
process.title = 'reins-supervisor';
let input = '';
process.stdin.on('data', (chunk) => { input += chunk; }).on('error', () => {}).on('close', () => {
  const [group, killAfterMs] = input.split(' ').map(Number);
  if (!(group > 1)) return;
  const signal = (name) => { try { process.kill(-group, name); } catch { process.exit(); } };
  signal('SIGTERM');
  setInterval(() => signal(0), 20);
  setTimeout(() => { signal('SIGKILL'); process.exit(); }, killAfterMs);
});`;

export interface Supervisor {
  /** From now on, the death of this process ends `group`. */
  watch(group: number, killAfterMs: number): void;
  /** Ends the supervisor without signalling the group, whose id may be reused by now. */
  dismiss(): Promise<void>;
}

/** Starts a process that reads a pipe from this one. The kernel closes the pipe however this process dies. */
export async function startSupervisor(): Promise<Supervisor> {
  const child = spawn(process.execPath, ['-e', PROGRAM], {
    // In a group of its own, it outlives a signal to the worker's group.
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore'],
    env: { ...process.env, NODE_OPTIONS: undefined },
  });
  const exited = new Promise((resolve) => child.once('exit', resolve));
  await once(child, 'spawn');
  child.stdin.on('error', () => {});
  return {
    watch: (group, killAfterMs) => void child.stdin.write(`${group} ${killAfterMs}`),
    async dismiss() {
      child.kill('SIGKILL');
      await exited;
    },
  };
}
