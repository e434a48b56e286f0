import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';

const WORKER = fileURLToPath(new URL('./worker.ts', import.meta.url));

/** A worker process for each of `versions`, which is started again whenever it ends. `output` is a file descriptor. */
export function startFleet(versions, config, output) {
  const ready = new Set();
  const children = new Set();
  const crashes = [];
  let isStopping = false;

  async function supervise(version) {
    while (!isStopping) {
      const args = ['--import', 'tsx', WORKER, JSON.stringify({ ...config, version })];
      const child = spawn(process.execPath, args, { stdio: ['ignore', output, output, 'ipc'] });
      children.add(child.once('message', () => ready.add(child)));
      const [code, signal] = await once(child, 'exit');
      // One that could not start, because a server was down, is no finding.
      if (ready.delete(child) && code !== 0 && signal !== 'SIGKILL')
        crashes.push({ pid: child.pid, how: code ?? signal });
      children.delete(child);
    }
  }
  const supervisors = versions.map(supervise);

  return {
    crashes,
    async untilReady(count = versions.length) {
      while (ready.size < count && !isStopping) await sleep(50);
    },
    pick: (random) => random.pick([...ready]),
    async stop() {
      isStopping = true;
      for (const child of children) child.kill('SIGKILL');
      await Promise.all(supervisors);
    },
  };
}
