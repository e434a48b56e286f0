import { spawn } from 'node:child_process';
import { once } from 'node:events';

// Inline, so that it runs the same from source and from the build. Its input ends when its parent does.
const PROGRAM = `
const [folder, signal] = process.argv.slice(1);
const send = (pid, signal) => { try { return process.kill(pid, signal); } catch { return false; } };
let input = '';
process.stdin.on('data', (data) => { input += data; }).on('close', async () => {
  const pid = Number(input.trim().split('\\n').pop());
  if (pid && send(pid, signal)) {
    for (let i = 0; i < 100 && send(pid, 0); i++) await new Promise((resolve) => setTimeout(resolve, 50));
    if (send(pid, 0)) send(pid, 'SIGKILL');
  }
  if (folder) require('node:fs').rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
});`;

export interface Watchdog {
  /** Names the process to end, in place of the previous one. */
  watch(pid: number | undefined): void;
  /** Ends the watchdog, leaving the process and the folder alone. */
  dismiss(): Promise<void>;
}

/** Starts a process that ends another and removes a folder once this one is gone, however it went: SIGKILL included. */
export function startWatchdog(folder = '', signal: NodeJS.Signals = 'SIGTERM'): Watchdog {
  const child = spawn(process.execPath, ['-e', PROGRAM, '--', folder, signal], {
    detached: true,
    windowsHide: true,
    stdio: ['pipe', 'ignore', 'ignore'],
    env: { ...process.env, NODE_OPTIONS: '' },
  });
  const exited = once(child, 'exit').catch(() => {});
  child.stdin.on('error', () => {});
  child.unref();
  return {
    watch: (pid) => void child.stdin.write(`${pid ?? 0}\n`),
    async dismiss() {
      child.ref();
      child.kill('SIGKILL');
      await exited;
    },
  };
}
