import type { Command } from 'commander';
import type { Server } from '../../http/serve.js';
import { messageOf, ReinsError } from '../../protocol/errors.js';
import { listOf, quote, shellWord } from '../../protocol/text.js';
import { searchAttributes } from '../../protocol/wire.js';
import type { ReinsWorker, WorkerOptions } from '../../worker/create-worker.js';
import { notEmpty, port } from '../arguments.js';
import { type WatchedFile, watchedFile } from '../file-changes.js';
import { invalid } from '../input.js';
import { listenForStop, logLevel, namesIn, type Stop, startWorker, workerOptionsIn } from '../service.js';
import type { Session } from '../session.js';

interface DevOptions {
  port: number;
  uiPort: number;
  consolePort?: number;
  db: string;
  logLevel: string;
}

export function addDevCommand(program: Command, session: Session): void {
  program
    .command('dev')
    .description('start a local Temporal server, its UI, a worker and the console')
    .argument('<agents-file>', 'a TypeScript or JavaScript module that exports agents; it is reloaded when it changes')
    .option('--port <port>', "Temporal's port; 0 for a free one", port, 7233)
    .option('--ui-port <port>', "the UI's port; 0 for a free one", port, 8233)
    .option('--console-port <port>', "the console's port; 0 for a free one (default: 8234, if that is free)", port)
    .option('--db <file>', "where Temporal's state is kept", notEmpty, '.reins/temporal.db')
    .addOption(logLevel('warn'))
    .action((file: string, options: DevOptions) => dev(session, file, options));
}

async function dev(session: Session, file: string, flags: DevOptions): Promise<void> {
  const { out } = session;
  if (session.options.address) throw invalid('`reins dev` starts its own server. Give --port, or use `reins worker`.');
  const stop = listenForStop(session);
  // Before it is loaded, so that a save while the servers start is not missed.
  const watched = watchedFile(file);
  const given = await workerOptionsIn(session, file, flags.logLevel);
  const { DEFAULT_STORE, namespaceOf } = await import('../../temporal/settings.js');
  if (namespaceOf(given) !== 'default') {
    const namespace = quote(namespaceOf(given));
    throw new ReinsError('invalid_config', `The dev server has no namespace ${namespace}. Add --namespace default.`);
  }
  const server = await startTemporal(session, flags, stop);
  if (!server) return;

  const { address, uiUrl } = server;
  const options = { ...given, address, tls: false, connection: undefined };
  const { url: consoleUrl } = await startConsole(session, options, flags.consolePort, uiUrl);
  options.consoleUrl = consoleUrl;
  const worker = await startWorker(session, options, stop);
  if (!worker) return;
  const working = workAndReload(session, watched, options, worker, stop);

  const store = options.store ?? (process.env.REINS_STORE || DEFAULT_STORE);
  // A URL may hold a password.
  const storeFile = typeof store === 'string' && !store.includes('://') ? store : undefined;
  const [agents, { taskQueue }] = [namesIn(options), worker.temporal.options];
  if (!stop.isAsked) {
    session.answer({ agents, taskQueue, address, uiUrl, consoleUrl }, () => {
      out.table([
        ['Console', consoleUrl],
        ['Temporal UI', uiUrl],
        ['Temporal', address],
        ['Store', storeFile ?? 'PostgreSQL'],
        ['Task queue', taskQueue],
        ['Agents', listOf(agents)],
      ]);
      const more = [
        ...(flags.port === 7233 && !process.env.TEMPORAL_ADDRESS ? [] : ['--address', address]),
        ...(options.store && storeFile ? ['--store', storeFile] : []),
        ...(options.taskQueue ? ['--task-queue', options.taskQueue] : []),
      ];
      const example = ['reins', 'run', agents[0] ?? '', 'Hello there', ...more].map(shellWord).join(' ');
      out.line(
        `\nReady; Ctrl-C stops it. Open the console, or try this in another terminal, in this folder:\n  ${example}`,
      );
    });
  }
  await working;
}

async function startTemporal(session: Session, { port, uiPort, db }: DevOptions, stop: Stop) {
  const { startDevServer } = await import('../../dev/dev-server.js');
  if (stop.isAsked) return undefined;
  const server = await startDevServer({
    port: port || undefined,
    ui: true,
    uiPort: uiPort || undefined,
    dbFile: db,
    searchAttributes: Object.values(searchAttributes),
    log: (message) => session.err.line(message),
  }).catch((error: unknown) => {
    if (!(error instanceof ReinsError && / is in use\./.test(error.message))) throw error;
    throw new ReinsError(error.code, `${error.message} The options are --port and --ui-port.`);
  });
  session.defer(() => server.stop());
  return server;
}

/** It lists the agents that `options` has at the time. */
async function startConsole(
  session: Session,
  options: WorkerOptions,
  port: number | undefined,
  temporalUiUrl?: string,
): Promise<Server> {
  const [{ connect }, { serveConsole }] = await Promise.all([
    import('../../client/connect.js'),
    import('../../console/serve.js'),
  ]);
  const { temporal, connection, ...shared } = options;
  const reins = await connect(shared);
  session.defer(() => reins.close());
  const terms = { reins, tenant: session.tenant, temporalUiUrl, agents: () => namesIn(options) };
  const server = await serveConsole({ ...terms, port }).catch((error: unknown) => {
    const isTaken = error instanceof ReinsError && (error.cause as NodeJS.ErrnoException)?.code === 'EADDRINUSE';
    if (!isTaken) throw error;
    if (port === undefined) return serveConsole({ ...terms, port: 0 });
    throw new ReinsError('setup_failed', `The console's port ${port} is in use. Choose another with --console-port.`);
  });
  session.defer(() => server.close());
  return server;
}

/** A reload is a deploy: the new worker starts, and the old one finishes what it is doing. Only the agents change. */
async function workAndReload(
  session: Session,
  { file, onChange }: WatchedFile,
  options: WorkerOptions,
  first: ReinsWorker,
  stop: Stop,
): Promise<void> {
  const { loadAgentsFile } = await import('../agents-file.js');
  let worker = first;
  let reloading = Promise.resolve();
  let fail = (_error: unknown) => {};
  const failed = new Promise<never>((_, reject) => {
    fail = reject;
  });
  const tell = (line: string, facts: object) =>
    session.options.json ? session.err.json(facts) : session.err.line(line);

  async function reload(): Promise<void> {
    const { agents } = await loadAgentsFile(file, { isReload: true });
    const next = await startWorker(session, { ...options, agents }, stop);
    if (!next) return;
    next.run().catch(fail);
    worker.shutdown().catch(() => {});
    worker = next;
    options.agents = agents;
    tell(`Reloaded ${file}, with ${listOf(namesIn(options))}.`, { reloaded: file, agents: namesIn(options) });
  }

  first.run().catch(fail);
  const stopWatching = onChange(() => {
    reloading = reloading.then(reload).catch((error: unknown) => {
      tell(`${messageOf(error)}\nThe agents stay as they were.`, { notReloaded: file, message: messageOf(error) });
    });
  });
  try {
    await Promise.race([failed, stop.asked]);
  } finally {
    stopWatching();
    await reloading;
  }
  await worker.shutdown();
}
