import '../worker/check-worker-sdk.js';
import { randomUUID } from 'node:crypto';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Client, Connection } from '@temporalio/client';
import { NativeConnection } from '@temporalio/worker';
import type { Agents as WorkerAgents } from '../agent/registry.js';
import { type AgentSet, connect, type Reins } from '../client/index.js';
import { startDevServer } from '../dev/dev-server.js';
import { searchAttributes } from '../protocol/wire.js';
import { createWorker, type ReinsWorker, type WorkerOptions } from '../worker/index.js';

export interface TestEnvironmentOptions<Agents> extends Omit<WorkerOptions, 'agents' | 'connection'> {
  /** With none, no worker is started until `startWorker()`. */
  agents?: Agents;
  /** A Temporal server to use, such as one that a whole suite shares. Default: a dev server of its own. */
  address?: string;
}

export interface TestEnvironment<Agents extends AgentSet = AgentSet> {
  reins: Reins<Agents>;
  /** For signals, cancel requests and histories. */
  temporal: Client;
  /** What another process needs in order to join in. */
  options: Required<Pick<WorkerOptions, 'address' | 'namespace' | 'taskQueue' | 'store'>>;
  /** The workers that have been started, oldest first. */
  workers: ReinsWorker[];
  /** Starts one more worker, with the environment's options and these on top. */
  startWorker(options?: Partial<WorkerOptions>): Promise<ReinsWorker>;
  /** Stops and removes all that the environment started. */
  close(): Promise<void>;
}

/** Waits that only cost a test time. Timeouts keep their defaults. */
const QUICK = {
  retryDelay: 10,
  jobPollInterval: 20,
  maxJobPollInterval: 200,
  shutdownGrace: 100,
  deployGrace: 1,
} as const;

/**
 * A real Temporal server, a store, a worker and a client, on a task queue of their own.
 *
 * @example
 * const env = await createTestEnvironment({ agents: [support] });
 * const run = await env.reins.start({ agent: 'support', input: 'Refund order 7' });
 * await env.close();
 */
export async function createTestEnvironment<const Agents extends WorkerAgents & AgentSet = WorkerAgents>(
  given: TestEnvironmentOptions<Agents> = {},
): Promise<TestEnvironment<Agents>> {
  const releases: (() => Promise<unknown>)[] = [];
  const close = async () => {
    for (const release of releases.splice(0).reverse()) await release();
  };
  const ownServer = async () => {
    const server = await startDevServer({ searchAttributes: Object.values(searchAttributes) });
    releases.push(() => server.stop());
    return server.address;
  };
  const ownStore = async () => {
    const folder = await mkdtemp(join(tmpdir(), 'reins-test-'));
    releases.push(() => rm(folder, { recursive: true, force: true }));
    return join(folder, 'reins.db');
  };
  try {
    const options = {
      address: given.address ?? (await ownServer()),
      namespace: given.namespace ?? 'default',
      taskQueue: given.taskQueue ?? `reins-test-${randomUUID()}`,
      store: given.store ?? (await ownStore()),
    };
    const { address, namespace } = options;
    // Not from `@temporalio/testing`: an app that lacks it gets the latest, which cannot load beside an older SDK.
    const nativeConnection = await NativeConnection.connect({ address });
    releases.push(() => nativeConnection.close());
    const connection = await Connection.connect({ address });
    releases.push(() => connection.close());
    const temporal = new Client({ connection, namespace, dataConverter: given.dataConverter });
    const reins = await connect<Agents>({ ...given, ...options, client: temporal });
    releases.push(() => reins.close());

    const workers: ReinsWorker[] = [];
    releases.push(() => Promise.all(workers.map((worker) => worker.shutdown())));
    const startWorker = async (more: Partial<WorkerOptions> = {}) => {
      const timing = { ...QUICK, ...given.timing, ...more.timing };
      // Temporal allows one worker for a task queue on each connection.
      const isTaken = workers.some((worker) => worker.temporal.getState() !== 'STOPPED');
      const defaults = {
        agents: [],
        sweepInterval: false,
        connection: isTaken ? undefined : nativeConnection,
      } as const;
      const worker = await createWorker({ ...defaults, ...given, ...options, ...more, timing });
      workers.push(worker);
      // A failure is thrown by `close()`.
      worker.run().catch(() => {});
      return worker;
    };
    if (given.agents) await startWorker();
    return { reins, temporal, options, workers, startWorker, close };
  } catch (error) {
    await close();
    throw error;
  }
}
