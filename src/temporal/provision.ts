import { type Client, ScheduleNotFoundError } from '@temporalio/client';
import { searchAttributes } from '../protocol/wire.js';
import { setUpChore } from '../store/chores.js';
import type { Store } from '../store/store.js';
import { hasGrpcCode, withRpcDeadline } from './workflow-status.js';

const INVALID_ARGUMENT = 3;
const ALREADY_EXISTS = 6;
const PERMISSION_DENIED = 7;
const KEYWORD = 2;

/** Asks by a query, which Temporal Cloud allows, and not through the operator service, which it does not. */
export async function missingSearchAttributes(client: Client): Promise<string[]> {
  const isMissing = (name: string) =>
    withRpcDeadline(client, () => client.workflow.count(`${name} = '-'`)).then(
      () => [],
      (error: unknown) => (hasGrpcCode(error, INVALID_ARGUMENT) ? [name] : Promise.reject(error)),
    );
  return (await Promise.all(Object.values(searchAttributes).map(isMissing))).flat();
}

type OperatorService = { addSearchAttributes(request: object): Promise<unknown> };

/** Returns the names that it added. */
export async function addSearchAttributes(client: Client): Promise<string[]> {
  const missing = await missingSearchAttributes(client);
  if (missing.length === 0) return [];
  const { operatorService } = client.connection as unknown as { operatorService: OperatorService };
  const { namespace } = client.options;
  await operatorService
    .addSearchAttributes({ namespace, searchAttributes: Object.fromEntries(missing.map((name) => [name, KEYWORD])) })
    .catch((error: unknown) => (hasGrpcCode(error, ALREADY_EXISTS) ? undefined : Promise.reject(error)));
  return missing;
}

const DEFAULT_SWEEP_MS = 60_000;
export const sweepScheduleId = (taskQueue: string) => `reins-sweep-${taskQueue}`;

/** The Schedule that the first release sweeps by. */
export function findSweepSchedule(client: Client, taskQueue: string) {
  const describe = () => client.schedule.getHandle(sweepScheduleId(taskQueue)).describe();
  return withRpcDeadline(client, describe).catch((error: unknown) => {
    // Credentials that may not read Schedules cannot have made one.
    if (!(error instanceof ScheduleNotFoundError || hasGrpcCode(error, PERMISSION_DENIED))) throw error;
    return undefined;
  });
}

/** Has the task queue's workers sweep. An existing interval, in the store or of a Schedule, is changed only to a given one. */
export async function installSweeper(store: Store, client: Client, taskQueue: string, everyMs?: number): Promise<void> {
  // The workers have to sweep even if Temporal cannot be asked just now.
  const schedule = await findSweepSchedule(client, taskQueue).catch(() => undefined);
  const scheduled = schedule?.spec.intervals?.[0]?.every;
  const every = everyMs ?? scheduled;
  await setUpChore(store, taskQueue, 'sweep', Math.ceil(every ?? DEFAULT_SWEEP_MS), every !== undefined);
  if (!schedule || everyMs === undefined || everyMs === scheduled) return;
  const spec = { intervals: [{ every: everyMs }] };
  await client.schedule.getHandle(schedule.scheduleId).update((previous) => ({ ...previous, spec }));
}
