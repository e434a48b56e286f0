import { activityInfo } from '@temporalio/activity';
import type { Activities, Seen } from '../protocol/wire.js';
import { auditRecovery } from './lifecycle/audit.js';
import { deliverNotification } from './lifecycle/notify.js';
import { openRun } from './lifecycle/open.js';
import { awaitResult, poll } from './lifecycle/poll.js';
import { closeIfClear, settle } from './lifecycle/settle.js';
import { recordEnding, recordSignal, refresh } from './lifecycle/signals.js';
import { sweep } from './lifecycle/sweep.js';
import { Attempt } from './runtime/attempt.js';
import { reportingErrors } from './runtime/faults.js';
import { reportOn } from './runtime/reports.js';
import type { Services } from './runtime/services.js';
import { takeStep } from './step/take-step.js';
import { runCall } from './tool/run-call.js';

export function createActivities(services: Services): Activities {
  const onRun = <T>(
    seen: Seen | undefined,
    work: (attempt: Attempt) => Promise<T>,
    runId = seen?.task?.runId ?? activityInfo().workflowExecution?.workflowId,
  ) => Attempt.run(services, runId ?? '', work, seen);

  const withRevision = async <T>(attempt: Attempt, result: Promise<T>) => ({
    ...(await result),
    revision: attempt.revision,
    ...reportOn(attempt),
  });

  return {
    reinsOpen: (request, seen) => onRun(seen, (attempt) => openRun(attempt, request)),
    reinsRefresh: (seen) => onRun(seen, refresh),
    reinsSignal: (signal, seen) => onRun(seen, (attempt) => recordSignal(attempt, signal)),
    reinsStop: (ending, seen) =>
      onRun(seen, (attempt) => reportingErrors(attempt, 'stop', () => recordEnding(attempt, ending))),
    reinsStep: (seen) =>
      onRun(seen, async (attempt) => ({ ...(await withRevision(attempt, takeStep(attempt))), claim: attempt.claim })),
    reinsTool: (callId, seen) =>
      onRun(seen, async (attempt) => {
        attempt.watchForStop();
        return { ...(await withRevision(attempt, runCall(attempt, callId))), attempts: attempt.claim?.attempts };
      }),
    reinsPoll: (key, seen) => onRun(seen, (attempt) => poll(attempt, key)),
    reinsSettleQuickly: (seen) => onRun(seen, (attempt) => reportingErrors(attempt, 'settle', closeIfClear)),
    reinsSettle: (seen) => onRun(seen, (attempt) => reportingErrors(attempt, 'settle', settle)),
    reinsResult: (runId) => onRun(undefined, awaitResult, runId),
    reinsSettleOrphan: (runId, seen) =>
      onRun(
        seen,
        async (attempt) => {
          await auditRecovery(attempt);
          await reportingErrors(attempt, 'settle', settle);
        },
        runId,
      ),
    reinsSweepQueue: () => onRun(undefined, sweep, ''),
    reinsDeliver: (notification, seen) =>
      onRun(seen, (attempt) => deliverNotification(attempt, notification), notification.runId),
  };
}
