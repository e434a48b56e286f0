import { type Logger, type NativeConnection, Worker } from '@temporalio/worker';
import { controlQueueOf } from '../protocol/wire.js';
import { identityWithStore } from '../temporal/pollers.js';

/** In effect no limit: a recovery holds a slot while it waits for its children, which need slots too. */
const SLOTS = 10_000;
/** Few, because each poll of a frozen worker swallows a task. */
const POLLS = 2;

/**
 * A second Temporal worker beside `main`, for stopping, settling and sweeping. It has a task queue and slots of its own,
 * so that none of these waits behind model calls. It runs no workflows.
 */
export async function createControlWorker(
  main: Worker,
  { connection, storeId }: { connection: NativeConnection; storeId: string },
): Promise<Worker> {
  const { options } = main;
  // The options of `main` have been through every plugin, and the connection's must not be applied to them again.
  const withoutPlugins: NativeConnection = Object.create(connection, { plugins: { value: [] } });
  const worker = await Worker.create({
    connection: withoutPlugins,
    namespace: options.namespace,
    taskQueue: controlQueueOf(options.taskQueue),
    identity: identityWithStore(options.identity, storeId),
    activities: Object.fromEntries(options.activities),
    dataConverter: options.dataConverter,
    interceptors: { activity: options.interceptors.activity, client: options.interceptors.client },
    workerDeploymentOptions: options.workerDeploymentOptions,
    shutdownGraceTime: options.shutdownGraceTimeMs,
    shutdownForceTime: options.shutdownForceTimeMs,
    maxHeartbeatThrottleInterval: options.maxHeartbeatThrottleIntervalMs,
    maxConcurrentActivityTaskExecutions: SLOTS,
    maxConcurrentActivityTaskPolls: POLLS,
  });
  hideWarningOfNoWorkflows(worker);
  return worker;
}

/** The SDK warns of every worker without workflows, and has no option to say that this is meant. */
function hideWarningOfNoWorkflows(worker: Worker): void {
  const { logger } = worker as unknown as { logger?: Logger };
  if (!logger) return;
  const warn = logger.warn.bind(logger);
  logger.warn = (message, meta) => (message.startsWith('No workflows registered') ? undefined : warn(message, meta));
}
