import type { Client } from '@temporalio/client';
import type { Registry } from '../../agent/registry.js';
import type { Limits } from '../../protocol/limits.js';
import type { Store } from '../../store/store.js';
import type { Dispatcher } from './dispatcher.js';
import type { Telemetry } from './telemetry.js';

/** A worker's options, with their defaults filled in. Durations are in milliseconds. */
export interface Settings {
  limits: Limits;
  previews: boolean;
  consoleUrl?: string;
  /** The store is encrypted, and nothing encodes the payloads in Temporal's history, or the messages of its failures. */
  withholds: { payloads: boolean; failures: boolean };
  rolloverEvents: number;
  heartbeatTimeout: number;
  abortGrace: number;
  deployGrace: number;
  streamIdleTimeout: number;
  providerRetries: number;
  waitsOutThrottling: boolean;
  toolRetries: number;
  retryDelay: number;
  maxRetryDelay: number;
  toolTimeout?: number;
  jobTimeout: number;
  jobPollInterval: number;
  maxJobPollInterval: number;
  jobCancelTimeout: number;
  cleanupTimeout: number;
  lockCheckInterval: number;
  retention: { deltas?: number; runs?: number };
}

/** What every activity of a worker shares. */
export interface Services {
  store: Store;
  temporal: Client;
  agents: Registry;
  settings: Settings;
  telemetry: Telemetry;
  dispatcher: Dispatcher;
  taskQueue: string;
  hasSearchAttributes: boolean;
  /** Fires when the worker stops taking work. */
  shutdown: AbortSignal;
  /** Users' code that was given up on and has not returned. It can keep the process alive. */
  abandoned: Set<unknown>;
}
