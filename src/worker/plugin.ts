import { Dispatcher } from '../activities/runtime/dispatcher.js';
import type { Registered } from '../agent/agent-options.js';
import { fixedModelsOf, ifFixed } from '../agent/models.js';
import { markIfEncrypted } from '../store/encryption/data-keys.js';
import { excludeOlderReleases, LIMITS, RECOVERY } from '../store/migrate.js';
import './check-worker-sdk.js';
import { setMaxListeners } from 'node:events';
import { Client } from '@temporalio/client';
import { NativeConnection, Runtime, type Worker, type WorkerOptions, type WorkerPlugin } from '@temporalio/worker';
import { createActivities } from '../activities/index.js';
import { doChores } from '../activities/lifecycle/chores.js';
import { checkSchemas } from '../activities/runtime/schemas.js';
import type { Services } from '../activities/runtime/services.js';
import { Telemetry } from '../activities/runtime/telemetry.js';
import { Registry } from '../agent/registry.js';
import { messageOf } from '../protocol/errors.js';
import { quote } from '../protocol/text.js';
import { checkAiSdk } from '../providers/model/check-sdk.js';
import { rememberCredentials } from '../providers/model/model-config.js';
import { rememberHeaders } from '../providers/redact.js';
import type { Store } from '../store/store.js';
import { sendOutgoing } from '../temporal/outbox.js';
import { workersOnOtherStores } from '../temporal/pollers.js';
import { installSweeper, missingSearchAttributes } from '../temporal/provision.js';
import { openStore } from '../temporal/settings.js';
import { createControlWorker } from './control-worker.js';
import { type ReinsOptions, settingsOf } from './options.js';
import { pollingOptions } from './polling.js';
import { holdSource } from './tool-sources.js';

const STATE_POLL_MS = 50;

/**
 * Adds Reins's activities to a Temporal worker of yours. Its workflows file has to export Reins's workflow types too:
 * `export * from 'agent-reins/workflows/definitions'`. One plugin serves one worker.
 *
 * @example
 * const worker = await Worker.create({ connection, taskQueue, workflowsPath, plugins: [new ReinsPlugin({ agents, store })] });
 */
export class ReinsPlugin implements WorkerPlugin {
  readonly name = 'agent-reins';
  readonly #shutdown = new AbortController();
  readonly #abandoned = new Set<unknown>();
  readonly #releases: (() => Promise<unknown>)[] = [];
  #services?: Services;
  #dispatcher?: Dispatcher;
  #control?: Parameters<typeof createControlWorker>[1];

