import '../temporal/check-client-sdk.js';
import { setMaxListeners } from 'node:events';
import { Client, Connection, type ConnectionLike } from '@temporalio/client';
import { ReinsError } from '../protocol/errors.js';
import { DEFAULT_TENANT } from '../protocol/tenant.js';
import { sendOutgoing } from '../temporal/outbox.js';
import {
  connectionOptionsOf,
  limitsOf,
  namespaceOf,
  openStore,
  type SharedOptions,
  taskQueueOf,
} from '../temporal/settings.js';
import { callsEnded } from '../temporal/workflow-status.js';
import type { AgentSet } from './options.js';
import { Reins } from './reins.js';
import { type Connected, Scope } from './scope.js';

export interface ConnectOptions extends SharedOptions {
  /** An existing Temporal client, with its namespace and data converter. Reins leaves it open. */
  client?: Client;
  /** An existing Temporal connection. Reins leaves it open. */
  connection?: ConnectionLike;
}

/**
 * Opens the store. Temporal is dialled on first use, so reads work while it is down.
 *
 * @example
 * const reins = await connect<typeof agents>(); // the type argument types agent, context and output
 */
export async function connect<Agents extends AgentSet = AgentSet>(
  options: ConnectOptions = {},
): Promise<Reins<Agents>> {
  return new Reins(new Scope(await open(options), DEFAULT_TENANT));
}

function storeUnavailable(message: string, options: ErrorOptions): ReinsError {
  const remedy = 'Try again when it is back. A write may or may not have been made.';
  return new ReinsError('store_unavailable', `${message} ${remedy}`, options);
}

export async function open(options: ConnectOptions): Promise<Connected> {
  const existing = options.client?.connection ?? options.connection;
  const settings = existing ? undefined : connectionOptionsOf(options);
  const address = settings?.address ?? (existing as Partial<Connection>).options?.address;
  const namespace = options.client?.options.namespace ?? namespaceOf(options);
  const limits = limitsOf(options);
  const store = await openStore(options, namespace, address, storeUnavailable);

  // gRPC would wait up to two minutes between attempts to reconnect, long after Temporal is back.
  const channelArgs = { 'grpc.max_reconnect_backoff_ms': 1000 };
  const connection = existing ?? Connection.lazy({ ...settings, channelArgs });
  const temporal = options.client ?? new Client({ connection, namespace, dataConverter: options.dataConverter });
  store.sendToTemporal = (messages, how) => sendOutgoing(store, temporal, messages, how);

  const closing = new AbortController();
  setMaxListeners(0, closing.signal);
  const close = async () => {
    if (closing.signal.aborted) return;
    closing.abort(new Error('The Reins client was closed.'));
    await store.close();
    if (existing) return;
    await callsEnded(temporal);
    await connection.close();
  };
  return { store, temporal, taskQueue: taskQueueOf(options), limits, closed: closing.signal, close };
}
