import { CancellationScope, getExternalWorkflowHandle } from '@temporalio/workflow';
import type { Claim, Seen, TaskRequest, View } from '../protocol/wire.js';
import { WAKE_SIGNAL } from '../protocol/wire.js';
import { localActivity } from './activities.js';
import { driveCall } from './batch.js';
import { listenForWake } from './control.js';
import { Driver, isEnding } from './driver.js';

class Task extends Driver {
  view: Driver['view'];
  /** One call has only a few waits. */
  readonly isHistoryFull = false;

  constructor(private readonly request: TaskRequest) {
    super(request.settings);
    this.view = { revision: request.revision, waits: {} };
    if (request.claim) this.noteClaim(request.claim);
  }

  override get seen(): Seen {
    return { ...super.seen, task: { runId: this.request.runId, callId: this.request.call.id } };
  }

  see(view: View): void {
    if (view.revision < this.view.revision) return;
    this.view = view;
    if (isEnding(view) || !view.tasks?.some(({ id }) => id === this.request.call.id)) this.scope.cancel();
  }
}

/**
 * Takes a background task's call to its end. It is a workflow of its own so that its run can continue as new meanwhile.
 * A request to cancel it cancels the task, whose end it still records. Returns the call's last claim.
 */
export function reinsTask(request: TaskRequest): Promise<Claim | undefined> {
  const { cancelRequested } = CancellationScope.current();
  return CancellationScope.nonCancellable(async () => {
    const task = new Task(request);
    listenForWake(task);
    cancelRequested.catch(() => task.write(() => localActivity('reinsStop', { status: 'aborted' }, task.seen)));
    await task.scope
      .run(() => driveCall(task, request.call))
      .catch((error: unknown) => {
        if (!task.scope.consideredCancelled) throw error;
      });
    // The run's workflow may have closed, or be a later execution than the one that started this.
    await getExternalWorkflowHandle(request.runId)
      .signal(WAKE_SIGNAL)
      .catch(() => {});
    while (task.hasPendingWrites) await task.caughtUp();
    return task.claims.get(request.call.id);
  });
}
