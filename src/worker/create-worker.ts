import './check-worker-sdk.js';
import { setTimeout as sleep } from 'node:timers/promises';
import { NativeConnection, type WorkerOptions as TemporalWorkerOptions, Worker } from '@temporalio/worker';
import { messageOf, ReinsError } from '../protocol/errors.js';
import { connectionOptionsOf, namespaceOf, type SharedOptions, taskQueueOf } from '../temporal/settings.js';
import { workflowBundleFor } from './bundle.js';
import type { ReinsOptions } from './options.js';
import { ReinsPlugin } from './plugin.js';

const EXIT_AFTER_MS = 1000;

export interface WorkerOptions extends ReinsOptions, SharedOptions {
  /** An existing connection, which Reins then leaves open. */
  connection?: NativeConnection;
  /** Passed on to Temporal's `Worker.create`: slots, interceptors, versioning and so on. */
  temporal?: Omit<Partial<TemporalWorkerOptions>, 'connection' | 'namespace' | 'taskQueue' | 'workflowsPath'>;
}

export interface ReinsWorker {
  /** Works until SIGTERM, SIGINT or `shutdown()`, lets running tools finish, and closes what Reins opened. */
  run(): Promise<void>;
  /** Stops taking work. It aborts no run: other workers carry on. Resolves when `run()` has. */
  shutdown(): Promise<void>;
  readonly temporal: Worker;
}

/**
 * @example
 * const worker = await createWorker({ agents: [support] });
 * await worker.run();
 */
export async function createWorker(options: WorkerOptions): Promise<ReinsWorker> {
  const { dataConverter, temporal: extra } = options;
  const settings = connectionOptionsOf(options);
  // Temporal gives a worker the plugins of its connection too.
  const plugins = [...(extra?.plugins ?? []), ...(options.connection?.plugins ?? [])];
  const bundle = extra?.workflowBundle ?? workflowBundleFor({ dataConverter, ...extra, plugins });
  const connecting = options.connection ?? connect(settings);
  const [code, connection] = await Promise.all([bundle, connecting]).catch(async (error: unknown) => {
    if (connecting instanceof Promise) await connecting.then((it) => it.close()).catch(() => {});
    throw error;
  });
  const plugin = new ReinsPlugin({ ...options, address: options.connection ? options.address : settings.address });
  const release = async () => {
    await plugin.close();
    if (!options.connection) await connection.close();
  };
  const worker = await Worker.create({
    dataConverter,
    // Most activities wait for a provider, and use next to no CPU.
    maxConcurrentActivityTaskExecutions: extra?.tuner ? undefined : 200,
    ...extra,
    // They are in the bundle, and Temporal would warn that it ignores them.
    ...(!extra?.workflowBundle && {
      bundlerOptions: undefined,
      interceptors: { ...extra?.interceptors, workflowModules: [] },
    }),
    connection,
    namespace: namespaceOf(options),
    taskQueue: taskQueueOf(options),
    workflowBundle: code,
    plugins: [...(extra?.plugins ?? []), plugin],
  }).catch(async (error: unknown) => {
    await release();
    throw error;
  });

  let running: Promise<void> | undefined;
  const run = () => {
    running ??= runToExit(worker, plugin).finally(release);
    return running;
  };
  return {
    temporal: worker,
    run,
    async shutdown() {
      // Only running a worker releases what it holds, and it can be told to stop only once it runs.
      const done = run();
      while (worker.getState() === 'INITIALIZED') await Promise.race([done, sleep(1)]);
      if (worker.getState() === 'RUNNING') worker.shutdown();
      await done;
    },
  };
}

async function connect(settings: ReturnType<typeof connectionOptionsOf>): Promise<NativeConnection> {
  try {
    return await NativeConnection.connect(settings);
  } catch (error) {
    throw new ReinsError(
      'setup_failed',
      `Temporal cannot be reached at ${settings.address}. Start one with \`reins dev\`, or set TEMPORAL_ADDRESS. ${messageOf(error)}`,
    );
  }
}

/** A tool that ignores its abort signal must not keep a process alive that was told to end. */
async function runToExit(worker: Worker, plugin: ReinsPlugin): Promise<void> {
  let wasSignalled = false;
  const note = () => {
    wasSignalled = true;
  };
  process.once('SIGTERM', note).once('SIGINT', note);
  try {
    await worker.run();
  } finally {
    process.off('SIGTERM', note).off('SIGINT', note);
  }
  if (wasSignalled && plugin.hasAbandonedWork) setTimeout(() => process.exit(), EXIT_AFTER_MS).unref();
}
