import type { Command } from 'commander';
import type { ServeOptions, Server } from '../../http/serve.js';
import { listOf } from '../../protocol/text.js';
import { notEmpty, port } from '../arguments.js';
import { listenForStop, logLevel, namesIn, startWorker, workerOptionsIn } from '../service.js';
import type { Session } from '../session.js';
import { addDevCommand } from './dev.js';

interface ServeFlags {
  host: string;
  port: number;
  tokenFile?: string;
  temporalUi?: string;
}

export function addServiceCommands(program: Command, session: Session): void {
  addDevCommand(program, session);

  program
    .command('worker')
    .description('start a worker for an existing Temporal server')
    .argument('<agents-file>', 'a TypeScript or JavaScript module that exports agents')
    .addOption(logLevel('info'))
    .action(async (file: string, flags: { logLevel: string }) => {
      const stop = listenForStop(session);
      const options = await workerOptionsIn(session, file, flags.logLevel);
      const worker = await startWorker(session, options, stop);
      if (!worker) return;
      const running = worker.run();
      const [agents, { taskQueue }] = [namesIn(options), worker.temporal.options];
      if (!stop.isAsked)
        session.answer(
          { agents, taskQueue },
          `The worker is ready on task queue ${taskQueue}, with ${listOf(agents)}.`,
        );
      await Promise.race([running, stop.asked.then(() => worker.shutdown())]);
    });

  const server = (name: string, description: string, defaultPort: number) =>
    program
      .command(name)
      .description(description)
      .option('--host <host>', 'any but loopback needs a token', notEmpty, '127.0.0.1')
      .option('--port <port>', '0 for a free one', port, defaultPort)
      .option('--token-file <path>', 'holds the bearer token (default: REINS_TOKEN)');

  server('serve', 'serve the HTTP API for one tenant', 8787).action((flags: ServeFlags) =>
    serveUntilStopped(session, flags, async (options) => (await import('../../http/serve.js')).serve(options)),
  );

  server('console', 'serve the console for one tenant', 8234)
    .option('--temporal-ui <url>', 'where the Temporal UI is, to link each run to its workflow')
    .action((flags: ServeFlags) =>
      serveUntilStopped(session, flags, async (options) =>
        (await import('../../console/serve.js')).serveConsole({ ...options, temporalUiUrl: flags.temporalUi }),
      ),
    );
}

async function serveUntilStopped(
  session: Session,
  { host, port, tokenFile }: ServeFlags,
  start: (options: ServeOptions) => Promise<Server>,
): Promise<void> {
  const token =
    tokenFile === undefined ? process.env.REINS_TOKEN || undefined : (await session.inputs.text(tokenFile)).trim();
  const stop = listenForStop(session);
  const { tenant } = session;
  const server = await start({ reins: await session.client('named'), host, port, token, tenant });
  session.defer(() => server.close());
  const access = token ? 'It needs the token.' : 'It needs no token.';
  session.answer({ url: server.url, tenant }, `Serving tenant ${tenant} at ${server.url}. ${access}`);
  await stop.asked;
}