  /** @param options Its `address` only decides whether the store may default to a local file. */
  constructor(private readonly options: ReinsOptions & { address?: string }) {
    setMaxListeners(0, this.#shutdown.signal);
  }

  /** Whether a tool that was given up on is still running. */
  get hasAbandonedWork(): boolean {
    return this.#abandoned.size > 0;
  }

  async configureWorker(given: WorkerOptions): Promise<WorkerOptions> {
    const { taskQueue, namespace = 'default', dataConverter } = given;
    const settings = settingsOf(this.options, dataConverter);
    await checkAiSdk();
    const agents = new Registry(this.options.agents, taskQueue, warn);
    for (const agent of agents.all) await checkSchemas(agent);
    const store = await openStore(this.options, namespace, given.connection ? this.options.address : 'localhost');
    this.#releases.push(() => store.close());
    try {
      const connection = given.connection ?? (await NativeConnection.connect());
      if (!given.connection) this.#releases.push(() => connection.close());
      const temporal = new Client({ connection, namespace, dataConverter });
      store.sendToTemporal = (messages, how) => sendOutgoing(store, temporal, messages, how);
      await markIfEncrypted(store.database);
      if (!agents.limits.isEmpty) await excludeOlderReleases(store.database, LIMITS);
      if (agents.all.some(({ pauseOn }) => pauseOn?.length)) await excludeOlderReleases(store.database, RECOVERY);
      for (const agent of agents.all) {
        for (const source of agent.toolSources ?? []) this.#releases.push(holdSource(source));
        await rememberKeys(agent);
      }
      const [hasSearchAttributes, polling] = await Promise.all([
        checkSearchAttributes(temporal),
        pollingOptions(temporal, given),
        settings.sweepInterval !== false && installOrWarn(store, temporal, taskQueue, settings.sweepInterval),
        warnOfOtherStores(temporal, taskQueue, store),
      ]);
      const telemetry = new Telemetry(store, taskQueue);
      this.#releases.push(async () => telemetry.close());
      const dispatcher = new Dispatcher(store, {
        taskQueue,
        limits: agents.limits,
        idleMs: settings.lockCheckInterval,
        warn,
      });
      this.#dispatcher = dispatcher;
      const shared = { telemetry, dispatcher, shutdown: this.#shutdown.signal, abandoned: this.#abandoned };
      const services: Services = { store, temporal, agents, settings, taskQueue, hasSearchAttributes, ...shared };
      this.#services = services;
      this.#control = { connection, storeId: store.id };
      return {
        shutdownGraceTime: settings.shutdownGrace,
        // With the heartbeat timeout, this bounds the time until another worker has a dead one's runs.
        stickyQueueScheduleToStartTimeout: Math.max(Math.min(settings.heartbeatTimeout / 3, 3000), 1000),
        maxHeartbeatThrottleInterval: Math.ceil(Math.min(settings.heartbeatTimeout / 4, 60_000)),
        ...polling,
        ...given,
        connection,
        activities: { ...given.activities, ...createActivities(services) },
      };
    } catch (error) {
      await this.close();
      throw error;
    }
  }

  async runWorker(worker: Worker, next: (worker: Worker) => Promise<void>): Promise<void> {
    let hasLostControl = false;
    // The SDK tells activities of a shutdown only when its grace time is over, and has no event for its start.
    const watch = setInterval(() => {
      // Otherwise runs could be started here and not stopped.
      if (hasLostControl && worker.getState() === 'RUNNING') worker.shutdown();
      // Another plugin may take its time before it lets the worker run.
      if (!['INITIALIZED', 'RUNNING'].includes(worker.getState())) this.#shutdown.abort();
    }, STATE_POLL_MS);
    try {
      const working = next(worker).finally(() => this.#shutdown.abort());
      const controlling = this.#runControlWorker(worker).catch((error: unknown) => {
        hasLostControl = true;
        throw error;
      });
      // Not awaited: a sweep can wait long for a server that is away, and may be cut off at any point.
      if (this.#services) void doChores(this.#services, warn);
      for (const outcome of await Promise.allSettled([working, controlling])) {
        if (outcome.status === 'rejected') throw outcome.reason;
      }
    } finally {
      clearInterval(watch);
      await this.close();
    }
  }

  async #runControlWorker(main: Worker): Promise<void> {
    if (!this.#control || !main.options.enableNonLocalActivities) return;
    const worker = await createControlWorker(main, this.#control);
    const { signal } = this.#shutdown;
    const stop = () => worker.getState() === 'RUNNING' && worker.shutdown();
    // Only running a worker releases what it holds.
    const running = worker.run();
    if (signal.aborted) stop();
    else signal.addEventListener('abort', stop);
    await running;
  }

  /** Releases what `configureWorker` opened. Running the worker does this at its end. */
  async close(): Promise<void> {
    // First, because it uses both the store and Temporal.
    await this.#dispatcher?.close();
    await Promise.allSettled(this.#releases.splice(0).map((release) => release()));
  }
}

/** So that a key is also removed from a tool's error, before any request has failed with it. */
async function rememberKeys(agent: Registered): Promise<void> {
  rememberHeaders(agent.headers);
  for (const it of [...fixedModelsOf(agent), ifFixed(agent.compaction?.model)]) if (it) await rememberCredentials(it);
}

const warn = (message: string, fields?: object) =>
  Runtime.instance().logger.warn(message, { sdkComponent: 'reins', ...fields });

/** Setting a search attribute that the namespace lacks would fail every workflow task, so in doubt none is set. */
async function checkSearchAttributes(temporal: Client): Promise<boolean> {
  const problem = await missingSearchAttributes(temporal).then(
    (missing) => missing.length > 0 && `The namespace lacks the search attributes ${missing.join(', ')}`,
    (error: unknown) => `The namespace's search attributes could not be checked (${messageOf(error)})`,
  );
  if (problem) warn(`${problem}. Runs work, but the Temporal UI cannot filter them. \`reins setup\` adds them.`);
  return !problem;
}

async function warnOfOtherStores(temporal: Client, taskQueue: string, store: Store): Promise<void> {
  const others = await workersOnOtherStores(temporal, taskQueue, store.id).catch(() => []);
  if (others.length === 0) return;
  warn(
    `This worker uses the store ${store.database.location}, and others on task queue ${quote(taskQueue)} do not: ${others.join(', ')}. It passes their runs on. Give them all the same REINS_STORE.`,
  );
}

async function installOrWarn(
  store: Store,
  temporal: Client,
  taskQueue: string,
  everyMs: number | undefined,
): Promise<void> {
  await installSweeper(store, temporal, taskQueue, everyMs).catch((error: unknown) =>
    warn(`The sweeper's interval was not set (${messageOf(error)}). Run \`reins setup\` with the right to.`),
  );
}
