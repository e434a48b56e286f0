import { execFile } from 'node:child_process';
import { accessSync, constants, existsSync, statSync } from 'node:fs';
import { chmod, mkdir, mkdtemp, rm, symlink } from 'node:fs/promises';
import { delimiter, join, resolve } from 'node:path';
import { startWatchdog } from './watchdog.js';

export type Env = NodeJS.ProcessEnv;

export const executableName = (name: string): string => (process.platform === 'win32' ? `${name}.exe` : name);

export function isExecutable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/** The full path of a program on `PATH`. */
export function findOnPath(name: string, env: Env): string | undefined {
  const folders = (env.PATH ?? '').split(delimiter).filter(Boolean);
  return folders.map((folder) => resolve(folder, executableName(name))).find(isExecutable);
}

/** Runs a program to its end. A failure's message is the last of what the program said. */
export function runProgram(
  command: string,
  args: string[],
  options: { env: Env; timeout: number; signal?: AbortSignal },
): Promise<void> {
  return new Promise((done, fail) => {
    execFile(command, args, { ...options, maxBuffer: 2 ** 26 }, (error, stdout, stderr) => {
      if (!error) return done();
      const said = error.killed ? `no result in ${options.timeout / 1000} s` : (stderr || stdout).trim().slice(-500);
      fail(new Error(said || `it ended with ${error.signal ?? `code ${error.code}`}`));
    });
  });
}

/**
 * Has `install` create a folder, and makes it appear at `target`, whole or not at all. Of several processes that do
 * this at once the first to finish wins, with no lock that a crash could leave behind. `target` is a link, because
 * a conda environment cannot be moved. `program` is a path inside the folder that proves the install.
 */
export async function installOnce(
  target: string,
  program: string,
  install: (folder: string) => Promise<void>,
): Promise<void> {
  const isInstalled = () => isExecutable(join(target, program));
  await mkdir(resolve(target, '..'), { recursive: true });
  const attempt = await mkdtemp(`${target}-`);
  const folder = join(attempt, 'files');
  const watchdog = startWatchdog(attempt);
  try {
    await chmod(attempt, 0o755);
    await install(folder);
    if (!existsSync(join(folder, program))) throw new Error(`the install has no ${program}`);
    await watchdog.dismiss();
    await symlink(folder, target, 'junction').catch(async (error) => {
      if (isInstalled()) throw error;
      await rm(target, { recursive: true, force: true });
      await symlink(folder, target, 'junction');
    });
  } catch (error) {
    await rm(attempt, { recursive: true, force: true });
    await watchdog.dismiss();
    if (!isInstalled()) throw error;
  }
}
