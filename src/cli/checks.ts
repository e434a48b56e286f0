import '../temporal/check-client-sdk.js';
import { Connection, isGrpcServiceError } from '@temporalio/client';
import { messageOf, ReinsError } from '../protocol/errors.js';
import { quote } from '../protocol/text.js';
import { searchAttributes } from '../protocol/wire.js';
import { findChore } from '../store/chores.js';
import type { Store } from '../store/store.js';
import { pollersOf, workersOnOtherStores } from '../temporal/pollers.js';
import { findSweepSchedule, missingSearchAttributes } from '../temporal/provision.js';
import { withRpcDeadline } from '../temporal/workflow-status.js';
import { count } from './format.js';
import type { Server } from './session.js';

// Each check says what it found, or throws what is wrong and what to do about it.

const NOT_FOUND = 5;
const CONNECT_WITHIN_MS = 10_000;

const problem = (message: string) => new ReinsError('setup_failed', message);

/** The server's own words, which the SDK wraps in errors of its own. */
export function detailOf(error: unknown): string {
  if (isGrpcServiceError(error)) return error.details.replace(/\s*Resolution note:\s*$/, '');
  return error instanceof Error && isGrpcServiceError(error.cause) ? detailOf(error.cause) : messageOf(error);
}

export async function checkServer({ settings }: Server): Promise<string> {
  const { address } = settings;
  // Without the SDK's retries, which would replace the cause with a timeout.
  const connection = Connection.lazy({ ...settings, interceptors: [] });
  try {
    const ask = () => connection.workflowService.getSystemInfo({});
    const { serverVersion } = await connection.withDeadline(Date.now() + CONNECT_WITHIN_MS, ask);
    return `Temporal ${serverVersion} at ${address}`;
  } catch (error) {
    throw problem(
      `Temporal cannot be reached at ${address}. Start one with \`reins dev\`, or set --address. ${detailOf(error)}`,
    );
  } finally {
    await connection.close();
  }
}

export async function checkNamespace({ client }: Server): Promise<string> {
  const { namespace } = client.options;
  try {
    await withRpcDeadline(client, () => client.workflowService.describeNamespace({ namespace }));
    return namespace;
  } catch (error) {
    const isMissing = isGrpcServiceError(error) && error.code === NOT_FOUND;
    const why = isMissing ? 'does not exist. Create it, or set --namespace.' : `cannot be read: ${detailOf(error)}`;
    throw problem(`The namespace ${quote(namespace)} ${why}`);
  }
}

export async function reach(server: Server): Promise<Server> {
  await checkServer(server);
  await checkNamespace(server);
  return server;
}

export async function checkSearchAttributes({ client }: Server): Promise<string> {
  const missing = await missingSearchAttributes(client);
  if (missing.length > 0) throw problem(`The namespace lacks ${missing.join(', ')}. Run \`reins setup\`.`);
  return Object.values(searchAttributes).join(', ');
}

export async function checkSchedule({ client, taskQueue }: Server, openStore: () => Promise<Store>): Promise<string> {
  const schedule = await findSweepSchedule(client, taskQueue);
  if (!schedule) {
    const chore = await findChore((await openStore()).db, taskQueue, 'sweep');
    if (!chore) throw problem(`Nothing sweeps the task queue ${quote(taskQueue)}. Run \`reins setup\`.`);
    return `the workers sweep every ${chore.every / 1000} s`;
  }
  const { scheduleId: id, state, spec } = schedule;
  if (state.paused)
    throw problem(`The Schedule ${id} is paused, so nothing recovers dead runs. Unpause it, or delete it.`);
  const every = spec.intervals?.[0]?.every;
  return `${id}${every ? `, every ${every / 1000} s` : ''}. Once it is deleted, workers of this release sweep without Temporal actions.`;
}

export async function checkWorkers({ client, taskQueue }: Server, storeId?: string): Promise<string> {
  const live = await pollersOf(client, taskQueue, 'workflow');
  if (live.length === 0) {
    throw problem(`No worker polls the task queue ${quote(taskQueue)}. Start one with \`reins worker <agents file>\`.`);
  }
  const strangers = storeId === undefined ? [] : await workersOnOtherStores(client, taskQueue, storeId);
  if (strangers.length > 0) {
    throw problem(`Not all workers use this store: ${strangers.join(', ')}. Give them all the same REINS_STORE.`);
  }
  return `${count(live.length, 'worker')} on ${taskQueue}: ${live.join(', ')}`;
}
