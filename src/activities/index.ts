import { activityInfo } from '@temporalio/activity';
import type { Activities } from '../protocol/wire.js';
import { Attempt } from './attempt.js';
import { deliverNotification } from './notify.js';
import { openRun } from './open.js';
import { awaitResult, poll } from './poll.js';
import { auditRecovery } from './recover.js';
import type { Services } from './services.js';
import { closeIfClear, settle } from './settle.js';
import { applySignal, recordEnding, refresh } from './signals.js';
import { takeStep } from './step/take-step.js';
import { sweep } from './sweep.js';
import { runCall } from './tool/run-call.js';

export function createActivities(services: Services): Activities {
  const onRun = <T>(work: (attempt: Attempt) => Promise<T>, runId = activityInfo().workflowExecution?.workflowId) =>
    Attempt.run(services, runId ?? '', work);

  return {
    reinsOpen: (request) => onRun((attempt) => openRun(attempt, request)),
    reinsRefresh: () => onRun(refresh),
    reinsSignal: (signal) => onRun((attempt) => applySignal(attempt, signal)),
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
