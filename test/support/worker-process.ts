import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { onTestFinished } from 'vitest';
import { afterFile } from './after-file.js';
import { compile } from './compile.js';

const programFor = (fixture) => `
  import agentsOf from ${JSON.stringify(fileURLToPath(fixture))};
  import { runWorker } from './test/support/worker-main.ts';
  await runWorker(agentsOf);`;

/**
 * Starts a worker in a process of its own, for a world. It is killed after the test, or with `shared` after the file.
 *
 * `fixture` is a module whose default export takes `{ model, modelUrl, report, held, ...data }` and returns the agents.
 * There, `report(name, value)` adds to `reports` here, and `await held(name, signal)` reports and then waits for
 * `open(name)`. Other options go to the worker.
 */
export async function startWorkerProcess(
  world,
  fixture,
  { data, env, shared, node = process.execPath, ...options } = {},
) {
  const timing = { heartbeatTimeout: '2s', retryDelay: 10, jobPollInterval: 20, ...options.timing };
  const config = {
    data: { modelUrl: world.server.url, ...data },
    options: { sweepInterval: false, ...world.options, ...options, timing },
  };
  const child = spawn(node, [await compile(programFor(fixture)), JSON.stringify(config)], {
    stdio: ['ignore', 'pipe', 'pipe', 'ipc'],
    env: { ...process.env, ...env },
  });
  const exited = once(child, 'exit').then(([code, signal]) => ({ code, signal }));
  // Reports can arrive after the exit, but not after this.
  const over = Promise.all([exited, once(child, 'disconnect')]);
  const kill = async () => {
    child.kill('SIGKILL');
    await over;
  };
  if (shared) afterFile(kill);
  else onTestFinished(kill);

  const worker = {
    pid: child.pid,
    exited,
    output: '',
    reports: [],
    /** The first report with this name, past or future. */
    async reported(name) {
      for (let isOver = false; ; ) {
        const found = worker.reports.find((report) => report.name === name);
        if (found) return found.value;
        if (isOver) throw new Error(`The worker ended before "${name}".\n${worker.output}`);
        isOver = await Promise.race([once(child, 'message').then(() => false), over]);
      }
    },
    open: (name) => child.send(name),
    signal: (name) => child.kill(name),
    kill,
  };
  child.setMaxListeners(0);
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
