import { execFile } from 'node:child_process';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, relative, resolve, sep } from 'node:path';
import { promisify } from 'node:util';
import type { RunContext } from 'agent-reins';

export async function git(cwd: string, ...args: string[]): Promise<string> {
  const author = ['-c', 'user.name=Issue fixer', '-c', 'user.email=fixer@example.com', '-c', 'commit.gpgsign=false'];
  return (await promisify(execFile)('git', [...author, ...args], { cwd })).stdout;
}

/** The run's own clone of the repository. It is made at first use, and removed however the run ends. */
export function sandboxOf(ctx: RunContext<{ repository: string }>): Promise<string> {
  return ctx.once('sandbox', async () => {
    const sandbox = await mkdtemp(join(tmpdir(), 'issue-fixer-'));
    // Before the slow part, so that a crash in it leaves nothing behind.
    await ctx.onCleanup('removeSandbox', sandbox);
    await git(sandbox, 'clone', '--', ctx.context.repository, '.');
    return sandbox;
  });
}

export const removeSandbox = (sandbox: string) => rm(sandbox, { recursive: true, force: true });

/** Refuses a path that leads out of the sandbox, or into Git's own files. */
export function inside(sandbox: string, path: string): string {
  const file = resolve(sandbox, path);
  const [first = ''] = relative(sandbox, file).toLowerCase().split(sep);
  if (first === '..' || first === '.git') throw new Error(`${path} is not a file of the project.`);
  return file;
}
