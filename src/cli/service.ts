import type { LogLevel } from '@temporalio/worker';
import { Option } from 'commander';
import type { ReinsWorker, WorkerOptions } from '../worker/create-worker.js';
import { EXIT } from './exit-codes.js';
import type { Session } from './session.js';

// What the commands that keep running share.

export const logLevel = (fallback: string) =>
  new Option('--log-level <level>', 'the least that is logged')
    .choices(['debug', 'info', 'warn', 'error'])
    .default(fallback);

export interface Stop {
  isAsked: boolean;
  asked: Promise<void>;
}

/** The first signal asks a service to wind down, even one that is still starting. The second ends the process. */
export function listenForStop(session: Session): Stop {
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
export async function workerOptionsIn(session: Session, file: string, level: string): Promise<WorkerOptions> {
  const { agents, options } = await (await import('./agents-file.js')).loadAgentsFile(file);
  const { installLogging } = await import('./logging.js');
  installLogging(session.err, { level: level.toUpperCase() as LogLevel, json: session.options.json });
  return { ...options, ...session.shared, ...(await session.keys()), agents };
}

export const namesIn = ({ agents }: Pick<WorkerOptions, 'agents'>) => Object.values(agents).map(({ name }) => name);

/** The worker is shut down when the command ends. Nothing is started if a stop has been asked for. */
export async function startWorker(
  session: Session,
  options: WorkerOptions,
  stop: Stop,
): Promise<ReinsWorker | undefined> {
  const { createWorker } = await import('../worker/create-worker.js');
  if (stop.isAsked) return undefined;
  const worker = await createWorker(options);
  session.defer(() => worker.shutdown().catch(() => {}));
  return worker;
}
