import { type NativeConnection, Worker } from '@temporalio/worker';
import { type Activities, controlQueueOf } from '../protocol/wire.js';
import { identityWithStore } from '../temporal/pollers.js';

/** In effect no limit: a recovery holds a slot while it waits for its children, which need slots too. */
const SLOTS = 10_000;

/**
 * A second Temporal worker beside `main`, for stopping, settling and sweeping. It has a task queue and slots of its own,
 * so that none of these waits behind model calls. It runs no workflows.
 */
export function createControlWorker(
  main: Worker,
  { connection, activities, storeId }: { connection: NativeConnection; activities: Activities; storeId: string },
): Promise<Worker> {
  const { options } = main;
  // The options of `main` have been through every plugin, and the connection's must not be applied to them again.
  const withoutPlugins: NativeConnection = Object.create(connection, { plugins: { value: [] } });
  return Worker.create({
    connection: withoutPlugins,
    namespace: options.namespace,
    taskQueue: controlQueueOf(options.taskQueue),
    identity: identityWithStore(options.identity, storeId),
    activities,
    dataConverter: options.dataConverter,
    interceptors: { activity: options.interceptors.activity },
    workerDeploymentOptions: options.workerDeploymentOptions,
    shutdownGraceTime: options.shutdownGraceTimeMs,
    shutdownForceTime: options.shutdownForceTimeMs,
    maxHeartbeatThrottleInterval: options.maxHeartbeatThrottleIntervalMs,
    maxConcurrentActivityTaskExecutions: SLOTS,
    maxConcurrentActivityTaskPolls: 1,
  });
}
