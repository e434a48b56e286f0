import { homedir } from 'node:os';
import { join, resolve } from 'node:path';

/** Where Reins keeps workflow bundles, and the programs that it installs, for this user. */
export function cacheFolder(env: NodeJS.ProcessEnv): string {
  return resolve(env.REINS_CACHE_DIR || join(env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'agent-reins'));
}
