// `npm start`: what `reins dev` and `reins run` do in two terminals, in one process that keeps nothing.
// Give a prompt of your own with `npm start -- "Where are approvals stored?"`.
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { DefaultLogger, Runtime } from '@temporalio/worker';
import { startDevServer } from 'agent-reins/testing';
import { createWorker } from 'agent-reins/worker';
import { processIo } from '../../src/cli/io.js';
import { runCli } from '../../src/cli/program.js';
import { repoAssistant } from './agents.js';

const repository = fileURLToPath(new URL('../..', import.meta.url));
const prompt = process.argv.slice(2).join(' ') || 'Look around this repository, and save short notes in repo-notes.md.';

// Settings for another Temporal server do not apply to this one.
for (const name of Object.keys(process.env)) if (/^TEMPORAL_(?!CLI$)/.test(name)) delete process.env[name];
// Ctrl-C is for aborting the run, which needs the worker to stay up.
Runtime.install({ logger: new DefaultLogger('ERROR'), shutdownSignals: [] });

const releases: (() => Promise<unknown>)[] = [];
try {
  console.error('Starting a Temporal server and a worker.');
  const searchAttributes = ['ReinsAgent', 'ReinsStatus', 'ReinsThread', 'ReinsTenant'];
  const { address, uiUrl, stop } = await startDevServer({ ui: true, searchAttributes, log: console.error });
  releases.push(stop);

  const scratch = await mkdtemp(join(tmpdir(), 'reins-example-'));
  releases.push(() => rm(scratch, { recursive: true, force: true }));
  const store = join(scratch, 'reins.db');
  const worker = await createWorker({ agents: [repoAssistant(repository)], address, store });
  releases.push(worker.shutdown);

  console.error(`Temporal UI, while this runs: ${uiUrl}\n`);
  const run = runCli(['run', '--address', address, '--store', store, '--', 'assistant', prompt], processIo());
  process.exitCode = await Promise.race([run, worker.run().then(() => run)]);
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 1;
} finally {
  for (const release of releases.reverse()) await release();
}
