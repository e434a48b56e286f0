import type { Client } from '@temporalio/client';
import { controlQueueOf } from '../protocol/wire.js';
import { withRpcDeadline } from './workflow-status.js';

const TASK_TYPES = { workflow: 1, activity: 2 };
/** A worker polls anew every minute, and Temporal lists it for five. */
const POLLED_WITHIN_MS = 90_000;
const STORE = ' on store ';

/** The identities of the workers that have polled a task queue lately. */
export async function pollersOf(client: Client, name: string, type: keyof typeof TASK_TYPES): Promise<string[]> {
  const request = { namespace: client.options.namespace, taskQueue: { name }, taskQueueType: TASK_TYPES[type] };
  const { pollers } = await withRpcDeadline(client, () => client.workflowService.describeTaskQueue(request));
  return pollers
    .filter(({ lastAccessTime }) => Date.now() - Number(lastAccessTime?.seconds) * 1000 < POLLED_WITHIN_MS)
    .map(({ identity }) => identity ?? '');
}

/** A worker polls its control queue under this identity, which is how others learn of its store. */
export const identityWithStore = (identity: string, storeId: string) => `${identity}${STORE}${storeId}`;

export async function workersOnOtherStores(client: Client, taskQueue: string, storeId: string): Promise<string[]> {
  const pollers = await pollersOf(client, controlQueueOf(taskQueue), 'activity');
  return pollers.filter((identity) => identity.includes(STORE) && !identity.endsWith(`${STORE}${storeId}`));
}
