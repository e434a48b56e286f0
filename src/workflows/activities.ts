import {
  type ActivityOptions,
  ApplicationFailure,
  CancellationScope,
  scheduleActivity,
  scheduleLocalActivity,
  sleep,
  TimeoutFailure,
  workflowInfo,
} from '@temporalio/workflow';
import { type Activities, controlQueueOf, type Seen } from '../protocol/wire.js';

type Name = keyof Activities;
type Result<N extends Name> = Awaited<ReturnType<Activities[N]>>;

// An activity reports a run's failure through the store. What it throws is an outage or a lost worker, and passes.
const DEFAULTS: ActivityOptions = {
  startToCloseTimeout: '365 days',
  heartbeatTimeout: '10 seconds',
  retry: { initialInterval: '100 milliseconds', maximumInterval: '10 seconds' },
  cancellationType: 'WAIT_CANCELLATION_COMPLETED',
};

/** Arguments of more characters than this may be over Temporal's limit for a payload, which a local activity has not. */
const LONGEST_ARGUMENTS = 500_000;

/** After a rollback to the first release nobody polls the control queue, so what waits there must not wait for ever. */
export const onControlQueue = () =>
  ({ taskQueue: controlQueueOf(workflowInfo().taskQueue), scheduleToStartTimeout: '30 seconds' }) as const;

/**
 * Runs an activity until it succeeds, its scope is cancelled or its run is no longer in the store. With `isControl`, it
 * takes turns on the control queue and the ordinary one, for as long as it finds no worker on either that can do it.
 */
export async function activity<N extends Name>(
  name: N,
  args: Parameters<Activities[N]>,
  { isControl, ...options }: ActivityOptions & { isControl?: true } = {},
): Promise<Result<N>> {
  // The last argument of a control activity is what the workflow has seen.
  const withSeen = (more: Seen) => [...args.slice(0, -1), { ...(args.at(-1) as Seen | undefined), ...more }];
  let passedOn: unknown[] | undefined;
  for (let turn = 0; ; ) {
    const queue = isControl && { ...onControlQueue(), ...(turn % 2 === 1 && { taskQueue: undefined }) };
    try {
      return await scheduleActivity<Result<N>>(name, passedOn ?? args, { ...DEFAULTS, ...queue, ...options });
    } catch (error) {
      const { cause } = error as Error;
      const isFinal =
        cause instanceof ApplicationFailure && ['run_not_found', 'invalid_config'].includes(cause.type ?? '');
      if (isFinal || CancellationScope.current().consideredCancelled) throw error;
      const isPassedOn = cause instanceof ApplicationFailure && cause.type === 'PassedOn';
      if (isPassedOn && isControl) passedOn ??= withSeen({ passedOnAt: Date.now() });
      if (isPassedOn || cause instanceof TimeoutFailure) turn++;
      // A Reset fails the activities that were running, past any retry policy.
      await sleep('250 milliseconds');
    }
  }
}

/**
 * Runs one short store write as a local activity, which saves two trips to the server. A local activity that hangs or
 * retries holds up signals, so on any trouble a regular one takes over.
 */
export function localActivity<N extends Name>(name: N, ...args: Parameters<Activities[N]>): Promise<Result<N>> {
  const once = { startToCloseTimeout: '3 seconds', retry: { maximumAttempts: 1 } } as const;
  return CancellationScope.nonCancellable(() =>
    scheduleLocalActivity<Result<N>>(name, args, once).catch(() =>
      JSON.stringify(args).length > LONGEST_ARGUMENTS
        ? sleep('1 second').then(() => localActivity(name, ...args))
        : activity(name, args, { isControl: true }),
    ),
  );
}
