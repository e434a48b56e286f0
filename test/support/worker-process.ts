import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { onTestFinished } from 'vitest';

const MAIN = fileURLToPath(new URL('./worker-main.ts', import.meta.url));

/**
 * Starts a worker in a process of its own, for a world. It is killed after the test.
 *
 * `fixture` is a module whose default export takes `{ model, modelUrl, report, held, ...data }` and returns the agents.
 * There, `report(name, value)` adds to `reports` here, and `await held(name, signal)` reports and then waits for
 * `open(name)`. Other options go to the worker.
 */
export async function startWorkerProcess(world, fixture, { data, env, ...options } = {}) {
  const timing = { heartbeatTimeout: '2s', retryDelay: 10, jobPollInterval: 20, ...options.timing };
  const config = {
    fixture: String(fixture),
    data: { modelUrl: world.server.url, ...data },
    options: { sweepInterval: false, ...world.options, ...options, timing },
  };
  const child = spawn(process.execPath, ['--import', 'tsx', MAIN, JSON.stringify(config)], {
    stdio: ['ignore', 'pipe', 'pipe', 'ipc'],
    env: { ...process.env, ...env },
  });
  const exited = once(child, 'exit').then(([code, signal]) => ({ code, signal }));
  onTestFinished(async () => {
    child.kill('SIGKILL');
    await exited;
  });

  const worker = {
    pid: child.pid,
    exited,
    output: '',
    reports: [],
    /** The first report with this name, past or future. */
    async reported(name) {
      for (;;) {
        const found = worker.reports.find((report) => report.name === name);
        if (found) return found.value;
        const died = exited.then(() =>
          Promise.reject(new Error(`The worker ended before "${name}".\n${worker.output}`)),
        );
        await Promise.race([once(child, 'message'), died]);
      }
    },
    open: (name) => child.send(name),
    signal: (name) => child.kill(name),
    async kill() {
      child.kill('SIGKILL');
      await exited;
    },
  };
  child.on('message', (report) => worker.reports.push(report));
  for (const stream of [child.stdout, child.stderr]) {
    stream.on('data', (chunk) => {
      worker.output += chunk;
      if (process.env.REINS_TEST_LOG) process.stderr.write(chunk);
    });
  }
  await worker.reported('ready');
  return worker;
}
