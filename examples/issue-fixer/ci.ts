import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { JobPoll } from 'agent-reins';

// A CI service in miniature: a build is a process that outlives the worker, and leaves its result in files.

export type Build = { pid: number; files: string };

/** A commit that passes is recorded under this name. */
export const PASSED = 'refs/ci/passed';

const SCRIPT = `
  node --test > "$0.log" 2>&1 && git update-ref ${PASSED} HEAD
  echo $? > "$0.tmp" && mv "$0.tmp" "$0.code"`;

export async function startBuild(sandbox: string, id: string): Promise<Build> {
  const files = join(sandbox, '.git', `build-${id}`);
  const env = { PATH: process.env.PATH };
  const build = spawn('sh', ['-c', SCRIPT, files], { cwd: sandbox, env, detached: true, stdio: 'ignore' });
  await once(build, 'spawn');
  build.unref();
  return { pid: build.pid as number, files };
}

export async function pollBuild({ files }: Build): Promise<JobPoll<{ passed: boolean; log: string }>> {
  if (!existsSync(`${files}.code`)) return { done: false };
  const passed = (await readFile(`${files}.code`, 'utf8')).trim() === '0';
  return { done: true, result: { passed, log: (await readFile(`${files}.log`, 'utf8')).slice(-4000) } };
}

/** Succeeds for a build that has ended, as a job's `cancel` has to. */
export function cancelBuild({ pid, files }: Build): void {
  if (existsSync(`${files}.code`)) return;
  try {
    process.kill(-pid, 'SIGKILL');
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ESRCH') throw error;
  }
}
