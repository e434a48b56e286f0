import { scheduleActivity } from '@temporalio/workflow';
import type { Notification, Seen, SweepReport } from '../protocol/wire.js';
import { activity, onControlQueue } from './activities.js';

/** One pass of the sweeper over its task queue. If it fails, the next pass is not far. */
export function reinsSweep(): Promise<SweepReport> {
  return scheduleActivity('reinsSweepQueue', [], {
    ...onControlQueue(),
    summary: 'Sweep',
    scheduleToCloseTimeout: '30 minutes',
    heartbeatTimeout: '10 seconds',
    // Enough for a worker on the wrong store to pass it on.
    retry: { maximumAttempts: 10, maximumInterval: '1 second' },
  });
}

/** Settles a run whose own workflow closed first. Its id is made from the run's, so only one does at a time. */
export function reinsRecover(runId: string, seen?: Seen): Promise<void> {
  return activity('reinsSettleOrphan', [runId, seen], { summary: 'Settle', isControl: true });
}

/** Calls a notification hook until it succeeds, apart from the run that it is about. */
export function reinsNotify(notification: Notification, seen?: Seen): Promise<void> {
  return scheduleActivity('reinsDeliver', [notification, seen], {
    summary: notification.hook,
    scheduleToCloseTimeout: '7 days',
    startToCloseTimeout: '5 minutes',
    heartbeatTimeout: '10 seconds',
    retry: { initialInterval: '500 milliseconds', maximumInterval: '5 minutes' },
  });
}
