import { activityInfo } from '@temporalio/activity';
import type { Activities } from '../protocol/wire.js';
import { auditRecovery } from './lifecycle/audit.js';
import { deliverNotification } from './lifecycle/notify.js';
import { openRun } from './lifecycle/open.js';
import { awaitResult, poll } from './lifecycle/poll.js';
import { closeIfClear, settle } from './lifecycle/settle.js';
import { recordEnding, recordSignal, refresh } from './lifecycle/signals.js';
import { sweep } from './lifecycle/sweep.js';
import { Attempt } from './runtime/attempt.js';
import type { Services } from './runtime/services.js';
import { takeStep } from './step/take-step.js';
import { runCall } from './tool/run-call.js';

export function createActivities(services: Services): Activities {
  const onRun = <T>(work: (attempt: Attempt) => Promise<T>, runId = activityInfo().workflowExecution?.workflowId) =>
    Attempt.run(services, runId ?? '', work);

  return {
    reinsOpen: (request) => onRun((attempt) => openRun(attempt, request)),
    reinsRefresh: () => onRun(refresh),
    reinsSignal: (signal) => onRun((attempt) => recordSignal(attempt, signal)),
    reinsStop: (ending) => onRun((attempt) => recordEnding(attempt, ending)),
    reinsStep: () => onRun(takeStep),
    reinsTool: (callId) =>
      onRun((attempt) => {
        attempt.watchForStop();
        return runCall(attempt, callId);
      }),
    reinsPoll: (key) => onRun((attempt) => poll(attempt, key)),
    reinsSettleQuickly: () => onRun(closeIfClear),
    reinsSettle: () => onRun(settle),
    reinsResult: (runId) => onRun(awaitResult, runId),
    reinsSettleOrphan: (runId) =>
      onRun(async (attempt) => {
        await auditRecovery(attempt);
        await settle(attempt);
      }, runId),
    reinsSweepQueue: () => onRun(sweep, ''),
    reinsDeliver: (notification) => onRun((attempt) => deliverNotification(attempt, notification), notification.runId),
  };
}
