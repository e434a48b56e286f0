import type { LogLevel } from '@temporalio/worker';
import { type Command, Option } from 'commander';
import { ReinsError } from '../../protocol/errors.js';
import { listOf, quote } from '../../protocol/text.js';
import { searchAttributes } from '../../protocol/wire.js';
import type { WorkerOptions } from '../../worker/create-worker.js';
import { notEmpty, port } from '../arguments.js';
import { EXIT } from '../exit-codes.js';
import { shellWord } from '../format.js';
import { invalid } from '../input.js';
import type { Session } from '../session.js';

interface DevOptions {
  port: number;
  uiPort: number;
  db: string;
  logLevel: string;
}

interface ServeOptions {
  host: string;
  port: number;
  tokenFile?: string;
}

const logLevel = (fallback: string) =>
  new Option('--log-level <level>', 'the least that is logged')
    .choices(['debug', 'info', 'warn', 'error'])
    .default(fallback);

export function addServiceCommands(program: Command, session: Session): void {
  program
    .command('dev')
    .description('start a local Temporal server, its UI and a worker')
    .argument('<agents-file>', 'a TypeScript or JavaScript module that exports agents')
    .option('--port <port>', "Temporal's port; 0 for a free one", port, 7233)
    .option('--ui-port <port>', "the UI's port; 0 for a free one", port, 8233)
    .option('--db <file>', "where Temporal's state is kept", notEmpty, '.reins/temporal.db')
    .addOption(logLevel('warn'))
    .action((file: string, options: DevOptions) => dev(session, file, options));

  program
    .command('worker')
    .description('start a worker for an existing Temporal server')
    .argument('<agents-file>', 'a TypeScript or JavaScript module that exports agents')
    .addOption(logLevel('info'))
    .action(async (file: string, options: { logLevel: string }) => {
      const stop = listenForStop(session);
      await work(session, await prepare(session, file, options.logLevel), stop, (facts) =>
        session.answer(facts, `The worker is ready on task queue ${facts.taskQueue}, with ${listOf(facts.agents)}.`),
      );
    });

  program
    .command('serve')
    .description('serve the HTTP API for one tenant')
    .option('--host <host>', 'any but loopback needs a token', notEmpty, '127.0.0.1')
    .option('--port <port>', '0 for a free one', port, 8787)
    .option('--token-file <path>', 'holds the bearer token (default: REINS_TOKEN)')
    .action((options: ServeOptions) => serveApi(session, options));
}

interface Stop {
  isAsked: boolean;
  asked: Promise<void>;
}

/** The first signal asks a service to wind down, even one that is still starting. The second ends the process. */
function listenForStop(session: Session): Stop {
  let resolve = () => {};
  const asked = new Promise<void>((done) => {
    resolve = done;
  });
  const stop = { isAsked: false, asked };
  const release = session.io.onSignal(['SIGINT', 'SIGTERM'], () => {
    if (stop.isAsked) process.exit(EXIT.interrupted);
    stop.isAsked = true;
    if (!session.options.json) session.err.line('Stopping once running work has finished. Ctrl-C again stops at once.');
    resolve();
  });
  session.defer(release);
  return stop;
}

/** Flags come before the file's options, and those before the environment. */
async function prepare(session: Session, file: string, level: string): Promise<WorkerOptions> {
  const { agents, options } = await (await import('../agents-file.js')).loadAgentsFile(file);
  const { installLogging } = await import('../logging.js');
  installLogging(session.err, { level: level.toUpperCase() as LogLevel, json: session.options.json });
  return { ...options, ...session.shared, ...(await session.keys()), agents };
}

async function work(
  session: Session,
  options: WorkerOptions,
  stop: Stop,
  onReady: (facts: { agents: string[]; taskQueue: string }) => void,
): Promise<void> {
  const { createWorker } = await import('../../worker/create-worker.js');
  if (stop.isAsked) return;
  const worker = await createWorker(options);
  session.defer(() => worker.shutdown().catch(() => {}));
  const running = worker.run();
  const agents = Object.values(options.agents).map(({ name }) => name);
  if (!stop.isAsked) onReady({ agents, taskQueue: worker.temporal.options.taskQueue });
  await Promise.race([running, stop.asked.then(() => worker.shutdown())]);
}

async function dev(session: Session, file: string, { port, uiPort, db, logLevel }: DevOptions): Promise<void> {
  const { out, err } = session;
  if (session.options.address) throw invalid('`reins dev` starts its own server. Give --port, or use `reins worker`.');
  const stop = listenForStop(session);
  const options = await prepare(session, file, logLevel);
  const { DEFAULT_STORE, namespaceOf } = await import('../../temporal/settings.js');
  if (namespaceOf(options) !== 'default') {
    const namespace = quote(namespaceOf(options));
    throw new ReinsError('invalid_config', `The dev server has no namespace ${namespace}. Add --namespace default.`);
  }
  const { startDevServer } = await import('../../dev/dev-server.js');
  if (stop.isAsked) return;
  const server = await startDevServer({
    port: port || undefined,
    ui: true,
    uiPort: uiPort || undefined,
    dbFile: db,
    searchAttributes: Object.values(searchAttributes),
    log: (message) => err.line(message),
  }).catch((error: unknown) => {
    if (!(error instanceof ReinsError && / is in use\./.test(error.message))) throw error;
    throw new ReinsError(error.code, `${error.message} The options are --port and --ui-port.`);
  });
  session.defer(() => server.stop());

  const { address, uiUrl } = server;
  const store = options.store ?? (process.env.REINS_STORE || DEFAULT_STORE);
  // A URL may hold a password.
  const storeFile = typeof store === 'string' && !store.includes('://') ? store : undefined;
  await work(session, { ...options, address, tls: false, connection: undefined }, stop, (facts) =>
    session.answer({ ...facts, address, uiUrl }, () => {
      out.table([
        ['Temporal UI', uiUrl],
        ['Temporal', address],
        ['Store', storeFile ?? 'PostgreSQL'],
        ['Task queue', facts.taskQueue],
        ['Agents', listOf(facts.agents)],
      ]);
      const flags = [
        ...(port === 7233 && !process.env.TEMPORAL_ADDRESS ? [] : ['--address', address]),
        ...(options.store && storeFile ? ['--store', storeFile] : []),
        ...(options.taskQueue ? ['--task-queue', options.taskQueue] : []),
      ];
      const example = ['reins', 'run', facts.agents[0] ?? '', 'Hello there', ...flags].map(shellWord).join(' ');
      out.line(`\nReady; Ctrl-C stops it. Try this in another terminal, in this folder:\n  ${example}`);
    }),
  );
}

async function serveApi(session: Session, { host, port, tokenFile }: ServeOptions): Promise<void> {
  const token =
    tokenFile === undefined ? process.env.REINS_TOKEN || undefined : (await session.inputs.text(tokenFile)).trim();
  const stop = listenForStop(session);
  const { serve } = await import('../../http/serve.js');
  const { tenant } = session;
  const server = await serve({ reins: await session.client('named'), host, port, token, tenant });
  session.defer(() => server.close());
  const access = token ? 'It needs the token.' : 'It needs no token.';
  session.answer({ url: server.url, tenant }, `Serving tenant ${tenant} at ${server.url}. ${access}`);
  await stop.asked;
}
