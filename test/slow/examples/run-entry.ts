import { execFile } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { onTestFinished } from 'vitest';

/** Runs an example's main.ts against a world that has no worker, and returns what it printed. */
export async function runEntry(world, example, { args = [], input = '' } = {}) {
  const main = fileURLToPath(new URL(`../../../examples/${example}/main.ts`, import.meta.url));
  const env = {
    ...process.env,
    TEMPORAL_ADDRESS: world.options.address,
    REINS_STORE: world.options.store,
    REINS_TASK_QUEUE: world.options.taskQueue,
    OPENAI_BASE_URL: world.server.url,
    OPENAI_API_KEY: 'test',
    REINS_MODEL: 'test',
  };
  const running = promisify(execFile)(process.execPath, ['--import', 'tsx', main, ...args], { env });
  onTestFinished(() => void running.child.kill('SIGKILL'));
  running.child.stdin.end(input);
  return (await running).stdout;
}
