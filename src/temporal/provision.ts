import { type Client, ScheduleAlreadyRunning } from '@temporalio/client';
import { SWEEP_WORKFLOW, searchAttributes } from '../protocol/wire.js';
import { hasGrpcCode, withRpcDeadline } from './workflow-status.js';

const INVALID_ARGUMENT = 3;
const ALREADY_EXISTS = 6;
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

/** Creates the sweeper's Schedule. An existing one is changed only to a given interval, and stays paused if it is. */
export async function installSweeper(client: Client, taskQueue: string, everyMs?: number): Promise<void> {
  const scheduleId = sweepScheduleId(taskQueue);
  const spec = { intervals: [{ every: everyMs ?? DEFAULT_SWEEP_MS }] };
  try {
    await client.schedule.create({
      scheduleId,
      spec,
      policies: { overlap: 'SKIP', catchupWindow: '1m' },
      action: { type: 'startWorkflow', workflowType: SWEEP_WORKFLOW, workflowId: scheduleId, taskQueue },
    });
  } catch (error) {
    if (!(error instanceof ScheduleAlreadyRunning)) throw error;
    if (everyMs === undefined) return;
    const schedule = client.schedule.getHandle(scheduleId);
    if ((await schedule.describe()).spec.intervals?.[0]?.every === everyMs) return;
    await schedule.update((previous) => ({ ...previous, spec }));
  }
}
