import { join, resolve } from 'node:path';
import { messageOf, ReinsError } from '../protocol/errors.js';
import { cacheFolder } from '../worker/cache-folder.js';
import { installFromConda } from './conda.js';
import { type Env, executableName, findOnPath, installOnce, isExecutable } from './programs.js';
import { downloadWithSdk } from './sdk-download.js';

const PROGRAM = join('bin', executableName('temporal'));

const SOURCES = {
  sdk: {
    name: "the Temporal SDK's download",
    install: (folder: string, env: Env) => downloadWithSdk(join(folder, PROGRAM), env),
  },
  conda: {
    name: 'conda-forge',
    install: (folder: string, env: Env) => installFromConda('temporalio-cli', folder, env),
  },
};

export interface FindTemporalCliOptions {
  /** Where to get the CLI when the machine has none, in order. Default: `['sdk', 'conda']`. */
  sources?: (keyof typeof SOURCES)[];
  /** Default: `process.env`. */
  env?: Env;
  /** Told about an install, which can take a while. */
  log?(message: string): void;
}

/**
 * The path of the Temporal CLI: `TEMPORAL_CLI`, else `temporal` on `PATH`, else the copy in the user's cache
 * (`REINS_CACHE_DIR`, by default `~/.cache/agent-reins`), which is installed on first use. Any number of processes may
 * call this at once.
 *
 * @throws ReinsError `setup_failed`, with what was tried and how to install the CLI.
 */
export async function findTemporalCli(options: FindTemporalCliOptions = {}): Promise<string> {
  const { sources = ['sdk', 'conda'], env = process.env, log } = options;
  if (env.TEMPORAL_CLI) {
    const chosen = isExecutable(env.TEMPORAL_CLI) ? resolve(env.TEMPORAL_CLI) : findOnPath(env.TEMPORAL_CLI, env);
    if (chosen) return chosen;
    throw new ReinsError(
      'setup_failed',
      `TEMPORAL_CLI is ${JSON.stringify(env.TEMPORAL_CLI)}, which is not an executable file. ` +
        'Set it to the path of the Temporal CLI, or unset it.',
    );
  }

  const target = join(cacheFolder(env), 'temporal');
  const cached = join(target, PROGRAM);
  const found = findOnPath('temporal', env) ?? (isExecutable(cached) ? cached : undefined);
  if (found) return found;

  const failures: string[] = [];
  for (const { name, install } of sources.map((source) => SOURCES[source])) {
    log?.(`Installing the Temporal CLI from ${name} into ${target}`);
    try {
      await installOnce(target, PROGRAM, (folder) => install(folder, env));
      return cached;
    } catch (error) {
      failures.push(`  Tried ${name}: ${messageOf(error)}`);
    }
  }
  throw new ReinsError(
    'setup_failed',
    [
      'The Temporal CLI is not on this machine and could not be installed.',
      ...failures,
      'Install it with "brew install temporal", with "conda install -c conda-forge temporalio-cli", or as ' +
        'https://docs.temporal.io/cli describes. Then put it on PATH, or set TEMPORAL_CLI to its path.',
    ].join('\n'),
  );
}
