import { createRequire } from 'node:module';
import { Command, CommanderError } from 'commander';
import { messageOf, ReinsError } from '../protocol/errors.js';
import { notEmpty } from './arguments.js';
import { addControlCommands } from './commands/control.js';
import { addInspectCommands } from './commands/inspect.js';
import { addKeyCommands } from './commands/keys.js';
import { addOperateCommands } from './commands/operate.js';
import { addReplayCommand } from './commands/replay.js';
import { addResourceCommands } from './commands/resource.js';
import { addRetryCommand } from './commands/retry.js';
import { addRunCommand } from './commands/run.js';
import { addServiceCommands } from './commands/services.js';
import { addStopCommands } from './commands/stop.js';
import { addThreadCommands } from './commands/thread.js';
import { addUsageCommands } from './commands/usage.js';
import { EXIT, exitOfRefusal } from './exit-codes.js';
import type { Io } from './io.js';
import { type GlobalOptions, Session } from './session.js';

const { version } = createRequire(import.meta.url)('../../package.json') as { version: string };

/** Runs one command line to its end, and returns the exit code. */
export async function runCli(args: string[], io: Io): Promise<number> {
  const program = new Command('reins');
  const session = new Session(io, () => program.opts<GlobalOptions>());
  define(program, session);
  try {
    await program.parseAsync(args, { from: 'user' }).finally(() => session.close());
  } catch (error) {
    session.exitCode = report(session, error);
  }
  await session.out.flushed();
  const lost = session.out.closed.reason as NodeJS.ErrnoException | undefined;
  if (!lost || lost.code === 'EPIPE') return session.exitCode;
  return report(session, new Error(`The output could not be written: ${lost.message}`));
}

function define(program: Command, session: Session): void {
  program
    .description('Run AI agents durably on Temporal.')
    .version(version)
    .optionsGroup('Global options:')
    .option('--json', 'print JSON, for scripts')
    .option('--tenant <name>', 'default: REINS_TENANT, or "default"', notEmpty)
    .option('--actor <name>', 'who decides and aborts (default: the OS user)', notEmpty)
    .option('--store <file or URL>', 'default: REINS_STORE, or .reins/reins.db', notEmpty)
    .option('--key-service <file>', 'a module that exports `encryptionKeys` (default: REINS_KEY_SERVICE)', notEmpty)
    .option('--address <host:port>', 'default: TEMPORAL_ADDRESS, or localhost:7233', notEmpty)
    .option('--namespace <name>', 'default: TEMPORAL_NAMESPACE, or "default"', notEmpty)
    .option('--task-queue <name>', 'default: REINS_TASK_QUEUE, or "reins"', notEmpty)
    .configureHelp({ showGlobalOptions: true })
    .configureOutput({
      writeOut: (text) => session.out.write(text),
      writeErr: (text) => session.err.write(text),
      outputError: () => {},
      getOutHasColors: () => false,
      getErrHasColors: () => false,
    })
    .exitOverride();

  addServiceCommands(program.commandsGroup('Start a service:'), session);
  addRunCommand(program.commandsGroup('Work with runs:'), session);
  addInspectCommands(program, session);
  addControlCommands(program, session);
  addStopCommands(program, session);
  addRetryCommand(program, session);
  addThreadCommands(program, session);
  addResourceCommands(program, session);
  addOperateCommands(program.commandsGroup('Operate:'), session);
  addUsageCommands(program, session);
  addKeyCommands(program, session);
  addReplayCommand(program, session);
  program.commandsGroup('Help:').helpCommand(true);
}

function report(session: Session, thrown: unknown): number {
  if (thrown instanceof CommanderError && thrown.exitCode === 0) return EXIT.ok;
  if (thrown instanceof CommanderError && thrown.code === 'commander.help') return EXIT.usage;
  if (session.out.closed.aborted && thrown === session.out.closed.reason) return EXIT.pipeClosed;
  const error =
    thrown instanceof CommanderError ? new ReinsError('invalid_input', thrown.message.replace(/^error: /, '')) : thrown;
  const code = error instanceof ReinsError ? error.code : undefined;
  const message = messageOf(error);
  session.out.endLine();
  if (session.options.json) session.err.json({ error: { code: code ?? 'unexpected', message } });
  else session.err.line(`reins: ${message}`, 'red');
  return code ? exitOfRefusal(code) : EXIT.failed;
}
