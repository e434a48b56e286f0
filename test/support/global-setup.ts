import { mkdtemp, realpath, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { TestProject } from 'vitest/node';
import { findTemporalCli } from '../../src/dev/temporal-cli.js';
import { startWatchdog } from '../../src/dev/watchdog.js';
import { findPostgres, startPostgres } from './postgres.js';

declare module 'vitest' {
  interface ProvidedContext {
    temporalAddress: string;
    temporalUiUrl: string;
    temporalCli: string;
    postgresUrl: string | null;
    tempRoot: string;
    isSecondPass?: boolean;
  }
}

export default async function setup(project: TestProject) {
  const tempRoot = await realpath(await mkdtemp(join(tmpdir(), 'reins-test-')));
  const watchdog = startWatchdog(tempRoot);
  project.provide('tempRoot', tempRoot);

  // It is the one part that tests cannot load from its source.
  await import('../../scripts/build-console.mjs');
  const started = await Promise.allSettled([providePostgres(project), provideTemporal(project)]);
  async function teardown() {
    await Promise.all(started.map((server) => server.status === 'fulfilled' && server.value?.stop()));
    await rm(tempRoot, { recursive: true, force: true, maxRetries: 5 });
    await watchdog.dismiss();
  }

  const failed = started.find((server) => server.status === 'rejected');
  if (!failed) return teardown;
  await teardown();
  throw failed.reason;
}

async function provideTemporal(project: TestProject) {
  // conda-forge comes first, so that a machine that reaches only package registries never tries the SDK's download.
  const cli = await findTemporalCli({ sources: ['conda', 'sdk'], log: console.error });
  // Loaded late, so that PostgreSQL initialises while the Temporal client loads.
  const { startDevServer } = await import('../../src/dev/dev-server.js');
  // Go's collector would otherwise take a good part of the server's time.
  process.env.GOGC ??= '400';
  const server = await startDevServer({
    cli,
    ui: true,
    searchAttributes: ['ReinsAgent', 'ReinsStatus', 'ReinsThread', 'ReinsTenant'],
    log: console.error,
  });
  project.provide('temporalCli', cli);
  project.provide('temporalAddress', server.address);
  project.provide('temporalUiUrl', server.uiUrl as string);
  return server;
}

async function providePostgres(project: TestProject) {
  const bin = await findPostgres();
  const server = bin ? await startPostgres(bin) : undefined;
  project.provide('postgresUrl', server?.url ?? null);
  return server;
}
