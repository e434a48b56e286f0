import { execFileSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { cpus, tmpdir, totalmem } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Client, Connection } from '@temporalio/client';
import { connect } from '../src/client/index.js';
import { startDevServer } from '../src/dev/dev-server.js';
import { searchAttributes } from '../src/protocol/wire.js';
import { findNode24 } from '../test/support/node-24.js';
import { createDatabase, startPostgres } from '../test/support/postgres.js';
import { startChild } from './child.js';
import { withMetrics } from './metrics.js';
import { startModel } from './model.js';

const path = (relative) => fileURLToPath(new URL(relative, import.meta.url));
const WORKERS = {
  reins: 'workers/reins.js',
  floor: 'workers/floor.js',
  alternative: 'alternative/worker.js',
  dbos: 'dbos/worker.js',
};

/** Builds Reins and installs the other contenders. Returns what the figures were measured on. */
export async function prepare() {
  const npm = (args, cwd) => execFileSync('npm', args, { cwd: path(cwd), stdio: ['ignore', 'ignore', 'inherit'] });
  npm(['run', 'build'], '..');
  for (const folder of ['alternative', 'dbos']) {
    if (!existsSync(path(`${folder}/node_modules`))) npm(['ci', '--ignore-scripts', '--loglevel=error'], folder);
  }
  // They need Node 22 or later. Every worker runs on the same binary.
  const node = await findNode24();
  const version = execFileSync(node, ['--version'], { encoding: 'utf8' }).trim();
  return {
    node,
    machine: `${cpus().length} × ${cpus()[0].model}, ${Math.round(totalmem() / 2 ** 30)} GB, Node ${version}`,
  };
}

/** A Temporal server and a model of its own for one scenario, so that no scenario inherits another's backlog. */
export async function startRig(node) {
  const folder = mkdtempSync(join(tmpdir(), 'reins-bench-'));
  const releases = [() => rmSync(folder, { recursive: true, force: true })];
  const own = (thing, release) => releases.push(() => release(thing)) && thing;

  const { cli, actions } = await withMetrics(folder);
  const server = own(await startDevServer({ cli, searchAttributes: Object.values(searchAttributes) }), (it) =>
    it.stop(),
  );
  const { address } = server;
  const model = own(await startModel(), (it) => it.close());
  const temporal = new Client({ connection: own(await Connection.connect({ address }), (it) => it.close()) });
  let postgres: ReturnType<typeof startPostgres>;

  const rig = {
    folder,
    model,
    temporal,
    actions,
    own,

    async newStore(kind = 'sqlite') {
      if (kind === 'sqlite') return join(folder, `${randomUUID()}.db`);
      postgres ??= startPostgres().then((started) => own(started, (it) => it.stop()));
      return createDatabase((await postgres).url);
    },

    async startWorker(kind, options = {}) {
      const config = { address, modelUrl: model.url, taskQueue: randomUUID(), ...options };
      const profile = process.env.BENCH_PROFILE
        ? ['--cpu-prof', `--cpu-prof-dir=${process.env.BENCH_PROFILE}/${kind}`]
        : [];
      const args = ['--expose-gc', ...profile, path(WORKERS[kind]), JSON.stringify(config)];
      const child = await startChild(`${kind} worker`, node, args, releases);
      return { ...child, taskQueue: config.taskQueue, stats: () => child.ask('stats') };
    },

    /** Runs one of `processes/`, which must not share an event loop with the model and the clients. */
    startProcess: (name) => startChild(name, node, [path(`processes/${name}.js`)], releases),

    connect: async (options) => own(await connect({ address, ...options }), (it) => it.close()),

    /** A worker on a new store, and a client for it. */
    async startReins(kind, options) {
      const store = options?.store ?? (await rig.newStore(kind));
      const worker = await rig.startWorker('reins', { store, ...options });
      return { worker, store, reins: await rig.connect({ store, taskQueue: worker.taskQueue }) };
    },

    async close() {
      for (const release of releases.reverse()) await release();
    },
  };
  return rig;
}
